"""A card's outline on the photo that it was found in, to be moved by key or by mouse."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from p2pblank.library.outline import Outline
from tui.library.screen import LibraryScreen
from tui.widgets.image_view import ImageView, fitted

_STEP, _STRIDE = 0.008, 0.05
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class CornersScreen(LibraryScreen[bool | None]):
    HELP = """\
# A card's corners
The **arrows** move the corner with the red dot, and further with **Shift**. **Tab** goes to the
next corner. A **click** brings the nearest one there.
"""
    HEADING = "Corner {} of 4"
    HINT = "Arrows move the red one, further with Shift. Or click where a corner is."
    DEFAULT_CSS = "CornersScreen ImageView { height: 1fr; }"
    BINDINGS = [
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

    def __init__(self, outline: Outline) -> None:
        super().__init__()
        self._outline, self._view = outline, ImageView()

    def body(self) -> ComposeResult:
        yield self._view

    def on_mount(self) -> None:
        self.tell(self.HINT)
        self._show()

    def action_next(self) -> None:
        self._outline.take_next_corner()
        self._show()

    def action_move(self, across: float, down: float) -> None:
        self._outline.move(across, down)
        self._show()

    def on_click(self, event: events.Click) -> None:
        place = fitted(self._outline.photo, self._view.size).translate(self._view.region.offset)
        if place.contains_point(event.screen_offset):
            x, y = event.screen_offset - place.offset
            self._outline.move_to((x + 0.5) / place.width, (y + 0.5) / place.height)
            self._show()

    def action_cut(self) -> None:
        self.close(True)

    def _show(self) -> None:
        self.head(self.HEADING.format(self._outline.moving.stop))
        self._view.show(self._outline.drawn())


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
