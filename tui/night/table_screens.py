"""Follows a place at a table, and puts up the screen that its news calls for."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

from textual.screen import Screen

from p2pblank.errors import Problem
from p2pblank.games.all import GAMES
from p2pblank.games.contract.page import Page
from p2pblank.games.contract.workshop import Errand
from p2pblank.library.library import Library
from p2pblank.present.context import Context, User
from p2pblank.present.presenter import Presenter
from p2pblank.present.threaded import ThreadedErrands
from p2pblank.profile import Profile
from p2pblank.runner.news import Closed, Join, News, Party, Status, Way
from p2pblank.runner.runner import Runner
from p2pblank.table import Snapshot
from tui.editors.overlays import Overlays
from tui.game import GameScreen, game_screen
from tui.lobby.lobby import LobbyScreen
from tui.night.end import EndScreen
from tui.night.going_home import go_home
from tui.night.screen_slot import ScreenSlot
from tui.night.waiting import Waiting
from tui.phones.phones import Phones
from tui.shell.page_screen import PageScreen
from tui.shell.shell import Shell

Wish = Literal["draw", "leave"]


class TableScreens:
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
        self._inbox: asyncio.Queue[News | Errand | Wish] = asyncio.Queue()
        self._slot, self._overlays = ScreenSlot(app), Overlays(app, self.act)
        self._errands = ThreadedErrands(self._loop, self._inbox.put_nowait)
        self._is_leaving = self._is_closed = False
        self._stage, self._nudges = "waiting", 0
        self._first_kept: dict[str, str] = {}
        """By a deck's name at home, the first table that it came from tonight."""
        self.runner = Runner(GAMES, profile, party, way, self._tell)
        user = User("owner", party.name)
        context = Context(user, self.runner, self.leave, library, self._errands.run, on_rename)
        self.presenter = Presenter(GAMES, context)
        self.phones = Phones(app, self.runner, self.act)
        context.remove_guest = self.phones.hosting.remove
        self.runner.open()

    @property
    def status(self) -> Status | None:
        return self.presenter.context.status

    @property
    def snapshot(self) -> Snapshot:
        return self.presenter.context.snapshot

    @property
    def effect_of_quitting(self) -> str:
        """On the others, unless the player has left by the menu, which says so first."""
        return "" if self._is_leaving or self._is_closed else self.snapshot.if_this_device_leaves

    def _tell(self, news: News) -> None:
        self.phones.tell(news)
        with suppress(RuntimeError):  # the table outlasts the app by a moment
            self._loop.call_soon_threadsafe(self._inbox.put_nowait, news)

    def leave(self, for_good: bool = False) -> None:
        self.presenter.close()
        self.runner.close(for_good=for_good)
        self.phones.is_for_good = for_good
        self._inbox.put_nowait("leave")

    def put_away(self) -> None:
        """After the last screen has closed."""
        self.presenter.close()
        self.runner.close()
        self.phones.put_away()
        self._errands.close()
        self.runner.join()

    def act(self, id: str, value: object, seen: int | None) -> Page:
        self.presenter.act(id, value, seen)
        if (page := self.presenter.page()).stage == self._stage:
            self._draw_over_the_game(page)
        self._inbox.put_nowait("draw")  # it may call for another screen
        return page

    async def run(self) -> None:
        """Raises the Problem that closed the place, if one did."""
        words = "Knocking at the table…" if isinstance(self._way, Join) else "Setting the table…"
        await self._slot.put(Waiting(words, self.leave))
        while not isinstance(news := await self._inbox.get(), Closed):
            self._take(news)
            if news == "leave" and self._app.is_running:
                self._is_leaving, self._stage = True, ""
                await self._slot.put(Waiting("Leaving the table…"))
            elif self._app.is_running and not self._is_leaving:
                await self._draw(self.presenter.page())
        self._stage, self._is_closed = "", True
        self.presenter.close()
        await self.phones.close()
        await self._slot.put(None)
        if self._app.is_running and self.status and (deck := self.status.deck_kept_as):
            await go_home(self._app, self._library, deck, self._first_kept[deck])
        if news.problem:
            raise news.problem

    def _take(self, news: News | Errand | Wish) -> None:
        if isinstance(news, Status | Snapshot | Problem | Errand):
            self.presenter.take(news)
        if isinstance(news, Status):
            self._first_kept.setdefault(news.deck_kept_as, news.id)

    async def _draw(self, page: Page) -> None:
        self.phones.hosting.show(page)
        if page.stage != self._stage:
            self._stage = ""  # nothing is laid over a screen that is on its way out
            await self._slot.put(self._screen_for(page))
            self._stage = page.stage
            self._inbox.put_nowait("draw")
            return
        self._draw_over_the_game(page)
        if isinstance(self._slot.screen, GameScreen):
            self._slot.screen.show(page)
        if page.nudges > self._nudges:
            self._nudges = page.nudges
            self._app.bell()

    def _draw_over_the_game(self, page: Page) -> None:
        """All but the game's own screen, which is drawn after each of its acts anyway."""
        screen = self._slot.screen
        self._overlays.show(page, screen if isinstance(screen, PageScreen) else None)

    def _screen_for(self, page: Page) -> Screen[Any]:
        if page.stage == "waiting":
            return Waiting(page.headline, self.leave)
        if page.stage == "game":
            return game_screen(page, self.act)
        return (LobbyScreen(self.phones) if page.lobby else EndScreen()).showing(page, self.act)
