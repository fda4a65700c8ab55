"""A served table in this process, and callers who speak the page's protocol without a browser."""

import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager, closing
from urllib.parse import urlsplit

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from p2pblank.errors import Problem
from p2pblank.games.all import GAMES
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.library.deck import Deck
from p2pblank.library.library import Library
from p2pblank.runner import commands
from p2pblank.runner.news import Host, Party, Status
from p2pblank.runner.runner import Runner
from p2pblank.table import Snapshot
from p2pblank.web import channel
from p2pblank.web.guest_book import new_secret
from p2pblank.web.hosting import Hosting
from p2pblank.web.serving import Serving

PATIENCE = 60
PEBBLES = [Card(title=f"Pebble {n:02}", points=1) for n in range(60)]


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (outcome := condition()):
            await asyncio.sleep(0.005)
    return outcome


def patched(old, patch):
    """As client/src/patch.ts."""
    if "to" in patch:
        return patch["to"]
    if "fields" in patch:
        return old | {name: patched(old.get(name), p) for name, p in patch["fields"].items()}
    return [
        old[item] if isinstance(item, int) else patched(old[at] if at < len(old) else None, item)
        for at, item in enumerate(patch["items"])
    ]


class Caller:
    def __init__(self, socket, noise, key, tab):
        self.socket, self._noise, self.key, self.tab = socket, noise, key, tab
        self.received, self.photos = [], {}
        self.standing = self.page = None
        self.acts = self.done = 0
        self.reading = asyncio.create_task(self._read())

    async def send_bytes(self, data):
        for at in range(0, len(data), channel.CHUNK_BYTES):
            await self.socket.send(self._noise.encrypt(data[at : at + channel.CHUNK_BYTES]))

    async def send(self, type, body=b"", **fields):
        text = json.dumps({"type": type, **fields}).encode()
        await self.send_bytes(channel.HEADER.pack(len(text), len(body)) + text + body)

    async def join(self, name, role="player"):
        await self.send("join", name=name, role=role)
        return self

    async def act(self, id, value=None, **upload):
        self.acts += 1
        seen = self.page["seen"]
        await self.send("act", number=self.acts, id=id, value=value, seen=seen, **upload)
        await until(lambda: self.done >= self.acts or self.reading.done())

    async def choose(self, label):
        prompt = self.page["prompt"]
        await self.act(prompt["id"], [each["label"] for each in prompt["choices"]].index(label))

    async def stands(self, type, **fields):
        wanted = {"type": type, **fields}.items()
        await until(lambda: self.standing and wanted <= self.standing.items())
        return self.standing

    async def sees(self, condition):
        return await until(lambda: self.page and condition(self.page))

    async def offered(self, id):
        await self.sees(lambda page: any(action["id"] == id for action in page["actions"]))

    async def hand(self):
        def dealt(page):
            cards = ((page["tabletop"] or {}).get("cards") or {}).get("hand", [])
            return cards[3:] and not page["is_busy"] and [card["title"] for card in cards]

        return await self.sees(dealt)

    async def say(self, words):
        await self.act("talk")
        await self.act(self.page["prompt"]["id"], words)

    async def _read(self):
        data = b""
        try:
            while True:
                data += self._noise.decrypt(await self.socket.recv())
                size, body = channel.HEADER.unpack_from(data)
                if len(data) == channel.HEADER.size + size + body:
                    end = channel.HEADER.size + size
                    self._take(data[channel.HEADER.size : end].decode(), data[end:])
                    data = b""
        except ConnectionClosed:
            pass

    def _take(self, text, body):
        self.received.append(text)
        match message := json.loads(text):
            case {"type": "update", "patch": patch, "done": done}:
                self.page, self.done = patched(self.page, patch) if patch else self.page, done
            case {"type": "photo", "hash": hash}:
                self.photos[hash] = body
            case {"type": type} if type != "beat":
                self.standing = message


class Door:
    def __init__(self, stack, hosting):
        self._stack, self.hosting = stack, hosting

    @property
    def reach(self):
        return self.hosting.reach

    async def socket(self, source="127.0.0.1", **options):
        address = urlsplit(self.reach.seat_url).netloc
        options = {"origin": f"http://{address}", "proxy": None, "close_timeout": 0.1} | options
        opening = connect(f"ws://{address}/socket", local_addr=(source, 0), **options)
        return await self._stack.enter_async_context(opening)

    async def call(self, url="", key=None, tab=None, **options):
        """With that address's secret, or with none. Returns once the laptop has answered."""
        socket, secret = await self.socket(**options), urlsplit(url).fragment
        noise = channel.handshake_with(secret)
        noise.set_as_initiator()
        noise.start_handshake()
        await socket.send(channel.prologue_of(secret) + noise.write_message())
        noise.read_message(await socket.recv())
        caller = Caller(socket, noise, key or new_secret(), tab or new_secret())
        await caller.send("hello", key=caller.key, tab=caller.tab)
        await until(lambda: caller.standing)
        return caller

    async def again(self, caller, **options):
        """The same browser, by its own key."""
        return await self.call(f"#{caller.key}", caller.key, **options)


class Served(Door):
    """Ana's laptop. A fault on the browsers' thread fails the test."""

    def __init__(self, stack, profile, party, way, serving):
        self.profile = profile
        self.snapshot, self.status, self.problems = Snapshot(), None, []
        self.runner = Runner(GAMES, profile, party, way, self._tell)
        hosting = Hosting(GAMES, profile, party.interface, serving, self.runner, self._report)
        super().__init__(stack, hosting)

    def _tell(self, news):
        self.hosting.tell(news)
        if isinstance(news, Snapshot):
            self.snapshot = news
        elif isinstance(news, Status):
            self.status = news

    def _report(self, news):
        if isinstance(news, Problem):
            self.problems.append(self.profile.crash_path.read_text())

    @property
    def names(self):
        return [seat.name for seat in self.snapshot.seats]

    def seat(self, name):
        return next(seat for seat in self.snapshot.seats if seat.name == name)

    async def guest(self, name, **options):
        caller = await (await self.call(self.reach.url, **options)).join(name)
        await until(lambda: name in self.names)
        await caller.sees(bool)
        return caller

    async def knock(self):
        return (await until(lambda: self.reach.knocks))[0]

    async def start(self):
        for seat in self.snapshot.seats:
            self.runner.send(commands.SetReady(True, seat.number))
        self.runner.send(commands.Start())
        await until(lambda: self.snapshot.phase == "playing")

    def stop(self, **how):
        self.runner.close(**how)
        self.runner.join()
        self.hosting.close(**how)


@asynccontextmanager
async def served(profile, way=None, cards=PEBBLES, serving=None, first=None, **party):
    if way is None:
        with closing(Library(profile)) as library:
            (deck := Deck()).add(cards)
            library.save("plain", deck.changes())
        way, party = Host(CardsSettings(target=1_000, first=first)), {"decks": ("plain",)} | party
    async with AsyncExitStack() as stack:
        party = Party(name="Ana", interface="127.0.0.1", **party)
        table = Served(stack, profile, party, way, serving or Serving(port=0))
        table.runner.open()
        try:
            await until(lambda: table.status and table.snapshot.settings)
            await asyncio.wrap_future(table.hosting.open())
            yield table
        finally:
            await asyncio.to_thread(table.stop)
    assert not table.problems


@pytest.fixture
async def table(profile):
    async with served(profile) as table:
        yield table
