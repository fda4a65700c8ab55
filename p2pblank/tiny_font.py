"""Capital letters five pixels high, for stamping words on a picture."""

import unicodedata
from collections.abc import Iterator

from p2pblank.errors import Problem

_SHEETS = {
    "ABCDEFGHIJKLMNOPQRS": """
    .#. ##. .## ##. ### ### .## #.# ### ..# #.# #.. #...# #..# .#. ##. .#.. ##. .##
    #.# #.# #.. #.# #.. #.. #.. #.# .#. ..# #.# #.. ##.## ##.# #.# #.# #.#. #.# #..
    ### ##. #.. #.# ##. ##. #.# ### .#. ..# ##. #.. #.#.# #.## #.# ##. #.#. ##. .#.
    #.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.# #.. #...# #..# #.# #.. #.#. #.# ..#
    #.# ##. .## ##. ### #.. .## #.# ### .#. #.# ### #...# #..# .#. #.. .#.# #.# ##.
    """,
    "TUVWXYZ0123456789": """
    ### #.# #.# #...# #.# #.# ### ### .#. ##. ##. #.# ### .## ### ### ###
    .#. #.# #.# #...# #.# #.# ..# #.# ##. ..# ..# #.# #.. #.. ..# #.# #.#
    .#. #.# #.# #.#.# .#. .#. .#. #.# .#. .#. .#. ### ##. ### .#. ### ###
    .#. #.# #.# ##.## #.# .#. #.. #.# .#. #.. ..# ..# ..# #.# .#. #.# ..#
    .#. ### .#. #...# #.# .#. ### ### ### ### ##. ..# ##. ### .#. ### ##.
    """,
    " .,:'\"!?+-=*/%()<>#&$": """
    . . .. . # #.# # ##. ... ... ... ... ..# #.# .# #. ..# #.. .#.#. .#.. .##
    . . .. # # #.# # ..# .#. ... ### #.# ..# ..# #. .# .#. .#. ##### #.#. ##.
    . . .. . . ... # .#. ### ### ... .#. .#. .#. #. .# #.. ..# .#.#. .#.# ###
    . . .# # . ... . ... .#. ... ### #.# #.. #.. #. .# .#. .#. ##### #.#. .##
    . # #. . . ... # .#. ... ... ... ... #.. #.# .# #. ..# #.. .#.#. .#.# ##.
    """,
}
_GLYPHS = {
    letter: rows
    for letters, sheet in _SHEETS.items()
    for letter, *rows in zip(letters, *map(str.split, sheet.strip().splitlines()), strict=True)
}


def lettered(text: str) -> Iterator[tuple[int, int]]:
    """The pixels that spell `text` on one line, without its accents."""
    left = 0
    for letter in unicodedata.normalize("NFKD", text).upper():
        if unicodedata.combining(letter):
            continue
        if letter not in _GLYPHS:
            raise Problem(
                f"The stamp has no {letter!r}, only A to Z, digits and some punctuation.",
                "Draw it with the pen.",
            )
        rows = _GLYPHS[letter]
        for y, row in enumerate(rows):
            yield from ((left + x, y) for x, mark in enumerate(row) if mark == "#")
        left += len(rows[0]) + 1
