"""Lets a peer's entries into the log, within limits, and turns away a peer who oversteps them."""

from collections import Counter
from collections.abc import Callable

from p2pblank.errors import Problem
from p2pblank.table.log import entries
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.statements import Statement
from sync.gossip import MAX_DEVICES
from sync.identity import DeviceId
from sync.replica import Replica

MAX_ENTRIES_PER_DEVICE = 200_000
MAX_BYTES_PER_DEVICE = 128 << 20
BURST, PER_SECOND = 10_000, 1_000
"""Messages on one link, and likewise entries that a peer writes itself."""


class Admission:
    def __init__(
        self,
        table: bytes,
        replica: Replica,
        accept: Callable[[LogEntry[Statement]], None],
    ) -> None:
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

    def offer(self, record: bytes, change: bytes, pusher: DeviceId | None) -> LogEntry[Statement]:
        """Takes it in if there is room. Raises a Problem where the fault is the peer's."""
        entry = entries.verified(self._table, record)
        author = entry.author
        if author == pusher:
            self.pace(author, "entries")
        if author not in self._entries and len(self._entries) >= MAX_DEVICES:
            return entry  # the peer may only be passing on what another made up
        if (
            self._entries[author] >= MAX_ENTRIES_PER_DEVICE
            or self._bytes[author] + len(record) > MAX_BYTES_PER_DEVICE
        ):
            self.turn_away(author, Problem("It wrote more than a table can hold."))
        else:
            self._replica.add(record, change)
            self._count(entry, record)
        return entry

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
        self._entries[entry.author] += 1
        self._bytes[entry.author] += len(record)
        self._accept(entry)
