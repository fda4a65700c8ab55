"""A game on disk: one SQLite file, with the table's document and a summary for listing it."""

import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from p2pblank.errors import NewerFormat, Problem
from p2pblank.library.disk import read_file, write_file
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
    def night(self) -> date:
        """The small hours belong to the evening before."""
        return (datetime.fromisoformat(self.started) - timedelta(hours=6)).date()

    @property
    def is_unfinished(self) -> bool:
        return self.status in ("lobby", "playing")


_Index = dict[str, tuple[tuple[int, int, bool], Summary]]
_FILE_NAME = re.compile(r"[0-9a-f]{32}\.sqlite3")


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


def set_aside(profile: Profile, table: bytes, why: str = "damaged") -> None:
    """Keeps the file under another name, so that the table can be fetched afresh."""
    for path in _files_of(profile.games_folder / f"{table.hex()}.sqlite3"):
        path.replace(path.with_name(f"{why}-{path.name}"))


def summaries(profile: Profile) -> list[Summary]:
    """The latest first. One that cannot be read is listed as such, with the cause as its title.

    Games that have ended are listed from an index, for as long as their files stay as they were.
    """
    known, index = _index_of(profile), {}
    with os.scandir(profile.games_folder) as entries:
        files = {entry.name: entry for entry in entries}
    found = []
    for name in filter(_FILE_NAME.fullmatch, files):
        try:
            stat = files[name].stat()
        except FileNotFoundError:
            continue  # a lobby that was left just now
        stamp = (stat.st_mtime_ns, stat.st_size, f"{name}-wal" in files)
        was, summary = known.get(name, (None, None))
        if summary is None or was != stamp:
            summary = _read_summary(profile, bytes.fromhex(name[:32]), stat.st_mtime)
        if summary.status in ("over", "closed") and not stamp[2]:
            index[name] = (stamp, summary)
        found += [summary] if summary.started else []
    if index != known:
        with suppress(Problem):  # a full disk only makes the next listing slow
            write_file(profile.games_index_path, msgspec.json.encode(index))
    return sorted(found, key=lambda summary: summary.started, reverse=True)


def _index_of(profile: Profile) -> _Index:
    try:
        index = msgspec.json.decode(read_file(profile.games_index_path), type=_Index)
    except (Problem, ValueError):
        return {}
    return {name: row for name, row in index.items() if row[1].format <= FORMAT}


def _read_summary(profile: Profile, table: bytes, modified: float) -> Summary:
    try:
        with closing(SavedGame(profile, table)) as game:
            return game.summary
    except Problem as problem:
        when = datetime.fromtimestamp(modified).isoformat(timespec="seconds")
        return Summary(table=table, started=when, status="unreadable", title=problem.cause)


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
