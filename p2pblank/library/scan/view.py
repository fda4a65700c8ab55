"""A small copy of a photo, prepared for telling paper from what is not."""

from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from p2pblank.library.scan.geometry import Array

_WORKING_SIDE = 1000
_ROW = 1024  # OpenCV limits each dimension of what it samples
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 16)  # the 16 quiets the noise in the dark
_WIDEST_MARK = np.ones((21, 21), np.uint8)


@dataclass(frozen=True, eq=False)
class View:
    """Its values are logarithms, so that a difference is a share of the light, in any light."""

    scale: int
    """How many pixels of the finest view one of its own spans."""
    colours: Array
    light: Array
    marks: Array
    """How much darker each point is than the ground on which it lies, as ink or a narrow gap is."""

    @property
    def size(self) -> tuple[int, int]:
        return self.light.shape[1], self.light.shape[0]


def views_of(image: Image.Image) -> list[View]:
    """Each half the size of the last, so that a card of any size is a small one in one of them."""
    image = image.reduce(max(1, max(image.size) // _WORKING_SIDE))
    scale = _WORKING_SIDE / max(image.size)
    small = cv2.resize(np.asarray(image), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    colours, views = cv2.GaussianBlur(cv2.LUT(small, _LOGARITHM), (3, 3), 0.6), []
    for scale in (1, 2, 4):
        light = cv2.transform(colours, np.full((1, 3), 1 / 3))
        marks = cv2.morphologyEx(light, cv2.MORPH_BLACKHAT, _WIDEST_MARK)
        views.append(View(scale, colours, light, marks))
        colours = cv2.pyrDown(colours)
    return views


def sampled(image: Array, points: Array) -> Array:
    """The image's values at points of any shape, which may lie between pixels. NaN outside it."""
    flat = points.reshape(-1, 2)
    maps = np.zeros((2, len(flat) // _ROW + 1, _ROW), np.float32)
    maps.reshape(2, -1)[:, : len(flat)] = flat.T
    values = cv2.remap(image, maps[0], maps[1], cv2.INTER_LINEAR, borderValue=[np.nan] * 4)
    channels = image.shape[2:]
    return values.reshape(-1, *channels)[: len(flat)].reshape(*points.shape[:-1], *channels)
