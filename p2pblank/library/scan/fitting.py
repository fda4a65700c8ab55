"""Moves guesses onto the edges next to them, and measures how much each looks like a card."""

from dataclasses import dataclass

import cv2
import numpy as np

from p2pblank.library.scan.geometry import (
    SQUARE,
    Array,
    across,
    grown,
    homography,
    lengths,
    mapped,
    meeting_points,
    normals,
    sides,
)
from p2pblank.library.scan.view import View, sampled

_ALONG = np.linspace(0.03, 0.97, 40, dtype=np.float32)
_FAINTEST_EDGE = 0.022
_FIRM_STEP = 0.12
_PAPER_GRAIN = 0.11
_DEEPEST_SHADOW = 0.65
_USUAL_SHADOW = 0.45
_SAME_TINT = 0.09
_FAINTEST_INK = 0.16
_FAINTEST_STROKE = 0.3
_LEAST_INK = 0.004  # of a card
_DRAWN_COST = 0.7
_USUALLY_BARE = 0.54
_NEARLY_ALL = 0.93
_MOSTLY = 0.65
_BY_THE_MIDDLE, _IN_THE_MIDDLE = 0.15, 0.02  # of its length
_SEAM = 4  # pixels
_FAINTEST_SEAM = 0.013
_RIM = 8  # pixels
_CLEAN_RIM = 0.9
_DIMMEST_PAPER = np.log(130)


@dataclass(frozen=True, eq=False)
class Fit:
    quad: Array
    """In the finest view."""
    shown: float
    """The share of its outline that is in view. The other shares are of that."""
    edge: float
    """The share along which paper ends."""
    margin: float
    """The share that has paper just inside it."""
    drawn: float
    """The share that could be a line of ink, with the same paper beyond it."""
    firm: float
    """The share beyond which it clearly stays darker or lighter, as it does not at a ruled line."""
    even: float
    """The share where the margin is as light as the paper further in, as a stripe seldom is."""
    contrast: float
    """How much lighter the paper is than what lies around."""
    bare: float
    """The share of its inside that is the same paper as its margin. A cloth has little."""
    colour: Array
    """Of its paper: the light, and how far red, green and blue each are from that."""

    @property
    def is_whole(self) -> bool:
        return self.shown > _NEARLY_ALL

    @property
    def merit(self) -> float:
        """From 0 to 1. A card has nearly all of its edge and margin, so a lack counts heavily."""
        outline = self.edge**3 * self.margin**4 * (1 - _DRAWN_COST * self.drawn)
        return outline * min(self.bare / _USUALLY_BARE, 1) ** 2


