"""Follows a place at a table, and puts up the screen that its news calls for."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

from textual.app import App

from p2pblank.errors import Problem
from p2pblank.games.all import GAMES
from p2pblank.library.library import Library
from p2pblank.profile import Profile
from p2pblank.runner.news import Closed, Join, News, Party, Status, Way
from p2pblank.runner.runner import Runner
from p2pblank.table import Snapshot
from tui.game import game_screen
from tui.lobby.desk import Desk
from tui.lobby.lobby import LobbyScreen
from tui.night.chronicle import Chronicle
from tui.night.end import EndScreen
from tui.night.screen_slot import ScreenSlot
from tui.night.waiting import Waiting
from tui.plain import toast

Wish = Literal["finish", "leave", "again"]


class Sitting:
    """News and the player's wishes go through one queue, so screens change one at a time."""

    def __init__(
        self,
        app: App[Any],
        profile: Profile,
        library: Library,
        party: Party,
        way: Way,
        on_rename: Callable[[str], object],
    ) -> None:
        self._app, self._library, self._way = app, library, way
        self._loop = asyncio.get_running_loop()
        self._inbox: asyncio.Queue[News | Wish] = asyncio.Queue()
        self._slot = ScreenSlot(app)
        self._is_leaving = False
        self._left_table = ""
        self._chronicle = Chronicle()
        self.runner = Runner(GAMES, profile, party, way, self._tell)
        self.status: Status | None = None
        self.snapshot = Snapshot()
        self._desk = Desk(app, self.runner, library, party.name, on_rename)
        self.runner.open()

    def _tell(self, news: News) -> None:
        with suppress(RuntimeError):  # the table outlasts the app by a moment
            self._loop.call_soon_threadsafe(self._inbox.put_nowait, news)

    def leave(self, *, for_good: bool = False) -> None:
        self.runner.close(for_good=for_good)
        self._inbox.put_nowait("leave")

    def finish(self) -> None:
        self._inbox.put_nowait("finish")

    def play_again(self) -> None:
        self._inbox.put_nowait("again")

    async def run(self) -> None:
        """Raises the Problem that closed the place, if one did."""
        words = "Knocking at the table…" if isinstance(self._way, Join) else "Setting the table…"
        await self._slot.put(Waiting(words, self.leave))
        while not isinstance(news := await self._inbox.get(), Closed):
            if self._app.is_running and not self._is_leaving:
                await self._take(news)
        await self._slot.put(None)
        if self.status and self.status.deck_kept_as:
            toast(self._app, f'The deck is kept under Decks as "{self.status.deck_kept_as}".')
        if news.problem:
            raise news.problem

    async def _take(self, news: News | Wish) -> None:
        screen: Any = self._slot.screen
        is_playing = not isinstance(screen, Waiting | LobbyScreen | EndScreen)
        match news:
            case Status():
                self.status = self._desk.status = news
                if not isinstance(screen, Waiting):
                    screen.show_status(news)
            case Snapshot() if self.status and self.status.id != self._left_table:
                await self._show(news, self.status)
            case Problem() if is_playing:
                screen.refused(news)
            case Problem():
                toast(self._app, str(news), "warning")
            case "finish" if is_playing and (result := self.snapshot.result):
                end = EndScreen(self._desk, result, self._chronicle, self.play_again, self.leave)
                await self._slot.put(end)
            case "again" if self.status and isinstance(screen, EndScreen):
                self._left_table, self._chronicle = self.status.id, Chronicle()
                self.runner.play_again()
                await self._slot.put(Waiting("Setting the next table…", self.leave))
            case "leave":
                self._is_leaving = True
                await self._slot.put(Waiting("Leaving the table…"))

    async def _show(self, snapshot: Snapshot, status: Status) -> None:
        self.snapshot = snapshot
        self._desk.show(snapshot)
        if snapshot.public:
            self._chronicle.note(snapshot.public)
        screen: Any = self._slot.screen
        if isinstance(screen, EndScreen):
            return
        is_lobby = snapshot.phase == "lobby"
        if isinstance(screen, Waiting) or isinstance(screen, LobbyScreen) != is_lobby:
            if is_lobby:
                await self._desk.read_surprises()
                screen = LobbyScreen(self._desk, self.leave)
            else:
                screen = game_screen(snapshot, self.runner, self._library)
            await self._slot.put(screen)
            screen.show_status(status)
        screen.show(snapshot)
