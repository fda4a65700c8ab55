"""The paper in the picture editor, and the paints beneath it."""

from collections.abc import Callable

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding
from textual.message import Message
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from p2pblank.games.cards.card import PICTURE_WIDTH
from p2pblank.games.cards.picture import BLACK, LIGHTNESS, PAPER
from p2pblank.games.cards.sketch import Sketch
from tui.widgets.picture import INKS, cell, half_blocks

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_RIGHT_BUTTON = 3


class Canvas(Widget, can_focus=True):
    """A pixel is at least two cells by one, since a mouse cannot point at half a cell."""

    ALLOW_SELECT = False
    DEFAULT_CSS = """
    Canvas { width: 66; height: 18; border: round $primary; }
    """
    BINDINGS = [
        *(
            Binding(key, f"move{step}", show=False, id=f"canvas.{key}")
            for key, step in _ARROWS.items()
        ),
        Binding("space", "mark", "Draw", id="canvas.mark"),
        Binding("enter", "hold", "Pen down/up", id="canvas.hold"),
    ]

    def __init__(self, sketch: Sketch, changed: Callable[[], object]) -> None:
        super().__init__()
        self._sketch, self._changed = sketch, changed

    def action_move(self, across: int, down: int) -> None:
        x, y = self._sketch.cursor
        self._sketch.move_to(x + across, y + down)
        self.refresh()

    def action_mark(self) -> None:
        self._sketch.mark()
        self._changed()

    def action_hold(self) -> None:
        self._sketch.press_or_lift()
        self._changed()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self.content_region.contains(event.screen_x, event.screen_y):
            self._sketch.held = None
            self._point_at(event)
            self.capture_mouse()
            self._sketch.press(rubs_out=event.button == _RIGHT_BUTTON)
            self._changed()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._sketch.held is None or self.app.mouse_captured is self:
            self._point_at(event)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self.app.mouse_captured is self:
            self.release_mouse()
            self._point_at(event)
            self._sketch.lift()
            self._changed()

    def render_line(self, y: int) -> Strip:
        zoom, (column, row) = self._zoom, self._sketch.cursor
        lines = half_blocks(self._sketch.previewed(), zoom)
        line = lines[y] if y < len(lines) else Strip.blank(self.size.width)
        if y * 2 // zoom != row:
            return line
        left = column * zoom
        mark = _marked(self._sketch.colour_at_cursor(), f"[{' ' * (zoom - 2)}]")
        return Strip.join((line.crop(0, left), Strip([mark]), line.crop(left + zoom)))

    @property
    def _zoom(self) -> int:
        return max(self.size.width // PICTURE_WIDTH // 2, 1) * 2

    def _point_at(self, event: events.MouseEvent) -> None:
        x, y = event.screen_offset - self.content_region.offset
        was = self._sketch.cursor
        self._sketch.move_to(x // self._zoom, y * 2 // self._zoom)
        if self._sketch.cursor != was:
            self.refresh()


class Paints(Widget):
    """The palette, with the chosen colour marked."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Paints { width: 64; height: 1; margin: 0 1; }"

    colour = reactive(BLACK)

    class Picked(Message):
        def __init__(self, colour: int) -> None:
            super().__init__()
            self.colour = colour

    def render_line(self, y: int) -> Strip:
        width = self.size.width // len(INKS)
        return Strip(
            _marked(colour, "[]".center(width))
            if colour == self.colour
            else Segment(cell(colour, colour).text * width, cell(colour, colour).style)
            for colour in range(len(INKS))
        )

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Picked(event.x * len(INKS) // self.size.width))


def _marked(colour: int, mark: str) -> Segment:
    contrast = BLACK if LIGHTNESS[colour] > 0.5 else PAPER
    return Segment(mark, Style(color=INKS[contrast], bgcolor=INKS[colour], bold=True))
