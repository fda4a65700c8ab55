"""A file as it was read, with a way to say which column is which."""

from asyncio import to_thread
from collections.abc import Mapping, Sequence
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widgets import Button, Static

from p2pblank.library.formats import FORMATS
from p2pblank.library.imports import ImportedFile
from p2pblank.text import counted
from tui.library.screen import LibraryScreen, errand
from tui.plain import plain
from tui.widgets.dialogs import Choose, Notice, Prompt
from tui.widgets.rows import Column, Rows

_SKIPS_SHOWN = 200
_SEPARATORS = {"Comma": ",", "Semicolon": ";", "Tab": "\t", "Bar": "|"}


class ImportScreen(LibraryScreen[bool | None]):
    """Says yes once the player is content with how the file is read."""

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
    BINDINGS = [
        Binding("enter", "accept", "Import", id="import.accept"),
        Binding("c", "columns", "Columns", id="import.columns"),
        Binding("o", "options", "Options", id="import.options"),
        Binding("s", "skipped", "Skipped rows", id="import.skipped"),
    ]

    def __init__(self, file: ImportedFile[Any], columns: Sequence[Column]) -> None:
        super().__init__(file.path.name)
        self._file, self._rows = file, Rows(columns, file.cells)

    def body(self) -> ComposeResult:
        yield Static(id="mapping")
        yield Static(id="trouble")
        yield self._rows
        with HorizontalGroup(id="buttons"):
            for action, label in (("accept", "Import"), ("columns", "Columns"), ("back", "Cancel")):
                yield Button(label, id=action, action=f"screen.{action}", compact=True)

    @errand
    async def on_mount(self) -> None:
        await self._read()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        reading = self._file.reading
        needs = {"accept": reading.items, "columns": reading.columns, "skipped": reading.skipped}
        return bool(needs.get(action, True))

    def action_accept(self) -> None:
        self.close(True)

    @errand
    async def action_skipped(self) -> None:
        skipped = self._file.reading.skipped[:_SKIPS_SHOWN]
        await self.ask(Notice("\n".join(f"Line {line}: {reason}" for line, reason in skipped)))

    @errand
    async def action_columns(self) -> None:
        columns, sources = self._file.reading.columns, self._sources()
        fields = [(sources.get(field, field), field) for field in self._file.fields]
        if not (field := await self.ask(Choose("Which field is to change?", fields))):
            return
        first = [*next(iter(self._file.reading.sample), []), *[""] * len(columns)]
        choices = [(f"{name}: {first[n]}"[:50], str(n + 1)) for n, name in enumerate(columns)]
        question = f"Which column holds the {field}?"
        if column := await self.ask(Choose(question, [*choices, ("None of them", "none")])):
            chosen = self._file.options.columns.items()
            others = {f: c for f, c in chosen if c != column or c == "none"}
            await self._read(columns=others | {field: column})

    @errand
    async def action_options(self) -> None:
        choices: list[tuple[str, Mapping[str, object] | str]] = [
            ("The first row names the columns", {"header": True}),
            ("No row names the columns", {"header": False}),
            *((f"{name} between cells", {"separator": s}) for name, s in _SEPARATORS.items()),
            ("Another encoding…", "encoding"),
            ("Another format…", "format"),
            ("Tell it all from the file again", {}),
        ]
        match await self.ask(Choose("How is the file to be read?", choices)):
            case "encoding":
                if encoding := await self.ask(Prompt("Which encoding?", placeholder="cp1252")):
                    await self._read(encoding=encoding)
            case "format":
                if format := await self.ask(Choose("Which format?", [(f, f) for f in FORMATS])):
                    await self._read(format=format)
            case dict(changes):
                await self._read(**changes)

    async def _read(self, **changes: object) -> None:
        self.tell("Reading…")
        notes = await to_thread(self._file.try_reading, **changes)
        self.tell("")
        reading = self._file.reading
        read_as = f" · {counted(len(reading.items), self._file.noun)} · read as {reading.format}"
        self.head(self._file.path.name + (read_as if reading.format else ""))
        sources = "   ".join(self._sources().values())
        for name, words in (("#mapping", sources), ("#trouble", "\n".join(notes))):
            self.query_one(name, Static).update(plain(words))
            self.query_one(name).display = bool(words)
        self._rows.show(reading.items, "Nothing can be read yet.", cursor=0)
        self.refresh_bindings()

    def _sources(self) -> dict[str, str]:
        columns = self._file.columns()
        return {f: f'{f} ← "{columns[f]}"' for f in self._file.fields if f in columns}
