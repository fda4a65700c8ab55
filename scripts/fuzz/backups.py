"""The targets that restore a backup, and then look at what came in."""

import io
import tempfile
import zipfile
from contextlib import closing
from functools import cache
from pathlib import Path

import msgspec

from p2pblank.games.all import GAMES
from p2pblank.games.questions.question import Question
from p2pblank.library.deck import Deck
from p2pblank.library.library import Library
from p2pblank.profile import Profile
from p2pblank.runner import backup, saved
from scripts.fuzz.files import CARDS

_TABLE = bytes(16)
_LIBRARY = "library.msgpack"


@cache
def _backup() -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        profile, path = Profile(Path(folder, "home")), Path(folder, "backup")
        profile.prefer("theme", "paper")
        with closing(Library(profile)) as library:
            (deck := Deck()).add(CARDS)
            library.save("Ours", deck.changes())
            library.surprises.save(CARDS[0])
            library.questions.take_in([Question(question="Who hoots?", answer="Owl")])
        summary = saved.Summary(
            table=_TABLE, started="2031-04-05T20:00:00", status="closed", players=("Ana", "Ben")
        )
        with closing(saved.SavedGame(profile, _TABLE)) as game:
            game.store.put("summary", msgspec.json.encode(summary))
        backup.back_up(GAMES, profile, path, str)
        return path.read_bytes()


def archives() -> list[bytes]:
    return [_backup()]


def _members() -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(_backup())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def parts() -> list[bytes]:
    """Each member, and each record of the library, after a line with its name."""
    members = _members()
    records = msgspec.msgpack.decode(members[_LIBRARY])["items"]
    return [name.encode() + b"\n" + data for name, data in (members | records).items()]


def restore_part(part: bytes) -> None:
    """Zipped anew, or its checksum would stop every input."""
    line, _, data = part.partition(b"\n")
    name, members = line.decode(errors="replace"), _members()
    if name in members:
        members[name] = data
    else:
        library = msgspec.msgpack.decode(members[_LIBRARY])
        library["items"][name] = data
        members[_LIBRARY] = msgspec.msgpack.encode(library)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    restore(file.getvalue())


def restore(data: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        profile = Profile(Path(folder, "home"))
        (path := Path(folder, "backup")).write_bytes(data)
        backup.restore(profile, path, str)
        sorted(summary.night for summary in saved.summaries(profile))
        backup.back_up(GAMES, profile, path, str)  # which reads all of a profile
