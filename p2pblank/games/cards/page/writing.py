"""The cards that the people at one screen write at a table: for its deck, and as surprises."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Protocol

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.page.deck_editor import DeckEditor, WritableDeck
from p2pblank.games.contract.flow import Asking, Deed, Offer
from p2pblank.games.contract.lobby import LobbyTable
from p2pblank.games.contract.page.common import Face
from p2pblank.games.contract.workshop import Writer

FIRST_CARDS = 6
"""The least that a newcomer is led through (C1)."""


class TableDeck(Protocol):
    replica: WritableDeck

    @property
    def cards(self) -> Sequence[Card]: ...
    @property
    def names(self) -> Sequence[str]: ...
    def offers(self, face: Callable[[Card], Face]) -> Iterable[Offer]: ...


class CardWriting:
    def __init__(self, table: LobbyTable) -> None:
        self.table = table
        self.deck: TableDeck = table.deck
        self.surprises: list[Card] = []

    def cards_by(self, author: str) -> int:
        return sum(card.author == author for card in (*self.deck.cards, *self.surprises))

    def read_surprises(self) -> None:
        def keep(cards: list[Card]) -> None:
            self.surprises = cards

        writer = self.table.writer()
        writer.workshop.later(writer.belongings.surprises.all, keep)

    def write(self, *, surprise: bool = False, goal: int = FIRST_CARDS) -> Asking[Deed]:
        return self.editor((yield from self.table.choose_writer()), surprise=surprise, goal=goal)

    def editor(
        self, writer: Writer, card: Card | None = None, *, surprise: bool = False, goal: int = 0
    ) -> DeckEditor:
        written = self.cards_by(writer.name)
        return DeckEditor(
            writer,
            self.deck.replica,
            card,
            surprise=surprise,
            written=written,
            goal=goal if written < goal else 0,
            closed=self.read_surprises,
        )

    def remove(self, card: Card, *, surprise: bool) -> None:
        writer = self.table.writer()
        if surprise:
            writer.workshop.save(partial(writer.belongings.surprises.remove, card.id))
            writer.workshop.hand_in()
            self.read_surprises()
        else:
            self.deck.replica.open(writer.name)
            self.deck.replica.remove(card.id)
