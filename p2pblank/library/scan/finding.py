"""Where the cards lie in a photo, and which of them a player should check."""

import numpy as np

from p2pblank.errors import Problem
from p2pblank.library.scan.choosing import chosen
from p2pblank.library.scan.fitting import Fit, fitted, is_all_card, is_frame, snapped
from p2pblank.library.scan.geometry import area, grown, overlap, upright
from p2pblank.library.scan.guessing import guesses, stretched
from p2pblank.library.scan.lines import lines_in
from p2pblank.library.scan.model import CUT_OFF, TOUCHING, UNCLEAR, WHOLE_PHOTO, Found, Photo
from p2pblank.library.scan.patches import patches
from p2pblank.library.scan.view import View, views_of

_LARGE = 110  # pixels: a card that is shorter than this in a view is left to a finer one
_NEAR = 1.5  # pixels of the finest view
_CLEAR_MERIT = 0.6
_TWO_CARDS = 1.65
_NEIGHBOURS = 3


def find_cards(photo: Photo) -> list[Found]:
    views = views_of(photo.image)
    finest = views[0]
    fits = [fit for view in views for fit in _fits(view)]
    cards = chosen(fits, finest, photo.focal_length)
    if cards:
        wider = snapped(finest, stretched([card.quad for card in cards]))
        cards = chosen(fits + fitted(finest, wider), finest, photo.focal_length)
    clear = (card for card in cards if card.is_whole and card.merit > _CLEAR_MERIT)
    if all(is_frame(finest, card.quad) for card in clear) and is_all_card(finest):
        return [Found(WHOLE_PHOTO)]
    if not cards:
        raise Problem(
            "No card was found in this photo.",
            "Lay the cards apart on a plain, darker surface, and take it from above in good light.",
        )
    return [_found(card, cards, finest) for card in _in_reading_order(cards)]


def _fits(view: View) -> list[Fit]:
    ringed = guesses(lines_in(view), _LARGE if view.scale > 1 else 0)
    return fitted(view, np.concatenate([ringed, snapped(view, patches(view))]))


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
    others = [other for other in cards if other is not card]
    return Found((a, b, c, d), _doubt(card, others, view))


def _doubt(card: Fit, others: list[Fit], view: View) -> str:
    around = grown(card.quad, _NEAR)
    if not card.is_whole or (around < 0).any() or (around + 1 > view.size).any():
        return CUT_OFF
    if _may_be_two(card, others) or any(overlap(around, other.quad) for other in others):
        return TOUCHING
    return UNCLEAR if card.merit < _CLEAR_MERIT else ""


def _may_be_two(card: Fit, others: list[Fit]) -> bool:
    """Far larger than a near neighbour. One further off may be smaller by perspective alone."""
    whole = [other.quad for other in others if other.is_whole]
    whole.sort(key=lambda quad: float(np.linalg.norm((quad - card.quad).mean(0))))
    return any(area(card.quad) > _TWO_CARDS * area(quad) for quad in whole[:_NEIGHBOURS])
