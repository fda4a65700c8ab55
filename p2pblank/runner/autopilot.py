"""Plays a device's bot seats from its snapshots, and casts its votes when nobody is at the keys."""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from p2pblank.errors import Refused
from p2pblank.games.contract.moves import Move
from p2pblank.table import Sight, Snapshot, Table

AWAY_AFTER_SECONDS = REJOIN_AFTER_SECONDS = 10.0
BOT_NAMES = ("Bolt", "Cog", "Dot", "Fuse", "Gizmo", "Pixel", "Widget", "Zip")


@dataclass
class _Intent:
    sight: Sight
    move: Move | None
    since: float


class Autopilot:
    def __init__(self, table: Table, rng: random.Random, *, pace: float, auto: bool) -> None:
        """With `auto` it plays the device's people too, but never a hosted guest."""
        self._table, self._rng = table, rng
        self._pace, self._auto = pace, auto
        self._intents: dict[str, _Intent] = {}
        self._offline_since: dict[str, float] = {}
        self._came_back_at = -1
        self._offered_at: float | None = None

    def act(self, snapshot: Snapshot, now: float) -> bool:
        """Returns whether it gave the table anything to do."""
        before = self._table.written
        if self._auto:
            with suppress(Refused):
                self._mind_the_majority(snapshot, now)
                self._mind_the_absent(snapshot, now)
        elif snapshot.phase == "lobby" and self._table.is_to_start_by_itself:
            self._start_without_the_absent(snapshot, now)
        for player, sight in snapshot.sights.items():
            if not sight.busy and self.plays(player, snapshot):
                self._play(player, sight, snapshot.seen, now)
        return self._table.written != before

    def plays(self, player: str, snapshot: Snapshot) -> bool:
        seats = (seat for seat in snapshot.seats if seat.name == player and seat.device != "hosted")
        return any(seat.bot or self._auto for seat in seats)

    def _play(self, player: str, sight: Sight, seen: int, now: float) -> None:
        assert self._table.chosen is not None
        game = self._table.chosen.game
        old = intent = self._intents.get(player)
        if intent is None or intent.sight is not sight:
            move = game.bot(sight.view, sight.moves, self._rng)
            # Somebody else's chat or vote must not start the bot's pause again.
            since = old.since if old and old.move and type(old.move) is type(move) else now
            intent = self._intents[player] = _Intent(sight, move, since)
        paces = game.reading_time.get(type(intent.move), 1) if intent.move else 0
        if intent.move and now - intent.since >= self._pace * paces:
            move, intent.move = intent.move, None
            try:
                self._table.move(player, move, seen)
            except Refused:
                del self._intents[player]  # no new view will come, to make it choose again

    def _mind_the_majority(self, snapshot: Snapshot, now: float) -> None:
        """It goes along with the others, and gives up on nobody who may yet come back."""
        if snapshot.other_game is None or snapshot.result:
            self._offered_at = None
        elif self._offered_at is None:
            self._offered_at = now
        elif now - self._offered_at >= REJOIN_AFTER_SECONDS:
            self._table.rejoin()
        if snapshot.other_game or not ((stuck := snapshot.standstill) and stuck.has_a_vote):
            return
        if len(stuck.would_end) > (stuck.wish == "end"):
            self._table.wish("end")
        elif stuck.can_carry_on and (stuck.would_carry_on or snapshot.stranded):
            self._table.wish("carry on" if stuck.wish != "end" else "end")
        elif snapshot.stranded and stuck.can_end:
            self._table.wish("end")

    def _long_gone(self, snapshot: Snapshot, now: float) -> Iterator[str]:
        offline = {seat.member for seat in snapshot.seats if seat.is_unreachable}
        if snapshot.paused:
            offline = set()  # it may be this laptop that is cut off
        self._offline_since = {member: self._offline_since.get(member, now) for member in offline}
        for member, since in sorted(self._offline_since.items()):
            if now - since >= AWAY_AFTER_SECONDS:
                self._offline_since[member] = now
                yield member

    def _start_without_the_absent(self, snapshot: Snapshot, now: float) -> None:
        """Once there are enough players without them. They can still sit down late."""
        here = sum(not seat.is_unreachable for seat in snapshot.seats)
        for member in self._long_gone(snapshot, now):
            if here >= max(2, snapshot.lobby.seats_wanted):
                self._table.remove(bytes.fromhex(member), barred=False)

    def _mind_the_absent(self, snapshot: Snapshot, now: float) -> None:
        for member in self._long_gone(snapshot, now):
            if snapshot.phase == "playing":
                self._table.mark_away(bytes.fromhex(member))
            elif snapshot.phase == "lobby" and self._table.wants_start:
                self._table.remove(bytes.fromhex(member), barred=False)
        is_away = any(s.mine and s.away and s.device != "hosted" for s in snapshot.seats)
        if snapshot.phase == "playing" and is_away and snapshot.seen != self._came_back_at:
            self._came_back_at = snapshot.seen
            self._table.come_back()
