"""Who is in, what they brought, and what the game still lacks. The same in any order of entries."""

import bisect
from typing import Any

from msgspec import msgpack
from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.operations import MAX_CARDS
from p2pblank.games.cards.settings import CardsSettings, suggested_target
from p2pblank.games.contract.rules import RULES_VERSION
from p2pblank.library.deck import Deck
from p2pblank.table.bodies import Chat, DeckChanges, LobbyBody, Presence, Removal, Setup
from p2pblank.table.conduct import Conduct
from p2pblank.table.counters import CounterCheck
from p2pblank.table.entries import Entry
from p2pblank.table.plan import Plan, Seat, rules_for, unique_name
from p2pblank.text import counted, listed, one_line
from sync.identity import DeviceId

MAX_CHAT = 200
MAX_DECK_BYTES_IN_START = 10 << 20


class Lobby:
    def __init__(self, table: bytes, conduct: Conduct) -> None:
        self._table = table
        self._conduct = conduct
        self.clock = 0
        self.revision = 0
        """Rises whenever anything but the chat has changed."""
        self.presences: dict[DeviceId, Entry[Presence]] = {}
        self.barred: set[DeviceId] = set()
        self.chat: list[Entry[Chat]] = []
        self.deck = Deck()
        self.deck_changes: dict[bytes, None] = {}
        self.deck_revision = 0
        self.clashing: list[DeviceId] = []
        """Whose changes could not be merged with earlier ones. Either side may be at fault."""
        self._brought: list[Entry[DeckChanges]] = []
        self._deck_names: dict[str, int] = {}
        self._removed_at: dict[DeviceId, int] = {}
        self._counters: CounterCheck[LobbyBody] = CounterCheck()
        self._setup: Entry[Setup] | None = None

    def add(self, entry: Entry[Any]) -> None:
        for released in self._counters.released_by(entry, entry.body.clock):
            self._take(released)

    def _take(self, entry: Entry[Any]) -> None:
        self.clock = max(self.clock, entry.body.clock)
        if not isinstance(entry.body, Chat):
            self.revision += 1
        match entry.body:
            case Presence():
                known = self.presences.get(entry.author, entry)
                self.presences[entry.author] = max(known, entry, key=_rank)
            case Setup():
                self._setup = max(self._setup or entry, entry, key=_rank)
            case Removal(clock, device, barred):
                self._removed_at[device] = max(clock, self._removed_at.get(device, 0))
                if barred:
                    self.barred.add(device)
            case DeckChanges():
                self._add_to_deck(entry)
            case Chat():
                bisect.insort(self.chat, entry, key=_rank)
                del self.chat[:-MAX_CHAT]

    def _add_to_deck(self, entry: Entry[DeckChanges]) -> None:
        self.deck_revision += 1
        bisect.insort(self._brought, entry, key=_rank)
        if (not self.clashing or entry is self._brought[-1]) and self._merge(entry):
            return
        if not _applies(Deck(), entry):
            self._brought.remove(entry)
            self._conduct.name(entry.author, "sent a damaged deck")
            return
        # Two changes claim one place in an actor's history. The order of arrival must not decide.
        self.deck, self.deck_changes, self._deck_names = Deck(), {}, {}
        unmerged = [each.author for each in self._brought if not self._merge(each)]
        self.clashing = list(dict.fromkeys(unmerged))

    def _merge(self, entry: Entry[DeckChanges]) -> bool:
        brought = entry.body
        if merged := _applies(self.deck, entry):
            self.deck_changes.update(dict.fromkeys(brought.changes))
            if name := one_line(brought.name):
                first = self._deck_names.get(name, brought.clock)
                self._deck_names[name] = min(brought.clock, first)
        return merged

    @property
    def setup(self) -> Setup | None:
        return self._setup.body if self._setup else None

    @property
    def deck_names(self) -> list[str]:
        return sorted(self._deck_names, key=lambda name: (self._deck_names[name], name))

    @property
    def members(self) -> dict[DeviceId, Presence]:
        """In the order of arrival."""
        arrivals = sorted(self.presences.values(), key=lambda e: (e.body.arrival, e.author))
        return {
            entry.author: entry.body
            for entry in arrivals
            if entry.author not in self.barred
            and entry.body.clock > self._removed_at.get(entry.author, -1)
        }

    @property
    def seats(self) -> list[Seat]:
        seats: list[Seat] = []
        for device, member in self.members.items():
            for player in {player.number: player for player in member.players}.values():
                name = unique_name(player.name, [seat.name for seat in seats])
                seats.append(Seat(device, player.number, name, player.bot))
        order = self.setup.order if self.setup else ()
        return sorted(seats, key=lambda s: order.index(s.key) if s.key in order else len(order))

    def name_of(self, device: DeviceId) -> str:
        entry = self.presences.get(device)
        return (entry and one_line(entry.body.name)) or f"Laptop {device.hex()[:6]}"

    @property
    def surprises(self) -> int:
        return sum(member.surprises for member in self.members.values() if member.players)

    def deck_shortfall(self) -> Problem | None:
        if self.setup is None or not isinstance(settings := self.setup.settings, CardsSettings):
            return None
        cards, seats = self.deck.cards(), max(2, len(self.seats))
        size = len(cards) + self.surprises + settings.blanks
        if (missing := settings.cards_needed(seats) - size) > 0:
            return Problem(
                f"The deck is too small: {seats} players need {counted(missing, 'more card')}.",
                "Write more, or bring another deck, such as the starter deck.",
            )
        if size > MAX_CARDS or len(msgpack.encode(cards)) > MAX_DECK_BYTES_IN_START:
            return Problem(
                f"The deck is too large: a game takes at most {MAX_CARDS:,} cards, or 10 MB.",
                "Remove some, or host a table with a smaller deck.",
            )
        return None

    def lacks(self) -> list[Problem]:
        """What keeps the game from starting."""
        if self.setup is None:
            return [Problem("The table's settings are on their way.")]
        lacks = []
        seats, most = self.seats, rules_for(self.setup.settings).max_seats
        if (missing := max(2, self.setup.seats_wanted) - len(seats)) > 0:
            lacks.append(
                Problem(
                    f"It needs {counted(missing, 'more player')}.", "Share the code, or add a bot."
                )
            )
        if len(seats) > most:
            lacks.append(Problem(f"This game seats {most}.", "Remove somebody, or play in teams."))
        if shortfall := self.deck_shortfall():
            lacks.append(shortfall)
        if unready := self.unready():
            lacks.append(unready)
        return lacks

    def unready(self) -> Problem | None:
        busy = [self.name_of(d) for d, m in self.members.items() if m.players and not m.ready]
        return Problem(f"Not ready yet: {listed(busy)}.") if busy else None

    def plan(self) -> Plan | None:
        """The game that would start now, if nothing is lacking."""
        if self.setup is None or self.lacks():
            return None
        plan = Plan(tuple(self.seats), self.setup.settings, rules=RULES_VERSION)
        if not isinstance(settings := plan.settings, CardsSettings):
            return replace(plan, surprises=(0,) * len(plan.holders))
        blanks = (Card(id=f"{self._table.hex()[:16]}{n:04x}") for n in range(settings.blanks))
        members = self.members
        return replace(
            plan,
            settings=replace(settings, target=settings.target or self.suggested_target(settings)),
            cards=(*self.deck.cards(), *blanks),
            surprises=tuple(members[device].surprises for device in plan.holders),
        )

    def suggested_target(self, settings: CardsSettings) -> int:
        return suggested_target(self.deck.cards(), max(2, len(self.seats)), settings)


def _rank(entry: Entry[LobbyBody]) -> tuple[int, bytes]:
    return entry.body.clock, entry.id


def _applies(deck: Deck, entry: Entry[DeckChanges]) -> bool:
    try:
        deck.apply(entry.body.changes)
    except Problem:
        return False
    return True
