"""Frames on a TCP connection, and the greeting that both ends send first, in the clear."""

import asyncio
import socket
from contextlib import suppress
from typing import Annotated, Self, TypeVar

import msgspec

from sync.addresses import Address, connect
from sync.errors import Problem

VERSION = 2
"""Covers all that a link carries: the entries of a table, and the cards of a deck."""
MAX_FRAME = 65_535
MAX_HANDSHAKE_FRAME = 2_048
HANDSHAKE_SECONDS = 10
_LAST_WORDS_SECONDS = 2

# Every later version must begin its first frame with this and its own number.
_MAGIC = b"p2pblank"

T = TypeVar("T")


class Garbled(ConnectionError):
    """The other end does not follow the protocol."""


class OtherVersion(Problem):
    def __init__(self, theirs: int, host: str) -> None:
        age, stale = ("a newer", "this") if theirs > VERSION else ("an older", "that")
        super().__init__(
            f"The laptop at {host} runs {age} p2pblank, and the two cannot talk.",
            f"Update p2pblank on {stale} laptop.",
        )


class Greeting(msgspec.Struct, frozen=True):
    """Only a claim, until the handshake that covers it is done."""

    purpose: Annotated[str, msgspec.Meta(max_length=16)]
    room: Annotated[bytes, msgspec.Meta(min_length=16, max_length=16)] | None
    """None from a newcomer, who has yet to learn it."""
    public: Annotated[str, msgspec.Meta(pattern=r"\A[0-9]{1,3}\Z")]
    device: Annotated[bytes, msgspec.Meta(min_length=32, max_length=32)]


def decode(data: bytes, kind: type[T]) -> T:
    try:
        return msgspec.msgpack.decode(data, type=kind)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise Garbled from error


class Wire:
    """Every failure of the connection is an OSError."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer
        # A connection that is reset at once may have no addresses left to report.
        self.local_host: str = (writer.get_extra_info("sockname") or ("",))[0]
        self.remote = Address(*(writer.get_extra_info("peername") or ("", 0)))

    @classmethod
    async def dial(cls, address: Address, interface: str | None) -> Self:
        return cls(*await connect(address, interface))

    @classmethod
    async def accept(cls, connection: socket.socket) -> Self:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return cls(*await asyncio.open_connection(sock=connection))

    @property
    def backlog(self) -> int:
        return self._writer.transport.get_write_buffer_size()

    def write(self, frame: bytes) -> None:
        if not self._writer.is_closing():
            self._writer.write(len(frame).to_bytes(2, "big") + frame)

    async def read(self, limit: int = MAX_HANDSHAKE_FRAME) -> bytes:
        try:
            size = int.from_bytes(await self._reader.readexactly(2), "big")
            if size > limit:
                raise Garbled
            return await self._reader.readexactly(size)
        except asyncio.IncompleteReadError as error:
            raise ConnectionResetError from error

    def greet(self, greeting: Greeting) -> None:
        self.write(_MAGIC + bytes([VERSION]) + msgspec.msgpack.encode(greeting))

    async def greeting(self) -> Greeting:
        frame = await self.read()
        if not frame.startswith(_MAGIC) or frame == _MAGIC:
            raise Garbled
        if (version := frame[len(_MAGIC)]) != VERSION:
            raise OtherVersion(version, self.remote.host)
        return decode(frame[len(_MAGIC) + 1 :], Greeting)

    def finish(self) -> None:
        """Ends our side once all is sent. Closing outright could reset, and lose the tail."""
        try:
            self._writer.write_eof()
        except OSError:
            self.close()

    async def hang_up(self) -> None:
        """Closes once the other end has had a moment to read our last words."""
        self.finish()
        try:
            with suppress(OSError):
                async with asyncio.timeout(_LAST_WORDS_SECONDS):
                    while await self._reader.read(MAX_FRAME):
                        pass
        finally:
            self.close()

    def close(self) -> None:
        self._writer.transport.abort()


async def probe(address: Address, interface: str | None) -> Greeting:
    """Who answers there. Involves no code, so it costs nobody a guess."""
    wire = await Wire.dial(address, interface)
    try:
        async with asyncio.timeout(HANDSHAKE_SECONDS / 2):
            return await wire.greeting()
    finally:
        wire.close()


def unreachable(address: Address, error: OSError) -> Problem:
    check = "Check the address, and that the other laptop is still waiting for you."
    if isinstance(error, Garbled):
        return Problem(f"What answers at {address} is not p2pblank.", check)
    if isinstance(error, ConnectionRefusedError):
        return Problem(f"Nothing is open at {address}.", check)
    if isinstance(error, ConnectionError):
        return Problem(f"The laptop at {address} hung up.", "Try again.")
    return Problem(
        f"No answer came from {address}.",
        "Check the address, that you are on the same Wi-Fi, and that its firewall lets Python in.",
    )
