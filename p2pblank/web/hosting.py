"""Serves a table to browsers, for as long as this laptop sits at it."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import TYPE_CHECKING

from p2pblank import crash
from p2pblank.errors import Problem
from p2pblank.games.contract.game import Game
from p2pblank.games.contract.page import Page
from p2pblank.profile import Profile
from p2pblank.runner.news import News
from p2pblank.runner.runner import Runner
from p2pblank.web.background import Background
from p2pblank.web.feed import Acting, Mirrored
from p2pblank.web.guests import Guests
from p2pblank.web.reach import Reach
from p2pblank.web.serving import TURNED_OFF, Serving

if TYPE_CHECKING:
    from p2pblank.web.venue import Venue


class Hosting:
    """May be called from any thread, and only `close` waits. `report` is called on its own.

    With `owner`, the laptop's seat is that of a terminal, on whose loop this must be made.
    """

    def __init__(
        self,
        games: Sequence[Game],
        profile: Profile,
        interface: str | None,
        serving: Serving,
        runner: Runner,
        report: Callable[[Reach | Problem], object],
        owner: Acting | None = None,
    ) -> None:
        self._profile, self._interface, self._serving = profile, interface, serving
        self._report = report
        self._guests = Guests(games, runner, profile)
        self._owner = Mirrored(owner) if owner else None
        self._venue: Venue | None = None
        self._opening = asyncio.Lock()
        self._last_fault = ""
        self.reach = Reach()
        self._background = Background(self._report_fault)

    def tell(self, news: News) -> None:
        self._background.call(self._take, news)

    def show(self, page: Page) -> None:
        """The terminal's."""
        if self._owner:
            self._background.call(self._owner.show, page)

    def open(self) -> Future[Reach]:
        """Once the table is there. One that uses no network is served to this laptop alone."""
        return self._background.start(self._open())

    def answer(self, knock: int, *, lets_in: bool) -> None:
        self._do(lambda venue: venue.reception.answer(knock, lets_in))

    def remove(self, number: int) -> None:
        self._do(lambda venue: venue.reception.remove(number))

    def use(self, host: str) -> None:
        """Puts another of the laptop's addresses into the QR code."""
        self._do(lambda venue: venue.use(host))

    def offer_own_seat(self, is_offered: bool) -> None:
        self._do(lambda venue: venue.offer_own_seat(is_offered))

    def close(self, *, for_good: bool = False, linger: float = 0) -> None:
        """Unless it is for good or the game is over, pages go on looking for the laptop.

        After a game, browsers have `linger` seconds to read the results and download.
        """

        async def close() -> None:
            if self._venue:
                await self._venue.close(for_good=for_good, linger=linger)
                self._guests.close()

        self._background.stop(close)

    def _do(self, work: Callable[["Venue"], None]) -> None:
        self._background.call(lambda: work(self._venue) if self._venue else None)

    def _take(self, news: News) -> None:
        self._guests.take(news)
        if self._venue:
            self._venue.follow(news)

    async def _open(self) -> Reach:
        async with self._opening:
            if not self._serving.is_on:
                self._publish(Reach(trouble=" ".join(TURNED_OFF)))
            elif self._venue is None and self._guests.status:
                from p2pblank.web.venue import Venue  # a game against bots may never need it

                try:
                    venue = Venue(
                        self._profile,
                        self._interface,
                        self._serving,
                        self._guests,
                        self._owner,
                        self._publish,
                    )
                    await venue.open()
                    self._venue = venue
                except Problem as problem:
                    self._publish(Reach(trouble=str(problem)))
        return self.reach

    def _report_fault(self, error: BaseException) -> None:
        """Once, though a page that dials again may meet it every time."""
        problem = crash.report(error, self._profile.crash_path)
        if problem.cause != self._last_fault:
            self._last_fault = problem.cause
            self._report(problem)

    def _publish(self, reach: Reach) -> None:
        if reach != self.reach:
            self.reach = reach
            self._report(reach)
