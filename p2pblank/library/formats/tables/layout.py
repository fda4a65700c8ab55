"""Finds a table's header, and which column holds which field."""

import re
from collections import Counter
from itertools import pairwise

from p2pblank.games.cards.points import is_points
from p2pblank.library.formats import names
from p2pblank.library.formats.headings import could_be_heading
from p2pblank.library.formats.names import folded
from p2pblank.library.formats.reading import (
    CARD_FIELDS,
    QUESTION_FIELDS,
    ReadOptions,
    WrongKind,
    check_count,
    is_asked,
    quoted,
    share,
)
from p2pblank.library.formats.tables.delimited import Row
from p2pblank.library.formats.tables.table import ROWS_TO_JUDGE_BY, FileTable, is_running_number

_ROWS_ABOVE_HEADER = 30
_LEADING = {"title", "text", "question", "answer"}
"""A header must name one of these."""
_RULER = re.compile(r"\s*:?-{2,}:?\s*")
FILE_NAME = re.compile(r"(?:https?://\S+|.*\.(?:png|jpe?g|svg|gif|webp|mp[34]))$", re.IGNORECASE)
_IN_SINGLE_QUOTES = re.compile(r"'((?:''|[^']|'(?=\w))*+)'")
_CODE = re.compile(r'[\w.]+(?:\(| ?[-+*]?=)|[{$@]|\["|\S+$')
_INSTRUCTION = re.compile(
    r"\(.*\)$|\[.*\]$|<[^<>]*>$|e\.g\.|(?:required|optional|mandatory)\b|.*\bmax\w*\.? \d+ char"
    r"|(?:please )?(?:type|enter|write|put|insert|add|fill)\b.*\b(?:here|column|question|answer)"
    r"|.*\b(?:goes here|ein(?:tragen|geben|fügen)|ici|aquí|aqui)\b[^?]*$"
    r"|(?:your|the) (?:\w+ )?(?:question|answer)\b[^?]*$",
    re.IGNORECASE,
)


def lay_out(rows: list[Row], separator: str, options: ReadOptions, of_cards: bool) -> FileTable:
    """With the columns that the header and the options name. `separator` is empty for a sheet."""
    rows = [r for r in rows if r.width < 3 or not all(map(_RULER.fullmatch, filter(None, r.cells)))]
    at = None if options.header is False else find_header(rows, options, of_cards)
    if not options.columns:
        _check_kind(rows, at, of_cards)
    table = _unnamed(rows, options, of_cards) if at is None else _below(rows, at, of_cards)
    table.rows = [row for row in table.rows if not _is_header_again(row, table)]
    while table.header and table.rows and _is_instruction(table.rows[0]):
        line = table.rows.pop(0).line
        table.warnings.append(f"Line {line} was taken for instructions, and left out.")
    if separator:
        _align(table, separator)
    if not options.columns:
        _stack(table)
    table.choose(options.columns, CARD_FIELDS if of_cards else QUESTION_FIELDS)
    return table


def named_headers(options: ReadOptions) -> frozenset[str]:
    named = frozenset(folded(name) for name in options.columns.values() if not name.isdigit())
    return named - {"none", ""}


def find_header(rows: list[Row], options: ReadOptions, of_cards: bool) -> int | None:
    wanted, usual = named_headers(options), _usual_width(rows)
    best, best_score, full_rows = None, 0, 0
    for at, row in enumerate(rows[:_ROWS_ABOVE_HEADER]):
        if wanted and wanted <= set(map(folded, row.cells)):
            return at
        filled = [cell for cell in row.cells if cell.strip()]
        is_full = len(filled) >= min(usual, 2)
        if is_full and any(is_asked(cell) and len(cell.split()) > 3 for cell in filled):
            break
        known = _by_header(row.cells, of_cards)
        # One known word is weak evidence: a card may well be called "Name" or "Power".
        is_likely = len(known) > 1 or not (full_rows or any(map(_is_content, filled)))
        if is_full and is_likely and known.keys() & _LEADING and len(known) > best_score:
            best, best_score = at, len(known)
        elif best_score > 1 or full_rows > 6:
            break
        full_rows += is_full
    return best


def _by_header(cells: list[str], of_cards: bool) -> dict[str, int]:
    return names.card_columns(cells) if of_cards else names.question_columns(cells)


