"""The spiral as rows of text, in the largest of three sizes that fits.

Spaces are hollow shapes and pawns are solid ones in reverse video, so colour is never needed.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import get_args

from rich.style import Style
from rich.text import Text

from p2pblank.games.contract.page.tabletop import Board, Shape

SHAPES: tuple[Shape, ...] = get_args(Shape)
_START = 0
SOLID: dict[Shape, str] = dict(zip(SHAPES, "●▲■★◆✚", strict=True))
HOLLOW: dict[Shape, str] = dict(zip(SHAPES, "○△□☆◇✛", strict=True))
# Middle tones, which read on a light background as well as on a dark one.
COLOURS: dict[Shape, str] = dict(
    zip(SHAPES, ("#e5534b", "#2da44e", "#3d8bfd", "#c98a00", "#b06ee6", "#14a3a3"), strict=True)
)
DIE = "die"
"""In the meta of the cells that the die covers."""

_CLOCKWISE = ((1, 0), (0, 1), (-1, 0), (0, -1))
_ARROWS = dict(zip(_CLOCKWISE, "→↓←↑", strict=True))
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
"""Which of a face's nine places, counted row by row, have a pip."""
_DIE_WIDTH, _DIE_HEIGHT = 9, 5
_HEADER = 2
_PAWNS_IN_A_ROW = 3

Point = tuple[int, int]


@dataclass(frozen=True)
class Scale:
    across: int
    down: int
    boxed: bool = False

    @property
    def margin(self) -> Point:
        return (2, 1) if self.boxed else (1, 0)

    def size(self, board: Board) -> Point:
        steps, (left, top) = board.side - 1, self.margin
        return steps * self.across + 2 * left + 1, _HEADER + steps * self.down + 2 * top + 1


_SCALES = (Scale(8, 4, boxed=True), Scale(6, 3), Scale(4, 2))


@dataclass(frozen=True)
class Position:
    board: Board
    spaces: Mapping[Shape, int]
    """Where each pawn stands."""
    die: int | None = None
    roller: Shape | None = None


class _Canvas:
    def __init__(self) -> None:
        self.cells: dict[Point, tuple[str, str | Style]] = {}

    def put(self, x: int, y: int, text: str, style: str | Style = "") -> None:
        for offset, character in enumerate(text):
            self.cells[x + offset, y] = character, style

    def box(self, x: int, y: int, size: Point, lines: str, style: str | Style) -> None:
        (width, height), (across, down, *corners) = size, list(lines)
        self.put(x, y, corners[0] + across * (width - 2) + corners[1], style)
        for row in range(y + 1, y + height - 1):
            self.put(x, row, down + " " * (width - 2) + down, style)
        self.put(x, y + height - 1, corners[2] + across * (width - 2) + corners[3], style)

    def text(self, left: int, top: int) -> Text:
        width, height = (max(along) + 1 for along in zip(*self.cells, strict=True))
        text = Text("\n" * top, no_wrap=True, overflow="crop")
        for y in range(height):
            text.append(("\n" if y else "") + " " * left)
            row = (self.cells.get((x, y), (" ", "")) for x in range(width))
            for style, run in groupby(row, key=lambda cell: cell[1]):
                text.append("".join(character for character, _ in run), style)
        return text


def pawn(shape: Shape) -> Text:
    """A pawn as the board shows it, for a list of players."""
    return Text(f"[{SOLID[shape]}]", _pawn_style(shape))


