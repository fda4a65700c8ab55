"""Made-up paper cards and things to lay them on, as RGB arrays, from a random generator."""

import cv2
import numpy as np

CARD_DOTS = 6  # to a millimetre
SIZES_MM = [(127, 76), (105, 74), (89, 63), (76, 64), (90, 50), (76, 76)]
INKS = [(25, 25, 30), (25, 25, 30), (30, 50, 150), (190, 35, 40), (30, 120, 60), (125, 125, 130)]
CRAYONS = [(235, 200, 50), (220, 70, 60), (70, 130, 210), (90, 180, 90), (35, 35, 40)]
WHITES = [(244, 244, 244), (240, 242, 248), (244, 240, 228)]
PASTELS = [(245, 236, 170), (245, 205, 215), (200, 225, 242)]
WORDS = ["Moon", "goat", "+200", "lose a turn", "Draw 2", "Soup!", "-50", "tiny hat", "Swap"]


def pick(rng, choices):
    return choices[rng.integers(len(choices))]


def clouds(rng, size, cells):
    """Smooth noise of about unit strength, with so many cells across and down."""
    coarse = rng.standard_normal(cells[::-1], np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


def card(rng, size_mm, colour):
    width, height = size = (np.array(size_mm) * CARD_DOTS).astype(int)
    face = np.full((height, width, 3), colour, np.uint8)
    ink, nib = pick(rng, INKS), int(rng.integers(2, 7))

    def stroke(points, closed=False):
        points = np.array(points) + rng.normal(0, 2, np.shape(points))
        cv2.polylines(face, [points.astype(np.int32)], closed, ink, nib, cv2.LINE_AA)

    if rng.random() < 0.15:  # an index card
        for y in range(70, height, 38):
            cv2.line(face, (0, y), (width, y), (225, 140, 150) if y == 70 else (175, 200, 230), 2)
    if rng.random() < 0.4:  # a frame, near the edge or round the drawing alone
        x, y = rng.uniform(14, 45), pick(rng, [rng.uniform(14, 45), height * 0.25])
        stroke([(x, y), (width - x, y), (width - x, height - y), (x, height - y)], closed=True)
    if rng.random() < 0.15:  # a line from edge to edge
        y = height * rng.uniform(0.2, 0.8)
        stroke([(0, y), (width, y)])
    for _ in range(rng.integers(1, 5)):
        turn = np.linspace(0, 2 * np.pi, 40)
        radius = min(size) * rng.uniform(0.06, 0.27) * (1 + 0.3 * np.sin(turn * rng.integers(6)))
        shape = size * rng.uniform(0.25, 0.75, 2) + (radius * [np.cos(turn), np.sin(turn)]).T
        if rng.random() < 0.25:
            cv2.fillPoly(face, [shape.astype(np.int32)], pick(rng, CRAYONS), cv2.LINE_AA)
        stroke(shape)
    for y in (0.18, 0.8, 0.92)[: rng.integers(1, 4)]:
        words = f"{pick(rng, WORDS)} {pick(rng, WORDS)}"
        at = int(width * rng.uniform(0.04, 0.25)), int(height * y)
        cv2.putText(face, words, at, cv2.FONT_HERSHEY_SIMPLEX, width / 480, ink, 2, cv2.LINE_AA)
    return face


def _blend(first, second, share):
    share = np.clip(share, 0, 1).astype(np.float32)[..., None]
    return np.float32(first) * (1 - share) + np.float32(second) * share


def wood(rng, side):
    size = side, side
    colour = np.array(pick(rng, [(95, 60, 38), (160, 110, 65), (215, 182, 135), (228, 208, 175)]))
    rings = np.sin(clouds(rng, size, (3, 14)) * 14) * 0.2 + clouds(rng, size, (14, 420)) * 0.16
    top = _blend(colour, colour * (0.68, 0.6, 0.52), 0.3 + rings)
    for y in range(0, side, int(rng.integers(side // 9, side))):  # planks
        top[y:] *= rng.uniform(0.96, 1.03)
        top[y : y + 2] *= 0.45
    return top


def pale(rng, side):
    colour = rng.uniform(205, 242) + rng.uniform(-4, 4, 3)
    return _blend(colour, colour * 0.95, 0.3 + clouds(rng, (side, side), (200, 200)) * 0.08)


def stone(rng, side):
    colour = rng.uniform(40, 190) + rng.uniform(-15, 15, 3)
    return _blend(colour * 1.15, colour * 0.5, 0.4 + clouds(rng, (side, side), (330, 330)) * 0.3)


def _cloth(rng, dyed):
    ground, dye = rng.uniform(215, 242) + rng.uniform(-5, 5, 3), rng.uniform(20, 190, 3)
    weave = 1 + 0.015 * clouds(rng, dyed.shape, (600, 600))
    return _blend(ground, dye, dyed) * weave[..., None]


def checks(rng, side):
    bands = np.arange(side) // rng.integers(8, 45) % 2
    return _cloth(rng, (bands + bands[:, None]) / 2)


def stripes(rng, side):
    bands = np.arange(side) / rng.integers(14, 70) % 1 < rng.uniform(0.3, 0.7)
    return _cloth(rng, np.tile(bands, (side, 1)))


def flowers(rng, side):
    top = _cloth(rng, np.full((side, side), pick(rng, [0, 0.3, 1])))
    colours = [*rng.uniform(30, 230, (3, 3)).tolist(), (238, 238, 232)]
    for centre in rng.uniform(0, side, (rng.integers(300, 1100), 2)):
        petal, colour = rng.uniform(4, 14), pick(rng, colours)
        for turn in np.arange(5) * 1.257 + rng.random():
            at = centre + petal * np.array([np.cos(turn), np.sin(turn)])
            cv2.circle(top, at.astype(int).tolist(), int(petal * 0.6), colour, -1)
    return top


SURFACES = {make.__name__: make for make in (wood, pale, stone, checks, stripes, flowers)}
