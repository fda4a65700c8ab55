"""Laptops whose owners and hosted guests work the lobby through pages, as JSON."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial

from msgspec import json

from p2pblank.games.all import GAMES
from p2pblank.games.contract.page import Page
from p2pblank.games.contract.page.form import File, Typing
from p2pblank.library.library import Library
from p2pblank.present.context import Context, User
from p2pblank.present.presenter import Presenter
from p2pblank.profile import Profile
from p2pblank.runner import commands
from p2pblank.runner.news import Closed, GuestRefused, Host, Join, Party, Resume
from p2pblank.runner.runner import Runner

PATIENCE = 30


class Person:
    def __init__(self, context, games=GAMES):
        self.context, self.presenter = context, Presenter(games, context)
        self.received, self._changed = [], asyncio.Event()
        self.turn_page()

    @property
    def snapshot(self):
        return self.context.snapshot

    @property
    def titles(self):
        return [card.title for card in self.snapshot.deck.cards]

    @property
    def told(self):
        return " ".join(toast.words for toast in self.page.toasts)

    def can(self, id):
        return not self.page.is_busy and any(action.id == id for action in self.page.actions)

    def field(self, id):
        return next(field for field in self.page.form.fields if field.id == id)

    def act(self, id, value=None):
        assert id == "close" or id.startswith("prompt") or self.can(id), (id, self.page.actions)
        self.presenter.act(*json.decode(json.encode([id, value, self.page.seen])))
        self.turn_page()

    def type(self, **fields):
        for id, words in fields.items():
            self.act(id, Typing(self.field(id).value, words))

    def upload(self, id, name, data):
        self.act(id, File(name, data))

    def answer(self, value):
        self.act(self.page.prompt.id, value)

    def choose(self, words):
        labels = [choice.label for choice in self.page.prompt.choices]
        assert any(words in label for label in labels), labels
        self.answer(next(at for at, label in enumerate(labels) if words in label))

    def point_at(self, id, words):
        self.act(id, next(row.id for row in self.field(id).rows if words in row.label))

    def write_card(self, **fields):
        self.act("write")
        self.type(**fields)
        self.act("done")

    def take(self, news):
        self.presenter.take(news)
        self.turn_page()

    def turn_page(self):
        self.received.append(json.encode(self.presenter.page()).decode())
        self.page = json.decode(self.received[-1], type=Page)
        self._changed.set()

    async def until(self, is_met):
        try:
            async with asyncio.timeout(PATIENCE):
                while not is_met():
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise AssertionError(f"Waited in vain at {self.received[-1][:3000]}") from None


class Owner(Person):
    def __init__(self, library, home, party, way):
        tell = partial(asyncio.get_running_loop().call_soon_threadsafe, self._tell)
        self.library, self.guests = library, {}
        self.runner = Runner(GAMES, Profile(home), party, way, tell)
        super().__init__(Context(User("owner", party.name), self.runner, print, library))

    async def host(self, name, number):
        user = User("guest", name, number)
        self.guests[number] = guest = Person(Context(user, self.runner, print, self.library))
        guest.take(self.context.status)
        guest.take(self.snapshot)
        self.runner.send(commands.AddGuest(name, hosted=True, number=number))
        await guest.until(lambda: guest.page.you)
        return guest

    def _tell(self, news):
        if isinstance(news, GuestRefused):
            self.guests[news.number].take(news.problem)
        elif not isinstance(news, Closed):
            for person in (self, *self.guests.values()):
                person.take(news)


@asynccontextmanager
async def lobby(folder, settings, *names, stock=lambda name, library: None, **party):
    """A laptop for each name, on loopback, in one lobby."""
    async with AsyncExitStack() as stack:
        way, owners = Host(settings, offline=len(names) == 1), []
        for name in names:
            owners.append(owner := _seated(stack, folder, name, way, stock, **party))
            await owner.until(lambda owner=owner: owner.page.lobby and owner.page.lobby.members)
            way = Join(owner.context.status.code, owner.context.status.address)
        for owner in owners:
            await owner.until(lambda owner=owner: len(owner.page.lobby.members) >= len(names))
        yield owners if len(owners) > 1 else owners[0]


@asynccontextmanager
async def resumed(folder, name):
    async with AsyncExitStack() as stack:
        yield _seated(stack, folder, name, Resume(), lambda name, library: None)


def _seated(stack, folder, name, way, stock, **party):
    library = stack.enter_context(closing(Library(Profile(folder / name))))
    stock(name, library)
    party = Party(name=name, interface="127.0.0.1", pace=0, **party)
    owner = Owner(library, folder / name, party, way)
    owner.runner.open()
    stack.push_async_callback(asyncio.to_thread, owner.runner.join)
    stack.callback(owner.runner.close)
    return owner
