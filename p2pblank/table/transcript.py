"""All that follows from a table's entries. It only reads, and holds no secret."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from msgspec import Raw, msgpack

from p2pblank.table.catalogue import Catalogue, ChosenGame
from p2pblank.table.jobs import Jobs
from p2pblank.table.log import statements
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.offences import TWO_FACED, Offences
from p2pblank.table.log.plan import Seat
from p2pblank.table.log.statements import Cut, Done, Id, Note, SealedShares, Shares, Start
from p2pblank.table.order.order import Order
from p2pblank.table.referee import Referee
from p2pblank.table.start.chain import Chain
from p2pblank.table.start.lobby import Lobby
from p2pblank.table.start.origin import Origin
from p2pblank.table.start.proposals import Answer, Proposal, Proposals
from sync.hashing import digest
from sync.identity import DeviceId


class StartedGame:
    """A proposal that was confirmed."""

    def __init__(
        self,
        proposal: Proposal,
        origin: Origin | None,
        leavers: set[DeviceId],
        offences: Offences,
        jobs: Jobs,
        me: DeviceId | None,
    ) -> None:
        self.proposal, self.origin, self.offences = proposal, origin, offences
        self.first_id = origin.first_id if origin else proposal.id
        """What is derived from a game's id, such as sealed questions, must outlast its key."""
        self.order = Order(proposal.id, proposal.orderers, offences)
        self.referee = Referee(proposal, origin, offences, jobs, me)
        self.done: set[DeviceId] = set()
        self.leavers = leavers
        self.ended_at: Cut | None = None
        """Where it was ended on the scores, with no majority."""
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
            case Note():
                self.referee.see(entry)
                self.order.add(entry)
            case _:
                self.order.add(entry)

    def advance(self) -> bool:
        for step in self.order.advance():
            self.referee.take(step)
        return self.referee.advance()

    @property
    def steps(self) -> int:
        """Those of the games that it carries on too."""
        return self.referee.step + (self.origin.steps if self.origin else 0)

    @property
    def cut(self) -> Cut:
        """The last state that was completed. A later step may wait for shares that never come."""
        height = self.referee.revised_at
        step = self.order.final[height - 1] if height else None
        return Cut(self.proposal.id, self.referee.revision, step)

    def as_origin(self) -> Origin:
        """For a continuation from its `cut`."""
        referee, proposal, earlier = self.referee, self.proposal, self.origin
        cards = proposal.plan.cards
        if referee.state:
            faces = proposal.chosen.game.deal.carried_faces(referee.state, [*map(bytes, cards)])
            cards = tuple(map(Raw, faces))
        return Origin(
            parent=proposal,
            first_id=self.first_id,
            state=referee.state or (earlier.state if earlier else None),
            cards=cards,
            seats=dict(referee.seating.seats),
            story=tuple(referee.story),
            revision=referee.revision,
            steps=referee.revised_at + (earlier.steps if earlier else 0),
        )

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
        self.chain = Chain(self.proposals, catalogue, self.offences)
        self.follower = me
        """Where the table has split, the device whose game is followed."""
        self.game: StartedGame | None = None
        self.is_on_its_way = False
        """`game` is being judged only as far as the cut where the follower left it."""
        self.on_game: Callable[[StartedGame], None] = lambda game: None
        self.leavers: set[DeviceId] = set()
        """Known at once, since a table that has lost its majority can order nothing."""
        self.finishers: defaultdict[Id, set[DeviceId]] = defaultdict(set)
        """By game, who has said that it is over."""
        self._origins: dict[Cut, Origin] = {}
        self._jobs, self._me = jobs, me
        self._expected_in: set[Id] = set()
        self._by_game: defaultdict[Id, list[LogEntry[Any]]] = defaultdict(list)

    def add(self, entry: LogEntry[Any]) -> None:
        body = entry.body
        if isinstance(body, statements.LobbyStatement):
            self.lobby.add(entry)
        elif isinstance(body, statements.Stance):
            self.chain.add(entry)
        elif isinstance(body, statements.Continuation):
            self.chain.propose(entry)
        elif isinstance(body, Done):
            self.finishers[body.game].add(entry.author)
        elif isinstance(body, Note) and body.said == statements.Leave():
            self.leavers.add(entry.author)
        elif isinstance(body, statements.Prepare):
            self.proposals.prepare(entry)
        elif isinstance(body, Start):
            self.proposals.start(entry)
            if any(seat.device == self._me for seat in self.lobby.seats):
                self._expected_in.add(entry.id)
        if isinstance(body, Answer):
            self.proposals.add(entry)
            self.chain.continuations.add(entry)
        if isinstance(body, statements.GameStatement):
            self._by_game[body.game].append(entry)
            if self.game and self.game.proposal.id == body.game:
                self.game.add(entry)

    def find_game(self) -> StartedGame | None:
        """Once a step is final, the game never changes to another proposal."""
        if followed := self.chain.followed_by(self.follower):
            self._follow(*followed)
        elif self.game is None or not self.game.order.final or self.is_on_its_way:
            proposal = self.proposals.game_for(self._me)
            if proposal and (self.is_on_its_way or not self._is_at(proposal)):
                self._enter(proposal, self.offences)
                self.is_on_its_way = False
        return self.game

    def advance(self) -> bool:
        """Returns whether there is more to do at once."""
        game = self.find_game()
        cheat = game and (game.proposal.two_faced or game.proposal.key_source.two_faced)
        if cheat and not self.is_on_its_way:
            self.offences.halt(cheat, TWO_FACED)
        if game is None or self.offences.fraud:
            return False
        more = game.advance()
        return more or (self.is_on_its_way and game.referee.revision == game.referee.last_revision)

    def _is_at(self, proposal: Proposal) -> bool:
        return self.game is not None and self.game.proposal is proposal

    def _enter(self, proposal: Proposal, offences: Offences) -> StartedGame:
        origin = self._origins[proposal.after] if proposal.after else None
        game = StartedGame(proposal, origin, self.leavers, offences, self._jobs, self._me)
        for entry in self._by_game[proposal.id]:
            game.add(entry)
        self.game = game
        self.on_game(game)
        return game

    def _follow(self, line: list[Proposal], stance: statements.Stance) -> None:
        """Comes to the first game of the line that has yet to be judged up to its cut."""
        ending = stance.ending if stance.wish == "ended" else None
        for proposal, child in zip(line, [*line[1:], None], strict=True):
            cut = child.after if child else ending
            if cut not in self._origins or child is None:
                game = self._judged_up_to(proposal, cut)
                self.is_on_its_way = cut is not None and cut != game.ended_at
                if cut is None or game.referee.revision < cut.revision or cut == game.ended_at:
                    return
                if child is None:
                    game.referee.end_on_the_scores()
                    game.ended_at, self.is_on_its_way = cut, False
                    return
                if game.cut == cut:
                    self._origins[cut] = game.as_origin()
            if not self._is_at(line[-1]) and not self._follows(child, cut):
                self.offences.record(child.start.author, "carried on with another game than ours")
                self.chain.unsound.add(child.id)
                self.is_on_its_way = True
                self.find_game()
                return

    def _follows(self, child: Proposal, cut: Cut | None) -> bool:
        return cut in self._origins and self._origins[cut].leads_to(child)

    def _judged_up_to(self, proposal: Proposal, cut: Cut | None) -> StartedGame:
        game, last = self.game, cut.revision if cut else None
        is_usable = (
            game is not None
            and game.proposal is proposal
            and (
                game.referee.last_revision == last
                or (last is not None and game.ended_at is None and game.referee.revision <= last)
            )
        )
        if game is None or not is_usable:
            # What is signed in a game that the follower has left must not stop the one it is at.
            game = self._enter(proposal, Offences() if cut else self.offences)
        game.referee.last_revision = last
        return game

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
