"""Cards that their author keeps secret until they are played (C12). No deck holds them."""

import secrets

from msgspec.structs import replace

from p2pblank.games.cards.card import Card
from p2pblank.library.shelf import Shelf
from p2pblank.text import checked
from sync.store import Store


class Surprises:
    def __init__(self, store: Store, prefix: str = "") -> None:
        self._shelf = Shelf(store, f"{prefix}surprise", Card)
        self._drafts = Shelf(store, f"{prefix}card draft", Card)

    def all(self) -> list[Card]:
        return self._shelf.all()

    def save(self, card: Card) -> Card:
        # Random, because an id made from the words would let others test a guess at them.
        card = replace(checked(card, "The card"), id=card.id or secrets.token_hex(10))
        self._shelf.put(card.id, card)
        return card

    def remove(self, id: str) -> None:
        self._shelf.delete(id)

    def draft(self, owner: str) -> Card | None:
        """A card that is neither shared nor a surprise yet."""
        return self._drafts.get(owner)

    def drafts(self) -> dict[str, Card]:
        """By owner."""
        return self._drafts.by_key()

    def keep_draft(self, owner: str, card: Card) -> None:
        if card.is_blank:
            self._drafts.delete(owner)
        else:
            self._drafts.put(owner, checked(card, "The card"))
