"""The menu of table operations, and the blanks that each has to fill."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places
from p2pblank.games.cards.operations import Operation

O = TypeVar("O", bound=Operation)  # noqa: E741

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
    "pairing",
    "limit",
    "unit",
    "count",
    "seconds",
    "event",
    "steps",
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
    MenuItem("Set a dare", "1", op.SetDare()),
    MenuItem("When something happens", "3", op.When()),
    MenuItem("Make a card last a while", "u", op.Duration()),
    MenuItem("Work out a score", "z", op.Score()),
    MenuItem("Scores, seats or teams", "4", op.Pair()),
    MenuItem("Attach a card", "5", op.Attach()),
    MenuItem("Share a card", "7", op.Share()),
    MenuItem("Target or hand size", "8", op.Limit()),
    MenuItem("Start a timer", "9", op.Timer()),
    MenuItem("Nothing: it is a joke", "0", op.Nothing()),
)

_WHO = Blank("player", "player", "Who?")
_CARD = Blank("card", "card", "Which card?")
_HOW = Blank("how", "how", "Change it how?")
_BY = Blank("by", "points", "By how much?")
_BLANKS: dict[type, tuple[Blank, ...]] = {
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
    op.Score: (Blank("player", "player", "Whose score?"), _HOW, _BY),
    op.Pair: (Blank("how", "pairing", "Do what?"), _WHO, Blank("other", "player", "With whom?")),
    op.Attach: (Blank("card", "card", "Attach which card?"), Blank("to", "card", "To which?")),
    op.Share: (_CARD, Blank("player", "player", "Who gets its points too?")),
    op.Limit: (Blank("which", "limit", "Change what?"), _HOW, _BY, _WHO),
    op.Duration: (_CARD, Blank("unit", "unit", "How long?"), Blank("count", "count", "How many?")),
    op.Timer: (Blank("seconds", "seconds", "How many seconds?"),),
    op.SetDare: (
        Blank("player", "audience", "Who is dared?"),
        Blank("won", "steps", "If they do it?"),
        Blank("lost", "steps", "If they fail?"),
    ),
    op.When: (_CARD, Blank("event", "event", "When?"), Blank("then", "steps", "What happens?")),
}


def next_blank(operation: Operation) -> Blank | None:
    for blank in _BLANKS.get(type(operation), ()):
        match operation, blank.field:
            case _ if getattr(operation, blank.field) is not None:
                continue
            case (op.MoveCards(cards=op.THIS | op.Matching()), "source") | (
                op.AskToPick(pick="player" | "word"),
                "to",
            ):
                continue
            case op.Revalue(how="copy"), "by":
                return Blank("by", "card", "Worth the same as which card?")
        return blank
    return None


def filled(operation: O, blank: Blank, value: object) -> O:
    return replace(operation, **{blank.field: value})


def with_players(operation: O, rename: Callable[[str], str]) -> O:
    """The operation with each player or role in it replaced, inside places and filters too."""

    def renamed(place: str) -> str:
        player = places.owner(place)
        return place if player is None else place.removesuffix(player) + rename(player)

    changes: dict[str, Any] = {}
    for field, kind, _ in _BLANKS.get(type(operation), ()):
        value = getattr(operation, field)
        if kind == "winners" and isinstance(value, tuple):
            changes[field] = tuple(map(rename, value))
        elif kind != "text" and isinstance(value, str) and value != op.EVERYONE:
            changes[field] = rename(value) if kind in ("player", "audience") else renamed(value)
    for field in operation.__struct_fields__:
        if isinstance(value := getattr(operation, field), op.Matching):
            author = rename(value.author) if value.author in op.ROLES else value.author
            changes[field] = replace(value, place=renamed(value.place), author=author)
    return replace(operation, **changes)


def with_inner_steps(operation: O, change: Callable[[Operation], Operation]) -> O:
    fields = (blank.field for blank in _BLANKS.get(type(operation), ()) if blank.kind == "steps")
    inner = {field: steps for field in fields if (steps := getattr(operation, field))}
    return replace(operation, **{field: tuple(map(change, inner[field])) for field in inner})


def is_released(operation: Operation) -> bool:
    """Whether version 1 of the rules knows it, and all that it holds."""
    fields = (getattr(operation, blank.field) for blank in _BLANKS.get(type(operation), ()))
    named = (getattr(operation, name, "") for name in ("source", "to", "one", "other", "place"))
    return (
        isinstance(operation, op.Released)
        and not any(isinstance(value, op.Matching) for value in fields)
        and not any(str(place).startswith("down:") for place in named)
        and getattr(operation, "source", None) != places.PILE_BOTTOM
        and not set(op.GROUPS).intersection(players_in(operation))
    )


def players_in(operation: Operation) -> list[str]:
    found: list[str] = []

    def note(player: str) -> str:
        found.append(player)
        return player

    with_players(operation, note)
    return found
