"""One device at one table. Bytes, commands and the time go in; bytes and snapshots come out.

A move travels one way: command, signed entry, disk, peers, final step, rules, snapshot.
"""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from p2pblank.errors import Problem, Refused
from p2pblank.games.cards.card import Card
from p2pblank.games.contract.moves import Move
from p2pblank.table import bodies, entries
from p2pblank.table.bodies import Body, Id, Player, Presence, Setup
from p2pblank.table.guard import Guard
from p2pblank.table.jobs import Jobs
from p2pblank.table.opener import Opener
from p2pblank.table.part import Part
from p2pblank.table.plan import MAX_SURPRISES, GameSettings, Seat, rules_for
from p2pblank.table.seats import Seats
from p2pblank.table.transcript import Transcript
from p2pblank.text import checked, one_line
from sync.gossip import Gossip
from sync.identity import DeviceId, Identity
from sync.replica import ChangeStore, Replica

_DUTIES_AT_A_TIME = 24
_DECK_BYTES_PER_ENTRY, _DECK_CHANGES_PER_ENTRY = 1 << 20, 1_000
_SHOWN_ONLY_BY_THEIR_EFFECT = (bodies.Step, bodies.Ack, bodies.Shares, bodies.SealedShares)


class Table:
    def __init__(
        self,
        id: bytes,
        identity: Identity,
        shelf: ChangeStore,
        send: Callable[[DeviceId, bytes], None],
        jobs: Jobs,
        *,
        joining: bool = False,
        supply: Callable[[Seat], Move | None] = lambda seat: None,
    ) -> None:
        """A device that is `joining` signs nothing until it has all that one peer has.

        It may have lost its disk, and must first learn what it signed before.
        """
        self.id, self.identity, self.me, self.jobs = id, identity, identity.id, jobs
        self.transcript = Transcript(id, jobs, self.me)
        self.lobby = self.transcript.lobby
        self.opener = Opener(self.transcript, identity)
        self.part: Part | None = None
        replica = Replica(shelf)
        self.guard = Guard(id, replica, self._accept)
        self.gossip = Gossip(self.me, replica, send, self._offer)
        self._supply = supply
        self._joining = joining
        self._presence: Presence | None = None
        self.written = 0
        """How many entries this device has signed."""
        self.edition: object = None
        """Differs after any step that leaves something new to show, which is by then on disk."""
        self._entries_to_show = 0
        self._offered: list[Body] = []
        self._flushed: object = None
        self.guard.load()
        if known := self.lobby.presences.get(self.me):
            self._presence = known.body

    @property
    def is_caught_up(self) -> bool:
        return self.gossip.caught_up or not self._joining

    def rest_after(self, stepped_at: float, tick: float) -> float:
        """How long it may be left alone if nothing arrives: a tick at most."""
        due_at = self.part.clerk.due_at if self.part and self.part.clerk else 0.0
        return min(tick, due_at - stepped_at) if due_at > stepped_at else tick

    def knows(self, peer: DeviceId) -> bool:
        return peer in self.lobby.presences

    def bars(self, peer: DeviceId) -> Problem | None:
        if cause := self.guard.turned_away.get(peer):
            return Problem(f"The table turned this laptop away. {cause}", "Reinstall p2pblank.")
        game = self.transcript.game
        if peer in self.lobby.barred and not (game and game.referee.seating.players_of(peer)):
            return Problem("You were removed from this table.", "Join or host another.")
        return None

    def received(self, peer: DeviceId, message: bytes, now: float) -> bool:
        """Returns whether a step is due at once."""
        if self.bars(peer):
            return False
        self.guard.now, self._offered = now, []
        try:
            self.guard.pace(peer, "messages")
            self.gossip.received(peer, message)
        except Problem as problem:
            self.guard.turn_away(peer, problem.cause)
            return True
        can_wait = self.part and all(map(self.part.can_wait, self._offered))
        return not can_wait or self.gossip.is_due(now)

    def step(self, now: float) -> bool:
        """Does what is due, saves it, and sends it. Returns whether more is due at once.

        If saving fails nothing was sent, and stepping may be tried again.
        """
        more = True
        for _ in range(_DUTIES_AT_A_TIME):
            before = self.written
            if self._advance():
                break
            if self.is_caught_up and self.transcript.conduct.fraud is None:
                self._do_duties(now)
            if self.written == before:
                more = False
                break
        self._flush(now)
        # Last, because the others wait for our shares but not for our reading theirs.
        if self.part:
            more |= self.part.keyring.open_cards()
            self._flush(now)
        return more

    def attend(self, name: str, players: Sequence[Player], *, ready: bool) -> None:
        """Says who is at this laptop. With no players it watches."""
        presence = Presence(0, 0, name, tuple(players), ready, len(self.opener.surprises))
        self._check_room_for(players)
        self._presence = checked(presence, "That name or number of players")

    def bring_surprises(self, cards: Sequence[Card]) -> None:
        self.opener.surprises = cards[:MAX_SURPRISES]
        if self._presence:
            self._presence = replace(self._presence, surprises=len(self.opener.surprises))

    def set_up(self, settings: GameSettings | None = None, **changes: Any) -> None:
        """Changes the settings, the `order` of seats or the `seats_wanted`."""
        old = self.lobby.setup
        if settings := settings or (old.settings if old else None):
            setup = replace(old, settings=settings) if old else Setup(0, settings)
            self._write(checked(replace(setup, clock=self._tick(), **changes), "That setting"))

    def share_deck(self, name: str, changes: Sequence[bytes]) -> None:
        """A `name` is for a deck that is brought. What is written at the table has none."""
        batches: list[list[bytes]] = [[]]
        size = 0
        for change in changes:
            if change in self.lobby.deck_changes:
                continue
            if size > _DECK_BYTES_PER_ENTRY or len(batches[-1]) == _DECK_CHANGES_PER_ENTRY:
                batches, size = [*batches, []], 0
            batches[-1].append(change)
            size += len(change)
        for batch in batches:
            if batch or (name and name not in self.lobby.deck_names):
                self._write(bodies.DeckChanges(self._tick(), name, tuple(batch)))

    def remove(self, device: DeviceId, *, barred: bool) -> None:
        self._write(bodies.Removal(self._tick(), device, barred))

    def start(self) -> None:
        if proposal := self.opener.start():
            self._write(proposal)

    def chat(self, name: str, text: str) -> None:
        game = self.transcript.game
        chat = bodies.Chat(
            self._tick(), name, one_line(text), len(game.referee.story) if game else 0
        )
        if chat.text:
            self._write(checked(chat, "That message"))

    def move(self, player: str, move: Move, seen: int) -> None:
        self._seats().move(player, move, seen)

    def mark_away(self, device: DeviceId) -> None:
        self._seats().say_once(bodies.AwayVote(device))

    def come_back(self) -> None:
        self._seats().say_once(bodies.Back())

    def leave(self) -> None:
        """For good, once the game has begun."""
        self._presence = None
        if self.part:
            self.part.seats.say_once(bodies.Leave())
        elif self.me in self.lobby.members:
            self.remove(self.me, barred=False)

    def _seats(self) -> Seats:
        if self.part is None:
            raise Refused("The game has not started.", "Wait for it to begin.")
        if self.transcript.conduct.fraud:
            raise Refused("The game has been stopped.", "Start another.")
        return self.part.seats

    def _check_room_for(self, players: Sequence[Player]) -> None:
        game, setup = self.transcript.find_game(), self.lobby.setup
        settings = game.attempt.plan.settings if game else setup.settings if setup else None
        taken = {seat.key for seat in self.transcript.seats}
        wanted = taken | {(self.me, player.number) for player in players}
        if settings and wanted != taken and len(wanted) > (rules := rules_for(settings)).max_seats:
            raise Problem(
                f"The table is full: {rules.title} seats {rules.max_seats}.",
                "Join with --watch to look on, or play as a team with somebody.",
            )

    def _tick(self) -> int:
        return self.lobby.clock + 1

    def _offer(self, record: bytes, change: bytes, pusher: DeviceId | None) -> None:
        self._offered.append(self.guard.offer(record, change, pusher).body)

    def _accept(self, entry: entries.Entry[Body]) -> None:
        is_own = entry.author == self.me
        self.written += is_own
        if isinstance(entry.body, bodies.Note):
            self._entries_to_show += is_own  # as pending
        elif not isinstance(entry.body, _SHOWN_ONLY_BY_THEIR_EFFECT):
            self._entries_to_show += 1
        self.transcript.add(entry)

    def _write(self, body: Body) -> Id:
        entry = self.guard.write(entries.signed(self.id, self.identity, body))
        if isinstance(body, bodies.SealedShares):
            self.gossip.address(entry.id, body.to)
        if self.part:
            self.part.catch_up()
        return entry.id

    def _flush(self, now: float) -> None:
        """Others' entries wait until there is something to send or show, and share its fsync."""
        edition = self._entries_to_show, self.part and self.part.edition(now)
        if (self.written, edition) != self._flushed or self.gossip.is_due(now):
            self.gossip.flush(now)
            self._flushed, self.edition = (self.written, edition), edition

    def _advance(self) -> bool:
        more = self.transcript.advance()
        if (game := self.transcript.game) and not (self.part and self.part.game is game):
            conduct = self.transcript.conduct
            self.part = Part(game, self.identity, conduct, self.jobs, self._write, self._supply)
        if self.part:
            self.part.catch_up()
        return more

    def _do_duties(self, now: float) -> None:
        self._keep_presence()
        if self.part:
            players = self._presence.players if self._presence else ()
            self.part.do_duties(now, self.gossip.reach, players)
        elif opening := self.opener.duty():
            self._write(opening)

    def _keep_presence(self) -> None:
        """Also comes back after being taken off the list while out of reach."""
        if (wanted := self._presence) is None or self.me in self.lobby.barred:
            return
        known = self.lobby.presences.get(self.me)
        arrival = known.body.arrival if known else self._tick()
        current = self.lobby.members.get(self.me)
        if current is None or current != replace(wanted, clock=current.clock, arrival=arrival):
            self._write(replace(wanted, clock=self._tick(), arrival=arrival))
