"""Writing questions while the game goes on (Q13)."""

from p2pblank.library.library import Library
from p2pblank.library.questions import Kept
from p2pblank.runner import commands
from p2pblank.runner.runner import Runner
from p2pblank.table import SeatInfo
from tui.editors.question import QuestionEditor
from tui.game.screen import GameScreen
from tui.plain import toast


class Writing:
    """Keeps each player's draft when the game calls them away from it."""

    def __init__(self, screen: GameScreen, runner: Runner, library: Library) -> None:
        self._screen, self._runner, self._library = screen, runner, library
        self._editor: QuestionEditor | None = None
        self._drafts: dict[str, Kept] = {}

    def begin(self, seat: SeatInfo, *, once: bool) -> None:
        owner = seat.name if seat.number else ""
        self._editor = QuestionEditor(
            self._library.questions,
            self._drafts.pop(owner, None),
            owner=owner,
            on_finished=lambda _: self._runner.send(commands.Restock()),
            in_game=True,
            once=once,
        )
        self._screen.app.push_screen(self._editor, self._closed)

    def put_aside(self) -> None:
        if editor := self._editor:
            self._editor, self._drafts[editor.draft.owner] = None, editor.draft
            self._screen.step_aside(editor)
            words = "The game needs you. Your draft will be there when you write again."
            toast(self._screen.app, words)

    def _closed(self, _: None) -> None:
        if self._editor:  # and not put aside, with its answer half typed
            self._editor = None
            self._runner.send(commands.Restock())
