"""Which device runs which seat, who is away, and the votes: away, and time's up."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from p2pblank.errors import Refused
from p2pblank.games.contract.rules import Absence, TimeUp
from p2pblank.key.threshold import majority
from p2pblank.table.log.plan import Plan, Seat, SeatKey, unique_name
from p2pblank.table.log.statements import SitDown
from sync.identity import DeviceId

BALLOT_SECONDS = 60


class Member(NamedTuple):
    """One who votes, or is voted away: a device, or a single seat of a laptop that hosts guests."""

    device: DeviceId
    seat: int | None = None


@dataclass
class Ballot:
    """The votes to mark one member away. They lapse with its timer."""

    timer: str
    voters: set[Member] = field(default_factory=set)


class Seating:
    def __init__(self, plan: Plan, earlier: Mapping[str, Seat]) -> None:
        """The `earlier` seats are those of the game that it carries on."""
        self.holders, self.orderers = plan.roles.holders, plan.roles.orderers
        self.seats = {**earlier, **{seat.name: seat for seat in plan.seats}}
        self.missing = frozenset(seat.key for seat in earlier.values() if seat not in plan.seats)
        """The key hides nothing of theirs, so they are away for as long as this game lasts."""
        self.away: set[SeatKey] = set(self.missing)
        self.ballots: dict[Member, Ballot] = {}
        self.timeouts: defaultdict[str, set[DeviceId]] = defaultdict(set)
        self._gone = {Member(*key) for key in self.missing}
        self._ballot_numbers = count()

    def seats_of(self, member: Member) -> list[Seat]:
        return [
            seat
            for seat in self.seats.values()
            if seat.device == member.device and member.seat in (None, seat.number)
        ]

    def players_of(self, device: DeviceId) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats_of(Member(device)))

    def is_browser(self, device: DeviceId) -> bool:
        return any(seat.browser for seat in self.seats_of(Member(device)))

    def votes_against(self, seat: Seat) -> int:
        ballots = (self.ballots.get(member) for member in _members_for(seat))
        return max((len(ballot.voters) for ballot in ballots if ballot), default=0)

    def seat_for(self, device: DeviceId, wish: SitDown) -> Seat:
        """For a latecomer. It is not taken until the rules have let them in."""
        player = wish.player
        name = unique_name(player.name, self.seats)
        seat = Seat(device, player.number, name, player.bot, player.hosted, wish.browser)
        is_absent = any(own.key in self.away for own in self._played_by(Member(device)))
        if self.seats_of(Member(*seat.key)) or (self._has_left(seat) if seat.hosted else is_absent):
            raise Refused("That player cannot sit down now.")
        return seat

    def vote_away(self, voter: Member, member: Member) -> Absence | None:
        """Anybody may step away, and a laptop speaks for its guests. Otherwise it takes a vote."""
        if voter in (member, Member(member.device)):
            self.ballots.pop(member, None)
            return self._mark(self._played_by(member), away=True)
        seats = self.seats_of(member)
        if all(seat.key in self.away for seat in seats) or not any(self._tally([voter], member)):
            return None
        if member not in self.ballots:
            self.ballots[member] = Ballot(f"away vote {next(self._ballot_numbers)}")
        self.ballots[member].voters.add(voter)
        laptops, people = self._tally(self.ballots[member].voters, member)
        present = self._people(self.seats.values())
        people_needed = min(majority(len(present)), len(present - self._people(seats)))
        if laptops < majority(len(self.orderers)) and people < max(1, people_needed):
            return None
        del self.ballots[member]
        return self._mark(seats, away=True)

    def come_back(self, member: Member) -> Absence | None:
        seats = [seat for seat in self._played_by(member) if not self._has_left(seat)]
        self.ballots.pop(member, None)
        for seat in seats:
            self.has_acted(seat)
        return self._mark(seats, away=False)

    def has_acted(self, seat: Seat) -> None:
        for member in _members_for(seat):
            self.ballots.pop(member, None)

    def leave(self, member: Member) -> Absence | None:
        self._gone.add(member)
        self.ballots.pop(member, None)
        return self._mark(self.seats_of(member), away=True)

    def timers(self) -> dict[str, float]:
        return {ballot.timer: BALLOT_SECONDS for ballot in self.ballots.values()}

    def vote_timeout(self, voter: DeviceId, timer: str) -> TimeUp | None:
        """Returns a timer of the rules that has run out. One of a ballot just ends that."""
        if voter in self.orderers:
            self.timeouts[timer].add(voter)
        if len(self.timeouts[timer]) < majority(len(self.orderers)):
            return None
        if timer not in self.timers():
            return TimeUp(timer)
        self.ballots = {who: each for who, each in self.ballots.items() if each.timer != timer}
        return None

    def _tally(self, voters: Iterable[Member], member: Member) -> tuple[int, int]:
        """The laptops and the people that count. A locked screen is for people to judge."""
        is_phone = member.seat is not None or self.is_browser(member.device)
        laptops = {voter.device for voter in voters if voter.device in self.orderers} - {
            member.device
        }
        people = self._people(seat for voter in voters for seat in self._played_by(voter))
        people -= self._people(self.seats_of(member))
        if is_phone:
            return 0, len(people)
        return len(laptops), len(people) if self.holders != self.orderers else 0

    def _people(self, seats: Iterable[Seat]) -> set[SeatKey]:
        return {seat.key for seat in seats if not seat.bot} - self.away

    def _played_by(self, member: Member) -> list[Seat]:
        return [s for s in self.seats_of(member) if member.seat is not None or not s.hosted]

    def _has_left(self, seat: Seat) -> bool:
        return not self._gone.isdisjoint(_members_for(seat))

    def _mark(self, seats: list[Seat], *, away: bool) -> Absence | None:
        changed = [seat for seat in seats if (seat.key in self.away) != away]
        self.away ^= {seat.key for seat in changed}
        return Absence(tuple(seat.name for seat in changed), away) if changed else None


def _members_for(seat: Seat) -> tuple[Member, Member]:
    return Member(seat.device), Member(seat.device, seat.number)
