"""The profile: one folder, readable by its owner only. Every stored path comes from here."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from p2pblank.errors import Problem
from sync.store import StorageDamaged, Store

if TYPE_CHECKING:
    from sync.identity import Identity


def _usual_home() -> Path:
    import platformdirs  # a browser has none

    return platformdirs.user_data_path("p2pblank", appauthor=False)


class Profile:
    def __init__(self, home: Path | None = None) -> None:
        self.home = (home or _usual_home()).expanduser()
        self.library_path = self.home / "library.sqlite3"
        self.games_folder = self.home / "games"
        self.games_index_path = self.home / "games.json"
        self.photos_folder = self.home / "photos"
        self.guests_path = self.home / "guests.json"
        self.keys_path = self.home / "keys.toml"
        self.crash_path = self.home / "crash.txt"
        try:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.home.chmod(0o700)
            self.games_folder.mkdir(mode=0o700, exist_ok=True)
            self.photos_folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise Problem(
                f"Cannot keep a profile in {self.home}: {error.strerror}.",
                "Choose another folder with --home.",
            ) from error

    @cached_property
    def _store(self) -> Store:
        return Store(self.home / "profile.sqlite3")

    @cached_property
    def identity(self) -> "Identity":
        from sync.identity import Identity  # the first screen needs no crypto

        with self._store.transaction():
            seed = self._store.get("seed")
            if seed is None:
                self._store.put("seed", seed := secrets.token_bytes(32))
        if not isinstance(seed, bytes) or len(seed) != 32:
            raise StorageDamaged(self._store.path)
        return Identity(seed)

    @property
    def name(self) -> str:
        """Empty until the player has given one."""
        return self.preference("name")

    def preference(self, key: str) -> str:
        return (self._store.get(f"preference/{key}") or b"").decode(errors="replace")

    def preferences(self) -> dict[str, str]:
        keys = (key.removeprefix("preference/") for key in self._store.items("preference/"))
        return {key: self.preference(key) for key in keys}

    def prefer(self, key: str, value: str) -> None:
        self._store.put(f"preference/{key}", value.encode())

    @contextmanager
    def seated(self) -> Iterator[None]:
        """Held while at a table: two copies with one key could sign two different things."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.home / "table.lock", mode=0o600, thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise Problem(
                "Another p2pblank is already at a table with this profile.",
                "Close it, or give this one a profile of its own with --home.",
            ) from None
        try:
            yield
        finally:
            lock.release()
