"""The table's deck as a whole: what is brought to it, and what is left to settle in it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from p2pblank.games.contract.flow import Ask, Asking, Deed, Offer, Option
from p2pblank.games.contract.page.common import Face
from p2pblank.games.contract.workshop import Workshop
from p2pblank.library.deck import Deck
from p2pblank.library.deck.names import STARTER
from p2pblank.library.merging.conflicts import Conflict, conflicts, keep_all, resolve
from p2pblank.library.replica import Replica
from p2pblank.present.context import Context
from p2pblank.present.deck_upload import DeckUpload
from p2pblank.present.scanning import ScanForm
from p2pblank.runner import commands
from p2pblank.text import counted

Faces = Callable[[Any], Face]


class TableDeck:
    def __init__(self, context: Context, workshop: Workshop) -> None:
        self._context, self._workshop = context, workshop
        self.replica = Replica(
            workshop,
            lambda: context.snapshot.deck.changes,
            lambda changes: context.send(commands.ShareDeckChanges(changes)),
            lambda: context.status.id if context.status else "",
        )

    @property
    def cards(self) -> Sequence[Any]:
        return self._context.snapshot.deck.cards

    @property
    def names(self) -> Sequence[str]:
        return self._context.snapshot.deck.names

    def offers(self, face: Faces) -> Iterator[Offer]:
        yield Offer("bring_deck", "Bring deck", self._read_names)
        yield Offer("scan", "Scan paper cards", partial(self._scan, face))
        if count := self._context.snapshot.deck.conflicts:
            yield Offer("conflicts", counted(count, "conflict"), partial(self._read, face))

    def _read_names(self) -> Deed:
        context = self._context
        if context.library is None or context.user.role != "owner":
            return self._bring([])
        self._workshop.later(context.library.deck_names, self._bring)
        return None

    def _bring(self, own: list[str]) -> Asking[Deed]:
        context = self._context
        options = [Option(n, commands.BringDeck(n)) for n in own if n.casefold() != STARTER]
        options.append(Option("The starter deck", commands.BringDeck(STARTER)))
        options.append(Option("From a file…", None))
        options += [Option(f'Take "{n}" back', commands.TakeDeckBack(n)) for n in self.names]
        words = "Which deck? Its cards join the table's, and everybody takes them home."
        if command := (yield Ask(words, options)):
            context.send(command)
        return None if command else DeckUpload(context, self._workshop)

    def _scan(self, face: Faces) -> Deed:
        return ScanForm(self._context, self._workshop, self.replica, face)

    def _read(self, face: Faces) -> None:
        changes = self._context.snapshot.deck.changes
        self._workshop.later(partial(Deck, changes), partial(self._settle, face))

    def _is_still_open(self, deck: Deck, conflict: Conflict) -> bool:
        known = set(deck.changes())
        deck.apply(change for change in self._context.snapshot.deck.changes if change not in known)
        return conflict in conflicts(deck)

    def _settle(self, face: Faces, deck: Deck) -> Asking[None]:
        deck.editor, later = self._context.name, set[str]()
        while left := [each for each in conflicts(deck) if each.id not in later]:
            conflict = left[0]
            choice = yield _ask_about(conflict, face, len(left))
            if choice == "later":
                later.add(conflict.id)
                continue
            if not self._is_still_open(deck, conflict):
                self._context.toast("Somebody else got to that card first.")
                continue
            if choice:
                resolve(deck, conflict, choice)
            else:
                keep_all(deck, conflict)
            self._context.send(commands.ShareDeckChanges(deck.take_new()))
            self._context.toast(conflict.outcome(choice))


def _ask_about(conflict: Conflict, face: Faces, left: int) -> Ask:
    options = []
    for side, words in zip(conflict.sides, conflict.differences(), strict=True):
        label = f"{words} ({side.by})" if side.by else words
        options.append(Option(label, side, shows=face(side.card) if side.card else None))
    if conflict.field != "removed":
        options.append(Option("Keep each as a card of its own", None, "b"))
    options.append(Option("Decide later", "later", "l"))
    return Ask(f"{conflict.question()} Which stays? ({left:,} left)", options)
