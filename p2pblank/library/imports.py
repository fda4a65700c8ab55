"""Files on this laptop on their way into the library: read, looked over, and taken in."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.questions.question import Question
from p2pblank.library import files, formats
from p2pblank.library.deck_file import DeckFile
from p2pblank.library.disk import read_file
from p2pblank.library.formats import Reading, ReadOptions, UnclearColumns, WrongKind
from p2pblank.library.kept_question import filed_in
from p2pblank.library.library import Library
from p2pblank.library.merging.plan import Merge, Progress, plan_merge
from p2pblank.library.questions import Questions
from p2pblank.library.wording import points_of
from p2pblank.text import counted

T = TypeVar("T")

_NAMES_A_FLAG = re.compile(r"(?<=\. )[^.]* --(?:column|encoding|format|(?:no-)?header|separator).*")


class ImportedFile(ABC, Generic[T]):
    noun: ClassVar[str]
    fields: ClassVar[Sequence[str]]

    def __init__(self, path: Path, data: bytes) -> None:
        self.path, self._data = path, data
        self.options, self.reading = ReadOptions(), Reading[T]("")

    @abstractmethod
    def cells(self, item: T) -> tuple[str, ...]:
        """Enough of it to see whether the file was read rightly."""

    @abstractmethod
    def _read(self) -> Reading[T]: ...

    def read(self, **options: Any) -> None:
        """With these `ReadOptions`. Raises a Problem if it gives nothing."""
        self.options = ReadOptions(**options)
        self.reading = self._read()
        if not self.reading.items:
            why = "".join(f" Line {line}: {reason}" for line, reason in self.reading.skipped[:3])
            raise Problem(
                f"No {self.noun} could be read from {self.path.name}.{why}",
                "Check the file, or say which column is which with --column.",
            )

    def try_reading(self, **changes: Any) -> list[str]:
        """With these options changed, or with none at all. Returns what is amiss, for a screen."""
        self.options = replace(self.options, **changes) if changes else ReadOptions()
        self.reading = Reading("")
        try:
            self.reading = self._read()
        except UnclearColumns as unclear:
            self.reading = Reading(
                "", columns=unclear.columns, mapping=unclear.mapping, sample=unclear.sample
            )
            return [f"{unclear.cause} Use Columns to say which is which."]
        except WrongKind as wrong:
            place = "Decks" if wrong.holds_cards else "Questions"
            return [f"{wrong.cause} Import it under {place}."]
        except Problem as problem:
            return [_without_flags(str(problem))]
        notes = list(map(_without_flags, self.reading.warnings))
        if skipped := self.reading.skipped:
            line, reason = skipped[0]
            notes.append(f"{counted(len(skipped), 'row')} left out. Line {line}: {reason}")
        return notes

    def columns(self) -> dict[str, str]:
        """The header of the column that each field was taken from."""
        return {field: self.reading.columns[at] for field, at in self.reading.mapping.items()}


class CardFile(ImportedFile[Card]):
    noun, fields = "card", formats.CARD_FIELDS

    def __init__(self, path: Path) -> None:
        super().__init__(path, files.read_deck_bytes(path))
        self.whole: DeckFile | None = None
        """A deck as p2pblank writes one. It needs no reading, and has no columns to ask about."""
        if files.is_whole_deck(self._data):
            self.whole = files.read_whole_deck(self._data)
            self.reading = Reading("zip" if self.whole.cards else "p2pdeck")

    @property
    def suggested_name(self) -> str:
        return files.suggested_name(self.path, self.whole)

    def read(self, **options: Any) -> None:
        if not self.whole:
            super().read(**options)

    def cells(self, item: Card) -> tuple[str, ...]:
        return item.title, points_of(item), item.text

    def _read(self) -> Reading[Card]:
        return formats.read_cards(self._data, self.options)


class QuestionFile(ImportedFile[Question]):
    noun, fields = "question", formats.QUESTION_FIELDS

    def __init__(self, path: Path, set_name: str | None = None) -> None:
        """With a `set_name`, all its questions are filed there."""
        super().__init__(path, read_file(path))
        self._set_name = set_name

    def cells(self, item: Question) -> tuple[str, ...]:
        return item.question, item.answer, item.set

    def add_to(self, questions: Questions, owner: str = "") -> int:
        """Returns how many were new."""
        what = f"the import of {self.path.name}"
        return len(questions.take_in(self.reading.items, what, owner))

    def _read(self) -> Reading[Question]:
        reading = files.read_questions(self._data, self.options)
        if self._set_name is not None:
            reading.items = filed_in(self._set_name, reading.items)
        return reading


def plan_import(
    library: Library,
    name: str,
    sources: Sequence[CardFile | str],
    editor: str,
    progress: Progress,
    called: str = "import",
) -> Merge:
    """Into the deck with that name, of files that have been read and of other decks by name."""
    taken = [
        library.changes(source) if isinstance(source, str) else source.whole or source.reading.items
        for source in sources
    ]
    names = (source if isinstance(source, str) else source.path.name for source in sources)
    what = f"the {called} of {', '.join(names)}"
    return plan_merge(library, name, taken, what, editor=editor, progress=progress)


def _without_flags(message: str) -> str:
    """The readers' advice is worded for the command line."""
    return _NAMES_A_FLAG.sub("Columns or Options can read it otherwise.", message)
