"""All that a profile keeps between nights: decks, private questions and surprise cards."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, suppress

from msgspec import Struct
from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.library.deck import Deck
from p2pblank.library.deck.likeness import folded
from p2pblank.library.deck.names import STARTER, checked_deck_name, numbered
from p2pblank.library.deck.undo import without
from p2pblank.library.deck_file import DeckFile
from p2pblank.library.on_paper import OnPaper
from p2pblank.library.photos import Photos, hashes_in
from p2pblank.library.plays import Plays
from p2pblank.library.questions import Questions
from p2pblank.library.selections import Selections
from p2pblank.library.shelf import Marks, Shelf
from p2pblank.library.surprises import Surprises
from p2pblank.library.visitors import Visitors
from p2pblank.profile import Profile
from p2pblank.text import listed
from sync.store import Store

_UNDOS_KEPT = 20
_TABLE = "the cards from a table"


class _Merge(Struct, frozen=True):
    """The run of a deck's stored changes that one merge or import brought."""

    what: str
    start: int
    end: int
    night: str = ""
    """The id of the game, for the cards from a table."""


class _StoredDeck(Struct, frozen=True):
    name: str
    document: str
    merges: tuple[_Merge, ...] = ()


class Library:
    """May be used from any thread. Deck names are matched whatever their case."""

    def __init__(self, profile: Profile) -> None:
        self._store = Store(profile.library_path)
        self._decks = Shelf(self._store, "deck", _StoredDeck)
        self._deleted = Shelf(self._store, "deleted deck", _StoredDeck)
        self.told_apart = Marks(self._store, "told apart")
        """The pairs of near-twins that are different cards."""
        self.photos_at_tables = Marks(self._store, "photo at a table")
        """A game's replay shows them, whatever becomes of their decks."""
        self.photos = Photos(profile.photos_folder)
        self.on_paper = OnPaper(self._store, "on paper")
        self.surprises = Surprises(self._store)
        self.questions = Questions(self._store)
        self.selections = Selections(self._store)
        self.visitors = Visitors(self._store)
        self.plays = Plays(self._store)

    def close(self) -> None:
        self._store.close()

    def transaction(self) -> AbstractContextManager[None]:
        return self._store.transaction()

    def deck_names(self) -> list[str]:
        """The profile's own decks."""
        return sorted((entry.name for entry in self._decks.all()), key=folded)

    def names_with_starter(self) -> list[str]:
        return self.deck_names() + ([] if self._decks.get(STARTER) else [STARTER])

    def has(self, name: str) -> bool:
        """Whether `deck` would find it."""
        return folded(name) == STARTER or self._decks.get(folded(name)) is not None

    def spelling(self, name: str) -> str:
        """The name as the deck itself has it."""
        entry = self._decks.get(folded(name))
        return entry.name if entry else checked_deck_name(name)

    def deck(self, name: str) -> Deck:
        return Deck(self.changes(name))

    def changes(self, name: str) -> list[bytes]:
        if folded(name) == STARTER and not self._decks.get(STARTER):
            return _starter_changes()
        return self._store.changes(self._entry(name).document)

    def deck_file(self, name: str) -> DeckFile:
        """With every photo that it has ever shown, as far as they are here."""
        changes = self.changes(name)
        photos = self.photos.get_all(sorted(Deck(changes).photo_hashes()))
        return DeckFile(self.spelling(name), changes, tuple(photos.values()))

    def save(
        self, name: str, changes: Iterable[bytes], *, undoable_as: str = "", night: str = ""
    ) -> None:
        """Adds changes to a deck, which is created if need be. All are stored, or none."""
        with self._store.transaction():
            entry = self._decks.get(folded(name))
            if entry is None:
                entry = _StoredDeck(checked_deck_name(name), secrets.token_hex(8))
            start = len(self._store.changes(entry.document)) if undoable_as else 0
            self._store.append(entry.document, changes)
            if undoable_as and (end := len(self._store.changes(entry.document))) > start:
                merge = _Merge(undoable_as, start, end, night)
                entry = replace(entry, merges=_noted(entry.merges, merge))
            self._decks.put(folded(entry.name), entry)

    def take_home(self, name: str, deck: Deck, night: str = "", owner: str = "") -> str:
        """Keeps a table's deck, under another name if `name` is an unrelated deck's. Returns it.

        A card that was here before the night stays until `owner` agrees to its removal.
        """
        changes = deck.changes()
        with self._store.transaction():
            name = self.name_for(name, changes)
            if deck.boxed() and self._decks.get(folded(name)):
                before, home = Deck(self.changes_before(name, night)), self.deck(name)
                home.editor = owner
                in_play = {card.id for card in home.cards()}
                home.apply(changes)
                home.contest_removal(_removed_by_others(before, in_play, home))
                changes += home.take_new()
            self.save(name, changes, undoable_as=_TABLE, night=night)
            self.photos_at_tables.add(deck.photo_hashes())
        return name

    def changes_before(self, name: str, night: str) -> list[bytes]:
        """The deck as it was until that game's cards first came home. Its id may be cut short."""
        starts = (
            merge.start for merge in self._entry(name).merges if merge.night.startswith(night)
        )
        return self.changes(name)[: next(starts, None) if night else None]

    def name_for(self, name: str, changes: Iterable[bytes]) -> str:
        """The first of "name", "name 2" and so on that is free, or shares a past with these."""
        arriving = set(changes)
        for candidate in numbered(name):
            entry = self._decks.get(folded(candidate))
            stored = self._store.changes(entry.document) if entry else []
            if not stored or not arriving.isdisjoint(stored):
                break
        return entry.name if entry else candidate

    def keep(self, name: str, changes: Iterable[bytes], *, undoable_as: str = "") -> None:
        """Like `save`, but a starter deck that is changed first becomes the profile's own."""
        with self._store.transaction():
            if folded(name) == STARTER and not self._decks.get(STARTER):
                self.save(STARTER, _starter_changes())
            self.save(name, changes, undoable_as=undoable_as)

    def create(self, name: str) -> str:
        name = self._unused(name)
        self.save(name, ())
        return name

    def rename(self, name: str, new_name: str) -> str:
        with self._store.transaction():
            entry = self._entry(name)
            self._decks.delete(folded(name))
            entry = replace(entry, name=self._unused(new_name))
            self._decks.put(folded(entry.name), entry)
        return entry.name

    def delete(self, name: str) -> None:
        """The deck last deleted under each name is kept, and `undelete` brings it back."""
        with self._store.transaction():
            entry = self._entry(name)
            dropped = []
            if older := self._deleted.get(folded(name)):
                dropped = self._store.changes(older.document)
                self._store.drop(older.document)
            self._deleted.put(folded(name), entry)
            self._decks.delete(folded(name))
        self._let_go_of(dropped)

    def deleted_names(self) -> list[str]:
        return [entry.name for entry in self._deleted.all()]

    def absorb_deleted(self, other: "Library") -> None:
        for entry in other._deleted.all():
            if self._deleted.get(folded(entry.name)) is None:
                copy = replace(entry, document=secrets.token_hex(8))
                self._deleted.put(folded(entry.name), copy)
                self._store.append(copy.document, other._store.changes(entry.document))

    def undelete(self, name: str) -> str:
        """Returns the name that it has now."""
        with self._store.transaction():
            entry = self._deleted.get(folded(name))
            if entry is None:
                raise Problem(
                    f'No deck called "{name}" was deleted.',
                    f"Deleted decks: {', '.join(self.deleted_names()) or 'none'}.",
                )
            free = next(n for n in numbered(entry.name) if not self._decks.get(folded(n)))
            self._decks.put(folded(free), replace(entry, name=free))
            self._deleted.delete(folded(name))
        return free

    def undoable(self, name: str) -> str:
        """What `undo` would take back, or nothing."""
        entry = self._decks.get(folded(name))
        return entry.merges[-1].what if entry and entry.merges else ""

    def undo(self, name: str) -> str:
        """Takes back the latest merge or import, keeps what was done since, and says which."""
        with self._store.transaction():
            entry = self._entry(name)
            if not entry.merges:
                raise Problem(f'"{entry.name}" has no merge or import to undo.')
            *earlier, last = entry.merges
            changes = self._store.changes(entry.document)
            kept = without(changes, last.start, last.end)
            self._store.drop(entry.document)
            self._store.append(entry.document, kept)
            self._decks.put(folded(name), replace(entry, merges=tuple(earlier)))
        self._let_go_of(changes)
        return last.what

    def _let_go_of(self, dropped: list[bytes]) -> None:
        """Removes their photos, unless a deck, a past game or anything on a shelf shows them."""
        if not (dropped and self.photos.hashes()):
            return
        with suppress(Problem), self._store.transaction():  # a damaged deck may show any of them
            unused = Deck(dropped).photo_hashes()
            unused -= hashes_in(b" ".join(self._store.items("").values()))
            for entry in self._decks.all() + self._deleted.all():
                if unused:
                    unused -= Deck(self._store.changes(entry.document)).photo_hashes()
            for hash in unused:
                self.photos.remove(hash)

    def _entry(self, name: str) -> _StoredDeck:
        if entry := self._decks.get(folded(name)):
            return entry
        if folded(name) == STARTER:
            raise Problem("The starter deck is built in.", "Merge it into a deck of your own.")
        names = [f'"{own}"' for own in self.deck_names() if folded(own) != STARTER]
        known = listed([*names, f'"{STARTER}"'])
        raise Problem(f'There is no deck called "{name}".', f"You have {known}.")

    def _unused(self, name: str) -> str:
        name = checked_deck_name(name)
        if self._decks.get(folded(name)):
            raise Problem(f'There is already a deck called "{name}".', "Choose another name.")
        return name


def _removed_by_others(before: Deck, in_play: set[str], now: Deck) -> Iterator[str]:
    for card in before.cards():
        lineage = now.lineage(card.id)
        if (
            lineage
            and lineage.is_boxed
            and not in_play.isdisjoint(b.card.id for b in lineage.births)
        ):
            removers = {version.latest.by for version in lineage.versions("boxed")}
            if not now.editor or now.editor not in removers:
                yield card.id


def _noted(merges: tuple[_Merge, ...], new: _Merge) -> tuple[_Merge, ...]:
    """A table's deck comes home bit by bit, and is undone as one."""
    if (
        new.what == _TABLE
        and merges
        and replace(new, start=merges[-1].start, end=new.start) == merges[-1]
    ):
        return (*merges[:-1], replace(merges[-1], end=new.end))
    return (*merges, new)[-_UNDOS_KEPT:]


def _starter_changes() -> list[bytes]:
    from p2pblank.library.starter import starter_cards

    deck = Deck()
    deck.add(starter_cards())
    return deck.changes()
