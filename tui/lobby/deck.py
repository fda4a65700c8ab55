"""The table's deck, card by card, as it is being written."""

from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from p2pblank.games.cards.card import Card
from p2pblank.text import counted
from tui.library.page import Page, errand
from tui.lobby.desk import Desk
from tui.widgets.card import CardFace
from tui.widgets.dialogs import Confirm
from tui.widgets.rows import Column, Rows

_COLUMNS = Column("Card"), Column("Pts", 4, is_number=True), Column("By", 10)


class _Listed(NamedTuple):
    card: Card
    is_surprise: bool


class TableDeck(Page[None]):
    HELP = """\
# The table's deck
The newest cards come first. Open one to work on it: if somebody else has it open too, you see each
other's words and strokes as they come.

Your own surprise cards are listed for you alone, unless friends share this laptop. A card that is
removed goes to the deck's box, from which **Decks** can bring it back.
"""
    DEFAULT_CSS = "TableDeck Rows { width: 1fr; } TableDeck CardFace { margin: 1 1 0 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "edit", "Open", id="table_deck.edit"),
        Binding("w", "write", "Write", id="table_deck.write"),
        Binding("delete,x", "remove", "Remove", key_display="x", id="table_deck.remove"),
    ]

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.rows = Rows[_Listed](_COLUMNS, _cells)
        self._face = CardFace(None)

    def body(self) -> ComposeResult:
        yield Horizontal(self.rows, self._face)

    def on_mount(self) -> None:
        self.show()

    def show(self) -> None:
        desk, was = self._desk, self.rows.current
        own = desk.surprises if len(desk.people) < 2 else []
        cards = [_Listed(card, True) for card in own]
        cards += [_Listed(card, False) for card in reversed(desk.snapshot.deck.cards)]
        at = next((n for n, each in enumerate(cards) if was and each.card.id == was.card.id), None)
        self.rows.show(cards, "No cards yet. Write the first!", at)
        self.head(f"The table's deck · {counted(len(desk.snapshot.deck.cards), 'card')}")

    def on_rows_moved(self) -> None:
        self._face.show(self.rows.current.card if self.rows.current else None)

    def on_rows_picked(self) -> None:
        self.action_edit()

    @errand
    async def action_edit(self) -> None:
        if chosen := self.rows.current:
            await self._desk.edit(chosen.card, self._desk.name, surprise=chosen.is_surprise)
            self.show()

    @errand
    async def action_write(self) -> None:
        await self._desk.write()
        self.show()

    @errand
    async def action_remove(self) -> None:
        if chosen := self.rows.current:
            fate = "for good" if chosen.is_surprise else "from everybody's deck"
            if await self.ask(Confirm(f'Remove "{chosen.card.title}" {fate}?', "Remove")):
                await self._desk.remove(chosen.card, surprise=chosen.is_surprise)
                self.show()


def _cells(listed: _Listed) -> tuple[str, str, str]:
    card = listed.card
    points = "" if card.points is None else f"{card.points:+,}"
    return card.title or card.text, points, "(surprise)" if listed.is_surprise else card.author
