"""Dares: the program cannot see one, so the card's player says how it went (C21)."""

from collections.abc import Iterator

from p2pblank.errors import Refused
from p2pblank.games.cards import operations as op
from p2pblank.games.cards import routines, triggers
from p2pblank.games.cards.blanks import next_blank
from p2pblank.games.cards.moves import Dare
from p2pblank.games.cards.state import CardsState
from p2pblank.text import one_line


def waiting(state: CardsState) -> op.SetDare | None:
    """A dare waits for as long as it is the next step."""
    step = state.playing.steps_left[0] if state.playing and state.playing.steps_left else None
    is_free = not (state.request or state.picking)
    return step if is_free and isinstance(step, op.SetDare) and not next_blank(step) else None


def begin(state: CardsState, player: str, dare: op.SetDare) -> str:
    if state.playing is None or state.playing.player != player:
        raise Refused("A dare belongs to a card that you are carrying out.", "Play one first.")
    if len(state.playing.steps_left) >= op.MAX_ROUTINE * len(state.players):
        raise Refused("Too many dares are waiting.", "Say how they went first.")
    if dare.player not in (op.EVERYONE, *op.GROUPS):
        state.seated(dare.player)
    steps = routines.steps_for([dare], player, state.leftwards(player))
    state.update_play(steps_left=(*steps, *state.playing.steps_left), running=True)
    state.new_scene()
    return "sets a dare" + (f": {one_line(dare.task)}" if dare.task else "")


def answers(state: CardsState, dare: op.SetDare) -> Iterator[Dare]:
    assert state.playing is not None
    players = (*state.leftwards(state.playing.player), state.playing.player)
    if dare.player == op.EVERYONE:
        yield from (*(Dare(True, player) for player in players), Dare(False))
    elif routines.open_role(dare):
        yield from (Dare(did, player) for did in (True, False) for player in players)
    else:
        yield from (Dare(True), Dare(False))


def answer(state: CardsState, player: str, move: Dare) -> None:
    play, dare = state.playing, waiting(state)
    if play is None or dare is None or play.player != player:
        raise Refused("No dare is waiting for your word.")
    if move not in answers(state, dare):
        raise Refused("That does not say how this dare went.", 'Send one of the lines in "moves".')
    who, later = move.player or dare.player or player, play.steps_left[1:]
    if dare.player == op.THEM:
        dare = routines.cast(dare, {op.THEM: who})
        later = tuple(routines.cast(step, {op.THEM: who}) for step in later)
    if dare.player == op.EVERYONE:
        state.tell(f"It goes to {move.player or 'nobody'}, says {player}.")
        outcomes = {p: dare.won if p == move.player else dare.lost for p in state.present}
    else:
        state.tell(f"{who} {'did it' if move.did else 'failed'}, for {state.title(play.card)}.")
        outcomes = {who: dare.won if move.did else dare.lost}
    state.timer = None
    state.update_play(
        steps_left=later,
        running=True,
        closes_itself=play.closes_itself or not play.by_hand,
        operations=play.operations if play.by_hand else (*play.operations, dare),
    )
    others = state.leftwards(player)
    steps = (routines.steps_for(o or (), player, others, who=p) for p, o in outcomes.items())
    triggers.open_sequel(state, player, play.card, tuple(step for each in steps for step in each))
    state.new_scene()
