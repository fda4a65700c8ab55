"""Decks and questions on their way in from files."""

from pathlib import Path, PurePath

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.questions.question import Question
from p2pblank.library import deck_file, deck_zip, formats
from p2pblank.library.deck.names import MAX_DECK_NAME
from p2pblank.library.deck_file import DeckFile
from p2pblank.library.disk import MAX_FILE, read_file
from p2pblank.text import one_line


def read_deck_bytes(path: Path) -> bytes:
    """A file that holds photos may be larger than the others."""
    data = read_file(path, deck_file.MAX_BYTES)
    return data if len(data) <= MAX_FILE or is_whole_deck(data) else read_file(path)


def is_whole_deck(data: bytes) -> bool:
    """As p2pblank writes one, with no columns to ask about."""
    return deck_file.is_deck_file(data) or deck_zip.is_deck_zip(data)


def read_whole_deck(data: bytes) -> DeckFile:
    return deck_file.unpack(data) if deck_file.is_deck_file(data) else deck_zip.unpack(data)


def read_deck(data: bytes, options: formats.ReadOptions) -> DeckFile | formats.Reading[Card]:
    return read_whole_deck(data) if is_whole_deck(data) else formats.read_cards(data, options)


def read_questions(data: bytes, options: formats.ReadOptions) -> formats.Reading[Question]:
    if is_whole_deck(data):
        raise Problem("That is a deck of cards, and holds no questions.", "Import it as a deck.")
    return formats.read_questions(data, options)


def suggested_name(path: PurePath, read: object) -> str:
    own = one_line(read.name) if isinstance(read, DeckFile) else ""
    return (own or one_line(path.stem))[:MAX_DECK_NAME] or "Imported"
