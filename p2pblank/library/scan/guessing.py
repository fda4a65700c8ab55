"""The quadrilaterals that four lines enclose: many guesses at a card, of which most are wrong."""

import cv2
import numpy as np

from p2pblank.library.scan.geometry import SQUARE, Array, cross, homography, normals, where
from p2pblank.library.scan.lines import REACH, Lines

MAX_ASPECT = 4

_TURNS = 10  # how many corners are tried at the end of each line
_SHORTEST_SIDE = 28
_LEAST_EDGE = 0.3
_LEAST_PAPER = 0.6
_SQUARE_ENOUGH = 0.8  # the sine of a corner
_SLACK = 12  # how far past a corner a line's middle may lie
_OPPOSITE_SIDES = 0.35  # the logarithm of their greatest ratio
_PAST_CORNER = 3, 19
_COPY, _PLACE = 3, 50  # pixels
_STRETCHES = np.arange(0.025, 0.21, 0.025)
_PER_PLACE = 20
_MOST_GUESSES = 900


def guesses(lines: Lines, longer_than: float) -> Array:
    """The likeliest few at each place, among those that have a side of this length."""
    first, second, leaves, joins = _corners(lines)
    following = np.full((len(lines.ways), _TURNS), -1)
    following[first, _ranks(first)] = np.arange(len(first))

    # A side runs from one corner to one that follows it. A ring of four sides is a guess.
    start, turn = np.nonzero(following[second] >= 0)
    end = following[second[start], turn]
    length = leaves[end] - joins[start]
    edge, paper = lines.shares(second[start], joins[start], leaves[end])
    is_side = (length > _SHORTEST_SIDE) & (edge > _LEAST_EDGE) & (paper > _LEAST_PAPER)
    start, turn, end = start[is_side], turn[is_side], end[is_side]
    length, edge, paper = length[is_side], edge[is_side], paper[is_side]
    side_from = np.full((len(first), _TURNS), -1)
    side_from[start, turn] = np.arange(len(start))
    rings = np.arange(len(start))[:, None]
    for count in (2, 3, 4):
        onward = side_from[end[rings[:, -1]]]
        fits = onward > rings[:, :1]  # or each ring would be found from all four of its sides
        if count == 3:
            fits &= np.abs(np.log(length[onward] / length[rings[:, :1]])) < _OPPOSITE_SIDES
        if count == 4:
            fits &= end[onward] == start[rings[:, :1]]
        ring, turn = where(fits)
        rings = np.column_stack([rings[ring], onward[ring, turn]])

    longest, shortest = length[rings].max(1), length[rings].min(1)
    rings = rings[(longest > longer_than) & (longest < MAX_ASPECT * shortest)]
    line = second[start[rings]]
    quads = lines.middles[line] + lines.ways[line] * joins[start[rings], None]
    return _best(quads, edge[rings].mean(1) ** 2 * paper[rings].mean(1) ** 4)


def stretched(quads: list[Array]) -> Array:
    """Each with one side moved out by ever more: a drawn line may have been taken for its edge."""
    moves = np.zeros((4, 4, 2))
    for side, outward in enumerate(normals(SQUARE)):
        moves[side, [side, (side + 1) % 4]] = outward
    squares = (SQUARE + moves * _STRETCHES[:, None, None, None]).reshape(-1, 4, 2)
    wider = [cv2.perspectiveTransform(squares, homography(SQUARE, quad)) for quad in quads]
    return np.concatenate(wider).astype(np.float32)


def _corners(lines: Lines) -> tuple[Array, Array, Array, Array]:
    """Pairs of lines that make a right turn, and how far along each they meet."""
    middles, ways = lines.middles, lines.ways
    left = ways[:, ::-1] * np.array([1, -1], np.float32)
    sine = ways @ left.T
    ahead = (middles * left).sum(1) - middles @ left.T
    behind = ahead.T
    is_near = (ahead > -_SLACK) & (ahead < REACH) & (behind > -_SLACK) & (behind < REACH)
    first, second = where(is_near & (sine > _SQUARE_ENOUGH))
    apart, sine = middles[second] - middles[first], sine[first, second]
    leaves, joins = cross(apart, ways[second]) / sine, cross(apart, ways[first]) / sine

    before = lines.shares(first, np.minimum(leaves - _SHORTEST_SIDE, 0), leaves)
    after = lines.shares(second, joins, np.maximum(joins + _SHORTEST_SIDE, 0))
    edge, paper = np.minimum(before, after)
    kept = np.flatnonzero((edge > _LEAST_EDGE) & (paper > _LEAST_PAPER))
    # A card's sides stop at its corner, where the lines of a pattern run on.
    near, far = _PAST_CORNER
    running_on = lines.shares(first[kept], leaves[kept] + near, leaves[kept] + far)[0]
    running_on += lines.shares(second[kept], joins[kept] - far, joins[kept] - near)[0]
    merit = edge[kept] + paper[kept] - running_on / 4
    kept = kept[np.lexsort((-merit, first[kept]))]
    kept = kept[_ranks(first[kept]) < _TURNS]
    return first[kept], second[kept], leaves[kept], joins[kept]


def _best(quads: Array, merit: Array) -> Array:
    """Without near copies, and so that clear cards do not crowd out a faint one elsewhere."""
    spans = np.ptp(quads, axis=1).sum(1)
    quads = quads[np.argsort(-merit * spans**0.3, kind="stable")][: 20 * _MOST_GUESSES]
    boxes = np.hstack([quads.min(1), quads.max(1)]) // _COPY
    quads = quads[np.sort(np.unique(boxes, axis=0, return_index=True)[1])]
    places = (quads.mean(1) // _PLACE) @ (1, 1000)
    by_place = np.argsort(places, kind="stable")
    ranks = np.empty(len(quads), int)
    ranks[by_place] = _ranks(places[by_place])
    return np.asarray(
        quads[np.argsort(ranks, kind="stable")[: (ranks < _PER_PLACE).sum()]][:_MOST_GUESSES]
    )


def _ranks(ordered: Array) -> Array:
    """How many equal values come before each."""
    return np.asarray(np.arange(len(ordered)) - np.searchsorted(ordered, ordered))
