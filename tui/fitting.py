"""Fitting anybody's words into a width: wrapping, cutting and lining up."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from p2pblank.text import one_line
from tui.plain import steady

_MEASURE = Console()


def wrapped(text: Text, width: int, *, centred: bool = False) -> list[Text]:
    lines = text.wrap(_MEASURE, max(width, 2), overflow="fold", no_wrap=False)
    for line in lines:
        line.rstrip()
    return [middle(line, width) if centred else line for line in lines]


def flowed(pieces: Sequence[Text], width: int, gap: str = " ") -> list[Text]:
    """Like words in a paragraph: no piece is split over two lines."""
    lines: list[Text] = []
    for piece in pieces:
        if lines and lines[-1].cell_len + len(gap) + piece.cell_len <= width:
            lines[-1].append(gap).append_text(piece)
        else:
            lines.append(Text.assemble(piece))
    return lines


def middle(text: Text, width: int) -> Text:
    return Text.assemble(" " * ((width - text.cell_len) // 2), text)


def spread(left: Text, right: Text, width: int) -> Text:
    """One line with a part at each end. The left one gives way."""
    line = Text.assemble(left)
    line.truncate(max(1, width - right.cell_len), overflow="ellipsis", pad=True)
    return line.append_text(right)


@lru_cache(maxsize=1024)
def cut(words: str, width: int, *, pad: bool = False) -> str:
    """Anybody's words, on one line of at most that many cells."""
    words, width = steady(one_line(words)), max(1, width)
    if cell_len(words) > width:
        words = set_cell_size(words, width - 1).rstrip() + "…"
    return set_cell_size(words, width) if pad else words


def cut_within(words: str, width: int, ending: int) -> str:
    """As `cut`, but it keeps that many characters of the end, as far as half the width allows."""
    words = steady(one_line(words))
    if cell_len(words) <= width:
        return words
    end = words[-ending:]
    while 2 * cell_len(end) > width:
        end = end[1:]
    return cut(words, width - cell_len(end)) + end


def told_apart(names: Sequence[str], width: int) -> dict[str, str]:
    """Each name cut to that width. Those that would then look alike keep their ends."""
    alike = Counter(cut(name, width) for name in names)
    return {
        name: cut(name, width) if alike[cut(name, width)] == 1 else cut_within(name, width, 3)
        for name in names
    }


def widest(words: Sequence[str]) -> int:
    return max((cell_len(steady(one_line(word))) for word in words), default=0)
