"""Seeded photos of cards on a table, with the true corners of each, for tests and benchmarks."""

from collections import Counter
from dataclasses import dataclass
from io import BytesIO

import cv2
import numpy as np
from PIL import Image

from p2pblank.errors import Problem
from p2pblank.library.scan import find_cards, open_photo
from tests.support import paper
from tests.support.paper import clouds, pick

SQUARE = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)])
WELL_CUT = 0.03
"""How far a corner may be from its place, as a share of the card's diagonal."""

_BARELY = 0.2
_TABLE_DOTS = 1200
_FOCAL_LENGTH = 0.6  # of the diagonal: a phone's main camera


@dataclass(frozen=True)
class Shot:
    jpeg: bytes
    cards: list
    """The corners of each, in pixels."""
    size: tuple

    def corners(self, found):
        return np.float32(found.corners) * np.float32(self.size)

    def is_well_cut(self, card, found):
        corners = self.corners(found)
        off = min(np.hypot(*(np.roll(corners, n, 0) - card).T).max() for n in range(4))
        return off <= WELL_CUT * np.hypot(*(card[0] - card[2]))

    def covered(self, card, found):
        """The share of what shows of the card that lies within the found corners."""
        shown, part = cv2.intersectConvexConvex(card, SQUARE * np.float32(self.size))
        return cv2.intersectConvexConvex(part, self.corners(found))[0] / shown


def tally(shots):
    """A card that is not well cut is "pointed out" if a find with a doubt covers most of it.

    A find is "false" if it covers most of no card. Cards that barely show are not counted.
    """
    counts = Counter()
    for shot in shots:
        try:
            finds = find_cards(open_photo(shot.jpeg))
        except Problem:
            finds = []
        frame = SQUARE * np.float32(shot.size)
        shown = [(cv2.intersectConvexConvex(card, frame)[0], card) for card in shot.cards]
        cards = [card for area, card in shown if area > _BARELY * cv2.contourArea(card)]
        for card in cards:
            counts["cards"] += 1
            if any(shot.is_well_cut(card, found) for found in finds):
                counts["well cut"] += 1
            elif any(found.doubt and shot.covered(card, found) > 0.5 for found in finds):
                counts["pointed out"] += 1
        counts["false"] += sum(all(shot.covered(c, found) <= 0.5 for c in cards) for found in finds)
    return counts


def encoded(image, kind="JPEG", **options):
    file = BytesIO()
    (Image.fromarray(image) if isinstance(image, np.ndarray) else image).save(file, kind, **options)
    return file.getvalue()


def table_photo(seed, surface, layout="apart", count=None, size=(2000, 1500)):
    """`layout` is "apart", "touching" (the cards lie in pairs) or "cut off" (the last column)."""
    rng = np.random.default_rng([seed, *surface.encode()])
    count = pick(rng, [1, 2, 4, 6, 9, 12, 15, 18, 20]) if count is None else count
    cards, extent = _laid_out(rng, count, layout)
    if (extent[0] < extent[1]) != (size[0] < size[1]):
        size = size[::-1]
    camera = _camera(rng, cards, extent, size)
    if layout == "cut off":
        last = max((_seen(camera, card) for card in cards), key=lambda card: card[:, 0].mean())
        shift = size[0] - last[:, 0].mean() - np.ptp(last[:, 0]) * rng.uniform(-0.1, 0.3)
        camera = np.array([(1, 0, shift), (0, 1, 0), (0, 0, 1)]) @ camera
    image = _table(rng, surface, camera, extent, size)
    _clutter(rng, image)
    colour = pick(rng, paper.PASTELS if rng.random() < 0.1 else paper.WHITES)
    shadow = rng.normal(0, 0.5, 2), rng.uniform(0.1, 0.4)
    for card in cards:
        face = paper.card(rng, np.hypot(*(card[[1, 3]] - card[0]).T), colour)
        _lay(rng, image, face, _seen(camera, card), *shadow)
    return Shot(_exposed(rng, image), [_seen(camera, card) for card in cards], size)


