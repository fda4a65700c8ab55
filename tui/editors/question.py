"""The screen in which questions are written, one after another."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, Vertical, VerticalGroup
from textual.widget import Widget
from textual.widgets import Footer, Input, Static, TextArea

from tui.editors.fields import FieldRow
from tui.editors.form import FieldsScreen
from tui.editors.lists import list_in
from tui.shell.menu import Item, Menu
from tui.shell.page_screen import offered
from tui.widgets.card import CardFace


class QuestionEditor(FieldsScreen):
    HELP = """\
# Writing questions
Type a question, **Enter**, its answer, **Enter**, and on to the next. All is saved as you type,
and nobody else sees a question until it is asked.

- A typed guess is right at once if it matches the answer but for case, accents or a leading
  "the". You judge all other guesses.
- **Also** takes further answers that are right at once, with `;` between them.
- **Exact** makes case and accents count, as for *CO* and *Co*.
- Yes/no and multiple-choice questions are allowed, but each miss helps the next player.
"""
    DEFAULT_CSS = """
    QuestionEditor {
        #page { padding: 1 1 0 1; max-width: 120; }
        #page #writing { padding-right: 0; }
        #page #showing { height: auto; padding-left: 1; }
        #page #caption { display: none; }
        #page #advice, #page #buttons { padding: 0; }
        FieldRow > Label { min-width: 10; }
        Paragraph { height: 3; }
        Menu { height: 1fr; margin-top: 1; }
    }
    """
    AUTO_FOCUS = "#question"
    BINDINGS = [
        offered("escape", "done", "Done", "question_editor.leave", priority=True),
        Binding("enter", "advance", "Next", priority=True, id="question_editor.advance"),
        Binding("ctrl+t", "tick('exact')", "Exact", id="question_editor.exact"),
        offered("ctrl+g", "picture", "Picture", "question_editor.picture"),
    ]

    def rows(self) -> Iterator[Widget]:
        yield FieldRow("Question", self.widget("question"))
        yield FieldRow("Answer", self.widget("answer"), self.widget("exact"))
        yield FieldRow("Also", self.widget("also"))

    def compose(self) -> ComposeResult:
        yield Static(id="heading")
        with Vertical(id="page"):
            with HorizontalGroup():
                yield VerticalGroup(*self.rows(), id="writing")
                yield Vertical(CardFace(None, small=True), Static(id="caption"), id="showing")
            yield Static(id="advice")
            yield self.buttons()
            yield Menu[str]()
        yield Footer()

    def paint(self) -> None:
        super().paint()
        self.query_one(Menu).show([(Item(row.label), row.id) for row in list_in(self.form).rows])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "advance":
            return isinstance(self.focused, Input | TextArea)
        return super().check_action(action, parameters)

    async def action_advance(self) -> None:
        if self.focused is self.texts["question"]:
            self.set_focus(self.texts["answer"])
        else:
            await self.action_offer("next")

    async def on_option_list_option_selected(self) -> None:
        if row := self.query_one(Menu).current:
            earlier = list_in(self.form)
            self.act(earlier.id, row)
            await self.action_offer(earlier.pick)
