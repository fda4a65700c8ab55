"""Drawing on a card's picture. Each tool returns a new picture, and clips at the edges."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from p2pblank.games.cards.card import PICTURE_HEIGHT, PICTURE_WIDTH, Picture
from p2pblank.tiny_font import lettered

Point = tuple[int, int]
"""Across, then down, from the top left."""
Grid = Sequence[Sequence[int]]
"""Rows of palette indices."""

COLOURS = {
    "paper": (250, 246, 235),
    "black": (34, 32, 44),
    "grey": (120, 122, 135),
    "silver": (195, 197, 205),
    "red": (214, 48, 49),
    "orange": (243, 134, 38),
    "yellow": (250, 204, 48),
    "lime": (132, 200, 72),
    "green": (36, 130, 72),
    "sky": (122, 196, 240),
    "blue": (42, 98, 208),
    "purple": (128, 68, 176),
    "pink": (246, 146, 182),
    "brown": (122, 74, 42),
    "tan": (226, 176, 124),
    "teal": (24, 160, 160),
}
PALETTE: tuple[tuple[int, int, int], ...] = tuple(COLOURS.values())
PAPER, BLACK = 0, 1

LIGHTNESS = tuple((0.3 * red + 0.59 * green + 0.11 * blue) / 255 for red, green, blue in PALETTE)
"""Of each colour, from 0 to 1: all that is left of it on a screen without colour."""

_POINTS = tuple((x, y) for y in range(PICTURE_HEIGHT) for x in range(PICTURE_WIDTH))
_NUMERAL_HEIGHT = 5
_BARE = "0" * len(_POINTS)


def pixels(picture: Picture) -> dict[Point, int]:
    return {point: int(digit, 16) for point, digit in zip(_POINTS, picture or _BARE, strict=True)}


def grid(picture: Picture) -> Grid:
    colours = list(pixels(picture).values())
    return [colours[at : at + PICTURE_WIDTH] for at in range(0, len(colours), PICTURE_WIDTH)]


def painted(picture: Picture, colours: Mapping[Point, int]) -> Picture:
    """Bare paper comes back as no picture at all."""
    digits = "".join(f"{colours.get(point, old):x}" for point, old in pixels(picture).items())
    return "" if digits == _BARE else digits


def from_grid(rows: Iterable[Iterable[int]]) -> Picture:
    return painted("", {(x, y): ink for y, row in enumerate(rows) for x, ink in enumerate(row)})


def line(picture: Picture, start: Point, end: Point, colour: int) -> Picture:
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down), 1)
    points = (
        (x + round(across * step / steps), y + round(down * step / steps))
        for step in range(steps + 1)
    )
    return painted(picture, dict.fromkeys(points, colour))


def fill(picture: Picture, at: Point, colour: int) -> Picture:
    """Floods the patch of one colour around `at`. A diagonal line holds the paint in."""
    colours = pixels(picture)
    unreached = {point for point, old in colours.items() if old == colours.get(at)}
    edge = [at]
    while edge:
        x, y = point = edge.pop()
        if point in unreached:
            unreached.remove(point)
            colours[point] = colour
            edge += [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
    return painted(picture, colours)


def stamp(picture: Picture, at: Point, text: str, colour: int) -> Picture:
    """Writes `text` with its top left at `at`. Raises Problem for a letter that the font lacks."""
    return painted(picture, {(at[0] + x, at[1] + y): colour for x, y in lettered(text)})


def undone(picture: Picture, before: Picture, after: Picture) -> Picture:
    """Takes back the stroke from `before` to `after`, but not what was drawn over it since."""
    old, new, now = pixels(before), pixels(after), pixels(picture)
    return painted(picture, {point: old[point] for point in now if now[point] == new[point]})


def numeral(worth: int) -> Picture:
    """Stands in for a picture, if it fits. Its pixels are doubled, so it survives being halved."""
    inked = set(lettered(f"{worth:+}" if worth else "0"))
    across, down = PICTURE_WIDTH // 2, PICTURE_HEIGHT // 2
    spare = across - 1 - max(x for x, _ in inked)
    if spare < 0:
        return ""
    left, top = spare // 2, (down - _NUMERAL_HEIGHT) // 2
    ink = list(COLOURS).index("red" if worth < 0 else "green")
    return painted("", {(x, y): ink for x, y in _POINTS if (x // 2 - left, y // 2 - top) in inked})


def scaled(picture: Picture, scale: float) -> Grid:
    """`scale` is a half, or whole."""
    if scale < 1:
        return halved(picture)
    times = range(int(scale))
    return [[colour for colour in row for _ in times] for row in grid(picture) for _ in times]


def halved(picture: Picture) -> Grid:
    """Half as wide and high. Where colours tie the darker wins, so thin lines survive."""
    colours = pixels(picture)

    def commonest(x: int, y: int) -> int:
        votes = Counter(colours[point] for point in product((x, x + 1), (y, y + 1)))
        return max(votes, key=lambda colour: (votes[colour], -LIGHTNESS[colour]))

    return [
        [commonest(x, y) for x in range(0, PICTURE_WIDTH, 2)] for y in range(0, PICTURE_HEIGHT, 2)
    ]