def fitted(view: View, guesses: Array) -> list[Fit]:
    if not len(guesses):
        return []
    quads = snapped(view, guesses)
    # By index: 0 and 1 lie on the margin, 2 and 3 where a line of ink would, the rest beyond it.
    points = across(quads, [-2.5, -1.5, 0.5, 1.5, 3, 4.5, 7], _ALONG)
    light = sampled(view.light, points)
    in_view = ~np.isnan(light[0] + light[4])
    weights = in_view * lengths(sides(quads))[..., None]

    def share(where: Array) -> Array:
        return np.asarray((where * weights).sum((1, 2)) / np.maximum(weights.sum((1, 2)), 1))

    def usual(values: Array) -> Array:
        """The median of what is in view, for each guess."""
        ordered = np.sort(np.where(in_view, values, np.nan).reshape(len(quads), -1))
        return ordered[np.arange(len(quads)), in_view.sum((1, 2)) // 2, None, None]

    paper = np.maximum(light[0], light[1])
    inner, outer = sampled(view.colours, points[[1, 3]]).transpose(0, 4, 1, 2, 3)
    is_paper = np.minimum(*sampled(view.marks, points[:2])) < _PAPER_GRAIN
    is_paper &= paper > usual(paper) - _DEEPEST_SHADOW
    within = _within(quads)
    inside = sampled(view.light, within)
    is_bare = (sampled(view.marks, within) < _PAPER_GRAIN) & (inside > usual(paper) - _USUAL_SHADOW)
    inside_tints = np.moveaxis(sampled(view.colours, within), -1, 0) - inside
    colour = [usual(paper)]
    for tint, inside_tint in zip(inner - light[1], inside_tints, strict=True):
        colour.append(usual_tint := usual(tint))
        is_paper &= np.abs(tint - usual_tint) < _SAME_TINT
        is_bare &= np.abs(inside_tint - usual_tint) < _SAME_TINT
    # Paper is smooth along its margin, where the checks of a cloth take turns.
    is_paper[..., 1:] &= ~is_paper[..., :-1] | (np.abs(np.diff(paper)) < _PAPER_GRAIN)
    step = np.maximum(np.abs(inner - outer).max(0), paper - light[2])
    has_dipped = paper - light[1:4].min(0) > _FAINTEST_INK
    is_drawn = has_dipped & (np.abs(paper - np.maximum(light[4], light[5])) < _PAPER_GRAIN / 2)
    further = across(quads, [-6, -10, -15], _ALONG)
    is_even = np.abs(sampled(view.light, further) - light[0]) < _FAINTEST_EDGE
    is_even |= sampled(view.marks, further) > _FAINTEST_INK
    measures = (
        in_view.mean((1, 2)),
        share(is_paper & (step > _FAINTEST_EDGE)),
        share(is_paper),
        share(is_drawn),
        share(np.fmin(np.abs(paper - np.maximum(light[3], light[4])) / _FIRM_STEP, 1)),
        share(is_even.mean(0)),
        usual(np.nan_to_num(paper - light[6])).ravel(),
        is_bare.sum((1, 2)) / np.maximum(np.isfinite(inside).sum((1, 2)), 1),
    )
    rows = zip(
        quads * view.scale, *np.array(measures).tolist(), np.hstack(colour)[..., 0], strict=True
    )
    return [Fit(*row) for row in rows]


def usual_colour(cards: list[Fit]) -> Array:
    return np.asarray(np.median([card.colour for card in cards], axis=0))


def is_all_card(view: View) -> bool:
    """Whether the view is of written paper from edge to edge, as a scan or a close crop is."""
    whole = SQUARE * view.size
    (rim,) = fitted(view, grown(whole, -_RIM)[None])
    is_bright = np.median(view.light) > _DIMMEST_PAPER
    return bool(is_bright and rim.margin > _CLEAN_RIM and _covers(view.marks, whole, _FAINTEST_INK))


def is_frame(view: View, quad: Array) -> bool:
    """Whether ink runs along most of it, as no shadow does on all sides."""
    marks = np.fmax.reduce(sampled(view.marks, across(quad[None], [-6, -3, 0, 3, 6], _ALONG)))
    return bool((marks > 2 * _FAINTEST_INK).mean() > _MOSTLY)


def has_seam(view: View, quad: Array) -> bool:
    """Whether a faint straight line halves it, as where two cards meet. Ruled lines are many."""
    for turned in (quad, np.roll(quad, 1, axis=0)):
        length = np.linalg.norm(turned[3] - turned[0])
        rows = np.arange(-_BY_THE_MIDDLE * length, _BY_THE_MIDDLE * length)
        grid = np.stack(np.meshgrid(_ALONG, 0.5 + rows / length), axis=-1)
        points = mapped(homography(SQUARE, turned), grid)
        light = sampled(view.light, points)
        is_step = np.abs(np.sort(light[2:] - light[:-2])[:, len(_ALONG) // 2]) > _FAINTEST_SEAM
        if not is_step.any():
            continue
        places = rows[1:-1] / (_IN_THE_MIDDLE * length + _SEAM)
        lines = places[is_step & _is_faint(sampled(view.marks, points))]
        seams = places[is_step & _is_faint(light.max(0) - light)]  # not where a painted shape ends
        is_ruled = (lines < -1).any() and (lines > 1).any()
        if (np.abs(seams) < 1).any() and not is_ruled:
            return True
    return False


def _is_faint(depths: Array) -> Array:
    """For each row but the outer two, whether nothing as dark as ink runs along or beside it."""
    deepest = cv2.dilate(depths, np.ones((2 * _SEAM + 1, 1)))
    return np.asarray(np.median(deepest[1:-1], axis=1) < _USUAL_SHADOW)


def has_strokes(view: View, quad: Array) -> bool:
    return _covers(view.ink, quad, _FAINTEST_STROKE)


def has_ink(view: View, quad: Array) -> bool:
    """Strokes, broad marks or solid shapes. The pattern of a cloth may pass for the last two."""
    if _covers(view.ink, quad, 0) or _covers(view.marks, quad, _FAINTEST_STROKE):
        return True
    # A solid shape is too broad for a mark, but in some colour it is darker than any shadow.
    colours = _face(view.colours, quad, 24).reshape(-1, 3).T.copy()
    depth = np.sort(colours)[:, -colours.shape[1] // 10, None] - colours
    return bool((depth.max(0) > _DEEPEST_SHADOW).mean() > _LEAST_INK)


def _covers(marks: Array, quad: Array, depth: float) -> bool:
    return bool(np.count_nonzero((face := _face(marks, quad)) > depth) > _LEAST_INK * face.size)


def _face(image: Array, quad: Array, size: int = 96) -> Array:
    """What lies well within it."""
    return cv2.warpPerspective(image, homography(quad, (SQUARE * 1.16 - 0.08) * size), (size, size))


def _within(quads: Array) -> Array:
    """A grid of points over each guess."""
    steps = np.linspace(0.05, 0.95, 11, dtype=np.float32)
    right, down = np.meshgrid(steps, steps)
    left, up = 1 - right, 1 - down
    weights = np.stack([left * up, right * up, right * down, left * down], axis=-1)
    return np.asarray(weights @ quads[:, None].astype(np.float32))


def snapped(view: View, quads: Array) -> Array:
    """Each side becomes the line that best fits the steepest falls of light across it."""
    light = sampled(view.light, across(quads, [-2.5, -1.5, -0.5, 0.5, 1.5, 2.5], _ALONG))
    falls = np.fmax(light[:-1] - light[1:], 0) ** 2
    offsets = np.tensordot(np.arange(-2, 3, dtype=np.float32), falls, 1) / (falls.sum(0) + 1e-4)
    weights = np.minimum(falls.sum(0) / _FAINTEST_EDGE**2, 1) + 0.05
    basis = np.stack([1 - _ALONG, _ALONG], axis=1)
    normal = (weights @ (basis[:, :, None] * basis[:, None]).reshape(-1, 4)).reshape(-1, 4, 2, 2)
    moves = np.linalg.solve(normal, ((weights * offsets) @ basis)[..., None])
    outward = normals(quads)
    starts, ends = quads + outward * moves[:, :, 0], quads + sides(quads) + outward * moves[:, :, 1]
    return meeting_points(starts, ends)
