"""The one order of notes, as anybody can read it from the entries.

Viewstamped Replication (Liskov and Cowling, "Viewstamped Replication Revisited", 2012), with the
document as its transport. A term is their view, and the scribe their primary. It survives crashes,
and only exposes cheats. `own.orderer` is the side that signs.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from p2pblank.key.threshold import majority
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.offences import Offences
from p2pblank.table.log.statements import Ack, Id, JoinTerm, Note, Position, Step
from sync.identity import DeviceId

BEGINNING = Position(0, 0)


class Order:
    def __init__(self, game: Id, orderers: Sequence[DeviceId], offences: Offences) -> None:
        self.game = game
        self.orderers = orderers
        self.majority = majority(len(orderers))
        self._offences = offences
        self.unordered: dict[Id, LogEntry[Note]] = {}
        self.joins: defaultdict[int, dict[DeviceId, LogEntry[JoinTerm]]] = defaultdict(dict)
        self.acknowledged: defaultdict[DeviceId, dict[int, tuple[Position, Id]]] = defaultdict(dict)
        """Each device's highest step in each term. A scribe's own steps count."""
        self.valid: dict[Id, Step] = {}
        self.open: dict[Id, Step] = {}
        """The valid steps that may yet become final."""
        self.final: list[Id] = []
        self._ordered: set[Id] = set()
        self._joins_by_id: dict[Id, LogEntry[JoinTerm]] = {}
        self._unchecked: dict[Id, LogEntry[Step]] = {}
        self._signers: defaultdict[tuple[Id, Position], set[DeviceId]] = defaultdict(set)

    def scribe(self, term: int) -> DeviceId:
        return self.orderers[term % len(self.orderers)]

    def has_majority_in(self, devices: Collection[DeviceId]) -> bool:
        return sum(device in devices for device in self.orderers) >= self.majority

    def position(self, step: Id | None) -> Position | None:
        """None for a step that is not known to be valid."""
        if step is None:
            return BEGINNING
        return self.valid[step].at if step in self.valid else None

    @property
    def last_final(self) -> Id | None:
        return self.final[-1] if self.final else None

    def add(self, entry: LogEntry[Any]) -> None:
        author, once = entry.author, self._offences.signs_once
        match entry.body:
            case Note():
                self.unordered[entry.id] = entry
            case _ if author not in self.orderers:
                self._offences.record(author, "signed for a game that it is not part of")
            case Step(at=at) if author != self.scribe(at.term):
                self._offences.record(author, "wrote a step without being the scribe")
            case Step(at=at, joins=joins):
                if not joins or once(author, (self.game, "opening", at.term), entry.id):
                    self._unchecked[entry.id] = entry
                self._acknowledge(author, at, entry.id)
            case Ack(at=at, step=step):
                self._acknowledge(author, at, step)
            case JoinTerm(term=term) if once(author, (self.game, "join", term), entry.id):
                self.joins[term][author] = self._joins_by_id[entry.id] = entry
                self._check_promises(author)

    @property
    def can_advance(self) -> bool:
        """Whether `advance` has a step to check, or one to make final."""
        return bool(self._unchecked or self._carried())

    def advance(self) -> list[list[LogEntry[Note]]]:
        """The notes of each step that has now become final."""
        for entry in sorted(self._unchecked.values(), key=lambda entry: entry.body.at.height):
            if (verdict := self._check(entry.body)) is not None:
                del self._unchecked[entry.id]
                if verdict:
                    self.valid[entry.id] = self.open[entry.id] = entry.body
                else:
                    self._offences.record(entry.author, "wrote a step that breaks the order")
        carried = self._carried()
        return self._finalize(max(carried)[1]) if carried else []

    def _carried(self) -> list[tuple[Position, Id]]:
        return [
            (step.at, id)
            for id, step in self.open.items()
            if len(self._signers[id, step.at]) >= self.majority
        ]

    def _acknowledge(self, device: DeviceId, at: Position, step: Id) -> None:
        if self._offences.signs_once(device, (self.game, at), step):
            self._signers[step, at].add(device)
            known = self.acknowledged[device]
            known[at.term] = max((at, step), known.get(at.term, (at, step)))
            if at.term < max(self.joins, default=0):
                self._check_promises(device)

    def _check_promises(self, device: DeviceId) -> None:
        for term, joins in self.joins.items():
            earlier = (at for at, _ in self.acknowledged[device].values() if at.term < term)
            if device in joins and joins[device].body.at < max(earlier, default=BEGINNING):
                self._offences.halt(device, "denied a step that it had acknowledged")

    def _check(self, step: Step) -> bool | None:
        """None while something that it names is still missing."""
        parent = self.position(step.parent)
        if (
            parent is None
            or any(note not in self.unordered and note not in self._ordered for note in step.notes)
            or any(join not in self._joins_by_id for join in step.joins)
        ):
            return None
        if step.at.height != parent.height + 1:
            return False
        if not step.joins:
            return step.at.term == parent.term
        joins = [self._joins_by_id[join] for join in step.joins]
        return (
            not step.notes
            and parent.term < step.at.term
            and all(join.body.term == step.at.term for join in joins)
            and len({join.author for join in joins}) >= self.majority
            and parent == max(join.body.at for join in joins)
        )

    def _finalize(self, tip: Id) -> list[list[LogEntry[Note]]]:
        chain: list[Id] = []
        step: Id | None = tip
        while step is not None and self.valid[step].at.height > len(self.final):
            chain.insert(0, step)
            step = self.valid[step].parent
        if step != self.last_final:
            # Two majorities met in a device that signed both, and its signatures may yet arrive.
            self._offences.halt(self.scribe(self.valid[tip].at.term), "led a second history")
            return []
        self.final += chain
        at = self.valid[tip].at
        self.open = {id: step for id, step in self.open.items() if step.at > at}
        return [self._take(self.valid[id].notes) for id in chain]

    def _take(self, notes: tuple[Id, ...]) -> list[LogEntry[Note]]:
        """A note counts once, however often a scribe names it."""
        self._ordered.update(notes)
        return [entry for note in notes if (entry := self.unordered.pop(note, None))]
