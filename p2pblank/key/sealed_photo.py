"""The photo of a surprise card or a question, which everybody fetches before anybody may see it.

Its key comes from its own hash, as in Douceur and others, "Reclaiming Space from Duplicate Files",
2002. The hash is sealed inside the card or question, so whoever can read that can open this.
"""

import hashlib

from p2pblank.key import envelope
from sync.hashing import digest

_HALF = 16


def seal(jpeg: bytes) -> bytes:
    return envelope.seal(_key(hashlib.sha256(jpeg).hexdigest()), jpeg)


def unseal(hash: str, sealed: bytes) -> bytes | None:
    jpeg = envelope.unseal(_key(hash), sealed)
    return jpeg if jpeg and hashlib.sha256(jpeg).hexdigest() == hash else None


def name_of(sealed: bytes) -> str:
    """The first half is for finding it, and the second lets anybody check it."""
    return sealed[:_HALF].hex() + digest("sealed photo", sealed, size=_HALF).hex()


def start_of_name(hash: str) -> str:
    return envelope.commitment(_key(hash))[:_HALF].hex()


def _key(hash: str) -> bytes:
    return digest("photo key", hash.encode())
