"""Swapping decks with another laptop."""

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widgets import Button, Input, Static

from p2pblank.errors import Problem
from p2pblank.library.library import Library
from p2pblank.library.merging.exchange import Exchange
from p2pblank.library.merging.plan import Merge
from p2pblank.network import Code
from tui.library.screen import LibraryScreen
from tui.plain import plain
from tui.widgets.rows import Column, Rows


class SyncScreen(LibraryScreen[list[Merge] | None]):
    """Gives the merges that the other laptop's decks would make."""

    HELP = """\
# Syncing with another laptop
Both of you tick the decks to send. Then one shows a code, and the other types it.

Only ticked decks leave this laptop: never questions or surprise cards. If each of you sends one
deck, those two merge. Otherwise decks merge by name, and the rest arrive as new decks. You see
each merge before it is made.

If the other laptop is not found, type the address that it shows as well.
"""
    DEFAULT_CSS = """
    SyncScreen {
        Rows { margin: 1 0; max-height: 14; }
        HorizontalGroup { padding: 0 1; margin-bottom: 1; }
        Button { margin-right: 2; width: 18; }
        Input { width: 1fr; margin-right: 1; }
        #news { height: 5; padding: 0 1; }
    }
    """
    AUTO_FOCUS = "Rows"
    BINDINGS = [
        Binding("space", "tick", "Tick", id="sync.tick"),
        Binding("s", "offer", "Show a code", id="sync.offer"),
        Binding("t", "type", "Type a code", id="sync.type"),
    ]

    def __init__(
        self, library: Library, names: list[str], ticked: str | None, interface: str | None
    ) -> None:
        super().__init__("Sync decks with another laptop")
        self._library, self._names, self._interface = library, names, interface
        self._ticked = {ticked} if ticked else set()
        self._rows = Rows[str](
            (Column("Send", 4), Column("Deck")),
            lambda name: ("[x]" if name in self._ticked else "[ ]", name),
        )
        self._code = Input(placeholder="42-otter-lamp", id="code", compact=True)
        self._address = Input(placeholder="address, if not found", id="address", compact=True)
        self._news = Static(id="news")
        self._merges: list[Merge] | None = None

    def body(self) -> ComposeResult:
        yield self._rows
        with HorizontalGroup():
            yield Button("Show a code", id="offer", action="screen.offer", compact=True)
            yield Static("on one laptop, and type it on the other:")
        with HorizontalGroup():
            yield Button("Use this code", id="join", action="screen.join", compact=True)
            yield self._code
            yield self._address
        yield self._news

    def on_mount(self) -> None:
        ticked = (place for place, name in enumerate(self._names) if name in self._ticked)
        self._rows.show(self._names, cursor=next(ticked, 0))

    @on(Rows.Picked)
    def action_tick(self) -> None:
        if name := self._rows.current:
            self._ticked ^= {name}
            self._rows.refresh()
            # A code that is showing would still send what was ticked before.
            self.workers.cancel_group(self, "sync")
            self._news.update("")

    def action_type(self) -> None:
        self._code.focus()

    def action_offer(self) -> None:
        self._swap(None)

    @on(Input.Submitted)
    def action_join(self) -> None:
        self._swap(self._code.value)

    @work(exclusive=True, group="sync")
    async def _swap(self, typed: str | None) -> None:
        names = [name for name in self._names if name in self._ticked]
        exchange = Exchange(self._library, names, self._interface, self.progress())
        self._news.update("")
        try:
            if typed is None:
                merges = await exchange.offer(self._show_code)
            else:
                merges = await exchange.join(Code.parse(typed), self._address.value.strip() or None)
        except Problem as problem:
            self.tell("")
            self._news.update(plain(str(problem)))
        else:
            self._merges = merges
            self.on_screen_resume()

    def on_screen_resume(self) -> None:
        """Help may have been open over this screen when the decks came."""
        if self._merges is not None:
            self.close(self._merges)

    def _show_code(self, code: Code, address: str) -> None:
        words = plain("Waiting for the other laptop. The code is\n\n    ")
        words += plain(str(code), "bold")
        self._news.update(
            words + plain(f"\n\nIf it cannot find this one, the address is {address}")
        )
