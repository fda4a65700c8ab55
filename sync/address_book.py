"""Where a room's members can be reached, ourselves included, as members tell each other."""

from collections.abc import Collection
from contextlib import suppress
from typing import Annotated

import msgspec

from sync.addresses import LOOPBACK, Address, is_loopback, may_dial
from sync.dialler import MAX_ADDRESSES, Dialler
from sync.errors import Problem
from sync.identity import DeviceId
from sync.wire import decode

MAX_STORED = 32


class _MemberAddresses(msgspec.Struct):
    members: Annotated[list[tuple[DeviceId, str]], msgspec.Meta(max_length=2 * MAX_ADDRESSES)]


class AddressBook:
    def __init__(
        self,
        device: DeviceId,
        interface: str | None,
        dialler: Dialler,
        linked: Collection[DeviceId],
    ) -> None:
        self.hosts: list[str] = []
        self.port = 0
        self._device = device
        self._interface = interface
        self._dialler = dialler
        self._linked = linked

    @property
    def ours(self) -> list[Address]:
        return [Address(host, self.port) for host in self.hosts or [LOOPBACK]]

    @property
    def worth_storing(self) -> list[str]:
        endpoints = [
            d for d in self._dialler.endpoints.values() if d.trusted and d.device != self._device
        ]
        # Addresses that led nowhere must not crowd out the others, night after night.
        endpoints.sort(
            key=lambda endpoint: (endpoint.device not in self._linked, endpoint.device is None)
        )
        return [str(endpoint.address) for endpoint in endpoints[:MAX_STORED]]

    def learn(self, text: str, device: DeviceId | None = None, *, trusted: bool = True) -> None:
        with suppress(Problem):
            address = Address.parse(text)
            if may_dial(address, self._interface) and address not in self.ours:
                self._dialler.learn(address, device, trusted=trusted)

    def tell(self) -> bytes:
        members = dict.fromkeys(self.ours, self._device) | self._vouched()
        addresses = _MemberAddresses([(device, str(at)) for at, device in members.items()])
        return msgspec.msgpack.encode(addresses)

    def hear(self, message: bytes, from_host: str) -> bool:
        """Takes in what a member's `tell` gave. True if there is now news for the others."""
        before = self._vouched()
        for device, text in decode(message, _MemberAddresses).members:
            if is_loopback(from_host) or not is_loopback(text):  # another laptop's is not ours
                self.learn(text, device)
        return bool(self._vouched().keys() - before.keys())

    def _vouched(self) -> dict[Address, DeviceId]:
        return {
            endpoint.address: endpoint.device
            for endpoint in self._dialler.endpoints.values()
            if endpoint.trusted and endpoint.device and endpoint.device in self._linked
        }
