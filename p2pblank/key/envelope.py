"""Secrets sealed under a key of their own, padded so that only a size class shows."""

from p2pblank.key import sodium
from sync.hashing import digest

SMALLEST_CLASS = 512
_COMMITMENT_SIZE = 32


def seal(key: bytes, secret: bytes) -> bytes:
    """`key` must never seal anything else. Size classes are 512 bytes, 1,024, 2,048, ..."""
    size = max(SMALLEST_CLASS, 1 << len(secret).bit_length())
    return commitment(key) + sodium.lock(_box_key(key), secret, size)


def fits(key: bytes, envelope: bytes) -> bool:
    # Poly1305 alone would let an author craft one envelope that two keys open differently.
    return envelope[:_COMMITMENT_SIZE] == commitment(key)


def unseal(key: bytes, envelope: bytes) -> bytes | None:
    if not fits(key, envelope):
        return None
    return sodium.unlock(_box_key(key), envelope[_COMMITMENT_SIZE:])


def commitment(key: bytes) -> bytes:
    return digest("envelope commitment", key)


def _box_key(key: bytes) -> bytes:
    return digest("envelope key", key)
