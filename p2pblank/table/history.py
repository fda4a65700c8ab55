"""A game from its stored changes: checked with no secret, or replayed as one device saw it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from p2pblank.errors import NewerFormat, Problem
from p2pblank.games.contract.state import Secrets, State
from p2pblank.table.catalogue import Catalogue
from p2pblank.table.jobs import Jobs
from p2pblank.table.log import entries
from p2pblank.table.notices import stopped_by
from p2pblank.table.own.keyring import Keyring
from p2pblank.table.snapshot import Line, Sight, Snapshot
from p2pblank.table.transcript import StartedGame, Transcript
from p2pblank.table.viewer import LINES_SHOWN, chosen_fields, public_fields
from sync.identity import DeviceId, Identity
from sync.replica import record_in, records_of


class Account(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What the entries say happened."""

    game: str
    finished: bool
    steps: int
    scores: dict[str, int]
    winners: tuple[str, ...]
    digest: str
    story: tuple[str, ...]


class Verdict(Struct, frozen=True):
    account: Account
    entries: int
    shares: int
    refused: tuple[str, ...]
    """What somebody tried, and the table turned down."""
    continuations: int


class Untrue(Problem):
    def __init__(self, cause: str) -> None:
        super().__init__(f"The game does not verify. {cause}", "Get a fresh export from a player.")


def audit(
    table: bytes, catalogue: Catalogue, changes: Sequence[bytes], follower: DeviceId | None = None
) -> Verdict:
    """Loads them as one Automerge document, and checks every signature, public proof and rule.

    Where the game was carried on, it checks the whole chain that the `follower` went along.
    """
    transcript, chain = Transcript(table, catalogue, Jobs()), list[StartedGame]()
    transcript.follower, transcript.on_game = follower, chain.append
    try:
        records = records_of(changes)
    except Problem as problem:
        raise Untrue(problem.cause) from None
    for number, record in enumerate(records, 1):
        try:
            transcript.add(entries.verified(table, record))
        except NewerFormat:
            raise
        except Problem as problem:
            raise Untrue(f"Entry {number} fails. {problem.cause}") from None
    _check_has_begun(transcript)
    transcript.play_through()
    game, shares = chain[-1], sum(each.referee.pool.check_all() for each in chain)
    if transcript.is_on_its_way:
        raise Untrue("It was carried on from a step that it does not hold.")
    if stopped := stopped_by(transcript):
        raise Problem(f"The game does not verify. {stopped}")
    referee, state = game.referee, game.referee.state
    account = Account(
        game=referee.rules.title,
        finished=state is not None and state.over,
        steps=game.steps,
        scores=referee.rules.scores(state) if state else {},
        winners=state.winners if state else (),
        digest=game.digest() if state else "",
        story=tuple(referee.story),
    )
    kept = [*(each.offences for each in chain), transcript.offences]
    offences = {device: what for x in kept for device, what in x.by_device.items()}.items()
    refused = tuple(f"{transcript.name_of(device)} {what}." for device, what in offences)
    return Verdict(account, len(changes), shares, refused, len(chain) - 1)


@dataclass(frozen=True)
class _Frame:
    game: StartedGame
    state: State
    lines: int
    fields: dict[str, Any]


class Recollection(Struct, frozen=True):
    """What one device had seen in one game. It holds no key that can sign."""

    device: DeviceId
    seed: bytes
    faces: dict[int, bytes]
    carried_faces: tuple[dict[int, bytes], ...] = ()
    """In each of its continuations."""

    def __repr__(self) -> str:
        return "Recollection(...)"


class Replay:
    """A game as one device saw it: what was public, and what was its own. Slow to make."""

    def __init__(
        self,
        table: bytes,
        catalogue: Catalogue,
        changes: Sequence[bytes],
        viewer: Identity | Recollection,
    ) -> None:
        self._me = viewer.id if isinstance(viewer, Identity) else viewer.device
        transcript = self._transcript = Transcript(table, catalogue, Jobs(), self._me)
        for change in changes:
            transcript.add(entries.read(record_in(change)))
        self._viewer = viewer
        self._keyring: Keyring | None = None
        self._secrets: dict[StartedGame, Secrets] = {}
        self._frames: list[_Frame] = []
        transcript.on_game = self._enter
        _check_has_begun(transcript)
        transcript.play_through()
        if not self._frames:
            raise Problem("That game ended before anything was dealt.", "Replay another.")

    @property
    def recollection(self) -> Recollection:
        first, *later = self._secrets.values()
        carried = tuple(dict(secrets.faces) for secrets in later)
        return Recollection(self._me, first.seed, dict(first.faces), carried)

    @property
    def last_state(self) -> State:
        return self._game.referee.state or self._frames[-1].state

    def __len__(self) -> int:
        return len(self._frames)

    def __getitem__(self, index: int) -> Snapshot:
        frame = self._frames[index]
        referee, secrets = frame.game.referee, self._secrets[frame.game]
        own = [p for p in referee.seating.players_of(self._me) if p in frame.state.players]
        view = referee.rules.view
        return Snapshot(
            **frame.fields,
            **chosen_fields(self._game.proposal.chosen),
            public=view(frame.state, None, Secrets()),
            sights={p: Sight(view=view(frame.state, p, secrets), moves=()) for p in own},
            lines=tuple(map(Line, referee.story[max(0, frame.lines - LINES_SHOWN) : frame.lines])),
        )

    def _enter(self, game: StartedGame) -> None:
        self._game, game.referee.on_change = game, self._capture
        if isinstance(viewer := self._viewer, Identity):
            self._keyring = Keyring(game, viewer, game.offences)
            self._secrets[game] = self._keyring.secrets
            for entry in game.own:
                self._keyring.add(entry)
        else:
            faces = (viewer.faces, *viewer.carried_faces)[len(self._secrets) :]
            self._secrets[game] = Secrets(viewer.seed, faces[0] if faces else {})

    def _capture(self) -> None:
        while self._keyring and self._keyring.open_cards():
            pass
        referee = self._game.referee
        assert referee.state is not None
        if referee.state.told:
            everybody = {seat.device for seat in referee.seating.seats.values()}
            fields = public_fields(self._transcript, self._game, self._me, everybody)
            self._frames.append(_Frame(self._game, referee.state, len(referee.story), fields))


def _check_has_begun(transcript: Transcript) -> None:
    if transcript.find_game() is None:
        raise Problem("No game was started at that table.", "`p2pblank games list` shows others.")
