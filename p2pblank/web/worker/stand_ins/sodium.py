"""Stands in for p2pblank/key/sodium.py."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from p2pblank.web.worker.stand_ins.libsodium import call, result, sized, surely

T = TypeVar("T")

_SIZE, _TAG_SIZE, _NONCE = 32, 16, bytes(24)


class Malformed(Exception):
    """A point outside the subgroup, or a number that is not reduced."""


def is_valid(point: bytes) -> bool:
    return len(point) == _SIZE and result("core_ed25519_is_valid_point", point) == 1


def from_uniform(hashed: bytes) -> bytes:
    return _checked("core_ed25519_from_uniform", hashed)


def base_times(scalar: bytes) -> bytes:
    return _checked("scalarmult_ed25519_base_noclamp", scalar)


def times(scalar: bytes, point: bytes) -> bytes:
    return _checked("scalarmult_ed25519_noclamp", scalar, point)


def add(one: bytes, other: bytes) -> bytes:
    return _checked("core_ed25519_add", one, other)


def subtract(one: bytes, other: bytes) -> bytes:
    return _checked("core_ed25519_sub", one, other)


def lock(key: bytes, secret: bytes, size: int) -> bytes:
    padded = secret + b"\x80" + bytes(-(len(secret) + 1) % size)  # as sodium_pad does
    return surely("secretbox_easy", len(padded) + _TAG_SIZE, *sized(padded), _NONCE, key)


def unlock(key: bytes, box: bytes) -> bytes | None:
    if len(box) <= _TAG_SIZE:
        return None
    padded = call("secretbox_open_easy", len(box) - _TAG_SIZE, *sized(box), _NONCE, key)
    marked = (padded or b"").rstrip(b"\0")
    return marked[:-1] if marked.endswith(b"\x80") else None


def in_parts(work: Callable[[range], T], size: int) -> Iterable[T]:
    return [work(range(size))]


def _checked(function: str, *arguments: bytes) -> bytes:
    if any(len(each) != _SIZE for each in arguments):
        raise Malformed
    if (point := call(function, _SIZE, *arguments)) is None:
        raise Malformed
    return point
