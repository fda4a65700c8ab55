"""One deck: its cards, its box, and all that can be done to them."""

from asyncio import to_thread

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.library.library import Library
from p2pblank.library.open_deck import OpenDeck
from p2pblank.library.spread import spread
from p2pblank.library.wording import name_of
from p2pblank.text import counted
from tui.editors.library import LibraryWriting
from tui.library.cards import CardBrowser
from tui.library.history import HistoryScreen
from tui.library.review import review
from tui.library.screen import MORE, errand, key
from tui.library.transfers import Transfers
from tui.widgets.dialogs import Notice


class DeckScreen(CardBrowser):
    HELP = """\
# A deck
**Enter** edits a card, and **M** lists all that can be done here.

- A removed card goes to the **box**, and can be brought back from there.
- A card's **history** has every version that it ever had, and any can be put back.
- A card marked **!** was changed in two ways on separate nights. Both versions are kept until
  somebody decides.
- **Near-twins** are cards that read almost the same. Keep one of them, or both.
- A merge or an import shows what it will do first, and can be undone.
"""
    BINDINGS = [
        key("enter", "deck.edit", "Edit", "Edit this card", show=True),
        key("n", "deck.new", "New", "Write new cards", show=True),
        key("x", "deck.remove", "Remove", "Put this card in the box", show=True),
        key("r", "deck.restore", "Bring back", "Bring this card back", show=True),
        key("b", "deck.box", "Box", "Open or close the box", show=True),
        key("d", "deck.decide", "Decide", "Decide conflicts", show=True),
        key("c", "deck.copy", "Copy", "Make a copy of this card"),
        key("h", "deck.history", "History", "See this card's history"),
        key("v", "deck.spread", "Values", "See the spread of values"),
        key("t", "deck.near_twins", "Near-twins", "Review near-twins"),
        key("i", "deck.import", "Import", "Import a file into this deck"),
        key("g", "deck.merge", "Merge", "Merge another deck into this one"),
        key("e", "deck.export", "Export", "Export or print"),
        key("space", "deck.mark", "Mark", "Mark this card for printing"),
        key("p", "deck.scan", "Scan", "Scan photos of paper cards into this deck"),
        key("u", "deck.undo", "Undo", "Undo the latest merge or import"),
        MORE,
    ]

    _deck: OpenDeck
    """From the first errand on."""

    def __init__(self, library: Library, name: str, author: str) -> None:
        super().__init__()
        self._library, self._deck_name, self._author = library, name, author
        self._transfers = Transfers(self, library, author)

    @errand
    async def on_mount(self) -> None:
        self.head(self._deck_name)
        try:
            await self._reload()
        except Problem as problem:
            await self.ask(Notice(str(problem)))
            self.close(None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return (
            bool(self.undecided) if action == "decide" else super().check_action(action, parameters)
        )

    @errand
    async def action_edit(self) -> None:
        if card := self.rows.current:
            await self._write(card)

    @errand
    async def action_new(self) -> None:
        await self._write(None)

    @errand
    async def action_copy(self) -> None:
        if card := self.rows.current:
            await to_thread(self._deck.copy, card)
            await self.relist()
            self.tell(f'Made a copy of "{name_of(card)}".')

    @errand
    async def action_remove(self) -> None:
        if card := self.rows.current:
            await to_thread(self._deck.remove, [card.id])
            await self.relist()
            self.tell(f'"{name_of(card)}" is in the box.')

    @errand
    async def action_restore(self) -> None:
        if card := self.rows.current:
            await to_thread(self._deck.restore, [card.id])
            await self.relist()
            self.tell(f'"{name_of(card)}" is back in the deck.')

    @errand
    async def action_history(self) -> None:
        if card := self.rows.current:
            moments = await to_thread(self._deck.history, card.id)
            if old := await self.ask(HistoryScreen(moments)):
                await to_thread(self._deck.put_back, card.id, old)
                await self.relist()
                self.tell("That version is back.")

    @errand
    async def action_spread(self) -> None:
        await self.ask(Notice(spread(self._deck.cards())))

    @errand
    async def action_decide(self) -> None:
        await review(self, self._deck.compare_conflicts())
        self.tell("" if self.undecided else "All is decided.")

    @errand
    async def action_near_twins(self) -> None:
        self.tell("Looking for near-twins…")
        were_any = await review(self, self._deck.compare_near_twins())
        self.tell("" if were_any else "This deck has no near-twins.")

    @errand
    async def action_import(self) -> None:
        await self._transfers.import_file(self._deck_name)
        await self._reload()

    @errand
    async def action_merge(self) -> None:
        await self._transfers.merge_into(self._deck_name)
        await self._reload()

    @errand
    async def action_export(self) -> None:
        await self._transfers.export(self._deck_name, self.marked)

    def action_mark(self) -> None:
        if card := self.rows.current:
            self.marked ^= {card.id}
            self.tell(f"{counted(len(self.marked), 'card')} marked. Export prints them.")
            self.rows.action_move(1)
            self.rows.refresh()

    @errand
    async def action_scan(self) -> None:
        await self._transfers.scan(self._deck_name)
        await self._reload()

    @errand
    async def action_undo(self) -> None:
        await self._transfers.undo(self._deck_name)
        await self._reload()

    async def _write(self, card: Card | None) -> None:
        writing = LibraryWriting(self.app, self._library, self._author)
        written = await writing.cards(self._deck_name, await to_thread(self._deck.changes), card)
        new = await to_thread(self._deck.catch_up, written)
        await self.relist()
        if new:
            self.go_to(new[-1].id)

    async def _reload(self) -> None:
        self.rows.loading = True
        try:
            self._deck = await to_thread(OpenDeck, self._library, self._deck_name, self._author)
            self.plays = await to_thread(self._deck.plays)
            await self.relist()
        finally:
            self.rows.loading = False
        self.rows.focus()

    async def relist(self) -> None:
        found = await to_thread(self._deck.conflicts)
        cards, boxed = self._deck.cards(), self._deck.boxed()
        self.undecided = {conflict.card.id for conflict in found}
        if self.in_box:
            self.head(f"{self._deck_name} · the box · {counted(len(boxed), 'removed card')}")
            self.browse(boxed, "Removed cards come here.")
            return
        parts = [self._deck_name, counted(len(cards), "card")]
        parts += [f"{len(boxed):,} in the box"] if boxed else []
        parts += [f"{counted(len(found), 'conflict')} to decide"] if found else []
        self.head(" · ".join(parts))
        self.browse(cards, "No cards yet. Write or import some.")
