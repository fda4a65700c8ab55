"""What a night at a table has done to a deck at home."""

from collections.abc import Collection
from dataclasses import dataclass

from p2pblank.games.cards.card import Card
from p2pblank.library.deck import Deck
from p2pblank.library.library import Library
from p2pblank.library.merging.conflicts import Conflict, conflicts, resolve
from p2pblank.library.merging.plan import differences
from p2pblank.library.wording import name_of, tally
from p2pblank.text import counted

_NAMED = 3


@dataclass(frozen=True)
class Homecoming:
    name: str
    added: list[Card]
    changed: list[tuple[Card, Card]]
    """Each as it was, and as it is."""
    removed: list[Card]
    removals_to_decide: list[Conflict]
    """Of cards that somebody else removed. Each stays in the deck until it gets a yes."""

    def summary(self) -> str:
        parts = tally([("added", self.added), ("changed", self.changed), ("removed", self.removed)])
        if self.removals_to_decide:
            parts.append(f"{counted(len(self.removals_to_decide), 'removal')} to decide")
        return ", ".join(parts) or "no new cards"

    def report(self) -> str:
        """With the latest few cards of each kind."""
        lines = [f'The deck is kept under Decks as "{self.name}": {self.summary()}.']
        changed = [card for _, card in self.changed]
        for mark, cards in ("+", self.added), ("~", changed), ("-", self.removed):
            lines += dict.fromkeys(f"{mark} {name_of(card)}" for card in cards[-_NAMED:])
        return "\n".join(lines)


def homecoming(library: Library, name: str, night: str) -> Homecoming:
    """`night` is the game's id."""
    deck, before = library.deck(name), Deck(library.changes_before(name, night))
    return Homecoming(name, *differences(before.cards(), deck), _removals(deck))


def answer_removals(library: Library, name: str, ids: Collection[str], *, agreed: bool) -> None:
    """By the ids of their conflicts."""
    deck = library.deck(name)
    for conflict in _removals(deck):
        if conflict.id in ids:
            kept, removed = conflict.sides
            resolve(deck, conflict, removed if agreed else kept)
    library.keep(name, deck.take_new())


def _removals(deck: Deck) -> list[Conflict]:
    return [conflict for conflict in conflicts(deck) if conflict.field == "removed"]
