"""A game on disk: one SQLite file, with the table's document and a summary for listing it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from p2pblank.errors import NewerFormat, Problem
from p2pblank.profile import Profile
from sync.store import StorageDamaged, Store

FORMAT = 2
ID_LENGTH = 8
"""Hex digits of a table's id that people see and type."""

GameStatus = Literal["lobby", "playing", "over", "closed", "unreadable"]


class Summary(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    table: bytes
    started: str = ""
    status: GameStatus = "lobby"
    title: str = ""
    players: tuple[str, ...] = ()
    scores: dict[str, int] = {}
    winners: tuple[str, ...] = ()
    code: str = ""
    """Empty for a game against bots, which uses no network."""
    port: int = 0
    addresses: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"Summary({self.id})"

    @property
    def id(self) -> str:
        return self.table.hex()[:ID_LENGTH]

    @property
    def is_unfinished(self) -> bool:
        return self.status in ("lobby", "playing")


class _Versioned(Struct):
    format: int


class SavedGame:
    def __init__(self, profile: Profile, table: bytes) -> None:
        self.path = profile.games_folder / f"{table.hex()}.sqlite3"
        self.store = Store(self.path)
        try:
            self.summary = self._read() or Summary(table=table)
        except Problem:
            self.store.close()
            raise

    def _read(self) -> Summary | None:
        if (stored := self.store.get("summary")) is None:
            return None
        try:
            if msgspec.json.decode(stored, type=_Versioned).format > FORMAT:
                raise NewerFormat(str(self.path))
            return msgspec.json.decode(stored, type=Summary)
        except (msgspec.DecodeError, UnicodeError):
            raise StorageDamaged(self.path) from None

    def note(self, **changes: Any) -> None:
        started = self.summary.started or datetime.now().isoformat(timespec="seconds")
        summary = replace(self.summary, started=started, **changes)
        if summary != self.summary:
            self.store.put("summary", msgspec.json.encode(summary))
            self.summary = summary

    def upgrade(self) -> None:
        """Before it is played on, since an older p2pblank could not read what will be added."""
        if self.summary.format < FORMAT:
            self.note(format=FORMAT)

    def close(self) -> None:
        self.store.close()

    def delete(self) -> None:
        self.close()
        for path in _files_of(self.path):
            path.unlink()


def set_aside(profile: Profile, table: bytes) -> None:
    """Keeps a damaged file under another name, so that the table can be fetched afresh."""
    for path in _files_of(profile.games_folder / f"{table.hex()}.sqlite3"):
        path.replace(path.with_name(f"damaged-{path.name}"))


def summaries(profile: Profile) -> list[Summary]:
    """The latest first. One that cannot be read is listed as such, with the cause as its title."""
    found = []
    for path in profile.games_folder.glob(f"{'[0-9a-f]' * 32}.sqlite3"):
        table = bytes.fromhex(path.stem)
        try:
            with closing(SavedGame(profile, table)) as game:
                if game.summary.started:
                    found.append(game.summary)
        except Problem as problem:
            when = datetime.fromtimestamp(path.stat().st_mtime).isoformat(timespec="seconds")
            found += [Summary(table=table, started=when, status="unreadable", title=problem.cause)]
    return sorted(found, key=lambda summary: summary.started, reverse=True)


def unfinished(profile: Profile) -> list[Summary]:
    """Games before lobbies, and those with friends before those with bots."""
    games = [summary for summary in summaries(profile) if summary.is_unfinished]
    return sorted(games, key=lambda summary: (not summary.code, summary.status == "lobby"))


def find(profile: Profile, id: str) -> Summary:
    found = [each for each in summaries(profile) if id and each.table.hex().startswith(id.lower())]
    if len(found) != 1:
        raise Problem(
            f"{'More than one' if found else 'No'} game has the id {id}.",
            "`p2pblank games list` shows the ids.",
        )
    return found[0]


@contextmanager
def opened(profile: Profile, summary: Summary) -> Iterator[SavedGame]:
    with closing(SavedGame(profile, summary.table)) as game:
        yield game


def _files_of(path: Path) -> list[Path]:
    return list(path.parent.glob(f"{path.name}*"))  # with SQLite's -wal and -shm
