"""Two libraries pair by a code and hand each other the decks that their owners chose."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from p2pblank.errors import NewerFormat, Problem
from p2pblank.library import deck_file
from p2pblank.library.deck.likeness import folded
from p2pblank.library.deck_file import DeckFile
from p2pblank.library.library import Library
from p2pblank.library.merging.plan import Merge, Progress, plan_merge
from sync.code import Code
from sync.identity import DeviceId, Identity
from sync.mesh import Mesh, Room

VERSION = 2
MAX_DECKS = 50
MAX_PARCEL = deck_file.MAX_BYTES
_PART = 256 * 2**10
_SILENCE_SECONDS = 30


class _Message(Struct, frozen=True):
    """A part of the sender's parcel. One without a size acknowledges a part, and asks for more."""

    version: int
    size: Annotated[int, Meta(ge=0, le=MAX_PARCEL)] = 0
    part: bytes = b""


_Parcel = Annotated[list[bytes], Meta(max_length=MAX_DECKS)]


class Exchange:
    """Used once. Nothing is stored: it ends with merges that can be looked at, and then made."""

    def __init__(
        self,
        library: Library,
        names: Sequence[str],
        interface: str | None,
        progress: Progress = lambda _: None,
    ) -> None:
        self._library, self._progress = library, progress
        self._names = list({folded(name): name for name in names}.values())
        # The code is all that pairs them, so the profile's own key has no part in this.
        self._mesh = Mesh(Identity.generate(), self, purpose="decks", interface=interface)
        self._peer: DeviceId | None = None
        self._events: asyncio.Queue[bytes | bool] = asyncio.Queue()

    async def offer(self, show: Callable[[Code, str], object]) -> list[Merge]:
        """Shows a code and an address, and waits for the laptop that types them."""
        parcel = await asyncio.to_thread(self._packed)
        try:
            await self._mesh.open(Room(secrets.token_bytes(16), Code.new()))
            show(self._mesh.room.code, self._mesh.address)
            theirs = await self._swap(parcel)
        finally:
            await self._mesh.close()
        return await asyncio.to_thread(self._planned, theirs)

    async def join(self, code: Code, address: str | None = None) -> list[Merge]:
        parcel = await asyncio.to_thread(self._packed)
        try:
            self._progress("Looking for the other laptop")
            await self._mesh.join(code, address)
            theirs = await self._swap(parcel)
        finally:
            await self._mesh.close()
        return await asyncio.to_thread(self._planned, theirs)

    def _packed(self) -> bytes:
        files = [deck_file.pack(self._library.deck_file(name)) for name in self._names]
        parcel = msgspec.msgpack.encode(files)
        if len(files) > MAX_DECKS or len(parcel) > MAX_PARCEL:
            raise Problem(
                f"One sync carries at most {MAX_DECKS} decks and {MAX_PARCEL >> 20} MB.",
                "Choose fewer decks at a time.",
            )
        return parcel

    async def _swap(self, ours: bytes) -> bytes:
        """One part is in flight each way, so a slow link is never flooded."""
        theirs, size, sent, is_delivered = bytearray(), MAX_PARCEL, 0, False
        while not (is_delivered and len(theirs) == size):
            event = await self._next_event()
            if event is False:
                if len(theirs) == size:
                    break
            elif event is True:  # a new link, and what was in flight is lost
                theirs, is_delivered = bytearray(), False
                sent = self._send_part(ours, 0)
            elif (message := _decoded(event)).size:
                theirs += message.part
                size = message.size
                if len(theirs) > size or not message.part:
                    raise _garbled()
                self._send(_Message(VERSION))
                self._progress(f"Receiving decks: {len(theirs) / size:.0%}")
            elif sent < len(ours):
                sent = self._send_part(ours, sent)
            else:
                is_delivered = True
        return bytes(theirs)

    async def _next_event(self) -> bytes | bool:
        try:
            async with asyncio.timeout(_SILENCE_SECONDS if self._peer else None):
                return await self._events.get()
        except TimeoutError:
            raise Problem(
                "The other laptop went away before the sync was over, and nothing was changed.",
                "Start the sync again on both.",
            ) from None

    def _send_part(self, parcel: bytes, start: int) -> int:
        self._send(_Message(VERSION, len(parcel), parcel[start : start + _PART]))
        return start + _PART

    def _send(self, message: _Message) -> None:
        assert self._peer
        self._mesh.send(self._peer, msgspec.msgpack.encode(message))

    def _planned(self, parcel: bytes) -> list[Merge]:
        try:
            files: list[bytes] = msgspec.msgpack.decode(parcel, type=_Parcel)
        except ValueError:
            raise _garbled() from None
        chosen = {folded(name): name for name in self._names}
        sources: dict[str, list[DeckFile]] = {}
        size = 0
        for deck in map(deck_file.unpack, files):
            if (size := size + sum(map(len, deck.changes))) > 2 * deck_file.MAX_UNPACKED:
                raise Problem("The other laptop sent too much at once.", "Sync fewer decks.")
            if len(files) == len(chosen) == 1:
                name = self._names[0]
            else:
                name = chosen.get(folded(deck.name)) or self._library.name_for(
                    deck.name, deck.changes
                )
            sources.setdefault(name, []).append(deck)
        what = "the sync with another laptop"
        return [
            plan_merge(self._library, name, decks, what, progress=self._progress)
            for name, decks in sources.items()
        ]

    def linked(self, peer: DeviceId) -> None:
        self._peer = self._peer or peer
        if peer == self._peer:
            self._events.put_nowait(True)

    def unlinked(self, peer: DeviceId) -> None:
        if peer == self._peer:
            self._events.put_nowait(False)

    def received(self, peer: DeviceId, message: bytes) -> None:
        if peer == self._peer:
            self._events.put_nowait(message)

    def bars(self, peer: DeviceId) -> Problem | None:
        if self._peer in (None, peer):
            return None
        return Problem("That library is already syncing with another.", "Ask for a new code.")

    def knows(self, peer: DeviceId) -> bool:
        return peer == self._peer


def _decoded(data: bytes) -> _Message:
    try:
        message = msgspec.msgpack.decode(data, type=_Message)
    except (ValueError, RecursionError):
        raise _garbled() from None
    if message.version > VERSION:
        raise NewerFormat("What the other laptop sent")
    return message


def _garbled() -> Problem:
    return Problem(
        "The other laptop sent something that is not a deck, and nothing was changed.",
        "Update p2pblank on both laptops, and try again.",
    )
