"""From a tap until 8 browsers have drawn its move: python -m scripts.bench.browsers [MOVES]

One laptop watches, and hosts the seats of 8 phone-sized Chromium pages. The move changes a score.
The reference is the same move among 6 laptops, as in moves.py, plus a bare WebSocket round trip
from the same Chromium. Each page notes by its own clock when the move is in its DOM, and when it
has painted the next frame. All 8 share this machine's cores, as real phones would not.
"""

import asyncio
import statistics
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing
from typing import Any

from playwright.async_api import Page, async_playwright
from websockets.asyncio.server import ServerConnection, serve

from p2pblank.games.all import GAMES
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.library.deck import Deck
from p2pblank.library.library import Library
from p2pblank.runner import commands
from p2pblank.runner.news import Host, News, Party
from p2pblank.runner.runner import Runner
from p2pblank.web.hosting import Hosting
from p2pblank.web.serving import Serving
from scripts.bench.laptops import LOOPBACK, Laptop, deal, lobby, point_cards, processes, timed_move
from scripts.bench.measuring import report
from scripts.chromium import LOCKDOWN, PHONE, launch

PHONES, LAPTOPS, CARDS, ROUNDS = 8, 6, 200, 3
PAUSE = 0.6
"""Between moves, so that the last one's animations are over."""

# The page parses a message and draws it in one task, so a microtask comes just after both.
STOPWATCH = """
const now = () => performance.timeOrigin + performance.now();
const parse = JSON.parse;
addEventListener("click", () => (window.tapped = now()), true);
window.expectMove = () => {
  window.drawn = new Promise((resolve) => {
    JSON.parse = (text) => {
      if (text.includes('"score":{"to"')) {
        const arrived = now();
        JSON.parse = parse;
        queueMicrotask(() => {
          const built = now();
          requestAnimationFrame(() => setTimeout(() => resolve([arrived, built, now()])));
        });
      }
      return parse(text);
    };
  });
};
"""
ROUND_TRIP = """async (url) => {
  const socket = (window.bare ??= new WebSocket(url));
  if (!socket.readyState) await new Promise((resolve) => (socket.onopen = resolve));
  const began = performance.now();
  await new Promise((resolve) => ((socket.onmessage = resolve), socket.send("tap")));
  return (performance.now() - began) / 1000;
}"""


Cpu = Callable[[], Awaitable[list[float]]]


class Server(Laptop):
    def _tell(self, news: News) -> None:
        self._hosting.tell(news)
        super()._tell(news)

    def serve(self) -> str:
        with closing(Library(self._profile)) as library:
            (deck := Deck()).add(point_cards(CARDS))
            library.save("Bench", deck.changes())
        party = Party(name=self._name, decks=("Bench",), watch=True, interface=LOOPBACK)
        way = Host(CardsSettings(target=10**6))
        self._expect(lambda snapshot: len(snapshot.seats) == PHONES)
        self._table = Runner(GAMES, self._profile, party, way, self._tell)
        self._hosting = Hosting(
            GAMES, self._profile, LOOPBACK, Serving(port=0), self._table, lambda _: None
        )
        self._table.open()
        self._status.get()
        return self._hosting.open().result().url

    def cpu(self) -> float:
        return time.process_time()

    def begin(self) -> None:
        self.wait()
        for seat in self._snapshot.seats:
            self._table.send(commands.SetReady(True, seat.number))
        self._table.send(commands.Start())


async def timed_tap(mover: Page, pages: Sequence[Page], cpu: Cpu) -> list[float]:
    """Until the move has reached the last browser, is in the last DOM, and is painted by all.

    Then the processor time that the laptop and Chromium spent, on it and on the pause after it.
    """
    await mover.locator("[data-act=operations]").first.click()
    await mover.locator("dialog [data-value]", has_text="Adjust a score").first.click()
    await mover.locator("dialog [data-value]", has_text="G0").first.click()
    await mover.fill("[data-field=prompt]", "1")
    for page in pages:
        await page.evaluate("expectMove()")
    await asyncio.sleep(PAUSE)
    before = await cpu()
    await mover.evaluate("document.querySelector('dialog [type=submit]').click()")
    await asyncio.sleep(PAUSE)  # or asking would take the pages' time
    spent = [now - was for now, was in zip(await cpu(), before, strict=True)]
    moments, tapped = (
        [await page.evaluate("drawn") for page in pages],
        await mover.evaluate("tapped"),
    )
    return [(max(each) - tapped) / 1000 for each in zip(*moments, strict=True)] + spent


async def echo(socket: ServerConnection) -> None:
    async for message in socket:
        await socket.send(message)


async def measure(server: Any, laptops: Any, moves: int) -> None:
    taps, plain, trips = [], [], []
    async with (
        async_playwright() as playwright,
        launch(playwright) as chromium,
        serve(echo, LOOPBACK, 0) as bare,
    ):
        url, pages = server("serve"), []
        for number in range(PHONES):
            pages.append(page := await chromium.new_page(**PHONE))
            await page.add_init_script(LOCKDOWN)
            await page.add_init_script(STOPWATCH)
            await page.goto(url)
            await page.fill("input[name=name]", f"G{number}")
            await page.press("input[name=name]", "Enter")
        server("begin")
        await pages[0].locator("[data-act=choose]").first.wait_for(timeout=120_000)
        mover = pages[int(server("whose_turn")[1:])]
        blank = await chromium.new_page(bypass_csp=True)
        await blank.goto(url.replace("/#", "/licences.txt#"))
        echoing = f"ws://{LOOPBACK}:{next(iter(bare.sockets)).getsockname()[1]}"
        session = await chromium.new_browser_cdp_session()

        async def cpu() -> list[float]:
            parts = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
            return [server("cpu"), sum(part["cpuTime"] for part in parts)]

        for _ in range(ROUNDS):
            taps += [await timed_tap(mover, pages, cpu) for _ in range(moves)]
            for _ in range(moves):
                time.sleep(PAUSE / 4)
                plain.append(timed_move(laptops, laptops["P0"]("whose_turn")))
                trips.append(await blank.evaluate(ROUND_TRIP, echoing))
    move, trip = statistics.median(plain), statistics.median(trips)
    print(f"A move among laptops: {move * 1000:.1f} ms. A bare round trip: {trip * 1000:.1f} ms.")
    *times, laptop, browsers = map(statistics.median, zip(*taps, strict=True))
    for stage, taken in zip(("received by", "in the DOM of", "painted by"), times, strict=True):
        report(f"A tap, {stage} {PHONES} browsers", taken, move + trip, 1.5)
    print(f"Processor time: laptop {laptop * 1000:.0f} ms, Chromium {browsers * 1000:.0f} ms.")


def main(moves: int = 10) -> None:
    with lobby(LAPTOPS, CARDS) as laptops, processes(Server, 1) as servers:
        deal(laptops)
        asyncio.run(measure(servers["P0"], laptops, moves))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
