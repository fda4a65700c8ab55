"""What a stranger gets: the static page, and nothing else."""

import asyncio
import gzip
import re
import socket
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus

from p2pblank.web import limits
from p2pblank.web.serving import PORT, Serving
from p2pblank.web.site import STATIC, Site
from tests.support.callers import served, until


async def ask(table, request, source="127.0.0.1"):
    where = urlsplit(table.reach.seat_url)
    reader, writer = await asyncio.open_connection(
        where.hostname, where.port, local_addr=(source, 0)
    )
    try:
        writer.write(request.replace("HERE", where.netloc).encode("latin-1"))
        head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    except ConnectionError:
        return "", b""
    finally:
        writer.close()
    return head.decode(), body


async def get(table, path, *headers, host="HERE", **options):
    lines = [f"GET {path} HTTP/1.1", f"Host: {host}", *headers, "", ""]
    return await ask(table, "\r\n".join(lines), **options)


async def test_the_whole_page_is_small_and_comes_with_a_strict_policy(table):
    head, html = await get(table, "/")
    assert "default-src 'none'" in head and "unsafe-inline" not in head and "Cookie" not in head
    size = len(gzip.compress(html))
    paths = re.findall(r'(?:src|href)="([^"]*)"', html.decode())
    paths += re.findall(r'url\("?\.?(/[^")]+)', (STATIC / "page.css").read_text())
    assert "/page.js" in paths
    for path in paths:
        head, body = await get(table, path, "Accept-Encoding: gzip")
        assert gzip.decompress(body) == (STATIC / path[1:]).read_bytes()
        size += len(body)
    assert size < 150_000


async def test_a_file_that_the_browser_has_is_not_sent_again(table):
    head, _ = await get(table, "/page.js")
    tag = re.search(r"ETag: (\S+)", head)[1]
    head, body = await get(table, "/page.js", f"If-None-Match: {tag}")
    assert (head[:12], body) == ("HTTP/1.1 304", b"")


async def test_the_page_comes_with_the_licences_of_what_is_in_it(table):
    _, licences = await get(table, "/licences.txt")
    assert all(name in licences for name in (b"preact", b"@noble/curves"))


async def test_no_path_leads_out_of_the_pages_files(table):
    paths = [
        "/../site.py",
        "/%2e%2e/site.py",
        "/..\\site.py",
        "/\0",
        f"/{table.profile.guests_path}",
    ]
    for path in paths:
        head, _ = await get(table, path)
        assert not head.startswith("HTTP/1.1 200"), path


async def test_another_sites_name_or_page_gets_nothing(table):
    head, body = await get(table, "/", host="party.example")
    assert head.startswith("HTTP/1.1 421") and table.reach.address.encode() in body
    for origin in ("http://party.example", "http://127.0.0.1:1", "null", None):
        with pytest.raises(InvalidStatus, match="403"):
            await table.socket(origin=origin)


async def test_what_is_no_request_harms_nothing_and_prints_nothing(table, capfd):
    for nonsense in (
        "\x16\x03\x01\x02\r\n\r\n",
        "POST / HTTP/1.1\r\n\r\n",
        "GET /" + "a" * 100_000,
    ):
        head, _ = await ask(table, nonsense)
        assert not head.startswith("HTTP/1.1 200")
    assert (await get(table, "/"))[0].startswith("HTTP/1.1 200")
    assert capfd.readouterr() == ("", "")


async def test_one_address_cannot_take_every_connection(table, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS_EACH", 3)
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 5)
    first = [await table.socket("127.0.0.2") for _ in range(3)]
    assert await get(table, "/", source="127.0.0.2") == ("", b"")
    for _ in range(2):
        await table.socket("127.0.0.3")
    assert await get(table, "/", source="127.0.0.4") == ("", b"")
    await first[0].close()
    async with asyncio.timeout(60):
        while not (await get(table, "/", source="127.0.0.2"))[1]:
            await asyncio.sleep(0.01)


async def test_one_address_cannot_connect_without_end(table, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_IN_A_BURST", 3)
    monkeypatch.setattr(limits, "CONNECTIONS_A_SECOND", 0)
    answers = [(await get(table, "/", source="127.0.0.2"))[1] for _ in range(5)]
    assert list(map(bool, answers)) == [True, True, True, False, False]
    assert (await get(table, "/", source="127.0.0.3"))[1]


async def test_a_socket_that_says_nothing_is_closed(table, monkeypatch):
    monkeypatch.setattr(limits, "GREETING_SECONDS", 0.05)
    silent = await table.socket()
    await until(lambda: silent.close_code)


def test_the_usual_port_comes_first_unless_pages_expect_another():
    assert Serving().ports()[:2] == [PORT, PORT + 1]
    assert Serving().ports(last=9000)[:2] == [9000, PORT]
    assert Serving(port=7000).ports(last=9000) == [7000]


async def test_a_port_in_use_is_passed_over_or_named(profile):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        site = Site("127.0.0.1", [taken, 0])
        assert site.port != taken
        await site.close()
        async with served(profile, serving=Serving(port=taken)) as table:
            assert not table.reach.url
            assert str(taken) in table.reach.trouble and "--browser-port" in table.reach.trouble
