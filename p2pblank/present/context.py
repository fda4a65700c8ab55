"""What all stages of one presenter share: whose it is, the latest news, and whom to tell."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, Protocol

from p2pblank.games.contract.page.common import Toast, Tone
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

    def plays(self, seat: SeatInfo) -> bool:
        if not seat.mine or seat.bot or self.role == "screen":
            return False
        return self.role == "owner" or seat.number == self.seat


@dataclass
class Context:
    user: User
    runner: Runner | None
    """None in a replay."""
    leave: Callable[[bool], object]
    """Called with whether it is for good."""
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

    def send(self, command: Command) -> None:
        if self.runner:
            self.runner.send(command)

    def toast(self, words: str, tone: Tone = "") -> None:
        self.toasts.append(Toast(self.toasts[-1].number + 1 if self.toasts else 1, words, tone))
