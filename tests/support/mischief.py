"""A player who does anything that the table allows, and much that it does not."""

from msgspec.structs import replace

from p2pblank.games.cards import operations as op
from p2pblank.games.cards.blanks import filled, next_blank
from p2pblank.games.cards.choices import choices
from p2pblank.games.cards.moves import Interrupt, Pick, Run, Undo, Write
from p2pblank.games.contract.moves import EndNow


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
        operation = filled(operation, blank, rng.choice(values))
    return operation
