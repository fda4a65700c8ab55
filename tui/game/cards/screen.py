"""The screen on which Cards is played."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from p2pblank.games.cards import moves as m
from p2pblank.games.cards import places
from p2pblank.games.cards.blanks import next_blank
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.view import CardsView, Seen
from p2pblank.games.contract.moves import Move
from p2pblank.table import Sight
from tui.game.cards import bindings, reading
from tui.game.cards.attention import Attention
from tui.game.cards.hand import Hand
from tui.game.cards.operations import Suggestions
from tui.game.cards.stage import Stage
from tui.game.cards.tables import Tables, draw_tables, heap_places
from tui.game.cards.turn import Turn, under_way
from tui.game.cards.writing import Writing
from tui.game.offers import Asking, Call, Offer
from tui.game.pane import Pane
from tui.game.screen import GameScreen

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
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (116, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]  # noqa: RUF012

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.stage, self.hand = Stage(), Hand()
        self._tables = Pane(draw_tables, id="tables")
        self._attention = Attention()
        self._writing = Writing(self, self._written)
        self._suggestions: Suggestions | None = None
        self._opened: object = None
        """What last opened by itself. It does so once, so that the player can back out."""
        self._clicked_heap: str | None = None

    @property
    def cards(self) -> CardsView | None:
        return self.view if isinstance(self.view, CardsView) else None

    @property
    def is_busy(self) -> bool:
        view = self.sight and self.sight.view
        is_opening = isinstance(view, CardsView) and any(
            [view.unopened, *(look.unopened for look in view.looks)]
        )
        return super().is_busy or is_opening

    def table(self) -> ComposeResult:
        with Horizontal(id="middle"):
            yield Vertical(self._tables, self.frame.story, id="side")
            yield self.stage
        yield self.hand

    def wanted(self) -> Sequence[str]:
        views = {name: sight.view for name, sight in self.snapshot.sights.items()}
        looking = [name for name, v in views.items() if isinstance(v, CardsView) and v.looks]
        return [name for name in looking if name in self.chair.people] or super().wanted()

    def has_secret(self) -> bool:
        return self.sight is not None and self.snapshot.result is None

    def moves(self, sight: Sight) -> Iterator[Call | Offer]:
        turn = Turn(sight, self._attention.card_in(self._held))
        yield from turn.in_the_open()
        if view := None if self.chair.covered else self.cards:
            yield from turn.with_the_hand(self._suggested(view), self._writing.begin)
            yield from turn.at_any_time()
            yield from self._attention.offers(view.hand)
        yield from turn.undo()

    def browsing(self) -> Iterator[Offer]:
        if (view := self.cards) and reading.readable(view):
            yield Offer("read", "Read", partial(self._read, view), about=bool(view.looks))

    def doing(self) -> str:
        if self.pending:
            return under_way(self.pending, self._held) or super().doing()
        if self.cards and "stop_looking" in self.offers and self.cards.looks:
            return f"▶ You are looking at {places.in_words(self.cards.looks[-1].place)}"
        return ""

    def decided(self, move: Move) -> None:
        if self._suggestions and self.taken and self.taken.name != "step":
            self._suggestions.done_by_hand(move)
        if not isinstance(move, m.Play | m.Interrupt):
            self._attention.chosen = self._attention.reading = None
        super().decided(move)

    def settled(self) -> None:
        """A blank card, and a remembered step with a gap in it, ask without waiting for a key."""
        if "write" not in self.offers:
            self._writing.put_aside()
        if not (self.sight and self.cards and (play := self.cards.play) and self.is_active):
            return
        runs = Turn(self.sight, None).each(m.Run)
        name = "step" if runs and _asks(runs[0]) else "write"
        if name in self.offers and self._opened != (name, play.number, play.steps):
            self._opened = (name, play.number, play.steps)
            self.action_offer(name)

    def paint(self) -> None:
        view, public = self.cards, self.snapshot.public
        if view is None or not isinstance(public, CardsView):
            return
        player = self.chair.player
        side = self.app.size.height - self._paint_hand(view) - 2
        most = side - max(_STORY_ROWS, self.frame.story.rows_called_for)
        usual = side - max(_STORY_ROWS + 1, side // 3)
        self._tables.show(Tables(public, player, self.offline, min(usual, most), most))
        is_own = view.play is not None and view.play.player == player and not self.chair.covered
        is_due = bool(view.pause or view.winners) or self.runner is None
        if self.stage.follow(view.play, at_once=is_own or is_due):
            self._attention.reading = None
        self.stage.read(self._being_read(view))

    def action_page(self, pages: int) -> None:
        self.stage.scroll_relative(y=pages * (self.stage.size.height - 1), animate=False)

    def action_touch(self, place: int, twice: bool) -> None:
        if self.chair.covered:
            self.action_offer("cover")
        elif not self.pending:
            self._attention.choose(self._held, place)
            self.update()
            if twice:
                self.action_offer("play")

    def action_read(self, slot: int) -> None:
        self._attention.reading = None if slot == self._attention.reading else slot
        self.update(steady=self.is_busy)

    def action_heap(self, index: int) -> None:
        if self.cards:
            self._clicked_heap = heap_places(self.cards)[index]
            self.action_offer("read")

    @property
    def _held(self) -> Sequence[Seen]:
        return self.cards.hand if self.cards else ()

    def _paint_hand(self, view: CardsView) -> int:
        """Returns how many rows it takes."""
        player, chosen = self.chair.player, self._attention.place_in(view.hand)
        if chosen is None:
            self._attention.chosen = None
        backs = view.hand_sizes.get(player or "", 0) - len(view.hand)
        rows = self.hand.show([*view.hand, *[None] * backs], chosen) if player else 0
        self.hand.display = bool(player and not self.menu.ask and not self.frame.curtain.data)
        self.menu.styles.min_height = rows
        self.frame.curtain.styles.min_height = rows if self.frame.curtain.data else 0
        return rows

    def _read(self, view: CardsView) -> Asking[None]:
        heap, self._clicked_heap = self._clicked_heap, None
        return reading.read(view, heap)

    def _being_read(self, view: CardsView) -> tuple[Card, str] | None:
        pointed = self.menu.pointed
        if pointed and isinstance(card := pointed.shows, Card):
            return card, "; ".join(card.marks) if isinstance(card, Seen) else ""
        if isinstance(self.pending, m.Play | m.Interrupt) and self._attention.chosen is not None:
            self._attention.reading = self._attention.chosen
        return self._attention.being_read(view)

    def _suggested(self, view: CardsView) -> Suggestions | None:
        play = view.play
        if play is None or not play.open or play.player != view.you:
            return None
        if self._suggestions is None or self._suggestions.about != (play.number, play.unwritten):
            self._suggestions = Suggestions(view, play)
        return self._suggestions

    def _written(self, move: m.Write) -> None:
        self.send(move, self.snapshot.seen)
        self.update()


def _asks(run: m.Run) -> bool:
    return run.player is not None or next_blank(run.step) is not None
