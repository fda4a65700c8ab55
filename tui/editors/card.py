"""The screen in which a card is written."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, HorizontalGroup, Vertical
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Button, Checkbox, Footer, Input, Static, TextArea

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.describing import describe
from tui.editors.advice import ADVICE, advice_for
from tui.editors.card_form import CardForm
from tui.editors.fields import caught_up
from tui.editors.picture import PictureEditor
from tui.editors.routine import RoutineEditor
from tui.plain import plain, plain_line
from tui.widgets.card import CardFace
from tui.widgets.dialogs import Confirm


class CardEditor(Screen[Card | None]):
    """Writes one card and gives it back, as for a blank in mid-game. None if it is given up.

    To write in a deck, see `DeckCardEditor`.
    """

    HELP = """\
# Writing a card
A card can say anything. **Enter** moves on a field, and **Ctrl+J** starts a new line of text.

- **Points** can be written `3`, `+2`, `2 pts` or `-1,000`, or left out.
- A card with points stays on the table. **Keep** makes one without points stay too.
- **Tags** name its themes, for cards like "all cats are worth double".
- **Steps** are table operations that carry it out. They are optional, and the text rules.

## Advice
""" + "".join(f"- {line}\n" for line in ADVICE)

    DEFAULT_CSS = """
    CardEditor {
        #heading { height: 1; background: $primary; color: $text; text-style: bold; padding: 0 1; }
        #desk { padding: 1 1 0 1; max-width: 150; max-height: 27; }
        #writing { padding-right: 2; }
        #showing { width: auto; }
        #routine { width: 36; height: 1fr; color: $text-muted; }
        #advice { height: 2; padding: 0 1; max-width: 150; color: $text-muted; }
        #advice.-fault { color: $text-error; text-style: bold; }
        #buttons { padding: 0 1 1 1; }
        #buttons Button { margin-right: 2; min-width: 12; background: $panel; }
        #buttons Button:first-child { background: $primary; color: $text; }
        &.-wide.-tall CardFace { width: 68; height: 23; }
        &.-wide.-tall #routine { width: 68; }
    }
    """
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (116, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (31, "-tall")]  # noqa: RUF012
    AUTO_FOCUS = "#title"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave", "Back", priority=True, id="card_editor.leave"),
        Binding("enter", "advance", show=False, priority=True, id="card_editor.advance"),
        Binding("ctrl+s", "finish", "Done", priority=True, id="card_editor.finish"),
        Binding("ctrl+g", "picture", "Picture", id="card_editor.picture"),
        Binding("ctrl+r", "steps", "Steps", id="card_editor.steps"),
    ]

    def __init__(self, card: Card | None = None, *, author: str = "") -> None:
        super().__init__()
        self.card = card or Card(author=author)
        self._written = 0
        self._refused = ""
        self._form = CardForm()
        self._face = CardFace(self.card)
        self._side_editor: PictureEditor | RoutineEditor | None = None

    def compose(self) -> ComposeResult:
        yield Static(id="heading")
        with Horizontal(id="desk"):
            with Vertical(id="writing"):
                yield from self._fields()
            with Vertical(id="showing"):
                yield self._face
                yield Static(id="routine")
        yield Static(id="advice")
        with HorizontalGroup(id="buttons"):
            for action, label in self._buttons().items():
                yield Button(label, id=action, action=f"screen.{action}", compact=True)
        yield Footer()

    def on_mount(self) -> None:
        self._form.show(self.card)
        self._refresh()

    async def action_advance(self) -> None:
        field = self.focused
        if isinstance(field, Button):  # at once, or quick letters would arrive before the next card
            await self.run_action(field.id or "")
            return
        await caught_up(field)
        if (fault := self._form.fault()) and fault[0] is field:
            self._is_sound()
            return
        following = {"title": "#points", "points": "#text"}.get((field and field.id) or "")
        self.set_focus(self.query_one(following) if following else self.query(Button).first())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "advance" or isinstance(self.focused, Button | Input | TextArea)

    async def action_finish(self) -> None:
        await caught_up(self.focused)
        if self._is_sound() and self.is_active:
            self.dismiss(None if self.card.is_blank else self.card)

    async def action_leave(self) -> None:
        def leave(sure: bool | None) -> None:
            if sure:
                self.dismiss(None)

        await caught_up(self.focused)
        self._take_typing()
        if self.card.is_blank:
            leave(True)
        else:
            self.app.push_screen(Confirm("Throw away what you wrote?", "Throw away"), leave)

    def action_picture(self) -> None:
        self._open(PictureEditor(self.card, lambda picture: self._amend(picture=picture)))

    def action_steps(self) -> None:
        self._open(RoutineEditor(self.card, lambda routine: self._amend(routine=routine)))

    def _fields(self) -> Iterator[Widget]:
        yield self._form

    def _buttons(self) -> dict[str, str]:
        return {"finish": "Done", "picture": "Picture", "steps": "Steps", "leave": "Back"}

    def _heading(self) -> str:
        return "Write a card"

    def _save(self, was: Card) -> None:
        """Called after each change that this player makes to the card."""

    def _open(self, editor: PictureEditor | RoutineEditor) -> None:
        if self.is_active:
            self._side_editor = editor
            self.app.push_screen(editor)

    @on(Input.Changed)
    @on(TextArea.Changed)
    @on(Checkbox.Changed, "#keep")
    def _take_typing(self) -> None:
        self._amend()

    def _amend(self, **fields: object) -> None:
        was, self.card = self.card, replace(self._form.typed_on(self.card), **fields)
        if self.card != was:
            self._save(was)
        self._refresh()

    def on_descendant_focus(self) -> None:
        self._advise()

    def _refresh(self) -> None:
        self._face.show(self.card)
        self.query_one("#heading", Static).update(plain_line(self._heading()), layout=False)
        steps = "; ".join(map(describe, self.card.routine))
        self.query_one("#routine", Static).update(plain(steps and f"Steps: {steps}"), layout=False)
        self._advise()
        if self._side_editor and self._side_editor.is_attached:
            self._side_editor.show(self.card)

    def _is_sound(self) -> bool:
        self._take_typing()
        if fault := self._form.fault():
            self._refused = fault[0].words
            self.set_focus(fault[0])
            self._advise()
        return fault is None

    def _advise(self) -> None:
        fault, points = self._form.fault(), self._form.fields["points"]
        if fault and fault[0] is points is self.focused and points.words != self._refused:
            fault = None  # "+" is on its way to being a value
        advice = self.query_one("#advice", Static)
        words = str(fault[1]) if fault else advice_for(self.card, self._written)
        advice.update(plain(words), layout=False)
        advice.set_class(fault is not None, "-fault")
