"""Calls libsodium's own functions, compiled to WebAssembly."""

import browser

_call = browser.sodium


def call(function: str, size: int, *arguments: bytes | int) -> bytes | None:
    """The `size` bytes that it writes to its first argument, or None if it fails."""
    written = _call(function, size, *arguments)
    return None if written is None else bytes(written.to_bytes())


def surely(function: str, size: int, *arguments: bytes | int) -> bytes:
    if (written := call(function, size, *arguments)) is None:
        raise ValueError(function)
    return written


def result(function: str, *arguments: bytes | int) -> int:
    """Of a function that writes nothing."""
    return int(_call(function, None, *arguments))


def sized(data: bytes) -> tuple[bytes, int, int]:
    """With its length, which has 64 bits and so takes two arguments."""
    return data, len(data), 0
