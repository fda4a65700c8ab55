"""1,000 Blank White Questions, by Ben Gibbs and Jonathan Leistiko, as a table runs it."""

from collections.abc import Iterable

from msgspec import structs

from p2pblank.errors import Refused
from p2pblank.games.contract.moves import Move, Pass
from p2pblank.games.contract.needs import Action, Needing, Slot
from p2pblank.games.contract.rules import Rules, Waiting
from p2pblank.games.contract.state import Secrets
from p2pblank.games.questions import asking, challenges, offers, scoring, stack, turns
from p2pblank.games.questions.advice import fault_in, is_blank
from p2pblank.games.questions.matching import gives_up, matches
from p2pblank.games.questions.moves import (
    Answer,
    Bring,
    Challenge,
    Judge,
    OpenAnswer,
    OpenQuestion,
    QuestionsMove,
    Roll,
    Said,
    Score,
    Stock,
    TakeBack,
    TypedOnly,
    Vote,
    Write,
)
from p2pblank.games.questions.question import MAX_ANSWER, Question
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.games.questions.spiral import SHAPES, START
from p2pblank.games.questions.state import Phase, QuestionsState
from p2pblank.games.questions.view import QuestionsView, view_of
from p2pblank.text import listed, one_line

WRITING_SECONDS = 120
VOTING_SECONDS = 120

_BEFORE_GUESSING = (Phase.HAND_ON, Phase.DRAW, Phase.WRITE, Phase.OPEN_QUESTION)
_NEEDS_AUTHOR = (Phase.OPEN_QUESTION, Phase.GUESS, Phase.OPEN_ANSWER)


class QuestionsRules(Rules[QuestionsState]):
    title = "1,000 Blank White Questions"
    max_seats = len(SHAPES)
    move_type = QuestionsMove
    settings: QuestionsSettings

    def scores(self, state: QuestionsState) -> dict[str, int]:
        return dict(state.scores)

    def view(self, state: QuestionsState, player: str | None, secrets: Secrets) -> QuestionsView:
        return view_of(state, player, secrets)

    def timers(self, state: QuestionsState) -> dict[str, float]:
        return super().timers(state) | _patience(state)

    def prepare(self, state: QuestionsState, player: str, move: Move, secrets: Secrets) -> Move:
        match move:
            case Answer(text):
                return Answer(_checked_guess(text))
            case Bring():
                return stack.next_lot(state, player, move, secrets)
            case Write():
                if state.is_asking_or_answering(player):
                    raise Refused("You cannot write while you ask or answer.", "Finish that first.")
                question = Question(**structs.asdict(move))
                if fault := fault_in(question):
                    raise Refused(fault, "Change it and try again.")
                return stack.stock_of(state, player, [question], secrets)
        return move

    def chore(self, state: QuestionsState, player: str, secrets: Secrets) -> Move | None:
        if state.over or state.phase not in _NEEDS_AUTHOR or player != state.current.author:
            return None
        sealed = state.current.sealed
        if state.phase is Phase.OPEN_QUESTION:
            return OpenQuestion(stack.key_to("question", sealed.tag, secrets))
        if state.phase is Phase.OPEN_ANSWER:
            return OpenAnswer(stack.key_to("answer", sealed.tag, secrets))
        if state.guess and state.guess.how == "typed":
            solution = stack.own_solution(sealed, secrets)
            if solution and matches(state.guess.text, solution):
                return Judge(right=True)
            if gives_up(state.guess.text):
                return Judge(right=False)
        return None

    def _set_up(
        self, players: tuple[str, ...], first: str, slots: tuple[Slot, ...]
    ) -> Needing[QuestionsState]:
        state = QuestionsState(players=players, settings=self.settings, turn=first)
        for player in players:
            yield from self._seat(state, player)
        state.tell(f"{first} starts.")
        return state

    def _seat(self, state: QuestionsState, player: str) -> Action:
        state.pawns = self.settings.pawns_for(state.players, held=state.pawns)
        state.spaces[player] = START
        state.scores[player] = scoring.STARTING_SCORE
        state.stacks[player] = state.asked[player] = ()
        yield from ()

    def _moves(self, state: QuestionsState, player: str, secrets: Secrets) -> Iterable[Move]:
        return offers.moves(state, player)

    def _waiting(self, state: QuestionsState) -> Waiting:
        return offers.waiting(state)

    def _move(self, state: QuestionsState, player: str, move: Move) -> Action:
        if player not in state.players:
            raise Refused("You have no seat in this game.")
        match move:
            case Write() | Bring():
                raise Refused("Questions must be sealed before they reach the table.")
            case Stock(held_back=True) | TakeBack() if state.version == 1:
                raise Refused("This game began under older rules, which do not have that.")
            case TakeBack():
                challenges.take_back(state, player, move)
            case Stock():
                stack.add(state, player, move)
            case TypedOnly(on):
                _set_typed_only(state, player, on)
            case Challenge():
                challenges.begin(state, player, move)
            case Vote(overturn):
                challenges.vote(state, player, overturn)
            case OpenQuestion(key) if _is_to_open(state, player, Phase.OPEN_QUESTION):
                asking.open_question(state, key)
            case OpenAnswer(key) if _is_to_open(state, player, Phase.OPEN_ANSWER):
                asking.open_answer(state, key)
            case _:
                self._check_on_offer(state, player, move)
                yield from _play(state, move)

    def _check_on_offer(self, state: QuestionsState, player: str, move: Move) -> None:
        if (Answer() if isinstance(move, Answer) else move) not in offers.moves(state, player):
            waiting = self.waiting(state)
            raise Refused(
                "You cannot do that now.",
                f"The game is waiting for {listed(waiting.players)} to {waiting.to}.",
            )

    def _proceed(self, state: QuestionsState) -> Action:
        scene = None
        while scene != state.scene and not state.over:
            scene = state.scene
            if state.phase is Phase.OVER:
                self._finish(state)
            elif state.dispute:
                challenges.count_votes(state, state.dispute)
            else:
                yield from _step(state)

    def _stand(self, state: QuestionsState) -> Action:
        scoring.stand(state)
        yield from ()

    def _time_up(self, state: QuestionsState, timer: str) -> None:
        if timer not in _patience(state):
            super()._time_up(state, timer)
        elif state.dispute:
            challenges.uphold(state)
        else:
            asking.decline(state)


