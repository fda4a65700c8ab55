"""Serves one editor of the library to this laptop's own browser, where there is no table."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial

from p2pblank.games.contract.page import Page
from p2pblank.library.photos import Photos
from p2pblank.web import limits
from p2pblank.web.background import until
from p2pblank.web.feed import Acting, Mirrored
from p2pblank.web.guest_book import new_secret
from p2pblank.web.messages import Farewell, FromBrowser, Welcome
from p2pblank.web.site import Site
from p2pblank.web.visit import Visit, answer
from sync.addresses import LOOPBACK


class SoloSite:
    """It lives on the terminal's own loop."""

    def __init__(self, photos: Photos, act: Acting) -> None:
        self.photos, self.uploads = photos, asyncio.Semaphore(limits.MAX_UPLOADS)
        self._feed, self._secret = Mirrored(act), new_secret()
        self._site = Site(LOOPBACK, [0])
        self._visits: set[Visit] = set()
        self.url = f"http://{LOOPBACK}:{self._site.port}/seat#{self._secret}"
        self.show: Callable[[Page], None] = self._feed.show

    async def open(self) -> None:
        await self._site.open(partial(answer, self))

    async def close(self) -> None:
        for visit in self._visits:
            visit.place(Farewell("It is saved. You can close this tab.", is_final=True))
        await until(lambda: not self._visits, limits.LAST_WORDS_SECONDS)
        await self._site.close()

    def secrets(self, host: str) -> Iterable[str]:
        return [self._secret]

    def arrived(self, visit: Visit) -> None:
        self._visits.add(visit)
        visit.place(Welcome("owner", None, ()), self._feed)

    def heard(self, visit: Visit, message: FromBrowser) -> None:
        """Nobody knocks here."""

    def left(self, visit: Visit) -> None:
        self._visits.discard(visit)
