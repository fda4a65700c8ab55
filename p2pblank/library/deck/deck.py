"""A deck in memory: an Automerge document, read as cards.

The plain union of two decks' changes is their merge, whether or not they share a past.
"""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from itertools import count
from typing import Any

from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.library.deck.contents import Contents
from p2pblank.library.deck.likeness import likeness
from p2pblank.library.deck.lineage import DRAWN, Lineage, Version
from p2pblank.library.deck.live import LiveEdits
from p2pblank.library.deck.records import (
    FIELDS,
    MAX_NUMBER,
    Aspect,
    Birth,
    Edit,
    Field,
    Record,
    encoded,
    records_in,
)
from p2pblank.library.deck.redrawing import redrawing_between, redrawn
from p2pblank.text import MAX_NAME, checked
from sync.changes import DamagedChange
from sync.document import Document, common_change
from sync.hashing import digest

_BYTES_PER_CHANGE = 900_000


class Deck:
    """For one thread at a time."""

    def __init__(self, changes: Iterable[bytes] = ()) -> None:
        self.editor = ""
        """Whom a card's history names for the edits that are made here."""
        self._document = Document()
        self._contents = Contents(self._document.text)
        self._sitting = secrets.token_hex(6)
        self._new: list[bytes] = []
        self.apply(changes)

    def changes(self) -> list[bytes]:
        """All raw changes, dependencies first."""
        return self._document.changes()

    def stranded(self) -> list[bytes]:
        """The changes that wait for one that is not here."""
        return self._document.held_back()

    def take_new(self) -> list[bytes]:
        """The raw changes that were made here since the last call."""
        new, self._new = self._new, []
        return new

    def apply(self, changes: Iterable[bytes]) -> None:
        """Takes anybody's changes, in any order. If one is damaged, the deck stays as it was."""
        try:
            applied = self._document.apply(changes)
        except DamagedChange as damage:
            raise Problem(
                f"A deck is damaged, and was not taken in. {damage}", "Ask for another copy of it."
            ) from damage
        for change in applied:
            self._contents.learn(records_in(change.values))

    def fork(self) -> "Deck":
        other = Deck()
        other.editor = self.editor
        other._document = self._document.fork()
        other._contents = self._contents.fork(other._document.text)
        return other

    def cards(self) -> list[Card]:
        """One item for each copy, in the order of writing, without blank drafts."""
        return [lineage.card for lineage in self.lineages() if not lineage.is_boxed]

    def boxed(self) -> list[Card]:
        return [lineage.card for lineage in self.lineages() if lineage.is_boxed]

    def card(self, id: str) -> Card | None:
        """Also a blank draft, or a card by its twin's id. None for one in the box."""
        lineage = self._lineage_to_edit(id, self._sitting)
        return None if lineage is None or lineage.is_boxed else replace(lineage.card, id=id)

    def contested(self) -> int:
        """How many cards have a conflict."""
        return sum(
            lineage.is_disputed or any(lineage.versions(f)[1:] for f in lineage.contested_fields())
            for lineage in self.lineages()
            if len(lineage.records) > 1 and not lineage.is_boxed
        )

    def lineages(self) -> list[Lineage]:
        return [lineage for lineage in self._contents.lineages() if lineage.likeness]

    def lineage(self, id: str) -> Lineage | None:
        return self._contents.lineage(id)

    def lineage_of_twin(self, card: Card, copy: int = 0) -> Lineage | None:
        """The card that reads, or once read, like this one."""
        return self._contents.bearer(likeness(card, copy))

    def photo_hashes(self) -> set[str]:
        """Also those of removed cards, of earlier versions and of conflicts."""
        return {hash for lineage in self._contents.lineages() for hash in lineage.photo_hashes}

    def add(self, cards: Iterable[Card]) -> list[Card]:
        """Returns them with ids. One that reads like a card in the deck is a copy of it."""
        added: list[Card] = []
        births: dict[str, Birth] = {}
        free_slots: dict[str, Iterator[int]] = {}
        place = max((lineage.order[0] + 1 for lineage in self._contents.lineages()), default=0)
        for card in cards:
            card = checked(card, "A card")
            if card.id not in births and not self.lineage(card.id):
                slot = 0
                if card.is_blank:
                    card = replace(card, id=card.id or secrets.token_hex(10))
                else:
                    slot = next(free_slots.setdefault(likeness(card), self._free_slots(card)))
                    card = replace(card, id=card.id or likeness(card, slot))
                births[card.id] = Birth(card, slot, min(place + len(births), MAX_NUMBER))
            added.append(card)
        self._take_own([common_change(batch) for batch in _batches(births.values())])
        return added

    def _free_slots(self, card: Card) -> Iterator[int]:
        for slot in count():
            like = likeness(card, slot)
            if not self._contents.bearer(like) and not self.lineage(like):
                yield slot

    def edit(self, card: Card, *, live: bool | str = False, was: Card | None = None) -> None:
        """Writes the fields that differ from the deck's card, and from `was` if that is given.

        `live` names the table at which people are writing together; True stands for today. The
        words and strokes of one table merge. Any other edits to one field stand side by side.
        """
        if not live:
            return self.edit_all([(card, was)])
        table = date.today().isoformat() if live is True else live
        sitting = digest("sitting", table.encode(), size=6).hex()
        lineage, edits = self._differences(card, was, sitting)
        together = LiveEdits(lineage, edits)
        for key, words in together.openings.items():
            if self._document.text(key) is None:
                self._take_own([common_change({}, {key: words})])
        return self._write(together.edits, together.texts)

    def edit_all(self, cards: Iterable[tuple[Card, Card | None]]) -> None:
        """Many edits at the cost of one. Each card comes with what it `was`, or None."""
        differences = (self._differences(card, was, self._sitting) for card, was in cards)
        self._write(_shortened(edit, lineage) for lineage, edits in differences for edit in edits)

    def settle(self, id: str, aspect: Aspect, value: Any) -> None:
        """Replaces all versions of a field that stand side by side."""
        if lineage := self.lineage(id):
            self._write(
                [self._edit(lineage, aspect, value, lineage.versions(aspect), self._sitting)]
            )

    def propose(self, values: Iterable[tuple[str, Field, Any]]) -> None:
        """Sets each value beside the one that the card with that id has, for somebody to decide."""
        self._write(Edit(id, field, value, by=self.editor) for id, field, value in values)

    def remove(self, ids: Iterable[str]) -> None:
        """Puts cards in the box."""
        self._set_boxed([s for id in ids if (s := self.lineage(id)) and not s.is_boxed], True)

    def restore(self, ids: Iterable[str]) -> None:
        lineages = [s for id in ids if (s := self.lineage(id)) and (s.is_boxed or s.is_disputed)]
        self._set_boxed(lineages, False)

    def contest_removal(self, ids: Iterable[str]) -> None:
        """Keeps removed cards in play, each with a conflict for somebody to decide."""
        lineages = [lineage for id in ids if (lineage := self.lineage(id))]
        self._write(self._edit(lineage, "boxed", "", [], self._sitting) for lineage in lineages)

    def _set_boxed(self, lineages: list[Lineage], boxed: bool) -> None:
        self._write(
            self._edit(s, "boxed", s.face if boxed else "", s.versions("boxed"), self._sitting)
            for s in lineages
        )

    def _differences(
        self, card: Card, was: Card | None, sitting: str
    ) -> tuple[Lineage, list[Edit]]:
        card = checked(card, "The card")
        lineage = self._lineage_to_edit(card.id, sitting)
        if lineage is None:
            raise Problem("That card is not in this deck.", "Add it as a new card.")
        if was and was.image not in (card.image, lineage.card.image):
            redrawing = redrawing_between(was.image, card.image)
            card = replace(card, image=redrawn(lineage.card.image, [redrawing]))
        changed = [
            field
            for field in FIELDS
            if getattr(card, field)
            not in (getattr(lineage.card, field), getattr(was or lineage.card, field))
        ]
        # Only the version that is shown is replaced: a rival stands until somebody decides.
        edits = [
            self._edit(lineage, field, getattr(card, field), lineage.versions(field)[:1], sitting)
            for field in changed
        ]
        edited = replace(lineage.card, **{str(field): getattr(card, field) for field in changed})
        if edits and (slot := self._slot_for(edited, lineage, sitting)) != lineage.slot:
            edits.append(self._edit(lineage, "slot", slot, lineage.versions("slot"), sitting))
        return lineage, edits

    def _lineage_to_edit(self, id: str, sitting: str) -> Lineage | None:
        """A draft may read like another card for a moment, and must not take that card along."""
        own = self._contents.own_lineage(id)
        return own if own and own.is_draft_of(sitting) else self.lineage(id)

    def _slot_for(self, card: Card, lineage: Lineage, sitting: str) -> int:
        """No edit turns one card into another, but a card that is typed in again is its twin."""
        slot = lineage.births[0].slot
        while other := self.lineage_of_twin(card, slot):
            typed_again = (
                lineage.is_draft_of(sitting)
                and other.likeness == likeness(card, slot)
                and not other.is_boxed
                and card.picture in ("", other.card.picture)
                and card.image in (None, other.card.image)
            )
            if typed_again or other is lineage:
                break
            slot += 1
        return slot

    def _edit(
        self, lineage: Lineage, aspect: Aspect, value: Any, versions: list[Version], sitting: str
    ) -> Edit:
        last = max(lineage.edits, key=lambda edit: edit.step, default=None)
        replaces = {name for version in versions for name in version.names}
        if aspect not in DRAWN:
            # Going back to an old value must not look like never having left it.
            replaces.update(lineage.writes_of(aspect, value))
        return Edit(
            lineage.card.id,
            aspect,
            value,
            replaces=tuple(sorted(replaces)),
            step=min(last.step + 1, MAX_NUMBER) if last else 1,
            sitting=sitting,
            was="" if last and last.sitting == sitting else lineage.likeness,
            by=self.editor[:MAX_NAME],
            day=date.today().isoformat(),
        )

    def _take_own(self, changes: list[bytes]) -> None:
        self.apply(changes)
        self._new += changes

    def _write(self, edits: Iterable[Edit], texts: Mapping[str, str] | None = None) -> None:
        for batch in list(_batches(edits)):
            self._new.append(self._document.write(batch, texts))
            self._contents.learn(records_in(b"".join(batch.values())))


def _shortened(edit: Edit, lineage: Lineage) -> Edit:
    """An image that is saved after every stroke must not be stored whole each time."""
    if edit.aspect != "image" or len(edit.replaces) != 1:
        return edit
    last, before = lineage.versions("image")[0].latest, lineage.card.image
    redrawing = redrawing_between(before, edit.value)
    if last.sitting == edit.sitting and redrawn(before, [redrawing]) == edit.value:
        return replace(edit, value=None, redrawing=redrawing)
    return edit


def _batches(records: Iterable[Record]) -> Iterator[dict[str, bytes]]:
    batch: dict[str, bytes] = {}
    size = 0
    for name, value in map(encoded, records):
        if size > _BYTES_PER_CHANGE:
            yield batch
            batch, size = {}, 0
        batch[name] = value
        size += len(name) + len(value)
    if batch:
        yield batch
