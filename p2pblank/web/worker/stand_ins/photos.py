"""Stands in for library/photos.py's Photos, with no Pillow and no files.

The table's photos are blobs, which the browser may keep out of memory, and are fetched again
after a reload. Those taken on this phone are stored.
"""

import struct
from pathlib import Path

from browser import blobs, rows, takenPhoto

from p2pblank.errors import Problem
from p2pblank.games.contract.image import MAX_PHOTO_BYTES, MAX_SIDE, Image
from p2pblank.key import sealed_photo
from p2pblank.library import photos
from p2pblank.library.photos import hash_of

_OWN, _SEALED = "photo/", "sealed/"
_BASELINE_FRAMES, _FRAMES = (0xC0, 0xC1), {*range(0xC0, 0xD0)} - {0xC4, 0xC8, 0xCC}


class Photos(photos.Photos):
    def __init__(self, folder: Path) -> None:
        for hash, jpeg in rows.under(_OWN):
            if rows.mention(hash):
                blobs.put(hash, jpeg.to_bytes())
            else:
                rows.write(_OWN + hash, None)

    def put(self, data: bytes, hash: str | None = None) -> str:
        if hash not in (None, actual := hash_of(data)) or not _size_of(data):
            return ""
        blobs.put(actual, data)
        return actual

    def get(self, hash: str) -> bytes | None:
        if data := _read(hash):
            return data
        for name in blobs.named(_SEALED + sealed_photo.start_of_name(hash)):
            if (data := sealed_photo.unseal(hash, _read(name) or b"")) and _size_of(data):
                return data
        return None

    def has(self, hash: str) -> bool:
        return bool(blobs.has(hash))

    def put_sealed(self, name: str, sealed: bytes) -> None:
        blobs.put(_SEALED + name, sealed)

    def get_sealed(self, name: str) -> bytes | None:
        return _read(_SEALED + name)

    def add_file(self, data: bytes) -> Image:
        """The worker has had the browser make both JPEGs, as the file came in."""
        jpegs = [jpeg.to_bytes() for jpeg in takenPhoto()]
        if not (jpegs and all(map(self.put, jpegs)) and (size := _size_of(jpegs[0]))):
            raise Problem("This browser cannot read it as a picture.", "Pick a JPEG or a PNG.")
        for jpeg in jpegs:
            rows.write(_OWN + hash_of(jpeg), jpeg)
        photo, thumbnail = map(hash_of, jpegs)
        return Image(width=size[0], height=size[1], photo=photo, thumbnail=thumbnail)


def _read(name: str) -> bytes | None:
    return bytes(blobs.get(name).to_bytes()) if blobs.has(name) else None


def _size_of(jpeg: bytes) -> tuple[int, int] | None:
    """As its header states, if it is a plain JPEG within the limits. The browser decodes it."""
    at = 2
    if len(jpeg) > MAX_PHOTO_BYTES or not jpeg.startswith(b"\xff\xd8"):
        return None
    while at + 9 <= len(jpeg) and jpeg[at] == 0xFF:
        marker, length, _, height, width = struct.unpack_from(">BHBHH", jpeg, at + 1)
        if marker in _FRAMES:
            is_plain = marker in _BASELINE_FRAMES and min(width, height) > 0
            return (width, height) if is_plain and max(width, height) <= MAX_SIDE else None
        at += 2 + length
    return None
