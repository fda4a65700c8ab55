"""The screen on which Questions is played."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical

from p2pblank.games.questions import moves as m
from p2pblank.games.questions.state import Phase
from p2pblank.games.questions.view import QuestionsView
from p2pblank.library.library import Library
from p2pblank.runner.runner import Runner
from p2pblank.table import Sight, Snapshot
from tui.game.bindings import SHARED
from tui.game.offers import Call, Offer, offered
from tui.game.pane import Pane
from tui.game.questions.players import Roster, draw_players
from tui.game.questions.question import QuestionPane
from tui.game.questions.turn import can_judge, turn
from tui.game.questions.writing import Writing
from tui.game.screen import GameScreen
from tui.widgets.board import Board

_key = partial(offered, "questions")


class QuestionsScreen(GameScreen):
    HELP = (
        """\
# 1,000 Blank White Questions
Roll, and whoever owns the shape that you land on asks you a question. Two right answers in the
centre end the game, and the highest score wins.

- **Say** your answer aloud, or **type** it. The question's author judges it.
- If you are **right**, take 3 points and pass the die, or 1 and roll again.
- A **miss** goes round the table for 1 point. If it stumps everybody, its author loses 2.
- Anybody may **challenge** a verdict until the next roll, and the other players vote.
- You may **write** more questions whenever you are neither asking nor answering.

"""
        + Board.HELP
    )
    DEFAULT_CSS = """
    QuestionsScreen {
        #middle { height: 1fr; }
        /* The window less its two bars: a menu cuts these off, and moves nothing in them. */
        #left, #side { height: 100vh; padding-bottom: 2; }
        #left { width: 1fr; min-width: 30; }
        #players { margin: 0 1; }
        Board { margin-left: 1; }
        #side { width: 1fr; max-width: 80; }
        #question {
            min-height: 9;
            max-height: 78%;
            padding: 0 1;
            border: round $primary;
            border-title-color: $foreground;
            border-title-style: bold;
            background: $surface;
        }
        &.-tall #question { min-height: 15; margin: 1 0; padding: 1 3; }
        &.-tall #players { margin-top: 1; }
    }
    """
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        *SHARED,
        _key("roll", "space", "Roll"),
        _key("answer", "enter", "Type an answer"),
        _key("said", "s", "Say that you answered aloud"),
        _key("pass", "p", "Pass"),
        _key("three", "3", "Take 3 points"),
        _key("one", "1", "Take 1 point and roll again"),
        _key("challenge", "c", "Challenge a verdict"),
        _key("typed_only", "k", "Have guesses typed, or spoken"),
        _key("write", "w", "Write questions"),
    ]

    def __init__(self, snapshot: Snapshot, runner: Runner | None, library: Library | None):
        super().__init__(snapshot, runner, library)
        self.board = Board()
        self._players = Pane(draw_players, id="players")
        self._question = QuestionPane()
        self._writing = Writing(self, runner, library) if runner and library else None
        self._newest = snapshot
        self._prompted_for: tuple[int, str | None] | None = None
        self._needed: tuple[set[str], str] | None = None

    @property
    def questions(self) -> QuestionsView | None:
        return self.view if isinstance(self.view, QuestionsView) else None

    @property
    def _bots(self) -> list[str]:
        return [seat.name for seat in self.snapshot.seats if seat.bot]

    @property
    def is_busy(self) -> bool:
        return super().is_busy or self.board.is_moving

    def table(self) -> ComposeResult:
        with Horizontal(id="middle"):
            yield Vertical(self._players, self.board, id="left")
            yield Vertical(self._question, self.frame.story, id="side")

    def show(self, snapshot: Snapshot) -> None:
        """Only the board gets a roll at once. The rest waits until the pawn has landed."""
        self._newest = snapshot
        sight = snapshot.sights.get(self.chair.player or "")
        view = sight.view if sight else snapshot.public
        if isinstance(view, QuestionsView):
            self.board.show(view)
        if self.board.is_moving and self.runner:
            self.update(steady=True)
        else:
            super().show(snapshot)

    def on_board_settled(self) -> None:
        self.show(self._newest)

    def on_board_die_clicked(self) -> None:
        if self.menu.ask is None:
            self.action_offer("roll")

    def wanted(self) -> Sequence[str]:
        """A spoken guess needs its author at the keys, though the game waits for the guesser."""
        waiting, sights = self.snapshot.waiting.players, self.snapshot.sights
        judges = [name for name, sight in sights.items() if can_judge(sight, self._bots)]
        return waiting if set(waiting) & set(self.chair.people) else (*waiting, *judges)

    def has_secret(self) -> bool:
        view = self.sight and self.sight.view
        asking = view.asking if isinstance(view, QuestionsView) else None
        return bool(asking and asking.solution and not asking.shown)

    def moves(self, sight: Sight) -> Iterable[Call | Offer]:
        write = self._write if self._writing else None
        return turn(sight, self._bots, write, covered=self.chair.covered)

    def doing(self) -> str:
        public = self._newest.public
        if self.board.is_moving and isinstance(public, QuestionsView) and public.roll:
            return f"{public.roll.player} rolls…"
        return "Rolling…" if isinstance(self.pending, m.Roll) else super().doing()

    def settled(self) -> None:
        was_needed, self._needed = self._needed, self._need()
        if self._writing and self._needed not in (None, was_needed):
            self._writing.put_aside()
        asking = self.questions and self.questions.asking
        if asking and asking.typed_only and "answer" in self.offers:
            occasion = asking.number, self.chair.player
            if occasion != self._prompted_for:
                self._prompted_for = occasion
                self.action_offer("answer")

    def paint(self) -> None:
        if view := self.questions:
            self._players.show(Roster(view, self.chair.player, self.offline))
            self._question.follow(view, in_order=self.runner is not None)

    def action_page(self, pages: int) -> None:
        self._question.page(pages)

    def _need(self) -> tuple[set[str], str] | None:
        """Whom the game wants at this laptop, and for what."""
        wanted = set(self.wanted()) & set(self.chair.people)
        return (wanted, self.snapshot.waiting.to) if wanted or self.snapshot.result else None

    def _write(self) -> None:
        view = self.questions
        assert view and self._writing
        seat = next(seat for seat in self.snapshot.seats if seat.name == self.chair.player)
        self._writing.begin(seat, once=view.phase is Phase.WRITE and view.asker == seat.name)
