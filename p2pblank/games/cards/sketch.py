"""A small picture as it is being drawn: the tool in hand, where it points, and what to undo."""

from collections.abc import Callable
from typing import Literal

from p2pblank.games.cards.card import PICTURE_HEIGHT, PICTURE_WIDTH, Picture
from p2pblank.games.cards.picture import BLACK, PAPER, Point, fill, line, pixels, stamp, undone

Tool = Literal["pen", "eraser", "line", "fill", "text"]
_Stroke = list[tuple[Picture, Picture]]
"""Each bit of it as before and after, since somebody else may draw between two of them."""

_MOST_LETTERS = 16


class Sketch:
    def __init__(self, on_draw: Callable[[Picture], object]) -> None:
        self.picture: Picture = ""
        """May be set to what others have drawn meanwhile."""
        self.cursor: Point = PICTURE_WIDTH // 2, PICTURE_HEIGHT // 2
        self.tool: Tool = "pen"
        self.colour = BLACK
        self.words = ""
        """What the text tool stamps."""
        self.held: Point | None = None
        """Where the pen went down, or the line began."""
        self._on_draw = on_draw
        self._strokes: list[_Stroke] = []
        self._is_rubbing = False

    def take_up(self, tool: Tool) -> None:
        if tool != self.tool:
            self.tool, self.held = tool, None

    def take_up_stamp(self, typed: str) -> None:
        """Raises a Problem for a letter that cannot be stamped."""
        if words := typed.strip()[:_MOST_LETTERS]:
            stamp("", self.cursor, words, self.colour)
            self.words = words
            self.take_up("text")

    def dip(self, colour: int) -> None:
        self.colour = colour
        if self.tool == "eraser":
            self.take_up("pen")

    def previewed(self) -> Picture:
        """With the line or the words that are not yet put down."""
        if self.tool == "line" and self.held is not None:
            return line(self.picture, self.held, self.cursor, self._paint)
        if self.tool == "text":
            return stamp(self.picture, self.cursor, self.words, self._paint)
        return self.picture

    def colour_at_cursor(self) -> int:
        return pixels(self.previewed())[self.cursor]

    def move_to(self, x: int, y: int) -> None:
        last = self.cursor
        self.cursor = min(max(x, 0), PICTURE_WIDTH - 1), min(max(y, 0), PICTURE_HEIGHT - 1)
        if self.held is not None and self.tool != "line":
            self._draw(line(self.picture, last, self.cursor, self._paint))

    def press(self, *, rubs_out: bool = False) -> None:
        self._is_rubbing = rubs_out
        self._strokes.append([])
        if self.tool == "fill":
            self._draw(fill(self.picture, self.cursor, self._paint))
        elif self.tool == "text":
            self._draw(self.previewed())
        else:
            self.held = self.cursor
            self.move_to(*self.cursor)

    def lift(self) -> None:
        if self.tool == "line":
            self._draw(self.previewed())
        self.held, self._is_rubbing = None, False

    def press_or_lift(self) -> None:
        if self.held is None:
            self.press()
        else:
            self.lift()

    def mark(self) -> None:
        """A dot, or one end of a line."""
        self.press_or_lift()
        if self.tool != "line":
            self.lift()

    def replace(self, picture: Picture) -> None:
        """Changes it all in one stroke."""
        self.held = None
        self._strokes.append([])
        self._draw(picture)

    def undo(self) -> None:
        self.held = None
        stroke: _Stroke = []
        while self._strokes and not stroke:
            stroke = self._strokes.pop()
        for before, after in reversed(stroke):
            self.picture = undone(self.picture, before, after)
        self._on_draw(self.picture)

    @property
    def _paint(self) -> int:
        return PAPER if self._is_rubbing or self.tool == "eraser" else self.colour

    def _draw(self, picture: Picture) -> None:
        if picture != self.picture:
            self._strokes[-1].append((self.picture, picture))
            self.picture = picture
            self._on_draw(picture)
