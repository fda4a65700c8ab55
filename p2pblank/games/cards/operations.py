"""Table operations: all that a player can do by hand to carry out a card (C10, C18).

A field that is None is a blank, which must be filled before the operation is sent. A place is
"pile", "discards", "centre", "hand:NAME" or "table:NAME"; as a destination, "pile" is its top, and
there are also "pile:bottom" and "pile:shuffled".

A card's routine is a list of these same records, with roles where the players were, THIS where the
card itself was, and a blank where any other card was.
"""

from typing import Annotated, Final, Literal

from msgspec import Meta, field

from p2pblank.games.contract.moves import Move
from p2pblank.text import Name, Remark

MAX_POINTS = 1_000_000_000
MAX_CARDS = 5_000
"""In one game."""

Points = Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]
Place = Annotated[str, Meta(max_length=40)]
Tag = Annotated[str, Meta(min_length=1, max_length=40)]
Count = Annotated[int, Meta(ge=1, le=MAX_CARDS)]
Slots = Annotated[tuple[int, ...], Meta(max_length=MAX_CARDS)]
CardRef = int | Literal["this"]
Arithmetic = Literal["set", "add", "multiply", "divide"]

THIS: Final = "this"
"""The card that is being carried out."""
EVERYONE: Final = "everyone"

ME, THEM, ANYONE = "$me", "$them", "$anyone"
"""Roles: who played the card; one player, chosen once for it; one chosen for this step alone."""
LEFT, RIGHT, EACH, OTHERS = "$left", "$right", "$each", "$others"
"""Roles that need no choice. With the last two the step is done once for each such player."""
ROLES = (ME, THEM, ANYONE, LEFT, RIGHT, EACH, OTHERS)


class TableOperation(Move, frozen=True):
    timeless = True


class MoveCards(TableOperation, frozen=True, tag="move"):
    """`cards` are chosen ones, "all", or `count` "blind" ones: off the top, or by the dice."""

    source: Place | None = field(default=None, name="from")
    to: Place | None = None
    cards: Slots | Literal["blind", "all", "this"] | None = None
    count: Count = 1


class Swap(TableOperation, frozen=True, tag="swap"):
    """Exchange all that lies in two places, such as two hands."""

    one: Place | None = None
    other: Place | None = None


class AskToPick(TableOperation, frozen=True, tag="ask"):
    """Ask a player to pick, or EVERYONE at once and in secret.

    A picked card, from hand or table (C8), goes `to` a place, or to the hand on the picker's
    "left" or "right".
    """

    player: Name | None = None
    pick: Literal["card", "player", "word"] | None = None
    to: Place | None = "discards"
    prompt: Remark = ""


class Adjust(TableOperation, frozen=True, tag="adjust"):
    player: Name | None = None
    by: Points | None = None
    reason: Remark = ""


class Revalue(TableOperation, frozen=True, tag="value"):
    """Change one card's value while it stays out. "copy" ties it to that of the card `by`."""

    card: CardRef | None = None
    how: Arithmetic | Literal["copy"] | None = None
    by: Points | None = None


class Modify(TableOperation, frozen=True, tag="modifier"):
    """While `card` is out, change the value of all cards that `covers` names, later ones too.

    `covers` is "all", "table:NAME", or "tag:WORD" for a tag or a word of the title.
    """

    card: CardRef | None = None
    covers: Annotated[str, Meta(max_length=48)] | None = None
    how: Arithmetic | None = None
    by: Points | None = None


class Skip(TableOperation, frozen=True, tag="skip"):
    player: Name | None = None


class Reverse(TableOperation, frozen=True, tag="reverse"):
    pass


class ExtraTurn(TableOperation, frozen=True, tag="extra_turn"):
    player: Name | None = None


class ExtraPlay(TableOperation, frozen=True, tag="extra_play"):
    player: Name | None = None


class Show(TableOperation, frozen=True, tag="show"):
    """Open a hand or the pile to one player or to EVERYONE.

    `top` limits it to that many cards. At 0 it is a search, and the pile is shuffled afterwards.
    """

    place: Place | None = None
    to: Name | None = None
    top: Annotated[int, Meta(ge=0, le=MAX_CARDS)] = 0


class ShufflePile(TableOperation, frozen=True, tag="shuffle"):
    pass


class RollDice(TableOperation, frozen=True, tag="dice"):
    sides: Annotated[int, Meta(ge=2, le=1000)] = 6
    count: Annotated[int, Meta(ge=1, le=10)] = 1


class FlipCoin(TableOperation, frozen=True, tag="coin"):
    pass


class Counter(TableOperation, frozen=True, tag="counter"):
    card: CardRef | None = None
    by: Points = 1


class Pin(TableOperation, frozen=True, tag="pin"):
    """Pin a reminder to a card. An empty one takes it off."""

    card: CardRef | None = None
    reminder: Remark | None = None


class Cancel(TableOperation, frozen=True, tag="cancel"):
    """Cancel the latest play, or the one that the card being carried out answers (C19)."""

    timeless = False


class EndGame(TableOperation, frozen=True, tag="end"):
    """End the game once the others confirm. Winners are named, or "highest" or "lowest"."""

    winners: (
        Annotated[tuple[Name, ...], Meta(min_length=1, max_length=8)]
        | Literal["highest", "lowest"]
        | None
    ) = None


Operation = (
    MoveCards
    | Swap
    | AskToPick
    | Adjust
    | Revalue
    | Modify
    | Skip
    | Reverse
    | ExtraTurn
    | ExtraPlay
    | Show
    | ShufflePile
    | RollDice
    | FlipCoin
    | Counter
    | Pin
    | Cancel
    | EndGame
)

MAX_ROUTINE = 24
Routine = Annotated[tuple[Operation, ...], Meta(max_length=MAX_ROUTINE)]
