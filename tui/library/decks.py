"""The list of a profile's decks."""

from asyncio import to_thread
from typing import NamedTuple

from textual import on
from textual.app import ComposeResult

from p2pblank.errors import Problem
from p2pblank.library.deck.names import checked_deck_name
from p2pblank.library.library import Library
from p2pblank.library.open_deck import OpenDeck
from p2pblank.text import counted
from tui.library.deck import DeckScreen
from tui.library.screen import MORE, LibraryScreen, errand, key
from tui.library.surprises import SurprisesScreen
from tui.library.syncing import SyncScreen
from tui.library.transfers import Transfers
from tui.widgets.dialogs import Choose, Confirm, Prompt
from tui.widgets.rows import Column, Rows


class _Listed(NamedTuple):
    name: str
    cards: str = "…"
    note: str = ""
    is_deck: bool = True
    is_own: bool = True


class DecksScreen(LibraryScreen[None]):
    HELP = """\
# Decks
Everybody leaves a game with its deck, and it lands here. **Enter** opens a deck, and **M** lists
all that can be done.

When two copies of a deck have drifted apart, **merge** them: from a file, from another deck, or
by a **sync** with the other laptop. Nothing is lost or doubled, you see first what will happen,
and it can be undone.

To **scan** paper cards, lay up to about 20 on a table, a finger apart, and photograph them from
above. Then pick the photo, or a folder of photos.
"""
    DEFAULT_CSS = "DecksScreen Rows { margin-top: 1; max-width: 110; }"
    BINDINGS = [
        key("enter", "decks.open", "Open", "Open it", show=True),
        key("n", "decks.new", "New", "Make a new deck", show=True),
        key("i", "decks.import", "Import", "Import a file", show=True),
        key("p", "decks.scan", "Scan", "Scan photos of paper cards", show=True),
        key("e", "decks.export", "Export", "Export or print this deck", show=True),
        key("g", "decks.merge", "Merge", "Merge another deck into this one", show=True),
        key("s", "decks.sync", "Sync", "Sync with another laptop", show=True),
        key("u", "decks.undo", "Undo", "Undo this deck's latest merge or import"),
        key("r", "decks.rename", "Rename", "Rename this deck"),
        key("x", "decks.delete", "Delete", "Delete this deck"),
        key("b", "decks.undelete", "Bring back", "Bring back a deleted deck"),
        MORE,
    ]

    def __init__(self, library: Library, author: str, interface: str | None) -> None:
        super().__init__("Decks")
        self._library, self._author, self._interface = library, author, interface
        self._transfers = Transfers(self, library, author)
        columns = Column("Deck"), Column("Cards", 6, is_number=True), Column("")
        self.rows = Rows[_Listed](columns, lambda listed: listed[:3])

    def body(self) -> ComposeResult:
        yield self.rows

    @errand
    async def on_mount(self) -> None:
        await self._reload()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        listed = self.rows.current
        if action in ("export", "merge"):
            return (listed is not None and listed.is_deck) or None
        if action in ("undo", "rename", "delete"):
            return listed is not None and listed.is_own
        return True

    @on(Rows.Moved)
    def _offer_what_fits(self) -> None:
        self.refresh_bindings()

    @on(Rows.Picked)
    def _picked(self) -> None:
        self.action_open()

    @property
    def _current(self) -> str:
        return self.rows.current.name if self.rows.current else ""

    @errand
    async def action_open(self) -> None:
        if listed := self.rows.current:
            await self._open(listed.name if listed.is_deck else None)

    @errand
    async def action_new(self) -> None:
        if name := await self.ask(Prompt("What is the new deck called?", check=checked_deck_name)):
            await self._open(await to_thread(self._library.create, name))

    @errand
    async def action_rename(self) -> None:
        old = self._current
        if name := await self.ask(Prompt("What is it to be called?", old, check=checked_deck_name)):
            await self._reload(await to_thread(self._library.rename, old, name))

    @errand
    async def action_delete(self) -> None:
        name = self._current
        if await self.ask(Confirm(f'Delete "{name}"? It can be brought back.', "Delete")):
            await to_thread(self._library.delete, name)
            await self._reload()
            self.tell(f'Deleted "{name}". More can bring it back.')

    @errand
    async def action_undelete(self) -> None:
        names = await to_thread(self._library.deleted_names)
        if not names:
            self.tell("No deck has been deleted.")
        elif name := await self.ask(Choose("Bring back which?", [(n, n) for n in names])):
            await self._reload(await to_thread(self._library.undelete, name))

    @errand
    async def action_import(self) -> None:
        if name := await self._transfers.import_file(None):
            await self._reload(name)

    @errand
    async def action_scan(self) -> None:
        if name := await self._transfers.scan(None):
            await self._reload(name)

    @errand
    async def action_export(self) -> None:
        await self._transfers.export(self._current)

    @errand
    async def action_merge(self) -> None:
        await self._transfers.merge_into(name := self._current)
        await self._reload(name)

    @errand
    async def action_undo(self) -> None:
        await self._transfers.undo(self._current)
        await self._reload()

    @errand
    async def action_sync(self) -> None:
        names, listed = await to_thread(self._library.names_with_starter), self.rows.current
        ticked = listed.name if listed and listed.is_own else None
        merges = await self.ask(SyncScreen(self._library, names, ticked, self._interface))
        if merges == []:
            self.tell("The sync is done. The other laptop sent no decks.")
        for merge in merges or ():
            await self._transfers.offer(merge)
        await self._reload()

    async def _open(self, name: str | None) -> None:
        self.tell("")
        if name is None:
            await self.ask(SurprisesScreen(self._library, self._author))
        else:
            await self.ask(DeckScreen(self._library, name, self._author))
        await self._reload(name)

    async def _reload(self, go_to: str | None = None) -> None:
        """Names come at once, and each deck is counted afterwards."""
        own = await to_thread(self._library.deck_names)
        names = await to_thread(self._library.names_with_starter)
        surprises = len(await to_thread(self._library.surprises.all))
        known = {listed.name: listed.cards for listed in self.rows.items if listed.is_deck}
        rows = [_Listed(name, known.get(name, "…"), is_own=name in own) for name in names]
        rows.append(
            _Listed("Surprise cards", f"{surprises:,}", "secret until played", False, False)
        )
        self.rows.show(rows, cursor=names.index(go_to) if go_to in names else None)
        self.run_worker(self._count(rows), group="counting", exclusive=True)

    async def _count(self, rows: list[_Listed]) -> None:
        for place, listed in enumerate(rows):
            if listed.is_deck:
                rows[place] = await to_thread(self._counted, listed)
                self.rows.refresh()

    def _counted(self, listed: _Listed) -> _Listed:
        try:
            deck = OpenDeck(self._library, listed.name)
        except Problem:
            return listed._replace(cards="?", note="cannot be read")
        note = "" if listed.is_own else "built in"
        if undecided := len(deck.conflicts()):
            note = f"{counted(undecided, 'conflict')} to decide"
        return listed._replace(cards=f"{len(deck.cards()):,}", note=note)
