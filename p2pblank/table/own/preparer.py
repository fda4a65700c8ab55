"""This device's work on a key and a shuffle while people still write, so that Start need not wait.

Nothing depends on it: a Start that finds no preparation to suit it makes its own key.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import repeat

from p2pblank.games.contract.game import MAX_PILE
from p2pblank.table.jobs import Jobs
from p2pblank.table.log.plan import MAX_SURPRISES, Plan, Roles
from p2pblank.table.log.statements import EarlyMix, Id, KeyStatement, Prepare, Prepared
from p2pblank.table.own import dealing
from p2pblank.table.own.stopwatch import Stopwatch
from p2pblank.table.secrets.mixing import Mixing, Passes
from p2pblank.table.start.preparation import Preparation
from p2pblank.table.transcript import Transcript
from sync.identity import DeviceId, Identity

QUIET_SECONDS = 3.0
"""How long the same devices must have been there. Each preparation adds a second for the next."""
SPARE, MOST_SPARE = 16, 64
"""Placeholders beyond the cards. Each that is left over takes about 2 ms to drop."""
MAX_PREPARATIONS = 24
MAX_ON_A_PHONE = 2
"""Shuffles that it works on in one lobby."""
_LOOK_SECONDS = 0.5


@dataclass(frozen=True)
class _Need:
    roles: Roles
    cards: int
    """With the surprises."""
    surprises: Mapping[DeviceId, int]

    def is_met_by(self, preparation: Preparation, *, with_room: bool = False) -> bool:
        """`with_room` asks for some more, so that the next one is begun before it is needed."""
        return (
            preparation.serves(self.roles, min(MAX_PILE, self.cards + with_room * SPARE // 4))
            and preparation.size - self.cards <= MOST_SPARE
            and all(
                preparation.hides[device] >= _blinds(count, with_room / 2)
                for device, count in self.surprises.items()
                if count
            )
        )

    def prepare(self, number: int, reach: Collection[DeviceId]) -> Prepare:
        """Once anybody writes surprises, the other laptops are expected to."""
        roles = self.roles
        writers = {device for device, count in self.surprises.items() if count}
        needed = [d for d in roles.holders if d in writers or d in roles.orderers]
        blinds = {
            d: _blinds(self.surprises[d], 1) if writers and d in needed else 0
            for d in roles.holders
        }
        size = min(MAX_PILE, max(self.cards + SPARE, sum(blinds.values())))
        dealers = dealing.best_dealers(roles, needed, reach)
        return Prepare(number, blinds, dealers, roles.threshold, size)


def _blinds(surprises: int, margin: float) -> int:
    """Some will be dropped with the surplus."""
    return min(MAX_SURPRISES, surprises + int(margin * (4 + surprises / 2)))


class Preparer:
    def __init__(self, transcript: Transcript, identity: Identity, jobs: Jobs) -> None:
        self._lobby, self._proposals = transcript.lobby, transcript.proposals
        self._offences = transcript.offences
        self._identity, self._me, self._jobs = identity, identity.id, jobs
        self._need: _Need | None = None
        self._looked = (-1, -_LOOK_SECONDS)
        self._quiet = Stopwatch()
        self._mixings: dict[Id, Mixing] = {}
        self._worked_on: set[Id] = set()

    def duty(
        self, now: float, reach: Collection[DeviceId]
    ) -> Prepare | KeyStatement | EarlyMix | None:
        if (need := self._current_need(now)) is None:
            self._quiet.stop()
            return None
        waited = self._quiet.waited_for((set(need.roles.holders), need.roles.threshold), now)
        unspent = self._unspent()
        suited = [each for each in unspent if need.is_met_by(each, with_room=True)]
        is_seen_to = any(each.complaint or set(each.awaited) <= set(reach) for each in suited)
        if not is_seen_to and (prepare := self._another(need, waited, reach)):
            return prepare
        usable = (each for each in unspent if need.is_met_by(each))
        latest = max(usable, key=lambda each: each.rank, default=None)
        return self._work_on(latest, need.roles, reach) if latest else None

    def offer_for(self, plan: Plan, reach: Collection[DeviceId]) -> Prepared | None:
        """The one that has come furthest, of those that suit the plan."""
        need = _Need(plan.roles, plan.size, plan.surprises_by_holder)
        offers = [
            Prepared(each.id, tuple(link.id for link in self._mixing(each).likely_chain()))
            for each in self._unspent()
            if each.is_confirmed and need.is_met_by(each) and set(each.dealers) <= set(reach)
        ]
        begun = (offer for offer in offers if offer.passes)
        return max(begun, key=lambda offer: len(offer.passes), default=None)

    def _unspent(self) -> list[Preparation]:
        return [p for p in self._proposals.preparations.values() if not self._proposals.is_spent(p)]

    def _current_need(self, now: float) -> _Need | None:
        """Counted by the clock, and not for each keystroke."""
        lobby, (revision, then) = self._lobby, self._looked
        if revision != lobby.revision and now - then >= _LOOK_SECONDS:
            self._looked, self._need = (lobby.revision, now), None
            setup, size = lobby.setup, lobby.pile_size
            if setup and size > 1 and len(lobby.seats) >= max(2, setup.seats_wanted):
                self._need = _Need(lobby.roles, size, lobby.surprises_by_holder)
        return self._need

    def _another(self, need: _Need, waited: float, reach: Collection[DeviceId]) -> Prepare | None:
        """It falls to the first laptop, and waits until all who would deal can be reached."""
        made = self._proposals.preparations.values()
        if need.roles.orderers[:1] != (self._me,) or len(made) >= MAX_PREPARATIONS:
            return None
        prepare = need.prepare(max((each.rank[0] for each in made), default=0) + 1, reach)
        is_possible = set(prepare.dealers) <= set(reach) and prepare.size - need.cards <= MOST_SPARE
        if not is_possible or waited < QUIET_SECONDS + len(made):
            return None
        self._quiet.stop()
        return prepare

    def _work_on(
        self, preparation: Preparation, roles: Roles, reach: Collection[DeviceId]
    ) -> KeyStatement | EarlyMix | None:
        me, made = self._me, self._proposals.preparations.values()
        if preparation.is_confirmed:
            return self._mix(preparation, roles, reach)
        if me not in preparation.awaited or preparation.complaint:
            return None
        if preparation.is_endorsed:
            return dealing.confirmation(preparation, self._identity, repeat(b""))
        has_done_enough = sum(me in each.endorsements for each in made) >= MAX_PREPARATIONS
        return None if has_done_enough else dealing.endorsement(preparation, self._identity)

    def _mix(
        self, preparation: Preparation, roles: Roles, reach: Collection[DeviceId]
    ) -> EarlyMix | None:
        """A phone waits until its player is ready, since it can do nothing else meanwhile."""
        members = self._lobby.members
        free = [d for d in reach if d in members and (members[d].ready or not members[d].browser)]
        if self._me not in free:
            return None
        if members[self._me].browser and len(self._worked_on | {preparation.id}) > MAX_ON_A_PHONE:
            return None
        self._worked_on.add(preparation.id)
        mixing = self._mixing(preparation)
        is_next = dealing.next_to_mix(mixing, roles, free)[:1] == [self._me]
        mix = dealing.own_pass(mixing, self._identity) if is_next else None
        if mix:
            return EarlyMix(preparation.id, mix)
        mixing.advance()
        return None

    def _mixing(self, preparation: Preparation) -> Mixing:
        if (mixing := self._mixings.get(preparation.id)) is None:
            key, pile = preparation.key, preparation.pile
            mixing = self._mixings[preparation.id] = Mixing(
                0, key, pile, Passes(), self._jobs, self._offences, self._me, is_urgent=False
            )
        mixing.passes = Passes.of(preparation.passes.values())
        return mixing
