import pytest

from p2pblank.manual import rules_of
from tests.support.app import laptop


@pytest.mark.parametrize(("game", "letter", "last"), [("cards", "C", 20), ("questions", "Q", 25)])
def test_every_rule_is_there_and_the_rulings_are_told_apart(game, letter, last):
    text = rules_of(game)
    assert all(f"**{letter}{number}**" in text for number in range(1, last + 1))
    assert (
        text.index("## The rules") < text.index("## Our rulings") < text.index(f"{letter}{last}**")
    )
    assert "](" not in text


async def test_the_rules_open_from_home_and_credit_their_authors(home):
    async with laptop(home) as ana:
        await ana.click("Rules")
        await ana.sees("A folk game")
        await ana.press("q")
        await ana.sees("Ben Gibbs")
