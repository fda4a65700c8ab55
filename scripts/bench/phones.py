"""What it costs a browser to be a device: python -m scripts.bench.phones [ROUNDS]

Size     The bodies that the laptop serves to a new browser, and to the same one again.
Start    From the name field, filled in at once, to the lobby. The reference is npm's Pyodide
         starting in a worker and doing nothing. Both have an empty cache, and take turns.
Deal     From Start until 4 phones show their hands, with 200 cards and a laptop that watches.
         Chromium cannot slow a worker, so the pages' processes are stopped for 3/4 of the time.
Memory   The anonymous memory of a page's process after the deal, less that of a hosted seat's.
Stalls   The longest wait of a 10 ms timer on the page's own thread.

It needs Linux.
"""

import asyncio
import os
import re
import signal
import statistics
import sys
import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.async_api import Browser, Page, async_playwright

from p2pblank.web import site
from scripts.bench import browsers
from scripts.bench.laptops import LOOPBACK, processes
from scripts.bench.measuring import clock, report
from scripts.build_page import CLIENT
from scripts.chromium import LOCKDOWN, PHONE, launch

PHONES, SLOWDOWN = 4, 4
PATIENCE_MS = 600_000
_SLICE_SECONDS = 0.005

STALLS = """
let last = performance.now();
window.stall = 0;
setInterval(() => {
  stall = Math.max(stall, performance.now() - last);
  last = performance.now();
}, 10);
"""
BARE = """() => new Promise((started) => {
  const script = `import("${location.origin}/pyodide.mjs").then((m) => m.loadPyodide())
    .then(() => postMessage(""))`;
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  new Worker(url, { type: "module" }).onmessage = () => started();
})"""


class Server(browsers.Server):
    def count(self) -> None:
        served, self._bytes = site._served, 0

        def counted(*arguments: Any) -> Any:
            self._bytes += len((response := served(*arguments)).body)
            return response

        site._served = counted

    def served(self) -> int:
        """Since it was last asked."""
        count, self._bytes = self._bytes, 0
        return count


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments: Any) -> None:
        pass


@asynccontextmanager
async def table() -> AsyncIterator[tuple[Any, str, Browser]]:
    with processes(Server, 1) as servers:
        async with async_playwright() as playwright, launch(playwright) as chromium:
            servers["P0"]("count")
            yield servers["P0"], servers["P0"]("serve"), chromium


async def new_phone(chromium: Browser, script: str = STALLS) -> Page:
    page = await chromium.new_page(**PHONE)
    page.set_default_timeout(PATIENCE_MS)
    await page.add_init_script(script)
    return page


async def sit(page: Page, url: str, name: str) -> float:
    await page.goto(url)
    await page.wait_for_selector("input[name=name]")
    began = clock()
    await page.fill("input[name=name]", name)
    await page.press("input[name=name]", "Enter")
    await shown(page, "[data-act=ready]")
    return clock() - began


async def shown(page: Page, selector: str) -> None:
    await page.wait_for_function("(it) => document.querySelector(it)", arg=selector, polling=20)


async def starts(rounds: int) -> None:
    files = partial(Quiet, directory=str(CLIENT / "node_modules" / "pyodide"))
    ours, bare, stalls = [], [], []
    with ThreadingHTTPServer((LOOPBACK, 0), files) as plain:
        threading.Thread(target=plain.serve_forever, daemon=True).start()
        for _ in range(rounds):
            async with table() as (server, url, chromium):
                page = await new_phone(chromium)
                await page.goto(f"http://{LOOPBACK}:{plain.server_port}/package.json")
                began = clock()
                await page.evaluate(BARE)
                bare.append(clock() - began)
                await page.close()
                ours.append(await sit(page := await new_phone(chromium), url, "Ben"))
                stalls.append(await page.evaluate("stall"))
                first = server("served")
                await page.reload()
                await shown(page, "[data-act=ready]")
                again = server("served")
        plain.shutdown()
    print(f"First load: {first / 1e6:.2f} MB (target 8). The next: {again:,} bytes.")
    report("Name field to seated", statistics.median(ours), statistics.median(bare), 1.5)
    print(f"Longest stall of the page meanwhile: {statistics.median(stalls):.0f} ms")


async def renderers(chromium: Browser) -> set[int]:
    session = await chromium.new_browser_cdp_session()
    found = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
    return {each["id"] for each in found if each["type"] == "renderer"}


def megabytes(process: int) -> float:
    found = re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{process}/status").read_text())
    assert found
    return int(found[1]) * 1024 / 1e6


@contextmanager
def slowed(pages: set[int], times: int) -> Iterator[None]:
    def stop_and_go() -> None:
        while times > 1 and not is_over.is_set():
            for how, slices in ((signal.SIGSTOP, times - 1), (signal.SIGCONT, 1)):
                for process in pages:
                    os.kill(process, how)
                time.sleep(slices * _SLICE_SECONDS)

    is_over = threading.Event()
    (thread := threading.Thread(target=stop_and_go)).start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


async def deal(slowdown: int, script: str = STALLS) -> tuple[float, float, float]:
    """Its seconds, the longest stall in ms, and the MB of the largest page."""
    async with table() as (_, url, chromium):
        pages = [await new_phone(chromium, script) for _ in range(PHONES)]
        for number, page in enumerate(pages):
            await sit(page, url, f"G{number}")
        for page in pages[1:]:
            await page.click("[data-act=ready]")
        await asyncio.sleep(2)  # people take longer than this to press Start
        for page in pages:
            await page.evaluate("window.stall = 0")
        with slowed(ids := await renderers(chromium), slowdown):
            began = clock()
            await pages[0].dispatch_event("[data-act=start]", "click")
            await asyncio.gather(*(shown(page, ".hand li:nth-child(4) button") for page in pages))
            seconds = clock() - began
        stalls = [await page.evaluate("stall") for page in pages]
        return seconds, max(stalls), max(map(megabytes, ids))


async def main(rounds: int = 5) -> None:
    await starts(rounds)
    *_, hosted = await deal(1, LOCKDOWN)
    for slowdown in (1, SLOWDOWN):
        seconds, stall, memory = await deal(slowdown)
        print(
            f"The deal at 1/{slowdown} speed: {seconds:.1f} s, longest stall {stall:.0f} ms. "
            f"The worker: {memory - hosted:.0f} MB (target 150), in a page of {memory:.0f} MB."
        )


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
