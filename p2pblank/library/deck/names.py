"""The names of decks."""

from collections.abc import Iterator
from itertools import count

from p2pblank.errors import Problem
from p2pblank.text import one_line

STARTER = "starter"
MAX_DECK_NAME = 60


def checked_deck_name(text: str) -> str:
    name = one_line(text)
    if not 0 < len(name) <= MAX_DECK_NAME:
        raise Problem(f"A deck's name needs 1 to {MAX_DECK_NAME} letters.", "Choose another name.")
    return name


def numbered(name: str) -> Iterator[str]:
    """The name, then "name 2" and so on."""
    name = one_line(name)[:MAX_DECK_NAME].strip() or "Table"
    yield name
    yield from (f"{name[: MAX_DECK_NAME - 5].strip()} {number}" for number in count(2))
