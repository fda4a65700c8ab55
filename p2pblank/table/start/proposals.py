"""From Start to a confirmed key, and which of several proposals is the game.

Endorsing a proposal is a promise to take no part in a lower one, and entering a game is a promise
to endorse no other. So two proposals that share a dealer never both come to life.

The dealers make the key: all laptops, and enough browsers to reach the threshold. The other
browsers may sleep through the start, and find their shares sealed to them when they wake.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from p2pblank.key import generation, hiding
from p2pblank.key.generation import Contribution
from p2pblank.key.hiding import Hiding
from p2pblank.key.threshold import TableKey, majority
from p2pblank.table.catalogue import Catalogue, ChosenGame
from p2pblank.table.log.counters import CounterCheck
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.offences import TWO_FACED, Offences
from p2pblank.table.log.plan import Plan
from p2pblank.table.log.statements import (
    Ack,
    Complaint,
    Confirmation,
    Continuation,
    Cut,
    Endorsement,
    Id,
    JoinTerm,
    KeyStatement,
    Start,
    Step,
)
from sync.identity import DeviceId


def surprise_purpose(number: int) -> str:
    return f"surprise {number}"


def dealers_of(plan: Plan, further: Collection[DeviceId] = ()) -> tuple[DeviceId, ...]:
    """Surprises go in under the new key, so a browser that brings any cannot be done without."""
    roles = plan.roles
    return tuple(
        device
        for device, surprises in zip(roles.holders, plan.surprises, strict=True)
        if surprises or device in roles.orderers or device in further
    )


@dataclass
class Proposal:
    start: LogEntry[Start]
    chosen: ChosenGame
    offences: Offences
    endorsements: dict[DeviceId, LogEntry[Endorsement]] = field(default_factory=dict)
    confirmations: dict[DeviceId, Confirmation] = field(default_factory=dict)
    entered: set[DeviceId] = field(default_factory=set)
    complaint: LogEntry[Complaint] | None = None
    two_faced: DeviceId | None = None
    """It stops this proposal's game, and no other."""
    _signed: dict[tuple[DeviceId, type], Id] = field(default_factory=dict)
    _unchecked: list[LogEntry[Confirmation]] = field(default_factory=list)

    @property
    def id(self) -> Id:
        return self.start.id

    @property
    def plan(self) -> Plan:
        return self.start.body.plan

    @property
    def after(self) -> Cut | None:
        """Where it carries on from, unless it is a first game."""
        return self.start.body.after if isinstance(self.start.body, Continuation) else None

    @cached_property
    def holders(self) -> tuple[DeviceId, ...]:
        return self.plan.roles.holders

    @cached_property
    def orderers(self) -> tuple[DeviceId, ...]:
        return self.plan.roles.orderers

    @cached_property
    def dealers(self) -> tuple[DeviceId, ...]:
        return dealers_of(self.plan, self.start.body.dealers)

    @property
    def rank(self) -> tuple[int, Id]:
        return self.start.body.number, self.id

    @property
    def is_endorsed(self) -> bool:
        return len(self.endorsements) == len(self.dealers)

    @property
    def is_confirmed(self) -> bool:
        return len(self.confirmations) == len(self.dealers)

    @property
    def awaited(self) -> list[DeviceId]:
        answered = self.confirmations if self.is_endorsed else self.endorsements
        return [device for device in self.dealers if device not in answered]

    @property
    def endorsement_ids(self) -> tuple[Id, ...]:
        return tuple(self.endorsements[device].id for device in self.dealers)

    @property
    def contributions(self) -> list[Contribution]:
        return [self.endorsements[device].body.contribution for device in self.dealers]

    @cached_property
    def key(self) -> TableKey:
        return generation.table_key(self.id, self.contributions)

    @property
    def surprises(self) -> list[Hiding]:
        return [each for device in self.dealers for each in self.confirmations[device].surprises]

    def add(self, entry: LogEntry[Any]) -> None:
        author = entry.author
        is_ordering = isinstance(entry.body, JoinTerm | Step | Ack)
        if author not in (self.orderers if is_ordering else self.dealers):
            self.offences.record(author, "signed for a game that it is not part of")
            return
        match entry.body:
            case JoinTerm() | Step() | Ack():
                self.entered.add(author)
            case Complaint():
                self.complaint = entry
            case body if self._signed.setdefault((author, type(body)), entry.id) != entry.id:
                self.two_faced = min(author, self.two_faced or author)
                self.offences.record(author, TWO_FACED)
            case Confirmation():
                self._unchecked.append(entry)
            case Endorsement(_, contribution):
                holders, threshold = len(self.holders), self.plan.roles.threshold
                if generation.is_sound(self.id, author, holders, threshold, contribution):
                    self.endorsements[author] = entry
                else:
                    self.offences.record(author, "sent a false part of the table key")
        while self.is_endorsed and self._unchecked:
            self._check(self._unchecked.pop())

    def _check(self, entry: LogEntry[Confirmation]) -> None:
        author, surprises = entry.author, entry.body.surprises
        if entry.body.endorsements != self.endorsement_ids:
            return  # its author may be honest, and have been sent another's second endorsement
        most = self.plan.surprises[self.holders.index(author)]
        least = 0 if self.after else most  # those that were played are not brought again
        if least <= len(surprises) <= most and all(
            hiding.is_sound(self.key, author, surprise_purpose(number), surprise)
            for number, surprise in enumerate(surprises)
        ):
            self.confirmations[author] = entry.body
        else:
            self.offences.record(author, "sent a false confirmation of the table key")


class Proposals:
    def __init__(self, catalogue: Catalogue, offences: Offences) -> None:
        self._catalogue, self._offences = catalogue, offences
        self._early: dict[Id, list[LogEntry[KeyStatement | JoinTerm | Step | Ack]]] = {}
        self._counters: CounterCheck[Start] = CounterCheck()
        self._confirmed: list[Proposal] = []
        self.all: dict[Id, Proposal] = {}

    def start(self, entry: LogEntry[Start]) -> None:
        plan = entry.body.plan
        chosen = self._catalogue.choose(plan.settings)
        if not (
            chosen
            and plan.is_sound
            and len(plan.seats) <= chosen.game.max_seats
            and len(dealers_of(plan, entry.body.dealers)) >= plan.roles.threshold
        ):
            self._offences.record(entry.author, "proposed a game that cannot be played")
            return
        for start in self._counters.released_by(entry, entry.body.number):
            chosen = self._catalogue.choose(start.body.plan.settings)
            assert chosen is not None
            self.all[start.id] = Proposal(start, chosen, self._offences)
            for early in self._early.pop(start.id, ()):
                self.add(early)

    def add(self, entry: LogEntry[KeyStatement | JoinTerm | Step | Ack]) -> None:
        if (proposal := self.all.get(entry.body.game)) is None:
            self._early.setdefault(entry.body.game, []).append(entry)
            return
        was_confirmed = proposal.is_confirmed
        proposal.add(entry)
        if proposal.is_confirmed and not was_confirmed:
            self._confirmed.append(proposal)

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
