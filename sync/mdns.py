"""Advertises a room by mDNS and hears the others' adverts, on whatever network there is now."""

import asyncio
import importlib
import os
import re
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, islice
from typing import TYPE_CHECKING

from sync.addresses import LOOPBACK, MAX_HOSTS, Address, may_dial, own_hosts
from sync.errors import Problem
from sync.hashing import digest
from sync.tasks import Tasks, wait_at_most

if TYPE_CHECKING:
    from zeroconf import ServiceStateChange, Zeroconf
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo

MAX_ADVERTS = 256
MAX_DETAILS = 8
_MAX_DETAIL_BYTES = 120
_ROUND_SECONDS = 2

NO_MDNS = Problem(
    "This laptop cannot announce itself or look for others, because mDNS would not start.",
    "Join by address, or run `p2pblank doctor`.",
)


@dataclass(frozen=True)
class Advert:
    room_id: bytes
    public: str
    """Empty when the room is not offered to newcomers."""
    details: Mapping[str, str]
    port: int
    hosts: tuple[str, ...] = ()

    @property
    def addresses(self) -> list[Address]:
        return [Address(host, self.port) for host in self.hosts]


class Mdns:
    """An advert never changes: a new one, under a new name, takes its place.

    A laptop that missed an update would trust its cache for minutes, but it asks about a name
    that it has never heard. Being partly random, names need no slow probing for clashes.
    """

    def __init__(
        self, purpose: str, interface: str | None, on_advert: Callable[[Advert | None], None]
    ) -> None:
        self.heard: dict[str, Advert] = {}
        """Oldest first. One whose device was killed stays: only a connection shows life."""
        self.failed = False
        self._type = _service_type(purpose)
        self._interface = interface
        self._on_advert = on_advert  # called with None when one is withdrawn
        self._owner = secrets.token_hex(8)
        self._serials = count()
        self._advert: Advert | None = None
        self._changed = asyncio.Event()
        self._resolving: set[str] = set()
        self._tasks = Tasks()

    def start(self) -> None:
        self._tasks.start(self._run())

    def advertise(self, advert: Advert) -> None:
        if advert != self._advert:
            self._advert = advert
            self._changed.set()

    async def close(self) -> None:
        await self._tasks.stop()

    async def _hosts(self) -> list[str]:
        return await asyncio.to_thread(own_hosts, self._interface) or [LOOPBACK]

    async def _run(self) -> None:
        await asyncio.to_thread(importlib.import_module, "zeroconf.asyncio")
        from zeroconf import Error, IPVersion
        from zeroconf.asyncio import AsyncZeroconf

        while True:
            hosts = await self._hosts()
            try:
                async with AsyncZeroconf(hosts, ip_version=IPVersion.V4Only) as responder:
                    self.failed = False
                    await self._serve(responder.zeroconf, hosts)
            except (OSError, RuntimeError, Error):
                self.failed = True
                await asyncio.sleep(_ROUND_SECONDS)

    async def _serve(self, zeroconf: "Zeroconf", hosts: list[str]) -> None:
        """Returns when this laptop's addresses change."""
        from sync.mdns_query import ask_once

        await zeroconf.async_wait_for_start()
        browser = self._browse(zeroconf)
        for host in hosts:
            self._tasks.start(ask_once(zeroconf, self._type, host))
        shown: Advert | None = None
        service: AsyncServiceInfo | None = None
        try:
            for round_number in count(1):
                if (advert := self._advert) and advert != shown:
                    shown, old, service = advert, service, self._describe(advert, hosts)
                    # Announced in full before the old one goes, so that lists do not flicker.
                    await (
                        await zeroconf.async_register_service(service, cooperating_responders=True)
                    )
                    if old:
                        await zeroconf.async_unregister_service(old)
                await wait_at_most(_ROUND_SECONDS, self._changed)
                if await self._hosts() != hosts:
                    return
                if round_number % 2 == 0:
                    # A browser soon stops asking, and so misses what a healed network brings back.
                    stale, browser = browser, self._browse(zeroconf)
                    await stale.async_cancel()
        finally:
            await browser.async_cancel()

    def _browse(self, zeroconf: "Zeroconf") -> "AsyncServiceBrowser":
        from zeroconf import DNSQuestionType
        from zeroconf.asyncio import AsyncServiceBrowser

        # A unicast answer would reach only one of the programs that share port 5353.
        return AsyncServiceBrowser(
            zeroconf, self._type, handlers=[self._noticed], question_type=DNSQuestionType.QM
        )

    def _describe(self, advert: Advert, hosts: list[str]) -> "AsyncServiceInfo":
        from zeroconf.asyncio import AsyncServiceInfo

        text = {"room": advert.room_id.hex(), "public": advert.public}
        for key, value in islice(advert.details.items(), MAX_DETAILS):
            text[f"x-{_cut(key, 16)}"] = _cut(value, _MAX_DETAIL_BYTES)
        name = f"{self._owner}-{next(self._serials):08}"
        return AsyncServiceInfo(
            self._type,
            f"{name}.{self._type}",
            port=advert.port,
            properties=text,
            server=f"p2pblank-{name}.local.",
            parsed_addresses=hosts,
        )

    def _noticed(
        self, zeroconf: "Zeroconf", service_type: str, name: str, state_change: "ServiceStateChange"
    ) -> None:
        if state_change.name == "Removed":
            self._resolving.discard(name)
            if self.heard.pop(name, None):
                self._on_advert(None)
            return
        is_news = name not in self.heard or state_change.name == "Updated"  # a further address
        if is_news and name not in self._resolving and len(self._resolving) < MAX_ADVERTS:
            self._resolving.add(name)
            self._tasks.start(self._resolve(zeroconf, name))

    async def _resolve(self, zeroconf: "Zeroconf", name: str) -> None:
        from zeroconf import DNSQuestionType, Error
        from zeroconf.asyncio import AsyncServiceInfo

        advert = None
        with suppress(Error, Problem, ValueError):  # anybody can advertise anything
            service = AsyncServiceInfo(self._type, name)
            if await service.async_request(zeroconf, 3000, DNSQuestionType.QM):
                advert = self._read(service)
        if advert and name in self._resolving and advert != self.heard.get(name):
            self._keep(name, advert)
        self._resolving.discard(name)

    def _keep(self, name: str, advert: Advert) -> None:
        """Only each owner's latest stands, since a goodbye to the one before may have been lost."""
        owner = name.partition("-")[0]
        for other in [other for other in self.heard if other.partition("-")[0] == owner]:
            if other > name:
                return
            del self.heard[other]
        self.heard[name] = advert
        if len(self.heard) > MAX_ADVERTS:
            del self.heard[next(iter(self.heard))]
        self._on_advert(advert)

    def _read(self, service: "AsyncServiceInfo") -> Advert | None:
        text = {key: value or "" for key, value in service.decoded_properties.items()}
        room_id, public = bytes.fromhex(text.get("room", "")), text.get("public", "")
        if len(room_id) != 16 or not re.fullmatch(r"[0-9]{0,3}", public):
            return None
        details = ((key[2:], value) for key, value in text.items() if key.startswith("x-"))
        addresses = [
            Address.parse(f"{host}:{service.port}")
            for host in sorted(service.parsed_addresses()[:MAX_HOSTS])
            if ":" not in host
        ]
        hosts = tuple(address.host for address in addresses if may_dial(address, self._interface))
        return Advert(room_id, public, dict(islice(details, MAX_DETAILS)), service.port or 0, hosts)


def _service_type(purpose: str) -> str:
    """Only programs with the same P2PBLANK_SCOPE, or with none, find each other."""
    scope = os.environ.get("P2PBLANK_SCOPE")
    name = digest("scope", os.fsencode(scope), size=4).hex() if scope else "p2pblank"
    return f"_{name}-{purpose}._tcp.local."


def _cut(text: str, size: int) -> str:
    return text.encode(errors="replace")[:size].decode(errors="ignore")