def _is_content(cell: str) -> bool:
    return len(cell.split()) > 4 or not any(map(str.isalpha, cell.replace("#", "n")))


def _is_instruction(row: Row) -> bool:
    """As a template has them below its header."""
    filled = [cell.strip()[:300] for cell in row.cells if cell.strip()]
    return len(filled) > 1 and share(filled, _INSTRUCTION.match) > 0.6


def _is_header_again(row: Row, table: FileTable) -> bool:
    """As where files were joined up, or each round of a quiz has its own."""
    named = table.mapping.values()
    return row.cells == table.header or (
        len(named) > 1
        and all(row.cell(n).strip().lower() == table.header[n].strip().lower() for n in named)
    )


def _stack(table: FileTable) -> None:
    """Tables that stand side by side, under the same headers, are put one below the other."""
    if len(table.mapping) < 2:
        return
    start, end = min(table.mapping.values()), max(table.mapping.values()) + 1
    heads = [folded(name) for name in table.header]
    lefts = [n for n in range(start, len(heads)) if heads[n : n + end - start] == heads[start:end]]
    if len(lefts) > 1:
        check_count(len(lefts) * len(table.rows))
        rows = (
            row._replace(cells=[""] * start + row.cells[left:right])
            for left, right in pairwise([*lefts, len(heads)])
            for row in table.rows
        )
        table.header = table.header[: lefts[1]]
        table.rows = [row for row in rows if "".join(row.cells[start:end]).strip()]


def _usual_width(rows: list[Row]) -> int:
    widths = Counter(row.width for row in rows[:ROWS_TO_JUDGE_BY])
    return max(widths, key=lambda width: (widths[width] * min(width, 2), width), default=0)


def _check_kind(rows: list[Row], at: int | None, of_cards: bool) -> None:
    for row in rows[:5] if at is None else [rows[at]]:
        cards, questions = names.names_cards(row.cells), names.names_questions(row.cells)
        if of_cards and questions and not (cards and "title" in names.card_columns(row.cells)):
            raise WrongKind(holds_cards=False)
        if not of_cards and cards and at is None:
            raise WrongKind(holds_cards=True)


def _below(rows: list[Row], at: int, of_cards: bool) -> FileTable:
    table = FileTable(rows[at].cells, rows[at + 1 :], warnings=_left_out(rows[:at]))
    if all(len(row.cells) == len(table.header) + 1 for row in table.rows) and (
        is_running_number(table.values(0))
        and _by_header(table.header[:1], of_cards).keys() & _LEADING
    ):
        table.header = ["", *table.header]  # R gives its row numbers no header
    heads = list(table.header)
    for _ in range(5):  # a header that misleads gives way to the next best
        table.mapping = _by_header(heads, of_cards)
        wrong = [
            n for field, n in table.mapping.items() if _misleads(table, field, heads, of_cards)
        ]
        if not wrong:
            break
        heads = ["" if n in wrong else head for n, head in enumerate(heads)]
    if len(_by_header(table.header, of_cards)) == 1 < rows[at].width and rows[at].line:
        table.warnings.append(
            f"Line {rows[at].line} was taken for the header. If that is wrong, use --no-header."
        )
    return table


def _misleads(table: FileTable, field: str, heads: list[str], of_cards: bool) -> bool:
    """Whether a header that usually names this field means something else here."""
    column = table.mapping[field]
    match field, folded(heads[column]):
        case "text", "power" if table.share(column, is_points) > 0.8:  # no rule, but a strength
            return True
        case "copies", "amount":  # of money
            return table.share(column, re.compile(r"[+\-$€£]|\d{3}").match) > 0.3
        case "title" | "question", name if is_running_number(table.values(column)):
            return "#" in heads[column] or name == "card" or field == "question"
        case "text" | "question", _ if table.share(column, FILE_NAME.match) > 0.8:
            return True
        case "text", _ if table.share(column, lambda cell: _CODE.match(cell[:300])) > 0.6:
            other = _by_header([*heads[:column], "", *heads[column + 1 :]], of_cards).get(field)
            is_value = table.share(column, is_points) > 0.5
            return not is_value and table.share(other, lambda cell: " " in cell) > 0.6
    return False


