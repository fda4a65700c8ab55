"""The menu of table operations, and the blanks that each has to fill."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places
from p2pblank.games.cards.operations import Operation

Kind = Literal[
    "player",
    "audience",
    "source",
    "destination",
    "passing",
    "hidden place",
    "cards",
    "card",
    "pick",
    "how",
    "points",
    "covers",
    "text",
    "winners",
]


class Blank(NamedTuple):
    field: str
    kind: Kind
    question: str


class MenuItem(NamedTuple):
    label: str
    key: str
    operation: Operation


MENU = (
    MenuItem("Move cards", "m", op.MoveCards()),
    MenuItem("Swap", "w", op.Swap()),
    MenuItem("Pick or vote", "k", op.AskToPick(to=None)),
    MenuItem("Adjust a score", "a", op.Adjust()),
    MenuItem("Change a value", "v", op.Revalue()),
    MenuItem("Value modifier", "e", op.Modify()),
    MenuItem("Skip a turn", "j", op.Skip()),
    MenuItem("Reverse", "r", op.Reverse()),
    MenuItem("Extra turn", "t", op.ExtraTurn()),
    MenuItem("Extra play", "p", op.ExtraPlay()),
    MenuItem("Show or search", "l", op.Show()),
    MenuItem("Shuffle", "h", op.ShufflePile()),
    MenuItem("Roll a die", "b", op.RollDice()),
    MenuItem("Flip a coin", "f", op.FlipCoin()),
    MenuItem("Put a counter", "c", op.Counter()),
    MenuItem("Pin a reminder", "i", op.Pin()),
    MenuItem("Cancel a play", "x", op.Cancel()),
    MenuItem("End the game", "q", op.EndGame()),
)

_WHO = Blank("player", "player", "Who?")
_CARD = Blank("card", "card", "Which card?")
_HOW = Blank("how", "how", "Change it how?")
_BY = Blank("by", "points", "By how much?")
_BLANKS: dict[type[Operation], tuple[Blank, ...]] = {
    op.MoveCards: (
        Blank("source", "source", "From where?"),
        Blank("cards", "cards", "Which cards?"),
        Blank("to", "destination", "To where?"),
    ),
    op.Swap: (Blank("one", "source", "Swap what?"), Blank("other", "source", "With what?")),
    op.AskToPick: (
        Blank("player", "audience", "Who picks?"),
        Blank("pick", "pick", "What do they pick?"),
        Blank("to", "passing", "Where does the card go?"),
    ),
    op.Adjust: (Blank("player", "player", "Whose score?"), _BY),
    op.Revalue: (_CARD, _HOW, _BY),
    op.Modify: (
        Blank("card", "card", "While which card is out?"),
        Blank("covers", "covers", "Which cards does it change?"),
        _HOW,
        _BY,
    ),
    op.Skip: (_WHO,),
    op.ExtraTurn: (_WHO,),
    op.ExtraPlay: (_WHO,),
    op.Show: (Blank("place", "hidden place", "Show what?"), Blank("to", "audience", "To whom?")),
    op.Counter: (_CARD,),
    op.Pin: (_CARD, Blank("reminder", "text", "The reminder:")),
    op.EndGame: (Blank("winners", "winners", "Who wins?"),),
}


def next_blank(operation: Operation) -> Blank | None:
    for blank in _BLANKS.get(type(operation), ()):
        match operation, blank.field:
            case _ if getattr(operation, blank.field) is not None:
                continue
            case (op.MoveCards(cards=op.THIS), "source") | (
                op.AskToPick(pick="player" | "word"),
                "to",
            ):
                continue
            case op.Revalue(how="copy"), "by":
                return Blank("by", "card", "Worth the same as which card?")
        return blank
    return None


def filled(operation: Operation, blank: Blank, value: object) -> Operation:
    return replace(operation, **{blank.field: value})


def with_players(operation: Operation, rename: Callable[[str], str]) -> Operation:
    """The operation with each player or role in it replaced, inside places too."""
    changes: dict[str, Any] = {}
    for field, kind, _ in _BLANKS.get(type(operation), ()):
        value = getattr(operation, field)
        if kind == "winners" and isinstance(value, tuple):
            changes[field] = tuple(map(rename, value))
        elif kind == "text" or not isinstance(value, str) or value == op.EVERYONE:
            continue
        elif kind in ("player", "audience"):
            changes[field] = rename(value)
        elif (player := places.owner(value)) is not None:
            changes[field] = value.removesuffix(player) + rename(player)
    return replace(operation, **changes)


def players_in(operation: Operation) -> list[str]:
    found: list[str] = []

    def note(player: str) -> str:
        found.append(player)
        return player

    with_players(operation, note)
    return found
