"""Stands in for sync/store.py's Store, on rows that the worker keeps in IndexedDB.

A write returns before it is safe. So the worker lets nothing out until the rows are stored.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from browser import rows

_ITEM, _CHANGE = "item/", "change/"


class Store:
    def __init__(self, path: Path) -> None:
        self.path, self._prefix = path, f"{path.stem}/"
        self._writes: dict[str, bytes | None] | None = None
        self._load()

    def _load(self) -> None:
        self._items: dict[str, bytes] = {}
        self._documents: defaultdict[str, dict[bytes, None]] = defaultdict(dict)
        for key, value in rows.under(self._prefix):
            if key.startswith(_ITEM):
                self._items[key.removeprefix(_ITEM)] = value.to_bytes()
            else:
                document = key.removeprefix(_CHANGE).rpartition("/")[0]
                self._documents[document][value.to_bytes()] = None

    def close(self) -> None:
        pass

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self._writes is not None:
            yield
            return
        self._writes = {}
        try:
            yield
            for key, value in self._writes.items():
                rows.write(self._prefix + key, value)
        except BaseException:
            self._load()
            raise
        finally:
            self._writes = None

    def append(self, document: str, changes: Iterable[bytes]) -> None:
        with self.transaction():
            known = self._documents[document]
            for change in changes:
                if change not in known:
                    self._write(_row(document, len(known)), change)
                    known[change] = None

    def changes(self, document: str) -> list[bytes]:
        return list(self._documents.get(document, ()))

    def drop(self, document: str) -> None:
        with self.transaction():
            for place in range(len(self._documents.pop(document, ()))):
                self._write(_row(document, place), None)

    def put(self, key: str, value: bytes) -> None:
        self._items[key] = value
        self._write(_ITEM + key, value)

    def get(self, key: str) -> bytes | None:
        return self._items.get(key)

    def items(self, prefix: str) -> dict[str, bytes]:
        return dict(sorted(item for item in self._items.items() if item[0].startswith(prefix)))

    def delete(self, key: str) -> None:
        if self._items.pop(key, None) is not None:
            self._write(_ITEM + key, None)

    def _write(self, key: str, value: bytes | None) -> None:
        with self.transaction():
            assert self._writes is not None
            self._writes[key] = value


def _row(document: str, place: int) -> str:
    """They come back in the order of these names."""
    return f"{_CHANGE}{document}/{place:08}"
