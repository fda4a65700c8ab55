"""The immutable pieces that a game of Cards is made of."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from p2pblank.games.cards.moves import Pick
from p2pblank.games.cards.operations import Arithmetic, AskToPick, Operation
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
    covers: str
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


Effect = NewValue | Modifier | Counters | Reminder | Owed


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


Change = CardMoved | EffectChanged | ScoreAdjusted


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


@dataclass(frozen=True)
class Request:
    """An operation that waits for consent (C18)."""

    player: str
    operation: Operation
    agreed: frozenset[str] = frozenset()
    declined: frozenset[str] = frozenset()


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
