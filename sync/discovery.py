"""The rooms on this network that a newcomer could join now."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from sync.addresses import Address
from sync.mdns import Advert, Mdns
from sync.tasks import Tasks
from sync.wire import OtherVersion, probe

_PROBE_SECONDS = 2
_MAX_PROBE_SECONDS = 10
_MAX_WATCHED = 128

NOBODY_FOUND = (
    "Check that you are all on the same Wi-Fi, and that each firewall lets Python in. "
    "Guest and campus networks often keep laptops apart: try a phone's hotspot. "
    "Or join by the address on the others' screens. To find out more, run: p2pblank doctor"
)


@dataclass(frozen=True)
class Found:
    room_id: bytes
    public: str
    details: Mapping[str, str]
    """A stranger's text."""
    addresses: tuple[str, ...]
    """Of the members that answered just now. Never empty."""


class RoomFinder:
    """mDNS never reports a killed device, so a room is listed only while a member answers."""

    def __init__(
        self, purpose: str, interface: str | None, on_change: Callable[[list[Found]], None]
    ) -> None:
        self.found: list[Found] = []
        self._interface = interface
        self._on_change = on_change
        self._mdns = Mdns(purpose, interface, self._heard)
        self._watching: dict[tuple[bytes, Address], asyncio.Task[None]] = {}
        self._answering: set[tuple[bytes, Address]] = set()
        self._tasks = Tasks()

    async def start(self) -> None:
        self._mdns.start()

    async def close(self) -> None:
        await self._mdns.close()
        await self._tasks.stop()

    @property
    def failed(self) -> bool:
        """mDNS would not start. It is tried again every few seconds."""
        return self._mdns.failed

    @property
    def silent(self) -> list[Advert]:
        """Adverts of rooms where nobody answers: gone, or behind a firewall."""
        listed = {room.room_id for room in self.found}
        return [advert for advert in self._offered() if advert.room_id not in listed]

    def _offered(self) -> list[Advert]:
        return [advert for advert in self._mdns.heard.values() if advert.public]

    def _heard(self, _advert: Advert | None) -> None:
        endpoints = [
            (each.room_id, address) for each in self._offered() for address in each.addresses
        ]
        newest = set(endpoints[-_MAX_WATCHED:])
        for endpoint in self._watching.keys() - newest:
            self._watching.pop(endpoint).cancel()
            self._answering.discard(endpoint)
        for endpoint in newest - self._watching.keys():
            self._watching[endpoint] = self._tasks.start(self._watch(*endpoint))
        self._report()

    async def _watch(self, room_id: bytes, address: Address) -> None:
        misses = 0
        while True:
            try:
                answered = (await probe(address, self._interface)).room == room_id
            except OtherVersion:
                answered = True  # listed, so that whoever tries it is told to update
            except OSError:
                answered = False
            misses = 0 if answered else misses + 1
            (self._answering.add if answered else self._answering.discard)((room_id, address))
            self._report()
            await asyncio.sleep(min(misses or _PROBE_SECONDS, _MAX_PROBE_SECONDS))

    def _report(self) -> None:
        rooms: dict[bytes, Found] = {}
        for advert in self._offered():  # oldest first, so the newest details stand
            room_id = advert.room_id
            if live := {str(at) for at in advert.addresses if (room_id, at) in self._answering}:
                live.update(rooms[room_id].addresses if room_id in rooms else ())
                rooms[room_id] = Found(room_id, advert.public, advert.details, tuple(sorted(live)))
        found = sorted(rooms.values(), key=lambda room: (int(room.public), room.room_id))
        if found != self.found:
            self.found = found
            self._on_change(found)
