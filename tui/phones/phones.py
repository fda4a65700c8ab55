"""Joins the app to the browsers that its table is served to."""

import asyncio
from contextlib import suppress

from textual.signal import Signal

from p2pblank.errors import Problem
from p2pblank.games.all import GAMES
from p2pblank.runner.news import News, Status
from p2pblank.runner.runner import Runner
from p2pblank.web.feed import Acting
from p2pblank.web.hosting import Hosting
from p2pblank.web.reach import Reach
from tui.phones.launching import open_in_browser
from tui.plain import toast
from tui.shell.menu import key_for
from tui.shell.shell import Shell

_KNOCK_SECONDS = 20


class Phones:
    def __init__(self, app: Shell, runner: Runner, act: Acting) -> None:
        self._app, self._loop = app, asyncio.get_running_loop()
        self.reach = Reach()
        self.is_open, self.is_for_good = True, False
        self.changed: Signal[Reach] = Signal(app, "reach")
        self.hosting = Hosting(
            GAMES, app.profile, app.interface, app.serving, runner, self._report, act
        )

    def tell(self, news: News) -> None:
        """From the table's thread, so that browsers do not wait for the terminal to draw."""
        self.hosting.tell(news)
        if isinstance(news, Status) and news.code and self.is_open:
            self.hosting.open()

    async def open(self) -> Reach:
        return await asyncio.wrap_future(self.hosting.open())

    async def close(self) -> None:
        self.is_open = False
        await asyncio.to_thread(self.put_away)

    def put_away(self) -> None:
        self.is_open = False
        self.hosting.close(for_good=self.is_for_good)

    async def open_seat(self) -> None:
        if (reach := await self.open()).seat_url:
            await open_in_browser(self._app, reach.seat_url)
        else:
            toast(self._app, reach.trouble or "The table is not set yet.", "warning")

    def _report(self, news: Reach | Problem) -> None:
        with suppress(RuntimeError):  # the app has ended
            self._loop.call_soon_threadsafe(self._app.call_next, self._take, news)

    def _take(self, news: Reach | Problem) -> None:
        if not self._app.is_running:  # its screens have gone
            return
        if isinstance(news, Problem):
            self._app.notify_of(news)
            return
        old, self.reach = self.reach, news
        self.changed.publish(news)
        # A toast and no dialog, which would let a stranger take the keys from under the player.
        if key := key_for(self._app.screen, "phones"):
            for knock in set(news.knocks) - set(old.knocks):
                toast(self._app, f"{knock.question} Press {key}.", "warning", _KNOCK_SECONDS)
                self._app.bell()
