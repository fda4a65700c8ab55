"""The immutable pieces that a game of Cards is made of."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from p2pblank.games.cards.moves import Pick
from p2pblank.games.cards.operations import (
    Arithmetic,
    AskToPick,
    Limit,
    Matching,
    Operation,
    When,
)
from p2pblank.games.contract.needs import Slot


class Spot(NamedTuple):
    place: str
    order: int
    """Higher is later, and nearer the top. A card that is put back finds its old position."""


@dataclass(frozen=True)
class NewValue:
    card: Slot
    how: Arithmetic | Literal["copy"]
    by: int


@dataclass(frozen=True)
class Modifier:
    card: Slot
    covers: Matching
    how: Arithmetic
    by: int


@dataclass(frozen=True)
class Counters:
    card: Slot
    number: int


@dataclass(frozen=True)
class Reminder:
    card: Slot
    text: str


@dataclass(frozen=True)
class Owed:
    """A change to the order of turns that has yet to happen, or a reversal that lasts."""

    kind: Literal["skip", "turn", "play", "reverse"]
    player: str = ""
    card: None = None


@dataclass(frozen=True)
class Attached:
    card: Slot
    host: Slot


@dataclass(frozen=True)
class Shared:
    card: Slot
    player: str


@dataclass(frozen=True)
class Teamed:
    card: Slot | None
    players: frozenset[str]


@dataclass(frozen=True)
class NewLimit:
    card: Slot | None
    change: Limit


@dataclass(frozen=True)
class Countdown:
    card: Slot
    left: int
    at_seat: str | None
    """It counts each time that play comes round to this player. None counts every turn."""


@dataclass(frozen=True)
class Trigger:
    card: Slot
    player: str
    """Who set it. Its steps are theirs, so they need all the consent that this player would."""
    when: When


Effect = (
    NewValue
    | Modifier
    | Counters
    | Reminder
    | Owed
    | Attached
    | Shared
    | Teamed
    | NewLimit
    | Countdown
    | Trigger
)
"""One that has a card ends when that leaves the table (C22)."""


@dataclass(frozen=True)
class Due:
    """A trigger that has been set off, and waits for its turn."""

    trigger: Trigger
    holder: str
    who: str


@dataclass(frozen=True)
class CardMoved:
    card: Slot
    old: Spot
    new: Spot


@dataclass(frozen=True)
class EffectChanged:
    key: int
    old: Effect | None
    new: Effect | None


@dataclass(frozen=True)
class ScoreAdjusted:
    player: str
    by: int


@dataclass(frozen=True)
class SeatsSwapped:
    one: str
    other: str


Change = CardMoved | EffectChanged | ScoreAdjusted | SeatsSwapped


@dataclass(frozen=True)
class Played:
    number: int
    player: str
    card: Slot
    on: str | None
    answers: "Played | None"
    """The play before it, which it may cancel."""
    cut_short: "Played | None" = None
    """A play that it cancelled before Done. That one resumes if this is cancelled in turn."""
    unwritten: bool = False
    changes: tuple[Change, ...] = ()
    """All that it has changed, for a cancel to put back."""
    operations: tuple[Operation, ...] = ()
    """What its player did for it, to be remembered."""
    by_hand: bool = False
    steps_left: tuple[Operation, ...] = ()
    running: bool = False
    turn: tuple[str, int] | None = None
    """Whose turn it was, and its number, when the play was closed."""
    is_suggested: bool = False
    """Its steps come from its wording, and not from what it remembers."""
    is_sequel: bool = False
    """It is no play, but the steps of a trigger or of a dare's outcome, done in the same way."""
    closes_itself: bool = False
    is_set_off: bool = False
    """It is a trigger's sequel, which anybody may have caused."""


@dataclass(frozen=True)
class Request:
    """An operation that waits for consent (C18)."""

    player: str
    operation: Operation
    agreed: frozenset[str] = frozenset()
    declined: frozenset[str] = frozenset()
    is_part: bool = False
    """Of an operation for several players, which is remembered as a whole."""
    is_set_off: bool = False
    """A trigger makes it in the player's name, so it does not show that they agree."""


@dataclass(frozen=True)
class Picking:
    player: str
    ask: AskToPick
    undecided: tuple[str, ...]
    picks: tuple[tuple[str, Pick | Slot], ...] = ()
    """A secret pick is a slot until all are in."""


@dataclass(frozen=True)
class Look:
    viewer: str
    place: str
    cards: tuple[Slot, ...]
    is_search: bool
