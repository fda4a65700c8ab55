"""Cards that their author keeps secret until they are played (C12). No deck holds them."""

import secrets

from msgspec.structs import replace

from p2pblank.games.cards.card import Card
from p2pblank.library.shelf import Shelf
from p2pblank.text import checked
from sync.store import Store


class Surprises:
    def __init__(self, store: Store) -> None:
        self._shelf = Shelf(store, "surprise", Card)

    def all(self) -> list[Card]:
        return self._shelf.all()

    def save(self, card: Card) -> Card:
        # Random, because an id made from the words would let others test a guess at them.
        card = replace(checked(card, "The card"), id=card.id or secrets.token_hex(10))
        self._shelf.put(card.id, card)
        return card

    def remove(self, id: str) -> None:
        self._shelf.delete(id)
