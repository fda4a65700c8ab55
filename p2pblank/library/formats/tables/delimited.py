"""Splits CSV and its kin into rows.

Neither `csv` nor clevercsv will do: at a quotation mark that is unescaped or never closed, they
shift cells without a word, or take the rest of the file for one cell.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from p2pblank.errors import Problem
from p2pblank.library.formats.names import count_known
from p2pblank.library.formats.reading import MAX_COLUMNS, check_count

SEPARATORS = ("\t", ";", "|", ",")
"""The less likely one is in a sentence, the earlier it comes."""

_NAMED = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " "}
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?=\r|\n)', re.IGNORECASE)
_LINE_END = re.compile(r"\r\n|\r|\n|\Z")
TOO_WIDE = f"more than {MAX_COLUMNS} columns."
_SAMPLE_ROWS = 200
_SAMPLE_SIZE = 100_000


class Row(NamedTuple):
    line: int
    cells: list[str]
    flaw: str = ""
    """Why its cells cannot be trusted."""

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""

    @property
    def width(self) -> int:
        """Up to its last filled cell."""
        width = len(self.cells)
        while width and not self.cells[width - 1].strip():
            width -= 1
        return width


def separator_named(name: str) -> str:
    separator = _NAMED.get(name.lower(), name)
    if not separator or len(separator) > 10 or set(separator) & set('"\r\n'):
        raise Problem("That cannot separate columns.", "Try --separator with , or ; or tab.")
    return separator


def read_rows(text: str, separator: str | None) -> tuple[list[Row], str]:
    """The rows that are not empty, and what separates their cells."""
    if hint := _EXCEL_HINT.match(text):
        text, separator = text[hint.end() :], separator or hint[1]
    separator = separator_named(separator) if separator else likely_separator(text)
    rows = list(split(text, separator))
    if rows and all(row.width == 1 < len(row.cells) for row in rows):
        return cut_again(rows, None) or (rows, separator)
    return rows, separator


def check_width(start: str, separator: str | None) -> None:
    """One such row is skipped. Where it is the first, or most are, it is the table."""
    for mark in [separator_named(separator)] if separator else SEPARATORS:
        wide = [row.flaw.endswith(TOO_WIDE) for row in islice(split(start, mark), 20)]
        if any(wide[:1]) or sum(wide) > len(wide) / 2:
            raise Problem(f"The table has {TOO_WIDE}", "Delete those that you do not need.")


def cut_again(rows: list[Row], separator: str | None) -> tuple[list[Row], str] | None:
    """For a table that a spreadsheet took for one column, if that brings out a header."""
    start = "\n".join(row.cells[0] for row in rows[:_SAMPLE_ROWS])
    separator = separator_named(separator) if separator else likely_separator(start)
    if _fit(start, separator)[0] < 2:
        return None
    cutter = _Cutter(separator)
    return [_unwrapped(row, cutter) for row in rows], separator


def is_one_column(text: str) -> bool:
    first = text[: _line_end(text, 0).start()].strip(' "')
    return first.lower() in ("title", "name", "text")


def likely_separator(text: str) -> str:
    if is_one_column(text):
        return "\t"
    return max(SEPARATORS, key=lambda separator: _fit(text, separator))


def _fit(text: str, separator: str) -> tuple[int, float]:
    """How many headers it brings out, and then how evenly it cuts the rows."""
    rows = list(islice(split(text[:_SAMPLE_SIZE], separator), _SAMPLE_ROWS))
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1 and not row.flaw)
    if not widths:
        return 0, 0.01 if separator == "," else 0
    known = max(count_known(row.cells) for row in rows[:20] or rows)
    share = (widths.total() + max(widths.values()) / 4) / len(rows)
    return known if known > 1 else 0, round(share * (0.8 if separator == "," else 1), 2)


def split(text: str, separator: str) -> Iterator[Row]:
    cutter = _Cutter(separator, text[:_SAMPLE_SIZE])
    position, line, count = 0, 1, 0
    while position < len(text):
        if empty := cutter.empty_rows.match(text, position):  # a spreadsheet may save a million
            end = empty.end()
        else:
            check_count(count := count + 1)
            cells, flaw, end = cutter.row(text, position)
            row = Row(line, cells, flaw)
            if len(cells) == 1 and separator in cells[0]:
                row = _unwrapped(row, cutter)
            if (width := row.width) > MAX_COLUMNS:
                yield Row(line, cells[:1], f"It has {TOO_WIDE}")
            elif width:
                yield row
        raw = text[position:end]
        line += raw.count("\n") + raw.count("\r") - raw.count("\r\n")
        position = end


def _unwrapped(row: Row, cutter: "_Cutter") -> Row:
    """A spreadsheet that expects another separator saves each row as one quoted cell."""
    cells, flaw, end = cutter.row(row.cells[0], 0)
    return Row(row.line, cells, flaw) if end == len(row.cells[0]) else row


class _Cutter:
    def __init__(self, separator: str, sample: str = "") -> None:
        self.separator = separator
        mark = re.escape(separator)
        pad = "" if " " in separator else " *+"
        ends = rf"{pad}(?={mark}|[\r\n]|\Z)"
        self.empty_rows = re.compile(rf"(?:[ {mark}]*+[\r\n]++)++")
        self.bare = re.compile(rf"(?:(?!{mark})[^\r\n])*+")
        self.quoted = re.compile(rf'{pad}"((?:[^"]++|"")*+)"{ends}')
        self.backslashed = re.compile(rf'{pad}"((?:[^"\\\r\n]++|\\.)*+)"{ends}')
        # Quotes that were never escaped come in pairs, and none opens the next cell.
        words = rf'(?:(?!{mark}")[^"\r\n])*+'
        self.loose = re.compile(rf'{pad}"({words}(?:"{words}"{words}){{1,20}}?)"{ends}')
        self.single = re.compile(rf"{pad}'((?:''|[^'\r\n]|'(?!{ends})){{0,9999}}+)'{ends}")
        lines = f"\n{sample}\n".replace("\r", "\n")
        singles = re.findall(rf"(?:^|{mark}){self.single.pattern}", lines, re.MULTILINE)
        # 'Tis and 'Allo are no quotes, nor is a song's name in one cell of many.
        self.has_singles = len(singles) > len(re.findall(rf'(?m)(?:^|{mark})"', sample)) and (
            any(separator in cell and f"\n'{cell}'\n" not in lines for cell in singles[:50])
            or len(singles) > sample.count("\n")
        )

    def row(self, text: str, start: int) -> tuple[list[str], str, int]:
        """Its cells, its flaw if it has one, and where the next row starts."""
        line_end = _line_end(text, start)
        line = text[start : line_end.start()]
        if '"' not in line and not self.has_singles:
            return line.split(self.separator, MAX_COLUMNS)[: MAX_COLUMNS + 1], "", line_end.end()
        cells, flaw, position = [], "", start
        for _ in range(MAX_COLUMNS + 1):
            cell, position, unclosed = self._cell(text, position)
            cells.append(cell)
            if unclosed:
                flaw = "A quotation mark is opened and never closed."
            if not text.startswith(self.separator, position):
                break
            position += len(self.separator)
        return cells, flaw, _line_end(text, position).end()

    def _cell(self, text: str, start: int) -> tuple[str, int, bool]:
        if match := self.quoted.match(text, start):
            return match[1].replace('""', '"'), match.end(), False
        if self.has_singles and (match := self.single.match(text, start)):
            return match[1].replace("''", "'").replace("\\'", "'"), match.end(), False
        if match := self.backslashed.match(text, start):
            return match[1].replace('\\"', '"'), match.end(), False
        if match := self.loose.match(text, start):
            return match[1], match.end(), False
        match = self.bare.match(text, start)
        assert match
        return match[0], match.end(), match[0].lstrip().startswith('"') and match[0].count('"') == 1


def _line_end(text: str, start: int) -> re.Match[str]:
    match = _LINE_END.search(text, start)
    assert match
    return match
