"""Accepts connections, and limits how many strangers may be in a handshake at once."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress

from sync.addresses import listen
from sync.tasks import Tasks
from sync.wire import Wire

MAX_HANDSHAKES = 64
MAX_HANDSHAKES_PER_HOST = 16


class Acceptor:
    def __init__(self, interface: str | None, port: int) -> None:
        self._socket = listen(interface, port)
        self.port: int = self._socket.getsockname()[1]
        self._hosts_in_handshake: list[str] = []
        self._tasks = Tasks()

    def start(self, answer: Callable[[Wire], Awaitable[None]]) -> None:
        self._tasks.start(self._accept(answer))

    async def close(self) -> None:
        await self._tasks.stop()
        self._socket.close()

    async def _accept(self, answer: Callable[[Wire], Awaitable[None]]) -> None:
        # Not asyncio's own server: on Windows one caller who resets early closes it for good.
        while True:
            try:
                connection, (host, _) = await asyncio.get_running_loop().sock_accept(self._socket)
            except OSError:
                await asyncio.sleep(0.05)
                continue
            if (
                len(self._hosts_in_handshake) < MAX_HANDSHAKES
                and self._hosts_in_handshake.count(host) < MAX_HANDSHAKES_PER_HOST
            ):
                self._hosts_in_handshake.append(host)
                self._tasks.start(self._admit(connection, host, answer))
            else:
                connection.close()
            await asyncio.sleep(0)  # accepting need not yield, and a flood must not hold the loop

    async def _admit(
        self, connection: socket.socket, host: str, answer: Callable[[Wire], Awaitable[None]]
    ) -> None:
        try:
            with suppress(OSError):
                await answer(await Wire.accept(connection))
        finally:
            self._hosts_in_handshake.remove(host)
