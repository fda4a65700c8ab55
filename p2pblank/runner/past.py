"""Games of past nights: replaying one, exporting it, and checking it with no secret."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from p2pblank.errors import NewerFormat, Problem
from p2pblank.games.contract.state import Secrets, State
from p2pblank.library.library import Library
from p2pblank.profile import Profile
from p2pblank.runner import saved
from p2pblank.runner.provisions import Provisions
from p2pblank.runner.saved import Summary
from p2pblank.table import entries
from p2pblank.table.jobs import Jobs
from p2pblank.table.keyring import Keyring
from p2pblank.table.notices import stopped_by
from p2pblank.table.snapshot import Line, Sight, Snapshot
from p2pblank.table.table import Table
from p2pblank.table.transcript import Game, Transcript
from p2pblank.table.viewer import LINES_SHOWN, public_fields
from sync.hashing import digest
from sync.identity import DeviceId
from sync.replica import DOCUMENT, change_for, record_in

FILE_KIND, FILE_FORMAT = "p2pblank game", 2
MAX_FILE_BYTES = 1 << 29


class Account(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What the entries say happened."""

    game: str
    finished: bool
    steps: int
    scores: dict[str, int]
    winners: tuple[str, ...]
    digest: str
    story: tuple[str, ...]


class _Header(Struct, frozen=True):
    kind: str
    format: int


class GameFile(_Header, frozen=True, forbid_unknown_fields=True):
    table: str
    account: Account
    checksum: str
    changes: list[bytes]
    """The table's Automerge document. Joined end to end, they load as one."""


class Verdict(Struct, frozen=True):
    account: Account
    entries: int
    shares: int
    refused: tuple[str, ...]
    """What somebody tried, and the table turned down."""


def export(profile: Profile, summary: Summary) -> bytes:
    changes = _stored(profile, summary)
    account = verify(summary.table, changes).account
    file = GameFile(
        FILE_KIND, FILE_FORMAT, summary.table.hex(), account, _sum(account, changes), changes
    )
    return msgspec.json.format(msgspec.json.encode(file), indent=1) + b"\n"


def verify_saved(profile: Profile, summary: Summary) -> Verdict:
    return verify(summary.table, _stored(profile, summary))


def verify_file(data: bytes) -> Verdict:
    try:
        header = msgspec.json.decode(data, type=_Header)
        if header.kind == FILE_KIND and header.format > FILE_FORMAT:
            raise NewerFormat("That game file")
        file = msgspec.json.decode(data, type=GameFile)
        table = bytes.fromhex(file.table)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise _untrue("It is damaged, or is not a game that p2pblank exported.") from None
    if (file.kind, file.table) != (FILE_KIND, table.hex()) or file.format < 1:
        raise _untrue("It is not a game that p2pblank exported.")
    verdict = verify(table, file.changes)
    # Another release may tell the same story in other words.
    if replace(verdict.account, story=()) != replace(file.account, story=()):
        raise _untrue("Its scores are not what its entries say.")
    if file.checksum != _sum(file.account, file.changes):
        raise _untrue("It was changed after it was exported.")
    return verdict


def verify(table: bytes, changes: list[bytes]) -> Verdict:
    """Checks every signature, public proof and rule."""
    transcript = Transcript(table, Jobs())
    for number, change in enumerate(dict.fromkeys(changes), 1):
        try:
            record = record_in(change)
            if change_for(record) != change:
                raise Problem("Its change does more than add it.")
            transcript.add(entries.verified(table, record))
        except NewerFormat:
            raise
        except Problem as problem:
            raise _untrue(f"Entry {number} fails. {problem.cause}") from None
    game = _played_through(transcript)
    shares = game.referee.pool.check_all()
    if stopped := stopped_by(transcript):
        raise Problem(f"The game does not verify. {stopped}")
    referee, state = game.referee, game.referee.state
    account = Account(
        game=referee.rules.title,
        finished=state is not None and state.over,
        steps=referee.step,
        scores=referee.rules.scores(state) if state else {},
        winners=state.winners if state else (),
        digest=game.digest() if state else "",
        story=tuple(referee.story),
    )
    offences = transcript.conduct.offences.items()
    refused = tuple(f"{transcript.name_of(device)} {what}." for device, what in offences)
    return Verdict(account, len(changes), shares, refused)


@dataclass(frozen=True)
class _Frame:
    state: State
    lines: int
    fields: dict[str, Any]


class Replay:
    """A game as this profile saw it: what was public, and what was its own. Slow to make."""

    def __init__(self, profile: Profile, summary: Summary) -> None:
        self._me = profile.identity.id
        transcript = self._transcript = Transcript(summary.table, Jobs(), self._me)
        for change in _stored(profile, summary):
            transcript.add(entries.read(record_in(change)))
        game = self._game = _begun(transcript)
        self._keyring = Keyring(game, profile.identity, transcript.conduct, Jobs())
        for entry in game.own:
            self._keyring.add(entry)
        self._frames: list[_Frame] = []
        game.referee.on_change = self._capture
        _played_through(transcript)
        if not self._frames:
            raise Problem("That game ended before anything was dealt.", "Replay another.")

    def __len__(self) -> int:
        return len(self._frames)

    def __getitem__(self, index: int) -> Snapshot:
        frame, referee = self._frames[index], self._game.referee
        own = [p for p in referee.seating.players_of(self._me) if p in frame.state.players]
        view: Any = referee.rules.view
        return Snapshot(
            **frame.fields,
            title=referee.rules.title,
            settings=self._game.attempt.plan.settings,
            public=view(frame.state, None, Secrets()),
            sights={
                p: Sight(view=view(frame.state, p, self._keyring.secrets), moves=()) for p in own
            },
            lines=tuple(map(Line, referee.story[max(0, frame.lines - LINES_SHOWN) : frame.lines])),
        )

    def _capture(self) -> None:
        while self._keyring.open_cards():
            pass
        referee = self._game.referee
        assert referee.state is not None
        if referee.state.told:
            everybody: set[DeviceId] = {seat.device for seat in referee.seating.seats.values()}
            fields = public_fields(self._transcript, self._game, self._me, everybody)
            self._frames.append(_Frame(referee.state, len(referee.story), fields))


def _stored(profile: Profile, summary: Summary) -> list[bytes]:
    with saved.opened(profile, summary) as game:
        return game.store.changes(DOCUMENT)


def _begun(transcript: Transcript) -> Game:
    if (game := transcript.find_game()) is None:
        raise Problem("No game was started at that table.", "`p2pblank games list` shows others.")
    return game


def _played_through(transcript: Transcript) -> Game:
    game = _begun(transcript)
    while transcript.advance():
        pass
    return game


def _sum(account: Account, changes: Iterable[bytes]) -> str:
    return digest("game file", msgspec.json.encode(account), *changes).hex()


def _untrue(cause: str) -> Problem:
    return Problem(f"The game does not verify. {cause}", "Get a fresh export from a player.")


def close(profile: Profile, summary: Summary) -> None:
    """Gives up an unfinished game. Its deck still goes home."""
    with profile.seated(), saved.opened(profile, summary) as game:
        if not game.summary.is_unfinished:
            raise Problem("That game is not unfinished.", "`p2pblank games list` shows which are.")
        with closing(Library(profile)) as library:
            provisions = Provisions(library, with_friends=bool(summary.code))
            provisions.table = Table(
                summary.table, profile.identity, game.store, lambda peer, message: None, Jobs()
            )
            while provisions.table.transcript.advance():
                pass
            provisions.take_home()
        game.note(status="closed")
