"""An ElGamal key that any `threshold` of its holders can use, and no fewer.

Desmedt and Frankel, "Threshold Cryptosystems", 1989. Holder i knows the value at i + 1 of a
polynomial whose value at 0 is the private key, which is never put together.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from p2pblank.key import group, proofs
from p2pblank.key.group import ORDER, Cipher, Point
from sync.hashing import digest

MAX_HOLDERS = 9
"""A phone for each seat, and a laptop."""


def majority(holders: int) -> int:
    return holders // 2 + 1


class Share(Struct, frozen=True, array_like=True):
    """One holder's part in opening one cipher. Whoever has it can check it and pass it on."""

    holder: Annotated[int, Meta(ge=0, lt=MAX_HOLDERS)]
    point: Point
    proof: proofs.Proof

    def __repr__(self) -> str:
        return f"Share(holder={self.holder})"


@dataclass(frozen=True)
class TableKey:
    """The public half."""

    game: bytes
    point: Point
    holders: tuple[Point, ...]
    threshold: int

    def known(self, point: Point) -> Cipher:
        """A cipher of a public point that every device writes alike. Only a shuffle hides it."""
        return Cipher(group.BASE, group.add(point, self.point))

    def dice(self, number: int) -> Cipher:
        """A cipher that nobody made, and so nobody can foresee the opening of."""
        mask = group.hash_to_point("dice", self.game, group.index_bytes(number))
        return Cipher(mask, mask)

    def is_true(self, share: Share, subject: str, cipher: Cipher) -> bool:
        return share.holder < len(self.holders) and proofs.is_proven(
            self.context(share.holder, subject, cipher),
            share.proof,
            self.holders[share.holder],
            [(cipher.mask, share.point)],
        )

    def open(self, cipher: Cipher, shares: Collection[Share]) -> Point:
        """Right only for `threshold` true shares, each from a different holder."""
        at = [share.holder + 1 for share in shares]
        weights = [_lagrange_at_zero(x, at) for x in at]
        return group.subtract(cipher.body, group.weighted_sum(weights, [s.point for s in shares]))

    def context(self, holder: int, subject: str, cipher: Cipher) -> bytes:
        who = group.index_bytes(holder)
        return digest("share", self.game, who, subject.encode(), cipher.mask, cipher.body)


@dataclass(frozen=True, repr=False)
class Holding:
    """One device's part of the private half."""

    key: TableKey
    holder: int
    secret: int

    def share(self, subject: str, cipher: Cipher) -> Share:
        point = group.times(self.secret, cipher.mask)
        context = self.key.context(self.holder, subject, cipher)
        public = self.key.holders[self.holder]
        proof = proofs.prove(context, self.secret, public, [(cipher.mask, point)])
        return Share(self.holder, point, proof)


def rolled(point: Point, sides: int) -> int:
    return group.hash_to_number("roll", point) % sides


def _lagrange_at_zero(x: int, xs: list[int]) -> int:
    numerator = denominator = 1
    for other in xs:
        if other != x:
            numerator, denominator = numerator * other, denominator * (other - x)
    return numerator * pow(denominator, -1, ORDER) % ORDER
