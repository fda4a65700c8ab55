"""The lines that frame both games: the top line and the keys."""

from functools import lru_cache
from typing import NamedTuple

from rich.text import Text

from tui.fitting import flowed, spread
from tui.game.pane import clickable
from tui.plain import plain_line


class Key(NamedTuple):
    key: str
    shown: str
    label: str
    detail: str = ""


class TopLine(NamedTuple):
    words: str
    aside: str
    """Left out where there is no room."""
    is_lit: bool


def draw_top(top: TopLine, width: int) -> list[Text]:
    words, aside = plain_line(top.words, "bold"), plain_line(top.aside)
    fits = words.cell_len + aside.cell_len + 4 <= width
    line = spread(words, aside if fits else Text(), width - 2)
    return [Text.assemble(Text.assemble(" ", line, " ", style="yours" if top.is_lit else ""))]


@lru_cache(maxsize=32)
def draw_keys(data: tuple[tuple[Key, ...], tuple[Key, ...]], width: int) -> list[Text]:
    """The second lot is always there. The first is in order of need, and ends where it must."""
    wanted, fixed = data
    right = Text("  ").join(map(key_label, fixed))
    room = width - right.cell_len - 2
    lines = flowed([key_label(key, spelt_out=True) for key in wanted], room, "  ")
    if len(lines) > 1:
        lines = flowed([key_label(key) for key in wanted], room, "  ")
    return [spread(lines[0] if lines else Text(), right, width)]


@lru_cache(maxsize=256)
def key_label(key: Key, *, spelt_out: bool = False) -> Text:
    label = f"{key.label}: {key.detail}" if spelt_out and key.detail else key.label
    return clickable(Text.assemble((key.shown, "key"), " ", plain_line(label)), "press", key.key)
