"""Hands a file to the reader for its format."""

import re
from dataclasses import replace
from typing import Any

from p2pblank.errors import NewerFormat, Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.questions.question import Question
from p2pblank.library.formats.checking import checked_card, checked_question
from p2pblank.library.formats.decoding import decode
from p2pblank.library.formats.exporting import CARDS_FORMAT, QUESTIONS_FORMAT, VERSION
from p2pblank.library.formats.quiz_entries import Entry, add_questions
from p2pblank.library.formats.reading import (
    FORMATS,
    Reading,
    ReadOptions,
    Skipped,
    WrongKind,
    quoted,
)
from p2pblank.library.formats.sniffing import START, format_of
from p2pblank.library.formats.tables.cards import CARDS, read_card_table
from p2pblank.library.formats.tables.delimited import Row, cut_again, read_rows
from p2pblank.library.formats.tables.layout import Kind, Table, find_header, lay_out, named_headers
from p2pblank.library.formats.tables.questions import QUESTIONS, read_question_table
from p2pblank.library.formats.tables.workbook import is_workbook, read_sheets
from p2pblank.library.formats.text import quiz_lines
from p2pblank.library.formats.text.anki import read_anki
from p2pblank.library.formats.text.card_blocks import read_card_blocks
from p2pblank.library.formats.text.lines import with_plain_ends
from p2pblank.library.formats.text.quiz_blocks import block_entries
from p2pblank.library.formats.trees import parsing, records
from p2pblank.text import listed

_FENCE = re.compile(r"\A(\s*)```\w*[ \t]*(?=[\r\n])")


def read(data: bytes, options: ReadOptions, of_cards: bool) -> Reading[Any]:
    kind = CARDS if of_cards else QUESTIONS
    if options.format not in (None, *FORMATS):
        raise Problem(
            f"There is no format called {quoted(options.format or '')}.",
            f"Try --format with {listed(FORMATS).replace(' and ', ' or ')}.",
        )
    if options.format == "xlsx" or is_workbook(data):
        reading = Reading[Any]("xlsx")
        _read_workbook(data, options, kind, reading)
    else:
        text, warnings = decode(data, options.encoding)
        if _FENCE.match(text):  # copied from a chat or a README
            text = _FENCE.sub(r"\1", text).rstrip().removesuffix("```")
        if not text.strip():
            raise Problem("The file is empty.", "Check that it is the right one.")
        start = with_plain_ends(text[:START])
        reading = Reading[Any](options.format or format_of(start, options, kind))
        reading.warnings += warnings
        if reading.format in ("csv", "tsv"):
            tab = "\t" if reading.format == "tsv" else None
            rows, separator = read_rows(text, options.separator or tab)
            reading.format = "tsv" if separator == "\t" else "csv"
            _read_table(rows, separator, options, kind, reading)
        elif reading.format in ("json", "yaml"):
            _read_documents(text, options, kind, reading)
        else:
            read_text = _cards_in_text if of_cards else _questions_in_text
            read_text(with_plain_ends(text), options, reading)
    if not reading.items and not reading.skipped:
        reading.warnings.append(f"The file holds no {kind.name}.")
    reading.skipped.sort()
    return reading


def _read_table(
    rows: list[Row], separator: str, options: ReadOptions, kind: Kind, reading: Reading[Any]
) -> None:
    table = lay_out(rows, separator, options, kind)
    if not table.rows and not table.mapping:
        raise records.no_records([], kind.name)
    (read_card_table if kind.is_cards else read_question_table)(table, options, reading)
    _preview(table, reading)


def _preview(table: Table, reading: Reading[Any]) -> None:
    reading.warnings += table.warnings
    if not reading.columns:
        reading.columns, reading.mapping = table.columns, table.mapping
        reading.sample = table.sample


