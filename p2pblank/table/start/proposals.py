"""From Start to a confirmed key, and which of several proposals is the game.

Endorsing a proposal is a promise to take no part in a lower one, and entering a game is a promise
to endorse no other. So two proposals that share a dealer never both come to life.

The dealers make the key: all laptops, and enough browsers to reach the threshold. The other
browsers may sleep through the start, and find their shares sealed to them when they wake.
"""

from collections.abc import Collection
from typing import Any

from p2pblank.key.threshold import majority
from p2pblank.table.catalogue import Catalogue, ChosenGame
from p2pblank.table.log.counters import CounterCheck
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.offences import Offences
from p2pblank.table.log.plan import Plan
from p2pblank.table.log.statements import (
    Ack,
    Continuation,
    Cut,
    EarlyMix,
    Id,
    JoinTerm,
    KeyStatement,
    Mix,
    Prepare,
    Start,
    Step,
)
from p2pblank.table.start.key_making import KeyMaking
from p2pblank.table.start.preparation import Preparation, is_sound
from sync.identity import DeviceId

Answer = KeyStatement | EarlyMix | JoinTerm | Step | Ack
_UNPLAYABLE = "proposed a game that cannot be played"


def dealers_of(plan: Plan, further: Collection[DeviceId] = ()) -> tuple[DeviceId, ...]:
    """Surprises go in under the new key, so a browser that brings any cannot be done without."""
    roles = plan.roles
    return tuple(
        device
        for device, surprises in plan.surprises_by_holder.items()
        if surprises or device in roles.orderers or device in further
    )


class Proposal(KeyMaking):
    def __init__(
        self,
        start: LogEntry[Start],
        chosen: ChosenGame,
        preparation: Preparation | None,
        offences: Offences,
    ) -> None:
        self.start, self.plan, self.chosen = start, start.body.plan, chosen
        self.preparation = preparation
        roles, dealers = self.plan.roles, dealers_of(self.plan, start.body.dealers)
        super().__init__(
            start.id, self.plan.surprises_by_holder, dealers, roles.threshold, offences
        )
        self.orderers = roles.orderers
        self.entered: set[DeviceId] = set()

    @property
    def key_source(self) -> KeyMaking:
        return self.preparation or self

    @property
    def after(self) -> Cut | None:
        """Where it carries on from, unless it is a first game."""
        return self.start.body.after if isinstance(self.start.body, Continuation) else None

    def least_hidden_by(self, dealer: DeviceId) -> int:
        return 0 if self.after else self.hides[dealer]  # those played are not brought again

    @property
    def rank(self) -> tuple[int, Id]:
        return self.start.body.number, self.id

    @property
    def early_passes(self) -> list[LogEntry[Mix]]:
        prepared, preparation = self.start.body.prepared, self.preparation
        return (
            [preparation.passes[id] for id in prepared.passes] if prepared and preparation else []
        )

    def add(self, entry: LogEntry[Any]) -> None:
        if not isinstance(entry.body, JoinTerm | Step | Ack):
            super().add(entry)
        elif entry.author in self.orderers:
            self.entered.add(entry.author)
        else:
            self.offences.record(entry.author, "signed for a game that it is not part of")


