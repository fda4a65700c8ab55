"""The page's files and its socket, on one port."""

import asyncio
import gzip
import hashlib
import logging
import socket
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus
from pathlib import Path

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from p2pblank.errors import Problem
from p2pblank.web import limits, runtime
from p2pblank.web.channel import MAX_FRAME_BYTES
from sync.addresses import LOOPBACK, is_loopback, listen

STATIC = Path(__file__).with_name("static")
_PAGES = ("/", "/table", "/seat")
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff": "font/woff",
    ".txt": "text/plain; charset=utf-8",
}
_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; font-src 'self'; "
    "img-src 'self' blob: data:; connect-src 'self' ws://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_ADDRESSES_COUNTED = 1_024
_CLOSING_SECONDS = 1

# With no handler, a stranger's bad request would be written over the screen.
logging.getLogger("websockets").addHandler(logging.NullHandler())


class Site:
    def __init__(self, interface: str | None, ports: Iterable[int]) -> None:
        """Listens on the first of the ports that is free."""
        if not (STATIC / "index.html").exists():
            raise Problem("This copy has no page for browsers.", "Install p2pblank again.")
        self._sockets = _listening(interface, ports)
        self.port: int = self._sockets[0].getsockname()[1]
        self.loopback = interface if interface and is_loopback(interface) else LOOPBACK
        self._servers: list[Server] = []
        self._open: Counter[str] = Counter()
        self._allowance = lru_cache(_ADDRESSES_COUNTED)(
            lambda host: limits.Allowance(
                limits.CONNECTIONS_A_SECOND, limits.CONNECTIONS_IN_A_BURST
            )
        )

    async def open(self, answer: Callable[[ServerConnection], Awaitable[None]]) -> None:
        site = self

        class Counted(ServerConnection):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                self.host = (self.remote_address or ("",))[0]
                if not site._admits(self.host):
                    self.transport.abort()

            def connection_lost(self, exc: Exception | None) -> None:
                site._open -= Counter([self.host])
                super().connection_lost(exc)

        for sock in self._sockets:
            server = await serve(
                answer,
                sock=sock,
                create_connection=Counted,
                process_request=_respond,
                server_header=None,
                compression=None,
                max_size=MAX_FRAME_BYTES,
                open_timeout=limits.GREETING_SECONDS,
                ping_timeout=limits.UPLOAD_SECONDS,
                close_timeout=_CLOSING_SECONDS,
            )
            self._servers.append(server)

    async def close(self) -> None:
        for server in self._servers:
            server.close()
        with suppress(TimeoutError):  # a browser keeps spare connections, and says nothing on them
            async with asyncio.timeout(_CLOSING_SECONDS / 4):
                for server in self._servers:
                    await server.wait_closed()

    def _admits(self, host: str) -> bool:
        self._open[host] += 1
        return (
            self._open.total() <= limits.MAX_CONNECTIONS
            and self._open[host] <= limits.MAX_CONNECTIONS_EACH
            and self._allowance(host).take()
        )


def _listening(interface: str | None, ports: Iterable[int]) -> list[socket.socket]:
    """On loopback too, for this laptop's own browser."""
    for port in ports:
        sockets = []
        try:
            sockets.append(listen(interface, port))
            if interface and not is_loopback(interface):
                sockets.append(listen(LOOPBACK, sockets[0].getsockname()[1]))
            return sockets
        except Problem as problem:
            cause = problem.cause
            for sock in sockets:
                sock.close()
    raise Problem(f"Browsers cannot join. {cause}", "Choose another port with --browser-port.")


async def _respond(connection: ServerConnection, request: Request) -> Response | None:
    """None lets a socket through. Only our own address counts as ours, against DNS rebinding."""
    address, port = connection.local_address
    names = (address, "localhost") if is_loopback(address) else (address,)
    ours = [name if port == 80 else f"{name}:{port}" for name in names]
    host, path = "".join(request.headers.get_all("Host")), request.path.partition("?")[0]
    if host not in ours:
        return connection.respond(HTTPStatus.MISDIRECTED_REQUEST, f"Go to http://{ours[0]}\n")
    if path == "/socket":
        if request.headers.get_all("Origin") == [f"http://{host}"]:
            return None
        return connection.respond(HTTPStatus.FORBIDDEN, "This is for p2pblank's own page.\n")
    if path.startswith("/runtime/") and (found := await asyncio.to_thread(_runtime, path)):
        return _served(*found, request.headers, host)
    files = {f"/{file.name}": file for file in STATIC.iterdir() if file.suffix in _TYPES}
    if (file := files.get("/index.html" if path in _PAGES else path)) is None:
        return connection.respond(HTTPStatus.NOT_FOUND, f"The table is at http://{host}\n")
    contents = _contents(file, file.stat().st_mtime_ns)
    return _served(*contents, _TYPES[file.suffix], request.headers, host)


def _served(packed: bytes, tag: str, kind: str, asked: Headers, host: str) -> Response:
    headers = Headers(
        {
            "Cache-Control": "no-cache",
            "Connection": "close",
            "Content-Security-Policy": _POLICY.format(host=host),
            "Content-Type": kind,
            "Cross-Origin-Resource-Policy": "same-origin",
            "ETag": tag,
            "Referrer-Policy": "no-referrer",
            "Unpacked-Length": str(int.from_bytes(packed[-4:], "little")),  # for a progress bar
            "X-Content-Type-Options": "nosniff",
        }
    )
    if tag in asked.get_all("If-None-Match"):
        return Response(304, "Not Modified", headers)
    if "gzip" in "".join(asked.get_all("Accept-Encoding")):
        body, headers["Content-Encoding"] = packed, "gzip"
    else:
        body = gzip.decompress(packed)
    headers["Content-Length"] = str(len(body))
    return Response(200, "OK", headers, body)


@lru_cache(64)
def _contents(file: Path, changed_at: int) -> tuple[bytes, str]:
    return _tagged(gzip.compress(file.read_bytes(), mtime=0))


def _runtime(path: str) -> tuple[bytes, str, str] | None:
    found = runtime.packed(path.removeprefix("/runtime/"))
    return found and (*_tagged(found[0]), found[1])


def _tagged(packed: bytes) -> tuple[bytes, str]:
    return packed, f'W/"{hashlib.sha256(packed).hexdigest()[:32]}"'
