"""From a rough guess to exact ones: each side moves onto the likeliest lines near it."""

from functools import cache

import numpy as np

from p2pblank.library.scan.geometry import Array, across, meeting_points, normals, sides
from p2pblank.library.scan.view import View, sampled

_REACH = 20  # pixels each way
_OFFSETS = np.arange(-_REACH, _REACH + 1, dtype=np.float32)
_SLANTS = np.arange(-9, 10, dtype=np.float32)  # how far one end moves out, and the other in
_ENDS = np.array([-1, 1], np.float32)
_ALONG = np.linspace(0.08, 0.92, 24, dtype=np.float32)
_CLEAR_STEP = 0.02
_PAPER_GRAIN = 0.13
_INSIDE = slice(4, _REACH - 4, 3)
_SAME_TINT = 0.05
_FALL_BONUS = -0.05, 0.22
_SOFT = 0.35
_DRAWN_COST = 0.7
_PAPER_ALONE, _UNSEEN = 0.4, 0.6
_LINE = 4  # pixels of a drawn line, which may be crossed at no cost
_OFF_PAPER = 0.08  # the cost of each pixel that a line lies beyond the paper
_FAR = 0.45  # the cost of lying at the end of the reach
_CHOICES = 3
_NEARLY_AS_GOOD = 0.55


def variants(view: View, quads: Array) -> Array:
    """Each with all sides on their best lines, and with one side at a time on a next best."""
    scores = _evidence(view, quads).reshape(4 * len(quads), -1) @ _lines()
    scores = scores.reshape(len(quads), 4, len(_OFFSETS), len(_SLANTS))
    slants, scores = _SLANTS[scores.argmax(3)], scores.max(3)
    moves, losses, highest = [], [], scores.max(2)
    for _ in range(_CHOICES):
        best = scores.argmax(2)[..., None]
        moves.append(_OFFSETS[best] + np.take_along_axis(slants, best, 2) * _ENDS)
        losses.append(highest - scores.max(2))
        scores[np.abs(_OFFSETS - _OFFSETS[best]) < 3] = -np.inf
    mixes = [moves[0]] + [
        np.where(is_other[:, None], other, moves[0])
        for other in moves[1:]
        for is_other in np.eye(4)
    ]
    outward = np.array(mixes)[..., None] * normals(quads)[:, :, None]
    mixed = meeting_points(quads + outward[..., 0, :], quads + sides(quads) + outward[..., 1, :])
    return np.concatenate([quads, mixed[0], mixed[1:][np.hstack(losses[1:]).T < _NEARLY_AS_GOOD]])


def _evidence(view: View, quads: Array) -> Array:
    """By guess, side, offset and place along the side: how much paper seems to end there."""
    points = across(quads, np.arange(-_REACH - 2, _REACH + 3), _ALONG)
    colours = np.moveaxis(sampled(view.colours, points), -1, 0).copy()
    light, ink = colours.mean(0), sampled(view.ink, points)
    is_bare = sampled(view.marks, points[:-4]) < _PAPER_GRAIN
    paper = sampled(view.paper, points[:-4])
    for tint in colours[::2, :-4] - light[:-4]:
        off = np.abs(tint - _usual(tint[_INSIDE], is_bare[_INSIDE]))
        paper *= (off < _SAME_TINT) | (ink[:-4] > 0.5)
    # Only where the step is steepest, so that a soft edge is no wider than a sharp one.
    step = np.abs(colours[:, 1:-3] - colours[:, 3:-1]).max(0)
    wide = np.abs(colours[:, :-4] - colours[:, 4:]).max(0)
    fall = light[1:-3] - np.maximum(light[3:-1], light[4:])  # past a ruled line it is light again
    edge = np.clip((step - _SOFT * wide) / _CLEAR_STEP, 0, 1) + np.clip(fall, *_FALL_BONUS)
    edge *= 1 - _DRAWN_COST * np.maximum(ink[3:-1], ink[4:])
    evidence = np.nan_to_num((edge + _PAPER_ALONE) * paper * is_bare, nan=_UNSEEN)
    is_off = np.maximum(paper[_LINE:], paper[:-_LINE]) < 0.5
    evidence[_LINE:] -= _OFF_PAPER * np.cumsum(is_off, axis=0, dtype=np.float32)
    evidence -= _FAR * (_OFFSETS[:, None, None, None] / _REACH) ** 2
    return np.transpose(evidence, (1, 2, 0, 3))


def _usual(values: Array, where: Array) -> Array:
    """For each guess, the median of the values that count."""
    count = where.sum((0, 2, 3))
    ordered = np.sort(np.where(where, values, np.inf).swapaxes(0, 1).reshape(len(count), -1))
    middle: Array = ordered[np.arange(len(count)), count // 2, None, None]
    return np.nan_to_num(middle, posinf=0)


@cache
def _lines() -> Array:
    """A Hough transform as a matrix: each point's weight in each line, by offset and slant."""
    at = _OFFSETS[:, None] + (2 * _ALONG - 1)[:, None, None] * _SLANTS
    weights = np.maximum(1 - np.abs(_OFFSETS[:, None, None, None] - at), 0) / len(_ALONG)
    return np.asarray(weights.reshape(len(_OFFSETS) * len(_ALONG), -1))
