"""Quadrilaterals: arrays of four corners, clockwise as seen in the photo."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
_TINY = 1e-6
_MOST_PLANES = 6
_JITTER = np.array([(11, 7), (-5, 13), (-17, -3), (19, -23)]) / 300


def area(quad: Array) -> float:
    return cv2.contourArea(quad.astype(np.float32))


def overlap(first: Array, second: Array) -> float:
    """The area that both cover."""
    askew = first + _JITTER  # OpenCV miscounts where two sides lie on one line
    return cv2.intersectConvexConvex(askew.astype(np.float32), second.astype(np.float32))[0]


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
    along = cross(start_before - starts, way_before) / np.minimum(cross(ways, way_before), -_TINY)
    return np.asarray(starts + ways * along[..., None])


def normals(quads: Array) -> Array:
    """For each side, the direction that leads straight out."""
    ways = sides(quads)
    long = np.maximum(lengths(ways), _TINY)[..., None]
    return np.asarray(ways[..., ::-1] * np.array([1, -1], np.float32) / long)


def grown(quad: Array, by: float) -> Array:
    starts = quad + normals(quad) * by
    return meeting_points(starts, starts + sides(quad))


def homography(source: Array, target: Array) -> Array:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def mapped(onto: Array, points: Array) -> Array:
    flat = points.astype(np.float32, copy=False).reshape(-1, 1, 2)
    return (cv2.perspectiveTransform(flat, onto) if len(flat) else flat).reshape(points.shape)


def across(quads: Array, steps: ArrayLike, along: Array) -> Array:
    """Points by step outward, quadrilateral, side and share of the way along that side."""
    starts, ways, outward = (
        np.ascontiguousarray(part, np.float32).view(np.complex64)
        for part in (quads, sides(quads), normals(quads))
    )
    points = starts + ways * along + outward * np.array(steps, np.float32)[:, None, None, None]
    return as_pairs(points)


def as_pairs(points: Array) -> Array:
    """From complex numbers."""
    return np.ascontiguousarray(points, np.complex64)[..., None].view(np.float32)


def upright(quad: Array) -> Array:
    """From the corner at which the side that points most to the right begins."""
    right, down = sides(quad).T
    return np.roll(quad, -int(np.abs(np.arctan2(down, right)).argmin()), axis=0)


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


def plane_of(corners: Array) -> Array:
    """The normal of the plane on which most of these are rectangles, from their corners' rays."""
    normals = _facing(corners)
    usual = np.median(normals, axis=0)
    planes = [usual / np.linalg.norm(usual), *normals[:_MOST_PLANES]]
    return np.asarray(min(planes, key=lambda plane: np.sqrt(shapes_on(plane, corners)[1]).sum()))


def _facing(corners: Array) -> Array:
    """The normal of the plane in which each rectangle lies, from the rays of its corners."""
    top, right, bottom, left = np.cross(corners, corners[:, [1, 2, 3, 0]]).transpose(1, 0, 2)
    normals = np.cross(np.cross(top, bottom), np.cross(left, right))
    return np.asarray(normals / np.linalg.norm(normals, axis=1)[:, None] * np.sign(normals[:, 2:]))


def from_above(normal: Array, size: tuple[int, int], focal_length: float) -> Array:
    """Maps the photo to this plane, at a distance of 1, as if seen from straight above."""
    corners = SQUARE * size
    seen = rays(corners, size, focal_length)
    right = np.cross((0, 1, 0), normal)
    axes = np.stack([right, np.cross(normal, right)], axis=1) / np.linalg.norm(right)
    # The corners of a photo with the horizon in it would lie at no finite place.
    return homography(corners, seen @ axes / np.maximum(seen @ normal, 0.35)[:, None])


def shapes_on(normal: Array, corners: Array) -> tuple[Array, Array]:
    """Laid on this plane: the logarithms of each one's two sides, and its corners' cosines."""
    points = corners / np.maximum(corners @ normal, 0.05)[..., None]
    ways = sides(points)
    long = np.linalg.norm(ways, axis=2)
    cosines = (ways * ways[:, [1, 2, 3, 0]]).sum(2) / (long * long[:, [1, 2, 3, 0]])
    return np.sort(np.log(long[:, :2] + long[:, 2:])), np.abs(np.roll(cosines, 1, axis=1))
