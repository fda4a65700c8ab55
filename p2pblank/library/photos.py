"""The photos of a profile's cards: JPEG files, each kept once under its SHA-256."""

from __future__ import annotations

import hashlib
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from p2pblank.errors import Problem
from p2pblank.games.contract.image import MAX_PHOTO_BYTES, MAX_SEALED_BYTES, MAX_SIDE, Image
from p2pblank.library.disk import read_file, write_file
from p2pblank.library.scan import JPEG_QUALITY, open_photo

if TYPE_CHECKING:
    from PIL.Image import Image as Bitmap

THUMBNAIL_SIDE = 360

_THUMBNAIL_QUALITY = 50
_SEALED_KEPT_SECONDS = 2 * 24 * 3600
_HASH = re.compile("[0-9a-f]{64}")


class Photos:
    """May be used from any thread. All that it hands out has passed `is_photo`."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._sealed = folder, folder / "sealed"

    def put(self, data: bytes, hash: str | None = None) -> str:
        """Returns its hash. Bytes that are no photo, or not that of `hash`, get "" and no place."""
        actual = hash_of(data)
        if hash not in (None, actual):
            return ""
        if _read(self._path(actual)) != data:
            if not is_photo(data):
                return ""
            write_file(self._path(actual), data)
        return actual

    def put_all(self, photos: Iterable[bytes]) -> None:
        for data in photos:
            self.put(data)

    def get(self, hash: str) -> bytes | None:
        """None for one that is missing, or was damaged on the disk. A sealed one is opened."""
        if not _HASH.fullmatch(hash):
            return None
        data = _read(self._path(hash))
        return data if data and hash_of(data) == hash else self._unsealed(hash)

    def get_all(self, hashes: Iterable[str]) -> dict[str, bytes]:
        """Those of them that are here."""
        return {hash: data for hash in hashes if (data := self.get(hash))}

    def hashes(self) -> list[str]:
        return sorted(path.stem for path in self._folder.glob("*.jpg"))

    def has(self, hash: str) -> bool:
        """Whole, and not only sealed."""
        data = _read(self._path(hash)) if _HASH.fullmatch(hash) else None
        return data is not None and hash_of(data) == hash

    def remove(self, hash: str) -> None:
        with suppress(OSError):
            self._path(hash).unlink()

    def put_sealed(self, name: str, sealed: bytes) -> None:
        """The name must have been checked."""
        with suppress(OSError):  # writing will fail too, and say why
            self._sealed.mkdir(exist_ok=True)
        write_file(self._sealed / name, sealed)

    def get_sealed(self, name: str) -> bytes | None:
        return _read(self._sealed / name)

    def clear_out_sealed(self) -> None:
        """Those of tables long past. A table that is resumed fetches its own again."""
        for path in self._sealed.glob("*"):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > _SEALED_KEPT_SECONDS:
                    path.unlink()

    def best(self, image: Image) -> bytes | None:
        """Its photo, or the small copy until that has come."""
        return self.get(image.photo) or self.get(image.thumbnail)

    def add(self, bitmap: Bitmap) -> Image:
        """Stores it, and returns a picture of it."""
        image, photos = photographed(bitmap)
        self.put_all(photos.values())
        return image

    def add_file(self, data: bytes) -> Image:
        """As a camera wrote it."""
        return self.add(open_photo(data).image)

    def _unsealed(self, hash: str) -> bytes | None:
        from p2pblank.key import sealed_photo

        for path in self._sealed.glob(f"{sealed_photo.start_of_name(hash)}*"):
            if (data := sealed_photo.unseal(hash, _read(path) or b"")) and is_photo(data):
                return data
        return None

    def _path(self, hash: str) -> Path:
        return self._folder / f"{hash}.jpg"


def _read(path: Path) -> bytes | None:
    try:
        return read_file(path, MAX_SEALED_BYTES)
    except Problem:
        return None


def hash_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def hashes_in(text: bytes) -> set[str]:
    """All that may name a photo."""
    return set(_HASH.findall(text.decode(errors="replace")))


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
