"""What a game picks out of its public course, for the page at its end."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from p2pblank.games.contract.page.end import Highlight
from p2pblank.text import shortened

V = TypeVar("V")

_LONGEST_QUOTE = 160


class Retelling(Generic[V]):
    """One for each game that is played. It is shown every public view, in turn."""

    def note(self, view: V) -> tuple[Mapping[str, int], str]:
        """The scores, and the end of a sentence that says how they came about."""
        return {}, ""

    def highlights(self) -> Iterable[Highlight]:
        return ()


def quoted(text: str) -> str:
    return f"“{shortened(text, _LONGEST_QUOTE)}”"
