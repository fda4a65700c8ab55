"""The records in a table, or in all the sheets of a workbook that hold some."""

import re
from typing import Any

from p2pblank.errors import Problem
from p2pblank.library.formats import exports, headings
from p2pblank.library.formats.names import field_named, folded
from p2pblank.library.formats.reading import Reading, ReadOptions, Record, is_asked, quoted
from p2pblank.library.formats.tables.cards import card_records
from p2pblank.library.formats.tables.delimited import Row, cut_again
from p2pblank.library.formats.tables.layout import lay_out
from p2pblank.library.formats.tables.questions import COUNTER, question_records, without_headings
from p2pblank.library.formats.tables.table import FileTable
from p2pblank.text import listed

_ASIDE = re.compile(
    r"summary|stat(?:istic)?s|totals|scores|notes|read ?me|instructions|help|settings",
    re.IGNORECASE,
)
_NO_NAME = re.compile(r"(?:sheet|tabelle|feuille?|hoja|blad|foglio|лист|quiz|questions?|fragen)\d*")


def table_records(
    rows: list[Row],
    separator: str,
    options: ReadOptions,
    of_cards: bool,
    reading: Reading[Any],
    keyed: bool = False,
) -> list[Record]:
    """An export of ours needs no mapper, and goes straight into the reading."""
    rows, found = (rows, []) if of_cards else without_headings(rows)
    table = lay_out(rows, separator, options, of_cards)
    records = []
    if exports.is_our_header(table.header) and (of_cards or not options.columns):
        exports.add_rows(list(table.records()), of_cards, reading)
    elif not table.rows and not table.mapping:
        raise Problem("The file holds no table.", "Check that it is the right one.")
    elif of_cards:
        records = card_records(table, options)
    else:
        keyed = keyed or any(headings.answers_for(one["heading"]) is not None for one in found)
        records = question_records(table, options, keyed)
    table.show_in(reading)
    return sorted(found + records, key=lambda record: record.line) if found else records


def workbook_records(
    sheets: dict[str, list[Row]], options: ReadOptions, of_cards: bool, reading: Reading[Any]
) -> list[Record]:
    """Of every sheet that fits, or else of the longest."""
    if not sheets:
        raise Problem("The workbook is empty.", "Check that it is the right one.")
    sheets = {part: cells for name, rows in sheets.items() for part, cells in _by_round(name, rows)}
    cut = {
        name: (all(row.width == 1 for row in rows) and cut_again(rows, options.separator))
        or (rows, "")
        for name, rows in sheets.items()
    }
    roles = {name: _role(name, *cut[name], options, of_cards) for name in sheets}
    held = set(roles.values())
    keyed = "answers" in held and bool(held & {"questions", "unnamed"})
    wanted = ("complete", "unnamed", *("questions", "answers") * keyed)
    chosen = [name for name, role in roles.items() if role in wanted]
    chosen = chosen or [max(sheets, key=lambda name: sum(row.width for row in sheets[name]))]
    records = []
    for name in sorted(chosen, key=lambda name: roles[name] == "answers"):
        found = table_records(*cut[name], options, of_cards, reading, keyed)
        for record in found if len(chosen) > 1 else ():
            record["sheet"] = name
        if len(chosen) > 1 and not of_cards:
            heading = "" if _NO_NAME.fullmatch(folded(name)) else name
            is_unsaid = roles[name] == "answers" and headings.answers_for(name) is None
            records.append(Record(0, heading="Answers" if is_unsaid else heading))
        records += found
    if len(chosen) > 1:
        reading.warnings.append(f"Sheets that came in: {listed(map(quoted, chosen[:12]))}.")
    if left_out := [quoted(name) for name in sheets if name not in chosen]:
        reading.warnings.append(f"Sheets that were left out: {listed(left_out[:12])}.")
    return records


def _by_round(name: str, rows: list[Row]) -> list[tuple[str, list[Row]]]:
    """A sheet of answers with a column for each round is read as a sheet for each."""
    heads = [field_named(cell, of_cards=False) for cell in rows[0].cells]
    are_names = heads[:1] == ["number"] and not any(heads[1:])
    rounds = [
        n
        for n, cell in enumerate(rows[0].cells)
        if headings.is_round(cell) or (are_names and n and cell)
    ]
    if len(rounds) < 2 or rounds[0] > 1 or headings.answers_for(name) is None:
        return [(name, rows)]
    return [
        (
            f"{name}: {rows[0].cells[n]}",
            [Row(0, ["No", "Answer"])]
            + [
                Row(row.line, [row.cell(0) * rounds[0], row.cell(n)])
                for row in rows[1:]
                if row.cell(n)
            ],
        )
        for n in rounds
    ]


def _role(name: str, rows: list[Row], separator: str, options: ReadOptions, of_cards: bool) -> str:
    """It holds "complete" records, "questions", "answers", or questions and "unnamed" columns."""
    try:
        table = lay_out(
            rows if of_cards else without_headings(rows)[0], separator, options, of_cards
        )
        is_headed = len(table.mapping) > 1
        if of_cards and not table.mapping:
            card_records(table, options)  # tells its columns by what they hold
    except Problem:
        return ""
    mapping, columns = table.mapping, range(len(table.columns))
    if _is_scores(table) or (_ASIDE.match(name) and not is_headed):
        return ""
    if of_cards:
        return "complete" if len(mapping) > 1 or (table.header and "title" in mapping) else ""
    asked = next((n for n in columns if table.share(n, is_asked) > 0.5), mapping.get("question"))
    if asked is not None and table.share(asked, COUNTER.fullmatch) < 0.8:
        if table.values(mapping.get("answer")) or mapping.keys() & {"options", "option2"}:
            return "complete"
        others = [n for n in table.spare_columns() if n != asked]
        return (
            "unnamed" if any(table.share(n, COUNTER.fullmatch) < 1 for n in others) else "questions"
        )
    is_numbered = table.share(
        0, lambda cell: COUNTER.fullmatch(cell) or headings.NUMBER.match(cell)
    )
    is_named = headings.answers_for(name) is not None or field_named(name, False) == "answer"
    return (
        "answers" if is_named or "answer" in mapping or (is_numbered == 1 and not mapping) else ""
    )


def _is_scores(table: FileTable) -> bool:
    """A tally of players, or of how many got each question right."""
    heads, answer = [folded(head) for head in table.header], table.mapping.get("answer")
    if answer is None or table.mapping.keys() & {"options", "option2"}:
        return bool({"player", "team"} & set(heads[:1]))
    is_counted = table.share(answer, lambda cell: cell.strip("%").replace(".", "").isdigit()) == 1
    return is_counted and bool(
        re.search("correct(?!ans)|right(?!ans)|richtig$", "".join(heads[answer : answer + 1]))
    )
