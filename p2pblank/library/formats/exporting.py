"""Writes files that other programs can open, and that come back in unchanged."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

import msgspec

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.contract.image import Image
from p2pblank.games.questions.question import Question

Paper = Literal["a4", "letter"]

VERSION = 2
CARDS_FORMAT, QUESTIONS_FORMAT = "p2pblank-cards", "p2pblank-questions"
CARD_HEADER = (
    "title", "points", "text", "keep", "tags", "author", "made", "id", "routine", "picture",
)  # fmt: skip
QUESTION_HEADER = ("question", "answer", "also", "exact", "set", "notes")
PICTURE_MARK = "px:"
"""Keeps a spreadsheet from rounding a picture that happens to be all digits."""

_FORMULA = re.compile(r"['\s]*+[=+\-@＝＋－＠]|'*+[\t\r]")


class Written(NamedTuple):
    data: bytes
    warnings: list[str]


def write_cards(
    name: str,
    cards: Iterable[Card],
    suffix: str,
    paper: Paper = "a4",
    photo_of: Callable[[Image], bytes | None] = lambda image: None,
) -> Written:
    match suffix.lower():
        case ".csv":
            return _csv(CARD_HEADER, map(_card_row, cards))
        case ".json":
            return _json(CARDS_FORMAT, name=name, cards=list(cards))
        case ".pdf":
            from p2pblank.library.formats.printing.cards import print_cards

            return Written(*print_cards(name, list(cards), paper, photo_of))
    raise Problem(
        f"Cards cannot be written as {suffix or 'a file with no suffix'}.",
        "End the file's name with .p2pdeck, .zip, .csv, .json or .pdf.",
    )


def write_questions(
    questions: Iterable[Question],
    suffix: str,
    paper: Paper = "a4",
    photo_of: Callable[[Image], bytes | None] = lambda image: None,
    *,
    as_cards: bool = False,
) -> Written:
    match suffix.lower():
        case ".csv":
            return _csv(QUESTION_HEADER, map(_question_row, questions))
        case ".json":
            return _json(QUESTIONS_FORMAT, questions=list(questions))
        case ".pdf":
            from p2pblank.library.formats.printing.questions import print_questions

            return Written(*print_questions(list(questions), paper, photo_of, as_cards=as_cards))
    raise Problem(
        f"Questions cannot be written as {suffix or 'a file with no suffix'}.",
        "End the file's name with .csv, .json or .pdf.",
    )


def write_cards_with_files(cards: Iterable[tuple[Card, str]]) -> bytes:
    """A CSV whose last column names each card's picture file."""
    return _csv((*CARD_HEADER, "image"), ([*_card_row(card), file] for card, file in cards)).data


def guarded(cell: str) -> str:
    """With an apostrophe before whatever a spreadsheet would run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def joined(parts: Sequence[str]) -> str:
    """'cat | dog', or JSON where that would not split into the same parts."""
    cell = " | ".join(parts)
    return cell if parted(cell) == list(parts) else msgspec.json.encode(parts).decode()


def parted(cell: str) -> list[str]:
    try:
        return msgspec.json.decode(cell, type=list[str])
    except (msgspec.DecodeError, UnicodeError):
        return [part.strip() for part in cell.split("|") if part.strip()]


def _card_row(card: Card) -> list[str | int | None]:
    return [
        card.title,
        card.points,
        card.text,
        "yes" if card.keep else "no",
        joined(card.tags),
        card.author,
        card.made,
        card.id,
        msgspec.json.encode(card.routine).decode() if card.routine else "",
        card.picture and PICTURE_MARK + card.picture,
    ]


def _question_row(question: Question) -> list[str | int | None]:
    return [
        question.question,
        question.answer,
        joined(question.also),
        "yes" if question.exact else "",
        question.set,
        question.notes,
    ]


def _csv(header: Sequence[str], rows: Iterable[list[str | int | None]]) -> Written:
    text = io.StringIO()
    csv.writer(text).writerow(header)
    # Quoted, so that a spreadsheet that splits at semicolons finds no formula inside a cell.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return Written(text.getvalue().encode("utf-8-sig"), [])  # Excel needs the mark to see UTF-8


def _json(kind: str, **content: object) -> Written:
    document = msgspec.json.encode({"format": kind, "version": VERSION, **content})
    return Written(msgspec.json.format(document) + b"\n", [])
