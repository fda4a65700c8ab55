"""Picks a file by typing its path or by walking the folders.

textual-fspicker takes no dragged file, and lets a file's name send escapes to the terminal.
"""

import os
import re
from asyncio import to_thread
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlparse
from urllib.request import url2pathname

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Button, Input

from tui.widgets.dialogs import Confirm, Dialog
from tui.widgets.rows import Column, Rows

_WHOLE_FOLDER = "./  (all in this folder)"


class FilePicker(Dialog[Path | None]):
    """With a `file_name` it picks where to write one; without, a file that is there."""

    DEFAULT_CSS = """
    FilePicker #dialog { width: 76; }
    FilePicker Rows { height: 45vh; }
    """
    AUTO_FOCUS = "Input"
    BINDINGS = [
        Binding("down", "app.focus_next", show=False, id="picker.to_list"),
        Binding("enter", "pick", show=False, id="picker.pick"),
    ]

    def __init__(
        self,
        question: str,
        file_name: str = "",
        suffixes: tuple[str, ...] = (),
        *,
        or_folder: bool = False,
    ) -> None:
        super().__init__(question, None)
        self._file_name, self._suffixes = file_name, suffixes
        self._folder, self._or_folder = Path.cwd(), or_folder
        self._input = Input(
            file_name, "Type a path, drag a file here, or pick below", select_on_focus=False
        )
        self._rows = Rows[str]([Column("")], lambda name: [name])

    def body(self) -> ComposeResult:
        yield self._input
        yield self._rows

    def buttons(self) -> dict[str, str]:
        return {"ok": "Save" if self._file_name else "Open", "cancel": "Cancel"}

    def on_mount(self) -> None:
        self._open(self._folder)

    @on(Input.Submitted)
    @on(Button.Pressed, "#ok")
    def _submit(self) -> None:
        if typed := self._input.value.replace("\0", "").strip():
            self._take(self._folder / _dropped_path(typed))
        else:
            self.action_pick()

    @on(Rows.Picked)
    def action_pick(self) -> None:
        if self._rows.current == _WHOLE_FOLDER:
            self.answer(self._folder)
        elif name := self._rows.current:
            self._take(self._folder / name)

    def _take(self, path: Path) -> None:
        if os.path.isdir(path):  # noqa: PTH112 - Path's may raise
            self._input.value = self._file_name
            self._open(path.resolve())
        else:
            self.answer(path)

    @work(exclusive=True)
    async def _open(self, folder: Path) -> None:
        names = await to_thread(_names_in, folder)
        if self._suffixes:
            names = [name for name in names if name.lower().endswith(("/", *self._suffixes))]
        self._folder = folder
        shown = str(folder)
        self._rows.columns = [Column(shown if len(shown) < 66 else f"…{shown[-65:]}")]
        self._rows.show(["../", *[_WHOLE_FOLDER] * self._or_folder, *names], cursor=0)


async def where_to_write(
    ask: Callable[[Any], Awaitable[Any]], file_name: str, question: str = "Where is it to go?"
) -> Path | None:
    """It ends as `file_name` does. A file that is there already is asked about."""
    file_name, suffix = re.sub(r'[<>:"/\\|?*]', "-", file_name), "." + file_name.rpartition(".")[2]
    path: Path | None = await ask(FilePicker(question, file_name))
    if path is None:
        return None
    if path.suffix.lower() != suffix:
        path = path.parent / (path.name + suffix)
    replace = Confirm(f"{path.name} is there already. Replace it?", "Replace")
    return path if not await to_thread(os.path.exists, path) or await ask(replace) else None


def _dropped_path(text: str) -> str:
    """Terminals write a dropped file in quotes, with backslashes, or as a URL."""
    if text[0] == text[-1] in "'\"":
        text = text[1:-1]
    elif text.startswith("file:"):
        with suppress(ValueError):
            text = url2pathname(urlparse(text).path).replace("\0", "")
    elif os.sep == "/":
        text = re.sub(r"\\(.)", r"\1", text)
    return os.path.expanduser(text)  # noqa: PTH111 - Path's raises for an unknown user


def _names_in(folder: Path) -> list[str]:
    try:
        with os.scandir(folder) as entries:
            names = [f"{e.name}/" if e.is_dir() else e.name for e in entries if e.name[0] != "."]
    except OSError:
        return []
    return sorted(names, key=lambda name: (not name.endswith("/"), name.casefold()))
