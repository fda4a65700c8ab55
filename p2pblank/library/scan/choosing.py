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
_SAME_SIZE = 0.09
_SIZES_TRIED = 8


def chosen(fits: list[Fit], view: View, focal_length: float) -> list[Fit]:
    frame = SQUARE * view.size
    fits = [
        fit
        for fit in fits
        if fit.edge > 0.55
        and fit.margin > 0.75
        and fit.contrast > -0.15
        and fit.shown > 0.3
        and overlap(fit.quad, frame) > _SMALLEST * area(frame) * fit.shown**2
        and has_ink(view, fit.quad)
    ]
    if not fits:
        return []
    quads = np.array([fit.quad for fit in fits])
    merit, shown = np.array([(f.merit, f.shown) for f in fits]).T
    areas = np.array([overlap(quad, frame) for quad in quads])
    corners = rays(quads, view.size, focal_length)
    clashes = cache(partial(_clashes, quads, areas))

    def best(worth: Array) -> list[int]:
        taken, is_free = [], worth > 0
        for n in np.argsort(-worth, kind="stable").tolist():
            if is_free[n]:
                taken.append(n)
                is_free &= ~clashes(n)
        return taken

    clearest = best(merit**2 * areas**0.5)
    clearest = [n for n in clearest if merit[n] > 0.6 * merit[clearest].max()]
    shapes, skew = shapes_on(np.median(facing(corners[clearest]), axis=0), corners)
    merit *= 1 / (1 + (skew / 0.12) ** 2)

    def with_usual(usual: Array) -> tuple[float, list[int], Array]:
        off = shapes - usual
        off = np.where(shown[:, None] < 0.9, np.maximum(off, 0), off)
        alike = np.exp(-((np.abs(off).max(1) / _SAME_SIZE) ** 4))
        size = np.exp((shapes - usual).sum(1))
        is_plausible = (merit > 0.5 - 0.38 * alike) | (shown < 0.9) & (merit > 0.3 * shown) & (
            alike > 0.5
        )
        worth = areas * merit * (0.3 + 0.7 * alike) / np.maximum(size, 1) * is_plausible
        worth *= (size > 0.3) | (shown < 0.9)
        taken = best(worth)
        return worth[taken].sum(), taken, size

    usuals: list[Array] = []
    for n in best(merit * areas) + clearest:
        if all(np.abs(shapes[n] - usual).max() > _SAME_SIZE / 2 for usual in usuals):
            usuals.append(shapes[n])
    _, taken, size = max(map(with_usual, usuals), key=lambda result: result[0])
    return [fits[n] for n in taken]


def _clashes(quads: Array, areas: Array, n: int) -> Array:
    is_near = ((quads.min(1) < quads[n].max(0)) & (quads.max(1) > quads[n].min(0))).all(1)
    shared = np.zeros(len(quads))
    shared[is_near] = [overlap(quads[n], other) for other in quads[is_near]]
    return np.asarray(shared > 0.4 * np.minimum(areas, areas[n]))
