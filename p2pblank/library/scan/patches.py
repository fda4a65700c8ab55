"""Guesses from broad light patches, for where grain or a cloth has too many lines to follow."""

import cv2
import numpy as np

from p2pblank.library.scan.geometry import Array, area, grown, lengths, sides
from p2pblank.library.scan.guessing import MAX_ASPECT
from p2pblank.library.scan.view import View

_PEN_STROKE = np.ones((5, 5), np.uint8)
_STRIPES = [np.ones((width, width), np.uint8) for width in (5, 13, 21)]
_LEVELS = np.arange(0.1, 1.4, 0.13)  # below the lightest paper
_SHORTEST_SIDE = 24
_LEAST_FILLED = 0.7
_FRINGE = 4  # pixels of a light pattern that may cling to a card


def patches(view: View) -> Array:
    """Wipes out the ink, then light stripes of each width, and outlines what is left."""
    blank = cv2.morphologyEx(view.light, cv2.MORPH_CLOSE, _PEN_STROKE)
    quads = []
    for stripe in _STRIPES:
        broad = cv2.morphologyEx(blank, cv2.MORPH_OPEN, stripe)
        for level in broad.max() - _LEVELS:
            is_light = (broad > level).view(np.uint8)
            for outline in cv2.findContours(is_light, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
                quads += _around(outline)
    guesses = np.array(quads, np.float32).reshape(-1, 4, 2)
    return np.asarray(guesses[np.unique(guesses // 2, axis=0, return_index=True)[1]])


def _around(outline: Array) -> list[Array]:
    """The quadrilateral that it nearly fills, if there is one, with and without a fringe."""
    filled = cv2.contourArea(outline)
    if filled < _SHORTEST_SIDE**2 or len(hull := cv2.convexHull(outline)) < 4:
        return []
    quad = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
    is_close = len(quad) == 4 and filled > _LEAST_FILLED * area(quad)
    if not is_close:
        return []
    side = lengths(sides(quad))
    if side.min() < max(_SHORTEST_SIDE, side.max() / MAX_ASPECT):
        return []
    return [quad, grown(quad, -_FRINGE)]
