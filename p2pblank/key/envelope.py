"""Secrets sealed under a key of their own, padded so that only a size class shows."""

from nacl.bindings import sodium_pad, sodium_unpad
from nacl.exceptions import CryptoError
from nacl.secret import SecretBox

from sync.hashing import digest

SMALLEST_CLASS = 512
_COMMITMENT_SIZE = 32
_NONCE = bytes(SecretBox.NONCE_SIZE)  # safe to fix, since a key seals one secret


def seal(key: bytes, secret: bytes) -> bytes:
    """`key` must never seal anything else. Size classes are 512 bytes, 1,024, 2,048, ..."""
    padded = sodium_pad(secret, max(SMALLEST_CLASS, 1 << len(secret).bit_length()))
    return commitment(key) + _box(key).encrypt(padded, _NONCE).ciphertext


def fits(key: bytes, envelope: bytes) -> bool:
    # Poly1305 alone would let an author craft one envelope that two keys open differently.
    return envelope[:_COMMITMENT_SIZE] == commitment(key)


def unseal(key: bytes, envelope: bytes) -> bytes | None:
    if not fits(key, envelope):
        return None
    try:
        padded = _box(key).decrypt(envelope[_COMMITMENT_SIZE:], _NONCE)
        return sodium_unpad(padded, len(padded)) if padded else None
    except CryptoError:
        return None


def commitment(key: bytes) -> bytes:
    return digest("envelope commitment", key)


def _box(key: bytes) -> SecretBox:
    return SecretBox(digest("envelope key", key))
