"""This device's work in starting a game: proposing, endorsing and confirming."""

from collections.abc import Sequence
from itertools import chain, islice

from msgspec import msgpack

from p2pblank.key import generation, hiding
from p2pblank.table.log.plan import MAX_SURPRISES, Plan
from p2pblank.table.log.statements import Complaint, Confirmation, Endorsement, KeyStatement, Start
from p2pblank.table.start.proposals import Proposal, surprise_purpose
from p2pblank.table.transcript import Transcript
from sync.identity import Identity

START_SECONDS = 15.0
"""After this long the lobby stops saying that the game is starting, and says who did not answer."""

_BYTES_PER_PRESS = 16 << 20
"""Or a rival's tiny Starts could make this device fill its quota with answers."""


class Proposer:
    def __init__(self, transcript: Transcript, identity: Identity) -> None:
        self._lobby, self._proposals = transcript.lobby, transcript.proposals
        self._identity = identity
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

    @property
    def latest(self) -> Proposal | None:
        """A removed member's proposals do not count, however high their numbers."""
        barred = self._lobby.barred
        proposals = (a for a in self._proposals.all.values() if a.start.author not in barred)
        return max(proposals, key=lambda proposal: proposal.rank, default=None)

    def is_overdue(self, proposal: Proposal, now: float) -> bool:
        return now - self._first_seen.setdefault(proposal.id, now) > START_SECONDS

    def start(self) -> Start | None:
        """For a player who asks. Unlike `duty`, it tries again after a complaint."""
        self.wants_start, self._bytes_proposed = True, 0
        latest = self.latest
        return self._proposal() if latest and latest.complaint else None

    def duty(self) -> Start | KeyStatement | None:
        me = self._identity.id
        promised = self._proposals.highest_endorsed_by(me)
        is_ripe = promised and promised.is_endorsed and not promised.complaint
        if promised and is_ripe and me not in promised.confirmations:
            return self._confirm(promised)
        latest = self.latest
        if not (latest or self.wants_start) or self.plan is None:
            return None
        if latest is None or latest.plan != self.plan:
            return self._proposal() if self.wants_start else None
        if me in latest.holders and (promised is None or latest.rank > promised.rank):
            return Endorsement(
                latest.id, generation.contribute(latest.id, self._identity, latest.holders)
            )
        if promised and promised.rank > latest.rank and self.wants_start:
            return self._proposal()
        return None

    def _proposal(self) -> Start | None:
        if self.plan is None or self._bytes_proposed > _BYTES_PER_PRESS:
            return None
        self._bytes_proposed += len(msgpack.encode(self.plan))
        numbers = (proposal.rank[0] for proposal in self._proposals.all.values())
        return Start(max(numbers, default=0) + 1, self.plan)

    def _confirm(self, proposal: Proposal) -> Confirmation | Complaint:
        at = proposal.holders.index(self._identity.id)
        try:
            generation.holding(proposal.key, self._identity, at, proposal.contributions)
        except generation.FalsePart as false:
            return Complaint(proposal.id, proposal.holders[false.contributor])
        # One that was thrown away since it was counted goes in as a blank.
        blanks = (
            proposal.chosen.game.deal.blank(f"{proposal.id.hex()[:15]}{at}{n:04x}")
            for n in range(MAX_SURPRISES)
        )
        faces = islice(chain(self.surprises, blanks), proposal.plan.surprises[at])
        hidden = tuple(
            hiding.hide(proposal.key, self._identity, surprise_purpose(number), face)
            for number, face in enumerate(faces)
        )
        return Confirmation(proposal.id, proposal.endorsement_ids, hidden)
