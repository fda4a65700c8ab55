"""A newcomer's way in: find the room that a code belongs to, and pair with one member."""

import asyncio
from contextlib import suppress

from sync.addresses import NO_NETWORK, Address, is_loopback, own_hosts
from sync.discovery import NOBODY_FOUND, Found, RoomFinder
from sync.errors import Problem
from sync.handshake import Credentials, WrongCode, shake_hands
from sync.link import Link
from sync.mdns import NO_MDNS
from sync.wire import HANDSHAKE_SECONDS, Garbled, Greeting, Wire, unreachable

SEARCH_SECONDS = 8
_SECOND_ROOM_SECONDS = 0.5


class Newcomer:
    def __init__(self, credentials: Credentials, purpose: str, interface: str | None) -> None:
        self._credentials = credentials
        self._public = credentials.code.public
        self._purpose = purpose
        self._interface = interface
        self._noun = "table" if purpose == "table" else "library"

    async def search(self) -> tuple[bytes, Link]:
        """Returns the room's id and a link. The code is tried once, at one room."""
        seen = asyncio.Event()
        finder = RoomFinder(
            self._purpose, self._interface, lambda _: seen.set() if self._rooms(finder) else None
        )
        await finder.start()
        try:
            # With no network there is only this laptop to search.
            patience = SEARCH_SECONDS if own_hosts(self._interface) else SEARCH_SECONDS / 4
            with suppress(TimeoutError):
                async with asyncio.timeout(patience):
                    await seen.wait()
            room = self._only_room(finder)
            try:
                return await self.pair(Address.parse(room.addresses[0]))
            except WrongCode:
                # The code may be right for another room of this number, heard a moment later.
                await asyncio.sleep(_SECOND_ROOM_SECONDS)
                if self._rooms(finder):
                    self._only_room(finder)
                raise
        finally:
            await finder.close()

    async def pair(self, address: Address) -> tuple[bytes, Link]:
        try:
            wire = await Wire.dial(address, self._interface)
            try:
                async with asyncio.timeout(HANDSHAKE_SECONDS):
                    return await self._pair(wire, address)
            except BaseException:
                wire.close()
                raise
        except OSError as error:
            if not is_loopback(address.host) and not own_hosts(self._interface):
                raise Problem(*NO_NETWORK.args) from error
            raise unreachable(address, error) from error

    async def _pair(self, wire: Wire, address: Address) -> tuple[bytes, Link]:
        ours = Greeting(self._purpose, None, self._public, self._credentials.identity.id)
        wire.greet(ours)
        theirs = await wire.greeting()
        if theirs.room is None:
            raise Garbled
        if theirs.purpose != ours.purpose:
            raise Problem(
                f"The p2pblank at {address} is not offering a {self._noun}.",
                "Games are joined with `p2pblank join`, and decks with `p2pblank deck sync`.",
            )
        if theirs.public != ours.public:
            raise Problem(
                f"That code is not right: the one at {address} begins with {theirs.public}.",
                "Check the code and the address, and try again.",
            )
        if theirs.device == ours.device:
            raise Problem(
                f"The p2pblank at {address} uses the same profile as this one.",
                "Give this one a profile of its own with --home.",
            )
        return theirs.room, await shake_hands(
            wire,
            ours,
            theirs,
            self._credentials,
            dialled=True,
            knows=lambda _: False,
            bars=lambda _: None,
            is_linked=lambda _: False,
        )

    def _rooms(self, finder: RoomFinder) -> list[Found]:
        return [room for room in finder.found if room.public == self._public]

    def _only_room(self, finder: RoomFinder) -> Found:
        rooms, name = self._rooms(finder), f"{self._noun} numbered {self._public}"
        if len(rooms) == 1:
            return rooms[0]
        if rooms:
            addresses = " or ".join(room.addresses[0] for room in rooms)
            raise Problem(
                f"There is more than one {name} on this network.",
                f"Pick yours from the list, or join by its address: {addresses}.",
            )
        if not own_hosts(self._interface):
            raise Problem(*NO_NETWORK.args)
        if finder.failed:
            raise Problem(*NO_MDNS.args)
        if any(advert.public == self._public for advert in finder.silent):
            raise Problem(
                f"A {name} was announced, but does not answer.",
                "Let Python through the firewall on that laptop, or host from this one instead.",
            )
        raise Problem(f"No {name} was found on this network.", NOBODY_FOUND)
