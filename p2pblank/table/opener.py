"""This device's part in starting a game: proposing, endorsing and confirming."""

from collections.abc import Sequence
from itertools import chain, islice

from msgspec import msgpack

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.state import face_of
from p2pblank.key import generation, hiding
from p2pblank.table.attempts import Attempt, surprise_purpose
from p2pblank.table.bodies import Complaint, Confirmation, Endorsement, KeyBody, Start
from p2pblank.table.plan import MAX_SURPRISES, Plan
from p2pblank.table.transcript import Transcript
from sync.identity import Identity

START_SECONDS = 15.0
"""After this long the lobby stops saying that the game is starting, and says who did not answer."""

_BYTES_PER_PRESS = 16 << 20
"""Or a rival's tiny Starts could make this device fill its quota with answers."""


class Opener:
    def __init__(self, transcript: Transcript, identity: Identity) -> None:
        self._lobby, self._attempts = transcript.lobby, transcript.attempts
        self._identity = identity
        self._plan: tuple[int, Plan | None] = (-1, None)
        self._first_seen: dict[bytes, float] = {}
        self._bytes_proposed = 0
        self.wants_start = False
        """While set, this device proposes the game as soon as the lobby lacks nothing."""
        self.surprises: Sequence[Card] = ()

    @property
    def plan(self) -> Plan | None:
        if self._plan[0] != self._lobby.revision:
            self._plan = self._lobby.revision, self._lobby.plan()
        return self._plan[1]

    @property
    def latest(self) -> Attempt | None:
        """A removed member's attempts do not count, however high their numbers."""
        barred = self._lobby.barred
        attempts = (a for a in self._attempts.all.values() if a.start.author not in barred)
        return max(attempts, key=lambda attempt: attempt.rank, default=None)

    def is_overdue(self, attempt: Attempt, now: float) -> bool:
        return now - self._first_seen.setdefault(attempt.id, now) > START_SECONDS

    def start(self) -> Start | None:
        """For a player who asks. Unlike `duty`, it tries again after a complaint."""
        self.wants_start, self._bytes_proposed = True, 0
        latest = self.latest
        return self._proposal() if latest and latest.complaint else None

    def duty(self) -> Start | KeyBody | None:
        me = self._identity.id
        promised = self._attempts.highest_endorsed_by(me)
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
        numbers = (attempt.rank[0] for attempt in self._attempts.all.values())
        return Start(max(numbers, default=0) + 1, self.plan)

    def _confirm(self, attempt: Attempt) -> Confirmation | Complaint:
        at = attempt.holders.index(self._identity.id)
        try:
            generation.holding(attempt.key, self._identity, at, attempt.contributions)
        except generation.FalsePart as false:
            return Complaint(attempt.id, attempt.holders[false.contributor])
        # One that was thrown away since it was counted goes in as a blank.
        blanks = (Card(id=f"{attempt.id.hex()[:15]}{at}{n:04x}") for n in range(MAX_SURPRISES))
        cards = islice(chain(self.surprises, blanks), attempt.plan.surprises[at])
        hidden = tuple(
            hiding.hide(attempt.key, self._identity, surprise_purpose(number), face_of(card))
            for number, card in enumerate(cards)
        )
        return Confirmation(attempt.id, attempt.endorsement_ids, hidden)
