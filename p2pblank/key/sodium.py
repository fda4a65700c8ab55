"""All that the table key asks of libsodium and of threads, so that a browser can stand in for it.

Points and scalars are 32 bytes. `times` refuses a point outside the prime-order subgroup.
"""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from nacl import bindings
from nacl.exceptions import CryptoError

T = TypeVar("T")

_NONCE = bytes(bindings.crypto_secretbox_NONCEBYTES)
_CORES = os.cpu_count() or 1
_WORTH_A_THREAD = 16
_pool = ThreadPoolExecutor(_CORES, thread_name_prefix="curve")


class Malformed(Exception):
    """A point outside the subgroup, or a number that is not reduced."""


def is_valid(point: bytes) -> bool:
    return bindings.crypto_core_ed25519_is_valid_point(point)


def from_uniform(hashed: bytes) -> bytes:
    return bindings.crypto_core_ed25519_from_uniform(hashed)


def base_times(scalar: bytes) -> bytes:
    return bindings.crypto_scalarmult_ed25519_base_noclamp(scalar)


def times(scalar: bytes, point: bytes) -> bytes:
    return _checked(bindings.crypto_scalarmult_ed25519_noclamp, scalar, point)


def add(one: bytes, other: bytes) -> bytes:
    return _checked(bindings.crypto_core_ed25519_add, one, other)


def subtract(one: bytes, other: bytes) -> bytes:
    return _checked(bindings.crypto_core_ed25519_sub, one, other)


def lock(key: bytes, secret: bytes, size: int) -> bytes:
    """Padded to `size`, in a secret box with a nonce of zeros: the key must lock nothing else."""
    return bindings.crypto_secretbox(bindings.sodium_pad(secret, size), _NONCE, key)


def unlock(key: bytes, box: bytes) -> bytes | None:
    try:
        padded = bindings.crypto_secretbox_open(box, _NONCE, key)
        return bindings.sodium_unpad(padded, len(padded)) if padded else None
    except CryptoError:
        return None


def in_parts(work: Callable[[range], T], size: int) -> Iterable[T]:
    """`work` on consecutive parts of range(size), one for each core: libsodium releases the GIL."""
    threads = min(_CORES, size // _WORTH_A_THREAD)
    if threads < 2:
        return [work(range(size))]
    return _pool.map(
        work, (range(size * k // threads, size * (k + 1) // threads) for k in range(threads))
    )


def _checked(operation: Callable[[bytes, bytes], bytes], one: bytes, other: bytes) -> bytes:
    try:
        return operation(one, other)
    except CryptoError:
        raise Malformed from None
