"""Which cards are on paper as they now look, having been printed or scanned."""

from collections.abc import Iterable

import msgspec

from p2pblank.games.cards.card import Card
from p2pblank.library.shelf import Shelf
from sync.hashing import digest
from sync.store import Store


class OnPaper:
    def __init__(self, store: Store) -> None:
        self._store, self._shelf = store, Shelf(store, "on paper", str)

    def note(self, cards: Iterable[Card]) -> None:
        with self._store.transaction():
            for look in map(_look, cards):
                self._shelf.put(look, look)

    def unprinted(self, cards: Iterable[Card]) -> list[Card]:
        looks = set(self._shelf.all())
        return [card for card in cards if _look(card) not in looks]


def _look(card: Card) -> str:
    look = card.id, card.title, card.points, card.keep, card.text, card.picture, card.image
    return digest("look", msgspec.json.encode(look), size=10).hex()
