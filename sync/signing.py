"""All that is done with a device's key, so that a browser can stand in for this module.

Signatures are Ed25519 (RFC 8032). Sealed boxes are libsodium's, to the same key as X25519.

Devices must agree on which entries are signed, so it accepts exactly what libsodium does for a
key in the prime-order subgroup, and nothing for any other key.
"""

from functools import lru_cache

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from nacl.bindings import crypto_core_ed25519_is_valid_point
from nacl.exceptions import CryptoError
from nacl.public import SealedBox
from nacl.signing import SigningKey, VerifyKey

_KEY_SIZE = 32
_NEUTRAL_POINT = (1).to_bytes(_KEY_SIZE, "little")


class Signer:
    def __init__(self, seed: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(seed)
        self.public_key = self._key.public_key().public_bytes_raw()
        self._box = SealedBox(SigningKey(seed).to_curve25519_private_key())

    def sign(self, message: bytes) -> bytes:
        return self._key.sign(message)

    def unseal(self, sealed: bytes) -> bytes | None:
        try:
            return self._box.decrypt(sealed)
        except CryptoError:
            return None


def seal_to(public_key: bytes, message: bytes) -> bytes:
    """Encrypt so that only that key's device can read. Says nothing of who sealed it."""
    return SealedBox(VerifyKey(public_key).to_curve25519_public_key()).encrypt(message)


def verifies(public_key: bytes, signature: bytes, message: bytes) -> bool:
    # libsodium refuses a commitment of small order, and OpenSSL does not. With a sound key, the
    # neutral point is the only such commitment that can verify.
    if len(public_key) != _KEY_SIZE or signature.startswith(_NEUTRAL_POINT):
        return False
    try:
        Ed25519PublicKey.from_public_bytes(public_key).verify(signature, message)
    except InvalidSignature:
        return False
    return _is_sound(public_key)


@lru_cache(maxsize=256)
def _is_sound(public_key: bytes) -> bool:
    """A key outside the prime-order subgroup can sign, but nothing can be sealed to it."""
    return crypto_core_ed25519_is_valid_point(public_key)
