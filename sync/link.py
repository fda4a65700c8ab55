"""An encrypted connection to one device: whole messages, in order, and a pulse."""

from collections.abc import Callable
from enum import IntEnum
from typing import TypeVar

import msgspec

from sync.identity import DeviceId
from sync.wire import MAX_FRAME, Garbled, Wire, decode

MAX_MESSAGE = 16 * 2**20
MAX_BACKLOG = 4 * MAX_MESSAGE
TICK_SECONDS = 0.5

_TICKS_PER_BEAT = 2
_TICKS_UNTIL_DEAD = 8
_PIECE = MAX_FRAME - 16 - 1  # less Noise's tag and our kind

T = TypeVar("T")


class FrameKind(IntEnum):
    BEAT = 0
    PIECE = 1
    """Part of a longer message, whose last frame gives its kind."""
    MESSAGE = 2
    ADDRESSES = 3
    TWIN = 4
    STILL_HERE = 5


class Link:
    def __init__(
        self,
        wire: Wire,
        peer: DeviceId,
        encrypt: Callable[[bytes], bytes],
        decrypt: Callable[[bytes], bytes],
    ) -> None:
        self.wire = wire
        self.peer = peer
        self.run = b""
        """Tells two runs of the peer's profile apart."""
        self.ending = False
        self._encrypt = encrypt
        self._decrypt = decrypt
        self._ticks_unheard = 0
        self._ticks_unsent = 0

    def say(self, step: msgspec.Struct) -> None:
        """One step of the handshake."""
        self.wire.write(self._encrypt(msgspec.msgpack.encode(step)))

    async def hear(self, kind: type[T]) -> T:
        return decode(self._decrypt(await self.wire.read()), kind)

    def send(self, kind: FrameKind, message: bytes = b"") -> None:
        if self.wire.backlog + len(message) > MAX_BACKLOG:
            self.close()
        if self.ending:
            return
        self._ticks_unsent = 0
        for start in range(0, len(message) or 1, _PIECE):
            label = kind if start + _PIECE >= len(message) else FrameKind.PIECE
            self.wire.write(self._encrypt(bytes([label]) + message[start : start + _PIECE]))

    async def receive(self) -> tuple[FrameKind, bytes]:
        message = bytearray()
        while True:
            frame = self._decrypt(await self.wire.read(MAX_FRAME))
            if not self.ending:
                self._ticks_unheard = 0
            message += frame[1:]
            if not frame or frame[0] > max(FrameKind) or len(message) > MAX_MESSAGE:
                raise Garbled
            if frame[0] != FrameKind.PIECE:
                return FrameKind(frame[0]), bytes(message)

    @property
    def lively(self) -> bool:
        return not self.ending and self._ticks_unheard <= _TICKS_PER_BEAT + 1

    def tick(self) -> None:
        # Silence is counted in our own ticks and not by the clock, so that the time for which
        # this process was stalled or asleep is not held against the peer.
        self._ticks_unheard += 1
        self._ticks_unsent += 1
        if self._ticks_unheard > _TICKS_UNTIL_DEAD:
            self.close()
        elif self._ticks_unsent >= _TICKS_PER_BEAT:
            self.send(FrameKind.BEAT)

    def finish(self) -> None:
        """Delivers what was sent. The peer then hangs up, or `tick` does."""
        self.ending = True
        self.wire.finish()

    def close(self) -> None:
        self.ending = True
        self.wire.close()
