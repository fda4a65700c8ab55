"""Follows a place at a table, and puts up the screen that its news calls for."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

from p2pblank.errors import Problem
from p2pblank.games.all import GAMES
from p2pblank.games.contract.page import Page
from p2pblank.library.library import Library
from p2pblank.present.context import Context, User
from p2pblank.present.presenter import Presenter
from p2pblank.profile import Profile
from p2pblank.runner.news import Closed, Join, News, Party, Status, Way
from p2pblank.runner.runner import Runner
from p2pblank.table import Snapshot
from tui.game import GameScreen, game_screen
from tui.lobby.desk import Desk
from tui.lobby.lobby import LobbyScreen
from tui.night.chronicle import Chronicle
from tui.night.end import EndScreen
from tui.night.screen_slot import ScreenSlot
from tui.night.waiting import Waiting
from tui.phones.phones import Phones
from tui.plain import toast
from tui.shell.shell import Shell

Wish = Literal["draw", "leave", "again"]


class Sitting:
    """News and the player's wishes go through one queue, so screens change one at a time."""

    def __init__(
        self,
        app: Shell,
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
        context = Context(User("owner", party.name), self.runner, self.leave)
        self.presenter = Presenter(GAMES, context)
        self.phones = Phones(app, self.runner, self.act)
        self._toasted = self._nudges = 0
        self.status: Status | None = None
        self.snapshot = Snapshot()
        self._desk = Desk(app, self.runner, library, party.name, on_rename)
        self.runner.open()

    def _tell(self, news: News) -> None:
        self.phones.tell(news)
        with suppress(RuntimeError):  # the table outlasts the app by a moment
            self._loop.call_soon_threadsafe(self._inbox.put_nowait, news)

    def leave(self, for_good: bool = False) -> None:
        self.runner.close(for_good=for_good)
        self.phones.is_for_good = for_good
        self._inbox.put_nowait("leave")

    def act(self, id: str, value: object, seen: int | None) -> Page:
        self.presenter.act(id, value, seen)
        self._inbox.put_nowait("draw")  # it may call for another screen
        return self.presenter.page()

    def play_again(self) -> None:
        self._inbox.put_nowait("again")

    async def run(self) -> None:
        """Raises the Problem that closed the place, if one did."""
        words = "Knocking at the table…" if isinstance(self._way, Join) else "Setting the table…"
        await self._slot.put(Waiting(words, self.leave))
        while not isinstance(news := await self._inbox.get(), Closed):
            if self._app.is_running and not self._is_leaving:
                await self._take(news)
        await self.phones.close()
        await self._slot.put(None)
        if self.status and self.status.deck_kept_as:
            toast(self._app, f'The deck is kept under Decks as "{self.status.deck_kept_as}".')
        if news.problem:
            raise news.problem

    async def _take(self, news: News | Wish) -> None:
        screen: Any = self._slot.screen
        match news:
            case Status():
                self.status = self._desk.status = news
                self.presenter.take(news)
                if isinstance(screen, LobbyScreen | EndScreen):
                    screen.show_status(news)
            case Snapshot() if self.status and self.status.id != self._left_table:
                self.presenter.take(news)
                await self._show(news, self.status)
            case Problem() if isinstance(screen, GameScreen):
                self.presenter.take(news)
            case Problem():
                toast(self._app, str(news), "warning")
            case "again" if self.status and isinstance(screen, EndScreen):
                self._left_table, self._chronicle = self.status.id, Chronicle()
                self.runner.play_again()
                await self._slot.put(Waiting("Setting the next table…", self.leave))
            case "leave":
                self._is_leaving = True
                await self._slot.put(Waiting("Leaving the table…"))
        self.phones.hosting.show(self.presenter.page())
        if isinstance(self._slot.screen, GameScreen):
            await self._draw(self._slot.screen, self.presenter.page())

    async def _draw(self, screen: GameScreen, page: Page) -> None:
        for each in page.toasts:
            if each.number > self._toasted:
                self._toasted = each.number
                toast(self._app, each.words, "warning" if each.tone else "information")
        if page.nudges > self._nudges:
            self._nudges = page.nudges
            self._app.bell()
        screen.show(page)
        if self.presenter.context.wants_results and (result := self.snapshot.result):
            self.presenter.context.wants_results = False
            end = EndScreen(self._desk, result, self._chronicle, self.play_again, self.leave)
            await self._slot.put(end)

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
            if not is_lobby:
                await self._slot.put(game_screen(self.presenter.page(), self.act))
                return
            await self._desk.read_surprises()
            await self._slot.put(screen := LobbyScreen(self._desk, self.leave))
            screen.show_status(status)
        if is_lobby:
            screen.show(snapshot)
