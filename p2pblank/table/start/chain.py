"""A table's continuations, and which game each device is at. The same in any order of entries.

Those who are left without a majority make a new key, and carry on from the last state that was
completed. So a table's games form a tree. A device follows one line of it, and judges no other.
"""

import bisect
from collections import Counter, defaultdict
from collections.abc import Collection

from p2pblank.table.catalogue import Catalogue
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.offences import Offences
from p2pblank.table.log.statements import Continuation, Id, Stance
from p2pblank.table.start.proposals import Proposal, Proposals
from sync.identity import DeviceId

MAX_CONTINUATIONS = 200
"""That one device proposes. More are ignored, so that a game of its own cannot slow the others."""


class Chain:
    def __init__(self, firsts: Proposals, catalogue: Catalogue, offences: Offences) -> None:
        self._firsts = firsts
        self.continuations = Proposals(catalogue, offences)
        self.stances: dict[DeviceId, Stance] = {}
        """Each device's latest. One that has none is at the first game."""
        self.unsound: set[Id] = set()
        """Continuations that turned out not to follow from their parents."""
        self._proposed = Counter[DeviceId]()
        self._said: defaultdict[DeviceId, list[LogEntry[Stance]]] = defaultdict(list)

    def propose(self, entry: LogEntry[Continuation]) -> None:
        self._proposed[entry.author] += 1
        if self._proposed[entry.author] <= MAX_CONTINUATIONS:
            self.continuations.start(entry)

    def add(self, entry: LogEntry[Stance]) -> None:
        said = self._said[entry.author]
        bisect.insort(said, entry, key=lambda each: (each.body.clock, each.id))
        self.stances[entry.author] = said[-1].body

    @property
    def highest_number(self) -> int:
        return max((each.rank[0] for each in self.continuations.all.values()), default=0)

    def line_to(self, game: Id) -> list[Proposal]:
        """From the first game to this one. Empty unless all of them were confirmed."""
        line: list[Proposal] = []
        while link := self.continuations.all.get(game):
            assert link.after is not None
            line.insert(0, link)
            game = link.after.game
        if (first := self._firsts.all.get(game)) is None:
            return []
        line.insert(0, first)
        return line if all(x.is_confirmed and x.id not in self.unsound for x in line) else []

    def followed_by(self, device: DeviceId | None) -> tuple[list[Proposal], Stance] | None:
        for entry in reversed(self._said.get(device, ()) if device else ()):
            if line := self.line_to(entry.body.game):
                return line, entry.body
        return None

    def at(self, game: Proposal, devices: Collection[DeviceId]) -> frozenset[DeviceId]:
        """Those of the devices that are at this game, or have promised to come."""
        if not self.stances and game.after is None:
            return frozenset(devices)
        return frozenset(device for device in devices if self._is_at(game, device))

    def _is_at(self, game: Proposal, device: DeviceId) -> bool:
        if (stance := self.stances.get(device)) is None:
            return game.after is None
        if stance.game == game.id:
            return stance.wish != "ended"
        is_promised = device in game.dealers and stance.past < game.rank[0]
        return is_promised and game.after is not None and game.after.game == stance.game
