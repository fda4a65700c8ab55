"""Cards that are nearly the same, for somebody to look at.

Comparing all pairs would be quadratic, so cards are sorted in several ways and each is compared
with its neighbours (Hernández and Stolfo's sorted neighbourhood, 1995).
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from p2pblank.games.cards.card import Card
from p2pblank.library.deck.likeness import folded, likeness
from p2pblank.library.wording import from_where_they_differ, line_of

_ALIKE = 88
"""Out of 100."""
_NEIGHBOURS = 3
_ALL_PAIRS_UP_TO = 300
_COMPARED_LETTERS = 400
_NUMBER = re.compile(r"\d+")
_PUNCTUATION = re.compile(r"[.,;:!?'\"()…‘’“”-]+")
_ORDERS: tuple[Callable[[str], str], ...] = (
    lambda words: words,
    lambda words: words[::-1],
    lambda words: " ".join(sorted(words.split())),
)


@dataclass(frozen=True)
class NearTwins:
    one: Card
    other: Card

    @property
    def name(self) -> str:
        """Stays the same until either is edited."""
        return "+".join(sorted((likeness(self.one), likeness(self.other))))

    def differences(self) -> list[str]:
        return from_where_they_differ([line_of(self.one), line_of(self.other)])


def near_twins(
    cards: Sequence[Card], told_apart: Collection[str] = (), ids: Collection[str] | None = None
) -> list[NearTwins]:
    """Each card with the earlier one that it is most like. With `ids`, one must be among those."""
    distinct: dict[object, Card] = {}
    for card in cards:
        if card.title or card.text:  # of copies, only the first
            distinct.setdefault((card.title, card.text, card.points, card.keep), card)
    cards = list(distinct.values())
    words = [_words(card) for card in cards]
    best: dict[int, tuple[float, int]] = {}
    for one, other in set(_alike(words, [ids is None or card.id in ids for card in cards])):
        earlier, later = sorted((one, other))
        # "Draw 2" and "Draw 3" are different cards, however alike they look.
        if _NUMBER.findall(words[one]) != _NUMBER.findall(words[other]):
            continue
        if not told_apart or NearTwins(cards[one], cards[other]).name not in told_apart:
            match = fuzz.ratio(words[one], words[other]), -earlier
            best[later] = max(best.get(later, match), match)
    return [NearTwins(cards[-first], cards[later]) for later, (_, first) in sorted(best.items())]


def _words(card: Card) -> str:
    words = f"{card.title} {card.text}"[:_COMPARED_LETTERS]
    return folded(_PUNCTUATION.sub(" ", words)) or words


def _alike(words: list[str], is_wanted: list[bool]) -> Iterator[tuple[int, int]]:
    few = len(words) <= _ALL_PAIRS_UP_TO
    for key in _ORDERS[:1] if few else _ORDERS:
        order = sorted(range(len(words)), key=list(map(key, words)).__getitem__)
        for gap in range(1, len(words) if few else _NEIGHBOURS + 1):
            for one, other in zip(order, order[gap:], strict=False):
                if (is_wanted[one] or is_wanted[other]) and fuzz.ratio(
                    words[one], words[other], score_cutoff=_ALIKE
                ):
                    yield one, other
