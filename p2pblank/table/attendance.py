"""Who is still at a game, as one device sees it, and what they could do without the others."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from p2pblank.key.threshold import majority
from p2pblank.table.log.plan import Roles, Seat
from p2pblank.table.log.statements import Cut, Id, Wish
from p2pblank.table.start.proposals import Proposal
from p2pblank.table.transcript import StartedGame, Transcript
from sync.identity import DeviceId

_MOVES_IN_FLIGHT = 1
"""How far ahead of the others a device may have been when it was cut off."""


@dataclass(frozen=True)
class Elsewhere:
    """Another game of this table, which goes on within reach or has ended."""

    game: Id
    devices: tuple[DeviceId, ...]
    is_over: bool
    ending: Cut | None
    is_earlier: bool
    """It is one that this device carried on from, or ended."""
    costs_nothing: bool
    """It has all that has happened here."""


class Attendance:
    def __init__(
        self, transcript: Transcript, game: StartedGame, me: DeviceId, linked: Collection[DeviceId]
    ) -> None:
        self._transcript, self._chain, self._game = transcript, transcript.chain, game
        self._me, self._linked = me, linked
        self._proposal, self._seating = game.proposal, game.referee.seating
        self.reach = self._chain.at(game.proposal, linked) | {me}

    @property
    def lacks_laptops(self) -> bool:
        return not self._game.order.has_majority_in(self.reach)

    @property
    def lacks_holders(self) -> bool:
        return len(self.reach.intersection(self._proposal.holders)) < self._proposal.key.threshold

    @property
    def unmarkable(self) -> list[str]:
        """The players whose phones are missed, if too few people are here to vote them away."""
        seating = self._seating
        if not any(seat.browser for seat in seating.seats.values()):
            return []
        people = [s for s in seating.seats.values() if not (s.bot or s.key in seating.away)]
        here = sum(seat.device in self.reach for seat in people)
        if here >= min(majority(len(people)), len(people) - 1):
            return []
        return [seat.name for seat in people if seat.browser and seat.device not in self.reach]

    @property
    def is_short(self) -> bool:
        """Too few are here to make a move final, to open a card, or to play on without a phone."""
        return self.lacks_laptops or self.lacks_holders or bool(self.unmarkable)

    @property
    def is_hopeless(self) -> bool:
        """So many laptops have left, or gone on to another game, that no majority can return."""
        orderers = self._proposal.orderers
        staying = self._chain.at(self._proposal, orderers) - self._game.leavers
        return not self._game.order.has_majority_in(staying)

    @cached_property
    def seats(self) -> list[Seat]:
        """Those that a continuation would have: the missing too, if they have returned."""
        return [seat for seat in self._seats_not_given_up if seat.device in self.reach]

    @cached_property
    def returned(self) -> list[DeviceId]:
        """The game was carried on without them, and they wait for its players to deal them in.

        If all of those have gone too, the choice is their own, and this is empty.
        """
        playing = {seat.device for seat in self.seats if seat.key not in self._seating.missing}
        others = (seat.device for seat in self.seats if seat.device not in playing)
        return [*dict.fromkeys(others)] if playing else []

    @cached_property
    def laptop(self) -> DeviceId | None:
        """The one that proposes. Among browsers alone, it is one that watches."""
        members, leavers = self._transcript.lobby.members, self._game.leavers
        seated = (seat.device for seat in self.seats if not seat.browser)
        watching = (d for d in self._proposal.orderers + tuple(members) if d in members)
        able = (d for d in watching if d in self.reach - leavers and not members[d].browser)
        return next(seated, None) or next(able, None)

    @cached_property
    def devices(self) -> tuple[DeviceId, ...]:
        """All who are still there. They would make the new key."""
        return Roles.of(self.seats, self.laptop, 0).holders

    @property
    def voters(self) -> list[DeviceId]:
        return [device for device in self.devices if device not in self.returned]

    def wish_of(self, device: DeviceId) -> Wish:
        stance = self._chain.stances.get(device)
        return stance.wish if stance and stance.game == self._proposal.id else ""

    @property
    def can_carry_on(self) -> bool:
        return len(self.seats) > 1 and self.laptop is not None

    @property
    def ending(self) -> Cut | None:
        """Where the scores would be taken from. None if there never were any."""
        if self._game.referee.state:
            return self._game.cut
        line = self._chain.line_to(self._proposal.id)
        cuts = [link.after for link in line if link.after and link.after.revision]
        return next((cut for cut in cuts if cut.revision == self._game.referee.revision), None)

    @cached_property
    def seats_to_welcome(self) -> list[Seat]:
        """Empty unless somebody has returned who can be dealt in without dropping anybody else.

        Sleeping phones keep their seats, as they do through a Start.
        """
        if not any(self.wish_of(device) == "welcome" for device in self.returned):
            return []
        away = self._seating.away
        seats = [s for s in self._seats_not_given_up if s in self.seats or s.key not in away]
        roles = Roles.of(seats, self.laptop, self._proposal.plan.threshold)
        is_whole = not self.lacks_laptops and self.reach.issuperset(roles.orderers)
        return seats if is_whole and len(self.devices) >= roles.threshold else []

    @cached_property
    def elsewhere(self) -> Elsewhere | None:
        """With a majority or a result here, all that counts is a game that was left too soon."""
        state = self._game.referee.state
        is_settled = not self.lacks_laptops or (state is not None and state.over)
        if is_settled and not (self._proposal.after or self._game.ended_at):
            return None
        others = self._other_games()
        found = [x for x in others if not is_settled or (x.is_earlier and not x.is_over)]
        return max(found, key=lambda each: (not each.is_over, each.costs_nothing), default=None)

    @cached_property
    def _seats_not_given_up(self) -> list[Seat]:
        presences = self._transcript.lobby.presences
        guests = {(d, p.number) for d, each in presences.items() for p in each.body.players}
        return [
            seat
            for seat in self._seating.seats.values()
            if seat.device not in self._game.leavers and (seat.key in guests or not seat.hosted)
        ]

    def _other_games(self) -> Iterator[Elsewhere]:
        chain = self._chain
        if not chain.stances:
            return
        here = chain.line_to(self._proposal.id)
        stances = sorted(item for item in chain.stances.items() if item[0] != self._me)
        for id in dict.fromkeys([*(link.id for link in here), *(s.game for _, s in stances)]):
            if not (line := chain.line_to(id)) or line[0] not in here:
                continue
            game, is_earlier = line[-1], line[-1] in here
            players = {*game.holders, *(seat.device for seat in self._seating.seats.values())}
            there = chain.at(game, players) - {self._me}
            for device, stance in stances:
                if stance.game == id and stance.wish == "ended" and device in players:
                    free = self._costs_nothing(here, line, stance.ending)
                    yield Elsewhere(id, (device,), True, stance.ending, game in here[:-1], free)
            free = self._costs_nothing(here, line, None)
            if game is self._proposal and not self._game.ended_at:
                continue
            if finishers := self._transcript.finishers[id] & there:
                yield Elsewhere(id, tuple(sorted(finishers)), True, None, is_earlier, free)
            elif self._goes_on(
                game, there.intersection(self._linked), is_later=here[-1] in line[:-1]
            ):
                playing = tuple(device for device in game.holders if device in there)
                yield Elsewhere(id, playing, False, None, is_earlier, free)

    def _goes_on(self, game: Proposal, there: Collection[DeviceId], *, is_later: bool) -> bool:
        """A later game is where the others are, even if they have lost their majority again."""
        stances = self._chain.stances
        if is_later:
            return any(stances[device].game == game.id for device in there)
        return sum(device in there for device in game.orderers) >= majority(len(game.orderers))

    def _costs_nothing(
        self, here: list[Proposal], line: list[Proposal], ending: Cut | None
    ) -> bool:
        ours = [link.after for link in here if link not in line]
        theirs = [*(link.after for link in line if link not in here), ending]
        revision = self._game.referee.revision
        if self._game.ended_at or (ours and ours[0] and ours[0].revision < revision):
            return False
        return theirs[0] is None or theirs[0].revision >= revision - _MOVES_IN_FLIGHT
