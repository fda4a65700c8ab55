"""Decks and questions on their way to and from files."""

from collections.abc import Collection
from pathlib import Path
from typing import Literal

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.questions.question import Question
from p2pblank.library import deck_file, formats
from p2pblank.library.deck.names import MAX_DECK_NAME
from p2pblank.library.deck_file import DeckFile
from p2pblank.library.disk import write_file
from p2pblank.library.library import Library
from p2pblank.text import one_line

DECK_SUFFIXES = (deck_file.SUFFIX, ".csv", ".json", ".pdf")


def read_deck(data: bytes, options: formats.ReadOptions) -> DeckFile | formats.Reading[Card]:
    if deck_file.is_deck_file(data):
        return deck_file.unpack(data)
    return formats.read_cards(data, options)


def read_questions(data: bytes, options: formats.ReadOptions) -> formats.Reading[Question]:
    if deck_file.is_deck_file(data):
        raise Problem("That is a deck of cards, and holds no questions.", "Import it as a deck.")
    return formats.read_questions(data, options)


def source_of(read: DeckFile | formats.Reading[Card]) -> DeckFile | list[Card]:
    """For `plan_merge`."""
    return read if isinstance(read, DeckFile) else read.items


def suggested_name(path: Path, read: object) -> str:
    own = one_line(read.name) if isinstance(read, DeckFile) else ""
    return (own or one_line(path.stem))[:MAX_DECK_NAME] or "Imported"


def export_deck(
    library: Library, name: str, path: Path, paper: Literal["a4", "letter"] = "a4"
) -> list[str]:
    """In the format that the suffix names. Returns warnings."""
    name, suffix = library.spelling(name), path.suffix.lower()
    if suffix not in DECK_SUFFIXES:
        raise Problem(
            f'The name "{path.name}" does not say which format to write.',
            f"End it in one of {', '.join(DECK_SUFFIXES)}.",
        )
    if suffix == deck_file.SUFFIX:
        write_file(path, deck_file.pack(library.deck_file(name)))
        return []
    written = formats.write_cards(name, library.deck(name).cards(), suffix, paper=paper)
    write_file(path, written.data)
    return list(written.warnings)


def export_questions(
    library: Library, path: Path, owner: str = "", sets: Collection[str] = ()
) -> list[str]:
    questions = library.questions.for_export(owner, sets)
    written = formats.write_questions(questions, path.suffix.lower())
    write_file(path, written.data)
    return list(written.warnings)
