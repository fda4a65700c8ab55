"""One question, from the draw to the opened answer (Q7, Q9, Q20, Q22)."""

from dataclasses import replace

from msgspec import structs

from p2pblank.games.contract.needs import Action, at_random
from p2pblank.games.questions import scoring, stack, turns
from p2pblank.games.questions.matching import matches
from p2pblank.games.questions.state import Asking, Guess, Phase, QuestionsState
from p2pblank.text import one_line


def draw(state: QuestionsState) -> Action:
    """The dice pick from the asker's stack, if there is one to pick from."""
    if state.asking:
        state.earlier, state.asking = state.asking, None
    asker = state.here.asker
    if asker in state.away:
        state.tell(f"{asker} is not here to ask.")
        state.enter(Phase.HAND_ON)
    elif not state.stacks[asker]:
        state.tell(f"{asker} has no question left, and may write one now or pass.")
        state.enter(Phase.WRITE)
    else:
        sealed = yield from at_random(state.stacks[asker])
        # Spent even if it is never opened: its key may be on its way when somebody steps away,
        # and an author could otherwise step away from each question but the one that they want.
        state.stacks[asker] = tuple(each for each in state.stacks[asker] if each is not sealed)
        state.asked[asker] += (sealed,)
        stack.top_up(state, asker)
        state.questions_drawn += 1
        state.asking = Asking(state.questions_drawn, asker, sealed)
        state.enter(Phase.OPEN_QUESTION)


def decline(state: QuestionsState) -> None:
    """The asker, who has run out, writes none."""
    state.tell(f"{state.here.asker} passes.")
    state.landing = replace(state.here, passed=state.here.passed | {state.here.asker})
    state.enter(Phase.HAND_ON)


def open_question(state: QuestionsState, key: bytes) -> None:
    author, sealed = state.current.author, state.current.sealed
    text, image = stack.open_question(sealed, key)
    if text is None:
        void(state, f"{author}'s question does not open")
        return
    state.asking = replace(
        state.current, text=text, image=image, guesses=(Guess(state.here.player),)
    )
    state.tell(f"{author} asks {state.here.player}: {one_line(text)}")
    state.enter(Phase.GUESS)


def type_guess(state: QuestionsState, text: str) -> None:
    guess = _amend_guess(state, how="typed", text=text)
    state.tell(f"{guess.player} guesses: {text}")
    state.new_scene()


def say_guess(state: QuestionsState) -> None:
    # No new scene: the author's verdict, perhaps already on its way, means the same.
    guess = _amend_guess(state, how="spoken")
    state.tell(f"{guess.player} has answered aloud.")


def give_up(state: QuestionsState) -> None:
    guess = _amend_guess(state, how="passed", right=False)
    state.tell(f"{guess.player} does not know.")
    _go_round(state)


def judge(state: QuestionsState, right: bool) -> None:
    guess = _amend_guess(state, how=state.current.guesses[-1].how or "spoken", right=right)
    state.tell(f"{state.current.author} says that {guess.player} is {scoring.verdict(right)}.")
    if right:
        state.enter(Phase.OPEN_ANSWER)
    else:
        _go_round(state)


def skip_guesser(state: QuestionsState) -> None:
    state.asking = replace(state.current, guesses=state.current.guesses[:-1])
    if state.current.guesses:
        _go_round(state)
    else:
        abandon(state)


def abandon(state: QuestionsState) -> None:
    """The player on turn has gone before answering, which costs nobody anything."""
    state.tell(f"{state.here.player} is not here to answer.")
    state.asking = None
    turns.pass_die(state, state.here.player)


def open_answer(state: QuestionsState, key: bytes) -> None:
    solution = stack.open_answer(state.current.sealed, key)
    if solution is None:
        void(state, f"{state.current.author}'s answer does not open")
        return
    state.asking = replace(state.current, solution=solution)
    state.tell(f"The answer: {one_line(solution.answer)}")
    # Only now can the other devices check what the author's made of the typed guesses.
    for guess in state.current.guesses:
        if not guess.right and guess.how == "typed" and matches(guess.text, solution):
            state.tell(f"{guess.player}'s guess matches it, so it is right after all.")
            scoring.count_as_right(state, guess.player)
            break
    scoring.settle(state)


def void(state: QuestionsState, why: str) -> None:
    state.tell(f"{why}, so the question is void.")
    state.asking = replace(state.current, void=True)
    if any(guess.how for guess in state.current.guesses):
        scoring.award(state, state.current.author, scoring.STUMPED)
    state.enter(Phase.HAND_ON)


def hand_on(state: QuestionsState) -> Action:
    """A random other player asks. The same one goes on only if there is no other."""
    here = state.here
    able = [p for p in state.leftwards(here.player) if state.stacks[p] or p not in here.passed]
    if not able:
        turns.end_for_want_of_questions(state)
        return
    askers = list(here.askers)
    askers[len(here.answered_by)] = yield from at_random(
        [player for player in able if player != here.asker] or able
    )
    state.landing = replace(here, askers=tuple(askers))
    state.enter(Phase.DRAW)


def _go_round(state: QuestionsState) -> None:
    asking = state.current
    done = {asking.author, *(guess.player for guess in asking.guesses)}
    guesser = next((p for p in state.leftwards(state.here.player) if p not in done), None)
    if guesser is None:
        state.enter(Phase.OPEN_ANSWER)
    else:
        state.asking = replace(asking, guesses=(*asking.guesses, Guess(guesser)))
        state.enter(Phase.GUESS)


def _amend_guess(state: QuestionsState, **changes: object) -> Guess:
    *before, guess = state.current.guesses
    state.asking = replace(state.current, guesses=(*before, structs.replace(guess, **changes)))
    return guess
