"""The inside of a card, line by line, for a given size."""

from functools import lru_cache
from typing import NamedTuple

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Region, Size
from textual.strip import Strip

from p2pblank.games.cards.card import PICTURE_HEIGHT, PICTURE_WIDTH, Card, Picture
from p2pblank.games.cards.picture import numeral
from p2pblank.games.contract.page.common import Face
from p2pblank.text import one_line
from tui.fitting import wrapped
from tui.plain import plain
from tui.widgets.picture import INKS, half_blocks

PAPER, INK = (colour.name for colour in INKS[:2])
FAINT, BACK = "#62646f", "#2a62d0"
ON_PAPER = Style(color=INK, bgcolor=PAPER)

_MEASURE = Console()
_MOST_CENTRED = 6
"""Lines of text. More read better with a straight left edge."""
_FOR_IMAGE = Strip([])
"""A line that is left free for a full-size picture."""
_LEAST_IMAGE_LINES = 2


class Drawn(NamedTuple):
    lines: tuple[Strip, ...]
    for_image: Region


@lru_cache(maxsize=128)
def drawn(
    card: Card | Face | None, worth: int | None, size: Size, *, small: bool, key: str
) -> Drawn:
    """A large card has more lines than its height if its words need them.

    `key` is the one that opens a picture in the browser, if any does.
    """
    width, height = size
    if card is None:
        lines = _back(width, height)
    elif small:
        lines = _small(card, width, height)
    else:
        pixels = card.picture or ("" if worth is None else numeral(worth))
        lines = _large(card, pixels, width - 2, height, key)
    free = [y for y, line in enumerate(lines) if line is _FOR_IMAGE]
    filled = (
        (Strip.blank((width - line.cell_length) // 2) + line)
        .adjust_cell_length(width)
        .apply_style(ON_PAPER)
        .simplify()
        for line in lines
    )
    return Drawn(tuple(filled), Region(0, free[0], width, len(free)) if free else Region())


def _small(card: Card | Face, width: int, height: int) -> list[Strip]:
    drawing = [*half_blocks(card.picture, 0.5)] if card.picture else []
    if card.image:
        drawing = _for_image(height - bool(card.title) - bool(card.text))
    elif len(drawing) >= height:
        drawing = []
    room = height - len(drawing)
    title = _wrapped(plain(one_line(card.title), "bold"), width, at_most=min(room, 3))
    text = _wrapped(plain(one_line(card.text)), width, at_most=room - len(title))
    return _centred(drawing + title + text, height)


def _large(card: Card | Face, pixels: Picture, width: int, height: int, key: str) -> list[Strip]:
    title = _wrapped(plain(one_line(card.title), "bold"), width)
    words, credit = plain(card.text.strip()), plain(_credit(card), f"italic {FAINT}")
    if card.image and not card.text and (card.image.photo or not card.title):
        words = Text(f"Words in the picture{key and ': '}{key}", f"italic {FAINT}")
    text, foot = _wrapped(words, width), _wrapped(credit, width)
    if card.picture and len(title + text + foot) + PICTURE_HEIGHT // 2 > height:
        text, foot = _wrapped(Text(" ").join(filter(None, (words, credit))), width), []
    if len(text) > _MOST_CENTRED:
        text = [line.adjust_cell_length(width) for line in text]
    room = height - len(title) - len(foot)
    spare = room - len(text)
    if drawing := _for_image(spare) if card.image else _largest_drawing(pixels, width, spare):
        return title + _centred(drawing + text, room) + foot
    return _centred(title + text, height - len(foot)) + foot


def _for_image(lines: int) -> list[Strip]:
    return [_FOR_IMAGE] * lines if lines >= _LEAST_IMAGE_LINES else []


def _wrapped(text: Text, width: int, at_most: int | None = None) -> list[Strip]:
    if not text or at_most == 0:
        return []
    lines = wrapped(text, width)
    if at_most is not None and len(lines) > at_most:
        del lines[at_most:]
        lines[-1].truncate(min(lines[-1].cell_len, width - 1))
        lines[-1].append("…")
    style = _MEASURE.get_style(text.style or "none")
    return [Strip(line.render(_MEASURE)).apply_style(style) for line in lines]


def _largest_drawing(image: Picture, width: int, height: int) -> list[Strip]:
    """Words come first: the picture gets what room they leave."""
    if not image:
        return []
    if times := min(width // PICTURE_WIDTH, max(height, 0) * 2 // PICTURE_HEIGHT):
        return [*half_blocks(image, times)]
    half = [*half_blocks(image, 0.5)]
    return half if len(half) <= height else []


def _centred(lines: list[Strip], height: int) -> list[Strip]:
    spare = max(height - len(lines), 0)
    return [Strip.blank(0)] * (spare // 2) + lines + [Strip.blank(0)] * (spare - spare // 2)


def _back(width: int, height: int) -> list[Strip]:
    style = Style(color=BACK)
    return [Strip([Segment(("╱╲" * width)[y % 2 :][:width], style)]) for y in range(height)]


def _credit(card: Card | Face) -> str:
    parts = [f"#{tag}" for tag in card.tags] + ([f"by {card.author}"] if card.author else [])
    return one_line(" ".join(parts))
