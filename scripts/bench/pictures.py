"""Decks of 100 and of 1,000 photographed cards: python -m scripts.bench.pictures [CARDS [ROUNDS]]

Time and memory are set against those of a deck a tenth the size, and the wait for the first turn
against that with as many cards and no pictures. Start is pressed while photos are still coming.
CARDS is at least 200, so that a tenth of them makes a game.
"""

import random
import statistics
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import PIL.Image
from PIL import ImageDraw

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.library.deck import Deck
from p2pblank.library.exports import export_deck
from p2pblank.library.files import read_deck_bytes, read_whole_deck
from p2pblank.library.library import Library
from p2pblank.library.merging.plan import plan_merge
from p2pblank.library.photos import Photos
from p2pblank.profile import Profile
from p2pblank.runner.news import Host, Join
from scripts.bench import laptops
from scripts.bench.measuring import clock, medians, report, timed

DEVICES = 3


class Laptop(laptops.Laptop):
    def take_photos(self, folder: Path) -> None:
        for path in folder.glob("*.jpg"):
            (self._profile.photos_folder / path.name).hardlink_to(path)

    def cpu_seconds(self) -> float:
        return time.process_time()

    def photos_held(self) -> int:
        return len(list(self._profile.photos_folder.glob("*.jpg")))


def scanned_cards(photos: Photos, count: int) -> list[Card]:
    """Scribbled on until each takes about as much room as a real card."""
    chance, cards = random.Random(1), []
    for _ in range(count):
        pen = ImageDraw.Draw(paper := PIL.Image.new("RGB", (1000, 600), "white"))
        pen.line([(chance.randrange(1000), chance.randrange(600)) for _ in range(22)], "navy", 4)
        cards.append(Card(points=1, image=photos.add(paper)))
    return cards


def imported(path: Path) -> None:
    with tempfile.TemporaryDirectory() as home, closing(Library(Profile(Path(home)))) as library:
        source = read_whole_deck(read_deck_bytes(path))
        plan_merge(library, "Box", [source], "import").make(library)


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def first_turn(cards: list[Card], folder: Path) -> tuple[float, float, float]:
    """The wait, the processor time of all devices during it, and how long photos came after it."""
    with laptops.processes(Laptop, DEVICES) as everybody:
        host, *guests = everybody.values()
        host("take_photos", folder)
        status = host("sit", Host(CardsSettings(target=10**6)), cards, DEVICES)
        for guest in guests:
            guest("sit", Join(status.code, status.address), (), DEVICES)
        for laptop in everybody.values():
            laptop("wait")
        before = sum(laptop("cpu_seconds") for laptop in everybody.values())
        wait, began = laptops.deal(everybody), clock()
        cpu = sum(laptop("cpu_seconds") for laptop in everybody.values()) - before
        while cards[0].image and min(guest("photos_held") for guest in guests) < 2 * len(cards):
            time.sleep(0.2)
        return wait, cpu, clock() - began


def main(count: int = 1_000, rounds: int = 3) -> None:
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        with closing(Library(profile := Profile(home))) as library:
            cards, sizes = scanned_cards(library.photos, count), (count // 10, count)
            stored = sum(path.stat().st_size for path in profile.photos_folder.iterdir())
            print(f"{count:,} cards, of {stored / count / 1000:.0f} KB each with the small copy")
            for size in sizes:
                (deck := Deck()).add(cards[:size])
                library.save(str(size), deck.changes())

            def exported(size: int, suffix: str) -> None:
                export_deck(library, str(size), home / f"{size}{suffix}")

            for what, work in {
                "Export as .p2pdeck": lambda size: exported(size, ".p2pdeck"),
                "Export as .zip": lambda size: exported(size, ".zip"),
                "Print": lambda size: exported(size, ".pdf"),
                "Import a .p2pdeck": lambda size: imported(home / f"{size}.p2pdeck"),
            }.items():
                trials = [partial(work, size) for size in sizes]
                small, large = medians(rounds, *(partial(timed, trial) for trial in trials))
                report(f"{what}, to a tenth of the cards", large, small, 12)
                small, large = map(peak_megabytes, trials)
                report("  its peak of Python memory", large, small, 12, "MB")
        for size in sizes:
            compare_first_turns(cards[:size], profile.photos_folder, rounds)


def compare_first_turns(cards: list[Card], folder: Path, rounds: int) -> None:
    plain = [Card(title=f"Card {n}", points=1) for n in range(len(cards))]
    results = [(*first_turn(cards, folder), *first_turn(plain, folder)) for _ in range(rounds)]
    wait, cpu, after, bare_wait, bare_cpu, _ = map(statistics.median, zip(*results, strict=True))
    report(f"First turn, {len(cards):,} cards, to no pictures", wait, bare_wait, 1.2)
    report("  its processor time", cpu, bare_cpu, 1.2)
    print(f"  all photos came {after:.1f} s after it")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
