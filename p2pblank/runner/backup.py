"""A whole profile in one file, but for its signing key.

It is a ZIP file, whose checksums show damage. `backup.json` gives the format and names the other
members: `library.msgpack`, and one in `photos/` or `games/` for each of those.
"""

import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, msgpack
from msgspec.structs import replace

from p2pblank.errors import NewerFormat, Problem
from p2pblank.games.contract.game import Game
from p2pblank.games.contract.image import MAX_PHOTO_BYTES
from p2pblank.library.disk import read_file, write_file, writing
from p2pblank.library.library import Library
from p2pblank.library.merging.absorbing import absorb
from p2pblank.library.photos import Photos
from p2pblank.profile import Profile
from p2pblank.runner import past, saved
from p2pblank.runner.saved import SavedGame, Summary
from p2pblank.table import Recollection
from p2pblank.text import counted
from sync.replica import DOCUMENT
from sync.store import StorageDamaged, Store

SUFFIX = ".p2pbackup"
KIND, FORMAT = "p2pblank backup", 2
_HOLDS_SECRETS = (
    "It holds your secrets, unencrypted: questions with their answers, surprise cards, "
    "and the hands that you held. Keep it to yourself."
)
MAX_MEMBER_BYTES = 512 << 20
MAX_MANIFEST_BYTES = 32 << 20

_MANIFEST, _LIBRARY = "backup.json", "library.msgpack"
_Hex = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32,64}\Z")]
Progress = Callable[[str], object]


class Tally(Struct, frozen=True, kw_only=True):
    """What went into a backup, or what was new in one."""

    decks: int
    pictures: int
    questions: int
    surprises: int
    games: int
    notes: tuple[str, ...] = ()

    def __str__(self) -> str:
        nouns = ("deck", "picture", "question", "surprise", "game")
        return ", ".join(counted(getattr(self, f"{noun}s"), noun) for noun in nouns)

    def told_as_written(self, path: Path) -> list[str]:
        return [f"Wrote {path}: {self}.", *self.notes, _HOLDS_SECRETS]

    def told_as_restored(self) -> list[str]:
        return [f"New or added to: {self}.", *self.notes]


class _Header(Struct, frozen=True):
    kind: str
    format: int


class _Manifest(_Header, frozen=True):
    preferences: dict[str, str]
    keys: bytes
    photos: Annotated[list[_Hex], Meta(max_length=400_000)]
    games: Annotated[list[_Hex], Meta(max_length=20_000)]


class _Stored(Struct, frozen=True):
    documents: dict[str, list[bytes]]
    items: dict[str, bytes]


class _PastGame(Struct, frozen=True):
    summary: Summary
    changes: list[bytes]
    seen: Recollection | None


def back_up(games: Sequence[Game], profile: Profile, path: Path, progress: Progress) -> Tally:
    notes, tables, photos = [], [], []
    with writing(path, 0o600) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        summaries = saved.summaries(profile)
        for number, summary in enumerate(summaries, 1):
            progress(f"Game {number} of {len(summaries)}")
            try:
                game = _past_game(games, profile, summary)
            except Problem as problem:
                notes.append(f"The game {summary.id} is left out. {problem.cause}")
                continue
            tables.append(summary.table.hex())
            archive.writestr(f"games/{tables[-1]}", msgpack.encode(game))
        progress("Decks and pictures")
        with closing(Store(profile.library_path)) as store, store.transaction():
            stored = _Stored({d: store.changes(d) for d in store.documents()}, store.items(""))
        archive.writestr(_LIBRARY, msgpack.encode(stored))
        folder = Photos(profile.photos_folder)
        for hash in folder.hashes():
            if photo := folder.get(hash):
                photos.append(hash)
                archive.writestr(f"photos/{hash}", photo, zipfile.ZIP_STORED)
        keys = read_file(profile.keys_path) if profile.keys_path.exists() else b""
        manifest = _Manifest(KIND, FORMAT, profile.preferences(), keys, photos, tables)
        archive.writestr(_MANIFEST, msgspec.json.encode(manifest))
    with closing(Library(profile)) as library:
        owners = ("", *library.questions.guests())
        return Tally(
            decks=len(library.deck_names()),
            pictures=len(photos),
            questions=sum(len(library.questions.all(owner)) for owner in owners),
            surprises=len(library.surprises.all()),
            games=len(tables),
            notes=tuple(notes),
        )


