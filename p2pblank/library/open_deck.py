"""One of the library's decks, opened to be looked through and changed."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.library.deck import Deck
from p2pblank.library.deck.history import Moment, history
from p2pblank.library.deck.likeness import folded
from p2pblank.library.library import Library
from p2pblank.library.merging.conflicts import Conflict, conflicts, keep_all, resolve
from p2pblank.library.merging.near_twins import NearTwins, near_twins
from p2pblank.library.wording import credit

_ALMOST_THE_SAME = "These read almost the same. If you keep one, the other goes to the box."


class Rival(NamedTuple):
    card: Card | None
    """None is the card's removal."""
    difference: str
    credit: str


@dataclass(frozen=True)
class Comparison:
    heading: str
    question: str
    rivals: list[Rival]
    keep: Callable[[int | None], None]
    """The rival at that place, or all of them."""


class OpenDeck:
    """Every change is saved as it is made, and may wait for the disk."""

    def __init__(self, library: Library, name: str, editor: str = "") -> None:
        self._library, self._deck = library, library.deck(name)
        self._deck.editor, self.name = editor, library.spelling(name)

    def cards(self) -> list[Card]:
        return self._deck.cards()

    def boxed(self) -> list[Card]:
        return self._deck.boxed()

    def changes(self) -> list[bytes]:
        return self._deck.changes()

    def plays(self) -> dict[str, int]:
        return self._library.plays.of(self._deck)

    def history(self, id: str) -> list[Moment]:
        return history(self._deck, id)

    def conflicts(self) -> list[Conflict]:
        return conflicts(self._deck)

    def near_twins(self) -> list[NearTwins]:
        return near_twins(self.cards(), self._library.told_apart.all())

    def find(self, named: str, in_box: bool | None = None) -> Card:
        """By its id or its title: in the box, or out of it, or by default in either."""
        by_title = (s for s in self._deck.lineages() if folded(s.card.title) == folded(named))
        lineages = [by_id] if (by_id := self._deck.lineage(named)) else list(by_title)
        if not lineages:
            raise Problem(f'No card has the id or title "{named}".', "`deck show` lists them.")
        cards = [lineage.card for lineage in lineages if in_box in (None, lineage.is_boxed)]
        if not cards:
            where = "is not in the box" if in_box else "is in the box already"
            raise Problem(f'"{named}" {where}.', "`deck show --box` lists the cards that are.")
        if len(cards) > 1:
            raise Problem(
                f'{len(cards)} cards are called "{named}".', f"Use an id, such as {cards[0].id}."
            )
        return cards[0]

    def catch_up(self, changes: Iterable[bytes]) -> list[Card]:
        """With what an editor has saved. Returns the cards that are new."""
        had = {card.id for card in self.cards()}
        self._deck.apply(changes)
        return [card for card in self.cards() if card.id not in had]

    def copy(self, card: Card) -> None:
        with self._changing() as deck:
            deck.add([replace(card, id="")])

    def reveal(self, surprise: Card) -> None:
        with self._changing() as deck:
            deck.add([surprise])
        self._library.surprises.remove(surprise.id)

    def remove(self, ids: Collection[str]) -> None:
        with self._changing() as deck:
            deck.remove(ids)

    def restore(self, ids: Collection[str]) -> None:
        with self._changing() as deck:
            deck.restore(ids)

    def put_back(self, id: str, version: Card) -> None:
        with self._changing() as deck:
            deck.edit(replace(version, id=id))
            deck.restore([id])

    def decide(self, conflict: Conflict, side: int | None) -> None:
        """Keeps the side at that place, or all of them."""
        with self._changing() as deck:
            if side is None:
                keep_all(deck, conflict)
            else:
                resolve(deck, conflict, conflict.sides[side])

    def compare_conflicts(self) -> Iterator[Comparison]:
        """One after another. Deciding one may change the rest."""
        seen: set[str] = set()
        while left := [conflict for conflict in self.conflicts() if conflict.id not in seen]:
            seen.add((conflict := left[0]).id)
            rivals = [
                Rival(side.card, words, credit(side.by, side.day))
                for side, words in zip(conflict.sides, conflict.differences(), strict=True)
            ]
            heading = f"Conflicts · {len(left):,} to go"
            yield Comparison(heading, conflict.question(), rivals, partial(self.decide, conflict))

    def compare_near_twins(self) -> Iterator[Comparison]:
        pairs = self.near_twins()
        for done, pair in enumerate(pairs):
            cards = pair.one, pair.other
            if all(self._deck.card(card.id) for card in cards):
                rivals = [
                    Rival(card, words, credit(card.author, card.made))
                    for card, words in zip(cards, pair.differences(), strict=True)
                ]
                heading = f"Near-twins · {len(pairs) - done:,} to go"
                yield Comparison(heading, _ALMOST_THE_SAME, rivals, partial(self._keep_twin, pair))

    def _keep_twin(self, pair: NearTwins, place: int | None) -> None:
        if place is None:
            self._library.told_apart.add([pair.name])
        else:
            self.remove([(pair.other, pair.one)[place].id])

    @contextmanager
    def _changing(self) -> Iterator[Deck]:
        """A fork, so that nobody is shown what the disk refused."""
        yield (deck := self._deck.fork())
        self._library.keep(self.name, deck.take_new())
        self._deck = deck
