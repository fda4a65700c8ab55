"""Sets up standard output and standard error, once, for the whole program."""

import io
import os
import sys

_STANDARD_ERROR = 2


def prepare_streams() -> None:
    if sys.stderr is not None and sys.stderr is sys.__stderr__:
        _silence_native_libraries()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal may lack a card's letters. A pipe on Windows would, in its code page.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _silence_native_libraries() -> None:
    """Moves Python's standard error to a descriptor of its own, and discards the usual one.

    Automerge prints even the panics that we catch, and has no setting against it. Discarding
    only around its calls would lose frames, which Textual writes there from another thread.
    """
    ours = os.fdopen(os.dup(_STANDARD_ERROR), "w", 1, sys.stderr.encoding, closefd=False)
    sys.stderr = sys.__stderr__ = ours  # type: ignore[misc]
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, _STANDARD_ERROR)
    os.close(nowhere)
