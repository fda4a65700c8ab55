"""One user's pages, for all of their tabs."""

import asyncio
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

import msgspec

from p2pblank.errors import Problem
from p2pblank.games.contract.game import Game
from p2pblank.games.contract.page import Page
from p2pblank.games.contract.page.form import File
from p2pblank.games.contract.workshop import Errand
from p2pblank.present.context import Context
from p2pblank.present.presenter import Presenter
from p2pblank.present.threaded import ThreadedErrands
from p2pblank.runner.news import Status
from p2pblank.table import Snapshot
from p2pblank.web import limits
from p2pblank.web.messages import Act

Acting = Callable[[str, object, int | None], Page]
"""Takes an act to a presenter, and returns the page that follows."""

_TABS_REMEMBERED = 64
# Inside a player's text the quotes are escaped, so this finds pictures alone.
_PHOTO = re.compile(rb'"(?:photo|thumbnail)":"([0-9a-f]{64})"')


class Feed(ABC):
    def __init__(self) -> None:
        self.watchers: set[asyncio.Event] = set()
        self.messages = limits.Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGES_IN_A_BURST)
        self.uploaded_bytes = 0
        self.done: dict[str, int] = {}
        """By tab, the last act that the page allows for."""
        self._one_at_a_time = asyncio.Lock()

    @property
    @abstractmethod
    def page(self) -> Page: ...

    @abstractmethod
    async def _act(self, id: str, value: object, seen: int) -> None: ...

    async def act(self, tab: str, act: Act, body: bytes) -> None:
        async with self._one_at_a_time:
            if act.number <= self.done.get(tab, 0):
                return  # it was sent again, over a new socket
            try:
                value = act.value if act.file_name is None else File(act.file_name, body)
                await self._act(act.id, value, act.seen)
            finally:
                self.done.pop(tab, None)
                self.done = dict([*self.done.items(), (tab, act.number)][-_TABS_REMEMBERED:])
                self.stir()

    def photos_shown(self) -> set[str]:
        """All that its browsers may fetch: a hash from the library opens nothing."""
        return {hash.decode() for hash in _PHOTO.findall(msgspec.json.encode(self.page))}

    def stir(self) -> None:
        for watcher in self.watchers:
            watcher.set()


class Presented(Feed):
    """Its presenter lives here, and makes a page only when a browser is ready for one."""

    def __init__(self, games: Sequence[Game], context: Context) -> None:
        super().__init__()
        self._errands = ThreadedErrands(asyncio.get_running_loop(), self.take)
        context.run_errand = self._errands.run
        self.presenter = Presenter(games, context)
        self._page: Page | None = None

    @property
    def page(self) -> Page:
        self._page = self._page or self.presenter.page()
        return self._page

    def take(self, news: Status | Snapshot | Problem | Errand) -> None:
        self.presenter.take(news)
        self.stir()

    async def _act(self, id: str, value: object, seen: int) -> None:
        self.presenter.act(id, value, seen)

    def close(self, *, wait: bool) -> None:
        """Its drafts are saved."""
        self.presenter.close()
        self._errands.close(wait=wait)

    def stir(self) -> None:
        self._page = None
        super().stir()


class Mirrored(Feed):
    """Its presenter is the terminal's, and lives on the loop that this was made on."""

    def __init__(self, act: Acting) -> None:
        super().__init__()
        self._terminal, self._act_there = asyncio.get_running_loop(), act
        self._page = Page(headline="Setting the table…")

    @property
    def page(self) -> Page:
        return self._page

    def show(self, page: Page) -> None:
        self._page = page
        self.stir()

    async def _act(self, id: str, value: object, seen: int) -> None:
        here = asyncio.get_running_loop()

        async def there() -> None:
            # By the same way as the terminal's other pages, so that none overtakes another.
            here.call_soon_threadsafe(self.show, self._act_there(id, value, seen))

        await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(there(), self._terminal))
