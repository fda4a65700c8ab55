"""All of a library that one writer's editors may touch. Every method may wait for the disk."""

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.contract.image import Image
from p2pblank.games.contract.page.form import File
from p2pblank.games.questions.question import Question
from p2pblank.library.kept_question import Kept
from p2pblank.library.library import Library
from p2pblank.library.photos import Photos
from p2pblank.library.visitors import Visitor
from p2pblank.text import counted

MAX_UPLOADED_QUESTIONS = 5_000


class Belongings:
    def __init__(self, shelves: Library | Visitor, photos: Photos, owner: str = "") -> None:
        """`owner` is the name of a friend who shares the laptop."""
        self.surprises, self._questions = shelves.surprises, shelves.questions
        self._photos, self._owner = photos, owner

    def draft(self) -> Card | None:
        return self.surprises.draft(self._owner)

    def keep_draft(self, card: Card) -> None:
        self.surprises.keep_draft(self._owner, card)

    def photo(self, data: bytes) -> Image:
        return self._photos.add_file(data)

    def questions(self) -> dict[str, Question]:
        return {kept.id: kept.question for kept in self._questions.all(self._owner)}

    def save_question(self, id: str, question: Question) -> None:
        self._questions.save(Kept(id=id, question=question, owner=self._owner))

    def remove_question(self, id: str) -> None:
        self._questions.remove(id)

    def wording(self, question: Question) -> str:
        """Equal for a question that was entered twice. It needs no disk."""
        return Kept(question=question).wording

    def sets(self) -> dict[str, int]:
        return {each.name: each.questions for each in self._questions.sets(self._owner)}

    def import_questions(self, file: File) -> str:
        """Says what came of it."""
        from p2pblank.library import files, formats

        read = files.read_questions(file.data, formats.ReadOptions())
        if len(read.items) > MAX_UPLOADED_QUESTIONS:
            raise Problem(
                f"A table takes at most {MAX_UPLOADED_QUESTIONS:,} questions at once.",
                "Split the list.",
            )
        new = self._questions.take_in(read.items, file.name or "a pasted list", self._owner)
        told = [f"{counted(len(new), 'question')} added."]
        if known := len(read.items) - len(new):
            told.append(f"You had {known:,} already.")
        if read.skipped:
            line, reason = read.skipped[0]
            told.append(f"{len(read.skipped):,} left out, the first at line {line}: {reason}")
        return " ".join(told + read.warnings)

    def questions_file(self) -> File | None:
        from p2pblank.library import formats

        if questions := self._questions.for_export(self._owner):
            return File("My questions.csv", formats.write_questions(questions, ".csv").data)
        return None
