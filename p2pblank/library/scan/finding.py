"""Where the cards lie in a photo, and which of them a player should check."""

import numpy as np

from p2pblank.errors import Problem
from p2pblank.library.scan.choosing import chosen
from p2pblank.library.scan.fitting import Fit, fitted, is_all_card
from p2pblank.library.scan.geometry import Array, grown, overlap, upright
from p2pblank.library.scan.guessing import guesses
from p2pblank.library.scan.lines import lines_in
from p2pblank.library.scan.model import CUT_OFF, TOUCHING, UNCLEAR, WHOLE_PHOTO, Found, Photo
from p2pblank.library.scan.view import View, views_of

_LARGE = 110  # pixels: a card that is shorter than this in a view is left to a finer one
_NEAR = 1.5  # pixels of the finest view
_CLEAR_MERIT = 0.6
_MOSTLY_DRAWN = 0.5


def find_cards(photo: Photo) -> list[Found]:
    views = views_of(photo.image)
    finest = views[0]
    cards = chosen([fit for view in views for fit in _fits(view)], finest, photo.focal_length)
    has_real_edges = any(fit.merit > _CLEAR_MERIT and fit.drawn < _MOSTLY_DRAWN for fit in cards)
    if not has_real_edges and is_all_card(finest):
        return [Found(WHOLE_PHOTO)]
    if not cards:
        raise Problem(
            "No card was found in this photo.",
            "Lay the cards apart on a plain, darker surface, and take it from above in good light.",
        )
    return [_found(card, cards, finest) for card in _in_reading_order(cards)]


def _fits(view: View) -> list[Fit]:
    return fitted(view, guesses(lines_in(view), _LARGE if view.scale > 1 else 0))


def _in_reading_order(cards: list[Fit]) -> list[Fit]:
    """A row is the highest card that is left, and all whose middles are above its foot."""
    rows: list[list[Fit]] = []
    for card in sorted(cards, key=lambda card: card.quad[:, 1].mean()):
        if not rows or card.quad[:, 1].mean() > np.sort(rows[-1][0].quad[:, 1])[2:].mean():
            rows.append([])
        rows[-1].append(card)
    return [card for row in rows for card in sorted(row, key=lambda card: card.quad[:, 0].mean())]


def _found(card: Fit, cards: list[Fit], view: View) -> Found:
    a, b, c, d = ((float(x), float(y)) for x, y in (upright(card.quad) + 0.5) / view.size)
    others = [other.quad for other in cards if other is not card]
    return Found((a, b, c, d), _doubt(card, others, view))


def _doubt(card: Fit, others: list[Array], view: View) -> str:
    if (card.quad < 0).any() or (card.quad > view.size).any():
        return CUT_OFF
    around = grown(card.quad, _NEAR)
    if any(overlap(around, other) for other in others):
        return TOUCHING
    return UNCLEAR if card.merit < _CLEAR_MERIT else ""
