"""Who is in, what they brought, and what the game still lacks. The same in any order of entries."""

import bisect
from collections.abc import Sequence
from typing import Any

from msgspec import Raw

from p2pblank.errors import Problem
from p2pblank.games.contract.rules import RULES_VERSION
from p2pblank.table.catalogue import Catalogue, ChosenGame, SharedDeck
from p2pblank.table.log.counters import CounterCheck
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.offences import Offences
from p2pblank.table.log.plan import Plan, Roles, Seat, packed, unique_name
from p2pblank.table.log.statements import (
    Chat,
    DeckChanges,
    LobbyStatement,
    Presence,
    Removal,
    Setup,
)
from p2pblank.text import counted, listed, one_line
from sync.identity import DeviceId

MAX_CHAT = 200


class Lobby:
    def __init__(self, table: bytes, catalogue: Catalogue, offences: Offences) -> None:
        self._table, self._catalogue = table, catalogue
        self._offences = offences
        self.chosen: ChosenGame | None = None
        self.clock = 0
        self.revision = 0
        """Rises whenever anything but the chat has changed."""
        self.presences: dict[DeviceId, LogEntry[Presence]] = {}
        self.barred: set[DeviceId] = set()
        self.chat: list[LogEntry[Chat]] = []
        self.deck = self._catalogue.new_deck()
        self.deck_changes: dict[bytes, None] = {}
        self.deck_revision = 0
        self.clashing: list[DeviceId] = []
        """Whose changes could not be merged with earlier ones. Either side may be at fault."""
        self._brought: list[LogEntry[DeckChanges]] = []
        self._deck_names: dict[str, int] = {}
        self._withdrawn_at: dict[str, int] = {}
        self._removed_at: dict[DeviceId, int] = {}
        self._counters: CounterCheck[LobbyStatement] = CounterCheck()
        self._setup: LogEntry[Setup] | None = None

    def add(self, entry: LogEntry[Any]) -> None:
        for released in self._counters.released_by(entry, entry.body.clock):
            self._take(released)

    def _take(self, entry: LogEntry[Any]) -> None:
        self.clock = max(self.clock, entry.body.clock)
        if not isinstance(entry.body, Chat):
            self.revision += 1
        match entry.body:
            case Presence():
                known = self.presences.get(entry.author, entry)
                self.presences[entry.author] = max(known, entry, key=_rank)
            case Setup():
                self._take_setup(entry)
            case Removal(clock, device, barred):
                self._removed_at[device] = max(clock, self._removed_at.get(device, 0))
                if barred:
                    self.barred.add(device)
            case DeckChanges():
                self._add_to_deck(entry)
            case Chat():
                bisect.insort(self.chat, entry, key=_rank)
                del self.chat[:-MAX_CHAT]

    def _take_setup(self, entry: LogEntry[Setup]) -> None:
        if (chosen := self._catalogue.choose(entry.body.settings)) is None:
            self._offences.record(entry.author, "chose settings that cannot be read")
        elif self._setup is None or _rank(entry) > _rank(self._setup):
            self._setup, self.chosen = entry, chosen

    def _add_to_deck(self, entry: LogEntry[DeckChanges]) -> None:
        self.deck_revision += 1
        bisect.insort(self._brought, entry, key=_rank)
        if entry.body.withdraws:
            name = entry.body.name
            self._withdrawn_at[name] = max(entry.body.clock, self._withdrawn_at.get(name, -1))
        elif (not self.clashing or entry is self._brought[-1]) and self._merge(entry):
            return
        elif not _applies(self._catalogue.new_deck(), entry):
            self._brought.remove(entry)
            self._offences.record(entry.author, "sent a damaged deck")
            return
        # A deck is taken back, or two changes claim one place in an actor's history. The order
        # of arrival must not decide.
        self.deck, self.deck_changes, self._deck_names = self._catalogue.new_deck(), {}, {}
        unmerged = [each.author for each in self._brought if not self._merge(each)]
        self.clashing = list(dict.fromkeys(unmerged))

    def _merge(self, entry: LogEntry[DeckChanges]) -> bool:
        if not self._stands(brought := entry.body):
            return True
        if merged := _applies(self.deck, entry):
            self.deck_changes.update(dict.fromkeys(brought.changes))
            if name := one_line(brought.name):
                first = self._deck_names.get(name, brought.clock)
                self._deck_names[name] = min(brought.clock, first)
        return merged

    def _stands(self, brought: DeckChanges) -> bool:
        is_withdrawn = brought.name and brought.clock <= self._withdrawn_at.get(brought.name, -1)
        return not (is_withdrawn or brought.withdraws)

    @property
    def standing(self) -> list[DeckChanges]:
        """All that was brought or written, and not taken back."""
        return [entry.body for entry in self._brought if self._stands(entry.body)]

    def brought_as(self, name: str) -> set[bytes]:
        return {change for each in self.standing if each.name == name for change in each.changes}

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
                seats.append(
                    Seat(device, player.number, name, player.bot, player.hosted, member.browser)
                )
        order = self.setup.order if self.setup else ()
        return sorted(seats, key=lambda s: order.index(s.key) if s.key in order else len(order))

    @property
    def roles(self) -> Roles:
        return Roles.of(self.seats, self._unseated_laptop, self._threshold)

    @property
    def _unseated_laptop(self) -> DeviceId | None:
        if not all(seat.browser for seat in self.seats):
            return None
        return next((device for device, each in self.members.items() if not each.browser), None)

    @property
    def _threshold(self) -> int:
        return self.setup.threshold if self.setup else 0

    def name_of(self, device: DeviceId) -> str:
        entry = self.presences.get(device)
        return (entry and one_line(entry.body.name)) or f"Laptop {device.hex()[:6]}"

    @property
    def surprises(self) -> int:
        return sum(member.surprises for member in self.members.values() if member.players)

    @property
    def surprises_by_holder(self) -> dict[DeviceId, int]:
        members, uses_deck = self.members, self.chosen and self.chosen.game.deal.uses_deck
        bringers = {seat.device for seat in self.seats if uses_deck}
        return {d: members[d].surprises if d in bringers else 0 for d in self.roles.holders}

    @property
    def pile_size(self) -> int:
        """Of the game that would start now. It is 0 if the deck would not do."""
        if (chosen := self.chosen) is None or self.deck_shortfall():
            return 0
        faces = chosen.game.deal.faces(chosen.settings, self.cards_in_play, self._table)
        return len(faces) + sum(self.surprises_by_holder.values())

    @property
    def cards_in_play(self) -> Sequence[Any]:
        chosen, cards = self.chosen, self.deck.cards()
        return chosen.game.deal.in_play(chosen.settings, cards) if chosen else cards

    @property
    def seats_to_deal(self) -> int:
        return max(2, len(self.seats))

    def deck_shortfall(self) -> Problem | None:
        if (chosen := self.chosen) is None:
            return None
        deal, cards = chosen.game.deal, self.cards_in_play
        return deal.shortfall(chosen.settings, cards, self.surprises, self.seats_to_deal)

    def lacks(self) -> list[Problem]:
        """What keeps the game from starting."""
        if self.setup is None or self.chosen is None:
            return [Problem("The table's settings are on their way.")]
        lacks = []
        seats, most = self.seats, self.chosen.game.max_seats
        if (missing := max(2, self.setup.seats_wanted) - len(seats)) > 0:
            lacks.append(
                Problem(
                    f"It needs {counted(missing, 'more player')}.", "Share the code, or add a bot."
                )
            )
        if len(seats) > most:
            lacks.append(Problem(f"This game seats {most}.", "Remove somebody, or play in teams."))
        if seats and not self.roles.orderers:
            lacks.append(Problem("It needs a laptop.", "Have one join, if only to watch."))
        if shortfall := self.deck_shortfall():
            lacks.append(shortfall)
        if unready := self.unready():
            lacks.append(unready)
        return lacks

    def unready(self) -> Problem | None:
        busy = dict.fromkeys(
            one_line(player.name) if player.hosted else self.name_of(device)
            for device, member in self.members.items()
            for player in member.players
            if not member.is_ready(player)
        )
        return Problem(f"Not ready yet: {listed(busy)}.") if busy else None

    def plan(self) -> Plan | None:
        """The game that would start now, if nothing is lacking."""
        if self.chosen is None or self.lacks():
            return None
        deal, settings = self.chosen.game.deal, self.chosen.settings
        seats, cards = tuple(self.seats), self.cards_in_play
        return Plan(
            seats,
            packed(deal.settled(settings, cards, len(seats))),
            cards=tuple(map(Raw, deal.faces(settings, cards, self._table))),
            surprises=tuple(self.surprises_by_holder.values()),
            rules=RULES_VERSION,
            unseated_laptop=self._unseated_laptop,
            threshold=self._threshold,
        )

    def suggested_target(self) -> int | None:
        if (chosen := self.chosen) is None:
            return None
        cards = self.cards_in_play
        return chosen.game.deal.suggested_target(chosen.settings, cards, self.seats_to_deal)


def _rank(entry: LogEntry[LobbyStatement]) -> tuple[int, bytes]:
    return entry.body.clock, entry.id


def _applies(deck: SharedDeck, entry: LogEntry[DeckChanges]) -> bool:
    try:
        deck.apply(entry.body.changes)
    except Problem:
        return False
    return True
