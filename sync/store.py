"""Raw Automerge changes and small values in one SQLite file, on disk when a write returns."""

import hashlib
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sync.errors import NewerFormat, Problem

FORMAT = 2
_BUSY_SECONDS = 30

_SCHEMA = (
    """CREATE TABLE IF NOT EXISTS changes (
        document TEXT NOT NULL, hash BLOB NOT NULL, raw BLOB NOT NULL, UNIQUE (document, hash))""",
    """CREATE TABLE IF NOT EXISTS items (
        key TEXT PRIMARY KEY, hash BLOB NOT NULL, value BLOB NOT NULL)""",
    f"PRAGMA user_version = {FORMAT}",
)


class StorageFailed(Problem):
    """The disk would not take or give the data. What was stored before is still there."""


class StorageDamaged(StorageFailed):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is damaged, and was left as it is.",
            "Put back a copy of it, or move it away to start afresh.",
        )


class Store:
    """May be used from any thread, and by several processes at once."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._explained():
            with suppress(FileExistsError):
                path.touch(mode=0o600, exist_ok=False)
            self._db = sqlite3.connect(
                path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare()
        except Problem:
            self._db.close()
            raise

    def _prepare(self) -> None:
        with self._explained():
            (found,) = self._db.execute("PRAGMA user_version").fetchone()
            if found > FORMAT:
                raise NewerFormat(str(self.path))
            # A damaged index hides rows without any error.
            if self._db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise StorageDamaged(self.path)
            self._use_write_ahead_log()
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.execute("PRAGMA fullfsync = ON")  # macOS stops at the drive's cache without it
            self._db.execute("PRAGMA secure_delete = ON")
        if found < FORMAT:
            with self.transaction():
                for statement in _SCHEMA:
                    self._db.execute(statement)

    def _use_write_ahead_log(self) -> None:
        # SQLite does not wait for a lock here, so two that create one file must take turns.
        deadline = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                self._db.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of the writes inside reach the disk, or none. Nests."""
        with self._explained():
            if self._db.in_transaction:
                yield
                return
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._db.commit()
            finally:
                self._db.rollback()

    def append(self, document: str, changes: Iterable[bytes]) -> None:
        rows = ((document, _checksum(raw), raw) for raw in changes)
        with self.transaction():
            self._db.executemany("INSERT OR IGNORE INTO changes VALUES (?, ?, ?)", rows)

    def changes(self, document: str) -> list[bytes]:
        """The document's changes, in the order that they were stored."""
        with self._explained():
            rows = self._db.execute(
                "SELECT hash, raw FROM changes WHERE document = ? ORDER BY rowid", (document,)
            ).fetchall()
        return [self._checked(*row) for row in rows]

    def documents(self) -> list[str]:
        with self._explained():
            return [name for (name,) in self._db.execute("SELECT DISTINCT document FROM changes")]

    def drop(self, document: str) -> None:
        with self.transaction():
            self._db.execute("DELETE FROM changes WHERE document = ?", (document,))

    def put(self, key: str, value: bytes) -> None:
        with self.transaction():
            row = (key, _checksum(value), value)
            self._db.execute("INSERT OR REPLACE INTO items VALUES (?, ?, ?)", row)

    def get(self, key: str) -> bytes | None:
        with self._explained():
            row = self._db.execute("SELECT hash, value FROM items WHERE key = ?", (key,)).fetchone()
        return self._checked(*row) if row else None

    def items(self, prefix: str) -> dict[str, bytes]:
        query = "SELECT key, hash, value FROM items WHERE substr(key, 1, ?) = ? ORDER BY key"
        with self._explained():
            rows = self._db.execute(query, (len(prefix), prefix)).fetchall()
        return {key: self._checked(known, value) for key, known, value in rows}

    def delete(self, key: str) -> None:
        with self.transaction():
            self._db.execute("DELETE FROM items WHERE key = ?", (key,))

    def _checked(self, checksum: object, value: object) -> bytes:
        # SQLite checks its own structure, but not the bytes of a value.
        if not isinstance(value, bytes) or _checksum(value) != checksum:
            raise StorageDamaged(self.path)
        return value

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except (sqlite3.DatabaseError, OSError, UnicodeDecodeError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            broken = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
            if code in broken or isinstance(error, UnicodeDecodeError):
                raise StorageDamaged(self.path) from error
            raise StorageFailed(
                f"Could not use {self.path}: {error}.",
                "Free some disk space, and check that the folder can be written to.",
            ) from error


def _checksum(raw: bytes) -> bytes:
    return hashlib.blake2b(raw, digest_size=16).digest()
