"""Limits how often a stranger can test a guess at the code."""

import math
import time
from collections.abc import Callable

from sync.errors import Problem

MAX_GUESSES = 20
FREE_GUESSES = 6
_FIRST_WAIT_SECONDS = 5


class Guesses:
    """A few slips are free. After them each wrong code doubles a wait, up to a last one."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._wrong = 0
        self._shut_until = -math.inf

    def refusal(self) -> Problem | None:
        cause = "Too many wrong codes were tried here."
        if self._wrong >= MAX_GUESSES:
            return Problem(cause, "To let anybody else in, start again with a new code.")
        if (wait := self._shut_until - self._clock()) > 0:
            return Problem(cause, f"A newcomer can try again in {math.ceil(wait)} s.")
        return None

    def count_wrong(self) -> None:
        self._wrong += 1
        if self._wrong >= FREE_GUESSES:
            wait = _FIRST_WAIT_SECONDS * 2 ** (self._wrong - FREE_GUESSES)
            self._shut_until = self._clock() + wait


class SentProofs:
    """Our proofs of the code to devices that we dialled. Each lets an impostor test one guess."""

    def __init__(self) -> None:
        self._unanswered: list[bytes] = []

    def add(self, peer: bytes) -> bool:
        """Counts the proof beforehand, since an impostor need not answer. False if none is left."""
        # The small share for each device keeps one confused laptop from using them all up.
        if len(self._unanswered) >= MAX_GUESSES or self._unanswered.count(peer) >= 3:
            return False
        self._unanswered.append(peer)
        return True

    def answered(self, peer: bytes) -> None:
        """The peer has shown that it had the code all along."""
        self._unanswered = [other for other in self._unanswered if other != peer]
