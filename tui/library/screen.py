"""What the library's screens share: a heading, work off the interface's thread, and a menu."""

import asyncio
import webbrowser
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any, TypeVar, cast

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Footer, Static

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.library.exports import export_picture
from p2pblank.library.photos import Photos
from tui.plain import plain_line
from tui.shell.frame import Frame
from tui.shell.shell import Shell
from tui.widgets.dialogs import Choose, Notice

T = TypeVar("T")
R = TypeVar("R")
AnyScreen = TypeVar("AnyScreen", bound="LibraryScreen[Any]")


def errand(steps: Callable[[AnyScreen], Awaitable[object]]) -> Callable[[AnyScreen], None]:
    """Makes an action that may ask and wait. A screen runs one at a time, in order."""

    @wraps(steps)
    def start(screen: AnyScreen) -> None:
        screen.run_errand(lambda: steps(screen))

    return start


class LibraryScreen(Frame[T]):
    DEFAULT_CSS = """
    LibraryScreen {
        #status {
            height: 1;
            padding: 0 1;
            color: $text-accent;
            text-wrap: nowrap;
            text-overflow: ellipsis;
        }
        #buttons { padding: 0 1; }
        #buttons Button { margin-right: 2; }
    }
    """
    BINDINGS = [Binding("escape", "back", "Back", id="library.back")]

    def __init__(self, heading: str = "") -> None:
        super().__init__()
        self._heading = Static(plain_line(heading), id="heading")
        self._status = Static(id="status")
        self._turn = asyncio.Lock()
        self._asked, self._is_asking = 0, False

    def compose(self) -> ComposeResult:
        yield self._heading
        yield from self.body()
        yield self._status
        yield Footer(compact=True, show_command_palette=False)

    def body(self) -> ComposeResult:
        yield from ()

    def tell(self, text: str) -> None:
        self._status.update(plain_line(text))

    def action_back(self) -> None:
        self.close(None)

    def close(self, result: Any) -> None:
        if self.is_active:
            self.dismiss(result)

    @work
    async def run_errand(self, steps: Callable[[], Awaitable[object]]) -> None:
        if self.is_closed:
            return
        asked_before, was_asking = self._asked, self._is_asking
        async with self._turn:
            if was_asking or self._asked != asked_before:  # a double press must not ask twice
                return
            try:
                await steps()
            except Problem as problem:
                self.tell("")
                await self.ask(Notice(str(problem)))

    async def ask(self, screen: Screen[R]) -> R:
        self._asked, self._is_asking = self._asked + 1, True
        try:
            return await self.app.push_screen_wait(screen)
        finally:
            self._is_asking = False

    def progress(self) -> Callable[[str], object]:
        """Shows the stages of work that runs on any thread."""
        loop = asyncio.get_running_loop()
        return lambda stage: loop.call_soon_threadsafe(self.tell, f"{stage}…")

    async def open_picture(self, card: Card) -> None:
        """At full size, in the browser."""
        profile = cast(Shell, self.app).profile
        path = profile.photos_folder / "shown.png"
        await asyncio.to_thread(export_picture, Photos(profile.photos_folder), card, path)
        if not await asyncio.to_thread(webbrowser.open, path.resolve().as_uri()):
            self.tell(f"No browser was found. The picture is {path}")

    def action_more(self) -> None:
        """All that can be done here, since the footer has room for only some of it."""
        offered = [
            active.binding
            for active in self.active_bindings.values()
            if active.node is self and active.enabled and active.binding.tooltip
        ]

        async def run(action: str | None) -> None:
            if action:
                await self.run_action(action)

        keys = [self.app.get_key_display(binding) for binding in offered]
        options = [(binding.tooltip, binding.action) for binding in offered]
        self.app.push_screen(Choose("What would you like to do?", options, keys), run)


def key(keys: str, id: str, label: str, in_menu: str, show: bool = False) -> Binding:
    """A binding that is listed under More. Its action is the last part of its id."""
    return Binding(keys, id.rpartition(".")[2], label, show=show, tooltip=in_menu, id=id)


MORE = Binding("m", "more", "More", id="library.more")
