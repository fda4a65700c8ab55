"""Where the cards lie in a photo."""

import cv2
import numpy as np

from p2pblank.errors import Problem
from p2pblank.library.scan.geometry import area, upright
from p2pblank.library.scan.model import CUT_OFF, TOUCHING, WHOLE_PHOTO, Found, Photo


def find_cards(photo: Photo) -> list[Found]:
    grey = np.asarray(photo.image.reduce(max(1, max(photo.image.size) // 1000)).convert("L"))
    if grey.std() < 5:
        raise Problem("No card was found in this photo.", "Lay them apart on a plain, dark table.")
    bright = cv2.threshold(grey, 0, 1, cv2.THRESH_OTSU)[1]
    cards = []
    for outline in cv2.findContours(bright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        quad = upright(cv2.boxPoints(cv2.minAreaRect(outline)))
        if 0.004 < area(quad) / grey.size < 0.95:
            doubt = TOUCHING if area(outline) < 0.88 * area(quad) else ""
            a, b, c, d = ((float(x), float(y)) for x, y in quad / grey.shape[::-1])
            is_cut_off = min(a + b + c + d) < 0.002 or max(a + b + c + d) > 0.998
            cards.append(Found((a, b, c, d), CUT_OFF if is_cut_off else doubt))
    cards.sort(key=lambda card: (round(card.corners[0][1] * 5), card.corners[0][0]))
    return cards or [Found(WHOLE_PHOTO)]
