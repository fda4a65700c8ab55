"""A device's one key. Its public half is the device's name for all purposes but display."""

import secrets
from typing import Annotated, Self

from msgspec import Meta

from sync.hashing import digest
from sync.signing import Signer, verifies

DeviceId = Annotated[bytes, Meta(min_length=32, max_length=32)]
Signature = Annotated[bytes, Meta(min_length=64, max_length=64)]


class Identity:
    """Signs, opens what was sealed to this device, and derives its other secrets."""

    def __init__(self, seed: bytes) -> None:
        self._seed = seed
        self._signer = Signer(seed)
        self.id: DeviceId = self._signer.public_key

    @classmethod
    def generate(cls) -> Self:
        return cls(secrets.token_bytes(32))

    def __repr__(self) -> str:
        return f"Identity({self.id.hex()[:8]})"

    def sign(self, label: str, *parts: bytes) -> Signature:
        return self._signer.sign(digest(label, *parts))

    def unseal(self, sealed: bytes) -> bytes | None:
        return self._signer.unseal(sealed)

    def derive(self, label: str, *parts: bytes) -> bytes:
        """A secret that this device can work out again after a restart, and no other can."""
        return digest(label, *parts, key=self._seed)


def is_signed(device: DeviceId, signature: Signature, label: str, *parts: bytes) -> bool:
    return verifies(device, signature, digest(label, *parts))
