"""The records in a table of cards."""

import re

from p2pblank.games.cards.points import is_points
from p2pblank.library.formats.names import card_columns, folded
from p2pblank.library.formats.reading import (
    ReadOptions,
    Record,
    WrongKind,
    is_asked,
    is_label,
    quoted,
)
from p2pblank.library.formats.tables.delimited import Row
from p2pblank.library.formats.tables.layout import FILE_NAME
from p2pblank.library.formats.tables.table import FileTable
from p2pblank.text import listed

_TOTALS = ("total", "totals", "grandtotal", "sum", "summe", "gesamt", "totale", "итого", "合計")


def card_records(table: FileTable, options: ReadOptions) -> list[Record]:
    if "id" not in options.columns:
        table.mapping.pop("id", None)  # another program's 1, 2, 3 would collide between files
    is_named = table.mapping.keys() & {"title", "text"}
    if not (is_named and (options.columns or card_columns(table.header))):
        _guess_columns(table, options)
    if (
        not options.columns
        and table.share(table.mapping.get("text"), is_points) == 1
        and "points" not in table.mapping
    ):
        table.mapping["points"] = table.mapping.pop("text")
    rows, records = table.rows, list(table.records())
    for row, record in zip(rows, records, strict=True):
        record.flaw = record.flaw or _flaw(row, table)
    headings = [
        quoted(row.cells[0])
        for above, row, below in zip([Row(-1, []), *rows], rows, rows[1:], strict=False)
        if row.width == 1 < below.width and _is_set_apart(above, row)
    ]
    if len(headings) > (bool(rows) and rows[0].width == 1):
        table.warnings.append(
            f"Rows that may be headings came in as cards: {listed(headings[:12])}."
        )
    table.warn_of(table.spare_columns())
    return records


def _flaw(row: Row, table: FileTable) -> str:
    points, text = table.mapping.get("points"), table.mapping.get("text")
    number = f"{row.cell(points)},{row.cell(text)}"
    if text and text - 1 == points and re.fullmatch(r"[+\-]?\d{1,3},\d{3}", number):
        return f"Its value, {number}, was cut at the comma. Put it in quotation marks."
    if len(row.cells) == 1 < len(table.header) and re.match(r"#\s|//", row.cells[0]):
        return "It is a comment."
    if row is table.rows[-1] and len(table.rows) > 1:
        first, *rest = [cell for cell in row.cells if cell.strip()] or [""]
        if folded(first) in _TOTALS and all(map(is_points, rest)):
            return "It is a row of totals."
        is_alone = not rest and all(other.width > 1 for other in table.rows[:-1])
        if is_alone and _is_set_apart(table.rows[-2], row):
            return "It is a note below the table."
    return ""


def _guess_columns(table: FileTable, options: ReadOptions) -> None:
    """Fills in from the content what neither the header nor the options say."""
    mapping, spare = table.mapping, table.spare_columns()
    numbers = [n for n in spare if table.share(n, is_points) > 0.6]
    words = [n for n in spare if n not in numbers and table.share(n, FILE_NAME.match) <= 0.8]
    if not (mapping or options.format) and words and table.share(words[0], is_asked) > 0.6:
        raise WrongKind(holds_cards=False)
    if len(words) > 2:
        words = [n for n in words if not is_label(table.values(n))]
    wanted = [name for name in ("title", "text") if name not in options.columns]
    if not 0 < len(words) <= len(wanted):
        raise table.unclear("It is not clear which column holds the title.", "title")
    if len(words) == 2 and table.length(words[0]) > max(30, 2 * table.length(words[1])):
        words.reverse()
    mapping.update(zip(wanted, words, strict=False))
    if numbers and "points" not in options.columns and "points" not in mapping:
        if len(numbers) > 1:
            raise table.unclear("More than one column could hold the points.", "points")
        mapping["points"] = numbers[0]


def _is_set_apart(above: Row, row: Row) -> bool:
    return row.line > above.line + sum(cell.count("\n") for cell in above.cells) + 1
