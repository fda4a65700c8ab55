"""Two running copies of one profile have one key, and would contradict each other's signatures.

Each run has a random name. A member that is greeted by a second run of a linked device asks the
first to sign the second's name, which no run does for its own. So the second gets proof that it
has a live twin, and no member can stop a laptop by only saying so.
"""

import asyncio
import time
from contextlib import suppress

from sync.errors import Problem
from sync.identity import Identity, Signature, is_signed
from sync.link import FrameKind, Link

ANSWER_SECONDS = 2.0
"""A run that is silent for this long has died or is asleep, and the new one takes its place."""
_SHOWN_SECONDS = 60

COPY_WAS_STOPPED = Problem(
    "A copy of this profile tried to take this seat from elsewhere, and was stopped.",
    "If somebody else is using it, they need a profile of their own.",
)


class Twin(Problem):
    def __init__(self) -> None:
        super().__init__(
            "A copy of this profile is at the table already, and two cannot share a seat.",
            "Close that one and join with the code, or use a profile of your own with --home.",
        )


def is_proof(signature: Signature, identity: Identity, run: bytes) -> bool:
    return is_signed(identity.id, signature, "twin", run)


class Twins:
    def __init__(self, identity: Identity) -> None:
        self._identity = identity
        self._asked: dict[Link, asyncio.Future[bytes]] = {}
        self._shown_until = 0.0
        self.found: Twin | None = None
        """Set once this run has proof that it came second. It must then stop."""

    @property
    def trouble(self) -> Problem | None:
        return COPY_WAS_STOPPED if time.monotonic() < self._shown_until else None

    async def proof_for(self, new: Link, old: Link | None) -> Signature | None:
        if old is None or old.run == new.run:
            return None
        if old in self._asked:
            raise ConnectionAbortedError  # it dials again
        answer = self._asked[old] = asyncio.Future[bytes]()
        old.send(FrameKind.TWIN, new.run)
        try:
            with suppress(TimeoutError):
                proof = await asyncio.wait_for(answer, ANSWER_SECONDS)
                if len(proof) == 64 and is_signed(new.peer, proof, "twin", new.run):
                    return proof
        finally:
            del self._asked[old]
        return None

    def asked(self, link: Link, own_run: bytes, other_run: bytes) -> None:
        if other_run != own_run:
            self._shown_until = time.monotonic() + _SHOWN_SECONDS
            link.send(FrameKind.STILL_HERE, self._identity.sign("twin", other_run))

    def answered(self, link: Link, proof: bytes = b"") -> None:
        """With no proof when the link has closed."""
        if (answer := self._asked.get(link)) and not answer.done():
            answer.set_result(proof)
