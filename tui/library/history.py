"""Every version of one card."""

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from p2pblank.games.cards.card import Card
from p2pblank.library.deck.history import Moment
from p2pblank.library.wording import credit, name_of
from tui.library.cards import CardPane
from tui.library.screen import LibraryScreen
from tui.widgets.rows import Column, Rows


class HistoryScreen(LibraryScreen[Card | None]):
    """Gives the version that is to be put back."""

    DEFAULT_CSS = "HistoryScreen Horizontal { margin-top: 1; }"
    BINDINGS = [Binding("enter", "put_back", "Put this version back", id="history.put_back")]

    def __init__(self, moments: list[Moment]) -> None:
        super().__init__(f"History of {name_of(moments[-1].card)} · newest first")
        columns = Column("When", 10), Column("What"), Column("Who", 8)
        self._rows = Rows[Moment](columns, lambda moment: (moment.day, moment.what, moment.by))
        self._moments = moments[::-1]
        self._pane = CardPane()

    def body(self) -> ComposeResult:
        with Horizontal():
            yield self._rows
            yield self._pane

    def on_mount(self) -> None:
        self._rows.show(self._moments)

    @on(Rows.Moved)
    def _show_version(self) -> None:
        if moment := self._rows.current:
            note = f"{moment.what.capitalize()}\n{credit(moment.by, moment.day)}"
            self._pane.show(moment.card, note)

    def action_put_back(self) -> None:
        self.close(self._rows.current and self._rows.current.card)
