"""Of all the guesses that fit, the cards: those that best explain the photo together.

A frame, half a card or two cards side by side may each fit as well as a card does. But the cards
of one photo lie in one plane, do not cover each other, and are mostly of one size.
"""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from p2pblank.library.scan.fitting import Fit, has_ink, has_strokes
from p2pblank.library.scan.geometry import (
    SQUARE,
    Array,
    area,
    lengths,
    overlap,
    plane_of,
    rays,
    shapes_on,
)
from p2pblank.library.scan.view import SAME_PAPER, View

_SMALLEST = 0.004  # of the photo
_SMALLEST_OF_USUAL = 0.3
_LEAST_SHOWN = 0.3
_LEAST_CONTRAST = -0.2
_STRONGEST_TINT = 0.32  # pastel paper in warm light has less, and dark wood more
_BORDER = 4  # pixels, within which a corner may be where the photo ends, and not the card
_SAME_SIZE = 0.09
_SAME_PLANE = 0.06  # the cosine of a corner, at which a guess loses half its merit
_MERIT_ALONE = 0.62
_MERIT_OVERLAPPED, _STANDS_OUT = 0.25, 0.2  # and the contrast with which that is enough
_BARE_ALONE = 0.7
_MERIT_AT_ALL = 0.4
_MERIT_AMONG_ITS_LIKE = 0.15
_MERIT_CUT_OFF = 0.4
_MERIT_POWER, _FIRMNESS, _EVENNESS = 1.8, 0.7, 1.4  # between guesses at one card
_ODD_SIZE_WORTH = 0.3
_MOST_COVERED = 0.34
_ON_TOP, _OUT_OF_REACH = 0.3, 1.25  # of the smaller side, and of the larger radius


def chosen(
    fits: list[Fit], view: View, focal_length: float, is_written: Callable[[Fit], bool]
) -> list[Fit]:
    if not fits:
        return []
    quads = np.array([fit.quad for fit in fits])
    merit, shown, firm, even = np.array([(f.merit, f.shown, f.firm, f.even) for f in fits]).T
    is_whole = np.array([fit.is_whole for fit in fits])
    areas = np.array([_area_in_view(fit, view) for fit in fits])
    middles = quads.mean(1)
    radii = lengths(quads - middles[:, None]).max(1)
    clashes = cache(partial(_clashes, quads, middles, radii, areas))

    def best(worth: Array) -> list[int]:
        taken, is_free = [], worth > 0
        for n in np.argsort(-worth, kind="stable")[: is_free.sum()].tolist():
            if is_free[n] and is_written(fits[n]):
                taken.append(n)
                is_free &= ~clashes(n)
        return taken

    # The clearest whole cards tell how the table lies, and which sizes to try as the usual one.
    clarity = merit**4 * areas**0.5 * is_whole
    clearest = best(clarity * (merit > _MERIT_ALONE)) or best(clarity * (merit > _MERIT_AT_ALL))
    if not clearest:
        return []
    corners = rays(quads, view.size, focal_length)
    large = [n for n in clearest if areas[n] > _SMALLEST_OF_USUAL * areas[clearest[0]]]
    shapes, cosines = shapes_on(plane_of(corners[large]), corners)
    is_seen = ((quads > _BORDER) & (quads < np.subtract(view.size, _BORDER))).all(2)
    merit /= 1 + ((cosines * is_seen).max(1) / _SAME_PLANE) ** 2

    clear = shapes[clearest]
    colours = np.array([fit.colour for fit in fits])
    is_same_paper = (np.abs(colours - np.median(colours[clearest], axis=0)) < SAME_PAPER).all(1)
    stands_out = np.array([fit.contrast > _STANDS_OUT for fit in fits])
    alone = np.where(is_same_paper & stands_out, _MERIT_OVERLAPPED, _MERIT_ALONE)

    def worth_beside(usual: Array) -> Array:
        usual = np.median(clear[np.abs(clear - usual).max(1) < _SAME_SIZE], axis=0)
        off = np.where(is_whole[:, None], shapes - usual, np.maximum(shapes - usual, 0))
        alike = np.exp(-((np.abs(off).max(1) / _SAME_SIZE) ** 4)) * is_same_paper
        size = np.exp((shapes - usual).sum(1))
        needed = alone + (_MERIT_AMONG_ITS_LIKE - alone) * alike
        is_card = np.where(
            is_whole,
            (merit > needed) & (size > _SMALLEST_OF_USUAL),
            (merit * alike > _MERIT_CUT_OFF) & (size > _SMALLEST_OF_USUAL / 2),
        )
        worth = (
            areas
            * merit**_MERIT_POWER
            * np.exp(_FIRMNESS * firm + _EVENNESS * even)
            * shown**2
            * (_ODD_SIZE_WORTH + alike)
            / np.maximum(size, 1)
        )
        worth /= 1 + np.minimum(np.abs(off).sum(1), _SAME_SIZE)
        return np.asarray(worth * is_card)

    usuals = np.unique(np.round(clear / _SAME_SIZE), axis=0, return_index=True)[1]
    worths = [worth_beside(clear[n]) for n in usuals]
    likeliest = max(worths, key=lambda worth: worth[best(worth * is_whole)].sum())
    return [fits[n] for n in best(likeliest)]


def may_be_card(fit: Fit, view: View) -> bool:
    return (
        fit.merit > _MERIT_AMONG_ITS_LIKE
        and fit.contrast > _LEAST_CONTRAST
        and fit.colour[1:].max() < _STRONGEST_TINT
        and fit.shown > _LEAST_SHOWN
        and _area_in_view(fit, view) > _SMALLEST * view.light.size * fit.shown**2
    )


def shows_writing(view: View, fit: Fit) -> bool:
    """Only a clear outline of mostly bare paper may do without a pen's strokes."""
    is_clear = fit.is_whole and fit.merit > _MERIT_ALONE and fit.bare > _BARE_ALONE
    return (has_ink if is_clear else has_strokes)(view, fit.quad)


def _area_in_view(fit: Fit, view: View) -> float:
    return area(fit.quad) if fit.is_whole else overlap(fit.quad, SQUARE * view.size)


def _clashes(quads: Array, middles: Array, radii: Array, areas: Array, n: int) -> Array:
    """Measuring is slow, so the distance between two middles decides wherever it can."""
    apart, smaller = lengths(middles - middles[n]), np.minimum(areas, areas[n])
    clash = apart < _ON_TOP * np.sqrt(smaller)
    for other in np.flatnonzero(~clash & (apart < np.maximum(radii, radii[n]) * _OUT_OF_REACH)):
        clash[other] = overlap(quads[n], quads[other]) > _MOST_COVERED * smaller[other]
    return np.asarray(clash)
