"""A photo, a card that was found in it, and their limits."""

from __future__ import annotations

from dataclasses import dataclass, field
from io import BytesIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".tif", ".tiff", ".webp", ".bmp")
MAX_FILE_BYTES = 150_000_000
PICTURE_SIDE = 1000
JPEG_QUALITY = 70
"""For a card that was cut out. With `optimize=True` it then stays within about 60 KB."""

TOUCHING = "It touches another card."
CUT_OFF = "It is cut off by the edge of the photo."
UNCLEAR = "Its edges are hard to make out."

Point = tuple[float, float]
Corners = tuple[Point, Point, Point, Point]
"""Clockwise from the card's top left, each as fractions of the photo's width and height."""

WHOLE_PHOTO: Corners = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))


@dataclass(frozen=True)
class Found:
    corners: Corners
    doubt: str = ""
    """Why a player should check these corners: `TOUCHING`, `CUT_OFF`, `UNCLEAR`, or nothing."""


@dataclass(frozen=True)
class Photo:
    """Takes up to 100 MB, so of many photos keep the files, and open each when it is needed."""

    digest: str
    """The SHA-256 of the file, in hex."""
    image: Image = field(repr=False, compare=False)
    """The right way up, in RGB, with no metadata."""
    focal_length: float
    """As a multiple of the photo's diagonal."""

    def preview(self) -> bytes:
        """A JPEG of the whole photo, on which to adjust corners."""
        from PIL import ImageOps

        jpeg = BytesIO()
        ImageOps.contain(self.image, (PICTURE_SIDE, PICTURE_SIDE)).save(jpeg, "JPEG", quality=80)
        return jpeg.getvalue()
