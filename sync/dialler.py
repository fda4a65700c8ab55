"""Keeps dialling every address where a member may be, until that member is linked."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from sync.addresses import Address
from sync.identity import DeviceId
from sync.tasks import Tasks, wait_at_most

MAX_ADDRESSES = 128

_FIRST_WAIT_SECONDS = 0.1
_EAGER_TRIES, _EAGER_WAIT_SECONDS, _PATIENT_WAIT_SECONDS = 60, 1, 5


@dataclass
class Endpoint:
    address: Address
    device: DeviceId | None = None
    """Who is said to be there. It only saves dials: the handshake decides who it is."""
    trusted: bool = False
    """From a member or from our own store, and not just from an advert."""
    tries: int = 0
    wake: asyncio.Event = field(default_factory=asyncio.Event)


class Dialler:
    def __init__(
        self, dial: Callable[[Endpoint], Awaitable[None]], wanted: Callable[[DeviceId | None], bool]
    ) -> None:
        self.endpoints: dict[Address, Endpoint] = {}
        self._dial = dial
        self._wanted = wanted
        self._dialling: dict[Address, asyncio.Task[None]] = {}
        self._tasks = Tasks()

    def learn(self, address: Address, device: DeviceId | None = None, *, trusted: bool) -> None:
        if (endpoint := self.endpoints.get(address)) is None:
            if len(self.endpoints) >= MAX_ADDRESSES and not self._make_room(trusted):
                return
            endpoint = self.endpoints[address] = Endpoint(address, device)
            self._dialling[address] = self._tasks.start(self._keep_dialling(endpoint))
        elif device is None or device != endpoint.device:
            endpoint.device, endpoint.tries = device, 0
            endpoint.wake.set()
        endpoint.trusted |= trusted

    def lost(self, device: DeviceId) -> None:
        for endpoint in self.endpoints.values():
            if endpoint.device == device:
                endpoint.wake.set()

    async def close(self) -> None:
        await self._tasks.stop()

    def _make_room(self, trusted: bool) -> bool:
        """Strangers' adverts never push out a member's address."""
        spare = [
            endpoint for endpoint in self.endpoints.values() if trusted or not endpoint.trusted
        ]
        if not spare:
            return False
        worst = min(spare, key=lambda endpoint: (endpoint.trusted, -endpoint.tries))
        del self.endpoints[worst.address]
        self._dialling.pop(worst.address).cancel()
        return True

    async def _keep_dialling(self, endpoint: Endpoint) -> None:
        while True:
            if not self._wanted(endpoint.device):
                await wait_at_most(_PATIENT_WAIT_SECONDS, endpoint.wake)
                endpoint.tries = 0
                continue
            await self._dial(endpoint)
            longest = (
                _EAGER_WAIT_SECONDS if endpoint.tries < _EAGER_TRIES else _PATIENT_WAIT_SECONDS
            )
            wait = min(_FIRST_WAIT_SECONDS * 2 ** min(endpoint.tries, 10), longest)
            endpoint.tries += 1
            # Being woken skips the back-off but not this, so a link that keeps failing cannot spin.
            await asyncio.sleep(_FIRST_WAIT_SECONDS * random.uniform(0.5, 1.5))
            await wait_at_most(wait, endpoint.wake)
