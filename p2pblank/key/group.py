"""The prime-order subgroup of Ed25519, written additively. All arithmetic is libsodium's."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import ContextVar, copy_context
from functools import reduce
from itertools import count
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from p2pblank.key import sodium
from p2pblank.key.sodium import Malformed as Malformed
from sync.hashing import digest

ORDER = 2**252 + 27742317777372353535851937790883648493

Point = Annotated[bytes, Meta(min_length=32, max_length=32)]
Scalar = Annotated[bytes, Meta(min_length=32, max_length=32)]
"""A number as it travels. In calculations it is an int."""

IDENTITY: Point = bytes([1]) + bytes(31)
BASE: Point = bytes([0x58]) + bytes([0x66]) * 31

T = TypeVar("T")

_is_sparing = ContextVar("is_sparing", default=False)


class Cipher(Struct, frozen=True, array_like=True):
    """ElGamal: (rG, M + rY) hides the point M under the key Y."""

    mask: Point
    body: Point


def to_scalar(number: int) -> Scalar:
    return (number % ORDER).to_bytes(32, "little")


def from_scalar(scalar: Scalar) -> int:
    if (number := int.from_bytes(scalar, "little")) >= ORDER:
        raise Malformed
    return number


def checked(point: Point) -> Point:
    """Needed for a point from a peer that is only ever added: `add` takes any on the curve."""
    if not sodium.is_valid(point):
        raise Malformed
    return point


def base_times(number: int) -> Point:
    if number % ORDER == 0:
        return IDENTITY
    return sodium.base_times(to_scalar(number))


def times(number: int, point: Point) -> Point:
    """Checks the point, and refuses the identity, which honest parties never meet."""
    if number % ORDER == 0:
        checked(point)
        return IDENTITY
    return sodium.times(to_scalar(number), point)


def add(*points: Point) -> Point:
    return reduce(sodium.add, points)


def subtract(one: Point, other: Point) -> Point:
    return sodium.subtract(one, other)


def weighted_sum(numbers: Sequence[int], points: Sequence[Point]) -> Point:
    """A point that comes again is multiplied once. An unshuffled pile's masks are all alike."""
    weights: defaultdict[Point, int] = defaultdict(int)
    for number, point in zip(numbers, points, strict=True):
        weights[point] += number
    terms = [(weight, point) for point, weight in weights.items()]
    return add(*_in_parts(lambda part: add(*(times(*terms[i]) for i in part)), len(terms)))


def for_each(work: Callable[[int], T], size: int) -> list[T]:
    """`work` for 0 to size - 1."""
    parts = _in_parts(lambda part: [work(i) for i in part], size)
    return [result for part in parts for result in part]


def on_one_core(work: Callable[[], T]) -> T:
    """For work that nobody waits for, so that the other cores are left to the screen."""
    context = copy_context()
    context.run(_is_sparing.set, True)
    return context.run(work)


def _in_parts(work: Callable[[range], T], size: int) -> Iterable[T]:
    return [work(range(size))] if _is_sparing.get() else sodium.in_parts(work, size)


def hash_to_point(label: str, *parts: bytes) -> Point:
    """A point whose logarithm nobody knows."""
    return sodium.from_uniform(digest(label, *parts))


def hash_to_number(label: str, *parts: bytes, key: bytes = b"") -> int:
    return int.from_bytes(digest(label, *parts, size=64, key=key), "little") % ORDER


def secret_numbers(seed: bytes, *statement: bytes) -> Iterator[int]:
    """Randomness for one proof, drawn from a secret and all that it proves, as in RFC 8032.

    A restart then repeats a proof exactly, and never reuses its numbers for another.
    """
    key = digest("randomness", *statement, key=seed)
    return (hash_to_number("random number", index_bytes(i), key=key) for i in count())


def index_bytes(index: int) -> bytes:
    return index.to_bytes(8, "big")


def flattened(pile: Iterable[Cipher]) -> bytes:
    return b"".join(cipher.mask + cipher.body for cipher in pile)
