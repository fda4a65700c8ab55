"""Merges and imports, worked out in memory so that they can be shown before they are made."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from p2pblank.games.cards.card import Card
from p2pblank.library.deck import Deck
from p2pblank.library.library import Library
from p2pblank.library.merging.conflicts import Conflict, conflicts
from p2pblank.library.merging.intake import take_in
from p2pblank.library.merging.near_twins import NearTwins, near_twins
from p2pblank.library.wording import changes_of, differing_fields, line_of, name_of
from p2pblank.text import counted

Progress = Callable[[str], object]
"""Is told of each stage of long work."""


@dataclass(frozen=True)
class Merge:
    """What a deck would become. Nothing is stored until `make`."""

    name: str
    what: str
    deck: Deck
    is_new: bool
    has_news: bool
    added: list[Card]
    changed: list[tuple[Card, Card]]
    """Each as it is, and as it would be."""
    removed: list[Card]
    conflicts: list[Conflict]
    near_twins: list[NearTwins]

    def make(self, library: Library) -> None:
        library.keep(self.name, self.deck.changes(), undoable_as=self.what)

    def summary(self) -> str:
        parts = [
            f"{counted(len(cards), 'card')} {how}"
            for how, cards in (
                ("added", self.added),
                ("changed", self.changed),
                ("removed", self.removed),
            )
            if cards
        ]
        if self.conflicts:
            parts.append(f"{counted(len(self.conflicts), 'conflict')} to decide")
        if self.near_twins:
            parts.append(f"{counted(len(self.near_twins), 'pair')} of near-twins")
        return ", ".join(parts) or "no new cards"

    def details(self, at_most: int) -> list[str]:
        """Lines that tell what it does, with `at_most` of each kind."""
        kinds: list[tuple[Sequence[Any], Callable[[Any], list[str]]]] = [
            (self.conflicts, lambda c: [f"! {c.question()}", *c.differences()]),
            (self.removed, lambda card: [f"- {line_of(card)}"]),
            (self.changed, lambda pair: [f"~ {name_of(pair[0])}", *changes_of(*pair)]),
            (self.near_twins, lambda pair: [f"? {name_of(pair.one)}", *pair.differences()]),
            (self.added, lambda card: [f"+ {line_of(card)}"]),
        ]
        lines: list[str] = []
        for items, describe in kinds:
            for first, *others in map(describe, items[:at_most]):
                lines += [first, *(f"    {line}" for line in others)]
            if len(items) > at_most:
                lines.append(f"and {len(items) - at_most:,} more")
        return lines


@contextmanager
def _without_collecting() -> Iterator[None]:
    """A merge makes many objects that all live on, and the collector would keep rescanning them."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_without_collecting()
def plan_merge(
    library: Library,
    name: str,
    sources: Sequence[Sequence[bytes] | Sequence[Card]],
    what: str,
    *,
    editor: str = "",
    progress: Progress = lambda _: None,
) -> Merge:
    """Each source is another deck's changes, or the rows of a file. `what` names it for undo."""
    name = library.spelling(name)
    progress(f'Opening "{name}"')
    is_new = not library.has(name)
    deck = Deck() if is_new else library.deck(name)
    deck.editor = editor
    before, size = deck.cards(), len(deck.changes())
    progress("Merging")
    deck.apply(raw for source in sources for raw in source if isinstance(raw, bytes))
    for source in sources:
        if rows := [row for row in source if isinstance(row, Card)]:
            progress(f"Taking in {counted(len(rows), 'card')}")
            take_in(deck, rows)
    added, changed, removed = _differences(before, deck)
    progress("Looking for conflicts and near-twins")
    touched = {card.id for card in added} | {card.id for _, card in changed}
    pairs = near_twins(deck.cards(), library.told_apart(), touched) if touched else []
    has_news = is_new or len(deck.changes()) > size
    return Merge(
        name, what, deck, is_new, has_news, added, changed, removed, conflicts(deck), pairs
    )


def _differences(
    before: Iterable[Card], deck: Deck
) -> tuple[list[Card], list[tuple[Card, Card]], list[Card]]:
    added = {card.id: card for card in deck.cards()}
    changed, removed = [], []
    for old in before:
        story = deck.story(old.id)
        new = added.pop(story.card.id, None) if story else None
        if new is None:
            removed.append(old)
        elif new is not old and differing_fields(old, new):
            changed.append((old, new))
    return list(added.values()), changed, removed
