"""One tab of one browser, for as long as its socket is open."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import nullcontext
from itertools import islice
from typing import Protocol

from websockets.asyncio.connection import Connection
from websockets.exceptions import ConnectionClosed

from p2pblank.errors import Problem
from p2pblank.games.contract.page import Page
from p2pblank.library.photos import Photos
from p2pblank.web import limits
from p2pblank.web.channel import Arriving, Channel, Garbled
from p2pblank.web.feed import Feed
from p2pblank.web.messages import (
    Act,
    Beat,
    Door,
    Farewell,
    Fetch,
    FromBrowser,
    Hello,
    Knocking,
    Photo,
    Plug,
    Update,
    Welcome,
)
from p2pblank.web.patch import patch
from sync.tasks import wait_at_most

Standing = Door | Knocking | Welcome | Farewell


class House(Protocol):
    """Decides who is in, and whose pages they get."""

    photos: Photos
    uploads: asyncio.Semaphore

    def secrets(self, host: str) -> Iterable[str]:
        """Those that open a channel from there."""

    def arrived(self, visit: "Visit") -> None: ...

    def heard(self, visit: "Visit", message: FromBrowser) -> None: ...

    def left(self, visit: "Visit") -> None: ...


async def answer(
    house: House, socket: Connection, plug: Callable[[Channel], Awaitable[None]] | None = None
) -> None:
    try:
        async with asyncio.timeout(limits.GREETING_SECONDS):
            channel = await Channel.accept(socket, lambda: house.secrets(socket.remote_address[0]))
            if channel is None:
                return
            # Anybody can replay a handshake's first message. Only this one proves the secret.
            hello, _ = await channel.rest_of(_from_a_stranger(await channel.announcement()))
        if isinstance(hello, Hello):
            await Visit(house, channel, hello).run()
        elif isinstance(hello, Plug) and plug:
            await plug(channel)
    except* (ConnectionClosed, Problem):
        pass
    except* TimeoutError:
        socket.transport.abort()
    except* Exception as faults:
        context = {"message": "A visit failed", "exception": faults.exceptions[0]}
        asyncio.get_running_loop().call_exception_handler(context)


class Visit:
    """Nothing is queued for a browser: whenever it can take more, it gets the latest."""

    def __init__(self, house: House, channel: Channel, hello: Hello) -> None:
        self._house, self._channel, self._tab = house, channel, hello.tab
        self.secret, self.host, self.key = channel.secret, channel.host, hello.key
        self.standing: Standing | None = None
        self.feed: Feed | None = None
        self._messages = limits.Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGES_IN_A_BURST)
        self._due = asyncio.Event()
        self._photos: dict[str, bool] = {}
        """Those asked for, each with whether it may be had."""
        self._sent: tuple[Standing | None, Page | None, int] = None, None, 0

    @property
    def is_up_to_date(self) -> bool:
        return self._sent == self._latest()

    def place(self, standing: Standing, feed: Feed | None = None) -> None:
        """A farewell is final."""
        if isinstance(self.standing, Farewell):
            return
        if self.feed:
            self.feed.watchers.discard(self._due)
        self.standing, self.feed = standing, feed
        if feed:
            feed.watchers.add(self._due)
        self._due.set()

    async def run(self) -> None:
        try:
            self._house.arrived(self)
            async with asyncio.TaskGroup() as tasks:
                listening = tasks.create_task(self._listen())
                await self._speak()
                listening.cancel()
        finally:
            self.place(Farewell(""))
            self._house.left(self)

    async def _listen(self) -> None:
        try:
            while True:
                arriving = self._within_limits(await self._channel.announcement())
                async with self._house.uploads if arriving.body_bytes else nullcontext():
                    await self._take(*await self._channel.rest_of(arriving))
                await asyncio.sleep(0)  # a flood must not hold the loop
        except Problem as problem:
            self.place(Farewell(str(problem)))
        except TimeoutError:
            self.place(Farewell("That took too long to send. Move nearer to the Wi-Fi's router."))

    def _within_limits(self, arriving: Arriving) -> Arriving:
        if not (self.feed.messages if self.feed else self._messages).take():
            raise Problem("This page sent too much too fast.", "Wait a moment, and try again.")
        if self.feed is None:
            return _from_a_stranger(arriving)
        if arriving.json_bytes > limits.MAX_MESSAGE_BYTES:
            raise Problem("That was too long to send.", "Try again with less.")
        if arriving.body_bytes > limits.MAX_UPLOAD_BYTES:
            most = limits.MAX_UPLOAD_BYTES >> 20
            raise Problem(f"A file can have at most {most} MB.", "Pick a smaller one.")
        if self.feed.uploaded_bytes + arriving.body_bytes > limits.MAX_UPLOADED_BYTES:
            most = limits.MAX_UPLOADED_BYTES >> 20
            raise Problem(f"One guest can upload {most} MB in a night.", "Use the laptop for more.")
        self.feed.uploaded_bytes += arriving.body_bytes
        return arriving

    async def _take(self, message: FromBrowser, body: bytes) -> None:
        match message:
            case Act() if self.feed:
                # If the socket goes meanwhile, the act must still be done once and only once.
                await asyncio.shield(self.feed.act(self._tab, message, body))
            case Fetch() if self.feed:
                shown = self.feed.photos_shown()
                asked = self._photos | {hash: hash in shown for hash in message.hashes}
                self._photos = dict(islice(asked.items(), limits.MAX_PHOTOS_ASKED))
                self._due.set()
            case _:
                self._house.heard(self, message)

    async def _speak(self) -> None:
        loop = asyncio.get_running_loop()
        spoke_at = loop.time()
        while not isinstance(self._sent[0], Farewell):
            if await self._send_what_is_new():
                spoke_at = loop.time()
                await asyncio.sleep(0)
            elif (rest := spoke_at + limits.BEAT_SECONDS - loop.time()) > 0:
                await wait_at_most(rest, self._due)
            else:
                await self._channel.send(Beat())
                spoke_at = loop.time()

    async def _send_what_is_new(self) -> bool:
        """One message, the most urgent. Returns whether there was one."""
        (standing, page, done), (old_standing, old_page, old_done) = self._latest(), self._sent
        if standing and standing != old_standing:
            await self._channel.send(standing)
            self._sent = standing, page and old_page, old_done
        elif page and ((is_new := page != old_page) or done != old_done):
            await self._channel.send(Update(patch(old_page, page) if is_new else None, done))
            self._sent = standing, page, done
        elif self._photos:
            may_be_had = self._photos.pop(hash := next(iter(self._photos)))
            jpeg = self._house.photos.get(hash) if may_be_had else None
            await self._channel.send(Photo(hash), jpeg or b"")
        else:
            return False
        return True

    def _latest(self) -> tuple[Standing | None, Page | None, int]:
        if self.feed is None:
            return self.standing, None, 0
        return self.standing, self.feed.page, self.feed.done.get(self._tab, 0)


def _from_a_stranger(arriving: Arriving) -> Arriving:
    if arriving.json_bytes > limits.MAX_STRANGER_BYTES or arriving.body_bytes:
        raise Garbled
    return arriving
