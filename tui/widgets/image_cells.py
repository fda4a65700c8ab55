"""A full-size picture in a terminal's cells: two colours and eight Braille dots to each."""

from itertools import product

from PIL.Image import Image as Bitmap
from PIL.Image import Resampling
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size
from textual.strip import Strip

ACROSS, DOWN = 2, 4
_DOTS = list(product(range(DOWN), range(ACROSS)))
_BITS = (0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80)
_LEAST_CONTRAST = 14
_INK_CONTRAST = 215
"""A thin line is averaged with the paper around it, and is darkened again to this."""
_LIGHT, _DARK = 190, 115

_Colour = tuple[int, ...]


def cells(bitmap: Bitmap, size: Size) -> tuple[Strip, ...]:
    dots = bitmap.resize((size.width * ACROSS, size.height * DOWN), Resampling.BOX)
    colours, greys = dots.tobytes(), dots.convert("L").tobytes()

    def cell(column: int, row: int) -> Segment:
        places = [(row * DOWN + y) * dots.width + column * ACROSS + x for y, x in _DOTS]
        return _cell(
            [greys[p] for p in places], [tuple(colours[3 * p : 3 * p + 3]) for p in places]
        )

    return tuple(
        Strip([cell(column, row) for column in range(size.width)], size.width).simplify()
        for row in range(size.height)
    )


def _cell(greys: list[int], colours: list[_Colour]) -> Segment:
    """The glyph always covers the darker part, so the picture reads with no colour at all."""
    darkest, lightest = min(greys), max(greys)
    ink, paper = colours[greys.index(darkest)], colours[greys.index(lightest)]
    if lightest - darkest < _LEAST_CONTRAST:
        glyph = " " if lightest > _LIGHT else "░" if lightest > _DARK else "█"
        return Segment(glyph, _style(ink, paper))
    if lightest > _LIGHT:
        gain = max(1, _INK_CONTRAST / max(p - i for p, i in zip(paper, ink, strict=True)))
        ink = tuple(
            min(max(round(p - (p - i) * gain), 0), 255) for p, i in zip(paper, ink, strict=True)
        )
    middle = (darkest + lightest) / 2
    bits = sum(bit for bit, grey in zip(_BITS, greys, strict=True) if grey < middle)
    return Segment(chr(0x2800 + bits), _style(ink, paper))


def _style(ink: _Colour, paper: _Colour) -> Style:
    return Style(color=Color.from_rgb(*ink), bgcolor=Color.from_rgb(*paper))
