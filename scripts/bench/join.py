"""From typing the code to sitting in the lobby: python -m scripts.bench.join

Each guest is a new process, which has yet to import zeroconf and spake2. It is in the lobby once
both screens show both seats and the host's deck of 200 cards. The reference is zeroconf's default
register and browse.
"""

import asyncio
import secrets
import time

from p2pblank.games.cards.settings import CardsSettings
from p2pblank.runner.news import Host, Join
from scripts.bench.laptops import LOOPBACK, Laptop, point_cards, processes
from scripts.bench.measuring import clock, medians, report

ROUNDS = 7


async def zeroconf_default() -> float:
    # Here, or the laptops' processes would import them along with this module.
    from zeroconf import IPVersion
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

    kind, seen = "_p2pblank-bench._tcp.local.", asyncio.Event()
    name = f"{secrets.token_hex(8)}.{kind}"
    began = clock()
    async with (
        AsyncZeroconf([LOOPBACK], ip_version=IPVersion.V4Only) as host,
        AsyncZeroconf([LOOPBACK], ip_version=IPVersion.V4Only) as guest,
        AsyncServiceBrowser(guest.zeroconf, kind, handlers=[lambda **_: seen.set()]),
    ):
        service = AsyncServiceInfo(kind, name, port=1, parsed_addresses=[LOOPBACK])
        await host.async_register_service(service)
        await seen.wait()
        assert await guest.async_get_service_info(kind, name)
        return clock() - began


def join() -> float:
    with processes(Laptop, 2) as laptops:
        host, guest = laptops.values()
        status = host("sit", Host(CardsSettings()), point_cards(200), 2)
        guest("step")  # it has started
        time.sleep(1)  # people take longer than this to say and type a code
        began = clock()
        guest("sit", Join(status.code), (), 2)
        return max(laptop("wait") for laptop in laptops.values()) - began


def main() -> None:
    times = medians(ROUNDS, join, lambda: asyncio.run(zeroconf_default()))
    report("Typing the code to the lobby", *times, 0.5)


if __name__ == "__main__":
    main()
