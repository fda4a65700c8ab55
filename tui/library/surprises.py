"""The cards that their author keeps secret until they are played."""

from asyncio import to_thread

from p2pblank.games.cards.card import Card
from p2pblank.library.library import Library
from p2pblank.library.open_deck import OpenDeck
from p2pblank.library.wording import name_of
from p2pblank.text import counted
from tui.editors.library import LibraryWriting
from tui.library.cards import CardBrowser
from tui.library.screen import MORE, errand, key
from tui.widgets.dialogs import Choose, Confirm, Notice


class SurprisesScreen(CardBrowser):
    HELP = """\
# Surprise cards
These go into your next game face down, and nobody else can read one until it is drawn. They are
in no deck, so no merge, sync or export takes them along. Once played, a card joins the table's
deck.
"""
    BINDINGS = [
        key("enter", "surprises.edit", "Edit", "Edit this card", show=True),
        key("n", "surprises.new", "New", "Write surprise cards", show=True),
        key("p", "surprises.reveal", "Put in a deck", "Put it in a deck, for all to see", True),
        key("x", "surprises.delete", "Delete", "Delete this card", show=True),
        MORE,
    ]

    def __init__(self, library: Library, author: str) -> None:
        super().__init__()
        self._library, self._author = library, author

    @errand
    async def on_mount(self) -> None:
        await self.relist()

    @errand
    async def action_new(self) -> None:
        await self._write(None)

    @errand
    async def action_edit(self) -> None:
        if card := self.rows.current:
            await self._write(card)

    @errand
    async def action_delete(self) -> None:
        if not (card := self.rows.current):
            return
        if await self.ask(Confirm(f'Delete "{name_of(card)}" for good?', "Delete")):
            await to_thread(self._library.surprises.remove, card.id)
            await self.relist()

    @errand
    async def action_reveal(self) -> None:
        if not (card := self.rows.current):
            return
        names = await to_thread(self._library.deck_names)
        if not names:
            await self.ask(Notice("You have no deck to put it in. Make one first."))
        elif name := await self.ask(
            Choose("In which deck? It will no longer be a secret.", [(n, n) for n in names])
        ):
            await to_thread(lambda: OpenDeck(self._library, name).reveal(card))
            await self.relist()
            self.tell(f'"{name_of(card)}" is now in "{name}".')

    async def _write(self, card: Card | None) -> None:
        await LibraryWriting(self.app, self._library, self._author).surprises(card)
        await self.relist()

    async def relist(self) -> None:
        cards = await to_thread(self._library.surprises.all)
        self.head(f"{counted(len(cards), 'surprise card')} · secret until played")
        self.browse(cards, "None yet. Press N to write one.")
