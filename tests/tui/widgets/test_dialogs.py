import pytest

from p2pblank.games.cards.points import parse_points
from tests.support.alone import AS_SHOWN, HOSTILE, alone
from tui.widgets.dialogs import Choose, Confirm, Notice, Prompt

MANY = [(f"Option {number}", number) for number in range(60)]


@pytest.mark.parametrize(
    ("dialog", "keys", "result"),
    [
        (lambda: Confirm("Sure?"), ["y"], True),
        (lambda: Confirm("Sure?"), ["enter"], True),
        (lambda: Confirm("Sure?"), ["right", "enter"], False),
        (lambda: Prompt("Who?"), ["A", "y", "enter"], "Ay"),
        (lambda: Choose("Which?", MANY), ["1"], 0),
        (lambda: Choose("Which?", MANY), ["b"], 10),
        (lambda: Choose("Which?", MANY, first=50), ["down", "enter"], 51),
        (lambda: Choose("Which?", MANY[:2], keys="x+z"), ["1", "z", "+"], 1),
        (lambda: Notice("Done."), ["enter"], None),
    ],
)
async def test_by_keyboard(dialog, keys, result):
    async with alone(dialog()) as player:
        await player.press(*keys)
        assert await player.result() == result


@pytest.mark.parametrize(
    ("dialog", "target", "result"),
    [
        (lambda: Confirm("Sure?"), "#yes", True),
        (lambda: Prompt("Who?", "Ana"), "#ok", "Ana"),
        (lambda: Choose("Which?", MANY), "OptionList", 0),
        (lambda: Choose("Which? " * 200, MANY), "#cancel", None),
    ],
)
async def test_by_mouse(dialog, target, result):
    async with alone(dialog()) as player:
        await player.click(target, offset=(3, 0))
        assert await player.result() == result


@pytest.mark.parametrize(
    ("dialog", "times", "refusal"),
    [
        (lambda: Confirm(HOSTILE, yes="[/]"), 1, False),
        (lambda: Prompt(HOSTILE, placeholder=HOSTILE), 2, None),
        (lambda: Choose(HOSTILE, [(HOSTILE, 1)]), 2, None),
        (lambda: Choose(HOSTILE, []), 1, None),
        (lambda: Notice(HOSTILE), 1, None),
    ],
)
async def test_hostile_text_is_plain_and_escape_refuses(dialog, times, refusal):
    async with alone(dialog()) as player:
        assert player.words.count(AS_SHOWN) == times
        await player.press("escape")
        assert await player.result() is refusal


async def test_a_problem_is_shown_in_place_and_can_be_mended():
    async with alone(Prompt("Points?", check=parse_points)) as player:
        await player.type("[/]\n")
        await player.sees('"[/]" is not a whole number')
        await player.press("ctrl+u")
        await player.type("+2\n")
        assert await player.result() == 2


async def test_a_double_press_answers_once():
    async with alone(Choose("Which?", MANY)) as player:
        await player.type("12")
        assert await player.result() == 0
