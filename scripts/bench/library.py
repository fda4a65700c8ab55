"""Importing and merging 10,000 cards: python -m scripts.bench.library"""

import random
import string
import tempfile
import tracemalloc
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from automerge import core
from msgspec.structs import replace

from p2pblank.games.cards.card import Card
from p2pblank.library import deck_file
from p2pblank.library.deck import Deck
from p2pblank.library.formats import read_cards, write_cards
from p2pblank.library.library import Library
from p2pblank.library.merging.plan import plan_merge
from p2pblank.profile import Profile
from scripts.bench.measuring import medians, report, timed

SIZES = 1_000, 10_000
ROUNDS = 9

chance = random.Random(1)
WORDS = ["".join(chance.choices(string.ascii_lowercase, k=2 + n % 7)) for n in range(2_000)]


def some_cards(count: int) -> list[Card]:
    """One in fifty is a near-twin of the card before it."""
    cards: list[Card] = []
    for number in range(count):
        title, text = (" ".join(chance.choices(WORDS, k=length)) for length in (2, 10))
        card = Card(title=title, points=chance.randint(-3, 6), text=text)
        cards.append(replace(cards[-1], text=cards[-1].text + "s") if number % 50 == 49 else card)
    return cards


def deck_of(cards: list[Card]) -> Deck:
    deck = Deck()
    deck.add(cards)
    return deck


def drifted(base: Deck) -> Deck:
    """With a twentieth of its cards edited, a fiftieth removed, and a tenth more added."""
    deck, cards = base.fork(), base.cards()
    edits = chance.sample(cards, len(cards) // 20)
    deck.edit_all((replace(card, points=chance.randint(7, 99)), None) for card in edits)
    deck.remove(card.id for card in chance.sample(cards, len(cards) // 50))
    deck.add(some_cards(len(cards) // 10))
    return deck


def seconds(work: Callable[[Library], object], stored: Deck) -> float:
    """In a fresh library that holds this deck."""
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Library(Profile(Path(home)))) as library,
    ):
        library.save("ours", stored.changes())
        return timed(lambda: work(library))


def import_of(size: int) -> Callable[[], float]:
    data = write_cards("cards", some_cards(size), ".csv").data

    def work(library: Library) -> None:
        plan_merge(library, "ours", [read_cards(data).items], "import").make(library)

    return lambda: seconds(work, Deck())


def merges_of(ours: Deck, theirs: Deck) -> tuple[Callable[[], float], Callable[[], float]]:
    """Ours, from the file's bytes to the disk, and bare Automerge's."""
    data = deck_file.pack(deck_file.DeckFile("theirs", theirs.changes()))
    # Raw changes, because Automerge loads them many times faster than what its own `save` writes.
    saved = [b"".join(deck.changes()) for deck in (ours, theirs)]

    def work(library: Library) -> None:
        plan_merge(library, "ours", [deck_file.unpack(data).changes], "merge").make(library)

    def bare(_: Library) -> None:
        core.Document.load(saved[0]).merge(core.Document.load(saved[1]))

    return lambda: seconds(work, ours), lambda: seconds(bare, Deck())


def main() -> None:
    small, large = medians(ROUNDS, *map(import_of, SIZES))
    report("Import 10,000 cards, to 1,000", large, small, 12)
    bases = [deck_of(some_cards(size)) for size in SIZES]
    for kind, pairs in (
        ("a common past", [(drifted(base), drifted(base)) for base in bases]),
        ("unrelated", [(base, deck_of(some_cards(len(base.cards())))) for base in bases]),
    ):
        small, large, bare = medians(ROUNDS, merges_of(*pairs[0])[0], *merges_of(*pairs[1]))
        report(f"Merge 10,000 cards, {kind}, to 1,000", large, small, 12)
        report("The same, to bare Automerge", large, bare, 5)

    drawn = [replace(card, picture=chance.randbytes(256).hex()) for card in some_cards(1_000)]
    changes = deck_of(drawn).changes()
    tracemalloc.start()
    deck = Deck(changes)
    print(
        f"{len(deck.cards()):,} cards with pictures: {sum(map(len, changes)) / 2**20:.1f} MB of"
        f" changes, and {tracemalloc.get_traced_memory()[0] / 2**20:.1f} MB of Python objects"
    )


if __name__ == "__main__":
    main()
