import pytest

from p2pblank.errors import Problem
from p2pblank.games.cards.card import MAX_TITLE, Card
from p2pblank.table.log.statements import Chat
from p2pblank.text import checked


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (Chat(1, "Ana", "a" * 301, 0), "past a limit of 300 characters"),
        (Chat(-1, "Ana", "Hello", 0), "past a limit of 0"),
        (Card(title="a" * 999), f"past a limit of {MAX_TITLE} characters"),
        (Card(points=10**30), "past a limit, or damaged"),
        (Card(picture="?"), "past a limit, or damaged"),
    ],
)
def test_a_limit_is_told_in_plain_words(record, words):
    with pytest.raises(Problem) as refusal:
        checked(record, "It")
    assert refusal.value.cause == f"It is {words}."
