"""The moves of Questions. A move's JSON is the line that a script sends."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from p2pblank.games.contract.moves import Move, SharedMove
from p2pblank.games.questions.question import AnswerText, Question
from p2pblank.text import Name

MAX_BATCH = 500
"""Questions in one move."""
TAG_SIZE = 16

Key = Annotated[bytes, Meta(max_length=32)]


class Roll(Move, frozen=True, tag="roll"):
    """Roll the die, and move that far."""


class Answer(Move, frozen=True, tag="answer"):
    """A typed guess."""

    text: AnswerText = ""


class Said(Move, frozen=True, tag="said"):
    """The guess has been said aloud. This puts it on record; a verdict does not wait for it."""


class Judge(Move, frozen=True, tag="judge"):
    right: bool


class Score(Move, frozen=True, tag="score"):
    """Take 3 points and pass the die, or 1 and roll again (Q8)."""

    take: Literal[1, 3]


class TypedOnly(Move, frozen=True, tag="typed_only"):
    """This player cannot hear the table, so guesses at their questions must be typed."""

    timeless = True
    on: bool = True


class Challenge(Move, frozen=True, tag="challenge"):
    """Dispute the verdict on one player's guess (Q21)."""

    timeless = True  # it names its question, so it need not lose a race against a `score`
    number: int
    guesser: Name


class TakeBack(Move, frozen=True, tag="take_back"):
    """The author takes back their own verdict on one player's guess (Q27)."""

    timeless = True
    number: int
    guesser: Name


class Vote(Move, frozen=True, tag="vote"):
    overturn: bool


class Write(Move, frozen=True, tag="write"):
    """Add a question to one's stack. It is never published: `prepare` makes a Stock of it."""

    timeless = True
    question: str = ""
    answer: str = ""
    also: tuple[str, ...] = ()
    exact: bool = False

    def __repr__(self) -> str:
        return "Write(...)"


class Bring(Move, frozen=True, tag="bring"):
    """Write, in bulk. As many of the new ones as fit are taken, from the front."""

    timeless = True
    questions: tuple[Question, ...]
    heard: tuple[Question, ...] = ()
    """These come after the others, and are held back until the stack is empty (Q26)."""

    def __repr__(self) -> str:
        return "Bring(...)"


class Sealed(Struct, frozen=True, array_like=True):
    """A question and its answer, in an envelope each. The tag tells its author their keys."""

    tag: Annotated[bytes, Meta(min_length=TAG_SIZE, max_length=TAG_SIZE)]
    question: bytes
    answer: bytes

    @property
    def size(self) -> int:
        return len(self.question) + len(self.answer)


class Stock(Move, frozen=True, tag="stock", omit_defaults=True):
    """Questions as they are published."""

    timeless = True
    sealed: Annotated[tuple[Sealed, ...], Meta(max_length=MAX_BATCH)]
    held_back: bool = False


class OpenQuestion(Move, frozen=True, tag="open_question"):
    """A chore: the key to the question that the dice picked."""

    key: Key

    def __repr__(self) -> str:
        return "OpenQuestion(...)"


class OpenAnswer(Move, frozen=True, tag="open_answer"):
    """A chore: the key to its answer, once guessing is over."""

    key: Key

    def __repr__(self) -> str:
        return "OpenAnswer(...)"


QuestionsMove = (
    Roll
    | Answer
    | Said
    | Judge
    | Score
    | TypedOnly
    | Challenge
    | TakeBack
    | Vote
    | Write
    | Bring
    | Stock
    | OpenQuestion
    | OpenAnswer
    | SharedMove
)
