"""Draws any form, field under field. A kind that has a layout of its own builds on this."""

import asyncio
from collections.abc import Iterator

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Button, Checkbox, Footer, Input, Static, TextArea

from p2pblank.errors import Problem
from p2pblank.games.contract.page import form as fields
from p2pblank.games.contract.page.common import Action
from p2pblank.library.disk import read_file, write_file
from tui.editors.fields import FieldRow, Line, Paragraph, Tick, caught_up
from tui.plain import plain, plain_line, toast
from tui.shell.page_screen import ActionButtons, PageScreen
from tui.widgets.card import CardFace
from tui.widgets.file_picker import FilePicker, where_to_write

_LARGEST_FILE = 256 << 20


class FieldsScreen(PageScreen):
    DEFAULT_CSS = """
    FieldsScreen {
        #heading { height: 1; background: $primary; color: $text; text-style: bold; padding: 0 1; }
        #sheet { padding: 1 1 0 1; max-width: 150; max-height: 27; }
        #writing { padding-right: 2; }
        #writing > Button { margin-bottom: 1; }
        #showing { width: auto; }
        #caption { width: 36; height: 1fr; color: $text-muted; }
        #advice { height: 2; padding: 0 1; max-width: 150; color: $text-muted; }
        #advice.-warn { color: $text-warning; }
        #advice.-bad { color: $text-error; text-style: bold; }
        #buttons { padding: 0 1 1 1; }
        .long { height: 1fr; min-height: 2; max-height: 12; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.texts: dict[str, Line | Paragraph] = {}
        self.ticks: dict[str, Tick] = {}
        self._painted: tuple[str, int] = ("", 0)

    def widget(self, id: str) -> Widget:
        match next((field for field in self.form.fields if field.id == id), id):
            case fields.TextField(is_long=True) as field:
                return self.texts.setdefault(id, Paragraph(id, field.hint))
            case fields.TextField() as field:
                return self.texts.setdefault(id, Line(id, field.hint, self._send))
            case fields.TickField() as field:
                return self.ticks.setdefault(id, Tick(field.label, id))
            case fields.UploadField(label=label) | fields.DownloadField(label=label):
                return Button(plain_line(label), id=id, action=f"screen.file('{id}')", compact=True)
            case fields.ProseField(blocks=blocks):
                return Static(plain("\n".join(words for _, words in blocks)))
        return Static("Ctrl+O opens this in the browser, where it can be done.")

    def rows(self) -> Iterator[Widget]:
        for field in self.form.fields:
            if isinstance(field, fields.TextField):
                yield FieldRow(field.label, self.widget(field.id)).set_class(field.is_long, "long")
            else:
                yield self.widget(field.id)

    def compose(self) -> ComposeResult:
        yield Static(id="heading")
        with Horizontal(id="sheet"):
            yield Vertical(*self.rows(), id="writing")
            yield Vertical(CardFace(None), Static(id="caption"), id="showing")
        yield Static(id="advice")
        yield self.buttons()
        yield Footer()

    def buttons(self) -> ActionButtons:
        listed = self._listed()
        return ActionButtons(listed, primary=listed[0].id, id="buttons")

    def _listed(self) -> list[Action]:
        """A phone has room for the first few, and here Done goes last, beside its key."""
        first, *others = (action for action in self.page.actions if action.listed)
        return [first, *sorted(others, key=lambda action: action.id == "done")]

    def paint(self) -> None:
        form = self.form
        is_fresh = form.id != self._painted[0]
        for field in form.fields:
            if isinstance(field, fields.TextField) and (text := self.texts.get(field.id)):
                # Letters that are not sent yet stay, and the presenter merges them.
                if is_fresh or text.sent == text.words != field.value:
                    (text.start if is_fresh else text.merge)(field.value)
                    text.sent = text.words
            elif isinstance(field, fields.TickField) and (tick := self.ticks.get(field.id)):
                with tick.prevent(Checkbox.Changed):
                    tick.value = field.is_on
        if (form.id, form.refusals) != self._painted:
            self._painted = form.id, form.refusals
            self.set_focus(self.query_one(f"#{form.focus}" if form.focus else "Button"))
        self.query_one("#heading", Static).update(plain_line(form.title), layout=False)
        advice = self.query_one("#advice", Static)
        advice.update(plain(form.advice), layout=False)
        advice.set_class(form.tone == "warn", "-warn").set_class(form.tone == "bad", "-bad")
        self.query_one("#caption", Static).update(plain(form.caption), layout=False)
        self.query_one("#showing").display = form.preview is not None
        if (face := self.query_one(CardFace)).card != form.preview:
            face.show(form.preview)
        self.query_one(ActionButtons).show(self._listed())

    async def action_offer(self, name: str) -> None:
        await self.catch_up()
        await super().action_offer(name)

    def on_key(self, event: events.Key) -> None:
        """A letter gets here only if it was typed while the screen was still opening."""
        if event.is_printable and isinstance(self.focused, Line | Paragraph):
            event.stop()
            self.focused.post_message(events.Key(event.key, event.character))

    async def action_tick(self, id: str) -> None:
        await self.catch_up()
        self.act(id, not self.ticks[id].value)

    async def catch_up(self) -> None:
        await caught_up(self.focused)
        self._take_typing()

    @on(Input.Changed)
    @on(TextArea.Changed)
    def _take_typing(self) -> None:
        for text in self.texts.values():
            if text.words != text.sent:
                self._send(text, text.words)

    def _send(self, text: Line | Paragraph, words: str) -> None:
        was, text.sent = text.sent, text.words
        self.act(text.id or "", fields.Typing(was, words))

    @on(Checkbox.Changed)
    def _ticked(self, event: Checkbox.Changed) -> None:
        self.act(event.checkbox.id or "", event.value)

    @work
    async def action_file(self, id: str) -> None:
        field, ask = next(f for f in self.form.fields if f.id == id), self.app.push_screen_wait
        try:
            if isinstance(field, fields.DownloadField):
                await self._save(field.file)
            elif isinstance(field, fields.UploadField) and (
                path := await ask(FilePicker(field.label, suffixes=field.suffixes))
            ):
                data = await asyncio.to_thread(read_file, path, _LARGEST_FILE)
                self.act(id, fields.File(path.name, data))
        except Problem as problem:
            toast(self.app, str(problem), "warning")

    async def _save(self, file: fields.File) -> None:
        if path := await where_to_write(self.app.push_screen_wait, file.name):
            await asyncio.to_thread(write_file, path, file.data)
            toast(self.app, f"Wrote {path}.")


class FormScreen(FieldsScreen):
    BINDINGS = [Binding("escape", "leave", "Back", priority=True, id="form.leave")]

    async def action_leave(self) -> None:
        await self.action_offer("back" if "back" in self.offers else "done")

    async def on_input_submitted(self) -> None:
        await self.action_offer(self.form.submit)
