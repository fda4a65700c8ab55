"""Keeps what native libraries print by themselves off the player's terminal."""

import os
import sys

_STANDARD_ERROR = 2


def silence_native_output() -> None:
    """Moves Python's standard error to a descriptor of its own, and discards the usual one.

    Automerge prints even the panics that we catch, and has no setting against it. Discarding
    only around its calls would lose frames, which Textual writes there from another thread.
    """
    terminal = os.dup(_STANDARD_ERROR)
    stream = open(terminal, "w", 1, sys.stderr.encoding, "replace", closefd=False)  # noqa: SIM115
    sys.stderr = sys.__stderr__ = stream  # type: ignore[misc]
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, _STANDARD_ERROR)
    os.close(nowhere)
