"""A secret put under the table key by its author: a surprise card, or a secret pick.

It is sealed under a random point, which is encrypted to the table key. The author proves knowledge
of the randomness (Schnorr and Jakobsson, "Security of Signed ElGamal Encryption", 2000). Otherwise
one could pass off a copy of somebody's hidden card as one's own, and have the table open it.
"""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from p2pblank.key import envelope, group, proofs
from p2pblank.key.group import Cipher, Point
from p2pblank.key.threshold import TableKey
from sync.hashing import digest
from sync.identity import DeviceId, Identity

MAX_ENVELOPE = 2**19 + 64
"""Holds a card with the largest drawing."""


class Hiding(Struct, frozen=True, array_like=True):
    cipher: Cipher
    proof: proofs.Proof
    envelope: Annotated[bytes, Meta(max_length=MAX_ENVELOPE)]


def hide(key: TableKey, author: Identity, purpose: str, secret: bytes) -> Hiding:
    """The same purpose and secret give the same result, so a purpose names one occasion."""
    numbers = _numbers(key, author, purpose, secret)
    point, randomness = group.base_times(next(numbers)), next(numbers)
    body = group.add(point, group.times(randomness, key.point))
    cipher = Cipher(group.base_times(randomness), body)
    sealed = envelope.seal(_envelope_key(point), secret)
    context = _context(key, author.id, purpose, cipher, sealed)
    return Hiding(cipher, proofs.prove(context, randomness, cipher.mask), sealed)


def holds(key: TableKey, author: Identity, purpose: str, secret: bytes, hiding: Hiding) -> bool:
    """Its author can recognise a secret without the table key."""
    return uncover(group.base_times(next(_numbers(key, author, purpose, secret))), hiding) == secret


def is_sound(key: TableKey, author: DeviceId, purpose: str, hiding: Hiding) -> bool:
    try:
        group.checked(hiding.cipher.body)
    except group.Malformed:
        return False
    context = _context(key, author, purpose, hiding.cipher, hiding.envelope)
    return proofs.is_proven(context, hiding.proof, hiding.cipher.mask)


def fits(point: Point, hiding: Hiding) -> bool:
    """No two points fit the same one."""
    return envelope.fits(_envelope_key(point), hiding.envelope)


def uncover(point: Point, hiding: Hiding) -> bytes | None:
    return envelope.unseal(_envelope_key(point), hiding.envelope)


def _numbers(key: TableKey, author: Identity, purpose: str, secret: bytes) -> Iterator[int]:
    return group.secret_numbers(author.derive("hiding", key.game), purpose.encode(), secret)


def _envelope_key(point: Point) -> bytes:
    return digest("hidden face", point)


def _context(key: TableKey, author: DeviceId, purpose: str, cipher: Cipher, sealed: bytes) -> bytes:
    return digest("hiding", key.game, author, purpose.encode(), cipher.mask, cipher.body, sealed)
