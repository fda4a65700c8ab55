"""One card out of a photo: straightened, evenly lit, on white paper."""

import cv2
import numpy as np
from PIL import Image

from p2pblank.errors import Problem
from p2pblank.library.scan.geometry import SQUARE, Array, area, homography, true_aspect
from p2pblank.library.scan.model import PICTURE_SIDE, Corners, Photo
from p2pblank.library.scan.view import square

_TRIM = 0.012  # of the longest side, all round, so that no table shows
_MAX_ASPECT = 10
_COARSE = 6  # the light is judged at this fraction of the size
_WIDEST_STROKE = square(7)
_DEEPEST_SHADOW = 0.4
_SAME_TINT = 0.13
_TONES = np.interp(np.arange(256), (25, 170, 236), (0, 165, 255)).round().astype(np.uint8)
"""Makes black of the darkest ink and white of the paper's grain, and keeps what lies between."""


def cut_out(photo: Photo, corners: Corners, turns: int) -> Image.Image:
    card = _straightened(photo, _checked(corners) * photo.image.size)
    card = cv2.LUT(cv2.divide(card, _bare_paper(card), scale=255), _TONES)
    return Image.fromarray(np.rot90(card, -turns))


def _checked(corners: Corners) -> Array:
    quad = np.array(corners, np.float32)
    is_near = quad.shape == (4, 2) and (np.abs(quad - 0.5) <= 1).all()
    if not (is_near and cv2.isContourConvex(quad) and area(quad) > 1e-4):
        raise Problem("These corners do not enclose a card.", "Put one on each of its corners.")
    is_mirrored = cv2.contourArea(quad, oriented=True) < 0
    return quad[[0, 3, 2, 1]] if is_mirrored else quad


def _straightened(photo: Photo, quad: Array) -> Array:
    aspect = true_aspect(quad, photo.image.size, photo.focal_length)
    aspect = min(max(aspect, 1 / _MAX_ASPECT), _MAX_ASPECT)
    size = np.array([min(aspect, 1), min(1 / aspect, 1)]) * PICTURE_SIDE
    low = np.clip(quad.min(0), 0, np.subtract(photo.image.size, 1)).astype(int)
    high = np.clip(quad.max(0), low + 1, photo.image.size).astype(int)
    # Warping only samples, so thin lines of a much larger card would break up.
    shrink = max(1, round(float(np.sqrt(area(quad) / size.prod()))))
    part = photo.image.reduce(shrink, (*low, *high))
    target = SQUARE * size + (2 * SQUARE - 1) * _TRIM * size.max() * size / size.mean()
    return cv2.warpPerspective(
        np.asarray(part),
        homography((quad - low) / shrink - 0.5, target - 0.5),
        size.round().astype(int).tolist(),
        borderMode=cv2.BORDER_REPLICATE,
    )


def _bare_paper(card: Array) -> Array:
    """The card as it would look in this light with nothing drawn on it."""
    small = cv2.resize(card, None, fx=1 / _COARSE, fy=1 / _COARSE)
    closed = cv2.morphologyEx(cv2.medianBlur(small, 3), cv2.MORPH_CLOSE, _WIDEST_STROKE)
    paper = closed.astype(np.float32) + 1
    return cv2.resize(cv2.convertScaleAbs(_filled(paper, _is_paper(paper))), card.shape[1::-1])


def _is_paper(colours: Array) -> Array:
    """A shadow keeps the tint of the margin and some of its light. A filled shape does not."""
    red, green, blue = cv2.split(np.log(colours))
    light, tint = (red + green + blue) / 3, np.stack([red - green, blue - (red + green) / 2])
    margin = np.ones(light.shape, bool)
    margin[3:-3, 3:-3] = False
    brightest = np.quantile(light[margin], 0.8)
    is_lit = light > brightest + np.log(_DEEPEST_SHADOW)
    usual = np.median(tint[:, margin & is_lit], axis=1)
    is_paper = is_lit & (np.abs(tint - usual[:, None, None]).max(0) < _SAME_TINT)
    # The blurred rim of a shape is no paper either.
    return cv2.erode(is_paper.astype(np.float32), square(3))


def _filled(colours: Array, known: Array) -> Array:
    """Spreads the known colours into the gaps, from ever coarser copies."""
    if known.all() or not known.any():
        return colours
    weight = cv2.pyrDown(known)
    coarse = cv2.pyrDown(colours * known[..., None]) / np.maximum(weight, 1e-9)[..., None]
    coarse = _filled(coarse, (weight > 0).astype(np.float32))
    return np.where(known[..., None], colours, cv2.resize(coarse, known.shape[::-1]))
