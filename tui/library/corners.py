"""A card's outline on the photo that it was found in, to be moved by key or by mouse."""

from math import dist
from typing import ClassVar

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from p2pblank.games.contract.image import Image, Stroke
from p2pblank.library.scan import WHOLE_PHOTO, Corners
from p2pblank.library.scan_review import outline
from tui.library.screen import LibraryScreen
from tui.widgets.image_view import ImageView, fitted

_STEP, _STRIDE = 0.008, 0.05
_RED, _BLUE = 1, 5
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class CornersScreen(LibraryScreen[Corners | None]):
    HELP = """\
# A card's corners
The **arrows** move the corner with the red dot, and further with **Shift**. **Tab** goes to the
next corner. A **click** brings the nearest one there.
"""
    HEADING = "Corner 1 of 4"
    HINT = "Arrows move the red one, further with Shift. Or click where a corner is."
    DEFAULT_CSS = "CornersScreen ImageView { height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding(
                shift + arrow,
                f"move({x * step}, {y * step})",
                show=False,
                id=f"corners.{arrow}{shift and '_far'}",
            )
            for arrow, (x, y) in _ARROWS.items()
            for shift, step in (("", _STEP), ("shift+", _STRIDE))
        ),
        Binding("tab", "next", "Next corner", id="corners.next"),
        Binding("enter", "cut", "Cut here", id="corners.cut"),
    ]

    def __init__(self, photo: Image, corners: Corners, part: Corners = WHOLE_PHOTO) -> None:
        """`photo` may show only a `part` of the one that the corners are on."""
        super().__init__()
        (left, top), _, (right, bottom), _ = part
        self._part = left, top, right - left, bottom - top
        self._corners = [
            ((x - left) / (right - left), (y - top) / (bottom - top)) for x, y in corners
        ]
        self._photo, self._at = photo, 0
        self._view = ImageView()

    def body(self) -> ComposeResult:
        yield self._view

    def on_mount(self) -> None:
        self.head(self.HEADING)
        self.tell(self.HINT)
        self.action_move(0, 0)

    def action_next(self) -> None:
        self._at = (self._at + 1) % len(self._corners)
        self.head(f"Corner {self._at + 1} of 4")
        self.action_move(0, 0)

    def action_move(self, across: float, down: float) -> None:
        for number in self._moving:
            x, y = self._corners[number]
            self._corners[number] = x + across, y + down
        line = outline(self._corners, self._photo, _BLUE)
        dots = (
            Stroke(_RED if number in self._moving else _BLUE, 7 * line.width, point)
            for number, point in enumerate(line.path[:4])
        )
        self._view.show(replace(self._photo, strokes=(*self._photo.strokes, line, *dots)))

    @property
    def _moving(self) -> range:
        return range(self._at, self._at + 1)

    def on_click(self, event: events.Click) -> None:
        place = fitted(self._photo, self._view.size).translate(self._view.region.offset)
        if place.contains_point(event.screen_offset):
            x, y = event.screen_offset - place.offset
            self._move_to((x + 0.5) / place.width, (y + 0.5) / place.height)

    def _move_to(self, x: float, y: float) -> None:
        self._at = min(range(4), key=lambda number: dist(self._corners[number], (x, y))) - 1
        self.action_next()
        self.action_move(x - self._corners[self._at][0], y - self._corners[self._at][1])

    def action_cut(self) -> None:
        left, top, width, height = self._part
        self.close(tuple((left + x * width, top + y * height) for x, y in self._corners))


class MissedScreen(CornersScreen):
    """The whole outline moves."""

    HELP = """\
# A card that was missed
The cards that were found have a green line. Put the red dots on one that has none, with the
**arrows** or a **click**, and press **Enter**. Its corners come next.
"""
    HEADING = "Was a card missed? Those that were found have a green line"
    HINT = "Put the red dots on it, with arrows or a click. Escape if none was."

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next"

    @property
    def _moving(self) -> range:
        return range(4)

    def _move_to(self, x: float, y: float) -> None:
        xs, ys = zip(*self._corners, strict=True)
        self.action_move(x - sum(xs) / 4, y - sum(ys) / 4)
