"""Games of past nights: replaying one, exporting it, and checking it with no secret."""

from collections.abc import Iterable, Sequence
from contextlib import closing, suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from p2pblank.errors import NewerFormat, Problem
from p2pblank.games.contract.game import Game
from p2pblank.library.deck import Deck
from p2pblank.library.library import Library
from p2pblank.profile import Profile
from p2pblank.runner import saved
from p2pblank.runner.saved import Summary
from p2pblank.runner.supplier import Supplier
from p2pblank.table import (
    Account,
    Catalogue,
    Jobs,
    Recollection,
    Replay,
    Table,
    Untrue,
    Verdict,
    audit,
)
from sync.hashing import digest
from sync.identity import DeviceId
from sync.replica import DOCUMENT

FILE_KIND, FILE_FORMAT = "p2pblank game", 2
MAX_FILE_BYTES = 1 << 29
RECOLLECTION = "recollection"


class _Header(Struct, frozen=True):
    kind: str
    format: int


class GameFile(_Header, frozen=True, forbid_unknown_fields=True):
    table: str
    account: Account
    checksum: str
    changes: list[bytes]
    """The table's Automerge document. Joined end to end, they load as one."""
    follower: str = ""
    """The device whose game it is. A table that has split holds more than one."""


def export(games: Sequence[Game], profile: Profile, summary: Summary) -> bytes:
    changes, follower = _stored(profile, summary), _follower(profile, summary)
    account = verify(games, summary.table, changes, follower).account
    checksum = _sum(account, [*changes, follower])
    file = GameFile(
        FILE_KIND, FILE_FORMAT, summary.table.hex(), account, checksum, changes, follower.hex()
    )
    return msgspec.json.format(msgspec.json.encode(file), indent=1) + b"\n"


def verify_saved(games: Sequence[Game], profile: Profile, summary: Summary) -> Verdict:
    return verify(games, summary.table, _stored(profile, summary), _follower(profile, summary))


def verify_file(games: Sequence[Game], data: bytes) -> Verdict:
    try:
        header = msgspec.json.decode(data, type=_Header)
        if header.kind == FILE_KIND and header.format > FILE_FORMAT:
            raise NewerFormat("That game file")
        file = msgspec.json.decode(data, type=GameFile)
        table, follower = bytes.fromhex(file.table), bytes.fromhex(file.follower)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise Untrue("It is damaged, or is not a game that p2pblank exported.") from None
    if (file.kind, file.table, file.follower) != (
        FILE_KIND,
        table.hex(),
        follower.hex(),
    ) or file.format < 1:
        raise Untrue("It is not a game that p2pblank exported.")
    verdict = verify(games, table, file.changes, follower)
    # Another release may tell the same story in other words.
    if replace(verdict.account, story=()) != replace(file.account, story=()):
        raise Untrue("Its scores are not what its entries say.")
    if file.checksum != _sum(file.account, [*file.changes, *filter(None, [follower])]):
        raise Untrue("It was changed after it was exported.")
    return verdict


def verify(
    games: Sequence[Game], table: bytes, changes: list[bytes], follower: DeviceId = b""
) -> Verdict:
    return audit(table, Catalogue(games, Deck), changes, follower)


def replay(games: Sequence[Game], profile: Profile, summary: Summary) -> Replay:
    viewer = _recollection_kept(profile, summary) or profile.identity
    return Replay(summary.table, Catalogue(games, Deck), _stored(profile, summary), viewer)


def recollection(games: Sequence[Game], profile: Profile, summary: Summary) -> Recollection | None:
    """None where nothing was dealt. It takes a replay, so that of a finished game is kept."""
    if kept := _recollection_kept(profile, summary):
        return kept
    try:
        seen = replay(games, profile, summary).recollection
    except Problem:
        return None
    if summary.status == "over":
        with saved.opened(profile, summary) as game:
            game.store.put(RECOLLECTION, msgspec.msgpack.encode(seen))
    return seen


def count_uncounted_plays(games: Sequence[Game], profile: Profile, library: Library) -> None:
    """Those of the finished games that a version which did not count them has left."""
    counted = library.plays.games()
    for summary in saved.summaries(profile):
        if summary.status == "over" and summary.table.hex() not in counted:
            with suppress(Problem):
                past = replay(games, profile, summary)
                [game] = (game for game in games if game.name == past[0].game)
                played = game.supplies(library).played(past.last_state)
                library.plays.note(summary.table.hex(), played)


def _recollection_kept(profile: Profile, summary: Summary) -> Recollection | None:
    with saved.opened(profile, summary) as game:
        kept = game.store.get(RECOLLECTION)
    return msgspec.msgpack.decode(kept, type=Recollection) if kept else None


def _follower(profile: Profile, summary: Summary) -> DeviceId:
    """A game that was restored from a backup was played under another key."""
    kept = _recollection_kept(profile, summary)
    return kept.device if kept else profile.identity.id


def _stored(profile: Profile, summary: Summary) -> list[bytes]:
    with saved.opened(profile, summary) as game:
        return game.store.changes(DOCUMENT)


def _sum(account: Account, changes: Iterable[bytes]) -> str:
    return digest("game file", msgspec.json.encode(account), *changes).hex()


def close(games: Sequence[Game], profile: Profile, summary: Summary) -> None:
    """Gives up an unfinished game. Its deck still goes home."""
    with profile.seated(), saved.opened(profile, summary) as game:
        if not game.summary.is_unfinished:
            raise Problem("That game is not unfinished.", "`p2pblank games list` shows which are.")
        with closing(Library(profile)) as library:
            catalogue, nowhere = Catalogue(games, Deck), lambda peer, message: None
            table = Table(summary.table, profile.identity, catalogue, game.store, nowhere, Jobs())
            table.play_through()
            Supplier(table, library, is_networked=bool(summary.code)).take_home()
        game.note(status="closed")
