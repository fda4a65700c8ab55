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
from p2pblank.library.scan.patches import patches
from p2pblank.library.scan.sides import variants
from p2pblank.library.scan.view import View

_SIDES = 12, 14, 16, 18, 22, 26, 30, 36, 42  # in cells
_SHAPES = [(w, h) for w in _SIDES for h in _SIDES if min(w, h) < 24 and 0.45 < w / h < 2.2]
_CELL = 8  # pixels, so that the shapes fit cards from 96 to 192 pixels wide in each view
_NARROWEST, _WIDEST = 90, 230
_GUESSES = 32, 14, 12  # by view
_ENOUGH = 7  # clear cards, from which to tell the usual size
_FEW = 4
_SURE = 0.8
_ROUNDS = 3
_USUAL_SIDE = 18  # cells
_GUESSES_LIKE = 64
_OUT_OF_VIEW = 0.6  # of a card's length
_HALVES = [(0, 0, 0.5, 1), (0.5, 0, 1, 1), (0, 0, 1, 0.5), (0, 0.5, 1, 1)]
_WIDER = [(0, 0, 1, 1) + by * out for by in (0.13, 0.32) for out in np.diag([-1, -1, 1, 1])]


def search(views: list[View], focal_length: float) -> list[Fit]:
    fits: list[Fit] = []
    is_written = cache(partial(shows_writing, views[0]))

    def fit(view: View, rough: Array) -> list[Fit]:
        quads = variants(view, rough) if len(rough) else rough
        if view.scale > 1:  # a finer view measures a small card better
            quads = quads[lengths(sides(quads)).min(1) > _NARROWEST]
        tried = fitted(view, quads)
        fits.extend(fit for fit in tried if may_be_card(fit, views[0]))
        return tried

    def fit_any(view: View, cell: int, most: int) -> None:
        rough = distinct(*guesses(view, np.diag([1 / cell, 1 / cell, 1]), _SHAPES, 0), most)
        if tried := fit(view, rough):  # a card seen at a slant is two steps from a rectangle
            quads = np.array([fit.quad for fit in tried]) / view.scale
            fit(view, distinct(quads, np.array([fit.merit for fit in tried]), most // 3))

    def cards() -> list[Fit]:
        return chosen(fits, views[0], focal_length, is_written)

    rough = patches(*views[:2])
    rough = rough[[has_ink(views[0], quad) for quad in rough]]
    levels = np.digitize(lengths(sides(rough)).min(1), [_WIDEST, 2 * _WIDEST])
    for level, view in enumerate(views):
        fit(view, rough[levels == level] / view.scale)
    first = cards()
    if sum(card.merit for card in first) < _ENOUGH:
        fit_any(views[0], _CELL // 2, _GUESSES_LIKE)
        for view, most in zip(views, _GUESSES, strict=True):
            fit_any(view, _CELL, most)
        first = cards()
    if not first:
        return []
    # Two cards in a row may have been taken for one, or a drawn line for a card's side.
    view, quads = _seen(first, views)
    fit(view, quads)
    if len(quads) <= _ENOUGH:
        fit(view, _parts(quads, np.vstack([_HALVES, _WIDER])))
    for _ in range(_ROUNDS):
        before = cards() or first
        view, quads = _seen(before, views)
        rest = view.for_paper(usual_colour(before)).without(
            [card.quad for card in before if card.is_whole and card.merit > _SURE]
        )
        fit(view, _more_like(quads, rest, focal_length))
        fit(*_seen(after := cards() or first, views))
        if len(after) <= len(before):
            break
    if len(after) <= _FEW:
        view, quads = _seen(after, views)
        fit(view, _parts(quads, _WIDER))
    return cards()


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
