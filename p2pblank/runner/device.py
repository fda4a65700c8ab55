"""A table with the people, bots and supplies of one device. It has no thread, socket or clock."""

import random
from collections.abc import Callable, Sequence

from p2pblank.errors import Problem
from p2pblank.runner.attendance import Attendance
from p2pblank.runner.autopilot import Autopilot
from p2pblank.runner.news import GuestRefused, Party
from p2pblank.runner.supplier import Home, Supplier, home_name
from p2pblank.table import Player, Snapshot, Table, Viewer


class Device:
    def __init__(self, table: Table, library: Home, party: Party, *, is_networked: bool):
        self.table = table
        self.supplier = Supplier(table, library, is_networked=is_networked)
        if party.sets:
            self.supplier.choose_sets(0, party.sets)
        # Bots know only starter questions, so a few of one's own would make a poor game.
        is_demo = not is_networked and party.bots > 0 and not party.unattended
        self.supplier.wants_starters[None] = is_demo
        self.attendance = Attendance(table, self.supplier, party)
        self.has_arrived = False
        self.snapshot = Snapshot()
        self._party = party
        self._viewer = Viewer(table)
        self._autopilot = Autopilot(table, random.Random(), pace=party.pace, auto=party.auto)
        self._stocked_for: object = None

    def arrive(self, decks: Sequence[str], earlier: Sequence[Player] | None = None) -> None:
        """Once the table has caught up. Nobody counts this device in before they have its decks."""
        self.table.play_through()
        if self.table.has_left and not self._party.watch:
            raise Problem("You left this game for good.", "Join with --watch to look on.")
        self.attendance.arrive(earlier)
        self.restock()
        for name in decks:
            self.supplier.bring_deck(name)
        self.has_arrived = True

    def follow(self, last: "Device") -> None:
        """Arrives for a rematch, with the same people, settings and deck."""
        self.table.follow(last.table, home_name(last.table.deck_names))
        self.attendance.name, self.attendance.ready = last.attendance.name, False
        self.supplier.follow(last.supplier)
        self.arrive((), last.attendance.for_a_rematch())

    @property
    def _occasion(self) -> object:
        """What is brought depends on the game, and on who will be there."""
        table = self.table
        people = [seat.name for seat in table.seats if not seat.bot]
        return table.chosen and table.chosen.game.name, people

    def restock(self) -> None:
        self._stocked_for = self._occasion
        self.supplier.restock()
        self.attendance.announce()

    def step(self, now: float) -> bool:
        """As the table's. Returns whether more is due at once."""
        table = self.table
        if self.has_arrived and table.chosen and self._occasion != self._stocked_for:
            self.restock()
        if self.has_arrived and not table.has_begun:
            table.wants_start |= table.is_to_start_by_itself
            self.supplier.bring_starter_if_empty()
        return table.step(now)

    def look(self, now: float) -> Snapshot:
        """The same object as last time if nothing has changed. What outlasts the game is saved."""
        old, new = self.snapshot, self._viewer.snapshot(now)
        if new is not old:
            self.supplier.remember()
            if new.phase not in ("lobby", old.phase):
                self.supplier.take_home()
            self.snapshot = new
        return new

    def tell_refusals(self, tell: Callable[[Problem | GuestRefused], None]) -> None:
        hosted = {s.name: s.number for s in self.snapshot.seats if s.mine and s.device == "hosted"}
        for player, refusal in self.table.take_refusals():
            if player in hosted:
                tell(GuestRefused(hosted[player], refusal))
            elif not self._autopilot.plays(player, self.snapshot):
                tell(refusal)

    def let_bots_act(self, now: float) -> bool:
        """Returns whether they gave the table anything to do."""
        return self._autopilot.act(self.snapshot, now)
