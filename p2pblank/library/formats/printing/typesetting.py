"""Sets text of any script in a box on a PDF page, as large as it fits.

fpdf2's `multi_cell` misplaces spaces where directions mix, and is far slower at finding a size.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from fpdf import FPDF
from fpdf.bidi import BidiParagraph
from fpdf.enums import TextDirection

from p2pblank.library.formats.printing.fonts import (
    Font,
    best_for,
    bundled,
    drawn,
    fonts_for,
    script_of,
)

LEADING = 1.25
SMALLEST = 2.5
"""In points: about what the longest text that a card may have needs."""
_LONGEST_WORD = 30
"""Anything longer is a script without spaces, and may break anywhere."""

_CJK = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_WORDS = re.compile(f"[「『（]*[{_CJK}][、。，！？：；」』）ー]* *|[^ {_CJK}]+ *| +")
_MISSING = "☐"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def inset(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def split(self, height: float, gap: float) -> tuple["Box", "Box"]:
        """The top part, of this height, and the rest."""
        taken = height + gap
        return self._replace(height=height), self._replace(
            y=self.y + taken, height=self.height - taken
        )


class Typesetter:
    def __init__(self, pdf: FPDF, all_text: str) -> None:
        self._pdf = pdf
        self._own = {False: bundled("Regular"), True: bundled("Bold")}
        for font in self._own.values():
            pdf.add_font(str(font.path), fname=font.path)
        self._font_for: dict[str, Font] = {}
        self._widths: dict[tuple[str, bool], float] = {}
        self._choose_fonts(drawn(all_text) - self._own[False].characters)

    def cannot_draw(self, text: str) -> set[str]:
        return drawn(text) - self._own[False].characters - self._font_for.keys()

    def fit(self, text: str, box: Box, largest: float, bold: bool = False) -> float:
        """The largest size at which it fits with no word broken, if that can still be read."""
        size = largest
        words = (word.rstrip() for word in _words(text) if len(word) <= _LONGEST_WORD)
        widest = max((self._width(word, bold) for word in words), default=0)
        if widest * size > box.width:
            size = max(box.width / widest - 0.01, 0.6 * largest)
        while size > SMALLEST and self.height(text, box.width, size, bold) > box.height:
            size = max(SMALLEST, size * 0.94)
        return size

    def height(self, text: str, width: float, size: float, bold: bool = False) -> float:
        return sum(1 for _ in self._lines(text, width / size, bold)) * size * LEADING

    def write(
        self, text: str, box: Box, size: float, bold: bool = False, align: str = "start"
    ) -> bool:
        """Centred in height. False if some of it had to be cut off."""
        lines = list(self._lines(text, box.width / size, bold))
        room = max(1, int(box.height / (size * LEADING) + 0.001))
        y = box.y + (box.height - min(room, len(lines)) * size * LEADING) / 2
        for line, right_to_left in lines[:room]:
            runs = self._runs(line, bold, right_to_left)
            spare = box.width - size * sum(self._run_width(*run) for run in runs)
            x = box.x + spare * {"start": right_to_left, "centre": 0.5, "end": 1}[align]
            for run in runs:
                width = size * self._run_width(*run)
                self._use(run[1], size, run[2])
                self._pdf.set_xy(x, y)
                self._pdf.cell(width, size * LEADING, run[0])
                x += width
            y += size * LEADING
        return len(lines) <= room

    def _choose_fonts(self, characters: set[str]) -> None:
        fonts = fonts_for(characters)
        scripts = defaultdict(set)
        for character in characters:
            scripts[script_of(character)].add(character)
        for _, wanted in sorted(scripts.items()):
            while font := best_for(wanted, fonts):
                if self._embed(font):
                    self._font_for |= dict.fromkeys(wanted & font.characters, font)
                    wanted -= font.characters
                else:
                    fonts.remove(font)

    def _embed(self, font: Font) -> bool:
        if font in self._font_for.values():
            return True
        try:
            self._pdf.add_font(str(font.path), fname=font.path)
        except Exception:  # whatever fontTools makes of a damaged or unusual font
            return False
        return True

    def _lines(self, text: str, width: float, bold: bool) -> Iterator[tuple[str, bool]]:
        """Each with whether it runs right to left. `width` is in ems."""
        for paragraph in text.split("\n"):
            right_to_left = _is_right_to_left(paragraph)
            line, used = "", 0.0
            for word in _words(paragraph):
                too_wide = self._width(word.rstrip(), bold) > width
                for piece in _letters(word) if too_wide else [word]:
                    if line and used + self._width(piece.rstrip(), bold) > width:
                        yield line.rstrip(), right_to_left
                        line, used = "", 0.0
                    line, used = line + piece, used + self._width(piece, bold)
            yield line.rstrip(), right_to_left

    def _width(self, word: str, bold: bool) -> float:
        if (word, bold) not in self._widths:
            runs = self._runs(word, bold, _is_right_to_left(word))
            self._widths[word, bold] = sum(self._run_width(*run) for run in runs)
        return self._widths[word, bold]

    def _run_width(self, text: str, font: Font, right_to_left: bool) -> float:
        self._use(font, 10, right_to_left)
        return self._pdf.get_string_width(text) / 10

    def _use(self, font: Font, size: float, right_to_left: bool) -> None:
        self._pdf.set_font(str(font.path), size=size)
        self._pdf.set_text_shaping(direction="rtl" if right_to_left else "ltr")

    def _runs(self, line: str, bold: bool, right_to_left: bool) -> list[tuple[str, Font, bool]]:
        """Stretches of one font and one direction, from left to right."""
        runs = []
        for stretch, backwards in _directions(line, right_to_left):
            parts = [
                ("".join(character for character, _ in group), font, backwards)
                for font, group in groupby(self._with_fonts(stretch, bold), lambda pair: pair[1])
            ]
            runs += parts[::-1] if backwards else parts
        return runs

    def _with_fonts(self, text: str, bold: bool) -> Iterator[tuple[str, Font]]:
        own = font = self._own[bold]
        for character in text:
            if _joins(character) and character in font.characters:
                yield character, font
            elif drawn(character):
                font = self._font_for.get(character, own)
                yield character if character in font.characters else _MISSING, font


def _words(text: str) -> list[str]:
    """With the space after each. Chinese and Japanese may break after any character."""
    return _WORDS.findall(text.replace("\n", " "))


def _joins(character: str) -> bool:
    return unicodedata.category(character)[0] == "M" or not drawn(character)


def _letters(word: str) -> list[str]:
    """Each with its marks, which no line may begin with."""
    letters: list[str] = []
    for character in word:
        if letters and (_joins(character) or unicodedata.combining(letters[-1][-1]) == 9):
            letters[-1] += character  # class 9 is the virama, which binds two consonants
        else:
            letters.append(character)
    return letters


def _is_right_to_left(text: str) -> bool:
    classes = map(unicodedata.bidirectional, text)
    return next((kind != "L" for kind in classes if kind in ("L", "R", "AL")), False)


def _directions(line: str, right_to_left: bool) -> list[tuple[str, bool]]:
    """By the Unicode bidirectional algorithm, from left to right."""
    if not right_to_left and not {"R", "AL"} & set(map(unicodedata.bidirectional, line)):
        return [(line, False)]
    base = TextDirection.RTL if right_to_left else TextDirection.LTR
    shown = BidiParagraph(line, base, preserve_bn_chars=True).get_reordered_characters()
    stretches = []
    for backwards, group in groupby(shown, lambda letter: letter.embedding_level % 2 == 1):
        text = "".join(letter.character for letter in group)
        stretches.append((text[::-1] if backwards else text, backwards))
    return stretches
