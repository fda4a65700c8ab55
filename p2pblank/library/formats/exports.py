"""Reads what `exporting` wrote, letter for letter."""

from collections.abc import Sequence
from typing import Any

import msgspec

from p2pblank.errors import NewerFormat, Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.points import parse_points
from p2pblank.games.questions.question import Question
from p2pblank.library.formats import exporting
from p2pblank.library.formats.checking import checked
from p2pblank.library.formats.exporting import PICTURE_MARK, VERSION, parted
from p2pblank.library.formats.mapper.cards import copies_in, iso_date
from p2pblank.library.formats.names import is_yes
from p2pblank.library.formats.reading import Reading, Record, WrongKind


def is_our_header(header: Sequence[str]) -> bool:
    questions = exporting.QUESTION_HEADER
    return set(exporting.CARD_HEADER[:9]) <= set(header) or (*header,) in (questions, questions[:4])


def is_our_document(document: Any) -> bool:
    formats = exporting.CARDS_FORMAT, exporting.QUESTIONS_FORMAT
    return isinstance(document, dict) and document.get("format") in formats


def add_rows(records: list[Record], of_cards: bool, reading: Reading[Any]) -> None:
    for record in records:
        with reading.record(record):
            if record.flaw:
                raise Problem(record.flaw)
            if of_cards:
                reading.items += [_card(record)] * copies_in(record["copies"])
            else:
                typed = {"also": parted(record["also"]), "exact": is_yes(record["exact"])}
                reading.items.append(checked(Question, record | typed))


def _card(record: Record) -> Card:
    try:
        routine = msgspec.json.decode(record["routine"].strip() or "[]")
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise Problem("Its routine is damaged. Empty that cell to read the rest.") from None
    typed = {
        "points": parse_points(record["points"]),
        "keep": is_yes(record["keep"]),
        "tags": parted(record["tags"]),
        "picture": record["picture"].removeprefix(PICTURE_MARK),
        "made": iso_date(record["made"]),
        "routine": routine,
    }
    return checked(Card, record | typed)


def add_documents(exports: list[Any], of_cards: bool, reading: Reading[Any]) -> None:
    name = "cards" if of_cards else "questions"
    for export in exports:
        version = export.get("version") if isinstance(export, dict) else None
        if isinstance(version, int) and version > VERSION:
            raise NewerFormat("This file")
        if version in (1, VERSION) and export.get("format") != f"p2pblank-{name}":
            raise WrongKind(holds_cards=not of_cards)
        if version not in (1, VERSION) or not isinstance(export.get(name), list):
            raise Problem("The export is damaged.", "Export it again.")
        for number, fields in enumerate(export[name], 1):
            with reading.record(Record(number)):
                if not isinstance(fields, dict):
                    raise Problem("It is not a record.")
                reading.items.append(checked(Card if of_cards else Question, fields))
