"""A small copy of a photo, prepared for telling paper from what is not."""

from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np
from PIL import Image

from p2pblank.library.scan.geometry import Array, as_pairs

SAME_PAPER = np.array([0.75, 0.06, 0.06, 0.06])
"""How far the light and the tints of one kind of paper may vary over a photo."""

_LIGHT_AND_TINTS = np.vstack([np.full(3, 1 / 3), np.eye(3) - 1 / 3])
_WORKING_SIDE = 1000
_ROW = 1024  # OpenCV limits each dimension of what it samples
_NO_SECOND_MAP: Any = None  # OpenCV takes it, though its annotations do not
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 16)  # the 16 quiets the noise in the dark
_PEN_STROKE, _WIDEST_MARK, _WIDEST_STRIPE = 5, 21, 41  # pixels
_INK = 0.12, 0.3  # from where a thin dark line may be ink, to where it surely is
_DYED = 0.3, 0.15  # from where a darker patch is no paper, to where it well may be
_DEEPEST_SHADOW = 1.3
_FAINTEST_STEP = 0.014
_DARKER_CARD = 0.25


@dataclass(frozen=True, eq=False)
class View:
    """Its values are logarithms, so that a difference is a share of the light, in any light."""

    scale: int
    """How many pixels of the finest view one of its own spans."""
    colours: Array
    light: Array
    marks: Array
    """How much darker each point is than the ground on which it lies, as ink or a narrow gap is."""
    ink: Array
    """From 0 to 1, how much each point looks like a pen's stroke: dark, and thin."""
    paper: Array
    """From 0 to 1, how much each point looks like paper, with or without a pen's stroke on it."""
    edges: Array
    """Points at which paper may end, however faintly, as complex numbers."""
    ways: Array
    """The direction of the edge at each, with the paper on its right."""

    @property
    def size(self) -> tuple[int, int]:
        return self.light.shape[1], self.light.shape[0]

    def for_paper(self, colour: Array) -> "View":
        """In which only what has this colour, as `Fit.colour` gives it, is paper."""
        tints = cv2.transform(self.colours[::2, ::2], _LIGHT_AND_TINTS)
        is_same = cv2.inRange(tints, colour - SAME_PAPER, colour + SAME_PAPER)
        is_same = cv2.resize(cv2.morphologyEx(is_same, cv2.MORPH_CLOSE, square(3)), self.size)
        return replace(self, paper=self.paper * (is_same > 0))

    def edgeless(self) -> Array:
        """A mask that is 0 at the edges, and 1 elsewhere."""
        mask = np.ones(self.light.shape, np.uint8)
        mask[self.edges.imag.astype(int), self.edges.real.astype(int)] = 0
        return mask

    def without(self, quads: list[Array]) -> "View":
        """In which these parts of the finest view are no paper."""
        paper = self.paper.copy()
        for quad in quads:
            cv2.fillConvexPoly(paper, (quad / self.scale).round().astype(np.int32), [0])
        return replace(self, paper=paper)


def views_of(image: Image.Image) -> list[View]:
    """Each half the size of the last, so that a card of any size is a small one in one of them."""
    image = image.reduce(max(1, max(image.size) // _WORKING_SIDE))
    scale = _WORKING_SIDE / max(image.size)
    small = cv2.resize(np.asarray(image), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    colours, views = cv2.GaussianBlur(cv2.LUT(small, _LOGARITHM), (3, 3), 0.6), []
    for scale in (1, 2, 4):
        light = cv2.transform(colours, np.full((1, 3), 1 / 3))
        marks = cv2.morphologyEx(light, cv2.MORPH_BLACKHAT, square(_WIDEST_MARK))
        blank = cv2.morphologyEx(light, cv2.MORPH_CLOSE, square(_PEN_STROKE))
        dye = cv2.morphologyEx(blank, cv2.MORPH_BLACKHAT, square(_WIDEST_STRIPE))
        ink, paper = _between(blank - light, *_INK), _between(dye, *_DYED)
        paper *= blank > blank.max() - _DEEPEST_SHADOW
        views.append(View(scale, colours, light, marks, ink, paper, *_edges(light, blank, paper)))
        colours = cv2.pyrDown(colours)
    return views


def square(side: float) -> Array:
    """For OpenCV's morphology, and so of an odd size."""
    return np.ones((int(side) | 1,) * 2, np.uint8)


def _between(values: Array, none: float, all: float) -> Array:
    return np.asarray(np.clip((values - none) / (all - none), 0, 1))


def _edges(light: Array, blank: Array, paper: Array) -> tuple[Array, Array]:
    """A faint edge counts in both directions, for the card may be the darker side of it."""
    # Taking off the ground hides the soft edge of a shadow, but not the sharp one of a card.
    detail = light - cv2.blur(blank, (11, 11))
    dx, dy = (cv2.Sobel(detail, -1, *way, scale=250).astype(np.int16) for way in ((1, 0), (0, 1)))
    is_edge = cv2.Canny(dx, dy, 700 * _FAINTEST_STEP, 1200 * _FAINTEST_STEP, L2gradient=True)
    y, x = np.divmod(np.flatnonzero(is_edge > 0), light.shape[1])
    points, ways = (x + 1j * y).astype(np.complex64), dy[y, x] - np.complex64(1j) * dx[y, x]
    ways /= np.abs(ways)
    points, ways = np.tile(points, 2), np.concatenate([ways, -ways])
    inside, outside = (as_pairs(points + step * ways) for step in (2j, -2j))
    within = sampled(light, inside)
    is_kept = (sampled(paper, inside) > 0.5) & (sampled(light, outside) < within + _DARKER_CARD)
    return points[is_kept], ways[is_kept]


def sampled(image: Array, points: Array) -> Array:
    """The image's values at points of any shape, which may lie between pixels. NaN outside it."""
    flat = points.reshape(-1, 2)
    places = np.zeros((len(flat) // _ROW + 1, _ROW, 2), np.float32)
    places.reshape(-1, 2)[: len(flat)] = flat
    values = cv2.remap(image, places, _NO_SECOND_MAP, cv2.INTER_LINEAR, borderValue=[np.nan] * 4)
    channels = image.shape[2:]
    return values.reshape(-1, *channels)[: len(flat)].reshape(*points.shape[:-1], *channels)
