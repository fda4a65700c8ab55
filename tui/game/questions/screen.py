"""The screen that draws a board and its question."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from p2pblank.games.contract.page import Page
from p2pblank.games.contract.page.tabletop import Tabletop
from tui.game.bindings import SHARED, game_key
from tui.game.pane import Pane
from tui.game.questions.players import draw_players
from tui.game.questions.question import QuestionPane
from tui.game.screen import GameScreen
from tui.shell.page_screen import Act
from tui.widgets.board import BoardView
from tui.widgets.image_view import ImageView

_key = partial(game_key, "questions")


class QuestionsScreen(GameScreen):
    HELP = (
        """\
# 1,000 Blank White Questions
Roll, and whoever owns the shape that you land on asks you a question. Two right answers in the
centre end the game, and the highest score wins.

- **Say** your answer aloud, or just **type** it. Its author judges. **?** passes.
- If you are **right**, take 3 points and pass the die, or 1 and roll again.
- A **miss** goes round the table for 1 point. If it stumps everybody, its author loses 2.
- Anybody may **challenge** a verdict until the next roll, and the other players vote.
- You may **write** more questions whenever you are neither asking nor answering.

"""
        + BoardView.HELP
    )
    DEFAULT_CSS = """
    QuestionsScreen {
        #middle { height: 1fr; }
        /* The window less its two bars: a menu cuts these off, and moves nothing in them. */
        #left, #side { height: 100vh; padding-bottom: 2; }
        #left { width: 1fr; min-width: 30; }
        #players { margin: 0 1; }
        BoardView { margin-left: 1; }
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
        #image { display: none; height: 2fr; }
        &.-pictured #image { display: block; }
        &.-pictured #side #question { min-height: 5; max-height: 45%; }
        &.-tall #players { margin-top: 1; }
    }
    """
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]
    BINDINGS = [
        *SHARED,
        _key("roll", "space", "Roll"),
        _key("answer", "enter", "Type an answer"),
        _key("said", "exclamation_mark", "Say that you answered aloud"),
        _key("pass", "p,question_mark", "Pass"),
        _key("three", "3", "Take 3 points"),
        _key("one", "1", "Take 1 point and roll again"),
        _key("challenge", "c", "Challenge a verdict"),
        _key("take_back", "u", "Take back your own verdict"),
        _key("typed_only", "k", "Have guesses typed, or spoken"),
        _key("write", "w", "Write questions"),
    ]

    def __init__(self, page: Page, act: Act) -> None:
        super().__init__(page, act)
        self.board = BoardView()
        self._players = Pane(draw_players, id="players")
        self._question = QuestionPane()
        self._image = ImageView(id="image")
        self._newest = page

    @property
    def is_busy(self) -> bool:
        return super().is_busy or self.board.is_moving

    def table(self) -> ComposeResult:
        with Horizontal(id="middle"):
            yield Vertical(self._players, self.board, id="left")
            yield Vertical(self._question, self._image, self.frame.story, id="side")

    def show(self, page: Page) -> None:
        """Only the board gets a roll at once. The rest waits until the pawn has landed."""
        self._newest = page
        if page.tabletop and page.tabletop.board:
            self.board.show(page.tabletop.board, page.tabletop.players)
        if self.board.is_moving and not (self.page.prompt or "turn_right" in self.offers):
            self.update()
        else:
            super().show(page)

    def headline(self) -> str:
        return f"{walker} rolls…" if (walker := self.board.walker) else super().headline()

    def on_board_view_settled(self) -> None:
        self.show(self._newest)

    def on_board_view_die_clicked(self) -> None:
        if self.menu.prompt is None:
            self.action_offer("roll")

    def paint(self, tabletop: Tabletop) -> None:
        if tabletop.quiz:
            self._players.show((tabletop.players, self.page.you))
            self._question.follow(tabletop.quiz)
            self._image.show(tabletop.quiz.asked.image if tabletop.quiz.asked else None)
            self.set_class(bool(self._image.image), "-pictured")

    def action_page(self, pages: int) -> None:
        self._question.page(pages)
