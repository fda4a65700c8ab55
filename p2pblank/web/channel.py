"""One browser's encrypted socket. client/src/link/channel.ts is its other end.

The browser sends the version, 16 bytes that name its secret, and the first message of
Noise_NNpsk0 (Perrin, "The Noise Protocol Framework", revision 34), whose key comes from that
secret. After the reply, each message is two lengths, its JSON and any bytes that go with it,
cut into Noise messages.
"""

import asyncio
import hashlib
import struct
from collections.abc import Callable, Iterable
from typing import Self

import msgspec
from cryptography.exceptions import InvalidTag
from noise.connection import NoiseConnection
from noise.exceptions import NoiseInvalidMessage, NoiseValueError
from websockets.asyncio.connection import Connection

from p2pblank.errors import Problem
from p2pblank.web import limits
from p2pblank.web.messages import OTHER_VERSION, UNKNOWN_SECRET, VERSION, FromBrowser, FromLaptop

PROTOCOL = b"Noise_NNpsk0_25519_ChaChaPoly_SHA256"
MAX_FRAME_BYTES = 65_535
CHUNK_BYTES = MAX_FRAME_BYTES - 16
HEADER = struct.Struct(">II")

_NAME_BYTES = 16
_PROLOGUE_BYTES = 1 + _NAME_BYTES
_DECODER: msgspec.json.Decoder[FromBrowser] = msgspec.json.Decoder(FromBrowser)


class Garbled(Problem):
    def __init__(self) -> None:
        super().__init__("The laptop could not understand this page.", "Load it again.")


class Channel:
    def __init__(self, socket: Connection, noise: NoiseConnection, secret: str) -> None:
        self._socket, self._noise = socket, noise
        self.secret = secret
        self.host: str = socket.remote_address[0]

    @classmethod
    async def accept(cls, socket: Connection, secrets: Callable[[], Iterable[str]]) -> Self | None:
        """Closes the socket unless the browser has one of these."""
        first = await socket.recv(decode=False)
        prologue, message = first[:_PROLOGUE_BYTES], first[_PROLOGUE_BYTES:]
        secret = next((each for each in secrets() if prologue_of(each) == prologue), None)
        if secret is None:
            await socket.close(UNKNOWN_SECRET if first[:1] == bytes([VERSION]) else OTHER_VERSION)
            return None
        noise = handshake_with(secret)
        noise.set_as_responder()
        noise.start_handshake()
        _checked(noise.read_message, message)
        await socket.send(_checked(noise.write_message, b""))
        return cls(socket, noise, secret)

    async def send(self, message: FromLaptop, body: bytes = b"") -> None:
        """From one task only. Raises TimeoutError if the browser has stopped reading."""
        json = msgspec.json.encode(message)
        data = HEADER.pack(len(json), len(body)) + json + body
        for at in range(0, len(data), CHUNK_BYTES):
            async with asyncio.timeout(limits.STALL_SECONDS):
                await self._socket.send(self._noise.encrypt(data[at : at + CHUNK_BYTES]))

    async def announcement(self) -> "Arriving":
        """The start of the next message, so that its size can be refused before it is read."""
        chunk = await self._chunk()
        if len(chunk) < HEADER.size:
            raise Garbled
        return Arriving(chunk, *HEADER.unpack_from(chunk))

    async def rest_of(self, arriving: "Arriving") -> tuple[FromBrowser, bytes]:
        data, end = bytearray(arriving.start), HEADER.size + arriving.json_bytes
        async with asyncio.timeout(limits.UPLOAD_SECONDS):
            while len(data) < end + arriving.body_bytes:
                data += await self._chunk()
        if len(data) > end + arriving.body_bytes:
            raise Garbled
        try:
            return _DECODER.decode(data[HEADER.size : end]), bytes(data[end:])
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise Garbled from None

    async def _chunk(self) -> bytes:
        return _checked(self._noise.decrypt, await self._socket.recv(decode=False))


class Arriving(msgspec.Struct, frozen=True):
    start: bytes
    json_bytes: int
    body_bytes: int


def prologue_of(secret: str) -> bytes:
    return bytes([VERSION]) + _derived("name", secret)[:_NAME_BYTES]


def handshake_with(secret: str) -> NoiseConnection:
    noise = NoiseConnection.from_name(PROTOCOL)
    noise.set_psks(psk=_derived("key", secret))
    noise.set_prologue(prologue_of(secret))
    return noise


def _derived(label: str, secret: str) -> bytes:
    return hashlib.sha256(f"p2pblank/{VERSION}/browser {label}/{secret}".encode()).digest()


def _checked(step: Callable[[bytes], bytes], data: bytes) -> bytes:
    try:
        return bytes(step(data))
    except (InvalidTag, NoiseInvalidMessage, NoiseValueError, ValueError):
        raise Garbled from None
