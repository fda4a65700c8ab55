"""How editors and lobbies get slow work done, since whoever draws their pages must never wait."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from p2pblank.errors import Problem
from p2pblank.games.contract.flow import Asking, Deed, confirm

PAUSE_SECONDS = 0.4

T = TypeVar("T")


@dataclass(repr=False)
class Errand:
    """Errands are run in order, on any one thread, and each is then handed to its presenter."""

    work: Callable[[], Any]
    then: Callable[[Any], Deed]
    delay: float = 0
    result: Any = None
    error: Exception | None = None

    def run(self) -> None:
        try:
            self.result = self.work()
        except Exception as error:
            self.error = error

    def finish(self) -> Deed:
        if self.error:
            raise self.error
        return self.then(self.result)


@dataclass(kw_only=True)
class Workshop:
    run: Callable[[Errand], object]
    toast: Callable[[str], object]
    restock: Callable[[], object]
    """Tells the table to count again what was saved."""
    new_id: Callable[[], str]
    today: Callable[[], str]
    trouble: str = ""
    """Why something is not saved yet."""
    _unsaved: deque[Callable[[], object]] = field(default_factory=deque)
    _pauses: int = 0

    def later(self, work: Callable[[], T], then: Callable[[T], Deed] = lambda _: None) -> None:
        """A Problem that the work raises is told to the player."""
        self.run(Errand(work, then))

    def once_typing_pauses(self, do: Callable[[], None]) -> None:
        self._pauses = mine = self._pauses + 1
        self.run(Errand(bool, lambda _: do() if self._pauses == mine else None, PAUSE_SECONDS))

    def save(self, write: Callable[[], object]) -> None:
        """One that fails stays first in line, and is tried again with the next."""
        self._unsaved.append(write)
        self.later(self._write_all, self._note)

    def hand_in(self) -> None:
        """Once all is saved, the table is told."""
        self.later(self._write_all, self._hand_in)

    def _write_all(self) -> str:
        try:
            while self._unsaved:
                self._unsaved[0]()
                self._unsaved.popleft()
        except Problem as problem:
            return str(problem)
        return ""

    def _note(self, trouble: str) -> None:
        self.trouble = trouble

    def _hand_in(self, trouble: str) -> Deed:
        self.trouble = trouble
        self.restock()
        return self._try_again() if trouble else None

    def _try_again(self) -> Asking[None]:
        words = f"{self.trouble} What you wrote is not saved yet. Try again?"
        if (yield confirm(words, "Try again")):
            self.hand_in()


@dataclass(frozen=True)
class Writer:
    name: str
    belongings: Any
    """All that they may touch of a library. A game states what it needs of it as a protocol."""
    workshop: Workshop
    is_one_of_several: bool = False
    """At this screen."""
