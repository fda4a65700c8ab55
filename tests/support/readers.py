"""Players who have nothing but pages, which went to JSON and back. There is no Textual here."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from msgspec import json

from p2pblank.games.all import GAMES
from p2pblank.games.contract.page import Page
from p2pblank.present.context import Context, User
from p2pblank.present.presenter import Presenter
from p2pblank.profile import Profile
from p2pblank.runner.news import Closed, Host, Join, Party
from p2pblank.runner.runner import Runner

PATIENCE = 60


class Reader:
    def __init__(self, games, runner, user):
        self.runner, self._games = runner, games
        self.context = Context(user, runner, lambda for_good: None)
        self._presenter = Presenter(games, self.context)
        self._changed = asyncio.Event()
        self._guests = []
        self.page = Page()
        self.received = []

    def guest(self, name, number):
        """Somebody whose pages come from this laptop. They watch until they take a seat."""
        self._guests.append(guest := Reader(self._games, self.runner, User("guest", name, number)))
        guest.take(self.context.status)
        guest.take(self.context.snapshot)
        return guest

    def choose(self, words):
        self.answer(next(i for i, c in enumerate(self.page.prompt.choices) if words in c.label))

    async def is_told(self, words):
        await self.until(lambda: any(words in callout.words for callout in self.page.callouts))

    @property
    def result(self):
        return self.context.snapshot.result

    def can(self, id):
        return not self.page.is_busy and any(action.id == id for action in self.page.actions)

    def act(self, id, value=None):
        self._presenter.act(*json.decode(json.encode([id, value, self.page.seen])))
        self._turn_page()

    def answer(self, value):
        self.act(self.page.prompt.id, value)

    async def until(self, is_met):
        try:
            async with asyncio.timeout(PATIENCE):
                while not is_met():
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise AssertionError(f"Waited in vain at {self.received[-1:]}") from None

    def take(self, news):
        if not isinstance(news, Closed):
            self._presenter.take(news)
            self._turn_page()
        for guest in self._guests:
            guest.take(news)

    def _turn_page(self):
        self.received.append(json.encode(self._presenter.page()).decode())
        self.page = json.decode(self.received[-1], type=Page)
        self._changed.set()


def _at_a_laptop(games, home, party, way):
    def take(news):
        reader.take(news)

    tell = partial(asyncio.get_running_loop().call_soon_threadsafe, take)
    reader = Reader(
        games, Runner(games, Profile(home), party, way, tell), User("owner", party.name)
    )
    return reader


@asynccontextmanager
async def readers(folder, settings, names=("Ana", "Ben"), games=GAMES, bots=0):
    """A laptop for each name, on loopback, once the game has begun. Bots are on the first."""
    async with AsyncExitStack() as stack:
        way, all = Host(settings, len(names) + bots), []
        for name in names:
            party = Party(name=name, bots=bots, interface="127.0.0.1", ready=True, pace=0)
            all.append(reader := _at_a_laptop(games, folder / name, party, way))
            reader.runner.open()
            stack.push_async_callback(asyncio.to_thread, reader.runner.join)
            stack.callback(reader.runner.close)
            await reader.until(lambda context=reader.context: context.status)
            way, bots = Join(reader.context.status.code, reader.context.status.address), 0
        for reader in all:
            await reader.until(lambda reader=reader: reader.page.tabletop)
        yield all
