"""The people and bots at this laptop."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from p2pblank.errors import Refused
from p2pblank.runner.autopilot import BOT_NAMES
from p2pblank.runner.news import Party
from p2pblank.runner.supplier import Supplier
from p2pblank.table import Player, Table, unique_name
from p2pblank.text import checked_name


class Attendance:
    """Seat 0 is the profile's owner. A guest's questions are kept under the guest's name."""

    def __init__(self, table: Table, supplier: Supplier, party: Party) -> None:
        self._table, self._supplier = table, supplier
        self.name = party.name
        self.ready = party.ready
        self.players: list[Player] = []
        self._party = party

    def arrive(self, earlier: Sequence[Player] | None = None) -> None:
        """Those who were here before, at this table or the last, keep their seats."""
        known = self._table.own_presence
        if known:
            self.name, earlier = known.name, known.players
        if earlier is not None and (earlier or self._party.watch or not known):
            self.announce(earlier)
            return
        self.announce([] if self._party.watch else [Player(0, self.name)])
        for _ in range(self._party.bots):
            self.add(None)

    def announce(self, players: Sequence[Player] | None = None) -> None:
        players = [*map(self._supplier.counted, self.players if players is None else players)]
        self._table.attend(self.name, players, ready=self.ready)
        self.players = players

    def add(self, name: str | None, *, hosted: bool = False, number: int | None = None) -> None:
        """A guest by name, or else a bot."""
        taken = [seat.name for seat in self._table.seats] + [p.name for p in self.players]
        free = next((bot for bot in BOT_NAMES if bot not in taken), "Bot")
        seated = (seat.number for seat in self._table.seats if seat.device == self._table.me)
        numbers = {0, *(player.number for player in self.players)}
        numbers.update(seated if self._table.has_begun else ())
        if number in numbers:
            raise Refused("That seat is taken.", "Join again.")
        number = number or next(n for n in count(1) if n not in numbers)
        chosen = unique_name(checked_name(name or free), taken)
        player = Player(number, chosen, bot=name is None, hosted=hosted, ready=not hosted)
        self.announce([*self.players, player])

    def drop(self, number: int) -> None:
        if self._table.has_begun and self._is_hosted(number):
            self._table.unseat_guest(number)
        else:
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

    def set_ready(self, ready: bool, number: int | None = None) -> None:
        self._table.wants_start &= ready
        if self._is_hosted(number):
            self.players = [
                replace(p, ready=ready) if p.number == number else p for p in self.players
            ]
        else:
            self.ready = ready
        self.announce()

    def set_awake(self, number: int, awake: bool) -> None:
        if self._is_hosted(number):
            self.announce(
                [replace(p, asleep=not awake) if p.number == number else p for p in self.players]
            )

    def for_a_rematch(self) -> list[Player]:
        return [replace(player, ready=not player.hosted) for player in self.players]

    def _is_hosted(self, number: int | None) -> bool:
        return any(player.hosted and player.number == number for player in self.players)

    def _check_is_lobby(self) -> None:
        if self._table.has_begun:
            raise Refused("Seats and names are fixed once the game has begun.")
