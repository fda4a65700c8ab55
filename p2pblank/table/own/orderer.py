"""What one laptop signs to keep the order going: steps, acknowledgements and joins.

All that it must remember is in its own entries, so a restart cannot make it contradict itself.
"""

from collections import Counter
from collections.abc import Collection

from p2pblank.table.log.statements import MAX_NOTES_IN_STEP, Ack, Id, JoinTerm, Position, Step
from p2pblank.table.order.order import BEGINNING, Order
from p2pblank.table.own.stopwatch import Stopwatch
from sync.identity import DeviceId

PATIENCE_SECONDS = 3.0
"""Doubled for each term that has failed since the last final step, up to eightfold."""
PATIENCE_WITHOUT_LINK_SECONDS = 0.5
RESERVE_SECONDS = 0.04
"""How long an orderer that a majority does not need leaves a step to those that it does."""
_NOTES_FROM_ONE_DEVICE = 16
"""In one step, so that a flood of notes cannot crowd the others out."""


class Orderer:
    def __init__(self, order: Order, me: DeviceId, *, needs_first_step: bool = False) -> None:
        """A game that `needs_first_step` gets an empty one, if nobody has anything to say."""
        self._order, self._needs_first_step = order, needs_first_step
        self._me = me
        self._for_scribe, self._for_majority = Stopwatch(), Stopwatch()
        self.is_scribe = False
        self.due_at = 0.0
        """When it will acknowledge a step, unless enough others have."""

    def duty(self, now: float, reach: Collection[DeviceId]) -> Step | Ack | JoinTerm | None:
        """The next thing to sign. It must be added to the order before this is asked again."""
        order, self.due_at = self._order, 0.0
        term = max((t for t, joins in order.joins.items() if self._me in joins), default=None)
        if term is None:
            return JoinTerm(order.game, 0)
        # A term is followed only if the one before it had a majority, so no term runs away.
        begun = max((t for t, j in order.joins.items() if len(j) >= order.majority), default=0)
        leading = begun + 1 if order.joins.get(begun + 1) else begun
        if leading > term:
            return self._join(leading)
        self.is_scribe = order.scribe(term) == self._me
        work = self._write(term) if self.is_scribe else self._acknowledge(term, now, reach)
        if work is None and self._has_waited_too_long(term, term == begun, now, reach):
            return self._join(term + 1)
        return work

    @property
    def _has_work(self) -> bool:
        return bool(self._order.unordered) or (self._needs_first_step and not self._order.final)

    def _last_acknowledged(self) -> tuple[Position, Id | None]:
        return max(self._order.acknowledged[self._me].values(), default=(BEGINNING, None))

    def _join(self, term: int) -> JoinTerm:
        """It cites the highest step that it knows of, since it may have acknowledged that one
        before it lost its disk. Any valid step extends all that was final before it.
        """
        steps = ((step.at, id) for id, step in self._order.valid.items() if step.at.term < term)
        highest = max([self._last_acknowledged(), *steps], key=lambda step: step[0])
        return JoinTerm(self._order.game, term, *highest)

    def _acknowledge(self, term: int, now: float, reach: Collection[DeviceId]) -> Ack | None:
        """Every device must check and keep each one, so those beyond a majority are held back.

        It is like the thrifty mode of Moraru, Andersen and Kaminsky, "There Is More Consensus in
        Egalitarian Parliaments", 2013.
        """
        order = self._order
        steps = ((step.at, id) for id, step in order.open.items() if step.at.term == term)
        if (top := max(steps, default=None)) is None or top[0] <= self._last_acknowledged()[0]:
            return None
        in_turn = (order.scribe(term + n) for n in range(len(order.orderers)))
        if self._me not in [device for device in in_turn if device in reach][: order.majority]:
            self.due_at = now + RESERVE_SECONDS - self._for_majority.waited_for(top, now)
            if self.due_at > now:
                return None
        return Ack(order.game, *top)

    def _write(self, term: int) -> Step | None:
        order = self._order
        at, last = self._last_acknowledged()
        if at.term < term:
            return self._open(term)
        if last != order.last_final or not self._has_work:
            return None
        taken: Counter[DeviceId] = Counter()
        notes = []
        for entry in sorted(order.unordered.values(), key=lambda entry: entry.body.clock):
            taken[entry.author] += 1
            if taken[entry.author] <= _NOTES_FROM_ONE_DEVICE:
                notes.append(entry.id)
        notes = notes[:MAX_NOTES_IN_STEP]
        return Step(order.game, Position(term, at.height + 1), last, tuple(notes))

    def _open(self, term: int) -> Step | None:
        """An empty step on top of the highest that any of a majority has acknowledged."""
        order = self._order
        joins = [
            join
            for join in order.joins[term].values()
            if join.body.at.term < term and order.position(join.body.step) == join.body.at
        ]
        if len(joins) < order.majority:
            return None
        highest = max((join.body for join in joins), key=lambda join: join.at)
        at = Position(term, highest.at.height + 1)
        return Step(order.game, at, highest.step, joins=tuple(join.id for join in joins))

    def _has_waited_too_long(
        self, term: int, has_begun: bool, now: float, reach: Collection[DeviceId]
    ) -> bool:
        order = self._order
        oldest = next(iter(order.unordered), None)
        is_linked = order.scribe(term) in reach
        if not self._has_work or not has_begun or not order.has_majority_in(reach):
            self._for_scribe.stop()
            return False
        failures = max(0, term - (order.position(order.last_final) or BEGINNING).term)
        patience = PATIENCE_SECONDS * (1 << min(failures, 3))
        waited = self._for_scribe.waited_for((term, oldest, is_linked), now)
        return waited >= (patience if is_linked else PATIENCE_WITHOUT_LINK_SECONDS)
