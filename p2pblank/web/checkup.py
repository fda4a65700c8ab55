"""Tries out the way from a phone to this laptop, and says what to mend."""

import asyncio

from websockets.asyncio.client import connect
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from p2pblank.errors import Problem
from p2pblank.web.serving import PORT, TURNED_OFF, Serving
from p2pblank.web.site import Site
from sync.addresses import CONNECT_SECONDS, LOOPBACK, is_loopback, own_hosts
from sync.checkup import Check, firewall_advice

_NAME = "Phones"


def advice(port: int, *, was_reached: bool) -> str:
    """For when no phone arrives."""
    if was_reached:
        return (
            "A browser has reached this laptop, so the way is open. On a phone that cannot:\n\n"
            "Join the same Wi-Fi, and turn off mobile data and any VPN. "
            "If it tries https, type the address with http:// in front."
        )
    return (
        "No phone has reached this laptop yet.\n\n"
        "1. Put the phone on the same Wi-Fi, and turn off its mobile data and any VPN.\n"
        "2. If this laptop has several addresses, try another.\n"
        f"3. Let phones through this laptop's firewall. {firewall_advice(port)}\n"
        "4. Guest and campus networks keep devices apart. Use a phone's hotspot."
    )


async def check_browsers(interface: str | None, serving: Serving) -> Check:
    if not serving.is_on:
        return Check(_NAME, "note", *TURNED_OFF)
    host = next(iter(own_hosts(interface)), LOOPBACK)
    try:
        site = Site(interface, serving.ports())
    except Problem as problem:
        return Check(_NAME, "failed", *problem.args)
    address = f"{host}:{site.port}"
    try:
        await site.open(ServerConnection.wait_closed)
        async with asyncio.timeout(CONNECT_SECONDS):
            await _call_at(host, site.port)
    except (OSError, WebSocketException):
        finding = f"This laptop cannot open its own page at {address}."
        return Check(_NAME, "failed", finding, firewall_advice(site.port))
    finally:
        await site.close()
    if is_loopback(host):
        finding = f"The page works at {address}, which no phone can reach."
        return Check(_NAME, "note", finding, "Join a Wi-Fi, and leave out --interface.")
    taken = f" Port {PORT} is in use." if serving.port is None and site.port != PORT else ""
    finding = f"The page works at {address}.{taken} Only a phone can test the firewall."
    return Check(_NAME, "ok", finding)


async def _call_at(host: str, port: int) -> None:
    reader, writer = await asyncio.open_connection(host, port)
    try:
        writer.write(f"GET / HTTP/1.1\r\nHost: {host}:{port}\r\n\r\n".encode())
        if not (await reader.read()).startswith(b"HTTP/1.1 200"):
            raise ConnectionError
    finally:
        writer.close()
    origin = Origin(f"http://{host}:{port}")
    async with connect(f"ws://{host}:{port}/socket", origin=origin, proxy=None) as socket:
        await (await socket.ping())
