"""What the app does on every screen: themes, the player's keys, help, the palette and crashes."""

import asyncio
from collections.abc import Iterable
from functools import partial
from typing import Any

from textual import events, on, work
from textual.app import SystemCommand
from textual.binding import Binding
from textual.screen import Screen
from textual.theme import ThemeProvider
from textual.widgets import Input
from textual.worker import WorkerFailed

from p2pblank.errors import Problem
from p2pblank.profile import Profile
from p2pblank.web.serving import Serving
from tui.plain import toast
from tui.shell import actions, themes
from tui.shell.closing import ClosingApp
from tui.shell.keys import read_keymap

LEAST_WIDTH, LEAST_HEIGHT = 80, 24
_READING_SECONDS = 20


class Shell(ClosingApp):
    TITLE = "p2pblank"
    BINDINGS = [
        Binding("f1", "help", "Help", priority=True, id="app.help"),
        Binding("ctrl+q", "quit", "Quit", show=False, priority=True, id="app.quit"),
        Binding(
            "ctrl+p", "command_palette", "Actions", show=False, priority=True, id="app.palette"
        ),
    ]

    interface: str | None = None
    serving = Serving()

    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self.profile = profile
        self.problem: Problem | None = None
        """What ended the app, to be told once the terminal is free."""
        self._own_keys: dict[str, str] = {}
        self._is_cramped = False
        for theme in (themes.DARK, themes.LIGHT):
            self.register_theme(theme)
        remembered = profile.preference("theme")
        self.theme = remembered if remembered in self.available_themes else themes.DARK.name

    @property
    def game(self) -> str:
        """The one whose rules are opened first."""
        return "cards"

    @on(events.Mount)
    def _take_up_preferences(self) -> None:
        self.watch(self, "theme", self._keep_theme, init=False)
        try:
            self._own_keys = read_keymap(self.profile.keys_path)
        except Problem as problem:
            self.notify_of(problem)
        self.set_keymap(self._own_keys)

    def check_keys(self) -> None:
        """For when every screen has been imported, since only they know the actions."""
        if self._own_keys:
            screens = actions.bindings_by_screen(type(self))
            keymap, problem = actions.fitted(self._own_keys, screens)
            self.set_keymap(keymap)
            if problem:
                self.notify_of(problem)

    def _keep_theme(self, theme: str) -> None:
        self.remember("theme", theme)

    @work(group="preferences")
    async def remember(self, key: str, value: str) -> None:
        try:
            await asyncio.to_thread(self.profile.prefer, key, value)
        except Problem as problem:
            self.notify_of(problem)

    def notify_of(self, problem: Problem) -> None:
        toast(self, str(problem), "error", _READING_SECONDS)

    async def on_event(self, event: events.Event) -> None:
        """A plain line would keep only the first of several that are pasted."""
        if isinstance(event, events.Paste) and type(self.focused) is Input:
            event.text = " ".join(event.text.strip("\r\n").splitlines())
        await super().on_event(event)

    def on_resize(self, event: events.Resize) -> None:
        width, height = event.size
        was, self._is_cramped = self._is_cramped, width < LEAST_WIDTH or height < LEAST_HEIGHT
        if self._is_cramped and not was:
            hint = f"Make the window at least {LEAST_WIDTH} by {LEAST_HEIGHT}, or its type smaller."
            toast(self, hint, "warning")

    def action_help(self) -> None:
        from tui.shell.help import HelpScreen

        if isinstance(self.screen, HelpScreen):
            self.screen.dismiss()
        else:
            self.push_screen(HelpScreen(self.screen, self.profile.keys_path))

    def action_command_palette(self) -> None:
        """Textual's own ends the app if another palette is under the help, or still closing."""
        from tui.shell.palette import Palette

        if not any(isinstance(screen, Palette) for screen in self.screen_stack):
            self.push_screen(Palette())

    def search_themes(self) -> None:
        from tui.shell.palette import Palette

        self.push_screen(Palette([ThemeProvider], placeholder="Search for themes…"))

    def action_rules(self) -> None:
        from tui.shell.help import RulesScreen

        self.push_screen(RulesScreen(self.game))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """What the keys do just now, so that the mouse can do all of it too."""
        for node, binding, *_ in actions.working(screen):
            if binding.action not in ("command_palette", "app.rules", "app.change_theme"):
                yield SystemCommand(
                    binding.tooltip or binding.description,
                    f"Key: {self.get_key_display(binding)}",
                    partial(self.run_action, binding.action, node),
                )
        yield SystemCommand("Rules", "How both games are played", self.action_rules)
        yield SystemCommand("Theme", "Dark, light and others", self.action_change_theme)

    # Textual's own report prints local variables, and with them hands and answers.

    def _handle_exception(self, error: Exception) -> None:
        from p2pblank import crash

        if self.missed_a_closed_widget(error):
            return
        cause = error.error if isinstance(error, WorkerFailed) else error
        if self.problem is None:
            path = self.profile.crash_path
            self.problem = cause if isinstance(cause, Problem) else crash.report(cause, path)
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        self._exit_renderables.clear()
