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
_BRAILLE = 0x2800
_BITS = (0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80)
_LEAST_CONTRAST = 14
_INK_CONTRAST = 215
"""A thin line is averaged with the paper around it, and is darkened again to this."""
_LIGHT, _DARK = 225, 115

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
    """Dots fill little of a cell, so they stand for whichever of ink and paper there is less of."""
    darkest, lightest = min(greys), max(greys)
    ink, paper = colours[greys.index(darkest)], colours[greys.index(lightest)]
    if lightest - darkest < _LEAST_CONTRAST:
        return Segment(" " if lightest > _DARK else "█", _style(ink, paper))
    middle = (darkest + lightest) / 2
    inked = sum(bit for bit, grey in zip(_BITS, greys, strict=True) if grey < middle)
    if inked.bit_count() > len(_BITS) / 2 and darkest < _DARK:
        return Segment(chr(_BRAILLE + 0xFF - inked), _style(paper, ink))
    if lightest > _LIGHT:
        pairs = list(zip(paper, ink, strict=True))
        gain = max(1, _INK_CONTRAST / max(light - dark for light, dark in pairs))
        ink = tuple(min(max(round(light - (light - dark) * gain), 0), 255) for light, dark in pairs)
    return Segment(chr(_BRAILLE + inked), _style(ink, paper))


def _style(ink: _Colour, paper: _Colour) -> Style:
    return Style(color=Color.from_rgb(*ink), bgcolor=Color.from_rgb(*paper))
