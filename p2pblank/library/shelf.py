"""Typed records of one kind in the library's store, kept in the order that they came."""

import time
from collections.abc import Iterable
from typing import Generic, TypeVar

import msgspec

from sync.store import StorageDamaged, Store

T = TypeVar("T")


class Shelf(Generic[T]):
    def __init__(self, store: Store, name: str, kind: type[T]) -> None:
        self._store = store
        self._prefix = f"{name}/"
        self._decoder = msgspec.json.Decoder(tuple[int, kind])  # type: ignore[valid-type]
        self._last_place = 0

    def all(self, since_ns: int = 0) -> list[T]:
        rows = map(self._decoded, self._store.items(self._prefix).values())
        return [item for place, item in sorted(rows, key=lambda row: row[0]) if place >= since_ns]

    def by_key(self) -> dict[str, T]:
        rows = self._store.items(self._prefix).items()
        return {key.removeprefix(self._prefix): self._decoded(data)[1] for key, data in rows}

    def get(self, key: str) -> T | None:
        data = self._store.get(self._prefix + key)
        return None if data is None else self._decoded(data)[1]

    def put(self, key: str, item: T) -> None:
        with self._store.transaction():
            old = self._store.get(self._prefix + key)
            self._last_place = max(self._last_place + 1, time.time_ns())
            place = self._last_place if old is None else self._decoded(old)[0]
            self._store.put(self._prefix + key, msgspec.json.encode((place, item)))

    def delete(self, key: str) -> None:
        self._store.delete(self._prefix + key)

    def _decoded(self, data: bytes) -> tuple[int, T]:
        try:
            return self._decoder.decode(data)
        except (ValueError, TypeError) as error:
            raise StorageDamaged(self._store.path) from error


class Marks:
    """A set of names that only grows."""

    def __init__(self, store: Store, name: str) -> None:
        self._store, self._shelf = store, Shelf(store, name, str)

    def all(self) -> set[str]:
        return set(self._shelf.all())

    def add(self, marks: Iterable[str]) -> None:
        with self._store.transaction():
            for mark in set(marks) - self.all():
                self._shelf.put(mark, mark)
