"""How often each card was played, game by game."""

from collections import Counter
from collections.abc import Iterable

from p2pblank.library.deck import Deck
from p2pblank.library.shelf import Shelf
from sync.store import Store


class Plays:
    def __init__(self, store: Store) -> None:
        self._shelf = Shelf(store, "plays", tuple[str, dict[str, int]])

    def note(self, game: str, cards: Iterable[str]) -> None:
        """All of that game's plays so far, in place of what was noted before."""
        if self._shelf.get(game) != (record := (game, Counter(cards))):
            self._shelf.put(game, record)

    def games(self) -> set[str]:
        return {game for game, _ in self._shelf.all()}

    def of(self, deck: Deck) -> dict[str, int]:
        """By card. One that was merged from twins has the plays of them all."""
        plays = Counter[str]()
        for _, counts in self._shelf.all():
            plays.update(counts)
        return {
            card.id: sum(plays[id] for id in {card.id, *(b.card.id for b in lineage.births)})
            for card in deck.cards() + deck.boxed()
            if (lineage := deck.lineage(card.id))
        }

    def absorb(self, other: "Plays") -> None:
        for game, counts in other._shelf.all():
            known = self._shelf.get(game)
            self.note(game, (Counter(counts) | Counter(known[1] if known else ())).elements())
