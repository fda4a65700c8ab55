"""Decks, pictures and questions on their way out to files. The suffix names the format."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.questions.question import Question
from p2pblank.library import deck_file, deck_zip, formats
from p2pblank.library.disk import write_file
from p2pblank.library.formats.exporting import Paper
from p2pblank.library.library import Library
from p2pblank.library.photos import Photos
from p2pblank.library.wording import name_of
from p2pblank.text import counted

DECK_SUFFIXES = (deck_file.SUFFIX, deck_zip.SUFFIX, ".csv", ".json", ".pdf")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg")


@dataclass(frozen=True)
class Selection:
    """The cards that meet all of it."""

    ids: Collection[str] | None = None
    since: date | None = None
    unprinted: bool = False


ALL = Selection()


def export_deck(
    library: Library, name: str, path: Path, paper: Paper = "a4", selection: Selection = ALL
) -> list[str]:
    """Returns warnings."""
    name, suffix = library.spelling(name), _suffix(path, DECK_SUFFIXES)
    cards, photos = _selected(library, name, selection), library.photos
    if suffix == deck_file.SUFFIX:
        if selection != ALL:
            raise Problem("A deck file is always the whole deck.", "Export some cards as .zip.")
        data, warnings = deck_file.pack(library.deck_file(name)), list[str]()
    elif suffix == deck_zip.SUFFIX:
        data, warnings = deck_zip.pack(name, cards, photos), []
    else:
        data, warnings = formats.write_cards(name, cards, suffix, paper, photos.best)
    write_file(path, data)
    if suffix == ".pdf":
        library.on_paper.note(card for card in cards if not _lacks_photo(photos, card))
    return warnings + _left_out(photos, cards, suffix, "card", ".zip, .p2pdeck or .pdf")


def export_picture(photos: Photos, card: Card, path: Path) -> list[str]:
    from p2pblank.library.bitmaps import picture_file

    suffix = _suffix(path, PICTURE_SUFFIXES)
    if card.image and card.image.photo and not photos.best(card.image):
        raise Problem(f'The photo of "{name_of(card)}" is not on this laptop.', _FETCH)
    if (data := picture_file(card, photos, suffix)) is None:
        raise Problem(f'"{name_of(card)}" has no picture.', "Draw one in the app.")
    write_file(path, data)
    return _left_out(photos, [card], suffix, "card", "")


def export_questions(
    library: Library,
    path: Path,
    owner: str = "",
    sets: Collection[str] = (),
    paper: Paper = "a4",
    *,
    as_cards: bool = False,
) -> list[str]:
    questions, suffix = library.questions.for_export(owner, sets), path.suffix.lower()
    data, warnings = formats.write_questions(
        questions, suffix, paper, library.photos.best, as_cards=as_cards
    )
    write_file(path, data)
    return warnings + _left_out(library.photos, questions, suffix, "question", ".pdf")


_FETCH = "Sync the deck with the laptop that it came from."


def _suffix(path: Path, suffixes: Sequence[str]) -> str:
    if path.suffix.lower() not in suffixes:
        raise Problem(
            f'The name "{path.name}" does not say which format to write.',
            f"End it in one of {', '.join(suffixes)}.",
        )
    return path.suffix.lower()


def _selected(library: Library, name: str, selection: Selection) -> list[Card]:
    cards = library.deck(name).cards()
    if selection.ids is not None:
        cards = [card for card in cards if card.id in selection.ids]
    if selection.since:
        cards = [card for card in cards if card.made >= selection.since.isoformat()]
    if selection.unprinted:
        cards = library.on_paper.unprinted(cards)
    if selection != ALL and not cards:
        how = "new or changed since it was last printed" if selection.unprinted else "among those"
        raise Problem(f'No card of "{name}" is {how}.', "Choose more, or all of them.")
    return cards


def _lacks_photo(photos: Photos, item: Card | Question) -> bool:
    return bool(item.image and item.image.photo and not photos.has(item.image.photo))


def _left_out(
    photos: Photos, items: Sequence[Card | Question], suffix: str, noun: str, better: str
) -> list[str]:
    if suffix in (".csv", ".json"):
        lost = sum(bool(i.image and (i.image.photo or suffix == ".csv")) for i in items)
        words = f"has no room for the picture of {counted(lost, noun)}. Use {better} for that."
        return [f"A {suffix} file {words}"] if lost else []
    lost = sum(_lacks_photo(photos, item) for item in items)
    return [f"This laptop lacks the full photo of {counted(lost, noun)}. {_FETCH}"] if lost else []
