"""Hands a file to the reader for its format, and the reader's records to the mapper."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from p2pblank.errors import NeedsLaptop, Problem
from p2pblank.library.formats import exports
from p2pblank.library.formats.decoding import decode
from p2pblank.library.formats.mapper.cards import add_cards
from p2pblank.library.formats.mapper.questions import add_questions
from p2pblank.library.formats.reading import (
    FORMATS,
    Reading,
    ReadOptions,
    Record,
    WrongKind,
    quoted,
)
from p2pblank.library.formats.sniffing import START, format_of, workbook_format
from p2pblank.library.formats.tables.delimited import check_width, read_rows
from p2pblank.library.formats.tables.layout import named_headers
from p2pblank.library.formats.tables.sheets import table_records, workbook_records
from p2pblank.library.formats.text import anki, card_blocks, quiz_blocks, quiz_lines
from p2pblank.library.formats.text.lines import plain
from p2pblank.library.formats.trees import parsing, records

_FENCE = re.compile(r"\A(\s*)```\w*[ \t]*(?=[\r\n])")


def read(data: bytes, options: ReadOptions, of_cards: bool, name: str = "") -> Reading[Any]:
    if options.format not in (None, *FORMATS):
        known = f"Try --format with one of {', '.join(FORMATS)}."
        raise Problem(f"There is no format called {quoted(options.format or '')}.", known)
    if name.lower().endswith(".gift"):  # whose questions may all lack an answer that tells it
        options = replace(options, format=options.format or "gift")
    reading = Reading[Any](workbook_format(data) or options.format or "")
    try:
        if found := list(_records(data, options, of_cards, reading)):
            (add_cards if of_cards else add_questions)(found, reading)
    except ImportError:
        raise NeedsLaptop from None
    if not reading.items and not reading.skipped:
        reading.warnings.append(f"The file holds no {'cards' if of_cards else 'questions'}.")
    reading.skipped.sort()
    return reading


def _records(
    data: bytes, options: ReadOptions, of_cards: bool, reading: Reading[Any]
) -> Iterable[Record]:
    if reading.format in ("xlsx", "xls", "ods"):
        from p2pblank.library.formats.tables.workbook import read_sheets

        sheets = read_sheets(data, reading.format, reading.warnings)
        return workbook_records(sheets, options, of_cards, reading)
    text, reading.warnings = decode(data, options.encoding)
    if _FENCE.match(text):  # copied from a chat or a README
        text = _FENCE.sub(r"\1", text).rstrip().removesuffix("```")
    if not text.strip():
        raise Problem("The file is empty.", "Check that it is the right one.")
    start = plain(text[:START])
    reading.format = reading.format or format_of(start, options, of_cards)
    if reading.format in ("json", "yaml"):
        return _of_documents(text, options, of_cards, reading)
    if reading.format != "quizlet":
        check_width(start, options.separator)
    if reading.format in ("csv", "tsv"):
        rows, mark = read_rows(
            text, options.separator or ("\t" if reading.format == "tsv" else None)
        )
        reading.format = "tsv" if mark == "\t" else "csv"
        return table_records(rows, mark, options, of_cards, reading)
    if not of_cards:
        return _of_quiz(plain(text), start, options, reading)
    if reading.format != "blocks":
        raise WrongKind(holds_cards=False)
    return card_blocks.card_block_records(plain(text), reading.warnings)


def _of_documents(
    text: str, options: ReadOptions, of_cards: bool, reading: Reading[Any]
) -> Iterable[Record]:
    found = parsing.parse_json(text) if reading.format == "json" else parsing.parse_yaml(text)
    if found and exports.is_our_document(found[0]):
        exports.add_documents(parsing.parse_json(text, as_text=False), of_cards, reading)
        return []
    rows = records.rows_in(found, named_headers(options))
    if rows and rows[0].line == 0:
        return table_records(rows, "", replace(options, header=True), of_cards, reading)
    if records.is_answer_list(found):
        if of_cards:
            raise WrongKind(holds_cards=False)
        return records.answer_list_records(found)
    if not rows:
        raise records.no_records(found, "cards" if of_cards else "questions")
    return table_records(rows, "", options, of_cards, reading)


def _of_quiz(
    text: str, start: str, options: ReadOptions, reading: Reading[Any]
) -> Iterable[Record]:
    match reading.format:
        case "anki":
            return anki.anki_records(text, options, reading)
        case "opentriviaqa":
            return quiz_lines.trivia_qa_records(text)
        case "gift":
            return quiz_lines.gift_records(text)
        case "irc":
            mark = options.separator or quiz_lines.irc_mark(start) or "*"
            return quiz_lines.irc_records(text, mark)
        case "quizlet":
            between, after = quiz_lines.pair_marks(start) or ("\t", "\n")
            return quiz_lines.pair_records(text, options.separator or between, after)
    return quiz_blocks.block_records(text)
