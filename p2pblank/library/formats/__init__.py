"""The files that cards and questions come from and go to. A format is told by its content."""

from p2pblank.errors import NeedsLaptop
from p2pblank.library.formats.exporting import Written, write_cards, write_questions
from p2pblank.library.formats.importing import read_cards, read_questions
from p2pblank.library.formats.reading import (
    CARD_FIELDS,
    FORMATS,
    QUESTION_FIELDS,
    Reading,
    ReadOptions,
    Skipped,
    UnclearColumns,
    WrongKind,
)

__all__ = [
    "CARD_FIELDS",
    "FORMATS",
    "QUESTION_FIELDS",
    "NeedsLaptop",
    "ReadOptions",
    "Reading",
    "Skipped",
    "UnclearColumns",
    "Written",
    "WrongKind",
    "read_cards",
    "read_questions",
    "write_cards",
    "write_questions",
]