def restore(profile: Profile, path: Path, progress: Progress) -> Tally:
    """All of the file is read and checked before the profile is touched."""
    with tempfile.TemporaryDirectory() as folder, closing(Library(Profile(Path(folder)))) as theirs:
        progress("Checking the backup")
        with _opened(path) as archive:
            manifest = _checked(archive, Profile(Path(folder)), theirs)
            progress("Decks and pictures")
            with closing(Library(profile)) as library:
                photos = [hash for hash in manifest.photos if not library.photos.has(hash)]
                for hash in photos:
                    library.photos.put(_member(archive, f"photos/{hash}", MAX_PHOTO_BYTES), hash)
                new = absorb(library, theirs)
            progress("Past games")
            notes: list[str] = []
            games = sum(_take_game(profile, _game(archive, t), notes) for t in manifest.games)
    for key, value in manifest.preferences.items():
        if not profile.preference(key):
            profile.prefer(key, value)
    notes += _take_keys(profile, manifest.keys)
    return Tally(**new, pictures=len(photos), games=games, notes=tuple(notes))


def _past_game(games: Sequence[Game], profile: Profile, summary: Summary) -> _PastGame:
    """Whoever restores it is another device, with no seat there and no use for its code."""
    with saved.opened(profile, summary) as game:
        changes = game.store.changes(DOCUMENT)
    seen = past.recollection(games, profile, summary)
    status = "closed" if summary.is_unfinished else summary.status
    return _PastGame(replace(summary, status=status, code="", port=0, addresses=()), changes, seen)


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    if not path.is_file():
        raise Problem(f"There is no file {path}.", "Check its name and its folder.")
    with _refused_if_damaged():
        archive = zipfile.ZipFile(path)
    with archive:
        yield archive


@contextmanager
def _refused_if_damaged() -> Iterator[None]:
    unreadable = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError)
    try:
        yield
    except (*unreadable, ValueError, StorageDamaged):
        raise Problem(
            "That file is damaged, or is no backup. Nothing was changed.",
            "Copy it again, or make another with `p2pblank backup`.",
        ) from None


def _member(archive: zipfile.ZipFile, name: str, limit: int = MAX_MEMBER_BYTES) -> bytes:
    info = archive.getinfo(name)
    if info.file_size > limit or info.compress_type > zipfile.ZIP_DEFLATED:
        raise ValueError(name)
    with archive.open(info) as member:
        return member.read(limit + 1)


def _checked(archive: zipfile.ZipFile, scratch: Profile, theirs: Library) -> _Manifest:
    """Also unpacks the backup's library into the scratch profile."""
    with _refused_if_damaged():
        data = _member(archive, _MANIFEST, MAX_MANIFEST_BYTES)
        header = msgspec.json.decode(data, type=_Header)
        if header.kind != KIND:
            raise ValueError(header.kind)
        if header.format > FORMAT:
            raise NewerFormat("That backup")
        manifest = msgspec.json.decode(data, type=_Manifest)
        for hash in manifest.photos:
            _member(archive, f"photos/{hash}", MAX_PHOTO_BYTES)
        for table in manifest.games:
            _game(archive, table)
        stored = msgpack.decode(_member(archive, _LIBRARY), type=_Stored)
        with closing(Store(scratch.library_path)) as store, store.transaction():
            for document, changes in stored.documents.items():
                store.append(document, changes)
            for key, value in stored.items.items():
                store.put(key, value)
        with closing(Library(Profile(scratch.home / "trial"))) as trial:
            absorb(trial, theirs)
            for name in trial.deck_names():
                trial.deck(name).cards()
    return manifest


def _game(archive: zipfile.ZipFile, table: str) -> _PastGame:
    game = msgpack.decode(_member(archive, f"games/{table}"), type=_PastGame)
    summary = game.summary
    datetime.fromisoformat(summary.started)
    if summary.table.hex() != table or len(table) != 32 or summary.status not in ("over", "closed"):
        raise ValueError(table)
    return game


def _take_game(profile: Profile, game: _PastGame, notes: list[str]) -> bool:
    """Returns whether it was new. One that is still being played here is left alone."""
    try:
        with closing(SavedGame(profile, game.summary.table)) as own, own.store.transaction():
            is_new = not own.summary.started
            if is_new and game.seen:
                own.store.put(past.RECOLLECTION, msgpack.encode(game.seen))
            if is_new or own.summary.status == "closed":
                own.store.append(DOCUMENT, game.changes)
                if is_new or game.summary.status == "over":
                    own.store.put("summary", msgspec.json.encode(game.summary))
    except (StorageDamaged, NewerFormat) as problem:
        notes.append(f"The game {game.summary.id} is left out. {problem}")
        return False
    return is_new


def _take_keys(profile: Profile, keys: bytes) -> list[str]:
    if not keys:
        return []
    if not profile.keys_path.exists():
        write_file(profile.keys_path, keys)
    elif read_file(profile.keys_path) != keys:
        write_file(aside := profile.keys_path.with_name("keys-from-backup.toml"), keys)
        return [f"Your remapped keys stay as they are. The backup's are in {aside}."]
    return []
