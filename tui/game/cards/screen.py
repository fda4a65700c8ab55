"""The screen that draws a table of cards."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from p2pblank.games.contract.page import Page
from p2pblank.games.contract.page.tabletop import CardTable, Reading, Tabletop
from tui.game.cards import bindings
from tui.game.cards.hand import Hand
from tui.game.cards.large_card import LargeCard
from tui.game.cards.tables import Spread, draw_tables, heap_places
from tui.game.pane import Pane
from tui.game.screen import GameScreen
from tui.shell.page_screen import Act

_STORY_ROWS = 3


class CardsScreen(GameScreen):
    HELP = bindings.HELP
    BINDINGS = bindings.BINDINGS
    DEFAULT_CSS = """
    CardsScreen {
        #middle { height: 1fr; }
        #side { padding: 0 1; }
        #stage { height: 100%; }
        &.-wide.-tall #stage { width: 68; }
    }
    """
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (116, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]

    def __init__(self, page: Page, act: Act) -> None:
        super().__init__(page, act)
        self.large, self.hand = LargeCard(), Hand()
        self._tables = Pane(draw_tables, id="tables")

    def table(self) -> ComposeResult:
        with Horizontal(id="middle"):
            yield Vertical(self._tables, self.frame.story, id="side")
            yield self.large
        yield self.hand

    def paint(self, tabletop: Tabletop) -> None:
        if (cards := tabletop.cards) is None:
            return
        side = self.app.size.height - self._paint_hand(cards) - 2
        most = side - max(_STORY_ROWS, self.frame.story.rows_called_for + 2)
        usual = side - max(_STORY_ROWS + 1, side // 3)
        self._tables.show(Spread(tabletop, cards, self.page.you, min(usual, most), most))
        self.large.follow(cards.spotlight)
        pointed = self.menu.pointed and self.menu.pointed.card
        self.large.read(Reading(pointed, "; ".join(pointed.marks)) if pointed else cards.reading)

    def action_page(self, pages: int) -> None:
        self.large.scroll_relative(y=pages * (self.large.size.height - 1), animate=False)

    def action_touch(self, place: int, twice: bool) -> None:
        hand = self.tabletop.cards.hand if self.tabletop.cards else ()
        if "choose" not in self.offers:
            self.action_offer("cover")
        elif place < len(hand):
            self.action_offer("choose", hand[place].id)
            if twice:
                self.action_offer("play")

    def action_peek(self, card: str) -> None:
        self.action_offer("peek", card)

    def action_heap(self, index: int) -> None:
        cards = self.tabletop.cards
        if cards and index < len(places := heap_places(self.tabletop, cards)):
            self.action_offer("read", places[index])

    def _paint_hand(self, cards: CardTable) -> int:
        """Returns how many rows it takes."""
        chosen = next((at for at, card in enumerate(cards.hand) if card.id == cards.chosen), None)
        rows = self.hand.show(cards.hand, chosen) if self.page.you else 0
        self.hand.display = bool(rows and not self.menu.prompt and not self.frame.curtain.data)
        self.menu.styles.min_height = rows
        self.frame.curtain.styles.min_height = rows if self.frame.curtain.data else 0
        return rows