def draw(position: Position, width: int, height: int) -> Text:
    """Centred in that many cells."""
    scale = next((s for s in _SCALES if _fits(s.size(position.board), width, height)), _SCALES[-1])
    used_width, used_height = scale.size(position.board)
    left, top = scale.margin
    points = [
        (left + space.column * scale.across, _HEADER + top + space.row * scale.down)
        for space in position.board.spaces
    ]
    canvas = _Canvas()
    _draw_path(canvas, points, position.board.is_homeward)
    for space, point in enumerate(points, start=1):
        _draw_space(canvas, position, scale, space, point)
    _draw_start(canvas, position, left)
    if used_width + 2 + _DIE_WIDTH <= width:
        _draw_die(canvas, position, used_width + 2, (used_height + _HEADER - _DIE_HEIGHT) // 2)
        used_width += 2 + _DIE_WIDTH
    elif position.die:
        canvas.put(used_width - 5, 0, f"[ {position.die} ]", _die_style(position, "bold"))
    return canvas.text(max(0, width - used_width) // 2, max(0, height - used_height) // 2)


def _fits(size: Point, width: int, height: int) -> bool:
    return size[0] <= width and size[1] <= height


def _draw_path(canvas: _Canvas, points: list[Point], homeward: bool) -> None:
    heading = None
    for (x, y), (to_x, to_y) in pairwise(points):
        length = abs(to_x - x) + abs(to_y - y)
        dx, dy = (to_x - x) // length, (to_y - y) // length
        for step in range(1, length):
            canvas.put(x + dx * step, y + dy * step, "─" if dx else "│", "dim")
        if heading != (dx, dy):
            heading = dx, dy
            arrow = _ARROWS[(-dx, -dy) if homeward else heading]
            canvas.put((x + to_x) // 2, (y + to_y) // 2, arrow, "bold")


def _draw_space(
    canvas: _Canvas, position: Position, scale: Scale, space: int, point: Point
) -> None:
    x, y = point
    shapes, pawns = position.board.spaces[space - 1].shapes, _pawns_on(position, space)
    in_centre = len(shapes) > 1
    if scale.boxed:
        lines, style = ("═║╔╗╚╝", "bold") if in_centre else ("─│╭╮╰╯", COLOURS[shapes[0]])
        canvas.box(x - 2, y - 1, (5, 3), lines, style)
    # A pawn pushes the shapes up a row, or covers them where there is no row to spare.
    if not pawns or scale.down > 2:
        row = y - 1 if pawns else y
        if in_centre and not scale.boxed:
            canvas.put(x - 1, row, "(  )", "bold")
        else:
            canvas.put(x - 1, row, "   ")
        columns = (x - 1, x + 1) if in_centre and scale.boxed else (x, x + 1)
        for column, shape in zip(columns, shapes, strict=False):
            canvas.put(column, row, HOLLOW[shape], f"bold {COLOURS[shape]}")
    _draw_pawns(canvas, x - 1, y, pawns[:_PAWNS_IN_A_ROW])
    on_last_row = y + 1 == scale.size(position.board)[1]
    _draw_pawns(canvas, x - 1, y - 1 if on_last_row else y + 1, pawns[_PAWNS_IN_A_ROW:])


def _draw_pawns(canvas: _Canvas, x: int, y: int, pawns: list[Shape]) -> None:
    """Three cells: [●] for one pawn, ● ▲ for two, ●▲■ for three."""
    glyphs = [SOLID[shape] for shape in pawns]
    token = f"[{glyphs[0]}]" if len(pawns) == 1 else (" " if len(pawns) == 2 else "").join(glyphs)
    for offset, character in enumerate(token):
        canvas.put(x + offset, y, character, _pawn_style(pawns[offset * len(pawns) // len(token)]))


def _draw_start(canvas: _Canvas, position: Position, column: int) -> None:
    canvas.put(0, 0, "START", "bold")
    if (column, 1) not in canvas.cells:  # there a pawn on the first space has pushed its shape
        canvas.put(column, 1, "↑" if position.board.is_homeward else "↓", "bold")
    for place, shape in enumerate(_pawns_on(position, _START)):
        row, across = divmod(place, _PAWNS_IN_A_ROW)
        _draw_pawns(canvas, 6 + 3 * across, row, [shape])


def _draw_die(canvas: _Canvas, position: Position, x: int, y: int) -> None:
    canvas.box(x, y, (_DIE_WIDTH, _DIE_HEIGHT), "─│╭╮╰╯", _die_style(position))
    if position.die is None:
        canvas.put(x + _DIE_WIDTH // 2, y + _DIE_HEIGHT // 2, "?", _die_style(position))
        return
    for place in _PIPS[position.die]:
        row, column = divmod(int(place), 3)
        canvas.put(x + 2 + 2 * column, y + 1 + row, "•", _die_style(position, "bold"))


def _pawns_on(position: Position, space: int) -> list[Shape]:
    return [shape for shape, at in position.spaces.items() if at == space]


def _pawn_style(shape: Shape) -> str:
    return f"bold reverse {COLOURS[shape]}"


def _die_style(position: Position, weight: str = "") -> Style:
    colour = COLOURS[position.roller] if position.roller else "dim"
    return Style.parse(f"{weight} {colour}") + Style(meta={DIE: True})
