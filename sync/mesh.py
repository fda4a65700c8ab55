"""Keeps one live, encrypted link to every member of a room that this laptop can reach."""

import asyncio
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from sync.acceptor import Acceptor
from sync.address_book import AddressBook
from sync.addresses import NO_NETWORK, Address, own_hosts
from sync.code import Code
from sync.dialler import Dialler, Endpoint
from sync.errors import Problem
from sync.handshake import Credentials, TurnedAway, shake_hands
from sync.identity import DeviceId, Identity
from sync.joining import Newcomer
from sync.link import MAX_MESSAGE, TICK_SECONDS, FrameKind, Link
from sync.mdns import NO_MDNS, Advert, Mdns
from sync.tasks import Tasks
from sync.twins import Twin, Twins
from sync.wire import HANDSHAKE_SECONDS, Greeting, OtherVersion, Wire

__all__ = ["MAX_MESSAGE", "Listener", "Mesh", "Room"]

MAX_LINKS = 64
_FAREWELL_SECONDS = 3
_OTHER_VERSION_SHOWN_SECONDS = 30


@dataclass(frozen=True)
class Room:
    """What members share."""

    id: bytes
    """16 random bytes. Not a secret: it is advertised."""
    code: Code


class Listener(Protocol):
    """Called on the loop, never from inside a call to the mesh, and not once it is closing."""

    def linked(self, peer: DeviceId) -> None:
        """Fires again, after `unlinked`, if a link is replaced: messages may have been lost."""

    def unlinked(self, peer: DeviceId) -> None: ...

    def received(self, peer: DeviceId, message: bytes) -> None: ...

    def bars(self, peer: DeviceId) -> Problem | None:
        """A reason to turn this device away, which it is told."""

    def knows(self, peer: DeviceId) -> bool:
        """Whether it is a member, who may link without the code."""


