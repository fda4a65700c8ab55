"""This device's part in a running game: its share of the order, of the key, and its seats."""

from collections.abc import Callable, Collection

from p2pblank.games.contract.moves import Move
from p2pblank.games.contract.needs import Reveal
from p2pblank.table.log.offences import Offences
from p2pblank.table.log.plan import Seat
from p2pblank.table.log.statements import (
    Ack,
    Act,
    Done,
    Id,
    Mix,
    Note,
    Presence,
    Said,
    SealedShares,
    Statement,
)
from p2pblank.table.own.keyring import Keyring
from p2pblank.table.own.orderer import Orderer
from p2pblank.table.own.seats import OwnSeats
from p2pblank.table.own.stopwatch import Stopwatch
from p2pblank.table.transcript import StartedGame
from sync.identity import DeviceId, Identity

_TURNING_OVER_SECONDS = 0.1
"""A card that is turned over sooner than this is never shown as being turned over."""


class Participant:
    def __init__(
        self,
        game: StartedGame,
        identity: Identity,
        offences: Offences,
        write: Callable[[Statement], Id],
        supply: Callable[[Seat, Id], Move | None],
    ) -> None:
        self.game = game
        self.keyring = Keyring(game, identity, offences)
        self.seats = OwnSeats(game, identity, self.keyring.secrets, self.say, supply)
        orderer = Orderer(game.order, identity.id, needs_first_step=bool(game.proposal.preparation))
        self.orderer = orderer if identity.id in game.order.orderers else None
        self._me, self._write = identity.id, write
        self._notes_written = 0
        self._stopwatch = Stopwatch()
        self._under_way: object = None

    def say(self, said: Said) -> Id:
        return self._write(Note(self.game.proposal.id, self._notes_written, said))

    def catch_up(self) -> None:
        """Takes in what this device has said, what was sealed to it, and what came of its notes."""
        own, self.game.own = self.game.own, []
        for entry in own:
            self._notes_written += isinstance(entry.body, Note)
            self.keyring.add(entry)
            self.seats.add(entry)
        self.seats.settle()

    def can_wait(self, body: Statement) -> bool:
        """Whether an entry that has just been taken in leaves this device nothing to do."""
        if isinstance(body, Note) and isinstance(body.said, Act):
            return not (self.game.order.can_advance or (self.orderer and self.orderer.is_scribe))
        if isinstance(body, SealedShares):
            return body.to != self._me
        return isinstance(body, Ack) and not self.game.order.can_advance

    def do_duties(
        self, now: float, reach: Collection[DeviceId], here: Presence | None, *, orders: bool
    ) -> None:
        if orders and self.orderer and (signature := self.orderer.duty(now, reach)):
            self._write(signature)
        if isinstance(work := self.keyring.duty(now, reach), Mix):
            self.say(work)
        elif work:
            self._write(work)
        self.seats.do_duties(now, reach, here)
        state = self.game.referee.state
        if state and state.over and self._me not in self.game.done:
            self._write(Done(self.game.proposal.id))

    def edition(self, now: float) -> object:
        """Differs whenever the game has something new to show."""
        referee = self.game.referee
        waited = self._stopwatch.waited_for((referee.revision, referee.need), now)
        if not isinstance(referee.need, Reveal) or waited >= _TURNING_OVER_SECONDS:
            self._under_way = referee.step, len(referee.outcomes), referee.need
        return referee.revision, len(self.keyring.secrets.faces), self._under_way
