"""The board of Questions, with a die that tumbles and pawns that walk."""

from collections import deque
from typing import NamedTuple

from rich.text import Text
from textual import events
from textual.message import Message
from textual.timer import Timer
from textual.widget import Widget

from p2pblank.games.contract.page.tabletop import Board, Player, Walk
from tui.widgets.board_drawing import DIE, Position, draw

FRAME_SECONDS = 0.09
_TUMBLE = (2, 5, 1, 4, 3)
"""How far each face shown is from the one rolled, which therefore comes only at the end."""


class _Frame(NamedTuple):
    die: int
    space: int


class BoardView(Widget):
    """Needs 28x15 cells, and draws itself larger when it has more."""

    ALLOW_SELECT = False
    HELP = """\
# The board

Pawns set out from START and follow the arrows round to the centre.

| You see | It is |
|---|---|
| ○ △ □ ☆ ◇ ✛ | A space. On your own shape you roll again; on another, its owner asks you. |
| (○△) | One of the three centre spaces, where you face two questions. |
| `[▲]` | A pawn. |
| `● ▲` or `●▲■` | Pawns that share a space. |

In the list of players, ▶ marks whose turn it is, and ↩ who is on the way back.
"""

    DEFAULT_CSS = """
    BoardView { width: 1fr; height: 1fr; min-width: 28; min-height: 15; }
    """

    class Settled(Message):
        """The latest roll has been shown to its end, so what it led to may be shown too."""

        def __init__(self, serial: int) -> None:
            super().__init__()
            self.serial = serial

    class DieClicked(Message):
        pass

    _board: Board | None = None
    _players: tuple[Player, ...] = ()
    _frames: deque[_Frame] | None = None
    _ticker: Timer | None = None

    @property
    def is_moving(self) -> bool:
        return bool(self._frames)

    @property
    def walker(self) -> str | None:
        """Whose pawn is on its way."""
        return (
            self._board.walk.player if self._frames and self._board and self._board.walk else None
        )

    def show(self, board: Board, players: tuple[Player, ...]) -> None:
        """A roll that is new since the last board is acted out, and cuts short any before it."""
        before, self._board, self._players = self._board, board, players
        if before and board.walk != before.walk:
            self._stop()
            if board.walk:
                self._act_out(board.walk)
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        if DIE in event.style.meta:
            self.post_message(self.DieClicked())

    def render(self) -> Text:
        return draw(self._position(self._board), *self.size) if self._board else Text()

    def _position(self, board: Board) -> Position:
        pawns = {player.name: player.pawn for player in self._players}
        spaces = {player.pawn: player.space for player in self._players if player.pawn}
        die, roller = (board.walk.die, pawns[board.walk.player]) if board.walk else (None, None)
        if self._frames and roller:
            die, spaces[roller] = self._frames[0]
        return Position(board, spaces, die, roller)

    def _act_out(self, roll: Walk) -> None:
        level = self.app.animation_level if self.is_mounted else "none"
        if level == "none":
            self.post_message(self.Settled(roll.serial))
            return
        tumble = [(roll.die + turn - 1) % 6 + 1 for turn in _TUMBLE] if level == "full" else []
        self._frames = deque(_Frame(face, roll.start) for face in tumble)
        self._frames.extend(_Frame(roll.die, space) for space in (roll.start, *roll.path))
        self._ticker = self.set_interval(FRAME_SECONDS, self._next_frame)

    def _next_frame(self) -> None:
        if not self._frames:  # a tick that was already queued when the roll was cut short
            return
        self._frames.popleft()
        if not self._frames and self._board and self._board.walk:
            self._stop()
            self.post_message(self.Settled(self._board.walk.serial))
        self.refresh()

    def _stop(self) -> None:
        if self._ticker:
            self._ticker.stop()
        self._frames = self._ticker = None
