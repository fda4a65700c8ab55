"""From a photo of paper cards to a clean picture of each.

The three functions take up to seconds, so keep them off the interface's thread. They import
OpenCV, NumPy and Pillow when first called, which keeps the types cheap to import.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from p2pblank.library.scan.model import (
    CUT_OFF,
    JPEG_QUALITY,
    MAX_FILE_BYTES,
    SUFFIXES,
    TOUCHING,
    UNCLEAR,
    WHOLE_PHOTO,
    Corners,
    Found,
    Photo,
)

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = [
    "CUT_OFF",
    "JPEG_QUALITY",
    "MAX_FILE_BYTES",
    "SUFFIXES",
    "TOUCHING",
    "UNCLEAR",
    "WHOLE_PHOTO",
    "Corners",
    "Found",
    "Photo",
    "cut_out",
    "find_cards",
    "open_photo",
]


def open_photo(data: bytes) -> Photo:
    """Raises a Problem if this is no photo, a damaged one, or one past the limits."""
    from p2pblank.library.scan import decoding

    return decoding.open_photo(data)


def find_cards(photo: Photo) -> list[Found]:
    """The cards in reading order. Raises a Problem if there is none."""
    from p2pblank.library.scan import finding

    return finding.find_cards(photo)


def cut_out(photo: Photo, corners: Corners, turns: int = 0) -> Image:
    """The card as if scanned, after `turns` quarter turns clockwise.

    Raises a Problem if the corners, which a player may have moved, enclose no card's shape.
    """
    from p2pblank.library.scan import cutting

    return cutting.cut_out(photo, corners, turns)
