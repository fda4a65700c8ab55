"""Finding and cutting out cards in made-up photos: python -m scripts.bench.scan [PHOTOS]

PHOTOS is how many are taken of each surface. The finder was not tuned on these seeds.
"""

import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from io import BytesIO
from pathlib import Path

from PIL import Image

from p2pblank.library.scan import JPEG_QUALITY, cut_out, find_cards, open_photo
from scripts.bench.measuring import medians, report, timed
from tests.support.paper import SURFACES
from tests.support.photos import encoded, scanned_card, table_photo, tally

FIRST_SEED, ROUNDS = 5000, 3
TWELVE_MEGAPIXELS, TWO_HUNDRED_MEGAPIXELS = (4000, 3000), (16320, 12240)

# Linux alone tells a process's own peak: elsewhere it starts from its parent's.
PEAK_MEMORY = """
import sys, pathlib
from p2pblank.library.scan import *
photo = open_photo(pathlib.Path(sys.argv[1]).read_bytes())
cards = [cut_out(photo, found.corners) for found in find_cards(photo)]
status = pathlib.Path("/proc/self/status").read_text()
print(len(cards), "cards within", int(status.split("VmHWM:")[1].split()[0]) // 1000, "MB")
"""


def cut_up(jpeg: bytes) -> list[Image.Image]:
    photo = open_photo(jpeg)
    return [cut_out(photo, found.corners) for found in find_cards(photo)]


def show(what: str, counts: Counter[str]) -> None:
    shares = (
        f"{name} {counts[name] / counts['cards']:6.1%}"
        for name in ("well cut", "pointed out", "false")
    )
    print(f"{what:<10}{counts['cards']:5} cards", *shares, sep="   ", flush=True)


def accuracy(photos: int) -> None:
    seeds = range(FIRST_SEED, FIRST_SEED + photos)
    apart: Counter[str] = Counter()
    for surface in SURFACES:
        counts = tally(table_photo(seed, surface) for seed in seeds)
        show(surface, counts)
        apart += counts
    show("all apart", apart)
    show("scans", tally(scanned_card(seed) for seed in seeds))
    for layout in ("touching", "cut off"):
        shots = (table_photo(seed, top, layout, 8) for seed in seeds[::6] for top in SURFACES)
        show(layout, tally(shots))


def cost(surface: str) -> None:
    jpeg = table_photo(FIRST_SEED, surface, count=20, size=TWELVE_MEGAPIXELS).jpeg
    sizes = [len(encoded(card, quality=JPEG_QUALITY, optimize=True)) for card in cut_up(jpeg)]
    times = medians(
        ROUNDS, lambda: timed(lambda: cut_up(jpeg)), lambda: timed(Image.open(BytesIO(jpeg)).load)
    )
    cards = f"{len(sizes)} cards of {statistics.mean(sizes) / 1000:.0f} KB"
    report(f"12 megapixels, {surface}: {cards}", *times, 10)


def memory() -> None:
    jpeg = table_photo(FIRST_SEED, "wood", count=20, size=TWELVE_MEGAPIXELS).jpeg
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "huge.jpg")
        Image.open(BytesIO(jpeg)).resize(TWO_HUNDRED_MEGAPIXELS, Image.Resampling.NEAREST).save(
            path
        )
        print("200 megapixels: ", end="", flush=True)
        subprocess.run([sys.executable, "-c", PEAK_MEMORY, path], check=True)


if __name__ == "__main__":
    for surface in SURFACES:
        cost(surface)
    memory()
    accuracy(int(sys.argv[1]) if sys.argv[1:] else 30)