class Mesh:
    """Opened or joined once. After a `join` that failed, it may be tried again."""

    room: Room

    def __init__(
        self,
        identity: Identity,
        listener: Listener,
        *,
        purpose: str,
        interface: str | None = None,
        port: int = 0,
    ) -> None:
        self._asked_port = port
        self._identity = identity
        self._listener = listener
        self._purpose = purpose
        self._interface = interface
        self._details: Mapping[str, str] | None = {}
        self._credentials: Credentials | None = None
        self._acceptor: Acceptor | None = None
        self._links: dict[DeviceId, Link] = {}
        self._paired: set[DeviceId] = set()
        self._refusals: dict[Address, Problem] = {}
        self._other_version: OtherVersion | None = None
        self._other_version_until = 0.0
        self._closing = False
        self.twins = Twins(identity)
        self.sightings: dict[bytes, str] = {}
        """By id, an address of each other room lately seen with this one's number. Unproven."""
        self._dialler = Dialler(self._dial, self._wants)
        self._address_book = AddressBook(identity.id, interface, self._dialler, self._links)
        self._mdns = Mdns(purpose, interface, self._heard)
        self._background = Tasks()
        self._readers = Tasks()

    async def open(self, room: Room, addresses: Iterable[str] = ()) -> None:
        """Hosts or resumes: listens, advertises, browses, and keeps dialling these addresses."""
        self._listen()
        self._enter(room, Credentials(self._identity, room.code))
        self._start()
        for address in addresses:
            self._address_book.learn(address)

    async def join(self, code: Code, address: str | None = None) -> Room:
        """Finds the room or dials the address, pairs, and carries on as after `open`."""
        credentials = Credentials(self._identity, code)
        newcomer = Newcomer(credentials, self._purpose, self._interface)
        acceptor = self._listen()
        try:
            pairing = newcomer.pair(Address.parse(address)) if address else newcomer.search()
            room_id, link = await pairing
        except BaseException:
            self._acceptor = None
            await acceptor.close()
            raise
        if self._closing:
            link.close()
            raise Problem("Joining was called off.")
        self._enter(Room(room_id, code), credentials)
        self._background.start(self._adopt_first_link(link))
        return self.room

    def advertise(self, details: Mapping[str, str] | None) -> None:
        """What newcomers see. With None they see nothing, though members still find the room."""
        self._details = None if details is None else dict(details)
        if self._credentials:
            public = "" if details is None else self.room.code.public
            self._mdns.advertise(Advert(self.room.id, public, self._details or {}, self.port))

    def send(self, peer: DeviceId, message: bytes) -> None:
        """Never blocks. Does nothing without a link, and drops one that is too far behind."""
        if len(message) > MAX_MESSAGE:
            raise ValueError(f"A message may hold {MAX_MESSAGE} bytes, not {len(message)}")
        if link := self._links.get(peer):
            link.send(FrameKind.MESSAGE, message)

    def drop(self, peer: DeviceId) -> None:
        """Hangs up after delivering what was sent. It links again unless the listener bars it."""
        if link := self._links.get(peer):
            link.finish()

    @property
    def port(self) -> int:
        return self._address_book.port

    @property
    def address(self) -> str:
        """The best one to show to people: where possible, one that a member has reached."""
        proven = {link.wire.local_host for link in self._links.values()}
        return str(min(self._address_book.ours, key=lambda address: address.host not in proven))

    @property
    def peer_addresses(self) -> list[str]:
        """To store, for `open` next time."""
        return self._address_book.worth_storing

    @property
    def trouble(self) -> str:
        """Empty, or what is wrong now and what to do. May quote a member's words."""
        if not self._credentials:
            return ""
        problems = (
            None if self._address_book.hosts else NO_NETWORK,
            self.twins.trouble,
            None if self._links else next(iter(self._refusals.values()), None),
            self._other_version if time.monotonic() < self._other_version_until else None,
            self._credentials.guesses.refusal(),
            NO_MDNS if self._mdns.failed else None,
        )
        return next((str(problem) for problem in problems if problem), "")

    async def close(self) -> None:
        """First delivers what was sent, for a few seconds at most. The port is then free."""
        self._closing = True
        await self._background.stop()
        await self._dialler.close()
        if self._acceptor:
            await self._acceptor.close()
        for link in self._links.values():
            link.finish()
        await asyncio.gather(self._mdns.close(), self._readers.stop(grace=_FAREWELL_SECONDS))

    def _listen(self) -> Acceptor:
        self._address_book.hosts = own_hosts(self._interface)
        self._acceptor = Acceptor(self._interface, self._asked_port)
        self._address_book.port = self._acceptor.port
        return self._acceptor

    def _enter(self, room: Room, credentials: Credentials) -> None:
        self.room, self._credentials = room, credentials
        self.advertise(self._details)

    def _start(self) -> None:
        assert self._acceptor
        self._acceptor.start(self._meet)
        self._mdns.start()
        self._background.start(self._tick_links())
        self._background.start(self._follow_own_addresses())

    async def _adopt_first_link(self, link: Link) -> None:
        try:
            await asyncio.sleep(0.005)  # lets `join` return first, even through a task of its own
        except asyncio.CancelledError:
            link.close()
            raise
        self._start()
        self._address_book.learn(str(link.wire.remote), link.peer)
        self._adopt(link)
        if self._listener.bars(link.peer):
            link.finish()

    async def _tick_links(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            for link in self._links.values():
                link.tick()

    async def _follow_own_addresses(self) -> None:
        while not self._interface:
            await asyncio.sleep(1)
            before, now = self._address_book.hosts, await asyncio.to_thread(own_hosts, None)
            if now != before:
                self._address_book.hosts = now
                for link in self._links.values():
                    if link.wire.local_host in set(before) - set(now):
                        link.close()
                self._send_addresses()

    def _heard(self, advert: Advert | None) -> None:
        if advert and advert.room_id == self.room.id and not self._closing:
            for address in advert.addresses:
                self._address_book.learn(str(address), trusted=False)
        elif advert and advert.public == self.room.code.public and advert.addresses:
            self._sight(advert.room_id, advert.addresses[0])

    def _sight(self, room: bytes, address: Address) -> None:
        self.sightings[room] = str(address)
        if len(self.sightings) > MAX_LINKS:
            del self.sightings[next(iter(self.sightings))]

    def _wants(self, device: DeviceId | None) -> bool:
        return device != self._identity.id and device not in self._links

    def _is_linked(self, device: DeviceId) -> bool:
        return device in self._links and self._links[device].lively

    def _bars(self, device: DeviceId) -> Problem | None:
        if len(self._links) >= MAX_LINKS and device not in self._links:
            return Problem(f"{MAX_LINKS} laptops are here already.", "Wait for one to leave.")
        return self._listener.bars(device)

    async def _dial(self, endpoint: Endpoint) -> None:
        with suppress(OSError):
            await self._meet(await Wire.dial(endpoint.address, self._interface), endpoint)

    async def _meet(self, wire: Wire, endpoint: Endpoint | None = None) -> None:
        """Shakes hands on a connection that we dialled at this endpoint, or else answered."""
        link = None
        try:
            async with asyncio.timeout(HANDSHAKE_SECONDS):
                link = await self._shake_hands(wire, endpoint)
        except Twin as twin:
            self.twins.found = twin
        except OtherVersion as problem:
            # Said even to those who are linked, since it is why a friend is missing.
            self._other_version = problem
            self._other_version_until = time.monotonic() + _OTHER_VERSION_SHOWN_SECONDS
        except Problem as problem:
            # Anybody can advertise, so only a member's refusal is worth showing.
            if endpoint and endpoint.trusted and isinstance(problem, TurnedAway):
                self._refusals[endpoint.address] = problem
        except BaseException:
            wire.close()
            raise
        if link and not self.twins.found:
            self._adopt(link)
        else:
            await wire.hang_up()

    async def _shake_hands(self, wire: Wire, endpoint: Endpoint | None) -> Link | None:
        assert self._credentials
        ours = Greeting(self._purpose, self.room.id, self.room.code.public, self._identity.id)
        wire.greet(ours)
        theirs = await wire.greeting()
        # Another room may have our code, as before a rematch. It must not cost a guess.
        same_room = theirs.room == ours.room or (theirs.room is None and endpoint is None)
        if (theirs.purpose, theirs.public) != (ours.purpose, ours.public):
            return None
        if not same_room:
            if endpoint and theirs.room:
                self._sight(theirs.room, endpoint.address)
            return None
        if endpoint:
            endpoint.device = theirs.device
        if theirs.device == ours.device or (endpoint and not self._wants(theirs.device)):
            return None
        return await shake_hands(
            wire,
            ours,
            theirs,
            self._credentials,
            dialled=endpoint is not None,
            knows=lambda peer: peer in self._paired or self._listener.knows(peer),
            bars=self._bars,
            is_linked=self._is_linked,
            twin_proof=lambda link: self.twins.proof_for(link, self._links.get(link.peer)),
        )

    def _adopt(self, link: Link) -> None:
        if replaced := self._links.pop(link.peer, None):
            replaced.close()
            self._listener.unlinked(link.peer)
        self._links[link.peer] = link
        self._paired.add(link.peer)
        self._refusals.clear()
        self._other_version = None
        self._readers.start(self._read(link))
        self._send_addresses()
        self._listener.linked(link.peer)

    async def _read(self, link: Link) -> None:
        try:
            while True:
                kind, message = await link.receive()
                if link.ending or self._closing:
                    continue  # only waiting for the peer to hang up
                if kind is FrameKind.MESSAGE:
                    self._listener.received(link.peer, message)
                elif kind is FrameKind.TWIN and self._credentials:
                    self.twins.asked(link, self._credentials.run, message)
                elif kind is FrameKind.STILL_HERE:
                    self.twins.answered(link, message)
                elif kind is FrameKind.ADDRESSES and self._address_book.hear(
                    message, link.wire.remote.host
                ):
                    self._send_addresses()
        except OSError:
            pass
        finally:
            link.close()
            self.twins.answered(link)
            if self._links.get(link.peer) is link and not self._closing:
                del self._links[link.peer]
                self._dialler.lost(link.peer)
                self._listener.unlinked(link.peer)

    def _send_addresses(self) -> None:
        message = self._address_book.tell()
        for link in self._links.values():
            link.send(FrameKind.ADDRESSES, message)
