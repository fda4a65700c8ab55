"""The people and bots at this laptop."""

from collections.abc import Sequence

from msgspec.structs import replace

from p2pblank.errors import Refused
from p2pblank.runner.autopilot import BOT_NAMES
from p2pblank.runner.news import Party
from p2pblank.runner.provisions import Provisions
from p2pblank.table.bodies import Player
from p2pblank.table.plan import unique_name
from p2pblank.table.table import Table
from p2pblank.text import checked_name


class Attendance:
    """Seat 0 is the profile's owner. A guest's questions are kept under the guest's name."""

    def __init__(self, table: Table, provisions: Provisions, party: Party) -> None:
        self._table, self._provisions = table, provisions
        self.name = party.name
        self.ready = party.ready
        self.players: list[Player] = []
        self._party = party

    def arrive(self, earlier: Sequence[Player] | None = None) -> None:
        """Those who were here before, at this table or the last, keep their seats."""
        known = self._table.lobby.presences.get(self._table.me)
        if known:
            self.name, earlier = known.body.name, known.body.players
        if earlier is not None and (earlier or self._party.watch or not known):
            self.announce(earlier)
            return
        self.announce([] if self._party.watch else [Player(0, self.name)])
        for _ in range(self._party.bots):
            self.add(None)

    def announce(self, players: Sequence[Player] | None = None) -> None:
        players = [*map(self._provisions.counted, self.players if players is None else players)]
        self._table.attend(self.name, players, ready=self.ready)
        self.players = players

    def add(self, name: str | None) -> None:
        """A guest by name, or else a bot."""
        taken = [seat.name for seat in self._table.lobby.seats] + [p.name for p in self.players]
        free = next((bot for bot in BOT_NAMES if bot not in taken), "Bot")
        number = max((player.number for player in self.players), default=0) + 1
        chosen = unique_name(checked_name(name or free), taken)
        self.announce([*self.players, Player(number, chosen, bot=name is None)])

    def drop(self, number: int) -> None:
        self._check_is_lobby()
        self.announce([player for player in self.players if player.number != number])

    def take_a_seat(self) -> None:
        """For one who was watching."""
        if all(player.number for player in self.players):
            self.announce([Player(0, self.name), *self.players])

    def rename(self, number: int, name: str) -> None:
        self._check_is_lobby()
        name = checked_name(name)
        self.name = self.name if number else name
        self.announce([replace(p, name=name) if p.number == number else p for p in self.players])

    def set_ready(self, ready: bool) -> None:
        self.ready = ready
        self._table.opener.wants_start &= ready
        self.announce()

    def _check_is_lobby(self) -> None:
        if self._table.part:
            raise Refused("Seats and names are fixed once the game has begun.")
