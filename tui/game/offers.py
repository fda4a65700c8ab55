"""What a player is offered: things to do, calls for attention, and the questions on the way."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar

from textual.binding import Binding

from p2pblank.games.contract.moves import Move

T = TypeVar("T")


class Option(NamedTuple):
    label: str
    value: object
    key: str = ""
    """Empty takes the next free one. Under a typed line, a letter works until typing begins."""
    shows: object = None
    """What the screen shows large while this option is pointed at."""


@dataclass(frozen=True)
class Ask:
    """One question in the menu. Its answer is an option's value, or what `typed` makes of a line.

    With `ticked` several can be chosen, and the answer is a tuple. `start` is pointed at first.
    """

    question: str
    options: Sequence[Option] = ()
    typed: Callable[[str], object] | None = None
    hint: str = ""
    ticked: frozenset[int] | None = None
    start: int | None = None


Asking = Generator[Ask, Any, T]
"""Questions one after another. It is dropped where it stands if the player backs out."""
Outcome = Move | str | None
"""What questions lead to: a move, the name of an offer to take up, or nothing."""
Deed = Move | Asking[Outcome] | None


@dataclass(frozen=True)
class Offer:
    name: str
    """That of its binding."""
    label: str
    does: Move | Callable[[], Deed]
    listed: bool = True
    """Whether the bottom line shows it."""
    about: object = None
    """When this changes, the questions that it began have lost their point."""
    detail: str = ""
    """Said after the label, where there is room."""


@dataclass(frozen=True)
class Call:
    words: str
    offers: tuple[Offer, ...] = ()
    tone: Literal["", "bold", "warn", "bad", "faint"] = "bold"


def offers_in(items: Iterable[Call | Offer]) -> Iterator[Offer]:
    for item in items:
        yield from item.offers if isinstance(item, Call) else (item,)


def offered(screen: str, name: str, keys: str, description: str) -> Binding:
    """A key that works while something of that name is on offer."""
    return Binding(keys, f"offer({name!r})", description, show=False, id=f"{screen}.{name}")
