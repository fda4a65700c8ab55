"""The .p2pdeck file: one deck with its whole history and its photos.

It is the magic, a format number, the body's size and SHA-256, and then the body: deflated
MessagePack that holds the deck's name and its raw Automerge changes. From format 2 on, a
MessagePack array of JPEGs follows that in the body.
"""

import hashlib
import struct
import zlib
from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from p2pblank.errors import NewerFormat, Problem
from p2pblank.games.cards.card import Card

SUFFIX = ".p2pdeck"
FORMAT = 2
MAX_UNPACKED = 64 * 2**20
MAX_CHANGES = 200_000
MAX_BYTES = 256 * 2**20
MAX_PHOTOS = 40_000

_MAGIC = b"\x89p2pdeck\r\n"
_TOLD_BY = 8
"""The line end may have been mangled on the way, and that is damage."""
_HEADER = struct.Struct(f">{len(_MAGIC)}sHQ32s")
_ASK_AGAIN = "Copy it again, or export it again from the laptop that it came from."


class DeckFile(Struct, frozen=True):
    name: str
    changes: list[bytes]
    photos: Sequence[bytes] = ()
    cards: Sequence[Card] = ()
    """What a .zip has in place of changes."""


class _History(Struct, frozen=True):
    name: Annotated[str, Meta(max_length=200)]
    changes: Annotated[list[bytes], Meta(max_length=MAX_CHANGES)]


_Photos = Annotated[tuple[bytes, ...], Meta(max_length=MAX_PHOTOS)]


def is_deck_file(data: bytes) -> bool:
    return bool(data) and _MAGIC.startswith(data[:_TOLD_BY])


def pack(deck: DeckFile) -> bytes:
    plain = msgspec.msgpack.encode(_History(deck.name, deck.changes))
    body = zlib.compress(plain) + msgspec.msgpack.encode(deck.photos)
    if (
        len(plain) > MAX_UNPACKED
        or len(deck.changes) > MAX_CHANGES
        or len(deck.photos) > MAX_PHOTOS
        or _HEADER.size + len(body) > MAX_BYTES
    ):
        raise _too_large()
    return _HEADER.pack(_MAGIC, FORMAT, len(body), hashlib.sha256(body).digest()) + body


def unpack(data: bytes) -> DeckFile:
    damaged = Problem("The deck file is damaged.", _ASK_AGAIN)
    cut_short = Problem("The deck file is cut short.", _ASK_AGAIN)
    if len(data) < _HEADER.size:
        raise cut_short
    magic, format, size, checksum = _HEADER.unpack_from(data)
    body = memoryview(data)[_HEADER.size :]
    if magic == _MAGIC and format > FORMAT:
        raise NewerFormat("The deck file")
    if magic == _MAGIC and len(body) < size:
        raise cut_short
    if (magic, size, checksum) != (_MAGIC, len(body), hashlib.sha256(body).digest()) or not format:
        raise damaged
    try:
        plain = (inflater := zlib.decompressobj()).decompress(body, MAX_UNPACKED + 1)
        if len(plain) > MAX_UNPACKED:
            raise _too_large()
        history = msgspec.msgpack.decode(plain, type=_History)
        photos = msgspec.msgpack.decode(inflater.unused_data, type=_Photos) if format > 1 else ()
        return DeckFile(history.name, history.changes, photos)
    except (zlib.error, ValueError, RecursionError):
        raise damaged from None


def _too_large() -> Problem:
    return Problem(
        f"A deck file holds at most {MAX_BYTES >> 20} MB, with {MAX_UNPACKED >> 20} MB of history"
        f" in {MAX_CHANGES:,} changes, and {MAX_PHOTOS:,} photos.",
        "Export the deck as .zip instead, which leaves its history behind.",
    )
