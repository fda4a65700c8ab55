"""Cards from the rows of a table."""

import datetime
import re
from collections.abc import Mapping
from contextlib import suppress
from statistics import mean
from typing import Any

import msgspec

from p2pblank.errors import Problem
from p2pblank.games.cards.card import MAX_TAGS, Card
from p2pblank.games.cards.points import is_points, parse_points
from p2pblank.library.formats.checking import check_for_errors, checked_card, is_yes, tidy
from p2pblank.library.formats.escapes import unbolded, without_styling
from p2pblank.library.formats.exporting import CARD_HEADER, PICTURE_MARK, parted, unguarded
from p2pblank.library.formats.reading import (
    CARD_FIELDS,
    Reading,
    ReadOptions,
    WrongKind,
    check_count,
    quoted,
)
from p2pblank.library.formats.tables.delimited import Row
from p2pblank.library.formats.tables.headers import card_columns, folded
from p2pblank.library.formats.tables.layout import (
    Kind,
    Table,
    is_asked,
    is_label,
    is_running_number,
    share,
)
from p2pblank.text import MAX_NAME, counted, listed

MAX_COPIES = 1_000
_IN_WORDS = re.compile(
    r"[+\-−]?\s?(?:\d+\s+[^\W\d]+\s+\S|∞|infinit|\?+$|[x×*]\s?\d*$)|varies|variable", re.IGNORECASE
)
_TOTALS = ("total", "totals", "grandtotal", "sum", "summe", "gesamt", "totale", "итого", "合計")


def _is_odd_one_out(first: Row, rest: Table) -> bool:
    return not any(map(is_points, first.cells)) and any(
        first.cell(n).strip() and share(rest.values(n), is_points) > 0.8 for n in range(first.width)
    )


CARDS = Kind(True, CARD_FIELDS, frozenset({"title", "text"}), card_columns, _is_odd_one_out)


def read_card_table(table: Table, options: ReadOptions, reading: Reading[Card]) -> None:
    is_ours = set(CARD_HEADER[:-1]) <= set(table.header)
    if not is_ours and "id" not in options.columns:
        table.mapping.pop("id", None)  # another program's 1, 2, 3 would collide between files
    if not is_ours:
        _guess_columns(table, options)
    worded: list[int] = []
    for row in table.rows:
        with reading.record(row.line):
            if row.flaw:
                raise Problem(row.flaw)
            if not is_ours:
                _check_is_card(row, table)
            cells = {name: row.cell(n) for name, n in table.mapping.items()}
            is_worded = not is_ours and _in_words(cells.get("points", ""))
            card = _our_card(cells) if is_ours else card_from(cells, is_worded)
            if card.is_blank and not is_ours:
                raise Problem("It has no title, points or text.")
            if is_worded:
                worded.append(row.line)
            reading.items += [card] * copies_in(cells.get("copies", ""))
        check_count(len(reading.items))
    if worded:
        table.warnings.append(words_warning(worded))
    if headings := _likely_headings(table):
        table.warnings.append(
            f"Rows that may be headings came in as cards: {listed(map(quoted, headings[:12]))}."
        )
    if unread := [quoted(table.columns[n]) for n in table.spare_columns()]:
        table.warnings.append(f"Columns that were left out: {listed(unread[:12])}.")


def words_warning(lines: list[int]) -> str:
    return (
        f"The value of {counted(len(lines), 'card')} is no whole number, and was put in the text"
        f" (the first is on line {lines[0]})."
    )


def card_from(cells: Mapping[str, str], worded: bool) -> Card:
    """From cells that a person or another program filled in. A `worded` value is no number."""
    points, author = (tidy(unguarded(cells.get(name, ""))) for name in ("points", "author"))
    title, text = (
        unbolded(tidy(without_styling(unguarded(cells.get(name, "")))))
        for name in ("title", "text")
    )
    check_for_errors(title, text)
    if worded:
        text, points = f"{text}\nValue: {points}".strip(), ""
    tags = (tag.strip()[:40] for part in parted(cells.get("tags", "")) for tag in part.split(","))
    picture = cells.get("picture", "").strip().removeprefix(PICTURE_MARK)
    return checked_card(
        {
            "id": tidy(cells.get("id", "")),
            "title": title,
            "points": parse_points(points),
            "text": text,
            "keep": is_yes(cells.get("keep", "")),
            "tags": list(dict.fromkeys(filter(None, map(tidy, tags))))[:MAX_TAGS],
            "author": author[:MAX_NAME],
            "made": _iso_date(cells.get("made", "")),
            "picture": picture if re.fullmatch("[0-9a-f]{512}", picture) else "",
        }
    )


def _in_words(cell: str) -> bool:
    """Such as "2 per round" or "∞": a rule for the players, where a bare word is a mistake."""
    return bool(_IN_WORDS.match(cell.strip())) and not is_points(cell)


