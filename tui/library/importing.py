"""A file as it was read, with a way to say which column is which."""

import re
from asyncio import to_thread
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Button, Static

from p2pblank.errors import Problem
from p2pblank.library.formats import FORMATS, Reading, ReadOptions, UnclearColumns, WrongKind
from p2pblank.text import counted
from tui.library.screen import LibraryScreen, errand
from tui.plain import plain
from tui.widgets.dialogs import Choose, Notice, Prompt
from tui.widgets.rows import Column, Rows

T = TypeVar("T")

_SKIPS_SHOWN = 200
_NAMES_A_FLAG = re.compile(r"(?<=\. )[^.]* --(?:column|encoding|format|(?:no-)?header|separator).*")
_SEPARATORS = {"Comma": ",", "Semicolon": ";", "Tab": "\t", "Bar": "|"}


@dataclass(frozen=True)
class Kind(Generic[T]):
    """What is being imported: cards or questions."""

    noun: str
    fields: Sequence[str]
    columns: Sequence[Column]
    cells: Callable[[T], Sequence[str]]
    read: Callable[[bytes, ReadOptions], Reading[T]]


class ImportScreen(LibraryScreen[list[T] | None]):
    """Gives the items that were read, once the player is content with them."""

    HELP = """\
# Importing a file
The list shows the file as it will come in. If that looks wrong, **C** says which column holds
what, and **O** sets the header row, the separator, the encoding or the format.

Rows that cannot be read are left out, and **S** lists them by line. Importing the same file again
adds nothing.
"""
    DEFAULT_CSS = """
    ImportScreen {
        #mapping { padding: 0 1; max-height: 3; color: $text-muted; }
        #trouble { padding: 0 1; max-height: 6; color: $text-warning; }
        Rows { margin: 1 0; }
    }
    """
    AUTO_FOCUS = "Rows"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", "Import", id="import.accept"),
        Binding("c", "columns", "Columns", id="import.columns"),
        Binding("o", "options", "Options", id="import.options"),
        Binding("s", "skipped", "Skipped rows", id="import.skipped"),
    ]

    def __init__(self, file_name: str, data: bytes, kind: Kind[T]) -> None:
        super().__init__()
        self._file_name, self._data, self._kind = file_name, data, kind
        self._options = ReadOptions()
        self._reading = Reading[T]("")
        self._rows = Rows[T](kind.columns, kind.cells)

    def body(self) -> ComposeResult:
        yield Static(id="mapping")
        yield Static(id="trouble")
        yield self._rows
        with HorizontalGroup(id="buttons"):
            for action, label in (("accept", "Import"), ("columns", "Columns"), ("back", "Cancel")):
                yield Button(label, id=action, action=f"screen.{action}", compact=True)

    @errand
    async def on_mount(self) -> None:
        self.head(self._file_name)
        await self._read(self._options)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        reading = self._reading
        needs = {"accept": reading.items, "columns": reading.columns, "skipped": reading.skipped}
        return bool(needs.get(action, True))

    def action_accept(self) -> None:
        self.close(self._reading.items)

    @errand
    async def action_skipped(self) -> None:
        skipped = self._reading.skipped[:_SKIPS_SHOWN]
        await self.ask(Notice("\n".join(f"Line {line}: {reason}" for line, reason in skipped)))

    @errand
    async def action_columns(self) -> None:
        columns, mapping = self._reading.columns, self._reading.mapping
        fields = [
            (_source_of(field, self._reading) if field in mapping else field, field)
            for field in self._kind.fields
        ]
        if not (field := await self.ask(Choose("Which field is to change?", fields))):
            return
        first = [*next(iter(self._reading.sample), []), *[""] * len(columns)]
        choices = [(f"{name}: {first[n]}"[:50], str(n + 1)) for n, name in enumerate(columns)]
        question = f"Which column holds the {field}?"
        if column := await self.ask(Choose(question, [*choices, ("None of them", "none")])):
            others = {f: c for f, c in self._options.columns.items() if c != column or c == "none"}
            await self._read(replace(self._options, columns=others | {field: column}))

    @errand
    async def action_options(self) -> None:
        now = self._options
        choices: list[tuple[str, ReadOptions | str]] = [
            ("The first row names the columns", replace(now, header=True)),
            ("No row names the columns", replace(now, header=False)),
            *(
                (f"{name} between cells", replace(now, separator=s))
                for name, s in _SEPARATORS.items()
            ),
            ("Another encoding…", "encoding"),
            ("Another format…", "format"),
            ("Tell it all from the file again", ReadOptions()),
        ]
        match await self.ask(Choose("How is the file to be read?", choices)):
            case "encoding":
                if encoding := await self.ask(Prompt("Which encoding?", placeholder="cp1252")):
                    await self._read(replace(now, encoding=encoding))
            case "format":
                if format := await self.ask(Choose("Which format?", [(f, f) for f in FORMATS])):
                    await self._read(replace(now, format=format))
            case ReadOptions() as options:
                await self._read(options)

    async def _read(self, options: ReadOptions) -> None:
        self._options = options
        self.tell("Reading…")
        try:
            reading = await to_thread(self._kind.read, self._data, options)
            notes = list(map(_without_flags, reading.warnings))
            if reading.skipped:
                line, reason = reading.skipped[0]
                notes.append(
                    f"{counted(len(reading.skipped), 'row')} left out. Line {line}: {reason}"
                )
        except UnclearColumns as unclear:
            reading = Reading(
                "", columns=unclear.columns, mapping=unclear.mapping, sample=unclear.sample
            )
            notes = [f"{unclear.cause} Use Columns to say which is which."]
        except WrongKind as wrong:
            reading = Reading("")
            notes = [
                f"{wrong.cause} Import it under {'Decks' if wrong.holds_cards else 'Questions'}."
            ]
        except Problem as problem:
            reading, notes = Reading(""), [_without_flags(str(problem))]
        self._reading = reading
        self.tell("")
        read_as = f" · {counted(len(reading.items), self._kind.noun)} · read as {reading.format}"
        self.head(self._file_name + (read_as if reading.format else ""))
        mapped = (
            _source_of(field, reading) for field in self._kind.fields if field in reading.mapping
        )
        for name, words in (("#mapping", "   ".join(mapped)), ("#trouble", "\n".join(notes))):
            self.query_one(name, Static).update(plain(words))
            self.query_one(name).display = bool(words)
        self._rows.show(reading.items, "Nothing can be read yet.", cursor=0)
        self.refresh_bindings()


def _source_of(field: str, reading: Reading[Any]) -> str:
    return f'{field} ← "{reading.columns[reading.mapping[field]]}"'


def _without_flags(message: str) -> str:
    """The readers' advice is worded for the command line."""
    return _NAMES_A_FLAG.sub("Columns or Options can read it otherwise.", message)
