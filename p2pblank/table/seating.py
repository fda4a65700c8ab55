"""Which device runs which seat, and the votes that devices cast: away, and time's up."""

from collections import defaultdict

from p2pblank.errors import Refused
from p2pblank.games.contract.rules import Absence, TimeUp
from p2pblank.key.threshold import majority
from p2pblank.table.log.plan import Plan, Seat, unique_name
from p2pblank.table.log.statements import Player
from sync.identity import DeviceId


class Seating:
    def __init__(self, plan: Plan) -> None:
        self.holders = plan.holders
        self.majority = majority(len(self.holders))
        self.seats = {seat.name: seat for seat in plan.seats}
        self.away: set[DeviceId] = set()
        self.gone: set[DeviceId] = set()
        self.away_votes: defaultdict[DeviceId, set[DeviceId]] = defaultdict(set)
        self.timeouts: defaultdict[str, set[DeviceId]] = defaultdict(set)

    def players_of(self, device: DeviceId) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats.values() if seat.device == device)

    def seat_for(self, device: DeviceId, player: Player) -> Seat:
        """For a latecomer. It is not taken until the rules have let them in."""
        seated = any(seat.key == (device, player.number) for seat in self.seats.values())
        if seated or device in self.away:
            raise Refused("That player cannot sit down now.")
        name = unique_name(player.name, self.seats)
        return Seat(device, player.number, name, player.bot, player.hosted)

    def vote_away(self, voter: DeviceId, device: DeviceId) -> Absence | None:
        """A device may step away by itself. Otherwise it takes a majority of the holders."""
        if device in self.away or not self.players_of(device):
            return None
        votes = self.away_votes[device]
        if voter in self.holders:
            votes.add(voter)
        if voter != device and len(votes) < self.majority:
            return None
        self.away.add(device)
        del self.away_votes[device]
        return Absence(self.players_of(device), away=True)

    def come_back(self, device: DeviceId) -> Absence | None:
        self.away_votes.pop(device, None)
        if device not in self.away or device in self.gone:
            return None
        self.away.remove(device)
        return Absence(self.players_of(device), away=False)

    def leave(self, device: DeviceId) -> Absence | None:
        self.gone.add(device)
        return self.vote_away(device, device)

    def vote_timeout(self, voter: DeviceId, timer: str) -> TimeUp | None:
        if voter in self.holders:
            self.timeouts[timer].add(voter)
        return TimeUp(timer) if len(self.timeouts[timer]) >= self.majority else None
