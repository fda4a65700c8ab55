"""A part of the screen that is drawn from plain data, and only when that data changes."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Generic, TypeVar

from rich.console import Console
from rich.style import Style
from rich.text import Text
from rich.theme import Theme
from textual import events
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

T = TypeVar("T")

_INKS = ("good", "bad", "warn", "key", "faint", "chip", "yours")


class InkedScreen(Screen[None]):
    """Gives its panes the theme's colours, by name."""

    COMPONENT_CLASSES = {f"ink--{ink}" for ink in _INKS}
    DEFAULT_CSS = """
    InkedScreen {
        & > .ink--good { color: $text-success; text-style: bold; }
        & > .ink--bad { color: $text-error; text-style: bold; }
        & > .ink--warn { color: $text-warning; text-style: bold; }
        & > .ink--key { color: $text-accent; text-style: bold; }
        & > .ink--faint { color: $foreground 65%; }
        & > .ink--chip { background: $panel; }
        & > .ink--yours { background: $primary; color: $text; }
    }
    """

    _inks: Console | None = None

    @property
    def inks(self) -> Console:
        if self._inks is None:
            inks = {i: self.get_component_rich_style(f"ink--{i}", partial=True) for i in _INKS}
            # Only a whole style blends a translucent colour with what lies behind it.
            inks["faint"] = Style(color=self.get_component_rich_style("ink--faint").color)
            self._inks = Console(theme=Theme(inks))
        return self._inks

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._inks = None


class Pane(Widget, Generic[T]):
    """`draw` gives the lines for a width. Besides Rich's styles they may name one of the inks.

    A change repaints only the rows that differ, and moves nothing else unless the pane grows.
    """

    ALLOW_SELECT = False
    DEFAULT_CSS = "Pane { height: auto; }"

    def __init__(self, draw: Callable[[T, int], Sequence[Text]], *, id: str) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self.data: T | None = None
        self._draw = draw
        self._drawn: tuple[int, Sequence[Text]] = (0, ())
        self._turned = 0
        self._rows: tuple[Size, list[Text]] = (Size(), [])

    def show(self, data: T | None) -> None:
        if data == self.data:
            return
        (width, old), self.data, self._drawn = self._drawn, data, (0, ())
        if not width or len(self.lines(width)) != len(old):
            self._turned = 0
            if self.styles.height and self.styles.height.is_auto:
                self.refresh(layout=True)
        self.repaint()

    def turn(self, lines: int) -> None:
        """Scrolls down by that many."""
        hidden = len(self.lines(self.size.width)) - self.size.height
        self._turned = max(0, min(self._turned + lines, hidden))
        self.repaint()

    def lines(self, width: int) -> Sequence[Text]:
        if width != self._drawn[0]:
            self._drawn = width, self._draw(self.data, width) if width and self.data else ()
        return self._drawn[1]

    def in_sight(self, size: Size) -> list[Text]:
        lines = list(self.lines(size.width)[self._turned :])
        if len(lines) > size.height > 1:
            lines[size.height - 1 :] = [clickable(Text("↓ more (pgdn)", "faint"), "page", 1)]
        return lines

    def repaint(self) -> None:
        size, old = self._rows
        self._rows = size, self.in_sight(size)
        for y, (was, now) in enumerate(zip_longest(old, self._rows[1])):
            if was is not now and was != now:
                self.refresh(Region(0, y, size.width, 1))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines(width))

    def render_line(self, y: int) -> Strip:
        if (size := self.size) != self._rows[0]:
            self._rows = size, self.in_sight(size)
        assert isinstance(self.screen, InkedScreen)
        rows = self._rows[1]
        strip = Strip(Text.assemble(*rows[y : y + 1]).render(self.screen.inks))
        return strip.adjust_cell_length(size.width).apply_style(self.visual_style.rich_style)

    async def on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get("action"):
            event.stop()
            await self.screen.run_action(action)

    def on_mouse_scroll_down(self) -> None:
        self.turn(1)

    def on_mouse_scroll_up(self) -> None:
        self.turn(-1)


def clickable(text: Text, action: str, *arguments: int | str) -> Text:
    """A click on it runs that action of the screen's."""
    text.stylize(_runs(f"{action}({', '.join(map(repr, arguments))})"))
    return text


@lru_cache(maxsize=1024)
def _runs(action: str) -> Style:
    return Style(meta={"action": action})


def signed(points: int) -> Text:
    return Text(f"{points:+,}" if points else "0", "bad" if points < 0 else "good")
