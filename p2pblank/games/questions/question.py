"""A question, as its author writes and keeps it (Q1)."""

from typing import Annotated

from msgspec import Meta, Struct

from p2pblank.games.contract.image import Image

MAX_QUESTION = 2_000
MAX_ANSWER = 1_000
MAX_ALSO = 20
MAX_SET = 100
MAX_NOTES = 4_000

AnswerText = Annotated[str, Meta(max_length=MAX_ANSWER)]
MoreAnswers = Annotated[tuple[AnswerText, ...], Meta(max_length=MAX_ALSO)]


class Solution(Struct, frozen=True):
    """The half of a question that stays secret until guessing is over."""

    answer: AnswerText
    also: MoreAnswers = ()
    exact: bool = False

    def __repr__(self) -> str:
        return "Solution(...)"


class Question(Struct, frozen=True, kw_only=True):
    question: Annotated[str, Meta(max_length=MAX_QUESTION)]
    answer: AnswerText
    also: MoreAnswers = ()
    """Further accepted answers."""
    exact: bool = False
    """Whether a typed guess must match letter for letter (Q20)."""
    set: Annotated[str, Meta(max_length=MAX_SET)] = ""
    """The name that its author files it under (Q26). Like the notes, it never reaches a table."""
    notes: Annotated[str, Meta(max_length=MAX_NOTES)] = ""
    image: Image | None = None
    """Shown with the question, and sealed with it until then."""

    def __repr__(self) -> str:
        return "Question(...)"  # a secret until it is asked

    @property
    def solution(self) -> Solution:
        return Solution(self.answer, self.also, self.exact)
