"""Fetches the end of a game from those who have gone on to a rematch, which is another room."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress

from p2pblank.errors import Problem
from p2pblank.runner import endings
from p2pblank.table import Table
from sync.code import Code
from sync.hashing import digest
from sync.identity import DeviceId
from sync.mesh import Listener, Mesh, Room

MAX_REMATCHES = 32
"""How far ahead the others may be."""
_VISIT_SECONDS, _REST_SECONDS = 20.0, 1.0


def rematch_of(table: bytes) -> bytes:
    return digest("rematch", table, size=16)


class Scout:
    def __init__(
        self,
        table: Table,
        code: Code,
        new_mesh: Callable[[Listener], Mesh],
        wake: Callable[[], None],
    ) -> None:
        self._table, self._code, self._new_mesh, self._wake = table, code, new_mesh, wake
        self._mesh: Mesh | None = None
        self._has_the_end = asyncio.Event()
        self.found: bytes | None = None
        """The room in which a member was met."""

    async def run(self, sightings: dict[bytes, str]) -> None:
        """Anybody can feign a sighting, which so costs only a visit."""
        later = [*_rematches(self._table.id)]
        while not self._has_the_end.is_set():
            await asyncio.sleep(_REST_SECONDS)
            for room in reversed(later):
                if room in sightings and self._is_waiting and not self._has_the_end.is_set():
                    await self._visit(room, sightings.pop(room))

    @property
    def _is_waiting(self) -> bool:
        attendance, state = self._table.attendance, self._table.state
        return attendance is not None and attendance.is_short and not (state and state.over)

    async def _visit(self, room: bytes, address: str) -> None:
        mesh = self._mesh = self._new_mesh(self)
        mesh.advertise(None)
        try:
            with suppress(Problem, TimeoutError):
                await mesh.open(Room(room, self._code), [address])
                await asyncio.wait_for(self._has_the_end.wait(), _VISIT_SECONDS)
        finally:
            await mesh.close()

    def linked(self, peer: DeviceId) -> None:
        if self._mesh and self._table.knows(peer):
            self._mesh.send(peer, endings.packed(endings.Lacking([self._table.id])))

    def unlinked(self, peer: DeviceId) -> None:
        pass

    def received(self, peer: DeviceId, message: bytes) -> None:
        ending = endings.unpacked(message) if message.startswith(endings.MARK) else None
        if self._mesh and isinstance(ending, endings.Ending) and self._table.knows(peer):
            with suppress(Problem):
                self._table.take_in(peer, ending.changes)
                if ending.is_last:
                    self.found = self._mesh.room.id
                    self._has_the_end.set()
            self._wake()

    def bars(self, peer: DeviceId) -> Problem | None:
        return self._table.bars(peer)

    def knows(self, peer: DeviceId) -> bool:
        return self._table.knows(peer)


def _rematches(table: bytes) -> Iterator[bytes]:
    for _ in range(MAX_REMATCHES):
        yield (table := rematch_of(table))
