"""The public state of a game of Questions."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from p2pblank.games.contract.image import Image
from p2pblank.games.contract.state import State
from p2pblank.games.questions.moves import Sealed
from p2pblank.games.questions.question import Solution
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.games.questions.spiral import Shape


class Phase(StrEnum):
    ROLL = "roll"
    DRAW = "draw"
    """A question is due. The rules go straight on from here."""
    HAND_ON = "hand_on"
    """Another asker is needed. The rules go straight on from here too."""
    WRITE = "write"
    """The asker has run out."""
    OPEN_QUESTION = "open_question"
    GUESS = "guess"
    OPEN_ANSWER = "open_answer"
    SCORE = "score"
    """The choice of 3 or 1."""
    PAUSE = "pause"
    """A verdict in the centre is waiting to stand."""
    OVER = "over"


class Throw(Struct, frozen=True):
    """A roll of the die, and where it led."""

    serial: int
    player: str
    die: int
    start: int
    path: tuple[int, ...]


class Guess(Struct, frozen=True):
    player: str
    how: Literal["typed", "spoken", "passed"] | None = None
    """None until the player has guessed."""
    text: str = ""
    right: bool | None = None
    """None until it is judged."""
    challenged: bool = False


@dataclass(frozen=True)
class Landing:
    """The questions that a pawn's space calls for: one, or two in the centre."""

    player: str
    askers: tuple[str, ...]
    answered_by: tuple[str | None, ...] = ()
    """Who got each earlier question right. None where it stumped everybody."""
    passed: frozenset[str] = frozenset()
    """Those who had no question to ask this time."""

    @property
    def in_centre(self) -> bool:
        return len(self.askers) > 1

    @property
    def asker(self) -> str:
        return self.askers[len(self.answered_by)]

    @property
    def is_last_question(self) -> bool:
        return len(self.answered_by) + 1 == len(self.askers)


@dataclass(frozen=True)
class Asking:
    """One question, from the moment that the dice pick it."""

    number: int
    author: str
    sealed: Sealed
    text: str | None = None
    guesses: tuple[Guess, ...] = ()
    """While guessing goes on, the last is that of the player whose try it is."""
    solution: Solution | None = None
    awards: tuple[tuple[str, int], ...] = ()
    """The points that it has given and taken, which a challenge may reverse."""
    void: bool = False
    image: Image | None = None

    @property
    def answered_by(self) -> str | None:
        return next((guess.player for guess in self.guesses if guess.right), None)


@dataclass(frozen=True)
class Dispute:
    """A challenge that is being voted on."""

    challenger: str
    guesser: str
    overturn: frozenset[str] = frozenset()
    uphold: frozenset[str] = frozenset()


@dataclass(kw_only=True)
class QuestionsState(State):
    settings: QuestionsSettings
    turn: str
    phase: Phase = Phase.ROLL
    pawns: dict[str, Shape] = field(default_factory=dict)
    spaces: dict[str, int] = field(default_factory=dict)
    homeward: frozenset[str] = frozenset()
    scores: dict[str, int] = field(default_factory=dict)
    stacks: dict[str, tuple[Sealed, ...]] = field(default_factory=dict)
    reserves: dict[str, tuple[Sealed, ...]] = field(default_factory=dict)
    """Those that somebody here has heard. They become the stack when that is empty (Q26)."""
    asked: dict[str, tuple[Sealed, ...]] = field(default_factory=dict)
    """What has left each stack. One limit covers the two together."""
    typed_only: frozenset[str] = frozenset()
    questions_drawn: int = 0
    throw: Throw | None = None
    landing: Landing | None = None
    asking: Asking | None = None
    """It stays after it is settled, until the next roll or question."""
    earlier: Asking | None = None
    """The question before it, if there was no roll between them."""
    dispute: Dispute | None = None

    def enter(self, phase: Phase) -> None:
        self.phase = phase
        self.new_scene()

    @property
    def here(self) -> Landing:
        assert self.landing is not None
        return self.landing

    @property
    def current(self) -> Asking:
        assert self.asking is not None
        return self.asking

    @property
    def guess(self) -> Guess | None:
        """The try that is being made or judged."""
        return self.current.guesses[-1] if self.phase is Phase.GUESS else None

    @property
    def awaits_verdict(self) -> bool:
        """Whether a guess is on record in a form that its judge can take in."""
        if self.guess is None:
            return False
        heard = self.guess.how == "spoken" and self.current.author not in self.typed_only
        return heard or self.guess.how == "typed"

    def is_asking_or_answering(self, player: str) -> bool:
        if self.phase not in (Phase.OPEN_QUESTION, Phase.GUESS, Phase.OPEN_ANSWER):
            return False
        return player == self.current.author or bool(self.guess and self.guess.player == player)
