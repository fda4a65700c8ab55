"""A list in columns that draws only the rows in view, so 10,000 cards open as quickly as 10."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from p2pblank.text import one_line

T = TypeVar("T")


class Column(NamedTuple):
    heading: str
    width: int = 0
    """Columns without one share what is left."""
    is_number: bool = False
    needs: int = 0
    """It is left out of a list that is narrower than this."""


class Rows(ScrollView, Generic[T], can_focus=True):
    COMPONENT_CLASSES = {"rows--cursor", "rows--quiet"}
    DEFAULT_CSS = """
    Rows {
        height: 1fr;
        overflow: hidden auto;
        scrollbar-size-vertical: 1;
        & > .rows--quiet { color: $text-muted; }
        & > .rows--cursor { background: $block-cursor-blurred-background; }
        &:focus > .rows--cursor {
            background: $block-cursor-background;
            color: $block-cursor-foreground;
            text-style: bold;
        }
    }
    """
    BINDINGS = [
        Binding("up", "move(-1)", "Up", show=False, id="rows.up"),
        Binding("down", "move(1)", "Down", show=False, id="rows.down"),
        Binding("pageup", "page(-1)", "Page up", show=False, id="rows.page_up"),
        Binding("pagedown", "page(1)", "Page down", show=False, id="rows.page_down"),
        Binding("home", "page(-1000000)", "First", show=False, id="rows.first"),
        Binding("end", "page(1000000)", "Last", show=False, id="rows.last"),
    ]

    class Moved(Message):
        """The cursor may be on another item."""

    class Picked(Message):
        """The item under the cursor was clicked."""

    def __init__(self, columns: Sequence[Column], cells: Callable[[T], Sequence[str]]) -> None:
        super().__init__()
        self.columns, self._cells = columns, cells
        self.items: Sequence[T] = ()
        self.cursor = 0
        self._if_empty = ""

    @property
    def current(self) -> T | None:
        return self.items[self.cursor] if self.items else None

    def show(self, items: Sequence[T], if_empty: str = "", cursor: int | None = None) -> None:
        self.items, self._if_empty = items, if_empty
        self.virtual_size = Size(0, len(items) + 1)
        self._go_to(self.cursor if cursor is None else cursor)
        self.call_after_refresh(self._keep_in_view)

    def action_move(self, by: int) -> None:
        self._go_to(self.cursor + by)

    def action_page(self, by: int) -> None:
        self._go_to(self.cursor + by * max(self.size.height - 2, 1))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and offset.y and (index := offset.y - 1 + self.scroll_offset.y) < len(self.items):
            if index == self.cursor:
                self.post_message(self.Picked())
            self._go_to(index)

    def _go_to(self, index: int) -> None:
        self.cursor = max(min(index, len(self.items) - 1), 0)
        self._keep_in_view()
        self.refresh()
        self.post_message(self.Moved())

    def _keep_in_view(self) -> None:
        lowest = self.cursor - max(self.size.height - 2, 0)
        top = min(max(self.scroll_offset.y, lowest), self.cursor)
        self.scroll_to(y=top, animate=False, immediate=True)

    def render_line(self, y: int) -> Strip:
        width, index = self.scrollable_content_region.width, y - 1 + self.scroll_offset.y
        line, style = "", self.get_component_rich_style("rows--quiet")
        if not self.items:
            line = f"  {self._if_empty}" if y == 1 else ""
        elif y == 0:
            line = "  " + self._laid_out([column.heading for column in self.columns], width)
            style += Style(underline=True)
        elif index < len(self.items):
            is_current = index == self.cursor
            line = self._laid_out(self._cells(self.items[index]), width)
            line = ("› " if is_current else "  ") + line
            style = self.get_component_rich_style("rows--cursor") if is_current else self.rich_style
        return Strip([Segment(set_cell_size(line, width), style)])

    def _laid_out(self, cells: Sequence[str], width: int) -> str:
        shown = [pair for pair in zip(self.columns, cells, strict=False) if pair[0].needs <= width]
        spare = width - sum(column.width + 2 for column, _ in shown) - 1
        share = max(spare // max(sum(not column.width for column, _ in shown), 1), 1)
        return "  ".join(_fitted(cell, c.width or share, c.is_number) for c, cell in shown)


def _fitted(text: str, width: int, to_the_right: bool) -> str:
    text = one_line(text[: 4 * width + 20])
    gap = " " * (width - cell_len(text))
    if cell_len(text) > width:
        return set_cell_size(text, width - 1) + "…"
    return gap + text if to_the_right else text + gap
