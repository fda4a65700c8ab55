"""What a Start names: the devices, the seats, the deck and the settings of one game."""

from collections.abc import Collection, Sequence
from itertools import count
from typing import Annotated, NamedTuple

from msgspec import Meta, Raw, Struct, msgpack

from p2pblank.games.contract.game import MAX_PILE, RESERVED_NAMES
from p2pblank.games.contract.state import Occupant
from p2pblank.key.threshold import MAX_HOLDERS, majority
from p2pblank.text import MAX_NAME, Name, one_line
from sync.identity import DeviceId

MAX_SEATS = 8
MAX_SURPRISES = 200
"""From one device."""

SeatNumber = Annotated[int, Meta(ge=0, lt=1000)]
SeatKey = tuple[DeviceId, SeatNumber]
Surprises = Annotated[int, Meta(ge=0, le=MAX_SURPRISES)]
Threshold = Annotated[int, Meta(ge=0, le=MAX_HOLDERS)]
"""As it was asked for. `Roles` raises one that is too low."""


class Seat(Struct, frozen=True, array_like=True):
    """A player, whom one device runs and signs for."""

    device: DeviceId
    number: SeatNumber
    """Tells one device's seats apart, and outlasts a change of name."""
    name: Name
    bot: bool = False
    hosted: bool = False
    """It is played from a browser, and its device can read its secrets."""
    browser: bool = False
    """Its device is a browser."""

    @property
    def key(self) -> SeatKey:
        return self.device, self.number

    @property
    def occupant(self) -> Occupant:
        return Occupant(self.device, self.bot)


class Roles(NamedTuple):
    """What the devices of one game do. Each counts once, however many seats it runs."""

    holders: tuple[DeviceId, ...]
    """Each has a share of the table key."""
    orderers: tuple[DeviceId, ...]
    """The laptops among them. A majority of these makes a move final, so phones may sleep."""
    wanted_threshold: int

    @classmethod
    def of(cls, seats: Sequence[Seat], unseated_laptop: DeviceId | None, threshold: int) -> "Roles":
        devices = [*(seat.device for seat in seats), *filter(None, [unseated_laptop])]
        holders = tuple(dict.fromkeys(devices))
        browsers = {seat.device for seat in seats if seat.browser}
        return cls(holders, tuple(each for each in holders if each not in browsers), threshold)

    @property
    def has_browsers(self) -> bool:
        return self.holders != self.orderers

    @property
    def thresholds(self) -> range:
        """Those that a table may choose from. With browsers, one laptop is never enough."""
        least = majority(len(self.orderers))
        if not self.has_browsers:
            return range(least, least + 1)
        return range(max(2, least), max(2, len(self.holders)) + 1)

    @property
    def threshold(self) -> int:
        """How many holders it takes to open a card."""
        return min(max(self.wanted_threshold, self.thresholds[0]), self.thresholds[-1])


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    seats: Annotated[tuple[Seat, ...], Meta(min_length=2, max_length=MAX_SEATS)]
    settings: Raw
    cards: Annotated[tuple[Raw, ...], Meta(max_length=MAX_PILE)] = ()
    """Their faces. Like the settings, they mean something to the game alone."""
    surprises: Annotated[tuple[Surprises, ...], Meta(max_length=MAX_HOLDERS)] = ()
    """How many each holder brings."""
    rules: Annotated[int, Meta(ge=1)] = 1
    """The version of the rules. The first release named none."""
    unseated_laptop: DeviceId | None = None
    """It orders and holds a share, where every seat is a browser's."""
    threshold: Threshold = 0

    @property
    def roles(self) -> Roles:
        return Roles.of(self.seats, self.unseated_laptop, self.threshold)

    @property
    def size(self) -> int:
        return len(self.cards) + sum(self.surprises)

    @property
    def surprises_by_holder(self) -> dict[DeviceId, int]:
        return dict(zip(self.roles.holders, self.surprises, strict=True))

    @property
    def is_sound(self) -> bool:
        names = [seat.name for seat in self.seats]
        return (
            all(name == unique_name(name, names[:at]) for at, name in enumerate(names))
            and len(self.surprises) == len(self.roles.holders)
            and bool(self.roles.orderers)
            and self.size <= MAX_PILE
        )


def packed(value: object) -> Raw:
    return Raw(msgpack.encode(value))


def unique_name(wanted: str, taken: Collection[str]) -> Name:
    """The rules know players by name, so a second Ana is "Ana 2"."""
    wanted = one_line(wanted) or "Player"
    unavailable = {name.casefold() for name in (*taken, *RESERVED_NAMES)}
    names = (f"{wanted[: MAX_NAME - 3].strip()} {n}" if n > 1 else wanted for n in count(1))
    return next(name for name in names if name.casefold() not in unavailable)
