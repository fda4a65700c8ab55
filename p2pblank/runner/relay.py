"""A laptop's browser devices. Each is one more peer, whose messages go over a line of its own.

Laptops also tell each other where their pages are, so that a phone can move if its laptop dies.
"""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Annotated, Protocol

import msgspec
from msgspec import Meta, Struct

from p2pblank.table import Table
from sync.identity import DeviceId

MARK = b"\xc0"
"""Begins a doorway on a link between laptops. No gossip begins so."""


class Doorway(Struct, frozen=True):
    address: Annotated[str, Meta(pattern=r"\A(\d{1,3}\.){3}\d{1,3}:\d{1,5}\Z")]
    key: Annotated[str, Meta(max_length=64)]
    """Each device's pass is worked out from it. No browser is told it."""

    def __repr__(self) -> str:
        return f"Doorway({self.address})"


class Line(Protocol):
    """Called on the table's thread. Neither waits."""

    def send(self, message: bytes) -> None: ...

    def hang_up(self) -> None: ...


class Peers(Protocol):
    table: Table

    def linked(self, peer: DeviceId) -> None: ...

    def unlinked(self, peer: DeviceId) -> None: ...

    def received(self, peer: DeviceId, message: bytes) -> None: ...

    def bars(self, peer: DeviceId) -> object: ...


class Relay:
    """Any thread may read its three attributes and use `call`. The rest is for the table's."""

    def __init__(self, peers: Peers, to_a_laptop: Callable[[DeviceId, bytes], None]) -> None:
        self._peers, self._to_a_laptop = peers, to_a_laptop
        self._loop = asyncio.get_running_loop()
        self._lines: dict[DeviceId, Line] = {}
        self._laptops: set[DeviceId] = set()
        self._own: Doorway | None = None
        self._doorways: dict[DeviceId, Doorway] = {}
        self._is_closed = False
        self.doorways: dict[str, Doorway] = {}
        """Of the other laptops that can be reached, by their owners' names."""
        self.browsers: dict[DeviceId, str] = {}
        """The names of those that belong to the table."""
        self.barred: frozenset[DeviceId] = frozenset()

    @property
    def table_and_laptop(self) -> tuple[bytes, DeviceId]:
        return self._peers.table.id, self._peers.table.me

    def call(self, method: Callable[..., object], *arguments: object) -> None:
        with suppress(RuntimeError):  # the table has closed, and has hung up
            self._loop.call_soon_threadsafe(method, *arguments)

    def plug(self, device: DeviceId, line: Line) -> None:
        """The line has proved that it is that device's."""
        if self._is_closed or self._peers.bars(device) or device in self._laptops:
            line.hang_up()
            return
        self.hang_up_on([device])
        self._lines[device] = line
        self._peers.linked(device)

    def unplug(self, device: DeviceId, line: Line) -> None:
        if self._lines.get(device) is line:
            del self._lines[device]
            self._peers.unlinked(device)

    def received(self, device: DeviceId, line: Line, message: bytes) -> None:
        if self._lines.get(device) is line:
            self._peers.received(device, message)

    def send(self, peer: DeviceId, message: bytes) -> None:
        if line := self._lines.get(peer):
            line.send(message)
        else:
            self._to_a_laptop(peer, message)

    def hang_up_on(self, devices: Iterable[DeviceId]) -> None:
        for device in devices:
            if line := self._lines.get(device):
                line.hang_up()
                self.unplug(device, line)

    def close(self) -> None:
        self._is_closed = True
        self.hang_up_on([*self._lines])

    def announce(self, doorway: Doorway) -> None:
        if doorway != self._own:
            self._own = doorway
            for laptop in self._laptops:
                self.met(laptop)

    def met(self, laptop: DeviceId) -> None:
        self._laptops.add(laptop)
        if self._own:
            self._to_a_laptop(laptop, MARK + msgspec.msgpack.encode(self._own))

    def hear(self, laptop: DeviceId, message: bytes) -> None:
        if laptop in self._laptops:
            with suppress(ValueError, RecursionError):
                self._doorways[laptop] = msgspec.msgpack.decode(message[len(MARK) :], type=Doorway)

    def follow(self) -> None:
        table = self._peers.table
        lobby, reach = table.lobby, table.gossip.reach
        self.doorways = {lobby.name_of(d): way for d, way in self._doorways.items() if d in reach}
        self.browsers = {d: lobby.name_of(d) for d, each in lobby.members.items() if each.browser}
        self.barred = frozenset(lobby.barred)
