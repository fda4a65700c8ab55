"""Written paper that no card explains, so that a card is not dropped without a word."""

import cv2
import numpy as np

from p2pblank.library.scan.fitting import Fit, usual_colour
from p2pblank.library.scan.geometry import Array, grown, lengths, sides
from p2pblank.library.scan.view import View, square

_WIDEST = 130  # pixels; the next three are shares of a card's width
_BROAD = 0.2
_AROUND_INK = 0.6
_WORD = 0.3
_LEAST_INK = 0.022  # a saucer's rim or a crack in the table has less
_LEAST_PLAIN = 0.15  # a cloth or a stone has less
_PALE_TABLE = 0.2  # the share of a photo that looks like spare paper
_SMALLEST = 0.45  # of a square as wide as a card
_FAINTEST_INK = 0.25
_FEW_LETTERS = 0.3  # pixels of ink, as a share of a card's width
_RIM = 3


def is_ink_left(view: View, cards: list[Fit]) -> bool:
    """Whether anything outside the cards looks even a little like writing on their paper."""
    width, broad = _spare_paper(view, cards)
    writing = (cv2.erode(broad, square(2 * _RIM)) > 0) & (view.ink > 0)
    return bool(np.count_nonzero(writing) > _FEW_LETTERS * width)


def leftovers(view: View, cards: list[Fit]) -> list[Array]:
    """A rectangle around each patch."""
    width, broad = _spare_paper(view, cards)
    paper = cv2.morphologyEx(broad, cv2.MORPH_CLOSE, square(_BROAD * width))  # over bold writing
    ink: Array = cv2.erode(paper, square(2 * _RIM))
    ink[view.ink < _FAINTEST_INK] = 0
    ink &= _in_long_runs(ink, _WORD * width)
    written = cv2.bitwise_and(cv2.dilate(ink, square(_AROUND_INK * width)), paper)
    written = cv2.morphologyEx(written, cv2.MORPH_CLOSE, square(_BROAD * width))
    is_plain = cv2.erode(view.edgeless(), square(2 * _RIM))
    # In a grainy photo no paper is plain, so that is asked only where the table could pass for it.
    is_table_unlike_paper = broad.mean() < _PALE_TABLE
    quads = []
    for outline in cv2.findContours(written, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, across, down = cv2.boundingRect(outline)
        box = np.s_[y : y + down, x : x + across]
        within = written[box] > 0
        if (
            broad[box][within].sum() > _SMALLEST * width**2
            and (ink[box] * view.ink[box])[within].mean() > _LEAST_INK
            and (is_table_unlike_paper or is_plain[box][within].mean() > _LEAST_PLAIN)
        ):
            quads.append(cv2.boxPoints(cv2.minAreaRect(outline)))
    return quads


def _spare_paper(view: View, cards: list[Fit]) -> tuple[float, Array]:
    """A card's width, and a mask of the paper outside the cards that is broader than a stripe."""
    width = min(float(np.median([lengths(sides(card.quad)).min() for card in cards])), _WIDEST)
    rest = view.for_paper(usual_colour(cards)).without([grown(card.quad, _RIM) for card in cards])
    paper = (rest.paper > 0.5).view(np.uint8)
    return width, cv2.morphologyEx(paper, cv2.MORPH_OPEN, square(_BROAD * width))


def _in_long_runs(ink: Array, length: float) -> Array:
    """Words and drawings, without the specks of a stone or the small print of a cloth."""
    _, runs, boxes, _ = cv2.connectedComponentsWithStats(cv2.dilate(ink, square(5)))
    return np.asarray((boxes[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(1) > length)[runs])
