"""Words that can be read from across a table."""

from rich.text import Text
from textual.widget import Widget

from p2pblank.errors import Problem
from p2pblank.tiny_font import lettered
from tui.plain import plain_line

_ROWS = 3
_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"


def large_lines(text: str, width: int) -> list[str] | None:
    """As wide as fits: a pixel to a column, or else two. None if it cannot be drawn."""
    try:
        pixels = set(lettered(text))
    except Problem:
        return None
    across = max((x + 1 for x, _ in pixels), default=0)
    if across > 2 * width:
        return None
    step = 1 if across <= width else 2

    def cell(x: int, y: int) -> str:
        corners = (x, y), (x + step - 1, y), (x, y + 1), (x + step - 1, y + 1)
        return _QUADRANTS[sum(1 << bit for bit, at in enumerate(corners) if at in pixels)]

    return ["".join(cell(x, 2 * row - 1) for x in range(0, across, step)) for row in range(_ROWS)]


class LargeType(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = (
        f"LargeType {{ height: {_ROWS}; text-wrap: nowrap; content-align: center middle; }}"
    )

    def __init__(self, text: str = "", *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._text = text

    def show(self, text: str) -> None:
        self._text = text
        self.refresh()

    def render(self) -> Text:
        lines = large_lines(self._text, self.size.width)
        return Text("\n".join(lines)) if lines else plain_line(self._text, "bold")
