"""The command palette."""

from textual import events, on
from textual.command import CommandPalette
from textual.widgets import Input


class Palette(CommandPalette):
    """Textual's own goes on searching while it is taken apart, and that ends the app."""

    @on(events.ScreenSuspend)
    def _stop_searching(self) -> None:
        self.workers.cancel_node(self)

    @on(Input.Changed)
    def _ignore_late_letters(self, event: Input.Changed) -> None:
        if self not in self.app.screen_stack:
            event.prevent_default()
