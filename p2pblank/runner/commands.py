"""All that a screen or a script can ask of its device. A refusal is raised as a Problem."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from p2pblank.games.contract import moves
from p2pblank.games.contract.state import Settings
from p2pblank.runner.device import Device
from p2pblank.table import SeatInfo


class Command(ABC):
    @abstractmethod
    def apply(self, device: Device) -> None: ...


@dataclass(frozen=True)
class SetReady(Command):
    """A hosted seat says so for itself, by its number. Other seats say it for their device."""

    ready: bool
    number: int | None = None

    def apply(self, device: Device) -> None:
        device.attendance.set_ready(self.ready, self.number)


@dataclass(frozen=True)
class Start(Command):
    """Also says that it is ready, as SetReady does. The game starts once nothing is lacking."""

    number: int | None = None

    def apply(self, device: Device) -> None:
        device.attendance.set_ready(True, self.number)
        device.table.start()


@dataclass(frozen=True)
class SetUp(Command):
    settings: Settings

    def apply(self, device: Device) -> None:
        device.table.set_up(self.settings)
        device.restock()


@dataclass(frozen=True)
class OrderSeats(Command):
    seats: Sequence[SeatInfo]

    def apply(self, device: Device) -> None:
        device.table.set_up(order=tuple((bytes.fromhex(s.member), s.number) for s in self.seats))


@dataclass(frozen=True)
class SetThreshold(Command):
    """How many devices it takes to open a card, at a table with browsers."""

    devices: int

    def apply(self, device: Device) -> None:
        device.table.set_up(threshold=self.devices)


@dataclass(frozen=True)
class AddBot(Command):
    def apply(self, device: Device) -> None:
        device.attendance.add(None)


@dataclass(frozen=True)
class AddGuest(Command):
    """A friend who shares this laptop, or who is `hosted` by it and plays from a browser.

    Whoever must find the seat again gives it a `number`, from 1 to 999.
    """

    name: str
    hosted: bool = False
    number: int | None = None

    def apply(self, device: Device) -> None:
        device.attendance.add(self.name, hosted=self.hosted, number=self.number)


@dataclass(frozen=True)
class TakeSeat(Command):
    def apply(self, device: Device) -> None:
        device.attendance.take_a_seat()


@dataclass(frozen=True)
class GiveUpSeat(Command):
    """One of this device's. With none left, it watches. In a game only a hosted seat can go."""

    number: int

    def apply(self, device: Device) -> None:
        device.attendance.drop(self.number)


@dataclass(frozen=True)
class Rename(Command):
    number: int
    name: str

    def apply(self, device: Device) -> None:
        device.attendance.rename(self.number, self.name)


@dataclass(frozen=True)
class Remove(Command):
    """Another device, from the lobby. Unless it is `barred` it may come back."""

    member: str
    barred: bool

    def apply(self, device: Device) -> None:
        device.table.remove(bytes.fromhex(self.member), barred=self.barred)


@dataclass(frozen=True)
class BringDeck(Command):
    name: str

    def apply(self, device: Device) -> None:
        device.supplier.bring_deck(self.name)


@dataclass(frozen=True)
class TakeDeckBack(Command):
    name: str

    def apply(self, device: Device) -> None:
        device.supplier.take_deck_back(self.name)


@dataclass(frozen=True)
class ShareDeckChanges(Command):
    """What an editor has written in the table's deck, or else a deck from a file."""

    changes: Sequence[bytes]
    name: str = ""

    def apply(self, device: Device) -> None:
        device.table.share_deck(self.name, self.changes)


@dataclass(frozen=True)
class Restock(Command):
    """After a question or a surprise card has been saved in the library."""

    def apply(self, device: Device) -> None:
        device.restock()


@dataclass(frozen=True)
class UseStarters(Command):
    """Whether people bring starter questions beside their own: one seat's, or else all here."""

    wanted: bool
    number: int | None = None

    def apply(self, device: Device) -> None:
        device.supplier.wants_starters[self.number] = self.wanted
        device.restock()


@dataclass(frozen=True)
class BringSets(Command):
    """Of a seat's questions, the only ones to bring. None means all."""

    sets: tuple[str, ...]
    number: int = 0

    def apply(self, device: Device) -> None:
        device.supplier.choose_sets(self.number, self.sets)
        device.restock()


@dataclass(frozen=True)
class Chat(Command):
    name: str
    text: str

    def apply(self, device: Device) -> None:
        device.table.chat(self.name, self.text)


@dataclass(frozen=True, repr=False)
class MakeMove(Command):
    player: str
    move: moves.Move
    seen: int
    """That of the snapshot that the player was looking at."""

    def apply(self, device: Device) -> None:
        device.table.move(self.player, self.move, self.seen)


@dataclass(frozen=True)
class MarkAway(Command):
    """A vote on a seat, or with no `number` on a whole device. `by` is the voter's own seat.

    It is enough for oneself, for one's own laptop's guests, and for a laptop that is out of reach.
    """

    member: str
    number: int | None = None
    by: int | None = None

    def apply(self, device: Device) -> None:
        device.table.mark_away(bytes.fromhex(self.member), self.number, self.by)


@dataclass(frozen=True)
class ComeBack(Command):
    """A hosted seat says so for itself, by its number. Other seats say it for their device."""

    number: int | None = None

    def apply(self, device: Device) -> None:
        device.table.come_back(self.number)


@dataclass(frozen=True)
class Decide(Command):
    """At a table without its majority. With no wish, the device waits for the others."""

    wish: Literal["", "carry on", "end"]

    def apply(self, device: Device) -> None:
        device.table.wish(self.wish)


@dataclass(frozen=True)
class Rejoin(Command):
    """Where the table has split: goes over to the game that the snapshot offers."""

    def apply(self, device: Device) -> None:
        device.table.rejoin()


@dataclass(frozen=True)
class SetAwake(Command):
    """Whether a hosted seat's browser is connected. Asleep is not away: its turn waits."""

    number: int
    awake: bool

    def apply(self, device: Device) -> None:
        device.attendance.set_awake(self.number, self.awake)
