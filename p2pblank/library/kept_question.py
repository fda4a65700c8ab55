"""A question as its author keeps it, and what can be told from a list of them."""

from collections.abc import Collection, Iterable

from msgspec import Struct
from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.questions.question import MAX_NOTES, MAX_SET, Question
from p2pblank.library.deck.likeness import folded
from p2pblank.text import one_line


class Kept(Struct, frozen=True, kw_only=True):
    id: str = ""
    question: Question
    owner: str = ""
    """Empty for the profile's own; else the name of a guest who shares this laptop."""
    made: str = ""
    heard_by: tuple[str, ...] = ()

    @property
    def is_finished(self) -> bool:
        return bool(self.question.question.strip() and self.question.answer.strip())

    @property
    def wording(self) -> str:
        """Equal for a question that was entered twice."""
        return wording_of(self.question)


class QuestionSet(Struct, frozen=True):
    name: str
    questions: int
    fresh: int
    """How many of them nobody has heard."""


class Picked(Struct, frozen=True):
    fresh: list[Question]
    heard: list[Question]
    """By somebody at this table, the least heard first. They wait until the stack is empty."""


class Listing(Struct, frozen=True):
    kept: list[Kept]
    twice: set[str]
    """The ids of those that were entered a second time."""

    @property
    def unheard(self) -> int:
        return sum(not kept.heard_by for kept in once_each(self.kept))


def once_each(questions: Iterable[Kept]) -> list[Kept]:
    """The finished ones, without those that were entered a second time."""
    firsts: dict[str, Kept] = {}
    for kept in questions:
        if kept.is_finished:
            firsts.setdefault(kept.wording, kept)
    return list(firsts.values())


def filed_in(name: str, questions: Iterable[Question]) -> list[Question]:
    """The set that a file gave a question is kept in its notes."""
    name, filed = checked_set_name(name), []
    for question in questions:
        was = f"From: {question.set}\n" * (folded(question.set) not in ("", folded(name)))
        filed.append(replace(question, set=name, notes=(was + question.notes).strip()[:MAX_NOTES]))
    return filed


def checked_set_name(text: str) -> str:
    if len(name := one_line(text)) > MAX_SET:
        raise Problem(f"A set's name can have at most {MAX_SET} letters.", "Try a shorter one.")
    return name


def in_sets(questions: list[Kept], sets: Collection[str]) -> list[Kept]:
    names = set(map(folded, sets))
    return [kept for kept in questions if not names or folded(kept.question.set) in names]


def wording_of(question: Question) -> str:
    return f"{folded(question.question)}\n{folded(question.answer)}"
