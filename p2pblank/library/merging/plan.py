"""Merges and imports, worked out in memory so that they can be shown before they are made."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from p2pblank.games.cards.card import Card
from p2pblank.library.deck import Deck
from p2pblank.library.deck_file import DeckFile
from p2pblank.library.library import Library
from p2pblank.library.merging.conflicts import Conflict, conflicts
from p2pblank.library.merging.intake import take_in
from p2pblank.library.merging.near_twins import NearTwins, near_twins
from p2pblank.library.photos import hash_of
from p2pblank.library.wording import changes_of, differing_fields, line_of, name_of, tally
from p2pblank.text import counted

Progress = Callable[[str], object]
"""Is told of each stage of long work."""
Source = Sequence[bytes] | Sequence[Card] | DeckFile
"""Another deck's changes, the rows of a file, or either of them with photos."""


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
    photos: Sequence[bytes] = ()
    """The JPEGs that came with it, and that the library lacks."""
    on_paper: Sequence[Card] = ()

    def make(self, library: Library) -> None:
        library.photos.put_all(self.photos)
        library.on_paper.note(self.on_paper)
        library.keep(self.name, self.deck.changes(), undoable_as=self.what)

    def summary(self, *, is_made: bool = True) -> str:
        verbs = ("added", "changed", "removed") if is_made else ("to add", "to change", "to remove")
        parts = tally(zip(verbs, (self.added, self.changed, self.removed), strict=True))
        if self.photos and not (self.added or self.changed):
            parts.append(f"missing photos {verbs[0]}")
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
    sources: Sequence[Source],
    what: str,
    *,
    editor: str = "",
    progress: Progress = lambda _: None,
) -> Merge:
    """`what` names it for undo."""
    name = library.spelling(name)
    progress(f'Opening "{name}"')
    is_new = not library.has(name)
    deck = Deck() if is_new else library.deck(name)
    deck.editor = editor
    before, size = deck.cards(), len(deck.changes())
    progress("Merging")
    contents = [(*s.changes, *s.cards) if isinstance(s, DeckFile) else s for s in sources]
    deck.apply(raw for content in contents for raw in content if isinstance(raw, bytes))
    for content in contents:
        if rows := [row for row in content if isinstance(row, Card)]:
            progress(f"Taking in {counted(len(rows), 'card')}")
            take_in(deck, rows)
    added, changed, removed = differences(before, deck)
    progress("Looking for conflicts and near-twins")
    touched = {card.id for card in added} | {card.id for _, card in changed}
    pairs = near_twins(deck.cards(), library.told_apart.all(), touched) if touched else []
    sent = {hash_of(jpeg): jpeg for s in sources if isinstance(s, DeckFile) for jpeg in s.photos}
    named = deck.photo_hashes() if sent else set()
    photos = [jpeg for hash, jpeg in sent.items() if hash in named and not library.photos.has(hash)]
    has_news = is_new or len(deck.changes()) > size or bool(photos)
    return Merge(
        name, what, deck, is_new, has_news, added, changed, removed, conflicts(deck), pairs, photos
    )


def differences(
    before: Iterable[Card], deck: Deck
) -> tuple[list[Card], list[tuple[Card, Card]], list[Card]]:
    added = {card.id: card for card in deck.cards()}
    changed, removed = [], []
    for old in before:
        lineage = deck.lineage(old.id)
        new = added.pop(lineage.card.id, None) if lineage else None
        if new is None:
            removed.append(old)
        elif new is not old and differing_fields(old, new):
            changed.append((old, new))
    return list(added.values()), changed, removed
