"""This device's seats in a running game: their moves, their chores, and the device's own votes."""

from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

import msgspec

from p2pblank.errors import Problem, Refused, RefusedAgain
from p2pblank.games.contract.moves import Move
from p2pblank.games.contract.state import Secrets
from p2pblank.key import hiding
from p2pblank.table.log import statements
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.plan import Seat
from p2pblank.table.log.statements import Act, Id, Note, Presence, Said
from p2pblank.table.referee import move_purpose
from p2pblank.table.seating import Member
from p2pblank.table.transcript import StartedGame
from p2pblank.text import checked
from sync.identity import DeviceId, Identity

MAX_PENDING = 32


class OwnSeats:
    def __init__(
        self,
        game: StartedGame,
        identity: Identity,
        secrets: Secrets,
        say: Callable[[Said], Id],
        supply: Callable[[Seat, Id], Move | None],
    ) -> None:
        """`supply` gives the move with which a seat brings its questions, if it has any."""
        self._supply = supply
        self._supplied: set[str] = set()
        self._referee, self._seating = game.referee, game.referee.seating
        self._order, self._first_id = game.order, game.first_id
        self._identity, self._me = identity, identity.id
        self._secrets = secrets
        self._say = say
        self._unsettled: dict[Id, Said] = {}
        self._moves: dict[Id, Move] = {}
        self._last_refused: dict[str, tuple[int, Move, Refused]] = {}
        """By player, with the revision that they saw."""
        self._asked_to_sit: set[int] = set()
        self._sleeping_guests: set[int] = set()
        self._timers: dict[str, float] = {}
        self._chores_done: dict[str, tuple[int, Move]] = {}
        self._may_be_missed = bool(game.own)  # it has been here before
        self.handed_in: Counter[str] = Counter()
        self.refusals: list[tuple[str, Problem]] = []
        """Of what was said since this device started, for its players to read."""

    @property
    def players(self) -> tuple[str, ...]:
        return self._seating.players_of(self._me)

    def add(self, entry: LogEntry[Any]) -> None:
        if isinstance(entry.body, Note) and not isinstance(entry.body.said, statements.Mix):
            self._unsettled[entry.id] = entry.body.said

    def settle(self) -> None:
        for id in [id for id in self._unsettled if id in self._referee.outcomes]:
            said, refusal = self._unsettled.pop(id), self._referee.outcomes[id]
            move = self._moves.pop(id, None)
            if refusal and move and isinstance(said, Act):
                self.refusals.append((said.player, refusal))
                self._last_refused[said.player] = said.seen, move, refusal
            elif (
                refusal
                and isinstance(said, statements.SitDown)
                and said.player.number in self._asked_to_sit
            ):
                self.refusals.append(("", refusal))

    def pending(self, player: str) -> tuple[Move, ...]:
        """The player's own moves that are not final yet."""
        return tuple(self._moves[id] for id in self._acts(player) if id in self._moves)

    def is_busy(self, player: str) -> bool:
        is_here = self._seating.seats[player].key not in self._seating.away
        is_owed = is_here and player not in self._supplied
        return bool(self._acts(player) or self._chore(player) or is_owed)

    def supply_again(self) -> None:
        self._supplied.clear()

    @property
    def is_settled(self) -> bool:
        return not self._unsettled

    def move(self, player: str, move: Move, seen: int) -> None:
        """Raises Refused at once for a move that could not stand even if nothing else happened."""
        if self._referee.state is None or player not in self.players:
            raise Refused("You have no seat in the game yet.", "Wait until it has begun.")
        if len(self._unsettled) >= MAX_PENDING:
            raise Refused("Your earlier moves are still on their way.", "Wait for them.")
        self._refuse_if_futile(player, move, seen)
        self._moves[self._say(self._act(player, move, seen))] = move
        self.handed_in[player] += 1

    def _refuse_if_futile(self, player: str, move: Move, seen: int) -> None:
        """The rules are pure. A script that kept trying would bury the phones in steps."""
        if self.is_settled and player in self._last_refused:
            then, refused, refusal = self._last_refused[player]
            if refused == move and then == seen == self._referee.revision:
                raise RefusedAgain(refusal.cause, refusal.next_step)

    def _act(self, player: str, move: Move, seen: int) -> Act:
        rules, state = self._referee.rules, self._referee.state
        public = checked(rules.prepare(state, player, move, self._secrets), "That move")
        if not rules.is_secret(state, public):
            return Act(player, seen, msgspec.msgpack.encode(public))
        key, secret = self._referee.vault.key, msgspec.json.encode(public)
        return Act(
            player, seen, hiding.hide(key, self._identity, move_purpose(player, seen), secret)
        )

    def say_once(self, said: Said) -> None:
        if said not in self._unsettled.values():
            self._say(said)

    def vote_away(self, member: Member, by: int | None, reach: Collection[DeviceId]) -> None:
        """A seat stands for its whole device, unless that hosts guests and can be reached."""
        hosts = any(seat.hosted for seat in self._seating.seats_of(Member(member.device)))
        is_guest = any(seat.hosted for seat in self._seating.seats_of(member))
        is_own = member.device == self._me and self._guest(by) is None
        is_single = hosts and member.device in reach and (is_guest or not is_own)
        seat = member.seat if is_single else None
        self.say_once(statements.AwayVote(member.device, seat, self._guest(by)))

    def come_back(self, number: int | None) -> None:
        self.say_once(statements.Back(self._guest(number)))

    def _guest(self, number: int | None) -> int | None:
        own = self._seating.seats_of(Member(self._me))
        return number if any(seat.hosted and seat.number == number for seat in own) else None

    def do_duties(self, now: float, reach: Collection[DeviceId], here: Presence | None) -> None:
        state, has_majority = self._referee.state, self._order.has_majority_in(reach)
        self._may_be_missed |= not has_majority
        if state is None or state.over or not self._referee.is_idle:
            return
        if here:
            self._sit_down(here)
        if here and has_majority:
            self._bring_guests_back(here)
        if has_majority and self._may_be_missed and self.players:
            # While it was cut off, the others may have marked it away.
            self._may_be_missed = False
            self.say_once(statements.Back())
        if self._me in self._seating.orderers:
            self._watch_timers(now)
            self._second_away_votes(reach)
        for player in self.players:
            if player not in state.away and not self._acts(player):
                self._do_chore(player)

    def _do_chore(self, player: str) -> None:
        revision = self._referee.revision
        if chore := self._chore(player):
            # One that was refused is not tried again until something has changed.
            if self._chores_done.get(player) != (revision, chore):
                self._chores_done[player] = revision, chore
                self._say(self._act(player, chore, revision))
        elif player not in self._supplied:
            # They go in lots, and the lot after the last is refused as holding nothing new.
            with suppress(Refused):
                if move := self._supply(self._seating.seats[player], self._first_id):
                    self._say(self._act(player, move, revision))
                    return
            self._supplied.add(player)

    def _acts(self, player: str) -> list[Id]:
        return [
            id for id, s in self._unsettled.items() if isinstance(s, Act) and s.player == player
        ]

    def _chore(self, player: str) -> Move | None:
        state = self._referee.state
        if state is None or state.over or player in state.away:
            return None
        return self._referee.rules.chore(state, player, self._secrets)

    def _sit_down(self, here: Presence) -> None:
        seated = {seat.number for seat in self._seating.seats.values() if seat.device == self._me}
        for player in here.players:
            if player.number not in seated | self._asked_to_sit:
                self._asked_to_sit.add(player.number)
                self.say_once(statements.SitDown(player, here.browser))

    def _bring_guests_back(self, here: Presence) -> None:
        """One whose phone wakes is back, like a laptop that can be reached again."""
        seats = {seat.number: seat for seat in self._seating.seats_of(Member(self._me))}
        for guest in here.players:
            if not guest.hosted or (seat := seats.get(guest.number)) is None:
                continue
            is_missed = seat.key in self._seating.away or self._seating.votes_against(seat)
            has_woken = guest.number in self._sleeping_guests
            if not guest.asleep and (self._may_be_missed or (has_woken and is_missed)):
                self.say_once(statements.Back(guest.number))
        self._sleeping_guests = {guest.number for guest in here.players if guest.asleep}

    def _watch_timers(self, now: float) -> None:
        timers = self._referee.timers()
        self._timers = {timer: self._timers.get(timer, now) for timer in timers}
        for timer, seconds in timers.items():
            if (
                now - self._timers[timer] >= seconds
                and self._me not in self._seating.timeouts[timer]
            ):
                self.say_once(statements.Timeout(timer))

    def _second_away_votes(self, reach: Collection[DeviceId]) -> None:
        """So that one key is enough to mark away a laptop that nobody can reach."""
        for (device, seat), ballot in list(self._seating.ballots.items()):
            is_laptop = seat is None and not self._seating.is_browser(device)
            if is_laptop and device not in reach and Member(self._me) not in ballot.voters:
                self.say_once(statements.AwayVote(device))
