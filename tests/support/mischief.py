"""A player who does anything that the table allows, and much that it does not."""

from msgspec.structs import replace

from p2pblank.games.cards import operations as op
from p2pblank.games.cards.blanks import MENU, filled, next_blank
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.choices import choices
from p2pblank.games.cards.moves import Add, Catch, Interrupt, Pick, Run, Undo, Write
from p2pblank.games.contract.moves import EndNow

_SIMPLE = [
    item.operation
    for item in MENU
    if isinstance(item.operation, op.Simple) and not isinstance(item.operation, op.EndGame)
]


def any_move(view, moves, rng):
    moves = [m for m in moves if not isinstance(m, EndNow | op.EndGame)]
    lively = [m for m in moves if isinstance(m, Undo | op.Cancel | Interrupt | op.MoveCards)]
    if not moves:
        return None
    move = rng.choice(rng.choice([moves, moves[:3], lively or moves]))
    match move:
        case Interrupt():
            return replace(move, card=rng.choice(view.hand).slot) if view.hand else None
        case Pick(text=""):
            return Pick(text="word")
        case Write():
            return Write(title="Written", points=1)
        case Catch():
            rules = [each.card for each in view.standing if each.catchable]
            return Catch(rng.choice(rules), rng.choice(view.players))
        case Add():
            return Add(Card(id=f"{rng.random()}", title="Added", points=1))
        case Run():
            step = _fill(view, move.step, rng)
            return step and Run(step, move.player)
    return _fill(view, move, rng) if isinstance(move, op.TableOperation) else move


def _fill(view, operation, rng):
    while blank := next_blank(operation):
        typed = {"points": [-3, 0, 2], "text": ["note", ""]}.get(blank.kind)
        values = typed or [choice.value for choice in choices(view, operation, blank)]
        if not values:
            return None
        if rng.random() < 0.3:
            values = _unusual(view, operation, blank, rng) or values
        operation = filled(operation, blank, rng.choice(values))
    return operation


def _unusual(view, operation, blank, rng):
    """What a line of JSON can say, beyond the plain choices."""
    somebody = rng.choice(view.players)
    match blank.kind:
        case "player":
            return op.GROUPS
        case "source" | "destination" | "hidden place":
            return ["pile:bottom", f"down:{somebody}", f"hand:{rng.choice(op.GROUPS)}"]
        case "cards" | "covers":
            return [op.Matching(sign="+"), op.Matching(f"table:{somebody}", word="x")]
        case "steps":
            step = _fill(view, rng.choice(_SIMPLE), rng)
            return [(step or op.Skip(op.THEM),), (op.Adjust(op.WHO, -1), op.Adjust(op.ME, 1))]
    return None
