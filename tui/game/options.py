"""How a question's options are keyed and laid out: in columns, or as chips under a typed line."""

from math import ceil
from typing import NamedTuple

from rich.text import Text

from p2pblank.games.contract.page.common import Prompt
from tui.fitting import cut, cut_within, flowed, widest, wrapped
from tui.game.pane import clickable

# Without Y and N, so that a key meant for a menu can never give consent.
_KEYS = "1234567890abcdefghijklmopqrstuvwxz"
_ROWS = 6
_MOST_ROWS = 9
_PAGE = 27
_CARD_WIDTH = 25
_ENDING = len("'s table")
"""The end of a label tells a hand from a table, and gives a card's value."""


class OptionRow(NamedTuple):
    at: int
    key: str
    label: str
    pointed: bool


class Listing(NamedTuple):
    note: Text
    rows: tuple[OptionRow, ...]
    is_typed: bool
    is_low: bool


def is_low(prompt: Prompt) -> bool:
    """A list of cards stays low, so that the one pointed at can be read above it."""
    return any(choice.card for choice in prompt.choices)


def page_size(prompt: Prompt, width: int) -> int:
    return min(_PAGE, _ROWS * max(1, width // _CARD_WIDTH)) if is_low(prompt) else _PAGE


def keys_for(own: list[str], page: int, *, is_typed: bool) -> list[str]:
    """Each page hands out the same free keys afresh. Beside players' numbers, no digit is free."""
    has_players = any(key.isdigit() for key in own)
    free = [key for key in _KEYS if key not in own and not (has_players and key.isdigit())]
    keys = []
    for first in range(0, len(own), page):
        spare = iter(() if is_typed else free)
        keys += [key or next(spare, "") for key in own[first : first + page]]
    return keys


def shape(listing: Listing, width: int) -> tuple[int, int]:
    """How many rows, and how wide a column. Labels are cut only once it has grown tall."""
    count, wanted = len(listing.rows), widest([row.label for row in listing.rows]) + 4
    columns = min(width // wanted, ceil(count / _ROWS))
    columns = max(1, columns, ceil(count / (_ROWS if listing.is_low else _MOST_ROWS)))
    return max(1, ceil(count / columns)), min(width // columns, wanted + 4)


def draw_options(listing: Listing, width: int) -> list[Text]:
    lines = wrapped(listing.note, width) if listing.note else []
    if listing.is_typed:
        return lines + flowed([_chip(row) for row in listing.rows if len(row.key) < 2], width)
    height, across = shape(listing, width)
    cells = [_cell(row, across) for row in listing.rows]
    return lines + [Text.assemble(*cells[at::height]) for at in range(min(height, len(cells)))]


def _chip(row: OptionRow) -> Text:
    key = (f" {row.key}" if row.key else "", "key")
    return clickable(Text.assemble(key, f" {row.label} ", style="chip"), "option", row.at)


def _cell(row: OptionRow, width: int) -> Text:
    label = cut(cut_within(row.label, width - 4, _ENDING), width - 4, pad=True)
    words = Text(f" {label} ", "reverse" if row.pointed else "")
    return clickable(Text.assemble((row.key or " ", "key"), words, " "), "option", row.at)
