"""This device's work in starting a game: proposing, endorsing and confirming."""

from collections.abc import Collection, Sequence
from itertools import chain

from msgspec import msgpack

from p2pblank.table.jobs import Jobs
from p2pblank.table.log.plan import MAX_SURPRISES, Plan
from p2pblank.table.log.statements import (
    Complaint,
    Confirmation,
    EarlyMix,
    KeyStatement,
    Prepare,
    Start,
)
from p2pblank.table.own import dealing
from p2pblank.table.own.preparer import Preparer
from p2pblank.table.start.proposals import Proposal, dealers_of
from p2pblank.table.transcript import Transcript
from sync.identity import DeviceId, Identity

START_SECONDS = 15.0
"""After this long the lobby stops saying that the game is starting, and says who did not answer."""

_BYTES_PER_PRESS = 16 << 20
"""Or a rival's tiny Starts could make this device fill its quota with answers."""


class Proposer:
    def __init__(self, transcript: Transcript, identity: Identity, jobs: Jobs) -> None:
        self._preparer = Preparer(transcript, identity, jobs)
        self._lobby, self._proposals = transcript.lobby, transcript.proposals
        self._transcript, self._identity = transcript, identity
        self._plan: tuple[int, Plan | None] = (-1, None)
        self._first_seen: dict[bytes, float] = {}
        self._bytes_proposed = 0
        self.wants_start = False
        """While set, this device proposes the game as soon as the lobby lacks nothing."""
        self.surprises: Sequence[bytes] = ()

    @property
    def plan(self) -> Plan | None:
        if self._plan[0] != self._lobby.revision:
            self._plan = self._lobby.revision, self._lobby.plan()
        return self._plan[1]

    def is_overdue(self, proposal: Proposal, now: float) -> bool:
        return now - self._first_seen.setdefault(proposal.id, now) > START_SECONDS

    def start(self, reach: Collection[DeviceId]) -> Start | None:
        """For a player who asks. Unlike `duty`, it tries again after a complaint."""
        self.wants_start, self._bytes_proposed = True, 0
        latest = self._transcript.latest_proposal
        return self._proposal(reach) if latest and latest.complaint else None

    def early_duty(
        self, now: float, reach: Collection[DeviceId]
    ) -> Prepare | KeyStatement | EarlyMix | None:
        """Towards a Start that is still to come."""
        latest = self._transcript.latest_proposal
        return None if latest and latest.plan == self.plan else self._preparer.duty(now, reach)

    def duty(self, reach: Collection[DeviceId]) -> Start | KeyStatement | None:
        me = self._identity.id
        promised = self._proposals.highest_endorsed_by(me)
        is_ripe = promised and promised.is_endorsed and not promised.complaint
        if promised and is_ripe and me not in promised.confirmations:
            return self._confirm(promised)
        latest = self._transcript.latest_proposal
        if not (latest or self.wants_start) or self.plan is None:
            return None
        if latest is None or latest.plan != self.plan:
            return self._proposal(reach) if self.wants_start else None
        if me in latest.dealers and (promised is None or latest.rank > promised.rank):
            if latest.preparation and self._proposals.is_spent(latest.preparation, but_for=latest):
                return self._proposal(reach)
            return dealing.endorsement(latest, self._identity)
        if self._is_to_replace_sleepers(latest, reach):
            return self._proposal(reach)
        if promised and promised.rank > latest.rank and self.wants_start:
            return self._proposal(reach)
        return None

    def _is_to_replace_sleepers(self, stalled: Proposal, reach: Collection[DeviceId]) -> bool:
        """It falls to a laptop, since whoever pressed Start may be asleep by now."""
        return (
            self._identity.id == stalled.orderers[0]
            and not stalled.complaint
            and any(device not in reach for device in stalled.awaited)
            and all(device in reach for device in _best_dealers(stalled.plan, reach))
        )

    def _proposal(self, reach: Collection[DeviceId]) -> Start | None:
        if self.plan is None or self._bytes_proposed > _BYTES_PER_PRESS:
            return None
        self._bytes_proposed += len(msgpack.encode(self.plan))
        numbers = (proposal.rank[0] for proposal in self._proposals.all.values())
        prepared = self._preparer.offer_for(self.plan, reach)
        further = self._proposals.preparations[prepared.id].dealers if prepared else ()
        dealers = _best_dealers(self.plan, reach, further)
        return Start(max(numbers, default=0) + 1, self.plan, dealers, prepared)

    def _confirm(self, proposal: Proposal) -> Confirmation | Complaint:
        at = proposal.holders.index(self._identity.id)
        # One that was thrown away since it was counted goes in as a blank.
        blanks = (
            proposal.chosen.game.deal.blank(f"{proposal.id.hex()[:15]}{at}{n:04x}")
            for n in range(MAX_SURPRISES)
        )
        return dealing.confirmation(proposal, self._identity, chain(self.surprises, blanks))


def _best_dealers(
    plan: Plan, reach: Collection[DeviceId], further: Collection[DeviceId] = ()
) -> tuple[DeviceId, ...]:
    return dealing.best_dealers(plan.roles, dealers_of(plan, further), reach)
