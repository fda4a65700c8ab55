"""The cards that a set of records adds up to, with twins told as one."""

from collections.abc import Iterable

from p2pblank.library.deck.lineage import Lineage, SharedText
from p2pblank.library.deck.records import Birth, Record


class Contents:
    """Depends only on which records it was given, never on their order."""

    def __init__(self, shared_text: SharedText) -> None:
        self._shared_text = shared_text
        self._records: dict[str, dict[str, Record]] = {}
        self._stale: set[str] = set()
        self._own: dict[str, Lineage] = {}
        self._pooled: dict[str, Lineage] = {}
        self._bearers: dict[str, str] = {}
        self._lineages: list[Lineage] | None = None

    def fork(self, shared_text: SharedText) -> "Contents":
        other = Contents(shared_text)
        other._records = {id: dict(records) for id, records in self._records.items()}
        other._own = dict(self._own)
        other._stale = self._stale | {id for id, lineage in self._own.items() if lineage.edits}
        return other

    def learn(self, records: Iterable[tuple[str, Record]]) -> None:
        for name, record in records:
            id = record.card.id if isinstance(record, Birth) else record.card
            known = self._records.setdefault(id, {})
            if id and name not in known:
                known[name] = record
                self._stale.add(id)
                self._lineages = None

    def lineages(self) -> list[Lineage]:
        """One for each card, in the order of writing."""
        if self._lineages is None:
            self._retell()
            self._pool_twins()
            lineages = {self._pooled.get(id, own) for id, own in self._own.items()}
            self._lineages = sorted(lineages, key=lambda lineage: lineage.order)
        return self._lineages

    def lineage(self, id: str) -> Lineage | None:
        self.lineages()
        return self._pooled.get(id) or self._own.get(id)

    def own_lineage(self, id: str) -> Lineage | None:
        """Without its twins."""
        self.lineages()
        return self._own.get(id)

    def bearer(self, likeness: str) -> Lineage | None:
        """The card that has, or once had, this likeness."""
        self.lineages()
        return self.lineage(self._bearers[likeness]) if likeness in self._bearers else None

    def _retell(self) -> None:
        for id in self._stale:
            records = self._records[id]
            if any(isinstance(record, Birth) for record in records.values()):
                self._own[id] = Lineage(dict(records), self._shared_text)
        self._stale.clear()

    def _pool_twins(self) -> None:
        self._bearers = {}
        twins: dict[str, set[str]] = {}
        for id, lineage in self._own.items():
            for likeness in lineage.likenesses:
                other = self._bearers.setdefault(likeness, id)
                if other != id:
                    groups = twins.setdefault(id, {id}), twins.setdefault(other, {other})
                    small, large = sorted(groups, key=len)
                    if small is not large:
                        large |= small
                        twins.update(dict.fromkeys(small, large))
        self._pooled = {}
        for id, group in twins.items():
            if id not in self._pooled:
                records = {n: r for twin in group for n, r in self._records[twin].items()}
                self._pooled.update(dict.fromkeys(group, Lineage(records, self._shared_text)))
