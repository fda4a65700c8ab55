"""The forms that are a list to pick from: the settings, a card's steps, and the table's deck."""

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Button, Footer, OptionList, Static

from p2pblank.games.contract.page.form import Form, ListField, Row
from tui.plain import plain
from tui.shell.frame import Frame
from tui.shell.menu import Item, Menu
from tui.shell.page_screen import ActionButtons, PageScreen, offered
from tui.widgets.card import CardFace
from tui.widgets.dialogs import Dialog
from tui.widgets.rows import Column, Rows


def list_in(form: Form) -> ListField:
    return next((f for f in form.fields if isinstance(f, ListField)), ListField(id=""))


def _place(field: ListField) -> int:
    return next((at for at, row in enumerate(field.rows) if row.id == field.at), 0)


class _ListDialog(Dialog[None], PageScreen):
    DEFAULT_CSS = """
    _ListDialog Menu { height: auto; max-height: 55vh; margin: 1 0; }
    _ListDialog #meaning { height: 3; color: $text-muted; }
    """
    AUTO_FOCUS = "Menu"

    def __init__(self) -> None:
        super().__init__("", None)
        self._menu: Menu[str] = Menu()
        self._pointed = ""

    def body(self) -> ComposeResult:
        yield from (self._menu, Static(id="meaning"))

    def paint(self) -> None:
        field, meaning = list_in(self.form), self.query_one("#meaning", Static)
        self.query_one("#words", Static).update(plain(self.form.title))
        self._menu.show([(Item(row.label, *row.notes), row.id) for row in field.rows])
        if field.at != self._pointed:
            self._pointed, self._menu.highlighted = field.at, _place(field)
        meaning.update(plain(self.form.advice))
        meaning.display = bool(self.form.advice)

    def answer(self, result: None) -> None:
        self.act("done")

    @on(OptionList.OptionHighlighted)
    def _point(self) -> None:
        if self._menu.current not in (None, self._pointed):
            self._pointed = self._menu.current or ""
            self.act(list_in(self.form).id, self._pointed)

    async def action_offer(self, name: str) -> None:
        self._point()
        self._menu.focus()
        await super().action_offer(name)

    async def on_option_list_option_selected(self) -> None:
        await self.action_offer(list_in(self.form).pick)

    async def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id in self.offers:
            await self.action_offer(event.button.id or "")


class SettingsDialog(_ListDialog):
    HELP = "# Settings\nAnybody at the table can change them, and everybody sees it at once."
    DEFAULT_CSS = "SettingsDialog #dialog { width: 68; }"
    BINDINGS = [offered("space", "change", "Change", "settings.change")]

    def buttons(self) -> dict[str, str]:
        return {"cancel": "Done"}


class RoutineEditor(_ListDialog):
    HELP = """\
# Steps
Steps are the table operations that carry a card out. With them it plays itself, asking only for
what you left open, and bots can play it too. If the steps and the text disagree, the text rules.

- *A chosen player* is picked once, for all the card's steps. *Any player* is picked for one step.
- A step for *each player* is done once for each of them.
- A card that cancels may be played out of turn.
"""
    DEFAULT_CSS = "RoutineEditor #dialog { width: 74; } RoutineEditor Menu { min-height: 3; }"
    BINDINGS = [
        offered("a", "add", "Add", "routine.add"),
        offered("x,delete", "remove", "Remove", "routine.remove"),
        offered("u", "raise", "Move up", "routine.raise"),
    ]

    def buttons(self) -> dict[str, str]:
        return {"add": "Add (a)", "raise": "Up (u)", "remove": "Remove (x)", "cancel": "Done"}


class TableDeck(Frame[None], PageScreen):
    HELP = """\
# The table's deck
The newest cards come first. Open one to work on it: if somebody else has it open too, you see each
other's words and strokes as they come.

A card that is **left out** stays in the deck, and out of tonight's games. One that is **removed**
goes to the deck's box, from which **Decks** can bring it back.

Your own surprise cards are listed for you alone, unless friends share this laptop.
"""
    DEFAULT_CSS = "TableDeck Rows { width: 1fr; } TableDeck CardFace { margin: 1 1 0 1; }"
    BINDINGS = [
        offered("escape", "done", "Back", "library.back"),
        offered("enter", "edit", "Open", "table_deck.edit", show=False),
        offered("w", "write", "Write", "table_deck.write", show=False),
        offered("delete,x", "remove", "Remove", "table_deck.remove", key_display="x", show=False),
        offered("l", "leave_out", "Leave out tonight", "table_deck.leave_out", show=False),
        offered("t", "by_tag", "Leave out by tag", "table_deck.by_tag", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        columns = Column("Card"), Column("Pts", 4, is_number=True), Column("By", 10)
        self._rows = Rows[Row](columns, lambda row: (row.label, *row.notes))

    def compose(self) -> ComposeResult:
        yield Static(id="heading")
        yield Horizontal(self._rows, CardFace(None))
        yield ActionButtons(())
        yield Footer(compact=True, show_command_palette=False)

    def paint(self) -> None:
        field = list_in(self.form)
        self.head(self.form.title)
        if field.rows is not self._rows.items or not field.rows:
            self._rows.show(field.rows, field.if_empty, _place(field))
        self.query_one(CardFace).show(self.form.preview)
        self.query_one(ActionButtons).show(
            action for action in self.page.actions if action.listed and action.id != "done"
        )

    def on_rows_moved(self) -> None:
        field, row = list_in(self.form), self._rows.current
        if row and row.id != field.at:
            self.act(field.id, row.id)

    async def action_offer(self, name: str) -> None:
        self.on_rows_moved()
        await super().action_offer(name)

    async def on_rows_picked(self) -> None:
        await self.action_offer("edit")
