"""From a key press to its frame, at a table and in an empty Textual app; and the CPU at rest.

python -m scripts.bench.keys
"""

import asyncio
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import Any

from textual import events
from textual.app import App, ComposeResult
from textual.widgets import Static

from p2pblank.games.cards.settings import CardsSettings
from p2pblank.library.deck import Deck
from p2pblank.library.deck.names import STARTER
from p2pblank.library.library import Library
from p2pblank.profile import Profile
from p2pblank.runner.news import Host, Party
from tui.app import BlankApp
from tui.game import GameScreen

ROUNDS = 10
REST_SECONDS = 5
SIZE = (80, 24)


class Timed(App[Any]):
    """Writes each frame out as a terminal would get it, and notes when."""

    frames: list[float] | None = None

    def _display(self, screen: Any, renderable: Any) -> None:
        if hasattr(renderable, "render_segments") and self.frames is not None:
            renderable.render_segments(self.console)
            self.frames.append(time.perf_counter())
        super()._display(screen, renderable)

    async def timed(self, key: str) -> tuple[float, float]:
        """To the first frame, and to the last that the key leads to."""
        self.frames, start = [], time.perf_counter()
        self.post_message(events.Key(key, key if len(key) == 1 else None))
        await asyncio.sleep(0.4)
        return self.frames[0] - start, self.frames[-1] - start

    async def at_rest(self) -> float:
        await asyncio.sleep(3)
        start = time.process_time()
        await asyncio.sleep(REST_SECONDS)
        return (time.process_time() - start) / REST_SECONDS


class Empty(Timed):
    def compose(self) -> ComposeResult:
        yield Static()

    def on_key(self) -> None:
        self.query_one(Static).update(str(time.perf_counter()))


class TimedApp(Timed, BlankApp):
    pass


async def main(home: Path) -> None:
    async with (empty := Empty()).run_test(size=SIZE):
        reference = statistics.median([(await empty.timed("x"))[0] for _ in range(ROUNDS)])
        print(f"{'an empty app':20}{reference * 1000:6.1f} ms")
        print(f"{'  at rest':20}{await empty.at_rest():6.1%} of a core")
    way = Host(CardsSettings(first="Ana", target=1000), 4, offline=True)
    with closing(Library(Profile(home))) as library:
        deck = Deck()
        deck.add(card for card in library.deck(STARTER).cards() if not card.needs_carrying_out)
        library.save("points", deck.changes())
    party = Party(name="Ana", bots=3, decks=("points",), ready=True, pace=3600)
    app, times = TimedApp(Profile(home), "127.0.0.1", party=party, way=way), defaultdict(list)
    keys = {"choose a card": "1", "choose another": "2", "play it": "enter", "undo": "u"}
    keys |= {"open a menu": "o", "close it": "escape"}
    async with app.run_test(size=SIZE):
        while not (isinstance(app.screen, GameScreen) and "pass" in app.screen.offers):
            await asyncio.sleep(0.1)
        for _ in range(ROUNDS):
            for what, key in keys.items():
                times[what].append(await app.timed(key))
        for what, taken in times.items():
            first, last = map(statistics.median, zip(*taken, strict=True))
            ratio = f"{first / reference:4.1f}x"
            print(f"{what:20}{first * 1000:6.1f} ms  {ratio}   all done in {last * 1000:.0f} ms")
        print(f"{'  at rest':20}{await app.at_rest():6.1%} of a core")
    app.put_away()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
