"""What follows from a question once its answer is open (Q8, Q9, Q11, Q18, Q19, Q24)."""

from dataclasses import replace

from msgspec import structs

from p2pblank.games.questions import turns
from p2pblank.games.questions.matching import gives_up
from p2pblank.games.questions.state import Guess, Phase, QuestionsState
from p2pblank.text import counted

STARTING_SCORE = 5
AND_PASS, AND_ROLL = 3, 1
PICKED_UP = 1
STUMPED = -2
BOTH_RIGHT = 3


def settle(state: QuestionsState) -> None:
    here, asking = state.here, state.current
    state.turn = here.player
    if asking.answered_by is None:
        state.tell("That stumps everybody.")
        award(state, asking.author, STUMPED)
    elif asking.answered_by != here.player:
        award(state, asking.answered_by, PICKED_UP)

    answered_by = {*here.answered_by, asking.answered_by}
    if not here.is_last_question:
        pause_or_stand(state)
    elif answered_by == {here.player} and not here.in_centre:
        state.enter(Phase.SCORE)
    elif answered_by == {here.player}:
        state.tell(f"{here.player} has both right.")
        award(state, here.player, BOTH_RIGHT)
        if state.settings.variant:
            turns.pass_die(state, here.player)
        else:
            _pause(state)
    elif answered_by == {None} and not state.settings.miss_ends_turn_with(len(state.players)):
        turns.roll_again(state, here.player)
    else:
        turns.pass_die(state, here.player)


def take(state: QuestionsState, points: int) -> None:
    award(state, state.turn, points)
    if points == AND_ROLL:
        turns.roll_again(state, state.turn)
    else:
        turns.pass_die(state, state.turn)


def pause_or_stand(state: QuestionsState) -> None:
    """What comes next would close the time for a challenge, so leave a moment for one."""
    if open_verdicts(state):
        _pause(state)
    else:
        stand(state)


def stand(state: QuestionsState) -> None:
    here = state.here
    if here.is_last_question:
        state.enter(Phase.OVER)
    else:
        answered_by = (*here.answered_by, state.current.answered_by)
        state.landing = replace(here, answered_by=answered_by, passed=frozenset())
        state.enter(Phase.DRAW)


def award(state: QuestionsState, player: str, points: int) -> None:
    state.scores[player] += points
    state.asking = replace(state.current, awards=(*state.current.awards, (player, points)))
    state.tell(f"{player} {'scores' if points > 0 else 'loses'} {counted(abs(points), 'point')}.")


def reverse_awards(state: QuestionsState) -> None:
    for player, points in state.current.awards:
        state.scores[player] -= points
        verb = "gives" if points > 0 else "gets"
        state.tell(f"{player} {verb} back {counted(abs(points), 'point')}.")
    state.asking = replace(state.current, awards=())


def count_as_right(state: QuestionsState, player: str) -> None:
    """The round would have stopped there, so the later guesses go."""
    guesses = state.current.guesses
    at = [guess.player for guess in guesses].index(player)
    righted = structs.replace(guesses[at], right=True)
    state.asking = replace(state.current, guesses=(*guesses[:at], righted))


def jurors(state: QuestionsState, guesser: str) -> tuple[str, ...]:
    return tuple(p for p in state.present if p not in (state.current.author, guesser))


def verdicts(state: QuestionsState) -> tuple[Guess, ...]:
    """Those that are not final yet. Giving up leaves nothing to dispute."""
    if state.asking is None or state.asking.solution is None or state.dispute:
        return ()
    return tuple(
        guess
        for guess in state.asking.guesses
        if not guess.challenged
        and (guess.right or not (guess.how == "passed" or gives_up(guess.text)))
    )


def open_verdicts(state: QuestionsState) -> tuple[Guess, ...]:
    """Those that may be challenged now (Q21)."""
    return tuple(guess for guess in verdicts(state) if jurors(state, guess.player))


def verdict(right: bool | None) -> str:
    return "right" if right else "wrong"


def _pause(state: QuestionsState) -> None:
    state.phase = Phase.PAUSE
    if state.here.is_last_question:
        state.begin_pause("This verdict ends the game", cause=state.here.player)
    else:
        state.begin_pause("The second question comes next", cause=state.current.author)
