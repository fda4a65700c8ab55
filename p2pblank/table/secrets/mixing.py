"""One shuffle: a chain of passes by as many devices as open a card, so that one is honest."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from p2pblank.key import group, shuffle
from p2pblank.key.group import Cipher
from p2pblank.key.threshold import TableKey
from p2pblank.table.jobs import Jobs
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.offences import Offences
from p2pblank.table.log.statements import Id, Mix
from sync.hashing import digest
from sync.identity import DeviceId

T = TypeVar("T")


@dataclass
class Passes:
    """The holders' passes for one shuffle."""

    seen: dict[Id, LogEntry[Mix]] = field(default_factory=dict)
    ordered: list[LogEntry[Mix]] = field(default_factory=list)

    @classmethod
    def of(cls, ordered: Collection[LogEntry[Mix]]) -> "Passes":
        return cls({each.id: each for each in ordered}, list(ordered))


@dataclass
class Mixing:
    number: int
    key: TableKey
    pile: Sequence[Cipher]
    passes: Passes
    jobs: Jobs
    offences: Offences
    me: DeviceId | None
    is_urgent: bool = True
    chain: list[LogEntry[Mix]] = field(default_factory=list)
    """The passes that are final and proven."""
    failed: set[DeviceId] = field(default_factory=set)

    def context(self, author: DeviceId) -> bytes:
        return digest("mix", self.key.game, group.index_bytes(self.number), author)

    def job(self, key: Hashable, work: Callable[[], T]) -> T | None:
        return self.jobs.result(key, work if self.is_urgent else partial(group.on_one_core, work))

    def pile_after(self, chain: Sequence[LogEntry[Mix]]) -> Sequence[Cipher]:
        return chain[-1].body.proof.pile if chain else self.pile

    def advance(self) -> Sequence[Cipher] | None:
        """The shuffled pile, once there is one. Each link is the first true one in the order."""
        while len(self.chain) < self.key.threshold:
            candidate = self._next(self.chain, self.passes.ordered)
            verdict = candidate and self._verdict(self.chain, candidate)
            if candidate is None or verdict is None:
                return None
            if verdict:
                self.chain.append(candidate)
            else:
                self.failed.add(candidate.author)
                self.offences.record(candidate.author, "sent a false shuffle")
        return self.pile_after(self.chain)

    def likely_chain(self) -> list[LogEntry[Mix]]:
        """The chain, and the passes that will probably extend it.

        The next device mixes on top of these while they are still being checked. That is safe: its
        pass tells nothing, and no share is released until `advance` has proven the whole chain.
        """
        chain = list(self.chain)
        passes = [*self.passes.ordered, *self.passes.seen.values()]
        hopeful = [each for each in passes if self.jobs.peek(each.id) is not False]
        while len(chain) < self.key.threshold and (candidate := self._next(chain, hopeful)):
            chain.append(candidate)
        return chain

    def check_ahead(self) -> None:
        chain = self.likely_chain()
        for at in range(len(self.chain), len(chain)):
            self._verdict(chain[:at], chain[at])

    def _next(
        self, chain: list[LogEntry[Mix]], passes: Iterable[LogEntry[Mix]]
    ) -> LogEntry[Mix] | None:
        tip = chain[-1].id if chain else None
        used = self.failed | {link.author for link in chain}
        return next((p for p in passes if p.body.after == tip and p.author not in used), None)

    def _verdict(self, chain: list[LogEntry[Mix]], link: LogEntry[Mix]) -> bool | None:
        if link.author == self.me:
            return True
        context, pile = self.context(link.author), self.pile_after(chain)
        return self.job(
            link.id, lambda: shuffle.is_proven(context, self.key.point, pile, link.body.proof)
        )
