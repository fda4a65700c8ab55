"""Cards that learn: from what was done to a routine, and from a routine to what to do."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from p2pblank.games.cards import operations as op
from p2pblank.games.cards.blanks import players_in, with_players
from p2pblank.games.cards.operations import Operation
from p2pblank.games.cards.records import Played
from p2pblank.games.contract.needs import Slot


def learnt(play: Played) -> op.Routine:
    """What was done for the card, with roles for its players and blanks for its cards."""
    roles = {play.on: op.THEM} if play.on else {}
    roles[play.player] = op.ME

    def role(player: str) -> str:
        return roles.setdefault(player, op.ANYONE if op.THEM in roles.values() else op.THEM)

    steps = (with_players(_without_cards(step, play.card), role) for step in play.operations)
    return tuple(steps)[: op.MAX_ROUTINE]


def steps_for(
    routine: Iterable[Operation], player: str, others: Sequence[str], on: str | None = None
) -> tuple[Operation, ...]:
    """The routine at this table. `others` begin on the player's left."""
    neighbours = others or [player]
    roles = {op.ME: player, op.LEFT: neighbours[0], op.RIGHT: neighbours[-1]}
    if on:
        roles[op.THEM] = on
    steps: list[Operation] = []
    for step in routine:
        named = players_in(step)
        everyone = others if op.OTHERS in named else [player, *others]
        for each in everyone if op.EACH in named or op.OTHERS in named else [player]:
            steps.append(cast(step, {**roles, op.EACH: each, op.OTHERS: each}))
    return tuple(steps)


def open_role(step: Operation) -> str | None:
    """The role in this step for which somebody has yet to be chosen."""
    return next((role for role in (op.THEM, op.ANYONE) if role in players_in(step)), None)


def cast(step: Operation, roles: Mapping[str, str]) -> Operation:
    return with_players(step, lambda role: roles.get(role, role))


def _without_cards(step: Operation, this: Slot) -> Operation:
    match step:
        case op.MoveCards(cards=cards) if cards in ((this,), op.THIS):
            return replace(step, cards=op.THIS, source=None)
        case op.MoveCards(cards=tuple()):
            return replace(step, cards=None)
        case op.Revalue() | op.Modify() | op.Counter() | op.Pin():
            step = replace(step, card=op.THIS if step.card in (this, op.THIS) else None)
            return replace(step, by=None) if getattr(step, "how", "") == "copy" else step
    return step
