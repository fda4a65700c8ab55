"""Quadrilaterals: arrays of four corners, clockwise as seen in the photo."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)


def area(quad: Array) -> float:
    return cv2.contourArea(quad.astype(np.float32))


def sides(quad: Array) -> Array:
    return np.asarray(quad[[1, 2, 3, 0]] - quad)


def homography(source: Array, target: Array) -> Array:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def upright(quad: Array) -> Array:
    """Clockwise, from the corner at which the side that points most to the right begins."""
    if cv2.contourArea(quad.astype(np.float32), oriented=True) < 0:
        quad = quad[::-1]
    across, down = sides(quad).T
    return np.roll(quad, -int(np.abs(np.arctan2(down, across)).argmin()), axis=0)


def true_aspect(quad: Array, size: tuple[int, int], focal_length: float) -> float:
    """The width over the height of the rectangle that a camera saw as this quadrilateral.

    After Zhang and He, "Whiteboard scanning and image enhancement". They solve for the focal
    length, which is unstable for a small card, so here the photo's own is taken.
    """
    rays = (quad - np.divide(size, 2)) / (focal_length * math.hypot(*size))
    width, height, _ = np.linalg.norm(homography(SQUARE, rays), axis=0)
    return float(width / height)
