"""Plain text as numbered lines, and as blocks of them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from p2pblank.library.formats.cleaning import COLOUR_CODE
from p2pblank.library.formats.reading import check_count

_RULER = re.compile(r"([-=*_~])(?: ?\1){2,}")
_LINES_FOR_A_RECORD = 10


class Line(NamedTuple):
    number: int
    text: str


def plain(text: str) -> str:
    """With one kind of line end and of space, and no colours."""
    return COLOUR_CODE.sub("", re.sub(r"\r\r\n|\r\n?", "\n", text)).replace("\xa0", " ")


def lines_of(text: str, blanks: bool = False) -> Iterator[Line]:
    check_count(text.count("\n") // _LINES_FOR_A_RECORD)
    for number, line in enumerate(text.split("\n"), 1):
        if blanks or line.strip():
            yield Line(number, line.strip())


def is_ruler(line: Line) -> bool:
    return bool(_RULER.fullmatch(line.text[:200]))


def blocks_of(text: str) -> Iterator[list[Line]]:
    """Parted by empty lines, or by rulers such as ---."""
    block: list[Line] = []
    for line in lines_of(text, blanks=True):
        if line.text and not is_ruler(line):
            block.append(line)
        elif block:
            yield block
            block = []
    if block:
        yield block