class Proposals:
    def __init__(self, catalogue: Catalogue, offences: Offences) -> None:
        self._catalogue, self._offences = catalogue, offences
        self._early: dict[Id, list[LogEntry[Answer]]] = {}
        self._unprepared: dict[Id, list[LogEntry[Start]]] = {}
        self._counters: CounterCheck[Start] = CounterCheck()
        self._preparation_counters: CounterCheck[Prepare] = CounterCheck()
        self._confirmed: list[Proposal] = []
        self.all: dict[Id, Proposal] = {}
        self.preparations: dict[Id, Preparation] = {}

    def prepare(self, entry: LogEntry[Prepare]) -> None:
        if not is_sound(entry.body):
            self._offences.record(entry.author, _UNPLAYABLE)
            return
        for prepare in self._preparation_counters.released_by(entry, entry.body.number):
            self.preparations[prepare.id] = Preparation(prepare, self._offences)
            for early in self._early.pop(prepare.id, ()):
                self.add(early)

    def start(self, entry: LogEntry[Start]) -> None:
        plan = entry.body.plan
        chosen = self._catalogue.choose(plan.settings)
        if not (
            chosen
            and plan.is_sound
            and len(plan.seats) <= chosen.game.max_seats
            and len(dealers_of(plan, entry.body.dealers)) >= plan.roles.threshold
        ):
            self._offences.record(entry.author, _UNPLAYABLE)
            return
        for start in self._counters.released_by(entry, entry.body.number):
            self._propose(start)

    def _propose(self, start: LogEntry[Start]) -> None:
        """One that names a preparation waits until this device has all that it names."""
        plan, preparation = start.body.plan, None
        if prepared := start.body.prepared:
            preparation = self.preparations.get(prepared.id)
            is_here = preparation and preparation.passes.keys() >= set(prepared.passes)
            if not (preparation and is_here and preparation.is_confirmed):
                self._unprepared.setdefault(prepared.id, []).append(start)
                return
            has_its_dealers = set(preparation.dealers) <= set(dealers_of(plan, start.body.dealers))
            if not (has_its_dealers and preparation.serves(plan.roles, plan.size)):
                self._offences.record(start.author, _UNPLAYABLE)
                return
        chosen = self._catalogue.choose(plan.settings)
        assert chosen is not None
        self.all[start.id] = Proposal(start, chosen, preparation, self._offences)
        for early in self._early.pop(start.id, ()):
            self.add(early)

    def add(self, entry: LogEntry[Answer]) -> None:
        if preparation := self.preparations.get(entry.body.game):
            preparation.add(entry)
            for start in self._unprepared.pop(preparation.id, ()):
                self._propose(start)
            return
        if (proposal := self.all.get(entry.body.game)) is None:
            self._early.setdefault(entry.body.game, []).append(entry)
            return
        was_confirmed = proposal.is_confirmed
        proposal.add(entry)
        if proposal.is_confirmed and not was_confirmed:
            self._confirmed.append(proposal)

    def is_spent(self, preparation: Preparation, but_for: Proposal | None = None) -> bool:
        """A dealer confirms one Start for each, so no second game has a pile that was looked at."""
        users = (p for p in self.all.values() if p.preparation is preparation and p is not but_for)
        return bool(preparation.two_faced) or any(p.confirmations or p.complaint for p in users)

    def game_for(self, device: DeviceId | None) -> Proposal | None:
        """The proposal that this device plays or watches."""
        alive = [each for each in self._confirmed if not self._is_abandoned(each)]
        alive.sort(key=lambda each: device not in each.holders)
        return next((each for each in alive if self._is_free_for(each, device)), None)

    def highest_endorsed_by(self, device: DeviceId) -> Proposal | None:
        endorsed = (each for each in self.all.values() if device in each.endorsements)
        return max(endorsed, key=lambda each: each.rank, default=None)

    def _is_abandoned(self, proposal: Proposal) -> bool:
        gone = {d for each in self._confirmed if each.rank > proposal.rank for d in each.dealers}
        # No honest device leaves a game that it has entered, and a cheat's leaving undoes nothing.
        left = set(proposal.orderers) - (gone - proposal.entered)
        return len(left) < majority(len(proposal.orderers))

    def _is_free_for(self, proposal: Proposal, device: DeviceId | None) -> bool:
        """A promise to a higher one lapses once a device that it needs has entered this one."""
        if device in proposal.holders and device not in proposal.orderers and not proposal.entered:
            return False  # a browser stays free to deal again, in case the laptops have moved on
        return all(
            not proposal.entered.isdisjoint(higher.dealers)
            for higher in self.all.values()
            if higher.rank > proposal.rank and device in higher.endorsements
        )
