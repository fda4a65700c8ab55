"""The look that the app's own screens share: a heading, and panels with titles."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from textual import events, on, work
from textual.screen import Screen
from textual.widgets import Static

from p2pblank.errors import Problem
from tui.plain import plain_line
from tui.widgets.dialogs import Notice

T = TypeVar("T")


class Frame(Screen[T]):
    DEFAULT_CSS = """
    Frame {
        #heading {
            height: 1;
            padding: 0 1;
            background: $primary;
            color: $text;
            text-style: bold;
            text-wrap: nowrap;
            text-overflow: ellipsis;
        }
        .panel {
            border: round $foreground 30%;
            border-title-color: $foreground;
            border-title-style: bold;
            border-subtitle-color: $text-muted;
        }
        .panel:focus-within { border: round $primary; }
        .words { padding: 0 1; }
        .quiet { color: $text-muted; }
        .buttons { height: 1; padding-left: 1; }
        VerticalScroll { scrollbar-size-vertical: 1; }
    }
    """
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]

    _is_busy = False

    @property
    def is_closed(self) -> bool:
        return self not in self.app.screen_stack

    @on(events.ScreenSuspend)
    def _end_errands(self) -> None:
        """Textual ends them only after the widgets that they would go on to use are gone."""
        if self.is_closed:
            self.workers.cancel_node(self)

    @work
    async def attend_to(self, errand: Callable[[], Awaitable[object]]) -> None:
        """For an action that asks and waits. A second press meanwhile does nothing."""
        if self._is_busy or self.is_closed:
            return
        self._is_busy = True
        try:
            await errand()
        except Problem as problem:
            self.app.push_screen(Notice(str(problem)))
        finally:
            self._is_busy = False
        self.attended()

    def attended(self) -> None:
        """An errand is over."""

    def head(self, text: str) -> None:
        self.query_one("#heading", Static).update(plain_line(text), layout=False)
