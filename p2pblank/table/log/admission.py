"""Lets a peer's entries into the log, within limits, and turns away a peer who oversteps them."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from p2pblank.errors import Problem
from p2pblank.table.log import entries
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.offences import Offences
from p2pblank.table.log.sponsors import MAX_AUTHORS, Sponsors
from p2pblank.table.log.statements import Admitted, Statement
from sync.gossip import MAX_DEVICES
from sync.identity import DeviceId
from sync.replica import Replica, record_in

MAX_ENTRIES_PER_DEVICE = 200_000
MAX_BYTES_PER_DEVICE = 128 << 20
BURST, PER_SECOND = 10_000, 1_000
"""Messages on one link, and likewise entries that a peer writes itself."""
MAX_ON_ONE_WORD = 24
"""Devices that one peer alone vouches for, such as its phones."""


@dataclass
class _Strangers:
    """Entries from one peer that wait for somebody to vouch for their authors."""

    by_author: dict[DeviceId, list[tuple[LogEntry[Statement], bytes]]] = field(default_factory=dict)
    size: int = 0


class Admission:
    def __init__(
        self,
        table: bytes,
        me: DeviceId,
        replica: Replica,
        accept: Callable[[LogEntry[Statement]], None],
        offences: Offences,
        *,
        trusts_peers: bool,
    ) -> None:
        """A browser `trusts_peers` to count, since all that it hears comes through one laptop."""
        self._offences, self._trusts_peers = offences, trusts_peers
        self._sponsors = Sponsors(me)
        self._strangers: defaultdict[DeviceId, _Strangers] = defaultdict(_Strangers)
        self._has_news = self._may_owe = True
        self._table, self._replica = table, replica
        self._accept = accept
        self._entries: Counter[DeviceId] = Counter()
        self._bytes: Counter[DeviceId] = Counter()
        self._debts: dict[tuple[DeviceId, str], tuple[float, float]] = {}
        self.now = 0.0
        self.turned_away: dict[DeviceId, Problem] = {}

    def load(self) -> None:
        for record in self._replica.load():
            self._count(entries.read(record), record)

    def write(self, record: bytes) -> LogEntry[Statement]:
        """This device's own entries pass the same limits of form as anybody's."""
        if len(record) > entries.MAX_ENTRY_BYTES:
            raise Problem("That is too large to send to the table.", "Send less at a time.")
        entry = entries.read(record)
        if entry.id not in self._replica:
            self._replica.add(record)
            self._count(entry, record)
        return entry

    def meet(self, peer: DeviceId) -> None:
        if peer not in self._sponsors.met:
            self._sponsors.met.add(peer)
            self._has_news = self._may_owe = True

    def offer(
        self, peer: DeviceId, record: bytes, change: bytes, *, is_pushed: bool
    ) -> LogEntry[Statement]:
        """Takes it in if there is room. Raises a Problem where the fault is the peer's."""
        entry = entries.verified(self._table, record)
        if is_pushed and entry.author == peer:
            self.pace(peer, "entries")
        if entry.author in self._entries or self._has_room_for(entry.author, peer):
            self._take(entry, record, change)
            return entry
        strangers = self._strangers[peer]
        is_few = entry.author in strangers.by_author or len(strangers.by_author) < MAX_DEVICES
        if is_few and strangers.size + len(change) <= MAX_BYTES_PER_DEVICE:
            strangers.by_author.setdefault(entry.author, []).append((entry, change))
            strangers.size += len(change)
        return entry

    def let_strangers_in(self) -> None:
        """Those that somebody has vouched for since their entries came."""
        while self._has_news:
            self._has_news = False
            for peer, strangers in self._strangers.items():
                for author in [*strangers.by_author]:
                    if author in self._entries or self._has_room_for(author, peer):
                        self._take_held(peer, author)

    def _take_held(self, peer: DeviceId, author: DeviceId) -> None:
        strangers = self._strangers[peer]
        for entry, change in strangers.by_author.pop(author):
            strangers.size -= len(change)
            try:
                self._take(entry, record_in(change), change)
            except Problem as problem:
                self.turn_away(peer, problem)

    def owed_words(self) -> list[Admitted]:
        """For this device to sign, so that the others take in those whom it has met."""
        owed = self._sponsors.owed(self._entries.keys()) if self._may_owe else ()
        self._may_owe = bool(owed)
        return [*map(Admitted, sorted(owed))]

    def on_the_word_of(self, peer: DeviceId) -> set[DeviceId]:
        """The authors that nobody else vouches for."""
        return self._entries.keys() - self._sponsors.vouched_for(without=peer) - {peer}

    def _has_room_for(self, author: DeviceId, peer: DeviceId) -> bool:
        """What an honest peer has taken in, all take in from it, or their logs would differ."""
        sponsors = self._sponsors
        if len(self._entries) >= MAX_AUTHORS or author not in sponsors.vouched_for():
            return False
        if self._trusts_peers or author in sponsors.vouched_for(without=peer):
            return True
        is_past_limit = len(self.on_the_word_of(peer)) >= MAX_ON_ONE_WORD
        if is_past_limit and len(sponsors.met) > 1:
            self._offences.record(peer, "brought in one device too many that nobody else has met")
        return not is_past_limit

    def _take(self, entry: LogEntry[Statement], record: bytes, change: bytes) -> None:
        author = entry.author
        if (
            self._entries[author] >= MAX_ENTRIES_PER_DEVICE
            or self._bytes[author] + len(record) > MAX_BYTES_PER_DEVICE
        ):
            self.turn_away(author, Problem("It wrote more than a table can hold."))
        elif entry.id not in self._replica:
            self._replica.add(record, change)
            self._count(entry, record)

    def pace(self, peer: DeviceId, what: str) -> None:
        """A leaky bucket."""
        debt, then = self._debts.get((peer, what), (0.0, self.now))
        debt = max(0.0, debt - (self.now - then) * PER_SECOND) + 1
        self._debts[peer, what] = debt, self.now
        if debt > BURST:
            raise Problem(f"It flooded the table with {what}.")

    def turn_away(self, device: DeviceId, problem: Problem) -> None:
        self.turned_away.setdefault(device, problem.with_traceback(None))

    def _count(self, entry: LogEntry[Statement], record: bytes) -> None:
        if isinstance(entry.body, Admitted):
            self._sponsors.add(entry.author, entry.body.device)
        if isinstance(entry.body, Admitted) or entry.author not in self._entries:
            self._has_news = self._may_owe = True
        self._entries[entry.author] += 1
        self._bytes[entry.author] += len(record)
        self._accept(entry)
