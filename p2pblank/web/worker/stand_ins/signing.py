"""Stands in for sync/signing.py."""

from functools import lru_cache

from p2pblank.web.worker.stand_ins.libsodium import call, result, sized, surely

_KEY_SIZE, _SIGNATURE_SIZE, _SEAL_SIZE = 32, 64, 48
_NULL = 0


class Signer:
    def __init__(self, seed: bytes) -> None:
        self.public_key = surely("sign_seed_keypair", _KEY_SIZE, bytes(2 * _KEY_SIZE), seed)
        self._key = seed + self.public_key
        secret = surely("sign_ed25519_sk_to_curve25519", _KEY_SIZE, self._key)
        self._box = _for_boxes(self.public_key), secret

    def sign(self, message: bytes) -> bytes:
        return surely("sign_detached", _SIGNATURE_SIZE, _NULL, *sized(message), self._key)

    def unseal(self, sealed: bytes) -> bytes | None:
        size = len(sealed) - _SEAL_SIZE
        return call("box_seal_open", size, *sized(sealed), *self._box) if size >= 0 else None


def seal_to(public_key: bytes, message: bytes) -> bytes:
    return surely("box_seal", len(message) + _SEAL_SIZE, *sized(message), _for_boxes(public_key))


def verifies(public_key: bytes, signature: bytes, message: bytes) -> bool:
    return (
        (len(public_key), len(signature)) == (_KEY_SIZE, _SIGNATURE_SIZE)
        and result("sign_verify_detached", signature, *sized(message), public_key) == 0
        and _is_sound(public_key)
    )


def _for_boxes(public_key: bytes) -> bytes:
    return surely("sign_ed25519_pk_to_curve25519", _KEY_SIZE, public_key)


@lru_cache(maxsize=256)
def _is_sound(public_key: bytes) -> bool:
    return result("core_ed25519_is_valid_point", public_key) == 1
