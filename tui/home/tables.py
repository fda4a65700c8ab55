"""The tables to sit down at: unfinished games first, then those found on the network."""

import asyncio
import importlib
import time
from typing import TYPE_CHECKING

from textual import work
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.message import Message
from textual.widgets import Static

from p2pblank.profile import Profile
from p2pblank.text import listed
from tui.home import table_rows
from tui.plain import plain
from tui.shell.menu import Item, Menu

if TYPE_CHECKING:
    from p2pblank.network import Found
    from p2pblank.runner.saved import Summary

ADVICE_SECONDS = 5.0
_UNFINISHED_SHOWN = 2
_LOOKING = "Looking for tables on this network…"


class Tables(VerticalScroll, can_focus=False):
    DEFAULT_CSS = "Tables Menu { height: auto; max-height: 100%; margin-bottom: 1; }"
    BORDER_TITLE = "Tables"

    class Changed(Message):
        pass

    def __init__(self, profile: Profile, interface: str | None) -> None:
        super().__init__(classes="panel")
        self.menu: Menu[Summary | Found] = Menu(id="tables")
        self._profile, self._interface = profile, interface
        self._unfinished: list[Summary] = []
        self._found: list[Found] = []
        self._rows: list[table_rows.Row] = []
        self._advice = _LOOKING
        self._words = Static(classes="words quiet")

    def compose(self) -> ComposeResult:
        yield self.menu
        yield self._words

    def on_mount(self) -> None:
        self._draw()

    @work(exclusive=True, group="looking")
    async def look(self) -> None:
        """Until `rest`."""
        # Rows from the last look would shift under the pointer once the new ones are known.
        self._unfinished, self._found, self._rows, self._advice = [], [], [], _LOOKING
        self._draw()
        self._unfinished = await asyncio.to_thread(self._read_unfinished)
        self._draw()
        for module in ("zeroconf.asyncio", "p2pblank.network"):
            await asyncio.to_thread(importlib.import_module, module)
        from p2pblank.network import NOBODY_FOUND, RoomFinder

        finder = RoomFinder("table", self._interface, self._show_found)
        try:
            await finder.start()
            await asyncio.sleep(ADVICE_SECONDS)
            self._advice = f"No table found yet. Has somebody hosted one?\n\n{NOBODY_FOUND}"
            self._draw()
            await asyncio.Future()
        finally:
            await finder.close()

    def rest(self) -> None:
        self.workers.cancel_group(self, "looking")

    def _read_unfinished(self) -> "list[Summary]":
        from p2pblank.runner import saved

        return saved.unfinished(self._profile)[:_UNFINISHED_SHOWN]

    def _show_found(self, found: "list[Found]") -> None:
        self._found = found
        if self.is_attached:
            self._draw()
            self.set_timer(table_rows.HELD_SECONDS, self._draw)

    def _draw(self) -> None:
        own = {game.table for game in self._unfinished}
        nearby = [table for table in self._found if table.room_id not in own]
        self._rows = table_rows.updated(self._rows, nearby, time.monotonic())
        rows: list[tuple[Item, Summary | Found]] = [
            *((_unfinished(game), game) for game in self._unfinished),
            *((_nearby(row), row.table) for row in self._rows),
        ]
        self.menu.show([(i._replace(mark=f"{n}"), v) for n, (i, v) in enumerate(rows, 1)])
        self.menu.display = bool(rows)
        self._words.update(plain("" if self._found else self._advice))
        self.post_message(self.Changed())


def _unfinished(game: "Summary") -> Item:
    return Item(f"Resume {game.title}", more=f"{game.started[:10]}, {listed(game.players)}")


def _nearby(row: table_rows.Row) -> Item:
    table, details = row.table, row.table.details
    if row.gone_at is not None:
        return Item(details.get("name") or "A table", f"no. {table.public}", more="Gone")
    seated = f"{details.get('seats', 0)} seated"
    state = "under way" if details.get("phase") == "playing" else seated
    label = f"Join {details.get('name') or 'a table'}"
    return Item(label, f"no. {table.public}", more=f"{details.get('game') or 'A game'}, {state}")
