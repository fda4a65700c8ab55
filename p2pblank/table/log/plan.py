"""What a Start names: the devices, the seats, the deck and the settings of one game."""

from collections.abc import Collection
from itertools import count
from typing import Annotated

from msgspec import Meta, Raw, Struct, msgpack

from p2pblank.games.contract.game import MAX_PILE, RESERVED_NAMES
from p2pblank.games.contract.rules import RULES_VERSION
from p2pblank.games.contract.state import Occupant
from p2pblank.key.threshold import MAX_HOLDERS
from p2pblank.text import MAX_NAME, Name, one_line
from sync.identity import DeviceId

MAX_SEATS = 8
MAX_SURPRISES = 200
"""From one device."""

SeatNumber = Annotated[int, Meta(ge=0, lt=1000)]
SeatKey = tuple[DeviceId, SeatNumber]
Surprises = Annotated[int, Meta(ge=0, le=MAX_SURPRISES)]


class Seat(Struct, frozen=True, array_like=True):
    """A player, whom one device runs and signs for."""

    device: DeviceId
    number: SeatNumber
    """Tells one device's seats apart, and outlasts a change of name."""
    name: Name
    bot: bool = False
    hosted: bool = False
    """It is played from a browser, and its device can read its secrets."""

    @property
    def key(self) -> SeatKey:
        return self.device, self.number

    @property
    def occupant(self) -> Occupant:
        return Occupant(self.device, self.bot)


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    seats: Annotated[tuple[Seat, ...], Meta(min_length=2, max_length=MAX_SEATS)]
    settings: Raw
    cards: Annotated[tuple[Raw, ...], Meta(max_length=MAX_PILE)] = ()
    """Their faces. Like the settings, they mean something to the game alone."""
    surprises: Annotated[tuple[Surprises, ...], Meta(max_length=MAX_HOLDERS)] = ()
    """How many each holder brings."""
    rules: Annotated[int, Meta(ge=1, le=RULES_VERSION)] = 1
    """The version of the rules. The first release named none."""

    @property
    def holders(self) -> tuple[DeviceId, ...]:
        """The devices that hold the table key. Each counts once, however many seats it runs."""
        return tuple(dict.fromkeys(seat.device for seat in self.seats))

    @property
    def is_sound(self) -> bool:
        names = [seat.name for seat in self.seats]
        return (
            all(name == unique_name(name, names[:at]) for at, name in enumerate(names))
            and len(self.surprises) == len(self.holders)
            and len(self.cards) + sum(self.surprises) <= MAX_PILE
        )


def packed(value: object) -> Raw:
    return Raw(msgpack.encode(value))


def unique_name(wanted: str, taken: Collection[str]) -> Name:
    """The rules know players by name, so a second Ana is "Ana 2"."""
    wanted = one_line(wanted) or "Player"
    unavailable = {name.casefold() for name in (*taken, *RESERVED_NAMES)}
    names = (f"{wanted[: MAX_NAME - 3].strip()} {n}" if n > 1 else wanted for n in count(1))
    return next(name for name in names if name.casefold() not in unavailable)