def _read_workbook(data: bytes, options: ReadOptions, kind: Kind, reading: Reading[Any]) -> None:
    """Every sheet that has a fitting header, or else the longest."""
    sheets = read_sheets(data)
    if not sheets:
        raise Problem("The workbook is empty.", "Check that it is the right one.")
    known = {
        name: len(kind.by_header(rows[at].cells))
        for name, rows in sheets.items()
        if (at := find_header(rows, options, kind)) is not None
    }
    chosen = [name for name, count in known.items() if count >= min(2, max(known.values()))]
    chosen = chosen or [max(sheets, key=lambda name: sum(row.width for row in sheets[name]))]
    for name in chosen:
        rows, separator, before = sheets[name], "", len(reading.skipped)
        if all(row.width == 1 for row in rows):
            rows, separator = cut_again(rows, options.separator) or (rows, "")
        _read_table(rows, separator, options, kind, reading)
        if len(chosen) > 1:
            reading.skipped[before:] = [
                Skipped(line, f"{reason} (Sheet {quoted(name)})")
                for line, reason in reading.skipped[before:]
            ]
    if len(sheets) > 1:
        reading.warnings.append(
            f"Of the workbook's {len(sheets)} sheets, {listed(map(quoted, chosen))} came in."
        )


def _read_documents(text: str, options: ReadOptions, kind: Kind, reading: Reading[Any]) -> None:
    found = parsing.parse_json(text) if reading.format == "json" else parsing.parse_yaml(text)
    if (
        found
        and isinstance(found[0], dict)
        and found[0].get("format") in (CARDS_FORMAT, QUESTIONS_FORMAT)
    ):
        _read_export(text, kind, reading)
        return
    rows = records.rows_in(found, named_headers(options))
    if rows and rows[0].line == 0:
        _read_table(rows, "", replace(options, header=True), kind, reading)
    elif records.is_answer_list(found):
        if kind.is_cards:
            raise WrongKind(holds_cards=False)
        add_questions(list(records.answer_list_entries(found)), reading)
    elif rows:
        _read_table(rows, "", options, kind, reading)
    else:
        raise records.no_records(found, kind.name)


def _read_export(text: str, kind: Kind, reading: Reading[Any]) -> None:
    for export in parsing.parse_json(text, as_text=False):
        version = export.get("version") if isinstance(export, dict) else None
        if isinstance(version, int) and version > VERSION:
            raise NewerFormat("This file")
        if version in (1, VERSION) and export.get("format") != f"p2pblank-{kind.name}":
            raise WrongKind(holds_cards=not kind.is_cards)
        if version not in (1, VERSION) or not isinstance(export.get(kind.name), list):
            raise Problem("The export is damaged.", "Export it again.")
        for number, fields in enumerate(export[kind.name], 1):
            with reading.record(number):
                if not isinstance(fields, dict):
                    raise Problem("It is not a record.")
                reading.items.append(
                    checked_card(fields) if kind.is_cards else checked_question(fields)
                )


def _cards_in_text(text: str, _: ReadOptions, reading: Reading[Card]) -> None:
    if reading.format != "blocks":
        raise WrongKind(holds_cards=False)
    read_card_blocks(text, reading)


def _questions_in_text(text: str, options: ReadOptions, reading: Reading[Question]) -> None:
    match reading.format:
        case "anki":
            _preview(read_anki(text, options, reading), reading)
        case "opentriviaqa":
            add_questions(list(quiz_lines.trivia_qa_entries(text)), reading, keys=False)
        case "irc":
            mark = options.separator or quiz_lines.irc_mark(text[:START]) or "*"
            _add_pairs(list(quiz_lines.irc_entries(text, mark)), reading)
        case "quizlet":
            between, after = quiz_lines.pair_marks(text[:START]) or ("\t", "\n")
            entries = quiz_lines.pair_entries(text, options.separator or between, after)
            _add_pairs(list(entries), reading)
        case "blocks":
            add_questions(list(block_entries(text)), reading)


def _add_pairs(entries: list[Entry], reading: Reading[Question]) -> None:
    if quiz_lines.has_answers_first(entries):
        entries = [replace(e, question=e.answer, answer=e.question) for e in entries]
        reading.warnings.append("Each answer was taken to stand before its question.")
    add_questions(entries, reading)
