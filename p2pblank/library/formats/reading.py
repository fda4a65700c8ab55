"""What every reader is given, what it gives back, and the limits that it keeps."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from p2pblank.errors import Problem

MAX_ROWS = 200_000
MAX_COLUMNS = 500
MAX_DEPTH = 32

FORMATS = (
    "csv", "tsv", "xlsx", "xls", "ods", "json", "yaml", "opentriviaqa", "anki", "quizlet", "irc",
    "gift", "blocks",
)  # fmt: skip
OPTION_FIELDS = tuple(f"option{number}" for number in range(1, 9))
CARD_FIELDS = (
    "title", "points", "text", "keep", "copies", "tags", "author", "made", "id", "picture",
    "routine",
)  # fmt: skip
QUESTION_FIELDS = (
    "question", "answer", "also", "exact", "set", "category", "notes", "number", "wrong", "options",
    *OPTION_FIELDS, "from0", "from1",
)  # fmt: skip
"""The last two are an answer given as the number of an option, counted from 0 or from 1."""

Item = TypeVar("Item")


@dataclass(frozen=True)
class ReadOptions:
    """Settles what a file leaves open. Whatever is not given is told from the content."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """From a field to a header, a column number counted from 1, or "none"."""
    header: bool | None = None
    encoding: str | None = None
    separator: str | None = None
    format: str | None = None


class Record(dict[str, str]):
    """What a reader found of one card or question, by field. A field that it lacks is empty."""

    def __init__(self, line: int, flaw: str = "", **fields: str) -> None:
        super().__init__(fields)
        self.line = line
        self.flaw = flaw
        """Why it cannot be read."""
        self.options: list[str] = []
        self.also: list[str] = []

    def __missing__(self, name: str) -> str:
        return ""


class Skipped(NamedTuple):
    line: int
    """Counted from 1. In JSON it is the record's number."""
    reason: str


@dataclass(repr=False)  # questions are secrets
class Reading(Generic[Item]):
    format: str
    items: list[Item] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    """A table's header cells, with a column's number where it has none."""
    mapping: dict[str, int] = field(default_factory=dict)
    """From a field to its index in `columns`."""
    sample: list[list[str]] = field(default_factory=list)
    """The first rows below the header, as they stand in the file."""

    @contextmanager
    def record(self, record: Record) -> Iterator[None]:
        """A Problem in one record skips that record alone."""
        try:
            yield
        except Problem as problem:
            sheet = record["sheet"] and f" (Sheet {quoted(record['sheet'])})"
            self.skipped.append(Skipped(record.line, (record.flaw or problem.cause) + sheet))
        check_count(len(self.items) + len(self.skipped))


class UnclearColumns(Problem):
    """A table that will read once somebody says which column is which."""

    def __init__(self, cause: str, next_step: str, reading: Reading[Any]) -> None:
        super().__init__(cause, next_step)
        self.columns, self.sample, self.mapping = reading.columns, reading.sample, reading.mapping


class WrongKind(Problem):
    def __init__(self, holds_cards: bool) -> None:
        held, wanted = ("cards", "questions") if holds_cards else ("questions", "cards")
        super().__init__(
            f"This file holds {held}, not {wanted}.",
            f"Import it with `p2pblank {'deck' if holds_cards else 'questions'} import`."
            " If that is wrong, say how to read it with --column or --format.",
        )
        self.holds_cards = holds_cards


def check_count(records: int) -> None:
    if records > MAX_ROWS:
        raise Problem(f"The file has more than {MAX_ROWS:,} records.", "Split it into parts.")


def quoted(text: str) -> str:
    """Enough of a value to find it by, for a message."""
    start = " ".join(text[:200].split())
    return f'"{start[:40]}…"' if len(start) > 40 else f'"{start}"'


def share(values: Sequence[Item], test: Callable[[Item], object]) -> float:
    return sum(bool(test(value)) for value in values) / max(len(values), 1)


def is_asked(text: str) -> bool:
    return "?" in text or "？" in text or "؟" in text


def is_label(values: list[str]) -> bool:
    """Whether a column repeats a few values, as a category or a difficulty does."""
    return len(values) > 2 and len(set(values)) <= len(values) / 2
