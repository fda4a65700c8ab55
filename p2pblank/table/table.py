"""One device at one table. Bytes, commands and the time go in; bytes and snapshots come out.

A move travels one way: command, signed entry, disk, peers, final step, rules, snapshot.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from p2pblank.errors import NewerFormat, Problem, Refused
from p2pblank.games.contract.moves import EndNow, Move
from p2pblank.games.contract.state import Secrets, Settings, State
from p2pblank.table import notices
from p2pblank.table.attendance import Attendance
from p2pblank.table.catalogue import Catalogue, ChosenGame, SharedDeck
from p2pblank.table.jobs import Jobs
from p2pblank.table.log import entries, statements
from p2pblank.table.log.admission import Admission
from p2pblank.table.log.plan import MAX_SURPRISES, Seat, packed
from p2pblank.table.log.statements import Id, Player, Presence, Setup, Statement, Wish
from p2pblank.table.own.carrier import Carrier
from p2pblank.table.own.participant import Participant
from p2pblank.table.own.proposer import Proposer
from p2pblank.table.own.recovery import Recovery
from p2pblank.table.own.seats import OwnSeats
from p2pblank.table.seating import Member
from p2pblank.table.transcript import Transcript
from p2pblank.text import checked, remark
from sync.gossip import Gossip
from sync.identity import DeviceId, Identity
from sync.replica import ChangeStore, Replica, key_of, record_in

_DUTIES_AT_A_TIME = 24
_DECK_BYTES_PER_ENTRY, _DECK_CHANGES_PER_ENTRY = 1 << 20, 1_000
_SHOWN_ONLY_BY_THEIR_EFFECT = (
    statements.Admitted,
    statements.Prepare,
    statements.EarlyMix,
    statements.Step,
    statements.Ack,
    statements.Shares,
    statements.SealedShares,
)


class Table:
    def __init__(
        self,
        id: bytes,
        identity: Identity,
        catalogue: Catalogue,
        store: ChangeStore,
        send: Callable[[DeviceId, bytes], None],
        jobs: Jobs,
        *,
        joining: bool = False,
        browser: bool = False,
    ) -> None:
        """A device that is `joining` signs nothing until it has all that one peer has.

        A `browser` holds a share of the key, and leaves the ordering to the laptops.
        """
        self.id, self.identity, self.me, self.jobs = id, identity, identity.id, jobs
        self.catalogue = catalogue
        self.transcript = Transcript(id, catalogue, jobs, self.me)
        self.lobby = self.transcript.lobby
        self.proposer = Proposer(self.transcript, identity, jobs)
        self.participant: Participant | None = None
        self._carrier: Carrier | None = None
        self._is_judging = False
        """It holds more of the game than it has worked out, so it cannot tell where that stands."""
        replica = self._replica = Replica(store)
        self.admission = Admission(
            id, self.me, replica, self._accept, self.transcript.offences, trusts_peers=browser
        )
        self.gossip = Gossip(self.me, replica, send, self._offer)
        self.supply: Callable[[Seat, Id], Move | None] = lambda seat, game: None
        """The move with which a seat brings its things to the game of this id, if it has any."""
        self._is_browser = browser
        self._joining, self._is_leaving = joining, False
        self.written = 0
        """How many entries this device has signed."""
        self.edition: object = None
        """Differs after any step that leaves something new to show, which is by then on disk."""
        self._entries_to_show = 0
        self._offered: list[Statement] = []
        self._flushed: object = None
        self.admission.load()
        self._presence = self.own_presence
        self.recovery = Recovery(self.me, store, begins=joining and not self.written)

    @property
    def is_caught_up(self) -> bool:
        return bool(self.gossip.heard_out) or not self._joining

    @property
    def chosen(self) -> ChosenGame | None:
        return self.transcript.chosen

    @property
    def seats(self) -> list[Seat]:
        return self.transcript.seats

    @property
    def deck(self) -> SharedDeck:
        return self.lobby.deck

    @property
    def deck_names(self) -> list[str]:
        return self.lobby.deck_names

    @property
    def deck_changes(self) -> Collection[bytes]:
        return self.lobby.deck_changes.keys()

    @property
    def state(self) -> State | None:
        return self.transcript.game.referee.state if self.transcript.game else None

    @property
    def secrets(self) -> Secrets:
        return self.participant.keyring.secrets if self.participant else Secrets()

    @property
    def attendance(self) -> Attendance | None:
        """Who is still at the game, once it has begun."""
        if self.participant is None:
            return None
        return Attendance(self.transcript, self.participant.game, self.me, self.gossip.reach)

    @property
    def reach(self) -> frozenset[DeviceId]:
        """The devices that can be reached, but for those that have gone on to another game."""
        return attendance.reach if (attendance := self.attendance) else self.gossip.reach

    @property
    def is_stuck(self) -> bool:
        """The game cannot go on with those who are there."""
        participant, attendance = self.participant, self.attendance
        if self._is_judging or not (participant and attendance):
            return False
        return notices.is_stuck(participant, attendance)

    @property
    def holds_still(self) -> bool:
        """It is on its way from one game to the next, and takes no moves."""
        return self.transcript.is_on_its_way or bool(self._carrier and self._carrier.holds_still)

    @property
    def own_presence(self) -> Presence | None:
        """What this device last said of itself here."""
        known = self.lobby.presences.get(self.me)
        return known.body if known else None

    @property
    def wants_start(self) -> bool:
        return self.proposer.wants_start

    @wants_start.setter
    def wants_start(self, wanted: bool) -> None:
        self.proposer.wants_start = wanted

    @property
    def is_full(self) -> bool:
        """It has as many seats as it was set for."""
        setup = self.lobby.setup
        return setup is not None and len(self.seats) >= max(2, setup.seats_wanted)

    @property
    def is_to_start_by_itself(self) -> bool:
        """It falls to the earliest laptop that can be reached, so the host is not needed."""
        setup, reach = self.lobby.setup, self.gossip.reach
        laptops = (device for device, each in self.lobby.members.items() if not each.browser)
        earliest = next((device for device in laptops if device in reach), None)
        return bool(setup and setup.seats_wanted and not setup.waits) and earliest == self.me

    @property
    def has_begun(self) -> bool:
        return self.participant is not None

    @property
    def is_needed(self) -> bool:
        """A game has begun, or may yet begin, with this device in it."""
        return self.has_begun or self.transcript.proposals.highest_endorsed_by(self.me) is not None

    @property
    def is_settled(self) -> bool:
        """All that this device has said in the game is final."""
        return self.participant is None or self.participant.seats.is_settled

    @property
    def has_left(self) -> bool:
        return self.me in self.transcript.leavers

    @property
    def unwelcome(self) -> list[DeviceId]:
        """The peers to hang up on."""
        return [*filter(self.bars, (*self.admission.turned_away, *self.lobby.barred))]

    @property
    def removal(self) -> Problem | None:
        """If the others have removed this device."""
        return self.bars(self.me) if self.me in self.lobby.barred else None

    def take_refusals(self) -> list[tuple[str, Problem]]:
        """Each with the player whose move it was."""
        if self.participant is None:
            return []
        refusals, self.participant.seats.refusals = self.participant.seats.refusals, []
        return refusals

    def play_through(self) -> None:
        """Works out the game from what is stored, and signs nothing."""
        self.transcript.play_through()

    def take_in(self, peer: DeviceId, changes: Iterable[bytes]) -> None:
        """Entries that came by another way than gossip. Raises a Problem for a false one."""
        self.admission.meet(peer)
        for change in changes:
            if key_of(record := record_in(change)) not in self._replica:
                self.admission.offer(peer, record, change, is_pushed=False)
        self.admission.let_strangers_in()
        self.gossip.flush(self.admission.now)

    def go_to_the_end(self) -> None:
        """For a stored game: follows those who finished it, if all that happened here is in it."""
        self._play_through_as_participant()
        attendance, is_over = self.attendance, self.state is not None and self.state.over
        there = attendance.elsewhere if attendance and not is_over else None
        if there and there.is_over and there.costs_nothing:
            self.rejoin()
            self.gossip.flush(self.admission.now)
            self._play_through_as_participant()

    def rest_after(self, stepped_at: float, tick: float) -> float:
        """How long it may be left alone if nothing arrives: a tick at most."""
        due_at = (
            self.participant.orderer.due_at
            if self.participant and self.participant.orderer
            else 0.0
        )
        return min(tick, due_at - stepped_at) if due_at > stepped_at else tick

    def knows(self, peer: DeviceId) -> bool:
        return peer in self.lobby.presences

    def bars(self, peer: DeviceId) -> Problem | None:
        if isinstance(problem := self.admission.turned_away.get(peer), NewerFormat):
            return Problem(
                "A laptop there has an older p2pblank.", "Update p2pblank on that laptop."
            )
        if problem:
            return Problem(
                f"The table turned this laptop away. {problem.cause}", "Reinstall p2pblank."
            )
        game = self.transcript.game
        if peer in self.lobby.barred and not (game and game.referee.seating.players_of(peer)):
            return Problem("You were removed from this table.", "Join or host another.")
        return None

    def received(self, peer: DeviceId, message: bytes, now: float) -> bool:
        """Returns whether a step is due at once."""
        if self.bars(peer):
            return False
        self.admission.now, self._offered = now, []
        try:
            self.admission.pace(peer, "messages")
            self.admission.meet(peer)
            self.gossip.received(peer, message)
            self.admission.let_strangers_in()
        except Problem as problem:
            self.admission.turn_away(peer, problem)
            return True
        can_wait = self.participant and all(map(self.participant.can_wait, self._offered))
        return not can_wait or self.gossip.is_due(now)

    def step(self, now: float) -> bool:
        """Does what is due, saves it, and sends it. Returns whether more is due at once.

        If saving fails nothing was sent, and stepping may be tried again.
        """
        more = True
        for _ in range(_DUTIES_AT_A_TIME):
            before, shown = self.written, self.state
            if self._advance():
                break
            if self.state is not shown:
                self._flush(now)
                return True  # a move is shown before the draw that follows it is worked out
            if self.is_caught_up and self.transcript.offences.fraud is None:
                self._do_duties(now)
            if self.written == before:
                more = False
                break
        self._flush(now)
        # Last, because the others wait for our shares but not for our reading theirs.
        if self.participant:
            more |= self.participant.keyring.open_cards()
            self._flush(now)
        return more

    def attend(self, name: str, players: Sequence[Player], *, ready: bool) -> None:
        """Says who is at this laptop. With no players it watches."""
        surprises = len(self.proposer.surprises)
        presence = Presence(0, 0, name, tuple(players), ready, surprises, self._is_browser)
        self._check_room_for(players)
        self._presence = checked(presence, "That name or number of players")

    def restock(self, surprises: Sequence[bytes]) -> None:
        """Takes the faces of this device's surprises, and asks `supply` again."""
        self.proposer.surprises = surprises[:MAX_SURPRISES]
        if self.participant:
            self.participant.seats.supply_again()
        if self._presence:
            self._presence = replace(self._presence, surprises=len(self.proposer.surprises))

    def set_up(self, settings: Settings | None = None, **changes: Any) -> None:
        """Changes the settings, or another field of the Setup."""
        setup = self.lobby.setup
        if settings:
            signed = packed(checked(settings, "That setting"))
            setup = replace(setup, settings=signed) if setup else Setup(0, signed)
        if setup:
            self._write(checked(replace(setup, clock=self._tick(), **changes), "That setting"))

    def follow(self, last: "Table", deck_name: str) -> None:
        """Takes over the settings, the seat order, the bans and the deck, for a rematch."""
        old = last.lobby
        if old.chosen and self.lobby.chosen is None:
            order = tuple(seat.key for seat in old.seats)
            self.set_up(old.chosen.settings, order=order, threshold=old.roles.wanted_threshold)
        for device in old.barred - self.lobby.barred:
            if last.bars(device):
                self.remove(device, barred=True)
        if old.deck_changes:
            self.share_deck(deck_name, list(old.deck_changes))

    def share_deck(self, name: str, changes: Sequence[bytes]) -> None:
        """A `name` is for a deck that is brought. What is written at the table has none."""
        batches: list[list[bytes]] = [[]]
        size, known = 0, self.lobby.brought_as(name) if name else self.lobby.deck_changes
        for change in changes:
            if change in known:
                continue
            if size > _DECK_BYTES_PER_ENTRY or len(batches[-1]) == _DECK_CHANGES_PER_ENTRY:
                batches, size = [*batches, []], 0
            batches[-1].append(change)
            size += len(change)
        for batch in batches:
            if batch or (name and name not in self.lobby.deck_names):
                self._write(statements.DeckChanges(self._tick(), name, tuple(batch)))

    def withdraw_deck(self, name: str) -> None:
        self._write(statements.DeckChanges(self._tick(), name, (), withdraws=True))

    def deck_changes_without(self, name: str) -> list[bytes]:
        return [c for each in self.lobby.standing if each.name != name for c in each.changes]

    def go_on_to_rematch(self) -> None:
        if self._presence:
            self._presence = replace(self._presence, again=True)

    def remove(self, device: DeviceId, *, barred: bool) -> None:
        """One who is barred takes along those that nobody else has met, who may be made up."""
        along = self.admission.on_the_word_of(device) & self.lobby.members.keys()
        for other in sorted(along) if barred and not self._is_browser else ():
            self._write(statements.Removal(self._tick(), other, barred=False))
        self._write(statements.Removal(self._tick(), device, barred))

    def start(self) -> None:
        if proposal := self.proposer.start(self.gossip.reach):
            self._write(proposal)

    def chat(self, name: str, text: str) -> None:
        game = self.transcript.game
        chat = statements.Chat(
            self._tick(), name, remark(text), len(game.referee.story) if game else 0
        )
        if chat.text:
            self._write(checked(chat, "That message"))

    def move(self, player: str, move: Move, seen: int) -> None:
        if isinstance(move, EndNow) and self.is_stuck:
            self.wish("end" if move.agree else "")
        else:
            self._seats().move(player, move, seen)

    def wish(self, wish: Wish) -> None:
        """At a table without its majority. It happens once all who are there wish the same."""
        carrier, attendance = self._at_a_crossroads()
        if self.state and self.state.over:
            raise Refused("The game is over.")
        if wish != attendance.wish_of(self.me):
            self._write(carrier.wish(attendance, wish))

    def rejoin(self) -> None:
        """Goes to the game that the others are at."""
        carrier, attendance = self._at_a_crossroads()
        if attendance.elsewhere is None:
            raise Refused("Nobody within reach is at another game.", "Look, and try again.")
        self._write(carrier.go_to(attendance.elsewhere))

    def mark_away(self, device: DeviceId, seat: int | None = None, by: int | None = None) -> None:
        self._seats().vote_away(Member(device, seat), by, self.reach)

    def come_back(self, seat: int | None = None) -> None:
        self._seats().come_back(seat)

    def unseat_guest(self, seat: int) -> None:
        """For good, once the game has begun."""
        self._seats().say_once(statements.Leave(seat))

    def leave(self) -> None:
        """For good, once the game has begun."""
        self._is_leaving = True
        if self.participant:
            self.participant.seats.say_once(statements.Leave())
        elif self.me in self.lobby.members:
            self.remove(self.me, barred=False)

    def _seats(self) -> OwnSeats:
        if self.participant is None:
            raise Refused("The game has not started.", "Wait for it to begin.")
        if self.transcript.offences.fraud:
            raise Refused("The game has been stopped.", "Start another.")
        if self.recovery.must_wait:
            raise Refused(notices.recovering(self.transcript, self.recovery))
        if self.holds_still:
            raise Refused("The table is being set again.", "Wait a moment.")
        return self.participant.seats

    def _at_a_crossroads(self) -> tuple[Carrier, Attendance]:
        carrier, attendance = self._carrier, self.attendance
        if not (carrier and attendance) or self.transcript.offences.fraud:
            raise Refused("No game is being played.", "Look, and try again.")
        if self.transcript.is_on_its_way:
            raise Refused("The table is being set again.", "Wait a moment.")
        return carrier, attendance

    def _check_room_for(self, players: Sequence[Player]) -> None:
        self.transcript.find_game()
        game = self.chosen and self.chosen.game
        taken = {seat.key for seat in self.transcript.seats}
        wanted = taken | {(self.me, player.number) for player in players}
        if game and wanted != taken and len(wanted) > game.max_seats:
            raise Problem(
                f"The table is full: {game.title} seats {game.max_seats}.",
                "Join with --watch to look on, or play as a team with somebody.",
            )

    def _tick(self) -> int:
        return self.lobby.clock + 1

    def _offer(self, peer: DeviceId, record: bytes, change: bytes, is_pushed: bool) -> None:
        self._offered.append(self.admission.offer(peer, record, change, is_pushed=is_pushed).body)

    def _accept(self, entry: entries.LogEntry[Statement]) -> None:
        is_own = entry.author == self.me
        self.written += is_own
        if isinstance(entry.body, statements.Note):
            self._entries_to_show += is_own  # as pending
        elif not isinstance(entry.body, _SHOWN_ONLY_BY_THEIR_EFFECT):
            self._entries_to_show += 1
        self.transcript.add(entry)

    def _write(self, body: Statement) -> Id:
        entry = self.admission.write(entries.signed(self.id, self.identity, body))
        if isinstance(body, statements.SealedShares):
            self.gossip.address(entry.id, body.to)
        if self.participant:
            self.participant.catch_up()
        return entry.id

    def _flush(self, now: float) -> None:
        """Others' entries wait until there is something to send or show, and share its fsync."""
        edition = self._entries_to_show, self.participant and self.participant.edition(now)
        if (self.written, edition) != self._flushed or self.gossip.is_due(now):
            self.gossip.flush(now)
            self._flushed, self.edition = (self.written, edition), edition

    def _advance(self) -> bool:
        waits, more = self.jobs.waits, self.transcript.advance()
        self._is_judging = more or self.jobs.waits > waits
        if (game := self.transcript.game) and not (
            self.participant and self.participant.game is game
        ):
            last, self._carrier = self.participant, Carrier(self.transcript, game, self.identity)
            self.participant = Participant(
                game, self.identity, game.offences, self._write, self.supply
            )
            if last:
                self.participant.seats.handed_in = last.seats.handed_in
        if self.participant:
            self.participant.catch_up()
        return more

    def _play_through_as_participant(self) -> None:
        while self._advance():
            pass

    def _do_duties(self, now: float) -> None:
        recovery, reach = self.recovery, self.gossip.reach
        recovery.review(self.transcript, self.gossip.heard_out)
        for word in self.admission.owed_words():
            self._write(word)
        self._keep_presence()
        if self.participant is None:
            duty: Statement | None = self.proposer.duty(reach)
            if duty is None and recovery.may_prepare(self.transcript, self.gossip.heard_out):
                duty = self.proposer.early_duty(now, reach)
            if duty and (isinstance(duty, statements.Start) or not recovery.must_wait):
                self._write(duty)
        elif not self._carry_on(now) and not recovery.must_wait:
            reach = self.reach
            orders = not recovery.holds_back(self.participant.game, reach)
            here = None if self._is_leaving else self._presence
            self.participant.do_duties(now, reach, here, orders=orders)

    def _carry_on(self, now: float) -> bool:
        """Returns whether that leaves nothing to be done in the game itself."""
        game, carrier, attendance = self.transcript.game, self._carrier, self.attendance
        assert game and carrier and attendance
        if game.ended_at and self.me not in game.done:
            self._write(statements.Done(game.proposal.id))
        if (self.state and self.state.over) or self.transcript.is_on_its_way or self._is_leaving:
            carrier.holds_still &= self._is_leaving
            return self.holds_still or game.ended_at is not None
        if not self._is_judging and (
            duty := carrier.duty(attendance, now, self.proposer.surprises)
        ):
            self._write(duty)
        return carrier.holds_still

    def _keep_presence(self) -> None:
        """Also comes back after being taken off the list while out of reach."""
        if (wanted := self._presence) is None or self._is_leaving or self.me in self.lobby.barred:
            return
        known = self.lobby.presences.get(self.me)
        arrival = known.body.arrival if known else self._tick()
        current = self.lobby.members.get(self.me)
        if current is None or current != replace(wanted, clock=current.clock, arrival=arrival):
            self._write(replace(wanted, clock=self._tick(), arrival=arrival))