def _play(state: QuestionsState, move: Move) -> Action:
    match move:
        case Roll():
            yield from turns.roll(state)
        case Answer(text):
            asking.type_guess(state, _checked_guess(text))
        case Said():
            asking.say_guess(state)
        case Judge(right):
            asking.judge(state, right)
        case Score(take):
            scoring.take(state, take)
        case Pass() if state.phase is Phase.WRITE:
            asking.decline(state)
        case Pass():
            asking.give_up(state)


def _step(state: QuestionsState) -> Action:
    """One thing that needs no player, if there is any. Each begins a new scene."""
    phase = state.phase
    if state.turn in state.away and phase is Phase.ROLL:
        turns.pass_die(state, state.turn)
    elif state.turn in state.away and phase is Phase.SCORE:
        scoring.take(state, scoring.AND_PASS)
    elif state.turn in state.away and phase in _BEFORE_GUESSING:
        asking.abandon(state)
    elif phase in _NEEDS_AUTHOR and state.current.author in state.away:
        asking.void(state, f"{state.current.author} is not here")
    elif state.guess and state.guess.player in state.away and not state.awaits_verdict:
        asking.skip_guesser(state)
    elif phase is Phase.HAND_ON:
        yield from asking.hand_on(state)
    elif phase is Phase.DRAW or (phase is Phase.WRITE and _wait_is_over(state)):
        yield from asking.draw(state)


def _wait_is_over(state: QuestionsState) -> bool:
    return state.here.asker in state.away or bool(state.stacks[state.here.asker])


def _patience(state: QuestionsState) -> dict[str, float]:
    """The two waits that have a natural default, and so need not last for ever."""
    if state.over:
        return {}
    if state.dispute:
        return {f"vote {state.scene}": VOTING_SECONDS}
    return {f"write {state.scene}": WRITING_SECONDS} if state.phase is Phase.WRITE else {}


def _is_to_open(state: QuestionsState, player: str, phase: Phase) -> bool:
    return state.phase is phase and player == state.current.author


def _set_typed_only(state: QuestionsState, player: str, on: bool) -> None:
    if on == (player in state.typed_only):
        raise Refused("That would change nothing.")
    state.typed_only ^= {player}
    state.tell(f"{player} {'cannot hear you: type your' if on else 'now takes spoken'} guesses.")


def _checked_guess(text: str) -> str:
    if is_blank(text):
        raise Refused("The guess is empty.", "Type an answer, or pass if you do not know.")
    if len(text) > MAX_ANSWER:
        raise Refused(f"A guess can have at most {MAX_ANSWER:,} characters.", "Shorten it.")
    return one_line(text)
