"""Tries out each thing that laptops need in order to see each other, and says what to mend."""

import asyncio
import importlib
import secrets
import sys
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address
from typing import Literal

from sync.acceptor import Acceptor
from sync.addresses import LOOPBACK, NO_NETWORK, Address, adapters, is_loopback, is_virtual
from sync.discovery import RoomFinder
from sync.errors import Problem
from sync.mdns import Advert, Mdns
from sync.wire import Greeting, Wire, probe, unreachable

LOOK_SECONDS = 3.0

_FIREWALL = {
    "win32": (
        "In Settings > Network & internet, make this network Private. Then in Windows Security > "
        "Firewall & network protection > Allow an app through firewall, tick Python."
    ),
    "darwin": (
        "In System Settings > Privacy & Security > Local Network, turn on your terminal. Then in "
        "Network > Firewall > Options, allow incoming connections for Python."
    ),
    "linux": (
        "Host with --port 40123, and open that and mDNS in the firewall: "
        "`sudo ufw allow 40123/tcp; sudo ufw allow 5353/udp`, or "
        "`sudo firewall-cmd --add-port=40123/tcp --add-port=5353/udp`."
    ),
}


@dataclass(frozen=True)
class Check:
    name: str
    outcome: Literal["ok", "note", "failed"]
    finding: str
    """May quote a stranger's text."""
    next_step: str = ""


def firewall_advice(port: int | None = None) -> str:
    """For other laptops, or for that one port."""
    if port and sys.platform not in ("win32", "darwin"):
        return f"Run `sudo ufw allow {port}/tcp`, or `sudo firewall-cmd --add-port={port}/tcp`."
    return _FIREWALL.get(sys.platform, _FIREWALL["linux"])


async def check_network(interface: str | None, address: str | None = None) -> list[Check]:
    target = Address.parse(address) if address else None
    importlib.import_module("zeroconf.asyncio")  # now, so as not to eat into the time for looking
    network = _network(interface)
    host = interface or next(iter(adapters()), LOOPBACK)
    checks = [_listening(interface, host), _multicast(interface), _tables(interface)]
    if target:
        checks.append(_address(interface, target))
    return [network, *await asyncio.gather(*checks)]


def _network(interface: str | None) -> Check:
    found = adapters()
    listed = ", ".join(f"{host} ({name})" for host, name in found.items())
    everywhere = "Leave out --interface, and unset P2PBLANK_INTERFACE."
    if interface and is_loopback(interface):
        return Check(
            "Network", "note", f"Using {interface}, which is this laptop only.", everywhere
        )
    if not found:
        return Check("Network", "failed", *NO_NETWORK.args)
    if interface and interface not in found:
        return Check("Network", "failed", f"This laptop has {listed}, not {interface}.", everywhere)
    best = interface or next(iter(found))
    if is_virtual(found[best]):
        finding = f"{best} ({found[best]}) looks like a VPN's or a virtual machine's address."
        return Check("Network", "note", finding, NO_NETWORK.next_step)
    if IPv4Address(best).is_link_local:
        finding = f"No router gave this laptop an address, so it made up {best}."
        return Check(
            "Network", "note", finding, "If the others' addresses differ, rejoin the Wi-Fi."
        )
    return Check("Network", "ok", f"This laptop is {interface or listed}.")


async def _listening(interface: str | None, host: str) -> Check:
    async def answer(wire: Wire) -> None:
        wire.greet(Greeting("doctor", None, "0", bytes(32)))
        await wire.hang_up()

    try:
        acceptor = Acceptor(interface, 0)
    except Problem as problem:
        return Check("Listening", "failed", *problem.args)
    try:
        acceptor.start(answer)
        await probe(Address(host, acceptor.port), interface)
    except OSError:
        finding = f"This laptop cannot connect to itself at {host}."
        return Check("Listening", "failed", finding, firewall_advice())
    finally:
        await acceptor.close()
    return Check(
        "Listening", "ok", "It takes connections. Only another laptop can test its firewall."
    )


async def _multicast(interface: str | None) -> Check:
    ours, heard = Advert(secrets.token_bytes(16), "", {}, port=1), asyncio.Event()

    def hear(advert: Advert | None) -> None:
        if advert and advert.room_id == ours.room_id:
            heard.set()

    speaker, hearer = Mdns("doctor", interface, lambda _: None), Mdns("doctor", interface, hear)
    speaker.advertise(ours)
    try:
        speaker.start()
        hearer.start()
        with suppress(TimeoutError):
            await asyncio.wait_for(heard.wait(), 2 * LOOK_SECONDS)
    finally:
        await asyncio.gather(speaker.close(), hearer.close())
    if heard.is_set():
        return Check("Multicast", "ok", "This laptop hears its own announcements.")
    if speaker.failed:
        finding = "mDNS would not start: another program may be keeping UDP port 5353 to itself."
        return Check("Multicast", "failed", finding, "Close that program, or join by address.")
    finding = "This laptop does not hear its own announcements. Joining by address may still work."
    return Check("Multicast", "failed", finding, f"Turn off any VPN. {firewall_advice()}")


async def _tables(interface: str | None) -> Check:
    finder = RoomFinder("table", interface, lambda _: None)
    await finder.start()
    try:
        await asyncio.sleep(LOOK_SECONDS)
    finally:
        await finder.close()
    if finder.found:
        tables = (f"{room.public} at {room.addresses[0]}" for room in finder.found)
        return Check("Tables", "ok", f"Found table {', and table '.join(tables)}.")
    if silent := [str(address) for advert in finder.silent for address in advert.addresses]:
        return Check(
            "Tables",
            "failed",
            f"A table is announced at {silent[0]}, but does not answer.",
            "Run `p2pblank doctor` there and follow its firewall advice, or host from this laptop.",
        )
    return Check(
        "Tables",
        "note",
        "None was found.",
        "If a friend is hosting, check that you are on the same Wi-Fi, and run this again with "
        "--address and the address on their screen.",
    )


async def _address(interface: str | None, address: Address) -> Check:
    try:
        greeting = await probe(address, interface)
    except OSError as error:
        cause, next_step = unreachable(address, error).args
        if isinstance(error, TimeoutError):
            next_step += (
                " Guest and campus networks often keep laptops apart: try a phone's hotspot."
            )
        return Check("Address", "failed", cause, next_step)
    except Problem as problem:
        return Check("Address", "failed", *problem.args)
    command = "join" if greeting.purpose == "table" else "deck sync"
    finding = f"p2pblank answers at {address}, with a code that begins with {greeting.public}."
    return Check(
        "Address", "ok", finding, f"Give `p2pblank {command}` the code and this --address."
    )
