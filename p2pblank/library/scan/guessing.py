"""Rough guesses at cards: rectangles slid over the photo at every angle, on a coarse grid.

A rectangle scores for edges along its sides, paper just inside them, and paper all over it.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from p2pblank.library.scan.geometry import SQUARE, Array, as_pairs, mapped
from p2pblank.library.scan.view import View, sampled, square

Shape = tuple[int, int]

_ANGLES = np.radians(np.arange(0, 90, 11.25))
_ASKEW = np.radians(13)  # how far an edge may head off a side
_FULL = 50  # the score of a perfect side, and of a perfect inside
_UNSEEN = 0.72
_DRAWN_COST = 0.65
_PAPER_ALONE = 0.4
_LEAST_SCORE = 3 * _FULL
_WRITTEN = np.interp(np.arange(256), (0, 3), (60, 255)).astype(np.uint8)
_MARGIN = 2  # cells
_SAME_PLACE = 0.17  # of the diagonal
_APART = square(5)


def guesses(view: View, onto: Array, shapes: Sequence[Shape], border: int) -> tuple[Array, Array]:
    """The best at each place, and their scores.

    `onto` maps the view to a grid, in whose cells the shapes are measured. A rectangle may reach
    out of view by `border` cells.
    """
    outline = mapped(onto, SQUARE * view.size)
    pixels = np.sqrt(np.prod(view.size) / cv2.contourArea(outline))  # to a cell
    bare = view.paper * (1 - _DRAWN_COST * view.ink)
    paper = cv2.blur(cv2.convertScaleAbs(bare, alpha=_FULL), (int(pixels / 2 + 1),) * 2)
    inked = cv2.blur(cv2.convertScaleAbs(view.ink * view.paper, alpha=255), (int(pixels + 1),) * 2)
    points = mapped(onto, as_pairs(view.edges))
    headings = np.arctan2(*(mapped(onto, as_pairs(view.edges + view.ways)) - points).T[::-1])
    weights = 1 - _DRAWN_COST * sampled(view.ink, as_pairs(view.edges - 1j * view.ways))
    weights = np.nan_to_num(weights)
    quads, scores = [], []
    for angle in _ANGLES:
        turn = np.eye(3)
        turn[:2] = cv2.getRotationMatrix2D((0, 0), np.degrees(angle), 1)
        turned = mapped(turn, outline)
        turn[:2, 2] = border + 1 - turned.min(0)
        width, height = np.ptp(turned, axis=0).astype(int) + 2 * border + 3
        grid = cv2.warpPerspective(
            paper, turn @ onto, (width, height), flags=cv2.INTER_NEAREST, borderValue=[255]
        )
        ink = cv2.warpPerspective(inked, turn @ onto, (width, height), flags=cv2.INTER_NEAREST)
        quarters = (headings - np.float32(angle)) / np.float32(np.pi / 2)
        side = np.rint(quarters)
        along = np.flatnonzero(np.abs(quarters - side) < _ASKEW / (np.pi / 2))
        x, y = np.rint(mapped(turn, points[along])).astype(int).T
        cells = (side[along].astype(int) % 4 * height + y) * width + x
        edges = np.bincount(cells, weights[along], 4 * grid.size).astype(np.uint8)
        found, score = _peaks(_evidence(grid, edges.reshape(4, height, width), pixels), ink, shapes)
        quads.append(mapped(np.linalg.inv(turn @ onto), found))
        scores.append(score)
    return np.concatenate(quads), np.concatenate(scores)


def _evidence(paper: Array, edges: Array, pixels: float) -> list[Array]:
    """How much each cell looks like a card's top, right, bottom and left side, and its inside."""
    is_unseen = paper > _FULL
    paper[is_unseen] = _UNSEEN * _FULL
    worth = np.interp(np.arange(256), (0, 0.7 * pixels), (_PAPER_ALONE * 255, 255))
    maps = []
    for side, inward in enumerate((-1, 1, 1, -1)):
        axis = side % 2
        near = cv2.dilate(edges[side], np.ones((1, 3) if axis else (3, 1), np.uint8))
        margin = np.roll(paper, inward * _MARGIN, axis)
        maps.append(cv2.multiply(cv2.LUT(near, worth.astype(np.uint8)), margin, scale=1 / 255))
        maps[-1][is_unseen] = _UNSEEN * _FULL
    return [*maps, paper]


def _peaks(evidence: list[Array], ink: Array, shapes: Sequence[Shape]) -> tuple[Array, Array]:
    """The shapes that score more than any other with its middle nearby."""
    top, right, bottom, left, paper = evidence
    widths, heights = map(set, zip(*shapes, strict=True))
    level = {n: (cv2.blur(top, (n, 1)), cv2.blur(bottom, (n, 1))) for n in widths}
    upright = {n: (cv2.blur(left, (1, n)), cv2.blur(right, (1, n))) for n in heights}
    middle = (min(widths | heights),) * 2
    inside = cv2.multiply(
        cv2.blur(paper, middle), cv2.LUT(cv2.blur(ink, middle), _WRITTEN), scale=1 / 255
    )
    best = np.zeros(paper.shape, np.uint16)  # the score in the high byte, the shape in the low
    for number, (width, height) in enumerate(shapes):
        x, y = width // 2, height // 2
        if 2 * y >= paper.shape[0] or 2 * x >= paper.shape[1]:
            continue
        (top, bottom), (left, right) = level[width], upright[height]
        score = top[: -2 * y, x:-x] + bottom[2 * y :, x:-x] + inside[y:-y, x:-x]
        score += left[y:-y, : -2 * x] + right[y:-y, 2 * x :]
        np.maximum(best[y:-y, x:-x], score * np.uint16(256) + number, out=best[y:-y, x:-x])
    peaks = np.flatnonzero((best == cv2.dilate(best, _APART)) & (best > _LEAST_SCORE * 256))
    scores, numbers = np.divmod(best.ravel()[peaks], 256)
    middles = np.stack(np.unravel_index(peaks, best.shape)[::-1], axis=1)
    return middles[:, None] + (SQUARE - 0.5) * np.array(shapes)[numbers, None], scores


def distinct(quads: Array, scores: Array, most: int) -> Array:
    """The best, without those that lie nearly where a better one does."""
    quads = quads[np.argsort(scores, kind="stable")[::-1]][: 30 * most]
    middles = quads.mean(1) @ (1, 1j)
    reach = _SAME_PLACE * np.linalg.norm(quads[:, 0] - quads[:, 2], axis=1)
    kept: list[int] = []
    is_free = np.ones(len(quads), bool)
    while is_free.any() and len(kept) < most:
        kept.append(n := int(is_free.argmax()))
        is_free &= np.abs(middles - middles[n]) > reach[n]
    return quads[kept]
