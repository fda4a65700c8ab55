"""Reads and writes the files that a player names, and says why where it cannot."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from p2pblank.errors import Problem

MAX_FILE = 64 * 2**20


def read_file(path: Path, limit: int = MAX_FILE) -> bytes:
    try:
        if path.is_dir():
            raise Problem(f"{path} is a folder.", "Name a file inside it.")
        with path.open("rb") as file:
            # Reading sets aside as much as it is asked for. A pipe has no size.
            data = file.read(min(os.fstat(file.fileno()).st_size or limit, limit) + 1)
    except (FileNotFoundError, ValueError):
        raise Problem(f"There is no file {path}.", "Check its name and its folder.") from None
    except OSError as error:
        raise Problem(
            f"{path} cannot be read: {error.strerror}.",
            "Close any program that has it open, or try a copy of it.",
        ) from None
    if len(data) > limit:
        raise Problem(
            f"{path.name} is larger than {limit >> 20} MB.",
            "Check that it is the right file. A long list can be split into parts.",
        )
    return data


def write_file(path: Path, data: bytes) -> None:
    with writing(path) as file:
        file.write(data)


@contextmanager
def writing(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Whole or not at all: a file that was there stays until the new one is on disk."""
    unfinished = path.parent / f".{secrets.token_hex(6)}.part"
    try:
        with open(unfinished, "xb", opener=partial(os.open, mode=mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    except OSError as error:
        raise Problem(
            f"Could not write {path}: {error.strerror}.",
            "Check that the folder exists and has room, and that no program has the file open.",
        ) from error
    finally:
        with suppress(OSError):
            unfinished.unlink()
