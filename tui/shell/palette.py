"""The command palette."""

from textual import events, on
from textual.app import ComposeResult
from textual.command import CommandInput, CommandList, CommandPalette, SearchIcon
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widgets import Input, LoadingIndicator, OptionList

from tui.widgets.options import Options, can_page


class _Commands(CommandList, Options):
    """Its rows change with every letter, and so may go between a click and its handling."""


class Palette(CommandPalette):
    """Textual's own goes on searching while it is taken apart, and that ends the app."""

    def compose(self) -> ComposeResult:
        with Vertical(id="--container"):
            with Horizontal(id="--input"):
                yield SearchIcon()
                yield CommandInput(placeholder=self._placeholder, select_on_focus=False)
            with Vertical(id="--results"):
                yield _Commands()
                yield LoadingIndicator()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_paging = parameters in (("page_up",), ("page_down",))
        return not is_paging or any(map(can_page, self.query(CommandList)))

    @on(events.ScreenSuspend)
    def _stop_searching(self) -> None:
        self.workers.cancel_node(self)

    @on(Input.Changed)
    def _ignore_late_letters(self, event: Input.Changed) -> None:
        if self not in self.app.screen_stack:
            event.prevent_default()

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    @on(events.Click)
    def _ignore_late_choices(self, event: Message) -> None:
        """Each would close another screen."""
        if not self.is_active:
            event.prevent_default().stop()

    def _action_escape(self) -> None:
        if self.is_active:
            super()._action_escape()
