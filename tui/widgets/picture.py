"""A picture on the terminal: two pixels to a cell, in half blocks."""

from functools import cache, lru_cache

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from p2pblank.games.cards.card import Picture
from p2pblank.games.cards.picture import LIGHTNESS, PALETTE, PAPER, scaled

INKS = tuple(Color.from_rgb(*colour) for colour in PALETTE)


@lru_cache(maxsize=64)
def half_blocks(picture: Picture, scale: float) -> tuple[Strip, ...]:
    rows = scaled(picture, scale)
    return tuple(
        Strip(map(cell, upper, lower), len(upper)).simplify()
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    )


@cache
def cell(upper: int, lower: int) -> Segment:
    """The glyph always covers the darker part, so the picture reads with no colour at all."""
    dark, light = sorted((upper, lower), key=LIGHTNESS.__getitem__)
    if upper != lower:
        glyph = "▀" if dark == upper else "▄"
    elif dark == PAPER:
        glyph = " "
    else:
        glyph = "█" if LIGHTNESS[dark] < 0.45 else "▒" if LIGHTNESS[dark] < 0.7 else "░"
    return Segment(glyph, Style(color=INKS[dark], bgcolor=INKS[light]))
