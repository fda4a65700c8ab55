"""The straight lines along which paper may end, however faint or broken they are."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from p2pblank.library.scan.geometry import Array, where
from p2pblank.library.scan.view import View, sampled

REACH = 280
"""How many pixels a line is followed each way from its middle."""

_STRIDE = 2
_MOST_LINES = 1200
_FAINTEST_STEP = 0.014
_PAPER_GRAIN = 0.16
_DEEPEST_SHADOW = 1.3
_HEADINGS = 120
_CELL = 48, 2  # the length and width of the strips for which points vote
_FEWEST_VOTES = 15
_LOYAL = 0.45  # the share of a strip's voters that must like no other better
_SECTORS = 16
_SECTOR_SLACK = 0.2  # radians
_PARALLEL = 0.997  # a cosine
_SAME_LINE = 75, 1.2  # how far apart its pieces may lie, along and across
_LAST_STRETCH = 30  # pixels before the end of the view
_RUNS_OUT = 0.5, 0.85  # the edge and the paper that this stretch needs


@dataclass(frozen=True, eq=False)
class Lines:
    """Each has the paper on its right, so that a card's sides follow each other clockwise."""

    middles: Array
    ways: Array
    totals: Array
    """For each line and step along it, how much edge and how much paper it has passed."""

    def shares(self, lines: Array, start: Array, end: Array) -> Array:
        """Of these stretches, the share along an edge and the share that has paper beside it."""
        first, last = (
            np.clip((at + REACH) / _STRIDE, 0, 2 * REACH // _STRIDE).astype(int)
            for at in (start, end)
        )
        passed = self.totals[:, lines, last] - self.totals[:, lines, first]
        return np.asarray(passed / np.maximum(last - first, 1))


def lines_in(view: View) -> Lines:
    is_paper = view.marks < _PAPER_GRAIN
    is_paper &= view.light > np.quantile(view.light[::4, ::4], 0.99) - _DEEPEST_SHADOW
    points, headings = _edge_points(view, is_paper.astype(np.float32))
    middles, ways = _distinct(*_voted(points, headings, view.size))

    # For each pixel, one bit for each sector in which an edge next to it heads.
    edges = np.zeros(is_paper.shape, np.uint16)
    x, y = points.astype(int).T
    bits = (1 << _sector(headings - _SECTOR_SLACK)) | (1 << _sector(headings + _SECTOR_SLACK))
    np.bitwise_or.at(edges, (y, x), bits.astype(np.uint16))
    edges |= np.roll(edges, 1, 0) | np.roll(edges, -1, 0)
    edges |= np.roll(edges, 1, 1) | np.roll(edges, -1, 1)
    paper = cv2.dilate(is_paper.astype(np.uint8), np.ones((3, 3), np.uint8))

    lines = _followed(middles, ways, edges, paper)
    beyond = _followed(*_closing(lines, view.size), edges, paper)
    return Lines(
        np.concatenate([lines.middles, beyond.middles]),
        np.concatenate([lines.ways, beyond.ways]),
        np.concatenate([lines.totals, beyond.totals], axis=1),
    )


def _right(ways: Array) -> Array:
    return np.stack([-ways[..., 1], ways[..., 0]], axis=-1)


def _unit(headings: Array) -> Array:
    return np.stack([np.cos(headings), np.sin(headings)], axis=-1).astype(np.float32)


def _sector(headings: Array) -> Array:
    return np.asarray(np.floor(headings * _SECTORS / (2 * np.pi)).astype(int) % _SECTORS)


def _edge_points(view: View, is_paper: Array) -> tuple[Array, Array]:
    """A faint edge counts in both directions, for the card may be the darker side of it."""
    # Taking off the ground hides the soft edge of a shadow, but not the sharp one of a card.
    ground = cv2.blur(cv2.dilate(view.light, np.ones((3, 3), np.uint8)), (11, 11))
    detail = view.colours - cv2.merge([ground] * 3)
    dx, dy = (cv2.Sobel(detail, -1, *way, scale=250).astype(np.int16) for way in ((1, 0), (0, 1)))
    y, x = where(cv2.Canny(dx, dy, 700 * _FAINTEST_STEP, 1200 * _FAINTEST_STEP, L2gradient=True))
    dx, dy = dx[y, x].astype(np.float32), dy[y, x].astype(np.float32)
    strongest = np.arange(len(x)), (dx * dx + dy * dy).argmax(1)
    headings = np.arctan2(-dx[strongest], dy[strongest])
    headings = np.concatenate([headings, headings + np.pi])
    points = np.tile(np.stack([x, y], axis=1).astype(np.float32), (2, 1))
    inward = 2 * _right(_unit(headings))
    rise = sampled(view.light, points - inward) - sampled(view.light, points + inward)
    is_kept = (sampled(is_paper, points + inward) > 0.4) & (rise < _PAPER_GRAIN)
    return points[is_kept], headings[is_kept]


def _voted(points: Array, headings: Array, size: tuple[int, int]) -> tuple[Array, Array]:
    """A Hough transform over short strips: the middles and ways of those that win, best first."""
    near = np.rint(headings * _HEADINGS / (2 * np.pi)).astype(np.int32)[:, None]
    turns = (near + np.arange(-3, 4, dtype=np.int32)) % _HEADINGS
    cos, sin = (way[turns] for way in _unit(np.arange(_HEADINGS) * 2 * np.pi / _HEADINGS).T)
    x, y = (points - np.array(size, np.float32) / 2).T[..., None]
    radius = math.hypot(*size) / 2
    along, across = (x * cos + y * sin + radius) / _CELL[0], (y * cos - x * sin + radius) / _CELL[1]
    rows, columns = (int(2 * radius / side) + 2 for side in _CELL)
    # Two grids, half a cell apart, so that no line is lost on the border between cells.
    cells = np.hstack(
        [
            ((2 * turns + grid) * rows + (along + grid / 2).astype(np.int32)) * columns
            + (across + grid / 2).astype(np.int32)
            for grid in (0, 1)
        ]
    )
    votes = np.bincount(cells.ravel(), minlength=1)
    favourites = cells[np.arange(len(cells)), votes[cells].argmax(1)]
    winners, loyal = np.unique(favourites, return_counts=True)
    winners = winners[(votes[winners] >= _FEWEST_VOTES) & (loyal > _LOYAL * votes[winners])]
    winners = winners[np.argsort(-votes[winners], kind="stable")][: 3 * _MOST_LINES]

    rank = np.full(len(votes), -1, np.int16)
    rank[winners] = np.arange(len(winners))
    voter, choice = where(rank[cells] >= 0)
    line, at = rank[cells[voter, choice]], points[voter].astype(float)
    middles = np.stack([np.bincount(line, part) / votes[winners] for part in at.T], axis=1)
    x, y = (at - middles[line]).T
    ways = _unit(np.arctan2(np.bincount(line, 2 * x * y), np.bincount(line, x * x - y * y)) / 2)
    voted = _unit(winners // (2 * rows * columns) * 2 * np.pi / _HEADINGS)
    return middles.astype(np.float32), ways * np.sign((ways * voted).sum(1, keepdims=True))


def _distinct(middles: Array, ways: Array) -> tuple[Array, Array]:
    """Joins the pieces of one line, which also makes its direction surer."""
    rights = _right(ways)
    across = rights @ middles.T
    across -= (rights * middles).sum(1, keepdims=True)
    first, second = where(np.abs(across, out=across) < _SAME_LINE[1])
    apart = middles[second] - middles[first]
    along = (apart * ways[first]).sum(1)
    is_same = (np.abs(along) < _SAME_LINE[0]) & ((ways[first] * ways[second]).sum(1) > _PARALLEL)
    is_kept = np.ones(len(ways), bool)
    for better, worse in zip(first[is_same].tolist(), second[is_same].tolist(), strict=True):
        if better < worse and is_kept[better]:
            is_kept[worse] = False
    joined = ways * 30**2
    np.add.at(joined, first[is_same], (apart * along[:, None])[is_same])
    joined /= np.linalg.norm(joined, axis=1, keepdims=True)
    return middles[is_kept][:_MOST_LINES], joined[is_kept][:_MOST_LINES]


def _followed(middles: Array, ways: Array, edges: Array, paper: Array) -> Lines:
    """What is out of view gets the benefit of the doubt."""
    steps = np.arange(-REACH, REACH, _STRIDE, dtype=np.float32)

    def along(image: Array, starts: Array, outside: int) -> Array:
        if not len(starts):
            return np.zeros((0, len(steps)), image.dtype)
        x, y = (starts[:, n, None] + ways[:, n, None] * steps for n in (0, 1))
        return cv2.remap(image, x, y, cv2.INTER_NEAREST, borderValue=[outside])

    bit = 1 << _sector(np.arctan2(ways[:, 1:], ways[:, :1])).astype(np.uint16)
    seen = [along(edges, middles, 0xFFFF) & bit > 0, along(paper, middles + 2 * _right(ways), 1)]
    return Lines(middles, ways, np.pad(np.cumsum(seen, 2, np.int16), ((0, 0), (0, 0), (1, 0))))


def _closing(lines: Lines, size: tuple[int, int]) -> tuple[Array, Array]:
    """Where an edge runs out of view, a line across it stands in for the side that is cut off."""
    middles, turned = [], []
    for sign in (1, -1):
        ways = sign * lines.ways
        room = np.where(ways > 0, size - lines.middles, lines.middles)
        out = (room / np.maximum(np.abs(ways), 1e-6)).min(1)
        stretch = np.sort([sign * out, sign * np.minimum(out - _LAST_STRETCH, 0)], axis=0)
        edge, paper = lines.shares(np.arange(len(out)), *stretch)
        leaves = (out < REACH - 10) & (edge > _RUNS_OUT[0]) & (paper > _RUNS_OUT[1])
        middles.append((lines.middles + ways * (out[:, None] + 3))[leaves])
        turned.append(_right(ways)[leaves])
    return np.concatenate(middles).astype(np.float32), np.concatenate(turned)
