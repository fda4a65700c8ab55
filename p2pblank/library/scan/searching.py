"""The search: first for cards of any size, then for more like the ones that were found."""

from functools import cache, partial

import numpy as np
from numpy.typing import ArrayLike

from p2pblank.library.scan.choosing import chosen, may_be_card, shows_writing
from p2pblank.library.scan.fitting import Fit, fitted, has_ink, usual_colour
from p2pblank.library.scan.geometry import (
    SQUARE,
    Array,
    from_above,
    homography,
    lengths,
    mapped,
    plane_of,
    rays,
    sides,
)
from p2pblank.library.scan.guessing import distinct, guesses
from p2pblank.library.scan.leftovers import is_ink_left
from p2pblank.library.scan.patches import patches
from p2pblank.library.scan.sides import variants
from p2pblank.library.scan.view import View

_SIDES = 12, 14, 16, 18, 22, 26, 30, 36, 42  # in cells
_SHAPES = [(w, h) for w in _SIDES for h in _SIDES if min(w, h) < 24 and 0.45 < w / h < 2.2]
_NARROWEST, _WIDEST = 90, 230  # pixels, of a card that a view measures well
_SWEEPS = (0, 4, 64), (0, 8, 32), (1, 8, 14), (2, 8, 12)  # view, pixels to a cell, guesses
_ENOUGH = 7  # clear cards, from which to tell the usual size
_FEW = 4
_CLEAR, _SURE, _FLAWLESS = 0.6, 0.8, 0.95  # merits
_FIRM = 0.9
_ROUNDS = 3
_USUAL_SIDE = 18  # cells
_GUESSES_LIKE = 64
_OUT_OF_VIEW = 0.6  # of a card's length
_HALVES = [(0, 0, 0.5, 1), (0.5, 0, 1, 1), (0, 0, 1, 0.5), (0, 0.5, 1, 1)]
_WIDER = [(0, 0, 1, 1) + by * out for by in (0.13, 0.32) for out in np.diag([-1, -1, 1, 1])]


def search(views: list[View], focal_length: float) -> list[Fit]:
    """Each step is slower than the last, and is taken only if cards may still be missing."""
    trials = _Trials(views, focal_length)
    trials.try_patches()
    cards = trials.cards()
    if _stand_out(cards) and not is_ink_left(views[0], cards):
        trials.try_again([card for card in cards if card.merit < _FLAWLESS])
        return trials.cards()
    if sum(card.merit for card in cards) < _ENOUGH:
        trials.try_any_size()
        cards = trials.cards()
    if not cards:
        return []
    # Two cards in a row may have been taken for one, or a drawn line for a card's side.
    trials.try_again(cards)
    if sum(card.is_whole for card in cards) <= _ENOUGH:
        trials.try_parts(cards, np.vstack([_HALVES, _WIDER]))
    for _ in range(_ROUNDS):
        before = trials.cards() or cards
        trials.try_more_like(before)
        trials.try_again(cards := trials.cards() or before)
        if len(cards) <= len(before):
            break
    if len(cards) <= _FEW:
        trials.try_parts(cards, _WIDER)
    return trials.cards()


class _Trials:
    """All the guesses so far that may be cards, and the ways to make more."""

    def __init__(self, views: list[View], focal_length: float) -> None:
        self._views, self._focal_length = views, focal_length
        self._fits: list[Fit] = []
        self._is_written = cache(partial(shows_writing, views[0]))

    def cards(self) -> list[Fit]:
        return chosen(self._fits, self._views[0], self._focal_length, self._is_written)

    def try_patches(self) -> None:
        finest, half, _ = self._views
        rough = patches(finest, half)
        rough = rough[[has_ink(finest, quad) for quad in rough]]
        for view in self._views:
            widths = lengths(sides(rough)).min(1) / view.scale
            is_apt = (widths < _WIDEST) & ((widths > _NARROWEST) | (view is finest))
            self._fit(view, rough[is_apt] / view.scale)

    def try_any_size(self) -> None:
        for level, cell, most in _SWEEPS:
            view, onto = self._views[level], np.diag([1 / cell, 1 / cell, 1])
            # A card seen at a slant is too far from a rectangle for one step.
            if fits := self._fit(view, distinct(*guesses(view, onto, _SHAPES, 0), most)):
                quads = np.array([fit.quad for fit in fits]) / view.scale
                self._fit(view, distinct(quads, np.array([fit.merit for fit in fits]), most // 3))

    def try_again(self, cards: list[Fit]) -> None:
        if cards:
            self._fit(*_seen(cards, self._views))

    def try_parts(self, cards: list[Fit], boxes: ArrayLike) -> None:
        view, quads = _seen(cards, self._views)
        self._fit(view, _parts(quads, boxes))

    def try_more_like(self, cards: list[Fit]) -> None:
        view, quads = _seen(cards, self._views)
        sure = [card.quad for card in cards if card.is_whole and card.merit > _SURE]
        rest = view.for_paper(usual_colour(cards)).without(sure)
        self._fit(view, _more_like(quads, rest, self._focal_length))

    def _fit(self, view: View, rough: Array) -> list[Fit]:
        quads = variants(view, rough) if len(rough) else rough
        if view.scale > 1:  # a finer view measures a small card better
            quads = quads[lengths(sides(quads)).min(1) > _NARROWEST]
        fits = fitted(view, quads)
        self._fits += [fit for fit in fits if may_be_card(fit, self._views[0])]
        return fits


def _stand_out(cards: list[Fit]) -> bool:
    """As on a plain, darker table, where the patches are the cards."""
    return bool(cards) and all(card.merit > _CLEAR and card.firm > _FIRM for card in cards)


def _seen(cards: list[Fit], views: list[View]) -> tuple[View, Array]:
    """The finest view in which they are small, and the whole ones' corners in it."""
    quads = np.array([card.quad for card in cards if card.is_whole] or [cards[0].quad])
    width = np.median(lengths(sides(quads)).min(1))
    view = next((view for view in views if width < _WIDEST * view.scale), views[-1])
    return view, quads / view.scale


def _parts(quads: Array, boxes: ArrayLike) -> Array:
    """Of each, the boxes whose left, top, right and bottom are given as shares of its sides."""
    corners = np.asarray(boxes)[:, [(0, 1), (2, 1), (2, 3), (0, 3)]]
    return np.concatenate([mapped(homography(SQUARE, quad), corners) for quad in quads])


def _more_like(quads: Array, view: View, focal_length: float) -> Array:
    """Seen from above, most cards are of one shape, which finds the faint and the partly hidden."""
    normal = plane_of(rays(quads, view.size, focal_length))
    onto = from_above(normal, view.size, focal_length)
    width, length = np.median(np.sort(lengths(sides(mapped(onto, quads))))[:, 1:3], axis=0)
    onto = np.diag([_USUAL_SIDE / width, _USUAL_SIDE / width, 1]) @ onto
    length = 2 * round(_USUAL_SIDE * length / width / 2)
    shapes = [(_USUAL_SIDE, length), (length, _USUAL_SIDE)]
    return distinct(*guesses(view, onto, shapes, int(_OUT_OF_VIEW * length)), _GUESSES_LIKE)
