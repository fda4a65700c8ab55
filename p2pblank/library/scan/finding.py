"""Where the cards lie in a photo, and which of them a player should check."""

import numpy as np

from p2pblank.errors import Problem
from p2pblank.library.scan.fitting import Fit, has_seam, is_all_card, is_frame
from p2pblank.library.scan.geometry import Array, area, grown, lengths, overlap, sides, upright
from p2pblank.library.scan.leftovers import leftovers
from p2pblank.library.scan.model import CUT_OFF, TOUCHING, UNCLEAR, WHOLE_PHOTO, Found, Photo
from p2pblank.library.scan.searching import search
from p2pblank.library.scan.view import View, views_of

_NEAR, _BESIDE = 1.5, 8  # pixels of the finest view
_CLEAR_MERIT = 0.6
_TWO_CARDS = 1.65
_LONGEST = 2.3
_NEIGHBOURS = 3

Doubted = tuple[Array, str]


def find_cards(photo: Photo) -> list[Found]:
    views = views_of(photo.image)
    finest = views[0]
    cards = search(views, photo.focal_length)
    clear = (card for card in cards if card.is_whole and card.merit > _CLEAR_MERIT)
    if all(is_frame(finest, card.quad) for card in clear) and is_all_card(finest):
        return [Found(WHOLE_PHOTO)]
    if not cards:
        raise Problem(
            "No card was found in this photo.",
            "Lay the cards apart on a plain, darker surface, and take it from above in good light.",
        )
    doubts = [(card.quad, _doubt(card, cards, finest)) for card in cards]
    doubts += [
        (quad, _contact(quad, cards, finest, _BESIDE) or UNCLEAR)
        for quad in leftovers(finest, cards)
    ]
    return [_found(quad, doubt, finest) for quad, doubt in _in_reading_order(doubts)]


def _in_reading_order(cards: list[Doubted]) -> list[Doubted]:
    """A row is the highest card that is left, and all whose middles are above its foot."""
    rows: list[list[Doubted]] = []
    for quad, doubt in sorted(cards, key=lambda card: card[0][:, 1].mean()):
        if not rows or quad[:, 1].mean() > np.sort(rows[-1][0][0][:, 1])[2:].mean():
            rows.append([])
        rows[-1].append((quad, doubt))
    return [card for row in rows for card in sorted(row, key=lambda card: card[0][:, 0].mean())]


def _found(quad: Array, doubt: str, view: View) -> Found:
    a, b, c, d = ((float(x), float(y)) for x, y in (upright(quad) + 0.5) / view.size)
    return Found((a, b, c, d), doubt)


def _doubt(card: Fit, cards: list[Fit], view: View) -> str:
    others = [other for other in cards if other is not card]
    if contact := _contact(card.quad, others, view, _NEAR):
        return contact
    if _may_be_two(card, others) or has_seam(view, card.quad):
        return TOUCHING
    return UNCLEAR if card.merit < _CLEAR_MERIT else ""


def _contact(quad: Array, others: list[Fit], view: View, within: float) -> str:
    if (quad < _BESIDE).any() or (quad + _BESIDE > view.size).any():
        return CUT_OFF
    around = grown(quad, within)
    return TOUCHING if any(overlap(around, other.quad) for other in others) else ""


def _may_be_two(card: Fit, others: list[Fit]) -> bool:
    """Long, or far larger than a near neighbour: a far one may be small by perspective alone."""
    width, length = np.sort(lengths(sides(card.quad)).reshape(2, 2).sum(0))
    if length > _LONGEST * width:
        return True
    whole = [other.quad for other in others if other.is_whole]
    whole.sort(key=lambda quad: float(lengths((quad - card.quad).sum(0))))
    return any(area(card.quad) > _TWO_CARDS * area(quad) for quad in whole[:_NEIGHBOURS])
