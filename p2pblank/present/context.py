"""What all stages of one presenter share: whose it is, the latest news, and whom to tell."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, Protocol

from p2pblank.games.contract.page.common import Toast, Tone
from p2pblank.games.contract.workshop import Errand
from p2pblank.library.library import Library
from p2pblank.runner.commands import Command
from p2pblank.runner.news import Status
from p2pblank.table import SeatInfo, Snapshot

_TOASTS_KEPT = 5


class Runner(Protocol):
    """Runs this device's table, on a laptop or in a browser. Neither method waits."""

    def send(self, command: Command) -> None: ...

    def play_again(self) -> None: ...


@dataclass
class User:
    role: Literal["owner", "guest", "screen"]
    """An owner plays all of a device's people, and a guest one hosted seat. A screen only shows."""
    name: str = ""
    seat: int | None = None
    """The number of a guest's seat on this device. None while they watch."""
    is_in_browser: bool = False
    """The owner of a device that is a browser. It has one seat, and is the table's guest."""

    def plays(self, seat: SeatInfo) -> bool:
        if not seat.mine or seat.bot or self.role == "screen":
            return False
        return seat.device != "hosted" if self.role == "owner" else seat.number == self.seat


@dataclass
class Context:
    user: User
    runner: Runner | None
    """None in a replay."""
    leave: Callable[[bool], object]
    """Called with whether it is for good."""
    library: Library | None = None
    """Without one, nothing can be written."""
    run_errand: Callable[[Errand], object] | None = None
    """Runs it elsewhere, and hands it to `Presenter.take`. Without this, it is run at once."""
    renamed: Callable[[str], object] = lambda name: None
    """Called when the owner changes their name."""
    remove_guest: Callable[[int], None] | None = None
    """Shuts out the browser that has this hosted seat."""
    snapshot: Snapshot = field(default_factory=Snapshot)
    status: Status | None = None
    toasts: deque[Toast] = field(default_factory=lambda: deque(maxlen=_TOASTS_KEPT))
    wants_results: bool = False
    nudges: int = 0
    interruptions: int = 0

    @property
    def people(self) -> list[SeatInfo]:
        """The seats that this presenter plays."""
        return [seat for seat in self.snapshot.seats if self.user.plays(seat)]

    @property
    def name(self) -> str:
        return people[0].name if (people := self.people) else self.user.name

    @property
    def hosted_number(self) -> int | None:
        """A guest speaks for one seat, and an owner for the device."""
        return self.user.seat if self.user.role == "guest" else None

    def send(self, command: Command) -> None:
        if self.runner:
            self.runner.send(command)

    def toast(self, words: str, tone: Tone = "") -> None:
        self.toasts.append(Toast(self.toasts[-1].number + 1 if self.toasts else 1, words, tone))
