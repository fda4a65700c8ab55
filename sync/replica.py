"""An Automerge document that only grows: records at its root, each under its own hash.

Every record is one change with no dependencies, made by an actor named after the record. So all
devices write the same bytes for it, nothing that is withheld or damaged can hold up the rest, and
adding one costs the same however long the document is. A change that does anything else, such as
overwriting or deleting a key, is not the change of any record, and is refused.
"""

from collections.abc import Iterable, Iterator
from typing import Protocol

from sync.changes import DamagedChange, values_in
from sync.document import lone_change, root_of
from sync.hashing import digest

KEY_SIZE = 32
DOCUMENT = "replica"


class ChangeStore(Protocol):
    """Where changes are kept. `append` returns once they are safe."""

    def append(self, document: str, changes: Iterable[bytes]) -> None: ...
    def changes(self, document: str) -> list[bytes]: ...


def key_of(record: bytes) -> bytes:
    return digest("record", record, size=KEY_SIZE)


def change_for(record: bytes) -> bytes:
    key = key_of(record)
    return lone_change(key[:16], key.hex(), record)


def record_in(change: bytes) -> bytes:
    """What an untrusted change claims to add. `Replica.add` holds it to that."""
    return values_in(change)


def records_of(changes: Iterable[bytes]) -> list[bytes]:
    """Has Automerge load untrusted changes as one document, and reads each record from that."""
    by_key: dict[str, bytes] = {}
    for change in changes:
        if change_for(record := record_in(change)) != change:
            raise DamagedChange("does more than add one entry")
        by_key[key_of(record).hex()] = change
    root = root_of(by_key.values())
    if root.keys() != by_key.keys():
        raise DamagedChange("is missing from the document that it should be part of")
    return [root[key] for key in by_key]


class Replica:
    def __init__(self, store: ChangeStore) -> None:
        self._store = store
        self._changes: dict[bytes, bytes] = {}
        self._unsaved: list[bytes] = []

    def load(self) -> Iterator[bytes]:
        """The records in the store, in the order in which they came."""
        for change in self._store.changes(DOCUMENT):
            record = record_in(change)
            self._changes[key_of(record)] = change
            yield record

    def __contains__(self, key: bytes) -> bool:
        return key in self._changes

    def __iter__(self) -> Iterator[bytes]:
        return iter(self._changes)

    def change(self, key: bytes) -> bytes:
        return self._changes[key]

    def add(self, record: bytes, claimed_change: bytes | None = None) -> bytes:
        """Returns its key. Raises DamagedChange if the claimed change does more than add it."""
        key, change = key_of(record), change_for(record)
        if claimed_change not in (None, change):
            raise DamagedChange("does more than add one entry")
        if key not in self._changes:
            self._changes[key] = change
            self._unsaved.append(key)
        return key

    def save(self) -> list[bytes]:
        """Returns the keys that have now reached the store. After a failure it may be retried."""
        if self._unsaved:
            self._store.append(DOCUMENT, [self._changes[key] for key in self._unsaved])
        saved, self._unsaved = self._unsaved, []
        return saved
