"""An editor's own copy of a deck, whose changes go out as they are made."""

from collections.abc import Callable, Sequence
from typing import Any

from p2pblank.games.contract.workshop import Workshop
from p2pblank.library.deck import Deck


class Replica:
    """Reading a large deck takes a while, so what is written meanwhile waits its turn."""

    def __init__(
        self,
        workshop: Workshop,
        changes: Callable[[], Sequence[bytes]],
        send: Callable[[list[bytes]], object],
        table: Callable[[], str] = str,
    ) -> None:
        """Words that are written at the same `table` merge, letter by letter."""
        self._workshop, self._changes, self._send, self._table = workshop, changes, send, table
        self._deck: Deck | None = None
        self._seen: Sequence[bytes] = ()
        self._known: set[bytes] = set()
        self._waiting: list[Callable[[Deck], object]] = []

    def open(self, editor: str) -> None:
        changes, waiting = self._changes(), list[Callable[[Deck], object]]()

        def opened(deck: Deck) -> None:
            deck.editor = editor
            if waiting is self._waiting:
                self._deck, self._seen, self._known = deck, changes, set(changes)
            for change in waiting:
                self._make(deck, change)

        self._deck, self._waiting = None, waiting
        self._workshop.later(lambda: Deck(changes), opened)

    def change(self, change: Callable[[Deck], object]) -> None:
        if self._deck:
            self._make(self._deck, change)
        else:
            self._waiting.append(change)

    def add(self, card: Any) -> None:
        """As a blank that is then filled in, so that a card typed in again is that same card."""
        blank = type(card)(id=card.id, author=card.author, made=card.made)
        self.change(lambda deck: deck.add([blank]))
        self.edit(card, blank)

    def edit(self, card: Any, was: Any) -> None:
        self.change(lambda deck: deck.edit(card, live=self._table(), was=was))

    def remove(self, id: str) -> None:
        self.change(lambda deck: deck.remove([id]))

    def has_news(self) -> bool:
        changes = self._changes()
        if self._deck and changes is not self._seen and self._is_all_known(changes):
            self._seen = changes
        return self._deck is not None and changes is not self._seen

    def catch_up(self, id: str) -> Any:
        """Returns the card as everybody's changes leave it, if it is still there."""
        assert self._deck is not None
        changes, editor = self._changes(), self._deck.editor
        if not set(changes).issuperset(self._seen):  # a deck was taken back
            self._deck, self._known = Deck(), set()
            self._deck.editor = editor
        self._deck.apply(change for change in changes if change not in self._known)
        self._seen = changes
        self._known.update(changes)
        return self._deck.card(id)

    def _is_all_known(self, changes: Sequence[bytes]) -> bool:
        return len(changes) >= len(self._seen) and self._known.issuperset(changes)

    def _make(self, deck: Deck, change: Callable[[Deck], object]) -> None:
        change(deck)
        if made := deck.take_new():
            if deck is self._deck:
                self._known.update(made)
            self._send(made)