def _unnamed(rows: list[Row], options: ReadOptions, of_cards: bool) -> FileTable:
    start = 0
    if _usual_width(rows) > 1 and (options.header or not of_cards or _stands_apart(rows)):
        start = next(at for at, row in enumerate(rows) if row.width > 1)
    table = FileTable([], rows[start:], warnings=_left_out(rows[:start]))
    if not table.rows or options.header is False:
        return table
    first, rest = table.rows[0], FileTable([], table.rows[1:])
    if options.header or _is_odd_one_out(first, rest, of_cards):
        table.header, table.rows = first.cells, rest.rows
    elif start == 1 and not of_cards and could_be_heading("".join(rows[0].cells)):
        table = FileTable([], rows)  # it names the first round
    if options.header is None and first.width > 1 and not any(map(is_asked, first.cells)):
        taken, flag = ("the header", "--no-header") if table.header else ("a record", "--header")
        table.warnings.append(
            f"Line {first.line} names no known column, and was taken for {taken}."
            f" If that is wrong, use {flag}."
        )
    return table


def _is_odd_one_out(first: Row, rest: FileTable, of_cards: bool) -> bool:
    """Whether a first row is so unlike the rest that it must be a header."""
    test = is_points if of_cards else is_asked
    is_wordy = not of_cards and any(len(cell.split()) > 2 or cell.isdigit() for cell in first.cells)
    return not (is_wordy or any(map(test, first.cells))) and any(
        first.cell(n).strip() and rest.share(n, test) >= 0.7 for n in range(first.width)
    )


def _stands_apart(rows: list[Row]) -> bool:
    """Whether the first row is a heading, and not a card that has only a title."""
    return len(rows) > 1 and (len(rows[0].cells) == 1 or rows[1].line > rows[0].line + 1)


def _left_out(rows: list[Row]) -> list[str]:
    if not rows:
        return []
    start = quoted(" ".join(rows[0].cells))
    return [f"What stands above the table, up to line {rows[-1].line}, was left out: {start}."]


def _align(table: FileTable, separator: str) -> None:
    """Deals with rows that have more cells than the table has columns, lest they shift."""
    lengths = Counter(len(row.cells) for row in table.rows if len(row.cells) > 1)
    width = len(table.header) or max(lengths, key=lambda n: (lengths[n], -n), default=1)
    if not table.header and separator not in ",;":
        width = max(lengths, default=1)  # these never stand in a sentence
    elif not table.header:
        prose = Counter(len(_rejoined(row.cells, separator)) for row in table.rows)
        if (shortest := prose.most_common(1)) and shortest[0][0] > 1:
            width = min(width, shortest[0][0])
    last = Row(0, table.header).width - 1
    runs_on = last in (table.mapping.get(name) for name in ("wrong", "options", "also"))
    if runs_on:  # a list in the last column may go on into further cells
        width = max(width, max(lengths, key=lengths.__getitem__, default=0))
    is_spaced = any(name.startswith(" ") for name in table.header[1:])
    for at, row in enumerate([] if is_spaced else table.rows):
        if len(row.cells) > width and len(cells := _rejoined(row.cells, separator)) == width:
            table.rows[at] = row._replace(cells=cells)
    wide = [at for at, row in enumerate(table.rows) if row.width > width]
    if runs_on:  # half a pair of quotation marks shows that a cell was once cut in two
        wide = [at for at in wide if any(cell.count('"') % 2 for cell in table.rows[at].cells)]
    elif len(wide) > max(2, 0.8 * len(table.rows)):
        table.warnings.append(f"The header names {width} columns; further cells were left out.")
        return
    flaw = f"It has more than {width} cells. Put text that holds a separator in quotation marks."
    for at in wide:
        table.rows[at] = table.rows[at]._replace(flaw=flaw)


def _rejoined(cells: list[str], separator: str) -> list[str]:
    """A comma with a space after it is part of a sentence."""
    if separator not in ",;":
        return cells
    runs = [[cell] for cell in cells[:1]]
    for cell in cells[1:]:
        if cell.startswith(" ") and cell.strip():
            runs[-1].append(cell)
        else:
            runs.append([cell])
    return [_unquoted(separator.join(run)) if run[1:] else run[0] for run in runs]


def _unquoted(cell: str) -> str:
    """A spreadsheet that does not know single quotes cuts such a cell up, and keeps them."""
    match = _IN_SINGLE_QUOTES.fullmatch(cell.rstrip())
    return match[1].replace("''", "'") if match else cell
