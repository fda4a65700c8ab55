"""Rolling, moving, and who asks on the space where a pawn lands (Q3 to Q6, Q10, Q17, Q24)."""

from p2pblank.games.contract.needs import Action, Needing, at_random
from p2pblank.games.questions.spiral import START, Shape
from p2pblank.games.questions.state import Landing, Phase, QuestionsState, Throw
from p2pblank.text import listed

DIE = (1, 2, 3, 4, 5, 6)


def roll(state: QuestionsState) -> Action:
    player, spiral = state.turn, state.settings.spiral
    die = yield from at_random(DIE)
    start = state.spaces[player]
    path = spiral.walk(start, die, homeward=player in state.homeward)
    state.throw = Throw(state.throw.serial + 1 if state.throw else 1, player, die, start, path)
    state.spaces[player] = space = path[-1]
    state.landing = state.asking = state.earlier = None

    rolls = f"{player} rolls a {die} and"
    if space == START:
        state.tell(f"{rolls} steps off the board, there and back again.")
        state.enter(Phase.OVER)
        return
    shapes = spiral.shapes(space)
    if spiral.is_centre(space):
        state.tell(f"{rolls} lands in the centre, on the {listed(shapes)}.")
        if state.settings.variant:
            state.homeward |= {player}
    elif shapes == (state.pawns[player],):
        state.tell(f"{rolls} lands on their own {shapes[0]}: another roll.")
        state.enter(Phase.ROLL)
        return
    elif shapes[0] in state.pawns.values():
        state.tell(f"{rolls} lands on a {shapes[0]}.")
    else:
        state.tell(f"{rolls} lands on nobody's {shapes[0]}.")
    if not state.leftwards(player):
        end_for_want_of_questions(state)
        return
    state.landing = Landing(player, (yield from _askers(state, player, shapes)))
    state.enter(Phase.DRAW)


def pass_die(state: QuestionsState, player: str) -> None:
    state.turn = (*state.leftwards(player), player)[0]
    state.enter(Phase.ROLL)


def roll_again(state: QuestionsState, player: str) -> None:
    state.turn = player
    state.tell(f"{player} gets another roll.")
    state.enter(Phase.ROLL)


def end_for_want_of_questions(state: QuestionsState) -> None:
    state.tell("Nobody has a question to ask, so the game ends on the scores.")
    state.enter(Phase.OVER)


def _askers(
    state: QuestionsState, player: str, shapes: tuple[Shape, ...]
) -> Needing[tuple[str, ...]]:
    """One for each shape: the owners from the player's left, then any picked at random."""
    theirs = [shape for shape in shapes if shape != state.pawns[player]]
    seat = state.players.index(player)
    from_the_left = state.players[seat:] + state.players[:seat]
    askers = [owner for owner in from_the_left if state.pawns[owner] in theirs]
    while len(askers) < len(theirs):
        askers.append((yield from at_random(state.leftwards(player))))
    return tuple(askers if len(theirs) == len(shapes) else askers * 2)
