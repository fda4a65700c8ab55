"""All that one seat may see of a game of Questions. Its JSON is what a script is sent."""

from msgspec import Struct

from p2pblank.games.contract.image import Image
from p2pblank.games.contract.state import Secrets
from p2pblank.games.questions import challenges, scoring, stack
from p2pblank.games.questions.question import Solution
from p2pblank.games.questions.settings import Variant
from p2pblank.games.questions.spiral import BoardName, Shape
from p2pblank.games.questions.state import Asking, Guess, Phase, QuestionsState, Throw


class PlayerView(Struct, frozen=True, kw_only=True):
    name: str
    shape: Shape
    space: int
    """From 1 at the outer end. 0 is off the board, by START."""
    homeward: bool = False
    away: bool = False
    stock: int = 0
    """How many questions are left in their stack."""


class AskingView(Struct, frozen=True, kw_only=True):
    number: int
    author: str
    text: str
    guesses: tuple[Guess, ...]
    solution: Solution | None
    """Until it is `shown`, only its author has it."""
    shown: bool
    typed_only: bool
    """Whether the author cannot hear a spoken guess."""
    awards: tuple[tuple[str, int], ...]
    void: bool
    image: Image | None = None


class CentreView(Struct, frozen=True, kw_only=True):
    askers: tuple[str, ...]
    answered_by: tuple[str | None, ...]
    """Empty during the first question. Then who got it right, or None."""


class PauseView(Struct, frozen=True, kw_only=True):
    reason: str
    undecided: tuple[str, ...]
    objectors: tuple[str, ...]


class ChallengeView(Struct, frozen=True, kw_only=True):
    challenger: str
    guess: Guess
    jurors: tuple[str, ...]
    overturn: tuple[str, ...]
    uphold: tuple[str, ...]


class QuestionsView(Struct, frozen=True, kw_only=True):
    you: str | None
    scores: dict[str, int]
    question: str | None = None
    """The text being asked. Once its answer is shown it is only in `asking`."""
    hand: tuple[()] = ()
    board: BoardName
    variant: Variant | None = None
    miss_ends_turn: bool = False
    players: tuple[PlayerView, ...]
    turn: str
    phase: Phase
    roll: Throw | None = None
    asker: str | None = None
    guesser: str | None = None
    asking: AskingView | None = None
    """The latest question. It stays after it is settled, until the next roll or question."""
    earlier: AskingView | None = None
    """The question before it, if there was no roll between them."""
    centre: CentreView | None = None
    pause: PauseView | None = None
    challenge: ChallengeView | None = None
    may_write: bool = False
    """Whether this seat may send a `write` (Q13)."""
    votes_to_end: tuple[str, ...] = ()
    winners: tuple[str, ...] = ()


def view_of(state: QuestionsState, you: str | None, secrets: Secrets) -> QuestionsView:
    phase = Phase.OVER if state.over else state.phase
    being_asked = phase in (Phase.GUESS, Phase.OPEN_ANSWER)
    has_asker = being_asked or phase in (Phase.WRITE, Phase.OPEN_QUESTION)
    landing, pause = state.landing, state.pause
    return QuestionsView(
        you=you,
        scores=dict(state.scores),
        question=state.current.text if being_asked else None,
        board=state.settings.board,
        variant=state.settings.variant,
        miss_ends_turn=state.settings.miss_ends_turn_with(len(state.players)),
        players=tuple(_player(state, player) for player in state.players),
        turn=state.turn,
        phase=phase,
        roll=state.throw,
        asker=state.here.asker if has_asker else None,
        guesser=state.guess.player if state.guess and not state.over else None,
        asking=_asking(state, state.asking, you, secrets),
        earlier=_asking(state, state.earlier, you, secrets),
        centre=CentreView(askers=landing.askers, answered_by=landing.answered_by)
        if landing and landing.in_centre
        else None,
        pause=PauseView(
            reason=pause.reason,
            undecided=_in_seat_order(state, pause.undecided),
            objectors=_in_seat_order(state, pause.objectors),
        )
        if pause
        else None,
        challenge=_challenge(state),
        may_write=you in state.present and not (state.over or state.is_asking_or_answering(you)),
        votes_to_end=_in_seat_order(state, state.votes_to_end),
        winners=state.winners,
    )


def _player(state: QuestionsState, player: str) -> PlayerView:
    return PlayerView(
        name=player,
        shape=state.pawns[player],
        space=state.spaces[player],
        homeward=player in state.homeward,
        away=player in state.away,
        stock=len(state.stacks[player]),
    )


def _asking(
    state: QuestionsState, asking: Asking | None, you: str | None, secrets: Secrets
) -> AskingView | None:
    if asking is None or asking.text is None:
        return None
    solution = asking.solution
    if solution is None and you == asking.author:
        solution = stack.own_solution(asking.sealed, secrets)
    return AskingView(
        number=asking.number,
        author=asking.author,
        text=asking.text,
        image=asking.image,
        guesses=asking.guesses,
        solution=solution,
        shown=asking.solution is not None,
        typed_only=asking.author in state.typed_only,
        awards=asking.awards,
        void=asking.void,
    )


def _challenge(state: QuestionsState) -> ChallengeView | None:
    dispute = state.dispute
    if dispute is None or state.over:
        return None
    return ChallengeView(
        challenger=dispute.challenger,
        guess=challenges.disputed(state, dispute),
        jurors=scoring.jurors(state, dispute.guesser),
        overturn=_in_seat_order(state, dispute.overturn),
        uphold=_in_seat_order(state, dispute.uphold),
    )


def _in_seat_order(state: QuestionsState, players: frozenset[str]) -> tuple[str, ...]:
    return tuple(player for player in state.present if player in players)
