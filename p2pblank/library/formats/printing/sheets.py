"""Pages, and the places on them for cards that are to be cut out."""

from collections.abc import Iterable, Iterator
from itertools import product

from fpdf import FPDF

from p2pblank.errors import Problem
from p2pblank.library.formats.printing.typesetting import Box, Typesetter
from p2pblank.text import counted, one_line, printable, shortened

CARD_WIDTH, CARD_HEIGHT = 3.5 * 72, 2.5 * 72
ACROSS, DOWN = 2, 4
GAP = 5
_MARK = 14


class Sheets:
    def __init__(self, title: str, paper: str, all_text: Iterable[str]) -> None:
        if paper.lower() not in ("a4", "letter"):
            raise Problem(f'There is no paper called "{paper}".', "Choose a4 or letter.")
        self.pdf = pdf = FPDF(unit="pt", format=paper.lower())
        pdf.set_title(one_line(title))
        pdf.set_auto_page_break(False)
        pdf.alias_nb_pages("")  # or a card that says {nb} would get the number of pages
        pdf.c_margin = 0
        self.setter = Typesetter(pdf, printable("".join(set(all_text))))

    def places(self) -> Iterator[Box]:
        """Without end. It adds each page as its first place is taken."""
        pdf = self.pdf
        left, top = (pdf.w - ACROSS * CARD_WIDTH) / 2, (pdf.h - DOWN * CARD_HEIGHT) / 2
        while True:
            pdf.add_page()
            _cut_marks(pdf, left, top)
            for row, column in product(range(DOWN), range(ACROSS)):
                yield Box(
                    left + column * CARD_WIDTH, top + row * CARD_HEIGHT, CARD_WIDTH, CARD_HEIGHT
                )

    def put(
        self, text: str, box: Box, size: float, bold: bool = False, align: str = "start"
    ) -> bool:
        """As large as fits, up to `size`. False if it does not fit even in the smallest print."""
        return self.setter.write(text, box, self.setter.fit(text, box, size, bold), bold, align)

    def rule(self, x: float, y: float, width: float) -> None:
        self.pdf.set_draw_color(190)
        self.pdf.line(x, y, x + width, y)

    def warnings(
        self, noun: str, texts: Iterable[tuple[str, str]], cut_off: list[str]
    ) -> list[str]:
        """`texts` has the name of each thing that was printed, and all of its words."""
        warnings = []
        if undrawn := [name for name, text in texts if self.setter.cannot_draw(printable(text))]:
            warnings.append(
                f"No font on this laptop has all the characters of {_named(noun, undrawn)}. They"
                " are printed as boxes. Install a font for that script, such as one of the Noto"
                " family."
            )
        if cut_off:
            warnings.append(f"The text is cut off on {_named(noun, cut_off)}. Shorten it.")
        return warnings


def _named(noun: str, names: list[str]) -> str:
    quoted = dict.fromkeys(f'"{shortened(one_line(name), 41)}"' for name in names)
    return f"{counted(len(names), noun)}: {', '.join(quoted)}"


def _cut_marks(pdf: FPDF, left: float, top: float) -> None:
    """In the margins, and a small cross wherever corners meet."""
    xs = [left + n * CARD_WIDTH for n in range(ACROSS + 1)]
    ys = [top + n * CARD_HEIGHT for n in range(DOWN + 1)]
    pdf.set_line_width(0.4)
    pdf.set_draw_color(0)
    for x in xs:
        pdf.line(x, ys[0] - GAP - _MARK, x, ys[0] - GAP)
        pdf.line(x, ys[-1] + GAP, x, ys[-1] + GAP + _MARK)
    for y in ys:
        pdf.line(xs[0] - GAP - _MARK, y, xs[0] - GAP, y)
        pdf.line(xs[-1] + GAP, y, xs[-1] + GAP + _MARK, y)
    pdf.set_draw_color(150)
    for x, y in product(xs, ys):
        pdf.line(x - 3, y, x + 3, y)
        pdf.line(x, y - 3, x, y + 3)
