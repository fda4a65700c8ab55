"""All that follows from a table's entries. It only reads, and holds no secret."""

from collections import defaultdict
from typing import Any

from msgspec import msgpack

from p2pblank.table.catalogue import Catalogue, ChosenGame
from p2pblank.table.jobs import Jobs
from p2pblank.table.log import statements
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.offences import TWO_FACED, Offences
from p2pblank.table.log.plan import Seat
from p2pblank.table.log.statements import Done, Id, JoinTerm, Note, SealedShares, Shares, Start
from p2pblank.table.order.order import Order
from p2pblank.table.referee import Referee
from p2pblank.table.start.lobby import Lobby
from p2pblank.table.start.proposals import Proposal, Proposals
from sync.hashing import digest
from sync.identity import DeviceId


class StartedGame:
    """A proposal that was confirmed."""

    def __init__(
        self, proposal: Proposal, offences: Offences, jobs: Jobs, me: DeviceId | None
    ) -> None:
        self.proposal = proposal
        self.order = Order(proposal.id, proposal.orderers, offences)
        self.referee = Referee(proposal, offences, jobs, me)
        self.done: set[DeviceId] = set()
        self.leavers: set[DeviceId] = set()
        """Known at once, since a table that has lost its majority can order nothing."""
        self.own: list[LogEntry[Any]] = []
        """What this device said, and what was sealed to it. Its player takes them from here."""
        self._me = me

    def add(self, entry: LogEntry[Any]) -> None:
        if self._me in (entry.author, getattr(entry.body, "to", entry.author)):
            self.own.append(entry)
        match entry.body:
            case Shares(_, shares):
                self.referee.pool.add(entry.author, shares)
            case SealedShares():
                pass
            case Done():
                self.done.add(entry.author)
            case Note(said=said):
                if said == statements.Leave():
                    self.leavers.add(entry.author)
                self.referee.see(entry)
                self.order.add(entry)
            case _:
                self.order.add(entry)

    def advance(self) -> bool:
        for step in self.order.advance():
            self.referee.take(step)
        return self.referee.advance()

    def digest(self) -> str:
        """Of the public state: the steps that led to it, and what came of them.

        It leaves out the story's wording, so that a later release gets the same from an old game.
        """
        referee, state = self.referee, self.referee.state
        assert state is not None
        steps = self.order.final[: referee.step][-1:]  # a step's id covers all before it
        outcome = [referee.revision, list(referee.rules.scores(state).items()), state.winners]
        return digest("game", self.proposal.id, *steps, msgpack.encode(outcome)).hex()


class Transcript:
    def __init__(
        self, table: bytes, catalogue: Catalogue, jobs: Jobs, me: DeviceId | None = None
    ) -> None:
        """With `me`, that device's own shuffles are taken on trust."""
        self.offences = Offences()
        self.lobby = Lobby(table, catalogue, self.offences)
        self.proposals = Proposals(catalogue, self.offences)
        self.game: StartedGame | None = None
        self._jobs, self._me = jobs, me
        self._expected_in: set[Id] = set()
        self._by_game: defaultdict[Id, list[LogEntry[Any]]] = defaultdict(list)

    def add(self, entry: LogEntry[Any]) -> None:
        body = entry.body
        if isinstance(body, statements.LobbyStatement):
            self.lobby.add(entry)
        elif isinstance(body, Start):
            self.proposals.start(entry)
            if any(seat.device == self._me for seat in self.lobby.seats):
                self._expected_in.add(entry.id)
        if isinstance(body, statements.KeyStatement | JoinTerm | statements.Step | statements.Ack):
            self.proposals.add(entry)
        if isinstance(body, statements.GameStatement):
            self._by_game[body.game].append(entry)
            if self.game and self.game.proposal.id == body.game:
                self.game.add(entry)

    def find_game(self) -> StartedGame | None:
        """Once a step is final, the game never changes to another proposal."""
        if self.game is None or not self.game.order.final:
            proposal = self.proposals.game_for(self._me)
            if proposal and not (self.game and self.game.proposal is proposal):
                self.game = StartedGame(proposal, self.offences, self._jobs, self._me)
                for entry in self._by_game[proposal.id]:
                    self.game.add(entry)
        return self.game

    def advance(self) -> bool:
        """Returns whether there is more to do at once."""
        game = self.find_game()
        if game and game.proposal.two_faced:
            self.offences.halt(game.proposal.two_faced, TWO_FACED)
        return game is not None and self.offences.fraud is None and game.advance()

    def play_through(self) -> None:
        while self.advance():
            pass

    @property
    def chosen(self) -> ChosenGame | None:
        """The game's once there is one, and until then the lobby's."""
        return self.game.proposal.chosen if self.game else self.lobby.chosen

    @property
    def latest_proposal(self) -> Proposal | None:
        """A removed member's proposals do not count, however high their numbers."""
        barred = self.lobby.barred
        proposals = (a for a in self.proposals.all.values() if a.start.author not in barred)
        return max(proposals, key=lambda proposal: proposal.rank, default=None)

    @property
    def was_left_out(self) -> bool:
        """It was in the lobby, and yet holds no share: a race with Start, or somebody's trick."""
        proposal = self.game and self.game.proposal
        return bool(
            proposal and proposal.id in self._expected_in and self._me not in proposal.holders
        )

    @property
    def seats(self) -> list[Seat]:
        """The game's once there is one, and until then the lobby's."""
        return list(self.game.referee.seating.seats.values()) if self.game else self.lobby.seats

    def players_of(self, device: DeviceId) -> list[str]:
        return [seat.name for seat in self.seats if seat.device == device]

    def name_of(self, device: DeviceId) -> str:
        """Only seats have names that no other device can take."""
        return next(iter(self.players_of(device)), f"{self.lobby.name_of(device)} (no seat)")
