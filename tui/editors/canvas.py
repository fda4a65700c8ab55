"""The paper in the picture editor, and the paints beneath it."""

from collections.abc import Callable
from typing import ClassVar, Literal

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import clamp
from textual.message import Message
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from p2pblank.games.cards import picture as draw
from p2pblank.games.cards.card import PICTURE_HEIGHT, PICTURE_WIDTH, Picture
from p2pblank.games.cards.picture import BLACK, LIGHTNESS, PALETTE, PAPER, Point
from tui.widgets.picture import INKS, cell, half_blocks

Tool = Literal["pen", "eraser", "line", "fill", "text"]
Stroke = list[tuple[Picture, Picture]]
"""Each bit of it as before and after, since somebody else may draw between two of them."""

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_RIGHT_BUTTON = 3


class Canvas(Widget, can_focus=True):
    """A pixel is at least two cells by one, since a mouse cannot point at half a cell."""

    ALLOW_SELECT = False
    DEFAULT_CSS = """
    Canvas { width: 66; height: 18; border: round $primary; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding(key, f"move{step}", show=False, id=f"canvas.{key}")
            for key, step in _ARROWS.items()
        ),
        Binding("space", "mark", "Draw", id="canvas.mark"),
        Binding("enter", "hold", "Pen down/up", id="canvas.hold"),
    ]

    picture: reactive[Picture] = reactive("")
    cursor: reactive[Point] = reactive((PICTURE_WIDTH // 2, PICTURE_HEIGHT // 2))
    colour = reactive(BLACK)
    tool: reactive[Tool] = reactive[Tool]("pen")
    words = reactive("")
    """What the text tool stamps."""
    held: reactive[Point | None] = reactive(None)
    """Where the pen went down, or the line began."""

    def __init__(self, picture: Picture, on_draw: Callable[[Picture], object]) -> None:
        super().__init__()
        self._on_draw = on_draw  # not a message, which a stroke from elsewhere could overtake
        self.set_reactive(Canvas.picture, picture)
        self._strokes: list[Stroke] = []
        self._rubbing = False

    def replace(self, picture: Picture) -> None:
        """Changes it all in one stroke."""
        self.held = None
        self._strokes.append([])
        self._draw(picture)

    def undo(self) -> None:
        self.held = None
        stroke: Stroke = []
        while self._strokes and not stroke:
            stroke = self._strokes.pop()
        picture = self.picture
        for before, after in reversed(stroke):
            picture = draw.undone(picture, before, after)
        self.picture = picture
        self._on_draw(picture)

    def watch_tool(self) -> None:
        self.held = None

    def action_move(self, across: int, down: int) -> None:
        self._move_to((self.cursor[0] + across, self.cursor[1] + down))

    def action_mark(self) -> None:
        if self.held is not None:
            self._lift()
            return
        self._press()
        if self.tool != "line":
            self._lift()

    def action_hold(self) -> None:
        if self.held is None:
            self._press()
        else:
            self._lift()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self.content_region.contains(event.screen_x, event.screen_y):
            self.held = None
            self._point_at(event)
            self._rubbing = event.button == _RIGHT_BUTTON
            self.capture_mouse()
            self._press()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.held is None or self.app.mouse_captured is self:
            self._point_at(event)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self.app.mouse_captured is self:
            self.release_mouse()
            self._point_at(event)
            self._lift()

    def render_line(self, y: int) -> Strip:
        picture, zoom = self._previewed(), self._zoom
        lines = half_blocks(picture, zoom)
        line = lines[y] if y < len(lines) else Strip.blank(self.size.width)
        if y * 2 // zoom != self.cursor[1]:
            return line
        left = self.cursor[0] * zoom
        mark = _marked(draw.pixels(picture)[self.cursor], f"[{' ' * (zoom - 2)}]")
        return Strip.join((line.crop(0, left), Strip([mark]), line.crop(left + zoom)))

    @property
    def _zoom(self) -> int:
        return max(self.size.width // PICTURE_WIDTH // 2, 1) * 2

    @property
    def _paint(self) -> int:
        return PAPER if self._rubbing or self.tool == "eraser" else self.colour

    def _previewed(self) -> Picture:
        if self.tool == "line" and self.held is not None:
            return draw.line(self.picture, self.held, self.cursor, self._paint)
        if self.tool == "text":
            return draw.stamp(self.picture, self.cursor, self.words, self._paint)
        return self.picture

    def _point_at(self, event: events.MouseEvent) -> None:
        x, y = event.screen_offset - self.content_region.offset
        self._move_to((x // self._zoom, y * 2 // self._zoom))

    def _move_to(self, point: Point) -> None:
        last = self.cursor
        self.cursor = clamp(point[0], 0, PICTURE_WIDTH - 1), clamp(point[1], 0, PICTURE_HEIGHT - 1)
        if self.held is not None and self.tool != "line":
            self._draw(draw.line(self.picture, last, self.cursor, self._paint))

    def _press(self) -> None:
        self._strokes.append([])
        if self.tool == "fill":
            self._draw(draw.fill(self.picture, self.cursor, self._paint))
        elif self.tool == "text":
            self._draw(self._previewed())
        else:
            self.held = self.cursor
            self._move_to(self.cursor)

    def _lift(self) -> None:
        if self.tool == "line":
            self._draw(self._previewed())
        self.held, self._rubbing = None, False

    def _draw(self, picture: Picture) -> None:
        if picture != self.picture:
            self._strokes[-1].append((self.picture, picture))
            self.picture = picture
            self._on_draw(picture)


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
        width = self.size.width // len(PALETTE)
        return Strip(
            _marked(colour, "[]".center(width))
            if colour == self.colour
            else Segment(cell(colour, colour).text * width, cell(colour, colour).style)
            for colour in range(len(PALETTE))
        )

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Picked(event.x * len(PALETTE) // self.size.width))


def _marked(colour: int, mark: str) -> Segment:
    contrast = BLACK if LIGHTNESS[colour] > 0.5 else PAPER
    return Segment(mark, Style(color=INKS[contrast], bgcolor=INKS[colour], bold=True))
