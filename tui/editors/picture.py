"""The screen in which a card's picture is drawn."""

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalGroup
from textual.widgets import Button, Footer, Static

from p2pblank.games.cards.picture import COLOURS
from p2pblank.games.cards.sketch import Sketch, Tool
from tui.editors.canvas import Canvas, Paints
from tui.editors.photo import ask_for_photo
from tui.plain import plain_line
from tui.shell.page_screen import PageScreen
from tui.widgets.card import CardFace
from tui.widgets.dialogs import Choose, Prompt

_TOOLS: dict[Tool, tuple[str, str]] = {
    "pen": ("p", "Drag, or Space for a dot. Enter puts the pen down for the arrows."),
    "eraser": ("e", "Drag, or Space for a dot. Enter holds it down for the arrows."),
    "line": ("l", "Drag, or Space at each end."),
    "fill": ("f", "Click, or Space, in a patch of one colour."),
    "text": ("t", "Move the words into place, then click or Space."),
}
_UNDER_INK = "Its full-size picture is shown in place of these pixels. B draws on that."
_COMMANDS = {"colour": "c", "undo": "u", "clear": "x", "import": "i"}


class PictureEditor(PageScreen):
    HELP = """\
# Drawing
Drag with the mouse; its right button rubs out. By keyboard, the arrows move and **Space** draws.
**Enter** puts the pen down, so that the arrows draw, and lifts it again.

Pick a tool by the letter beside it, and a colour with **C**, or with **[** and **]**.
**Undo** takes back your own strokes and leaves other people's.

**B** opens the card in your browser, to draw at full size.

**Import** reads a PNG or JPEG, such as a photo of a paper card. Bold drawings come out best.
"""
    DEFAULT_CSS = """
    PictureEditor {
        #heading { background: $primary; color: $text; text-style: bold; padding: 0 1; }
        #easel, #tools { width: auto; }
        #tools { margin: 1 1 0 1; }
        #tools Button { width: 12; min-width: 12; text-align: left; content-align: left middle; }
        #tools .-chosen { text-style: bold reverse; }
        #colour, #done { margin-top: 1; }
        #hint { padding: 0 1; color: $text-muted; }
        CardFace { display: none; margin-top: 1; }
        &.-wide CardFace, &.-huge CardFace { display: block; }
        &.-wider.-short CardFace { display: block; }
        &.-wider.-tall Canvas, &.-huge.-tall Canvas { width: 130; height: 34; }
        &.-wider.-tall Paints, &.-huge.-tall Paints { width: 128; height: 2; }
    }
    """
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (116, "-wide"), (144, "-wider"), (180, "-huge")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (40, "-tall")]
    AUTO_FOCUS = "Canvas"
    BINDINGS = [
        Binding("escape", "done", "Done", id="picture.done"),
        *(
            Binding(key, f"tool('{tool}')", tool.title(), show=False, id=f"picture.{tool}")
            for tool, (key, _) in _TOOLS.items()
        ),
        *(
            Binding(key, command, command.title(), show=False, id=f"picture.{command}")
            for command, key in _COMMANDS.items()
        ),
        Binding("b", "app.browser", "Draw in the browser", id="picture.browser"),
        Binding("ctrl+z", "undo", "Undo", show=False, id="picture.undo_too"),
        Binding("left_square_bracket", "cycle(-1)", show=False, id="picture.previous_colour"),
        Binding("right_square_bracket", "cycle(1)", "Next colour", id="picture.next_colour"),
    ]

    def __init__(self) -> None:
        super().__init__()
        # Called at once, since a stroke from elsewhere could overtake a message.
        self._sketch = Sketch(lambda picture: self.act("paint", picture))
        self._canvas = Canvas(self._sketch, self._refresh)
        self._face = CardFace(None)

    def compose(self) -> ComposeResult:
        yield Static(id="heading")
        with Horizontal():
            with VerticalGroup(id="easel"):
                yield self._canvas
                yield Paints()
            with VerticalGroup(id="tools"):
                for tool, (key, _) in _TOOLS.items():
                    yield _button(f"{key} {tool.title()}", tool, f"tool('{tool}')")
                for command, key in _COMMANDS.items():
                    yield _button(f"{key} {command.title()}", command, command)
                yield _button("  Done", "done", "done")
            yield self._face
        yield Static(id="hint")
        yield Footer()

    def paint(self) -> None:
        self._sketch.picture = self.form.preview.picture if self.form.preview else ""
        self._face.show(self.form.preview)
        self._refresh()

    def action_done(self) -> None:
        if self.is_active:
            self.act("done")

    def action_tool(self, tool: Tool) -> None:
        if tool == "text":
            question, check = "Stamp what? About 8 letters fit.", self._sketch.take_up_stamp
            prompt = Prompt(question, self._sketch.words, check=check)
            self.app.push_screen(prompt, lambda _: self._refresh())
        else:
            self._sketch.take_up(tool)
            self._refresh()

    def action_colour(self) -> None:
        names = [(name.title(), colour) for colour, name in enumerate(COLOURS)]
        self.app.push_screen(Choose("Which colour?", names, first=self._sketch.colour), self._dip)

    def action_cycle(self, step: int) -> None:
        self._dip((self._sketch.colour + step) % len(COLOURS))

    @on(Paints.Picked)
    def _picked(self, event: Paints.Picked) -> None:
        self._dip(event.colour)

    def action_undo(self) -> None:
        self._sketch.undo()

    def action_clear(self) -> None:
        self._sketch.replace("")
        self._refresh()

    @work(exclusive=True)
    async def action_import(self) -> None:
        if picture := await ask_for_photo(self._canvas):
            self._sketch.replace(picture)

    def _dip(self, colour: int | None) -> None:
        if colour is not None:
            self._sketch.dip(colour)
            self._refresh()

    def _refresh(self) -> None:
        sketch = self._sketch
        self._canvas.refresh()
        state = " · down" if sketch.held else ""
        heading = f"Picture · {list(COLOURS)[sketch.colour]} · {sketch.tool}{state}"
        self.query_one("#heading", Static).update(plain_line(heading))
        is_hidden = self.form.preview and self.form.preview.image
        hint = _UNDER_INK if is_hidden else _TOOLS[sketch.tool][1]
        self.query_one("#hint", Static).update(plain_line(hint))
        self.query_one(Paints).colour = sketch.colour
        for button in self.query(Button):
            button.set_class(button.id == sketch.tool, "-chosen")


def _button(label: str, id: str, action: str) -> Button:
    button = Button(label, id=id, action=f"screen.{action}", compact=True)
    button.can_focus = False  # the arrows and Space always reach the paper
    return button
