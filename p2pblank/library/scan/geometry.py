"""Quadrilaterals: arrays of four corners, clockwise as seen in the photo."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)


def where(table: Array) -> tuple[Array, Array]:
    """As `np.nonzero`, which takes several times as long over two dimensions."""
    return np.divmod(np.flatnonzero(table), table.shape[1])


def area(quad: Array) -> float:
    return cv2.contourArea(quad.astype(np.float32))


def overlap(first: Array, second: Array) -> float:
    """The area that both cover."""
    return cv2.intersectConvexConvex(first.astype(np.float32), second.astype(np.float32))[0]


def sides(quads: Array) -> Array:
    return np.asarray(quads[..., [1, 2, 3, 0], :] - quads)


def lengths(vectors: Array) -> Array:
    return np.asarray(np.hypot(vectors[..., 0], vectors[..., 1]))


def cross(first: Array, second: Array) -> Array:
    return np.asarray(first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0])


def meeting_points(starts: Array, ends: Array) -> Array:
    """The corners that four lines make, each given by two of its points."""
    ways = ends - starts
    start_before, way_before = np.roll(starts, 1, axis=-2), np.roll(ways, 1, axis=-2)
    along = cross(start_before - starts, way_before) / cross(ways, way_before)
    return np.asarray(starts + ways * along[..., None])


def normals(quads: Array) -> Array:
    """For each side, the direction that leads straight out."""
    ways = sides(quads)
    return np.asarray(ways[..., ::-1] * np.array([1, -1], np.float32) / lengths(ways)[..., None])


def grown(quad: Array, by: float) -> Array:
    starts = quad + normals(quad) * by
    return meeting_points(starts, starts + sides(quad))


def homography(source: Array, target: Array) -> Array:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def upright(quad: Array) -> Array:
    """From the corner at which the side that points most to the right begins."""
    across, down = sides(quad).T
    return np.roll(quad, -int(np.abs(np.arctan2(down, across)).argmin()), axis=0)


def rays(quads: Array, size: tuple[int, int], focal_length: float) -> Array:
    """The directions in space in which the camera saw these corners."""
    flat = (quads - np.divide(size, 2)) / (focal_length * math.hypot(*size))
    return np.concatenate([flat, np.ones_like(flat[..., :1])], axis=-1)


def true_aspect(quad: Array, size: tuple[int, int], focal_length: float) -> float:
    """The width over the height of the rectangle that a camera saw as this quadrilateral.

    After Zhang and He, "Whiteboard scanning and image enhancement". They solve for the focal
    length, which is unstable for a small card, so here the photo's own is taken.
    """
    seen = rays(quad, size, focal_length)[:, :2]
    width, height, _ = np.linalg.norm(homography(SQUARE, seen), axis=0)
    return float(width / height)


def facing(corners: Array) -> Array:
    """The normal of the plane in which each rectangle lies, from the rays of its corners."""
    top, right, bottom, left = np.cross(corners, corners[:, [1, 2, 3, 0]]).transpose(1, 0, 2)
    normals = np.cross(np.cross(top, bottom), np.cross(left, right))
    return np.asarray(normals / np.linalg.norm(normals, axis=1)[:, None] * np.sign(normals[:, 2:]))


def shapes_on(normal: Array, corners: Array) -> tuple[Array, Array]:
    """Laid on this plane: the logarithms of each one's two sides, and how far it is from square."""
    points = corners / np.maximum(corners @ normal, 0.05)[..., None]
    ways = sides(points)
    long = np.linalg.norm(ways, axis=2)
    cosines = (ways * ways[:, [1, 2, 3, 0]]).sum(2) / (long * long[:, [1, 2, 3, 0]])
    return np.sort(np.log(long[:, :2] + long[:, 2:])), np.abs(cosines).max(1)
