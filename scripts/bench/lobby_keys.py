"""Typing a card in the lobby, while this laptop shuffles 2,000 placeholders and while it does not.

python -m scripts.bench.lobby_keys
"""

import asyncio
import statistics
import tempfile
import threading
from contextlib import closing
from pathlib import Path
from typing import Any
from unittest.mock import patch

from p2pblank.games.cards.settings import CardsSettings
from p2pblank.key import shuffle
from p2pblank.library.deck import Deck
from p2pblank.library.library import Library
from p2pblank.profile import Profile
from p2pblank.runner.news import Host, Party
from scripts.bench.keys import SIZE, TimedApp
from scripts.bench.laptops import point_cards
from scripts.bench.measuring import report

CARDS, KEYS = 2000, 30


async def main(home: Path) -> None:
    with closing(Library(Profile(home))) as library:
        (deck := Deck()).add(point_cards(CARDS))
        library.save("Bench", deck.changes())
    is_asked, is_wanted, is_resting = (threading.Event() for _ in range(3))
    is_over, once = False, shuffle.shuffle

    def whenever_wanted(*arguments: Any) -> shuffle.ProvenShuffle:
        """One pass is over too soon to type much, so it is made again and again."""
        is_asked.set()
        while is_wanted.wait():
            is_resting.clear()
            proof = once(*arguments)
            is_resting.set()
            if is_over:
                break
        return proof

    party, way = Party(name="Ana", bots=1, decks=("Bench",)), Host(CardsSettings(), offline=True)
    app = TimedApp(Profile(home), "127.0.0.1", party=party, way=way)
    during, apart = list[float](), list[float]()
    with patch.object(shuffle, "shuffle", whenever_wanted):
        async with app.run_test(size=SIZE) as pilot:
            await asyncio.to_thread(is_asked.wait)
            await pilot.press("w")
            for _ in range(3):
                apart += [(await app.timed("x"))[0] for _ in range(KEYS // 3)]
                is_wanted.set()
                during += [(await app.timed("x"))[0] for _ in range(KEYS // 3)]
                is_wanted.clear()
                await asyncio.to_thread(is_resting.wait)
            is_over = True
            is_wanted.set()
        app.put_away()
    ours, reference = statistics.median(during), statistics.median(apart)
    report("A key to its frame, while shuffling", ours, reference, 1.5)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
