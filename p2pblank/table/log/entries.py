"""A signed entry of the turn log: one version byte, the author, the signature, and the body.

The layout leaves no freedom, so nobody but its author can make a second entry out of one.
"""

from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec

from p2pblank.errors import NewerFormat, Problem
from p2pblank.games.contract.rules import RULES_VERSION
from p2pblank.table.log.statements import Id, Start, Statement
from sync.identity import DeviceId, Identity, is_signed
from sync.replica import key_of

FORMAT = 2
_LABELS = {1: "entry", 2: "entry 2"}
"""Each format is signed under its own, or anybody could turn an entry into one of another."""
MAX_ENTRY_BYTES = 12 << 20
_AUTHOR, _SIGNATURE, _BODY = slice(1, 33), slice(33, 97), slice(97, None)

B = TypeVar("B", covariant=True)

_decoder: msgspec.msgpack.Decoder[Statement] = msgspec.msgpack.Decoder(Statement)


@dataclass(frozen=True, slots=True)
class LogEntry(Generic[B]):
    id: Id
    author: DeviceId
    body: B


class BadEntry(Problem):
    """No honest device writes such an entry, or passes one on."""


def signed(table: bytes, identity: Identity, body: Statement) -> bytes:
    encoded = msgspec.msgpack.encode(body)
    signature = identity.sign(_LABELS[FORMAT], table, encoded)
    return bytes([FORMAT]) + identity.id + signature + encoded


def verified(table: bytes, record: bytes) -> LogEntry[Statement]:
    """For a record from a peer or a file. Raises BadEntry, or NewerFormat."""
    if not _BODY.start < len(record) <= MAX_ENTRY_BYTES:
        raise BadEntry("An entry is empty or too large.")
    _check_format(record)
    if not is_signed(record[_AUTHOR], record[_SIGNATURE], _LABELS[record[0]], table, record[_BODY]):
        raise BadEntry("An entry is forged, altered, or from another table.")
    return read(record)


def read(record: bytes) -> LogEntry[Statement]:
    """For a record whose signature this device has checked before."""
    _check_format(record)
    try:
        body = _decoder.decode(record[_BODY])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise BadEntry("An entry cannot be read, or is past a limit.") from None
    if isinstance(body, Start) and body.plan.rules > RULES_VERSION:
        raise NewerFormat("This game")
    return LogEntry(key_of(record), record[_AUTHOR], body)


def _check_format(record: bytes) -> None:
    if record[0] > FORMAT:
        raise NewerFormat("An entry of this game")
    if record[0] not in _LABELS:
        raise BadEntry("An entry is of no known format.")
