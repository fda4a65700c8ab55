"""Who has been let in at the latest tables, on disk, so that they are still in after a restart."""

import secrets
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct, field

from p2pblank.errors import NewerFormat
from p2pblank.library.disk import write_file
from p2pblank.web.messages import Role

FORMAT = 2
NUMBERS = range(100, 1_000)
"""Of guests' seats. The lower ones are for bots, and friends who share the laptop."""
_NIGHTS_KEPT = 16


def new_secret() -> str:
    return secrets.token_urlsafe(16)


class Guest(Struct, kw_only=True):
    key: str
    """Their browser's own secret."""
    name: str
    role: Role | Literal["owner"]
    number: int
    """Of their seat, whether or not they have taken it."""
    has_keys: bool = False
    """Their browser is a device, and this laptop hosts no seat for them."""
    device: bytes = b""
    """Once it has said which."""

    def __repr__(self) -> str:
        return f"Guest({self.number})"


class Night(Struct, kw_only=True):
    table: str = ""
    """The id of its latest game."""
    host: str = ""
    """The address that the owner picked for the QR code."""
    port: int = 0
    invitation: str = field(default_factory=new_secret)
    screen: str = field(default_factory=new_secret)
    seat: str = field(default_factory=new_secret)
    passes: str = field(default_factory=new_secret)
    """The key to the passes with which other laptops' phones may move here."""
    guests: list[Guest] = []
    numbers_used: set[int] = set()
    """None is given out twice, since it opens what its guest has written."""

    def __repr__(self) -> str:
        return f"Night({self.table})"


class _Book(Struct):
    format: int
    nights: msgspec.Raw


class GuestBook:
    def __init__(self, path: Path, table: str) -> None:
        self._path = path
        nights = self._read()
        self.tonight = next((one for one in nights if one.table == table), Night(table=table))
        self._earlier = [one for one in nights if one is not self.tonight and one.guests]

    def save(self) -> None:
        nights = [self.tonight, *self._earlier][:_NIGHTS_KEPT]
        write_file(self._path, msgspec.json.encode({"format": FORMAT, "nights": nights}))

    def _read(self) -> list[Night]:
        try:
            book = msgspec.json.decode(self._path.read_bytes(), type=_Book)
            if book.format > FORMAT:
                raise NewerFormat(str(self._path))
            return msgspec.json.decode(book.nights, type=list[Night])
        except (OSError, ValueError):
            return []  # guests then knock, and get their seats back by name
