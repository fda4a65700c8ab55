"""Which cards are on paper as they now look, having been printed or scanned."""

from collections.abc import Iterable

import msgspec

from p2pblank.games.cards.card import Card
from p2pblank.library.shelf import Marks
from sync.hashing import digest


class OnPaper(Marks):
    def note(self, cards: Iterable[Card]) -> None:
        self.add(map(_look, cards))

    def unprinted(self, cards: Iterable[Card]) -> list[Card]:
        looks = self.all()
        return [card for card in cards if _look(card) not in looks]


def _look(card: Card) -> str:
    look = card.id, card.title, card.points, card.keep, card.text, card.picture, card.image
    return digest("look", msgspec.json.encode(look), size=10).hex()
