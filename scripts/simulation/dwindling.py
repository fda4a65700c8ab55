"""A bad night on which people also go home, until one laptop is left, and the rest carry on."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from p2pblank.errors import Refused
from p2pblank.table import Player, audit
from p2pblank.table.log import entries
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.statements import (
    Done,
    Endorsement,
    GameStatement,
    Id,
    Leave,
    Note,
    Stance,
    Statement,
)
from p2pblank.table.transcript import StartedGame
from scripts.simulation.night import BadNight, Report
from scripts.simulation.room import CATALOGUE, Device
from scripts.simulation.witness import Broken, Witness
from sync.identity import DeviceId
from sync.replica import record_in

_FAREWELL_SECONDS = 1.0


class OneGameWitness(Witness):
    """Checks that nothing was released early in one game of a chain, whatever came after it."""

    def __init__(self, table: bytes, game: Id) -> None:
        super().__init__(table)
        self._game, self.transcript.follower = game, b"witness"
        self.transcript.chain.add(LogEntry(b"", b"witness", Stance(0, game, "", 0)))
        self.transcript.on_game = self._enter

    def _enter(self, game: StartedGame) -> None:
        self._public, self._granted, self._keys_due = set(), set(), {}
        game.referee.on_change = lambda: self._note_what_is_due(game)

    def _check_is_due(self, entry: LogEntry[Statement]) -> None:
        if getattr(entry.body, "game", None) == self._game:
            super()._check_is_due(entry)


class ChainWitness(Witness):
    def __init__(self, table: bytes) -> None:
        super().__init__(table)
        self._in_order: dict[bytes, None] = {}
        self._screens: defaultdict[object, Witness] = defaultdict(lambda: Witness(table))

    def saved(self, changes: Iterable[bytes], *, are_new: bool = True) -> None:
        for change in changes:
            if change not in self._in_order:
                self._in_order[change] = None
                self.transcript.add(entries.read(record_in(change)))
        self.transcript.find_game()

    def shown(self, device: Device) -> None:
        game = device.table.transcript.game
        if game and not device.table.transcript.is_on_its_way:
            witness = self._screens[game.proposal.id, game.ended_at]
            witness._seen.clear()  # a device may come back to a game, and judges it anew
            witness.shown(device)

    def check_key(self, devices: Sequence[Device], asked_for: int) -> None:
        chain = self.transcript.chain
        for proposal in (
            *self.transcript.proposals.all.values(),
            *chain.continuations.all.values(),
        ):
            if chain.line_to(proposal.id):
                witness = OneGameWitness(self._table, proposal.id)
                witness.saved(self._in_order)
        for device in devices:
            self._check_promises(device)

    def _check_promises(self, device: Device) -> None:
        """It signs only in the game that it is at, and not there once it has endorsed the next."""
        continuations = self.transcript.chain.continuations.all
        at: Id | None = None
        has_promised = False
        for entry in map(entries.read, map(record_in, device.disk)):
            match entry.body if entry.author == device.id else None:
                case Stance(game=game):
                    at, has_promised = game, False
                case Endorsement(game) if game in continuations:
                    has_promised = True
                case Done() | Note(said=Leave()):
                    pass
                case body if isinstance(body, GameStatement):
                    if has_promised or at not in (None, body.game):
                        raise Broken(f"{device.name} signed {body!r} in a game that it had left")


class DwindlingNight(BadNight):
    def __init__(self, seed: int, *, with_phones: bool = False) -> None:
        super().__init__(seed, with_phones=with_phones)
        self.witness = ChainWitness(self.id)
        self._most_seats = 8 if self.is_cards else 6
        self._last = self.random.choice(self.laptops)
        while self._seats < self._most_seats and len(self._last.players) < 1 + (seed % 8 > 0):
            self._last.players.append(Player(1 + len(self._last.players), "Bolt", bot=True))
        self._patience = self.random.choice((3, 10, 60))
        self._stuck_since: dict[DeviceId, float] = {}
        self._goes_at: dict[Device, float] = {}
        self._next_departure = self.random.randrange(len(self._last.players) < 2, 3)
        """A revision of the game. One who would be alone needs scores to end on."""

    def play(self, seconds: float = 3600) -> Report:
        self.begin()
        self.run_until(self._is_over, seconds)
        self.witness.check_key(self.devices, self._threshold)
        results = defaultdict[object, set[str]](set)
        for device in self.up:
            game, result = device.table.transcript.game, device.snapshot.result
            assert game and result
            results[game.proposal.id, game.ended_at].add(result.digest)
        if any(len(digests) > 1 for digests in results.values()):
            raise Broken("The devices of one game ended on different digests")
        self._report(results=len(results))
        return self.report

    def _report(self, results: int) -> None:
        last, faults = self._last, self.report.faults
        verdict = audit(self.id, CATALOGUE, last.disk, last.id)
        game, result = last.table.transcript.game, last.snapshot.result
        if not (game and result) or verdict.account.digest != result.digest or verdict.refused:
            raise Broken("The chain does not verify")
        self.report.steps, self.report.digest = verdict.account.steps, result.digest
        faults["continuation"] += verdict.continuations
        faults["down to one device"] += len(self.up) == 1
        faults["ended on the scores"] += game.ended_at is not None
        faults["split for good"] += results > 1

    @property
    def _orderers(self) -> int:
        return 0  # so that only this class sends devices home

    @property
    def _seats(self) -> int:
        return sum(len(device.players) for device in self.devices)

    def arrive(self, *, watching: bool = False, is_phone: bool = False) -> Device:
        is_full = self._seats >= self._most_seats
        return super().arrive(watching=watching or is_full, is_phone=is_phone)

    def turn(self) -> None:
        self._send_some_home()
        for device in [device for device, at in self._goes_at.items() if at <= self.now]:
            self._returns.pop(device, None)
            del self._goes_at[device]
            self._gone.add(device)
            device.is_asleep = False
            self.kill(device)
        for device in self.up:
            with suppress(Refused):
                self._decide(device)
        super().turn()

    def kill(self, device: Device) -> None:
        super().kill(device)
        if device in self._gone:
            del self._returns[device]

    def _send_some_home(self) -> None:
        snapshot = self._last.snapshot
        staying = [x for x in self.devices if x not in self._gone and x not in self._goes_at]
        has_begun = all(x.snapshot.phase != "lobby" for x in staying if not x.is_phone)
        if not has_begun or snapshot.result or snapshot.seen < self._next_departure:
            return
        self._next_departure = snapshot.seen + self.random.randint(1, 3)
        others = [device for device in staying if device is not self._last]
        for device in self.random.sample(others, min(len(others), self.random.randint(1, 2))):
            how = self.random.choice(("left", "left", "vanished", "vanished", "long absence"))
            self.report.faults[how] += 1
            if how == "long absence" and device.is_up:
                self.kill(device)
                self._returns[device] = self.now + self.random.uniform(15, 90)
            elif how == "left" and device.is_up:
                device.table.leave()
                device.due, self._goes_at[device] = self.now, self.now + _FAREWELL_SECONDS
            else:
                self._goes_at[device] = self.now

    def _decide(self, device: Device) -> None:
        """What people do where `--auto` would wait for ever."""
        snapshot, table = device.snapshot, device.table
        stuck = snapshot.standstill
        gone = [x for x in self._gone if x.is_phone and x.name in snapshot.to_wake]
        if not (stuck or gone):
            self._stuck_since.pop(device.id, None)
        elif self.now - self._stuck_since.setdefault(device.id, self.now) >= self._patience:
            del self._stuck_since[device.id]
            device.due = self.now
            if stuck is None:
                table.mark_away(gone[0].id)
            elif stuck.can_carry_on and not stuck.would_end:
                table.wish("carry on")
            elif stuck.can_end and (device is self._last or self.random.random() < 0.1):
                table.wish("end")
