"""Rows under a header, and what their columns hold."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from p2pblank.errors import Problem
from p2pblank.library.formats.exporting import unguarded
from p2pblank.library.formats.names import folded
from p2pblank.library.formats.reading import Reading, Record, UnclearColumns, quoted, share
from p2pblank.library.formats.tables.delimited import Row
from p2pblank.text import listed

ROWS_TO_JUDGE_BY = 500
_SAMPLE_ROWS = 5


@dataclass
class FileTable:
    header: list[str]
    """Empty where there is none."""
    rows: list[Row]
    mapping: dict[str, int] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    @property
    def columns(self) -> list[str]:
        width = max(row.width for row in [Row(0, self.header), *self.rows[:ROWS_TO_JUDGE_BY]])
        return [Row(0, self.header).cell(n).strip() or str(n + 1) for n in range(width)]

    def values(self, column: int | None) -> list[str]:
        """The filled cells at the top of a column."""
        cells = (row.cell(column).strip() for row in self.rows[:ROWS_TO_JUDGE_BY])
        return [cell for cell in cells if cell]

    def share(self, column: int | None, test: Callable[[str], object]) -> float:
        return share(self.values(column), test)

    def length(self, column: int) -> float:
        return len("".join(values := self.values(column))) / max(len(values), 1)

    def spare_columns(self) -> list[int]:
        """Those that hold something, and neither a field nor a running number."""
        filled = [n for n in range(len(self.columns)) if self.values(n)]
        if len(filled) > 2 and is_running_number(self.values(filled[0])):
            del filled[0]
        return [n for n in filled if n not in self.mapping.values()]

    def records(self) -> Iterator[Record]:
        for row in self.rows:
            cells = {name: unguarded(row.cell(n)) for name, n in self.mapping.items()}
            yield Record(row.line, row.flaw, **cells)

    def choose(self, choices: Mapping[str, str], fields: Sequence[str]) -> None:
        """What the user says of the columns goes before what the header says."""
        names = [folded(name) for name in self.header]
        chosen: dict[str, int] = {}
        for name, column in choices.items():
            if name not in fields:
                known = f"The fields are {', '.join(fields)}."
                raise Problem(f"There is no field called {quoted(name)}.", known)
            self.mapping.pop(name, None)
            if column.isdecimal() and len(column) < 9 and 1 <= int(column) <= len(self.columns):
                chosen[name] = int(column) - 1
            elif column in self.header:
                chosen[name] = self.header.index(column)
            elif folded(column) and folded(column) in names:
                chosen[name] = names.index(folded(column))
            elif column.lower() not in ("none", ""):
                raise self.unclear(f"The file has no column {quoted(column)}.", name)
        self.mapping = {f: n for f, n in self.mapping.items() if n not in chosen.values()} | chosen

    def warn_of(self, unread: list[int]) -> None:
        if unread:
            names = listed(quoted(self.columns[n]) for n in unread[:12])
            self.warnings.append(f"Columns that were left out: {names}.")

    def show_in(self, reading: Reading[Any]) -> Reading[Any]:
        reading.warnings += [words for words in self.warnings if words not in reading.warnings]
        if not reading.columns:
            reading.columns, reading.mapping = self.columns, self.mapping
            cells = range(len(reading.columns))
            reading.sample = [[row.cell(n) for n in cells] for row in self.rows[:_SAMPLE_ROWS]]
        return reading

    def unclear(self, cause: str, field: str) -> UnclearColumns:
        names = ", ".join(map(quoted, self.columns[:12]))
        step = f"Name it with --column {field}=COLUMN; the columns are {names}."
        return UnclearColumns(cause, step, self.show_in(Reading("")))


def is_running_number(values: list[str]) -> bool:
    """It may begin again with each round."""
    numbers = [value.strip("#.)Q") for value in values]
    if len(numbers) < 2 or not all(number.isdecimal() and len(number) < 9 for number in numbers):
        return False
    steps = [int(b) - int(a) for a, b in pairwise(numbers) if b != "1" or a == "1"]
    return steps.count(1) >= max(1, 0.8 * len(steps))
