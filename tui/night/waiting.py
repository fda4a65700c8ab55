"""Shown while there is nothing to do but wait."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Footer, LoadingIndicator, Static

from tui.plain import plain
from tui.shell.frame import Frame


class Waiting(Frame[None]):
    DEFAULT_CSS = """
    Waiting {
        align: center middle;
        Static { text-align: center; }
        LoadingIndicator { height: 3; background: transparent; }
    }
    """
    BINDINGS = [Binding("escape", "cancel", "Cancel", id="waiting.cancel")]

    def __init__(self, words: str, cancel: Callable[[], object] | None = None) -> None:
        super().__init__()
        self._words, self._cancel = words, cancel

    def compose(self) -> ComposeResult:
        yield Static(plain(self._words))
        yield LoadingIndicator()
        yield Footer()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "cancel" or self._cancel is not None

    def action_cancel(self) -> None:
        if self._cancel:
            self._cancel()