def _our_card(cells: Mapping[str, str]) -> Card:
    """From an export, letter for letter."""
    fields: dict[str, Any] = {name: unguarded(cell) for name, cell in cells.items()}
    fields.pop("copies", None)
    try:
        routine = msgspec.json.decode(fields.get("routine", "").strip() or "[]")
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise Problem("Its routine is damaged. Empty that cell to read the rest.") from None
    return checked_card(
        fields
        | {
            "points": parse_points(fields.get("points", "")),
            "keep": is_yes(fields.get("keep", "")),
            "tags": parted(fields.get("tags", "")),
            "picture": fields.get("picture", "").removeprefix(PICTURE_MARK),
            "made": _iso_date(fields.get("made", "")),
            "routine": routine,
        }
    )


def _iso_date(cell: str) -> str:
    """Other spellings are left out: 01/02/2024 is two different days."""
    with suppress(ValueError):
        return datetime.date.fromisoformat(cell.strip()[:10].replace("/", "-")).isoformat()
    return ""


def copies_in(cell: str) -> int:
    if not cell.strip():
        return 1
    match = re.fullmatch(r"[x×]?\s?(\d{1,4})(?:[.,]0+)?\s?[x×]?", cell.strip().lower())
    if not match or int(match[1]) > MAX_COPIES:
        raise Problem(f"{quoted(cell)} is not a number of copies up to {MAX_COPIES:,}.")
    if not int(match[1]):
        raise Problem("It has 0 copies.")
    return int(match[1])


def _check_is_card(row: Row, table: Table) -> None:
    points, text = table.mapping.get("points"), table.mapping.get("text")
    number = f"{row.cell(points)},{row.cell(text)}"
    if text and text - 1 == points and re.fullmatch(r"[+\-]?\d{1,3},\d{3}", number):
        raise Problem(f"Its value, {number}, was cut at the comma. Put it in quotation marks.")
    filled = [cell for cell in row.cells if cell.strip()]
    if not filled:
        raise Problem("It is empty.")
    if len(row.cells) == 1 < len(table.header) and re.match(r"#\s|//", filled[0]):
        raise Problem("It is a comment.")
    if row is table.rows[-1] and len(table.rows) > 1:
        if folded(filled[0]) in _TOTALS and all(map(is_points, filled[1:])):
            raise Problem("It is a row of totals.")
        is_alone = len(filled) == 1 and all(other.width > 1 for other in table.rows[:-1])
        if is_alone and _is_set_apart(table.rows[-2], row):
            raise Problem("It is a note below the table.")


def _guess_columns(table: Table, options: ReadOptions) -> None:
    """Fills in from the content what neither the header nor the options say."""
    mapping = table.mapping
    for name in ("title", "text", "copies"):
        if name in mapping and name not in options.columns and _is_false_friend(table, name):
            del mapping[name]
    named = bool(mapping.keys() & CARDS.leading)
    if (len(card_columns(table.header)) > 1 and named) or (named and options.columns):
        return
    spare = table.spare_columns()
    numbers = [n for n in spare if share(table.values(n), is_points) > 0.6]
    words = [n for n in spare if n not in numbers and not _is_file_name(table.values(n))]
    if (
        not mapping
        and not options.format
        and words
        and share(table.values(words[0]), is_asked) > 0.6
    ):
        raise WrongKind(holds_cards=False)
    if len(words) > 2:
        words = [n for n in words if not is_label(table.values(n))]
    if table.header and named:
        return  # its other headers name something else, such as a cost
    wanted = [name for name in ("title", "text") if name not in mapping | dict(options.columns)]
    if len(words) > len(wanted) or not (words or named):
        raise table.unclear("It is not clear which column holds the title.", "title")
    if len(words) == 2 and _length(table, words[0]) > max(30, 2 * _length(table, words[1])):
        words.reverse()
    mapping.update(zip(wanted, words, strict=False))
    if numbers and "points" not in options.columns and "points" not in mapping:
        if len(numbers) > 1:
            raise table.unclear("More than one column could hold the points.", "points")
        mapping["points"] = numbers[0]


def _is_false_friend(table: Table, field: str) -> bool:
    """Whether a header that usually names this field means something else here."""
    header, values = table.columns[table.mapping[field]], table.values(table.mapping[field])
    match folded(header):
        case "power":  # a rule in some games, and a number in others
            return share(values, is_points) > 0.8
        case "amount":  # of copies, or of money
            return share(values, re.compile(r"[+\-$€£]|\d{3}").match) > 0.3
    return "#" in header and field == "title" and is_running_number(values)


def _likely_headings(table: Table) -> list[str]:
    """A title alone, below an empty row and above a fuller one."""
    rows = table.rows
    found = [
        row.cells[0]
        for above, row, below in zip(rows, rows[1:], rows[2:], strict=False)
        if row.width == 1 < below.width and _is_set_apart(above, row)
    ]
    return [rows[0].cells[0], *found] if found and rows[0].width == 1 else found


def _is_set_apart(above: Row, row: Row) -> bool:
    return row.line > above.line + sum(cell.count("\n") for cell in above.cells) + 1


def _length(table: Table, column: int) -> float:
    return mean(map(len, table.values(column)))


def _is_file_name(values: list[str]) -> bool:
    return share(values, lambda value: value.lower().endswith((".png", ".jpg", ".svg"))) > 0.8
