"""The photos of a profile's cards: JPEG files, each kept once under its SHA-256."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable, Mapping
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from p2pblank.errors import Problem
from p2pblank.games.contract.image import MAX_SIDE, Image
from p2pblank.library.disk import read_file, write_file
from p2pblank.library.scan import JPEG_QUALITY

if TYPE_CHECKING:
    from PIL.Image import Image as Bitmap

MAX_PHOTO_BYTES = 2**20
THUMBNAIL_SIDE = 360

_THUMBNAIL_QUALITY = 50
_HASH = re.compile("[0-9a-f]{64}")


class Photos:
    """May be used from any thread. All that it hands out has passed `is_photo`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def put(self, data: bytes, hash: str | None = None) -> str:
        """Returns its hash. Bytes that are no photo, or not that of `hash`, get "" and no place."""
        actual = hash_of(data)
        if hash not in (None, actual):
            return ""
        if not self.has(actual):
            if not is_photo(data):
                return ""
            write_file(self._path(actual), data)
        return actual

    def put_all(self, photos: Mapping[str, bytes]) -> None:
        for hash, data in photos.items():
            self.put(data, hash)

    def get(self, hash: str) -> bytes | None:
        """None for one that is missing, or was damaged on the disk."""
        if not _HASH.fullmatch(hash):
            return None
        try:
            data = read_file(self._path(hash), MAX_PHOTO_BYTES)
        except Problem:
            return None
        return data if hash_of(data) == hash else None

    def get_all(self, hashes: Iterable[str]) -> dict[str, bytes]:
        """Those of them that are here."""
        return {hash: data for hash in hashes if (data := self.get(hash))}

    def has(self, hash: str) -> bool:
        return self.get(hash) is not None

    def best(self, image: Image) -> bytes | None:
        """Its photo, or the small copy until that has come."""
        return self.get(image.photo) or self.get(image.thumbnail)

    def add(self, bitmap: Bitmap) -> Image:
        """Stores it, and returns a picture of it."""
        image, photos = photographed(bitmap)
        self.put_all(photos)
        return image

    def _path(self, hash: str) -> Path:
        return self._folder / f"{hash}.jpg"


def hash_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def is_photo(data: bytes) -> bool:
    """Whether it is a whole JPEG within the limits."""
    return decoded(data, 1) is not None


def decoded(data: bytes, longest_side: int = MAX_SIDE) -> Bitmap | None:
    """No smaller than asked for, if it is that large. None for anything but a photo."""
    from PIL.JpegImagePlugin import JpegImageFile

    if len(data) > MAX_PHOTO_BYTES:
        return None
    try:
        jpeg = JpegImageFile(BytesIO(data))
        # A progressive JPEG can make its decoder go over the picture thousands of times.
        if max(jpeg.size) > MAX_SIDE or jpeg.info.get("progressive"):
            return None
        width, height = (max(1, side * longest_side // max(jpeg.size)) for side in jpeg.size)
        jpeg.draft("RGB", (width, height))
        return jpeg.convert("RGB")
    except Exception:  # Pillow's decoders raise all kinds
        return None


def photographed(bitmap: Bitmap) -> tuple[Image, dict[str, bytes]]:
    """A picture of it, and by their hashes the two JPEGs that this names, with no metadata."""
    bitmap = bitmap.convert("RGB")
    bitmap.info = {}
    bitmap.thumbnail((MAX_SIDE, MAX_SIDE))
    width, height = bitmap.size
    full = _jpeg(bitmap, JPEG_QUALITY)
    bitmap.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE))
    small = _jpeg(bitmap, _THUMBNAIL_QUALITY)
    image = Image(width=width, height=height, photo=hash_of(full), thumbnail=hash_of(small))
    return image, {image.photo: full, image.thumbnail: small}


def _jpeg(bitmap: Bitmap, quality: int) -> bytes:
    file = BytesIO()
    bitmap.save(file, "JPEG", quality=quality, optimize=True)
    return file.getvalue()
