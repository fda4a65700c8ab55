"""How a player's flow is written: offers, calls for attention, questions and editors.

These hold functions and half-made moves. The presenter turns them into a page's plain data.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias, TypeVar

from p2pblank.games.contract.moves import Move
from p2pblank.games.contract.page.common import Face, Tone
from p2pblank.games.contract.page.form import Form

T = TypeVar("T")


class Option(NamedTuple):
    label: str
    value: object
    key: str = ""
    shows: Face | None = None
    action: str = ""


@dataclass(frozen=True)
class Ask:
    """One question. Its answer is an option's value, or what `typed` makes of a line.

    With `ticked` several can be chosen, and the answer is a tuple. `typed` refuses a line by
    raising a Problem, and the question then stays open.
    """

    question: str
    options: Sequence[Option] = ()
    typed: Callable[[str], object] | None = None
    hint: str = ""
    ticked: frozenset[int] | None = None
    start: int | None = None
    text: str = ""


Asking = Generator[Ask, Any, T]
"""Questions one after another. It is dropped where it stands if the player backs out."""
Deed: TypeAlias = "Move | str | Editor | Asking[Deed] | None"
"""What comes of an offer: a move, another offer's name, an editor, questions, or nothing."""


@dataclass(frozen=True)
class Offer:
    name: str
    """Its action's id, and the last part of its key's."""
    label: str
    does: Move | Callable[..., Deed]
    listed: bool = True
    about: object = None
    """When this changes, the questions that it began have lost their point."""
    detail: str = ""
    takes: Any = None
    """The type of the value that `does` is called with, if it takes one."""
    is_typed: bool = False


@dataclass(frozen=True)
class Call:
    words: str
    offers: tuple[Offer, ...] = ()
    tone: Tone = "bold"
    seconds: int = 0


class Editor(ABC):
    """A form that lies over the stage for as long as it `is_open`."""

    is_open = True

    @abstractmethod
    def form(self) -> Form: ...

    @abstractmethod
    def offers(self) -> Iterable[Call | Offer]:
        """Its buttons, and for each field an unlisted offer that `takes` the field's value."""

    def follow(self) -> None:  # noqa: B027
        """The table has changed."""

    def fits(self, moves: Sequence[Move]) -> bool:
        """Whether it still has a point, in a game where its player has these moves."""
        return True

    def close(self) -> None:
        """Loses nothing and asks nothing, since the game may do it under the player's fingers."""
        self.is_open = False


def confirm(question: str, yes: str) -> Ask:
    return Ask(question, [Option(yes, True, "y"), Option("No", False, "n")])


def taking(name: str, does: Callable[[Any], Deed], kind: Any) -> Offer:
    """For a field, or a thing on the page."""
    return Offer(name, "", does, listed=False, takes=kind)


def offers_in(items: Iterable[Call | Offer]) -> Iterator[Offer]:
    for item in items:
        yield from item.offers if isinstance(item, Call) else (item,)
