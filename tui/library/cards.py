"""Cards in a list, with the one under the cursor shown beside it."""

from collections.abc import Callable
from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from p2pblank.games.cards.card import Card
from p2pblank.library.deck.likeness import folded
from p2pblank.library.wording import credit, name_of, points_of
from p2pblank.text import counted
from tui.library.browser import Browser, newest_first
from tui.library.screen import errand, key
from tui.plain import plain
from tui.widgets.card import CardFace
from tui.widgets.rows import Column, Rows

_COLUMNS = (
    Column("Card"),
    Column("Points", 6, is_number=True),
    Column("Text", needs=90),
    Column("Author", 10, needs=48),
    Column("Made", 10, needs=66),
)
_ORDERS: dict[str, Callable[[Card], Any]] = {
    "Title": lambda card: folded(name_of(card)),
    "Points, highest first": lambda card: (card.points is None, -(card.points or 0)),
    "Points, lowest first": lambda card: (card.points is None, card.points or 0),
    "Author": lambda card: (not card.author, folded(card.author)),
    "Newest first": lambda card: newest_first(card.made),
}


class CardPane(Vertical):
    DEFAULT_CSS = """
    CardPane {
        width: 38;
        padding: 0 1;
        Static { color: $text-muted; margin-top: 1; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self._face, self._note = CardFace(None), Static()

    def compose(self) -> ComposeResult:
        yield self._face
        yield self._note

    def show(self, card: Card | None, note: str = "") -> None:
        self._face.visible = card is not None
        self._face.show(card)
        self._note.update(plain(note))


class CardBrowser(Browser[Card]):
    DEFAULT_CSS = "CardBrowser #panes { margin-top: 1; }"
    BINDINGS = [
        key("ctrl+o", "library.browser", "Picture", "Open this card's picture in the browser")
    ]

    def __init__(self) -> None:
        super().__init__(Rows(_COLUMNS, self._cells), _words, _ORDERS)
        self.undecided: set[str] = set()
        """The ids of cards that have a conflict."""
        self.marked: set[str] = set()
        self.plays: dict[str, int] = {}
        self._pane = CardPane()

    def body(self) -> ComposeResult:
        yield self.search
        with Horizontal(id="panes"):
            yield self.rows
            yield self._pane

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "browser":
            return bool(self.rows.current and self.rows.current.image)
        return super().check_action(action, parameters)

    @errand
    async def action_browser(self) -> None:
        if card := self.rows.current:
            await self.open_picture(card)

    def go_to(self, id: str) -> None:
        places = (place for place, card in enumerate(self.rows.items) if card.id == id)
        self.rows.action_move(next(places, self.rows.cursor) - self.rows.cursor)

    def _cells(self, card: Card) -> tuple[str, ...]:
        mark = "✓ " * (card.id in self.marked) + "! " * (card.id in self.undecided)
        return mark + name_of(card), points_of(card), card.text, card.author, card.made

    @on(Rows.Moved)
    def _show_card(self) -> None:
        card, notes = self.rows.current, []
        if card and (card.author or card.made):
            notes.append(f"Written: {credit(card.author, card.made)}")
        if card and card.id in self.plays:
            times = self.plays[card.id]
            notes.append(f"Played {counted(times, 'time')}." if times else "Not played yet.")
        if card and card.id in self.undecided:
            notes.append("! It has another version too.")
        self._pane.show(card, "\n".join(notes))


def _words(card: Card) -> str:
    return " ".join((card.title, card.text, points_of(card), card.author, card.made, *card.tags))
