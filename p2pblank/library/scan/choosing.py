"""Of all the guesses that fit, the cards: those that best explain the photo together.

A frame, half a card or two cards side by side may each fit as well as a card does. But the cards
of one photo lie in one plane, do not cover each other, and are mostly of one size.
"""

from functools import cache, partial

import numpy as np

from p2pblank.library.scan.fitting import Fit, has_ink
from p2pblank.library.scan.geometry import SQUARE, Array, area, facing, overlap, rays, shapes_on
from p2pblank.library.scan.view import View

_SMALLEST = 0.004  # of the photo
_SMALLEST_OF_USUAL = 0.3
_LEAST_SHOWN = 0.3
_LEAST_CONTRAST = -0.15
_SAME_SIZE = 0.09
_SAME_PLANE = 0.12  # the cosine of a corner, at which a guess loses half its merit
_MERIT_ALONE = 0.62
_MERIT_AMONG_ITS_LIKE = 0.2
_MERIT_CUT_OFF = 0.65
_ODD_SIZE_WORTH = 0.3
_MOST_COVERED = 0.4


def chosen(fits: list[Fit], view: View, focal_length: float) -> list[Fit]:
    frame = SQUARE * view.size
    fits = [fit for fit in fits if _may_be_card(fit, view, frame)]
    if not fits:
        return []
    quads = np.array([fit.quad for fit in fits])
    merit, shown = np.array([(fit.merit, fit.shown) for fit in fits]).T
    is_whole = np.array([fit.is_whole for fit in fits])
    areas = np.array([overlap(quad, frame) for quad in quads])
    clashes = cache(partial(_clashes, quads, areas))

    def best(worth: Array) -> list[int]:
        taken, is_free = [], worth > 0
        for n in np.argsort(-worth, kind="stable").tolist():
            if is_free[n]:
                taken.append(n)
                is_free &= ~clashes(n)
        return taken

    # The clearest whole cards tell how the table lies, and which sizes to try as the usual one.
    clearest = best(merit**4 * areas**0.5 * (is_whole & (merit > _MERIT_ALONE)))
    if not clearest:
        return []
    corners = rays(quads, view.size, focal_length)
    shapes, skew = shapes_on(np.median(facing(corners[clearest]), axis=0), corners)
    merit /= 1 + (skew / _SAME_PLANE) ** 2

    def worth_beside(usual: Array) -> Array:
        off = np.where(is_whole[:, None], shapes - usual, np.maximum(shapes - usual, 0))
        alike = np.exp(-((np.abs(off).max(1) / _SAME_SIZE) ** 4))
        size = np.exp((shapes - usual).sum(1))
        needed = _MERIT_ALONE + (_MERIT_AMONG_ITS_LIKE - _MERIT_ALONE) * alike
        is_card = np.where(
            is_whole,
            (merit > needed) & (size > _SMALLEST_OF_USUAL),
            (merit * alike > _MERIT_CUT_OFF) & (size > _SMALLEST_OF_USUAL / 2),
        )
        worth = areas * merit**2 * shown**2 * (_ODD_SIZE_WORTH + alike) / np.maximum(size, 1)
        return np.asarray(worth * is_card)

    usuals = np.unique(np.round(shapes[clearest] / _SAME_SIZE * 2), axis=0, return_index=True)[1]
    worths = [worth_beside(shapes[clearest[n]]) for n in usuals]
    likeliest = max(worths, key=lambda worth: worth[best(worth * is_whole)].sum())
    return [fits[n] for n in best(likeliest)]


def _may_be_card(fit: Fit, view: View, frame: Array) -> bool:
    return (
        fit.merit > _MERIT_AMONG_ITS_LIKE
        and fit.contrast > _LEAST_CONTRAST
        and fit.shown > _LEAST_SHOWN
        and overlap(fit.quad, frame) > _SMALLEST * area(frame) * fit.shown**2
        and has_ink(view, fit.quad)
    )


def _clashes(quads: Array, areas: Array, n: int) -> Array:
    is_near = ((quads.min(1) < quads[n].max(0)) & (quads.max(1) > quads[n].min(0))).all(1)
    shared = np.zeros(len(quads))
    shared[is_near] = [overlap(quads[n], other) for other in quads[is_near]]
    return np.asarray(shared > _MOST_COVERED * np.minimum(areas, areas[n]))
