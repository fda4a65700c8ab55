"""The second socket of a browser that is a device. The laptop relays what it carries."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import nullcontext
from typing import Protocol

from p2pblank.errors import Problem
from p2pblank.runner.relay import Relay
from p2pblank.web import limits
from p2pblank.web.channel import Channel, Garbled
from p2pblank.web.messages import (
    LINE_LABEL,
    Again,
    Beat,
    Convert,
    Converted,
    Doorways,
    FromBrowser,
    FromLaptop,
    Packet,
    Proof,
    Summons,
)
from sync.identity import DeviceId, is_signed
from sync.link import MAX_BACKLOG, MAX_MESSAGE

_MAX_BODY = max(MAX_MESSAGE, limits.MAX_UPLOAD_BYTES)


class Exchange(Protocol):
    uploads: asyncio.Semaphore

    def doorways(self, device: DeviceId) -> Doorways: ...

    def play_again(self) -> None: ...


class Line:
    """`send` and `hang_up` may be called from any thread."""

    def __init__(self, channel: Channel, relay: Relay, exchange: Exchange) -> None:
        self._channel, self._relay, self._exchange = channel, relay, exchange
        self._loop = asyncio.get_running_loop()
        self._outbox = asyncio.Queue[tuple[FromLaptop, bytes]]()
        self._backlog = 0
        self._is_over = asyncio.Event()
        self._requests = limits.Allowance(limits.REQUESTS_A_SECOND, limits.REQUESTS_IN_A_BURST)

    def send(self, message: bytes) -> None:
        self._soon(self._queue, Packet(), message)

    def hang_up(self) -> None:
        self._soon(self._is_over.set)

    async def identify(self, *, watches: bool) -> DeviceId:
        parts = *self._relay.table_and_laptop, secrets.token_bytes(16)
        await self._channel.send(Summons(*parts, watches))
        proof, _ = await self._next(limits.PROOF_SECONDS, 0)
        if not (
            isinstance(proof, Proof)
            and is_signed(proof.device, proof.signature, LINE_LABEL, *parts)
        ):
            raise Garbled
        return proof.device

    async def run(self, device: DeviceId) -> None:
        self._relay.call(self._relay.plug, device, self)
        try:
            async with asyncio.TaskGroup() as group:
                tasks = [*map(group.create_task, (self._listen(device), self._speak(device)))]
                await self._is_over.wait()
                for task in tasks:
                    task.cancel()
        finally:
            self._relay.call(self._relay.unplug, device, self)

    async def _listen(self, device: DeviceId) -> None:
        while True:
            message, body = await self._next(limits.ASLEEP_SECONDS, _MAX_BODY)
            if isinstance(message, Packet):
                await self._pass_on(device, body)
            elif not self._requests.take():
                raise Garbled
            elif isinstance(message, Again):
                self._exchange.play_again()
            elif isinstance(message, Convert):
                self._queue(*await asyncio.to_thread(_converted, body, message.of_cards))

    async def _next(self, patience: float, most: int) -> tuple[FromBrowser, bytes]:
        """A phone that sleeps says nothing, and its socket stays open."""
        async with asyncio.timeout(patience):
            arriving = await self._channel.announcement()
        if arriving.json_bytes > limits.MAX_STRANGER_BYTES or arriving.body_bytes > most:
            raise Garbled
        is_large = arriving.body_bytes > 4 * limits.MAX_MESSAGE_BYTES
        async with self._exchange.uploads if is_large else nullcontext():
            return await self._channel.rest_of(arriving)

    async def _pass_on(self, device: DeviceId, message: bytes) -> None:
        """And waits until the table has it, so that nothing piles up on the way."""
        taken = asyncio.Event()
        self._relay.call(self._relay.received, device, self, message)
        self._relay.call(self._soon, taken.set)
        await taken.wait()

    async def _speak(self, device: DeviceId) -> None:
        told = Doorways({})
        while True:
            if (doorways := self._exchange.doorways(device)) != told:
                await self._channel.send(told := doorways)
            try:
                async with asyncio.timeout(limits.LINE_BEAT_SECONDS):
                    message, body = await self._outbox.get()
            except TimeoutError:
                message, body = Beat(), b""
            self._backlog -= len(body)
            await self._channel.send(message, body)

    def _queue(self, message: FromLaptop, body: bytes) -> None:
        self._backlog += len(body)
        if self._backlog > MAX_BACKLOG:
            self._is_over.set()  # it asks for what it lacks when it is back
        else:
            self._outbox.put_nowait((message, body))

    def _soon(self, callback: Callable[..., object], *arguments: object) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(callback, *arguments)


def _converted(data: bytes, of_cards: bool) -> tuple[Converted, bytes]:
    """Nothing of it is kept."""
    from p2pblank.library import formats

    try:
        if of_cards:
            cards = formats.read_cards(data, formats.ReadOptions())
            written, skipped = formats.write_cards("", cards.items, ".json"), cards.skipped
        else:
            questions = formats.read_questions(data)
            written, skipped = formats.write_questions(questions.items, ".json"), questions.skipped
    except Problem as problem:
        return Converted(str(problem)), b""
    told = (f"{len(skipped):,} left out, the first at line {n}: {why}" for n, why in skipped)
    return Converted(next(told, "")), written.data
