"""Making the table key with no trusted dealer: several deal, and the key is the sum.

Pedersen, "A Threshold Cryptosystem without a Trusted Party", 1991, with Feldman's commitments, and
the proofs of possession of Komlo and Goldberg's FROST (2020), without which the last to deal could
cancel the others out. It is secret if one dealer is honest, so `threshold` dealers are enough.
"""

from collections.abc import Sequence
from itertools import islice
from typing import Annotated

from msgspec import Meta, Struct

from p2pblank.key import group, proofs
from p2pblank.key.group import ORDER, Point
from p2pblank.key.threshold import MAX_HOLDERS, Holding, TableKey
from sync.hashing import digest
from sync.identity import DeviceId, Identity
from sync.signing import seal_to

SealedNumber = Annotated[bytes, Meta(max_length=128)]


class Contribution(Struct, frozen=True, array_like=True):
    commitments: Annotated[tuple[Point, ...], Meta(max_length=MAX_HOLDERS)]
    possession: proofs.Proof
    parts: Annotated[tuple[SealedNumber, ...], Meta(max_length=MAX_HOLDERS)]
    """One sealed to each holder, the author included, who so need store nothing."""


class FalsePart(Exception):
    def __init__(self, contributor: int) -> None:
        self.contributor = contributor


def contribute(
    game: bytes, identity: Identity, holders: Sequence[DeviceId], threshold: int
) -> Contribution:
    numbers = group.secret_numbers(identity.derive("table key", game))
    coefficients = list(islice(numbers, threshold))
    commitments = tuple(map(group.base_times, coefficients))
    context = _context(game, identity.id, commitments)
    parts = (sum(c * (i + 1) ** k for k, c in enumerate(coefficients)) for i in range(len(holders)))
    return Contribution(
        commitments,
        proofs.prove(context, coefficients[0], commitments[0]),
        tuple(seal_to(to, group.to_scalar(part)) for to, part in zip(holders, parts, strict=True)),
    )


def is_sound(
    game: bytes, author: DeviceId, holders: int, threshold: int, contribution: Contribution
) -> bool:
    """All that anybody can check. Each sealed part is checked by its holder alone."""
    commitments = contribution.commitments
    if len(commitments) != threshold or len(contribution.parts) != holders:
        return False
    try:
        for commitment in commitments[1:]:
            group.checked(commitment)
    except group.Malformed:
        return False
    context = _context(game, author, commitments)
    return proofs.is_proven(context, contribution.possession, commitments[0])


def table_key(game: bytes, contributions: Sequence[Contribution]) -> TableKey:
    """From one sound contribution of each dealer."""
    columns = zip(*(each.commitments for each in contributions), strict=True)
    joint = [group.add(*column) for column in columns]
    holders = tuple(_at(joint, i) for i in range(len(contributions[0].parts)))
    return TableKey(game, joint[0], holders, len(joint))


def holding(
    key: TableKey, identity: Identity, holder: int, contributions: Sequence[Contribution]
) -> Holding:
    """Raises FalsePart if somebody sealed a number that their commitments do not match."""
    parts = [
        int.from_bytes(identity.unseal(each.parts[holder]) or b"", "little")
        for each in contributions
    ]
    if group.base_times(sum(parts)) != key.holders[holder]:
        for contributor, (part, each) in enumerate(zip(parts, contributions, strict=True)):
            if group.base_times(part) != _at(each.commitments, holder):
                raise FalsePart(contributor)
    return Holding(key, holder, sum(parts) % ORDER)


def _at(commitments: Sequence[Point], holder: int) -> Point:
    """The committed polynomial at this holder's place."""
    terms = (
        group.times((holder + 1) ** power, commitment)
        for power, commitment in enumerate(commitments)
        if power and commitment != group.IDENTITY
    )
    return group.add(commitments[0], *terms)


def _context(game: bytes, author: DeviceId, commitments: Sequence[Point]) -> bytes:
    return digest("contribution", game, author, *commitments)
