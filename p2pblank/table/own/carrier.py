"""This device's work in carrying on: its wish, the new key, and going where the game has gone.

Once all who are there wish the same, they sign nothing more in the game, and so come to one last
state. Endorsing a continuation from it is a promise to keep it so, until the device says otherwise.
"""

from collections.abc import Iterator, Sequence

from p2pblank.errors import Refused
from p2pblank.key import hiding
from p2pblank.table.attendance import Attendance, Elsewhere
from p2pblank.table.log.plan import Plan
from p2pblank.table.log.statements import Continuation, Cut, Id, KeyStatement, Stance, Wish
from p2pblank.table.own.dealing import confirmation, endorsement
from p2pblank.table.own.proposer import START_SECONDS
from p2pblank.table.own.stopwatch import Stopwatch
from p2pblank.table.start.key_making import surprise_purpose
from p2pblank.table.start.proposals import Proposal
from p2pblank.table.transcript import StartedGame, Transcript
from sync.identity import Identity

_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 0.25, 30.0
_FIRST_REST_SECONDS = 60.0
"""After a welcome that stalled, and doubled each time, so that nobody can hold a game up by it."""


class Carrier:
    def __init__(self, transcript: Transcript, game: StartedGame, identity: Identity) -> None:
        self._chain, self._game = transcript.chain, game
        self._identity, self._me = identity, identity.id
        self._plan: tuple[object, Plan | None] = None, None
        self._for_promise, self._for_welcome = Stopwatch(), Stopwatch()
        self._proposes_at = self._welcomes_at = 0.0
        self._retry, self._rest = _FIRST_RETRY_SECONDS, _FIRST_REST_SECONDS
        self.holds_still = self._promised() is not None
        """While set, this device must sign and release nothing in the game."""

    def wish(self, attendance: Attendance, wish: Wish) -> Stance:
        """For a player who asks."""
        if wish and not attendance.is_short:
            raise Refused("The table has its majority.", "Play on.")
        if self._me not in attendance.voters:
            raise Refused("That is for the players to decide.", "Wait for them.")
        if wish == "carry on" and not attendance.can_carry_on:
            lacks = "two players" if attendance.laptop else "a laptop"
            raise Refused(f"It takes {lacks} to carry on.", "Wait, or end on the scores.")
        if wish == "end" and attendance.ending is None:
            raise Refused("Nothing was dealt, so there are no scores.", "Close the game.")
        return self._stance(wish, ending=attendance.ending if wish == "end" else None)

    def go_to(self, there: Elsewhere) -> Stance:
        return self._stance("ended" if there.ending else "", there.game, there.ending)

    def duty(
        self, attendance: Attendance, now: float, surprises: Sequence[bytes]
    ) -> Stance | Continuation | KeyStatement | None:
        self.holds_still = bool(self._chain.stances)
        if not self.holds_still:
            return None  # as on most nights, and this is asked several times for each move
        own, wish = self._chain.stances.get(self._me), attendance.wish_of(self._me)
        if own and own.game != self._game.proposal.id:
            return self._stance("")  # the game that it had gone to was unsound
        if promised := self._promised():
            return self._keep_promise(promised, attendance, now, surprises)
        if (there := attendance.elsewhere) and self._goes_unasked(there, attendance):
            return self.go_to(there)
        if (wanted := self._wanted(attendance, wish, now)) != wish:
            return self._stance(wanted)
        if wish == "end" and own and own.ending != attendance.ending:
            return self._stance(wish, ending=attendance.ending)
        self.holds_still = bool(wish) and self._is_agreed(attendance, wish)
        if not self.holds_still:
            return None
        if wish == "end":
            endings = {self._chain.stances[device].ending for device in attendance.voters}
            ending = attendance.ending
            return (
                self._stance("ended", ending.game, ending)
                if endings == {ending} and ending
                else None
            )
        return self._begin(attendance, now)

    def _goes_unasked(self, there: Elsewhere, attendance: Attendance) -> bool:
        """Or a minority could lure it from a game that has only lost its majority for a moment."""
        if self._me not in attendance.devices and self._me not in self._game.proposal.holders:
            return attendance.lacks_laptops  # it watches, or has only just come
        is_stillborn = self._game.referee.state is None
        is_safe = attendance.is_hopeless or not (there.is_over or there.is_earlier) or is_stillborn
        return attendance.lacks_laptops and there.costs_nothing and is_safe

    def _wanted(self, attendance: Attendance, wish: Wish, now: float) -> Wish:
        if self._me in attendance.returned:
            return "welcome"
        if wish in ("carry on", "end") and attendance.is_short:
            return wish
        if self._me not in attendance.devices or not attendance.seats_to_welcome:
            self._for_welcome.stop()
            return ""
        if self._for_welcome.waited_for(self._welcomes_at + 1, now) > START_SECONDS and wish:
            self._welcomes_at, self._rest = now + self._rest, 2 * self._rest
        if now < self._welcomes_at:
            self._for_welcome.stop()
            return ""
        return "welcome"

    def _is_agreed(self, attendance: Attendance, wish: Wish) -> bool:
        return bool(attendance.voters) and self._shared_wish(attendance) in (
            ("carry on", "welcome") if self._me in attendance.returned else (wish,)
        )

    def _shared_wish(self, attendance: Attendance) -> Wish:
        wishes = {*map(attendance.wish_of, attendance.voters)}
        return wishes.pop() if len(wishes) == 1 else ""

    def _expected(self, attendance: Attendance) -> Plan | None:
        """The plan that all who are there have agreed on."""
        wish = self._shared_wish(attendance)
        seats = attendance.seats if wish == "carry on" else attendance.seats_to_welcome
        if wish not in ("carry on", "welcome") or not (seats and attendance.can_carry_on):
            return None
        if self._plan[0] != (occasion := (self._game.cut, seats, attendance.devices)):
            plan = self._game.as_origin().plan(seats, attendance.devices, attendance.laptop)
            self._plan = occasion, plan
        return self._plan[1]

    def _is_as_agreed(self, proposal: Proposal, attendance: Attendance) -> bool:
        return (
            proposal.after == self._game.cut
            and set(proposal.dealers) == set(attendance.devices)
            and proposal.plan == self._expected(attendance)
        )

    def _is_let_go(self, proposal: Proposal) -> bool:
        stances = (self._chain.stances.get(device) for device in proposal.dealers)
        return proposal.complaint is not None or any(
            stance and stance.game != proposal.id and stance.past >= proposal.rank[0]
            for stance in stances
        )

    def _begin(self, attendance: Attendance, now: float) -> Continuation | KeyStatement | None:
        if (plan := self._expected(attendance)) is None or len(
            attendance.devices
        ) < plan.roles.threshold:
            self.holds_still = False
            return None
        standing = [
            proposal
            for proposal in self._chain.continuations.all.values()
            if not self._is_let_go(proposal) and self._is_as_agreed(proposal, attendance)
        ]
        if standing:
            return endorsement(max(standing, key=lambda each: each.rank), self._identity)
        number, stances = self._chain.highest_number + 1, self._chain.stances
        is_known_to_all = all(d in stances and stances[d].past < number for d in attendance.devices)
        if self._me != attendance.laptop or now < self._proposes_at or not is_known_to_all:
            return None
        self._proposes_at, self._retry = (
            now + self._retry,
            min(2 * self._retry, _LAST_RETRY_SECONDS),
        )
        return Continuation(number, plan, attendance.devices, after=self._game.cut)

    def _promised(self) -> Proposal | None:
        own = self._chain.stances.get(self._me)
        for proposal in self._chain.continuations.all.values() if own else ():
            is_from_here = proposal.after and proposal.after.game == self._game.proposal.id
            if (
                own
                and is_from_here
                and self._me in proposal.endorsements
                and proposal.rank[0] > own.past
            ):
                return proposal
        return None

    def _keep_promise(
        self, proposal: Proposal, attendance: Attendance, now: float, surprises: Sequence[bytes]
    ) -> Stance | KeyStatement | None:
        if proposal.is_confirmed:
            return self._stance("", proposal.id)
        has_stalled = self._for_promise.waited_for(proposal.id, now) > START_SECONDS
        is_outdated = not proposal.is_endorsed and not self._is_as_agreed(proposal, attendance)
        is_deserted = not attendance.reach.issuperset(proposal.awaited)
        if has_stalled or is_outdated or is_deserted or self._is_let_go(proposal):
            return self._stance(attendance.wish_of(self._me))
        if proposal.is_endorsed and self._me not in proposal.confirmations:
            return confirmation(proposal, self._identity, self._unplayed(surprises))
        return None

    def _unplayed(self, surprises: Sequence[bytes]) -> Iterator[bytes]:
        """Those that this device hid in this game. It may have written others since."""
        game, left = self._game, list(surprises)
        proposal, state = game.proposal, game.referee.state
        own = proposal.confirmations.get(self._me)
        for number, hidden in enumerate(own.surprises if own else ()):
            purpose = surprise_purpose(number)
            same = (
                f for f in left if hiding.holds(proposal.key, self._identity, purpose, f, hidden)
            )
            if face := next(same, None):
                left.remove(face)
                if state is None or proposal.chosen.game.deal.is_unplayed(state, face):
                    yield face

    def _stance(self, wish: Wish, game: Id | None = None, ending: Cut | None = None) -> Stance:
        own, game = self._chain.stances.get(self._me), game or self._game.proposal.id
        return Stance(own.clock + 1 if own else 0, game, wish, self._chain.highest_number, ending)
