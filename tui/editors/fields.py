"""Text fields that somebody else can write in while this player types."""

import asyncio
from collections.abc import Callable

from textual import events
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Checkbox, Input, Label, TextArea
from textual.widgets.input import Selection as LineSelection
from textual.widgets.text_area import Document, Selection

from p2pblank.games.contract.fields import carried
from p2pblank.text import printable


class Line(Input):
    sent = ""
    """What the presenter last knew it to hold."""

    def __init__(self, id: str, placeholder: str, pasted: Callable[["Line", str], None]) -> None:
        super().__init__(placeholder=placeholder, id=id, compact=True, select_on_focus=False)
        self.pasted = pasted

    @property
    def words(self) -> str:
        return self.value

    def replace(self, text: str, start: int, end: int) -> None:
        super().replace(printable(text), start, end)  # what is pasted may hold escape codes

    def on_paste(self, event: events.Paste) -> None:
        """Several lines go to the presenter as they are, and it says what becomes of them."""
        if len(event.text.splitlines()) > 1:
            event.prevent_default().stop()
            start, end = sorted(self.selection)
            tail = self.value[end:]
            self.pasted(self, self.value[:start] + event.text + tail)
            self.cursor_position = len(self.value.removesuffix(tail))

    def start(self, words: str) -> None:
        self.value = printable(words).replace("\n", " ")
        self.cursor_position = len(self.value)

    def merge(self, words: str) -> None:
        """Shows other words, with the cursor still beside the letter that it was at."""
        old, selection = self.value, self.selection
        self.start(words)
        self.selection = LineSelection(*(carried(at, old, self.value) for at in selection))


class Paragraph(TextArea):
    sent = ""
    BINDINGS = [
        Binding("ctrl+j", "new_line", "New line", show=False, priority=True, id="text.new_line")
    ]

    def __init__(self, id: str, placeholder: str = "") -> None:
        super().__init__(placeholder=placeholder, id=id, compact=True, highlight_cursor_line=False)

    @property
    def words(self) -> str:
        return self.text

    def start(self, words: str) -> None:
        self.load_text(printable(words))  # forgets undo, which would take back others' words too
        self.move_cursor(self.document.end)

    def merge(self, words: str) -> None:
        """Shows other words, with the cursor still beside the letter that it was at."""
        old, selection = Document(self.text), self.selection
        self.start(words)
        new = Document(self.text)
        ends = (carried(old.get_index_from_location(at), old.text, new.text) for at in selection)
        self.selection = Selection(*map(new.get_location_from_index, ends))

    async def action_new_line(self) -> None:
        await caught_up(self)
        self.insert("\n")


class FieldRow(HorizontalGroup):
    """Fields with their name to the left."""

    DEFAULT_CSS = """
    FieldRow {
        margin-bottom: 1;
        & > Label { width: auto; min-width: 7; padding-right: 1; color: $text-muted; }
        &:focus-within > Label { color: $text; text-style: bold underline; }
        Line, Paragraph { width: 1fr; padding: 0; background: $panel; scrollbar-size-vertical: 1; }
        Checkbox { margin-left: 1; background: transparent; }
    }
    """

    def __init__(self, name: str, *fields: Widget, id: str | None = None) -> None:
        super().__init__(Label(name), *fields, id=id)

    def on_click(self, event: events.Click) -> None:
        if isinstance(event.widget, Label):
            next((field for field in self.query("*") if field.focusable), self).focus()


class Tick(Checkbox):
    """A checkbox whose state shows without colour."""

    def __init__(self, label: str, id: str) -> None:
        super().__init__(label, id=id, compact=True)

    @property
    def _button(self) -> Content:
        return Content("[x]" if self.value else "[ ]")


async def caught_up(field: Widget | None) -> None:
    """Waits for letters already typed: a priority key overtakes them when typing is quick."""
    done = asyncio.Event()
    if isinstance(field, Line | Paragraph) and field.call_later(done.set):
        await done.wait()
