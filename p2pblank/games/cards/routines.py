"""Cards that learn: from what was done to a routine, and from a routine to what to do."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from p2pblank.games.cards import operations as op
from p2pblank.games.cards.blanks import O, players_in, with_inner_steps, with_players
from p2pblank.games.cards.matching import in_full
from p2pblank.games.cards.operations import Operation
from p2pblank.games.cards.records import Played
from p2pblank.games.contract.needs import Slot

_FILTERS: dict[type, str] = {
    op.MoveCards: "cards",
    op.Revalue: "card",
    op.Modify: "covers",
    op.Score: "per",
}


def learnt(play: Played) -> op.Routine:
    """What was done for the card, with roles for its players and blanks for its cards."""
    roles = {play.on: op.THEM} if play.on else {}
    roles[play.player] = op.ME

    def role(player: str) -> str:
        if player in op.ROLES:
            return player
        return roles.setdefault(player, op.ANYONE if op.THEM in roles.values() else op.THEM)

    def general(step: Operation) -> Operation:
        return with_inner_steps(with_players(_without_cards(step, play.card), role), general)

    return tuple(map(general, play.operations))[: op.MAX_ROUTINE] or (op.Nothing(),)


def steps_for(
    routine: Iterable[Operation],
    player: str,
    others: Sequence[str],
    on: str | None = None,
    who: str | None = None,
) -> tuple[Operation, ...]:
    """The routine at this table. `others` begin on the player's left."""
    neighbours = others or [player]
    roles = {op.ME: player, op.LEFT: neighbours[0], op.RIGHT: neighbours[-1]}
    roles |= {role: name for role, name in ((op.THEM, on), (op.WHO, who)) if name}
    steps: list[Operation] = []
    for step in routine:
        named = players_in(step)
        everyone = others if op.OTHERS in named else [player, *others]
        for each in everyone if op.EACH in named or op.OTHERS in named else [player]:
            steps.append(cast(step, {**roles, op.EACH: each, op.OTHERS: each}))
    return tuple(steps)


def group_in(step: Operation) -> str | None:
    named = players_in(step)
    return next((role for role in op.GROUPS if role in named), None)


def filter_in(step: Operation) -> op.Matching | None:
    """The filter whose matches people should see before the step is done."""
    wanted = getattr(step, _FILTERS.get(type(step), ""), None)
    if isinstance(step, op.Modify) and step.covers:
        wanted = in_full(step.covers)
    if not isinstance(wanted, op.Matching):
        return None
    return wanted if wanted.tag or wanted.word or wanted.author or wanted.sign else None


def with_filter(step: O, wanted: op.Matching) -> O:
    return replace(step, **{_FILTERS[type(step)]: wanted})


def open_role(step: Operation) -> str | None:
    """The role in this step for which somebody has yet to be chosen."""
    return next((role for role in (op.THEM, op.ANYONE) if role in players_in(step)), None)


def cast(step: O, roles: Mapping[str, str]) -> O:
    """The steps inside it are cast when their time comes, but for THEM, who is chosen once."""
    if op.THEM in roles:
        step = with_inner_steps(step, lambda inner: cast(inner, {op.THEM: roles[op.THEM]}))
    return with_players(step, lambda role: roles.get(role, role))


def _without_cards(step: Operation, this: Slot) -> Operation:
    def general(card: object) -> object:
        return op.THIS if card in (this, op.THIS) else None

    wanted = getattr(step, _FILTERS.get(type(step), ""), None)
    if isinstance(wanted, op.Matching):
        step = with_filter(step, replace(wanted, plus=(), minus=()))
    match step:
        case op.MoveCards(cards=cards) if cards in ((this,), op.THIS):
            return replace(step, cards=op.THIS, source=None)
        case op.MoveCards(cards=tuple()):
            return replace(step, cards=None)
        case op.Attach(card, to):
            return replace(step, card=general(card), to=general(to))
    if isinstance(card := getattr(step, "card", None), int):
        step = replace(step, card=general(card))
    return replace(step, by=None) if getattr(step, "how", "") == "copy" else step
