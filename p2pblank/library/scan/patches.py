"""Guesses of any size and slant, from broad patches that are lighter or smoother than the rest."""

from collections.abc import Iterator

import cv2
import numpy as np

from p2pblank.library.scan.geometry import Array, area, lengths, sides
from p2pblank.library.scan.view import View, square

_STRIPES = 3, 7, 13  # pixels
_LEVELS = np.arange(0.1, 1.4, 0.1)  # below the lightest paper
_GRAINS = 3, 7  # pixels between the edges of a weave
_FAINTEST_LINE = 0.07
_SHORTEST_SIDE = 36
_LONGEST = 3.2  # times the width
_LEAST_FILLED = 0.7
_SAME_CORNER = 5  # pixels


def patches(finest: View, half: View) -> Array:
    """Their corners in the finest view."""
    masks = [(mask, finest.scale) for mask in _smooth(finest)]
    masks += [(mask, half.scale) for mask in _light(half)]
    found = [patch for mask, scale in masks for patch in _outlined(mask, scale)]
    found.sort(key=lambda patch: -patch[0])
    quads = np.array([quad for _, quad in found], np.float32).reshape(-1, 4, 2)
    side = lengths(sides(quads))
    quads = quads[side.min(1) > np.maximum(_SHORTEST_SIDE, side.max(1) / _LONGEST)]
    places = np.sort(quads, axis=1).reshape(-1, 8).T
    is_same = np.all([np.abs(place[:, None] - place) < _SAME_CORNER for place in places], axis=0)
    return np.asarray(quads[~np.tril(is_same, -1).any(1)])


def _light(view: View) -> Iterator[Array]:
    """Wipes out the ink, then light stripes of each width, and cuts the rest at each level."""
    blank = cv2.morphologyEx(view.light, cv2.MORPH_CLOSE, square(3))
    for stripe in _STRIPES:
        broad = cv2.morphologyEx(blank, cv2.MORPH_OPEN, square(stripe))
        for level in (broad.max() - _LEVELS).tolist():
            yield (broad > level).view(np.uint8)


def _smooth(view: View) -> Iterator[Array]:
    """What has no edges but those of lines, as paper has none where a cloth has its weave."""
    is_line = cv2.morphologyEx(view.light, cv2.MORPH_BLACKHAT, square(5)) > _FAINTEST_LINE
    smooth = view.edgeless() | cv2.dilate(is_line.view(np.uint8), square(7))
    smooth &= view.paper > 0.5
    for grain in _GRAINS:
        yield cv2.erode(cv2.morphologyEx(smooth, cv2.MORPH_OPEN, square(2 * grain)), square(3))


def _outlined(mask: Array, scale: int) -> Iterator[tuple[float, Array]]:
    """How nearly each patch fills a quadrilateral, and that quadrilateral."""
    for outline in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        filled = -cv2.contourArea(outline, oriented=True)  # a hole runs the other way round
        if filled * scale**2 > _SHORTEST_SIDE**2 and len(hull := cv2.convexHull(outline)) >= 4:
            quad = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
            if len(quad) == 4 and filled > _LEAST_FILLED * area(quad):
                yield filled / area(quad), quad * scale
