"""A one-shot mDNS query (RFC 6762, section 5.1), which responders answer at once, by unicast.

They hold back a multicast answer for over a second if they gave it in the last second, which is
just what happens when friends join together. A firewall may drop the unicast answer, so this only
hurries a browser along and never replaces it.
"""

import asyncio
import secrets
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from zeroconf import DNSIncoming, DNSOutgoing, DNSQuestion, Zeroconf  # type: ignore[attr-defined]

_GROUP = ("224.0.0.251", 5353)
_QUERY, _POINTER, _INTERNET = 0, 12, 1
_LISTEN_SECONDS = 1
_LINGER_SECONDS = 3
_MAX_PACKET = 9000


async def ask_once(zeroconf: Zeroconf, service_type: str, host: str) -> None:
    """Hands the answers to `zeroconf`, whose browsers then report them."""
    # Responders ignore a packet that is the same as the last, so each has its own id.
    query = DNSOutgoing(_QUERY, multicast=False, id_=secrets.randbelow(2**16))
    query.add_question(DNSQuestion(service_type, _POINTER, _INTERNET))
    loop = asyncio.get_running_loop()
    with suppress(OSError), _lingering_socket() as sock:
        sock.setblocking(False)
        sock.bind((host, 0))
        sock.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(host))
        sock.sendto(query.packets()[0], _GROUP)
        async with asyncio.timeout(_LISTEN_SECONDS):
            while True:
                answer = DNSIncoming(await loop.sock_recv(sock, _MAX_PACKET))
                if answer.valid and answer.is_response():
                    zeroconf.record_manager.async_updates_from_response(answer)
                await asyncio.sleep(0)  # under a flood, receiving would never yield


@contextmanager
def _lingering_socket() -> Iterator[socket.socket]:
    """A late answer to a closed port bounces, and on Windows asyncio may then stop reading."""
    sock = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    try:
        yield sock
    finally:
        closing = threading.Timer(_LINGER_SECONDS, sock.close)
        closing.daemon = True
        closing.start()