def scanned_card(seed):
    """A picture that is all card, as a scanner or a close crop gives."""
    rng = np.random.default_rng(seed)
    face = paper.card(rng, pick(rng, paper.SIZES_MM), pick(rng, paper.WHITES))
    face = cv2.resize(face, None, fx=2, fy=2)
    size = face.shape[1::-1]
    jpeg = _exposed(rng, np.float32(face)) if seed % 2 else encoded(face, quality=90)
    return Shot(jpeg, [SQUARE * np.float32(size)], size)


def _turn(angle):
    return np.array([(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))])


def _seen(camera, points):
    return cv2.perspectiveTransform(np.float32([points]), camera)[0]


def _laid_out(rng, count, layout):
    """Corners in millimetres about the origin, and the extent of them all."""
    usual, disorder = np.array(pick(rng, paper.SIZES_MM)), pick(rng, [0.02, 0.1, 0.25, 0.8])
    sideways, gap, groups = pick(rng, [0, 0, 0.3, 1]), rng.uniform(4, 25), []
    for _ in range(count // 2 if layout == "touching" else count):
        size = usual * rng.uniform(0.96, 1.04, 2)
        group = [(SQUARE - 0.5) * size]
        if layout == "touching":
            abutting = group[0] + size * (0, 1) + (pick(rng, [0, rng.uniform(0, 30)]), 0)
            overlapping = group[0] @ _turn(rng.normal(0, 0.3)) + size * rng.uniform(0.5, 0.75, 2)
            group.append(pick(rng, [abutting, overlapping]))
        angle = rng.normal(0, disorder) + (rng.random() < sideways) * np.pi / 2
        groups.append(np.array(group) @ _turn(angle))
    if not groups:
        return [], np.array([500, 375])
    boxes = [np.ptp(group, axis=(0, 1)) + gap for group in groups]
    across = max(1, round(np.sqrt(len(groups) * 1.33 * np.divide(*np.mean(boxes, 0)[::-1]))))
    cards, at, bottom = [], np.zeros(2), 0
    for n, (group, box) in enumerate(zip(groups, boxes, strict=True)):
        if n % across == 0:
            at = np.array([0.0, bottom])
        cards += list(group - group.min((0, 1)) + at)
        at, bottom = at + box * (1, 0), max(bottom, at[1] + box[1])
    extent = np.ptp(cards, axis=(0, 1))
    return [card - extent / 2 for card in cards], extent


def _camera(rng, cards, extent, size):
    """From the table to the photo: tilted by up to 30 degrees, with every card in view."""
    focal = _FOCAL_LENGTH * np.hypot(*size)
    lens = np.array([(focal, 0, size[0] / 2), (0, focal, size[1] / 2), (0, 0, 1)])
    pose = cv2.Rodrigues(rng.uniform((-0.5, -0.15, -0.1), (0.1, 0.15, 0.1)))[0]
    pose[:, 2] = 0, 0, focal * (extent / size).max()
    fill = rng.uniform(0.55 if len(cards) < 5 else 0.82, 0.97)
    while cards and np.abs(_seen(lens @ pose, np.vstack(cards)) / size - 0.5).max() > fill / 2:
        pose[2, 2] *= 1.02
    return lens @ pose


def _table(rng, surface, camera, extent, size):
    top = paper.SURFACES[surface](rng, _TABLE_DOTS)
    placing = np.eye(3)
    placing[:2, :2] = _turn(pick(rng, [0, np.pi / 2, rng.uniform(0, 3)])) * 0.8
    placing[:2, 2] = placing[:2, :2] @ np.full(2, -_TABLE_DOTS / 2)
    image = cv2.warpPerspective(top, camera @ placing, size, borderMode=cv2.BORDER_REFLECT)
    if rng.random() < 0.25:  # the floor shows past the table's far edge
        floor = _seen(camera, (SQUARE - (0.5, 1)) * (1500, 400) - (0, extent[1] / 2 + 15))
        cv2.fillConvexPoly(image, floor.astype(np.int32), rng.uniform(30, 110, 3).tolist())
    return image


def _clutter(rng, image):
    """Pens, phones and saucers."""
    size = np.array(image.shape[1::-1])
    for _ in range(rng.integers(4)):
        at = size * rng.permutation([rng.random(), pick(rng, [0.04, 0.96])])
        shape = pick(rng, [(0.25, 0.012), (0.18, 0.09), None])
        if shape:
            box = cv2.boxPoints((at.tolist(), (size.max() * np.array(shape)).tolist(), at[0]))
            cv2.fillConvexPoly(image, box.astype(np.int32), rng.uniform(15, 90, 3).tolist())
        else:
            for radius, grey in ((0.06, 150), (0.058, 235), (0.035, 215)):
                cv2.circle(image, np.int32(at).tolist(), int(size.max() * radius), [grey] * 3, -1)


def _lay(rng, image, face, corners, shadow_mm, darkness):
    """With bowed sides, perhaps round corners, and a shadow that deepens where it curls."""
    size = np.float32(face.shape[1::-1])
    scale = np.sqrt(cv2.contourArea(corners) / size.prod())
    dots = scale * paper.CARD_DOTS
    low = np.maximum(corners.min(0) - 6 * dots, 0).astype(int)
    high = np.maximum(corners.max(0) + 6 * dots, 0).astype(int)
    part = image[low[1] : high[1], low[0] : high[0]]
    if not part.size:
        return
    span, along = part.shape[1::-1], np.linspace(0, 1, 30)[:, None]
    corners, nick = np.float32(corners - low), pick(rng, [0, 0, 1])
    outline = [
        (a + (b - a) * along + np.sin(along * np.pi) * rng.normal(0, 0.25 * dots, 2))[
            nick : 30 - nick
        ]
        for a, b in zip(corners, np.roll(corners, -1, 0), strict=True)
    ]
    mask = np.zeros(part.shape[:2], np.uint8)
    cv2.fillPoly(mask, [np.int32(np.vstack(outline) * 16)], 255, cv2.LINE_AA, 4)
    mask = np.float32(mask) / 255
    shade = cv2.warpAffine(mask, np.c_[np.eye(2), shadow_mm * dots], span)
    shade = cv2.GaussianBlur(shade, None, dots * rng.uniform(0.4, 1))
    part *= (1 - shade * darkness * np.clip(1 + 0.4 * clouds(rng, span, (3, 3)), 0.2, 2))[..., None]
    face = cv2.GaussianBlur(face, None, max(0.3, 0.4 / scale))
    onto = cv2.getPerspectiveTransform(SQUARE * size, corners)
    face = cv2.warpPerspective(face, onto, span, borderMode=cv2.BORDER_REPLICATE)
    sheen = rng.uniform(0.96, 1.01) + 0.01 * clouds(rng, span, (3, 3))
    part += (face * sheen[..., None] - part) * mask[..., None]


def _exposed(rng, image):
    """Uneven, tinted light, perhaps the photographer's shadow, a soft lens, noise, and JPEG."""
    size = image.shape[1::-1]
    x, y = np.meshgrid(*[np.linspace(-1, 1, 300, dtype=np.float32)] * 2)
    light = np.exp(rng.normal(0, 0.12) * x + rng.normal(0, 0.12) * y)
    light *= 1 - rng.uniform(0, 0.12) * (x * x + y * y)
    shade = np.zeros_like(x)
    if rng.random() < 0.5:
        box = rng.uniform(40, 260, 2).tolist(), rng.uniform(50, 220, 2).tolist(), rng.uniform(0, 90)
        cv2.fillConvexPoly(shade, np.int32(cv2.boxPoints(box)), rng.uniform(0.15, 0.45))
        shade = cv2.GaussianBlur(shade, None, rng.uniform(1.5, 9))
    tint = np.array(pick(rng, [(1, 1, 1), (1, 0.93, 0.8), (1, 0.97, 0.92), (0.93, 0.97, 1)]))
    light = (light / light.max())[..., None] * (1 - shade[..., None] * (1, 0.97, 0.9))
    image = image * cv2.resize(np.float32(light * tint * rng.uniform(0.8, 1.08)), size)
    image = cv2.GaussianBlur(image, None, rng.uniform(0.5, 1.4))
    image += rng.standard_normal(image.shape[:2], np.float32)[..., None] * rng.uniform(1, 4)
    return encoded(image.clip(0, 255).astype(np.uint8), quality=int(rng.integers(80, 96)))
