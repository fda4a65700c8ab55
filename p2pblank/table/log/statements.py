"""All that a device can say at a table, with the limits of each. The tags are the stored format."""

from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct

from p2pblank.key.generation import Contribution
from p2pblank.key.hiding import Hiding
from p2pblank.key.shuffle import MAX_PILE, ProvenShuffle
from p2pblank.key.threshold import MAX_HOLDERS, Share
from p2pblank.table.log.plan import (
    MAX_SEATS,
    MAX_SURPRISES,
    Plan,
    SeatKey,
    SeatNumber,
    Surprises,
    Threshold,
)
from p2pblank.text import Name, Remark
from sync.identity import DeviceId

MAX_NOTES_IN_STEP = 64
MAX_SHARES = 512
MAX_MOVE_BYTES = 1 << 20

Id = Annotated[bytes, Meta(min_length=32, max_length=32)]
"""The hash of an entry."""
Number = Annotated[int, Meta(ge=0, lt=2**53)]
Subject = Annotated[str, Meta(max_length=32)]
"""What a share opens, such as "card 17" or "roll 3"."""
Label = Annotated[str, Meta(max_length=64)]


class Record(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    def __repr__(self) -> str:
        return f"{type(self).__name__}(...)"


class Admitted(Record, frozen=True, tag="admitted"):
    """Its author has been linked with this device, and answers for it."""

    device: DeviceId


# The lobby has no order. `clock` is a Lamport clock, and the highest (clock, id) stands.


class Player(Record, frozen=True):
    number: SeatNumber
    name: Name
    bot: bool = False
    questions: Number = 0
    hosted: bool = False
    ready: bool = True
    """Only a hosted seat says so for itself. The others are ready when their device is."""
    asleep: bool = False
    """A hosted seat's browser is not connected."""


class Presence(Record, frozen=True, tag="presence"):
    clock: Number
    arrival: Number
    """The clock when it first came. Until somebody sets another order, seats are in this one."""
    name: Name
    players: Annotated[tuple[Player, ...], Meta(max_length=MAX_SEATS)]
    """None for a spectator."""
    ready: bool = False
    surprises: Surprises = 0
    browser: bool = False
    """It may fall asleep at any moment."""
    again: bool = False
    """It has gone on to a rematch."""

    def is_ready(self, player: Player) -> bool:
        return player.ready if player.hosted else self.ready


class Removal(Record, frozen=True, tag="removal"):
    clock: Number
    device: DeviceId
    barred: bool
    """If not, a later Presence brings the device back."""


class Setup(Record, frozen=True, tag="setup"):
    clock: Number
    settings: Raw
    order: Annotated[tuple[SeatKey, ...], Meta(max_length=4 * MAX_SEATS)] = ()
    seats_wanted: Annotated[int, Meta(ge=0, le=MAX_SEATS)] = 0
    waits: bool = False
    """Even with the seats that are wanted, somebody has to press Start."""
    threshold: Threshold = 0


class DeckChanges(Record, frozen=True, tag="deck", omit_defaults=True):
    """Raw changes to the table's deck: a deck that is brought, or what is typed at the table."""

    clock: Number
    name: Label
    changes: Annotated[tuple[bytes, ...], Meta(max_length=10_000)]
    withdraws: bool = False
    """What was brought under this name before is taken back."""


class Chat(Record, frozen=True, tag="chat"):
    clock: Number
    name: Name
    text: Remark
    after: Number
    """How many lines of the story its author had read."""


# Starting. A game is known by the id of its Start.


class Prepare(Record, frozen=True, tag="prepare"):
    """Asks for a key and a shuffled pile of placeholders, ahead of any Start."""

    number: Number
    blinds: Annotated[dict[DeviceId, Surprises], Meta(max_length=MAX_HOLDERS)]
    """Each holder, with how many of the placeholders are for its surprises."""
    dealers: Annotated[tuple[DeviceId, ...], Meta(max_length=MAX_HOLDERS)]
    threshold: Threshold
    size: Annotated[int, Meta(ge=2, le=MAX_PILE)]


class Prepared(Record, frozen=True):
    id: Id
    passes: Annotated[tuple[Id, ...], Meta(max_length=MAX_HOLDERS)]
    """As far as its shuffle has come. The game makes the rest."""


class Start(Record, frozen=True, tag="start"):
    number: Number
    """A higher one replaces a proposal that stalls."""
    plan: Plan
    dealers: Annotated[tuple[DeviceId, ...], Meta(max_length=MAX_HOLDERS)] = ()
    """Who makes the key. Those that the plan cannot do without need not be named."""
    prepared: Prepared | None = None


class Endorsement(Record, frozen=True, tag="endorsement"):
    game: Id
    contribution: Contribution | None
    """None for a Start whose key was prepared."""


class Confirmation(Record, frozen=True, tag="confirmation"):
    """This device's share of the key, made from these endorsements, is true."""

    game: Id
    endorsements: Annotated[tuple[Id, ...], Meta(max_length=MAX_HOLDERS)]
    surprises: Annotated[tuple[Hiding, ...], Meta(max_length=MAX_SURPRISES)]


class Complaint(Record, frozen=True, tag="complaint"):
    game: Id
    about: DeviceId


# Carrying on. A continuation is a game of its own, in the same log.


class Cut(Record, frozen=True):
    """One state of one game."""

    game: Id
    revision: Number
    step: Id | None
    """The final step that led to it."""


class Continuation(Start, frozen=True, kw_only=True, tag="continuation"):
    after: Cut


Wish = Literal["", "carry on", "welcome", "end", "ended"]


class Stance(Record, frozen=True, tag="stance"):
    """Which game its author is at, and what it wants there. Its highest `clock` stands."""

    clock: Number
    game: Id
    wish: Wish
    past: Number
    """Its author has let go of every continuation up to this number."""
    ending: Cut | None = None
    """Where it would end the game on the scores, or has."""


# Notes, which count once a final step has put them in order.


class Act(Record, frozen=True, tag="act"):
    player: Name
    seen: Number
    """The revision of the game that its author was looking at."""
    move: Annotated[bytes, Meta(max_length=MAX_MOVE_BYTES)] | Hiding


class SitDown(Record, frozen=True, tag="sit"):
    player: Player
    browser: bool = False


class AwayVote(Record, frozen=True, tag="away"):
    device: DeviceId
    seat: SeatNumber | None = None
    """One seat of a laptop that hosts guests, and not the laptop."""
    by: SeatNumber | None = None
    """The hosted guest who votes."""


class Back(Record, frozen=True, tag="back"):
    seat: SeatNumber | None = None
    """A hosted guest. Otherwise it is the seats that are played at the device itself."""


class Leave(Record, frozen=True, tag="leave"):
    """For good: one hosted guest, or else the whole device."""

    seat: SeatNumber | None = None


class Timeout(Record, frozen=True, tag="timeout"):
    timer: Label


class Mix(Record, frozen=True, tag="mix"):
    """One device's pass over the pile, in the game's shuffle of this number."""

    shuffle: Number
    after: Id | None
    proof: ProvenShuffle


class EarlyMix(Record, frozen=True, tag="early mix"):
    """A pass over a preparation's placeholders. It counts if a Start names it."""

    game: Id
    mix: Mix


Said = Act | SitDown | AwayVote | Back | Leave | Timeout | Mix


class Note(Record, frozen=True, tag="note"):
    game: Id
    clock: Number
    said: Said


# The order.


class Position(Record, frozen=True, order=True):
    term: Number
    height: Number


class Step(Record, frozen=True, tag="step"):
    game: Id
    at: Position
    parent: Id | None
    notes: Annotated[tuple[Id, ...], Meta(max_length=MAX_NOTES_IN_STEP)] = ()
    joins: Annotated[tuple[Id, ...], Meta(max_length=MAX_HOLDERS)] = ()
    """Only in the step that opens a term."""


class Ack(Record, frozen=True, tag="ack"):
    game: Id
    at: Position
    step: Id


class JoinTerm(Record, frozen=True, tag="join"):
    """Its author will acknowledge no older term, and has acknowledged no step above this one."""

    game: Id
    term: Number
    at: Position = Position(0, 0)
    step: Id | None = None


# Shares need no order, since any that are enough give the same result.

ShareList = Annotated[tuple[tuple[Subject, Share], ...], Meta(max_length=MAX_SHARES)]


class Shares(Record, frozen=True, tag="shares"):
    game: Id
    shares: ShareList


class SealedShares(Record, frozen=True, tag="sealed"):
    game: Id
    to: DeviceId
    slots: Annotated[tuple[Number, ...], Meta(max_length=MAX_SHARES)]
    sealed: Annotated[bytes, Meta(max_length=200 * MAX_SHARES)]


class Done(Record, frozen=True, tag="done"):
    """Its author has the whole game."""

    game: Id


LobbyStatement = Presence | Removal | Setup | DeckChanges | Chat
KeyStatement = Endorsement | Confirmation | Complaint
GameStatement = Note | Step | Ack | JoinTerm | Shares | SealedShares | Done
StartStatement = Prepare | EarlyMix | Start | Continuation | Stance
Statement = Admitted | LobbyStatement | StartStatement | KeyStatement | GameStatement
