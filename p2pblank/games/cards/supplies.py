"""The cards that go into a game, and those that come out of it."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Protocol

from msgspec import msgpack
from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.cards import carrying_on
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.epilogue import lessons, seen_cards
from p2pblank.games.cards.settings import CardsSettings, suggested_target
from p2pblank.games.cards.state import CardsState, card_on, face_of
from p2pblank.games.contract.game import MAX_PILE, Bringer, Deal, Supplies
from p2pblank.games.contract.image import Image
from p2pblank.text import counted

MAX_DECK_BYTES = 10 << 20
"""The deck is signed whole, in one entry."""


class CardsDeal(Deal):
    uses_deck = True

    def in_play(self, settings: CardsSettings, deck: Sequence[Card]) -> Sequence[Card]:
        return settings.in_play(deck)

    def shortfall(
        self, settings: CardsSettings, deck: Sequence[Card], surprises: int, seats: int
    ) -> Problem | None:
        size = len(deck) + surprises + settings.blanks
        if (missing := settings.cards_needed(seats) - size) > 0:
            return Problem(
                f"The deck is too small: {seats} players need {counted(missing, 'more card')}.",
                "Write more, or bring another deck, such as the starter deck.",
            )
        if size > MAX_PILE or len(msgpack.encode(deck)) > MAX_DECK_BYTES:
            return Problem(
                f"The deck is too large: a game takes at most {MAX_PILE:,} cards, or 10 MB.",
                "Remove some, or host a table with a smaller deck.",
            )
        return None

    def suggested_target(
        self, settings: CardsSettings, deck: Sequence[Card], seats: int
    ) -> int | None:
        return suggested_target(deck, seats, settings)

    def settled(self, settings: CardsSettings, deck: Sequence[Card], seats: int) -> CardsSettings:
        return replace(settings, target=settings.target or suggested_target(deck, seats, settings))

    def faces(self, settings: CardsSettings, deck: Sequence[Card], table: bytes) -> list[bytes]:
        blanks = (self.blank(f"{table.hex()[:16]}{n:04x}") for n in range(settings.blanks))
        return [*map(face_of, deck), *blanks]

    def carried_faces(self, state: CardsState, dealt: Sequence[bytes]) -> list[bytes]:
        return carrying_on.hidden_faces(state, dealt)

    def is_unplayed(self, state: CardsState, surprise: bytes) -> bool:
        return carrying_on.is_unplayed(state, surprise)

    def blank(self, id: str) -> bytes:
        return face_of(Card(id=id))


class _Surprises(Protocol):
    def all(self) -> list[Card]: ...
    def remove(self, id: str) -> None: ...


class _Library(Protocol):
    surprises: _Surprises


class _Deck(Protocol):
    def lineage(self, id: str) -> object: ...
    def card(self, id: str) -> Card | None: ...
    def add(self, cards: Iterable[Card]) -> object: ...
    def edit(self, card: Card) -> None: ...
    def remove(self, ids: Iterable[str]) -> None: ...


class CardsSupplies(Supplies):
    library: _Library

    def surprises(self) -> list[bytes]:
        faces = [*map(face_of, self.library.surprises.all())]
        sizes = accumulate(2 * len(face) for face in faces)  # padding may double a face
        return faces[: sum(size <= MAX_DECK_BYTES for size in sizes)]

    def secret_images(self, settings: CardsSettings, seat: Bringer) -> list[Image]:
        return [card.image for card in map(card_on, self.surprises()) if card.image]

    def shown_images(self, state: CardsState) -> list[Image]:
        return [card.image for card in seen_cards(state) if card.image]

    def played(self, state: CardsState) -> Sequence[str]:
        return state.played

    def harvest(self, state: CardsState, deck: _Deck) -> None:
        deck.add(card for card in seen_cards(state) if not deck.lineage(card.id))
        for card, before in lessons(state):
            if (kept := deck.card(card.id)) and kept.routine == before:
                deck.edit(replace(kept, routine=card.routine))
        deck.remove(state.boxed)

    def spend(self, state: CardsState) -> None:
        seen = {card.id for card in seen_cards(state)}
        for card in self.library.surprises.all():
            if card.id in seen:
                self.library.surprises.remove(card.id)
