"""The pixels that one edit painted, written as runs: "40:aa 72:a" paints three in colour a."""

import re
from collections.abc import Iterable

from p2pblank.games.cards.card import PICTURE_HEIGHT, PICTURE_WIDTH

_PAPER = "0" * (PICTURE_WIDTH * PICTURE_HEIGHT)
_RUN = re.compile(r"([0-9]{1,3}):([0-9a-f]+)")


def stroke_between(before: str, after: str) -> str:
    pairs = zip(before or _PAPER, after or _PAPER, strict=True)
    changed = "".join("." if old == new else new for old, new in pairs)
    return " ".join(f"{run.start()}:{run[0]}" for run in re.finditer(r"[^.]+", changed))


def painted(picture: str, strokes: Iterable[str]) -> str:
    picture = picture or _PAPER
    for stroke in strokes:
        for place, pixels in _RUN.findall(stroke):
            start, end = int(place), int(place) + len(pixels)
            if end <= len(_PAPER):
                picture = picture[:start] + pixels + picture[end:]
    return "" if picture == _PAPER else picture
