"""Table operations: all that a player can do by hand to carry out a card (C10, C18).

A field that is None is a blank, which must be filled before the operation is sent. A place is
"pile" (its top), "pile:bottom", "discards", "centre", "hand:NAME", "table:NAME" or "down:NAME",
for cards that lie face down. As a destination there is also "pile:shuffled".

A card's routine is a list of these same records, with roles where the players were, THIS where the
card itself was, and a blank where any other card was.
"""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct, field

from p2pblank.games.contract.moves import Move
from p2pblank.text import Name, Remark

MAX_POINTS = 1_000_000_000
MAX_CARDS = 5_000
"""In one game."""
MAX_SECONDS = 3_600
MAX_INNER_STEPS = 6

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
LEADER, LAST = "$leader", "$last"
"""By the scores when the step is done. In a tie it is done for each."""
WHO = "$who"
"""In the steps of a dare or a trigger: who was dared or caught, or whose turn or play it was."""
ROLES = (ME, THEM, ANYONE, LEFT, RIGHT, EACH, OTHERS, LEADER, LAST, WHO)
GROUPS = (EACH, OTHERS, LEADER, LAST)
"""The roles that may also stand in an operation that is done by hand."""

Word = Annotated[str, Meta(max_length=44)]


class Matching(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The cards in a place that meet every condition that is given.

    The place may also be "out" (all tables and the centre), or "host": the card that this one is
    attached to. Hidden cards can be counted, but they meet no condition.
    """

    place: Place = "out"
    tag: Word = ""
    """A tag, or a word of the title."""
    word: Word = ""
    """The same, or a word of the text."""
    author: Word = ""
    sign: Literal["+", "-"] | None = None
    plus: Slots = ()
    minus: Slots = ()
    """Cards that people have decided do match after all, and cards that do not."""


class TableOperation(Move, frozen=True):
    timeless = True


class MoveCards(TableOperation, frozen=True, tag="move"):
    """`cards` are chosen ones, "all", or `count` "blind" ones: off the top, or by the dice.

    Matching ones and THIS need no source.
    """

    source: Place | None = field(default=None, name="from")
    to: Place | None = None
    cards: Slots | Matching | Literal["blind", "all", "this"] | None = None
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
    """Change a card's value while it stays out. "copy" ties it to that of the card `by`."""

    card: CardRef | Matching | None = None
    how: Arithmetic | Literal["copy"] | None = None
    by: Points | None = None


class Modify(TableOperation, frozen=True, tag="modifier"):
    """While `card` is out, change the value of all cards that `covers` names, later ones too.

    In short, `covers` is "all", "table:NAME", or "tag:WORD" for a tag or a word of the title.
    """

    card: CardRef | None = None
    covers: Annotated[str, Meta(max_length=48)] | Matching | None = None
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


class Score(TableOperation, frozen=True, tag="score"):
    """Work out a new score. `by` counts once `per` matching card, pip rolled or opponent."""

    player: Name | None = None
    how: Arithmetic | None = None
    by: Points | None = None
    per: Matching | Literal["roll", "opponent"] | None = None


class Pair(TableOperation, frozen=True, tag="pair"):
    """Two players swap "scores" or "seats", become a "team" with one score, or "split" up."""

    how: Literal["scores", "seats", "team", "split"] | None = None
    player: Name | None = None
    other: Name | None = None


class Attach(TableOperation, frozen=True, tag="attach"):
    """From here on `card` goes where the card `to` goes, and is discarded when that one leaves."""

    card: CardRef | None = None
    to: CardRef | None = None


class Share(TableOperation, frozen=True, tag="share"):
    """While the card is out it counts for this player too."""

    card: CardRef | None = None
    player: Name | None = None


class Limit(TableOperation, frozen=True, tag="limit"):
    """Change the target, or the size to which a hand is refilled."""

    which: Literal["target", "hand_size"] | None = None
    how: Arithmetic | None = None
    by: Points | None = None
    player: Name = EVERYONE
    """Whose hand."""


class Duration(TableOperation, frozen=True, tag="duration"):
    """All that hangs on the card ends after so many more turns, or times round the table."""

    card: CardRef | None = None
    unit: Literal["turns", "rounds"] | None = None
    count: Annotated[int, Meta(ge=1, le=99)] | None = None


class Timer(TableOperation, frozen=True, tag="timer"):
    seconds: Annotated[int, Meta(ge=1, le=MAX_SECONDS)] | None = None


class Nothing(TableOperation, frozen=True, tag="nothing"):
    """The whole routine of a card whose text is only there to be read."""


Released = (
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
"""Those that version 1 of the rules has."""
Simple = Released | Score | Pair | Attach | Share | Limit | Duration | Timer | Nothing
Outcome = Annotated[tuple[Simple, ...], Meta(max_length=MAX_INNER_STEPS)]


class SetDare(TableOperation, frozen=True, tag="set_dare"):
    """Wait for the card's player to say how something went, and do that outcome's steps (C21).

    A dare for EVERYONE is a contest: `won` is done for the one who is named, `lost` for the rest.
    """

    player: Name | None = None
    won: Outcome | None = None
    lost: Outcome | None = None
    task: Remark = ""


Event = Literal["caught", "turn_start", "turn_end", "played", "leaves", "time_up", "game_end"]


class When(TableOperation, frozen=True, tag="when"):
    """While the card is out, do these steps each time that something happens (C21, C22).

    In them ME is whoever has the card by then. With no steps it is a reminder. They cannot set
    another trigger, so every chain comes to an end.
    """

    card: CardRef | None = None
    event: Event | None = None
    then: Annotated[tuple[Simple | SetDare, ...], Meta(max_length=MAX_INNER_STEPS)] | None = None
    whose: Literal["any", "own", "others"] = "any"
    """Whose turns or plays count. "own" are those of whoever has the card."""
    matching: Matching | None = None
    """Which played cards count."""
    once: bool = False
    """After the first time, all that hangs on the card ends."""
    says: Remark = ""
    """The rule in words, where the card's text will not do."""


Operation = Simple | SetDare | When

MAX_ROUTINE = 24
Routine = Annotated[tuple[Operation, ...], Meta(max_length=MAX_ROUTINE)]
