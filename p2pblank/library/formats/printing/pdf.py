"""Sheets of cards to print and cut out. Lengths are in points, 72 to the inch."""

import re
from collections.abc import Sequence
from itertools import groupby, product

from fpdf import FPDF

from p2pblank.errors import Problem
from p2pblank.games.cards.card import PICTURE_HEIGHT, PICTURE_WIDTH, Card
from p2pblank.games.cards.picture import PALETTE, PAPER, grid
from p2pblank.library.formats.printing.typesetting import Box, Typesetter
from p2pblank.library.formats.reading import quoted
from p2pblank.text import counted, one_line, printable

CARD_WIDTH, CARD_HEIGHT = 3.5 * 72, 2.5 * 72
ACROSS, DOWN = 2, 4
_PADDING = 11
_HEADING, _FOOTING, _GAP = 30, 9, 5
_MARK = 14


def print_cards(name: str, cards: Sequence[Card], paper: str) -> tuple[bytes, list[str]]:
    if not cards:
        raise Problem("There are no cards to print.", "Add some to the deck first.")
    if paper.lower() not in ("a4", "letter"):
        raise Problem(f"There is no paper called {quoted(paper)}.", "Choose a4 or letter.")
    pdf = FPDF(unit="pt", format=paper.lower())
    pdf.set_title(one_line(name))
    pdf.set_auto_page_break(False)
    pdf.alias_nb_pages("")  # or a card that says {nb} would get the number of pages
    pdf.c_margin = 0
    setter = Typesetter(pdf, "".join({_all_text(card) for card in cards}))
    left, top = (pdf.w - ACROSS * CARD_WIDTH) / 2, (pdf.h - DOWN * CARD_HEIGHT) / 2
    cut_off = []
    for number, card in enumerate(cards):
        row, column = divmod(number % (ACROSS * DOWN), ACROSS)
        if row == column == 0:
            pdf.add_page()
            _cut_marks(pdf, left, top)
        if not _draw_card(pdf, setter, card, left + column * CARD_WIDTH, top + row * CARD_HEIGHT):
            cut_off.append(card)
    warnings = []
    if undrawn := [card for card in cards if setter.cannot_draw(_all_text(card))]:
        warnings.append(
            f"No font on this laptop has all the characters of {_named(undrawn)}. They are printed"
            " as boxes. Install a font for that script, such as one of the Noto family."
        )
    if cut_off:
        warnings.append(f"The text is cut off on {_named(cut_off)}. Shorten it.")
    return bytes(pdf.output()), warnings


def _all_text(card: Card) -> str:
    return printable(f"{card.title} {card.text} {card.author}")


def _named(cards: list[Card]) -> str:
    names = dict.fromkeys(quoted(printable(card.title or card.text)) for card in cards)
    return f"{counted(len(cards), 'card')}: {', '.join(names)}"


def _cut_marks(pdf: FPDF, left: float, top: float) -> None:
    """In the margins, and a small cross wherever corners meet."""
    xs = [left + n * CARD_WIDTH for n in range(ACROSS + 1)]
    ys = [top + n * CARD_HEIGHT for n in range(DOWN + 1)]
    pdf.set_line_width(0.4)
    pdf.set_draw_color(0)
    for x in xs:
        pdf.line(x, ys[0] - _GAP - _MARK, x, ys[0] - _GAP)
        pdf.line(x, ys[-1] + _GAP, x, ys[-1] + _GAP + _MARK)
    for y in ys:
        pdf.line(xs[0] - _GAP - _MARK, y, xs[0] - _GAP, y)
        pdf.line(xs[-1] + _GAP, y, xs[-1] + _GAP + _MARK, y)
    pdf.set_draw_color(150)
    for x, y in product(xs, ys):
        pdf.line(x - 3, y, x + 3, y)
        pdf.line(x, y - 3, x, y + 3)


def _draw_card(pdf: FPDF, setter: Typesetter, card: Card, x: float, y: float) -> bool:
    """False if its text does not fit even in the smallest print."""
    if card.is_blank:
        return True
    x, y, width = x + _PADDING, y + _PADDING - 3, CARD_WIDTH - 2 * _PADDING
    points = "" if card.points is None else f"{card.points:+,}".replace("-", "−").replace("+0", "0")
    points_width = min(90, 12 * len(points))
    heading = Box(x, y, width - points_width - _GAP * bool(points), _HEADING)
    body_height = CARD_HEIGHT - 2 * _PADDING - _HEADING - _FOOTING
    body = Box(x, y + _HEADING + _GAP, width, body_height)
    footing = Box(x, body.y + body.height + 1, width, _FOOTING)

    def put(text: str, box: Box, size: float, bold: bool = False, align: str = "start") -> bool:
        return setter.write(text, box, setter.fit(text, box, size, bold), bold, align)

    pdf.set_text_color(0)
    fits = put(one_line(card.title), heading, 16, bold=True)
    put(points, Box(x + width - points_width, y, points_width, _HEADING), 20, True, "end")
    pdf.set_draw_color(190)
    pdf.line(x, y + _HEADING + 1, x + width, y + _HEADING + 1)
    text = re.sub(r"\n{3,}", "\n\n", printable(card.text).strip())
    if card.picture:
        body = _place_picture(pdf, setter, card, text, body)
    fits &= put(
        text, body, 11 if card.picture else 14, align="centre" if len(text) < 200 else "start"
    )
    pdf.set_text_color(100)
    put("KEEP" if card.keep else "", footing, 7, bold=True)
    put(one_line(card.author), footing, 7, align="end")
    return fits


def _place_picture(pdf: FPDF, setter: Typesetter, card: Card, text: str, body: Box) -> Box:
    """As large as leaves the text readable. Returns the room that is left for the text."""
    for pixel in (7, 6, 5, 4, 3, 2) if text else (7,):
        taken = pixel * PICTURE_HEIGHT + _GAP
        rest = body._replace(y=body.y + taken, height=body.height - taken)
        if rest.height > 14 and setter.fit(text, rest, 11) >= 9:
            break
    left = body.x + (body.width - pixel * PICTURE_WIDTH) / 2
    for row, inks in enumerate(grid(card.picture)):
        column = 0
        for ink, run in groupby(inks):
            length = len(list(run))
            if ink != PAPER:
                pdf.set_fill_color(*PALETTE[ink])
                # A hair too large, or viewers show seams between the rows.
                x, y = left + column * pixel, body.y + 2 + row * pixel
                pdf.rect(x, y, length * pixel + 0.3, pixel + 0.3, style="F")
            column += length
    return rest
