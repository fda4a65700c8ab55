"""Laptops and phones in a room. Only the wires, the disks and the clock are simulated."""

import random
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from p2pblank.games.all import GAMES
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.state import face_of
from p2pblank.games.contract.moves import Move
from p2pblank.games.contract.state import Settings
from p2pblank.games.questions.moves import Bring
from p2pblank.games.questions.question import Question
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.games.questions.supplies import starter_share
from p2pblank.library.deck import Deck
from p2pblank.runner.autopilot import Autopilot
from p2pblank.table import Catalogue, Snapshot
from p2pblank.table.jobs import Jobs
from p2pblank.table.log import entries
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.plan import Seat
from p2pblank.table.log.statements import Player, Statement
from p2pblank.table.table import Table
from p2pblank.table.viewer import Viewer
from sync.identity import DeviceId, Identity
from sync.replica import DOCUMENT, record_in

NAMES = ("Ana", "Ben", "Cy", "Di", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo")
TICK = 0.25
HEARTBEAT_SECONDS = 3.0
"""For this long a sleeping phone's socket still looks open."""
CATALOGUE = Catalogue(GAMES, Deck)


class Killed(BaseException):
    """Raised from a disk or a wire, so that the table stops wherever it is."""


class Stuck(AssertionError):
    pass


class Device:
    """It is also its own disk, which is all that outlasts a kill."""

    def __init__(self, room: "Room", name: str, *, is_phone: bool = False) -> None:
        self.room, self.name, self.is_phone = room, name, is_phone
        self.identity = Identity(room.random.randbytes(32))
        self.id = self.identity.id
        self.disk: list[bytes] = []
        self.other_documents: defaultdict[str, list[bytes]] = defaultdict(list)
        self.heard: list[bytes] = []
        """Every message that it ever received."""
        self.questions: Sequence[Question] = ()
        self.surprises: Sequence[Card] = ()
        self.players = [Player(0, name)]
        self.auto = room.auto
        self.is_up = self.is_late = self.is_asleep = False
        self.due = 0.0
        self.snapshot = Snapshot()

    def boot(self) -> None:
        room = self.room
        self.table = Table(
            room.id,
            self.identity,
            CATALOGUE,
            self,
            self._send,
            Jobs(),
            joining=self.is_late,
            browser=self.is_phone,
        )
        self.table.supply = self._supply
        self._viewer = Viewer(self.table)
        self._autopilot = Autopilot(self.table, room.random, pace=room.pace, auto=True)
        self.table.restock([*map(face_of, self.surprises)])
        self.table.attend(self.name, self.players, ready=True)
        self.is_up, self.due = True, room.now

    def lose_disk(self) -> None:
        """All but its key, so it has to join again."""
        self.disk, self.is_late = [], True
        self.other_documents.clear()

    def append(self, document: str, changes: Iterable[bytes]) -> None:
        changes = list(changes)
        if document != DOCUMENT:
            self.other_documents[document] += changes
            return
        own = [entries.read(r) for r in map(record_in, changes) if r[1:33] == self.id]
        self.room.before_save(self, own)
        self.disk += changes
        self.room.after_save(self, own)

    def changes(self, document: str) -> list[bytes]:
        return list(self.disk if document == DOCUMENT else self.other_documents[document])

    def step(self) -> None:
        now = self.room.now
        more = self.table.step(now)
        self.snapshot = self._viewer.snapshot(now)
        self.room.shown(self)
        acted = self.auto and self._autopilot.act(self.snapshot, now)
        self.due = now if more or acted else now + self.table.rest_after(now, TICK)

    def move(self, move: Move, player: str = "") -> None:
        self.table.move(player or self.name, move, self.snapshot.seen)
        self.due = self.room.now

    def _send(self, peer: DeviceId, message: bytes) -> None:
        self.room.send(self, peer, message)

    def _supply(self, seat: Seat, game: bytes) -> Move | None:
        if not isinstance(self.table.chosen.settings, QuestionsSettings):
            return None
        share = starter_share(game, NAMES.index(self.name) % 6)[:12]
        return Bring(tuple(self.questions or share))


class Room:
    """A link delivers in order, as TCP does, but each has its own changing delay."""

    def __init__(
        self, seed: int, laptops: int, *, phones: int = 0, auto: bool = True, pace: float = 0.0
    ) -> None:
        self.random = random.Random(seed)
        self.id = self.random.randbytes(16)
        self.now, self.auto, self.pace = 0.0, auto, pace
        self.delay: Callable[[], float] = lambda: 0.0
        names = enumerate(NAMES[: laptops + phones])
        self.devices = [Device(self, name, is_phone=at >= laptops) for at, name in names]
        self._missed_at: dict[Device, float] = {}
        self.cut: set[frozenset[DeviceId]] = set()
        self._wires: dict[tuple[DeviceId, DeviceId], deque[tuple[float, bytes]]] = {}

    def open(self, settings: Settings, cards: Iterable[Card] = (), *, starts: bool = True) -> None:
        """The first laptop hosts. If it `starts`, the game begins once all are in."""
        for device in self.devices:
            device.boot()
        host, deck = self.devices[0].table, Deck()
        deck.add(cards)
        seats = sum(len(device.players) for device in self.devices)
        host.set_up(settings, seats_wanted=seats, order=tuple((x.id, 0) for x in self.devices))
        host.share_deck("Deck", deck.changes())
        host.wants_start = starts

    def arrive(self, *, watching: bool = False, is_phone: bool = False) -> Device:
        self.devices.append(device := Device(self, NAMES[len(self.devices)], is_phone=is_phone))
        device.players = [] if watching else device.players
        device.is_late = True
        device.boot()
        return device

    @property
    def laptops(self) -> list[Device]:
        return [device for device in self.devices if not device.is_phone]

    @property
    def phones(self) -> list[Device]:
        return [device for device in self.devices if device.is_phone]

    @property
    def up(self) -> list[Device]:
        return [device for device in self.devices if device.is_up]

    def kill(self, device: Device) -> None:
        device.is_up = False
        for other in self.devices:
            self.drop_link(device, other)

    def put_to_sleep(self, phone: Device) -> None:
        """It runs nothing and keeps its memory. What is sent to it is lost."""
        phone.is_up, phone.is_asleep = False, True
        self._missed_at[phone] = self.now + HEARTBEAT_SECONDS

    def wake(self, phone: Device) -> None:
        phone.is_up, phone.is_asleep, phone.due = True, False, self.now
        self._missed_at.pop(phone, None)
        for other in self.laptops:
            self.drop_link(phone, other)
            phone.table.gossip.unlinked(other.id)

    def drop_link(self, one: Device, other: Device) -> None:
        """What was on its way is lost. It is made again unless it is `cut`."""
        for a, b in ((one, other), (other, one)):
            if self._wires.pop((a.id, b.id), None) is not None and a.is_up:
                a.table.gossip.unlinked(b.id)
                a.due = self.now

    def partition(self, side: Sequence[Device]) -> None:
        self.cut = {frozenset((a.id, b.id)) for a in side for b in self.devices if b not in side}

    def send(self, sender: Device, peer: DeviceId, message: bytes) -> None:
        if (wire := self._wires.get((sender.id, peer))) is not None:
            wire.append((self.now + self.delay(), message))

    def before_save(self, device: Device, own: list[LogEntry[Statement]]) -> None:
        """For a subclass: with the entries of its own that a laptop is about to save."""

    def after_save(self, device: Device, own: list[LogEntry[Statement]]) -> None:
        """For a subclass: they are on its disk, and have not been sent."""

    def shown(self, device: Device) -> None:
        """For a subclass: its snapshot is on its screen."""

    def run_until(self, is_met: Callable[[], object], seconds: float = 600) -> None:
        deadline = self.now + seconds
        while not is_met():
            if self.now > deadline:
                waits = {x.name: (x.snapshot, x.snapshot.waiting) for x in self.up}
                raise Stuck(f"Nothing came of {seconds} s: {waits}")
            self.turn()

    def run_for(self, seconds: float) -> None:
        end = self.now + seconds
        self.run_until(lambda: self.now >= end, seconds + 1)

    def play_out(self) -> None:
        self.run_until(lambda: all(device.snapshot.result for device in self.up))

    def turn(self) -> None:
        self._mend_links()
        for device in self.random.sample(self.up, len(self.up)):
            if not device.is_up:
                continue
            for other in self.devices:
                wire = self._wires.get((other.id, device.id))
                while wire and wire[0][0] <= self.now:
                    device.heard.append(message := wire.popleft()[1])
                    if device.table.received(other.id, message, self.now):
                        device.due = self.now
            try:
                if device.due <= self.now:
                    device.step()
            except Killed:
                self.kill(device)
        awake = {device.id for device in self.up}
        arrivals = (wire[0][0] for (_, to), wire in self._wires.items() if wire and to in awake)
        soon = [*(x.due for x in self.up), *arrivals]
        self.now = max(self.now + 0.002, min(soon, default=self.now + TICK))

    def _mend_links(self) -> None:
        for phone in [phone for phone, at in self._missed_at.items() if at <= self.now]:
            del self._missed_at[phone]
            for other in self.laptops:
                self.drop_link(phone, other)
        for one, other in combinations(self.up, 2):
            if not self._would_link(one, other):
                self.drop_link(one, other)
                continue
            is_barred = one.table.bars(other.id) or other.table.bars(one.id)
            if is_barred or frozenset((one.id, other.id)) in self.cut:
                self.drop_link(one, other)
            elif (one.id, other.id) not in self._wires:
                for a, b in ((one, other), (other, one)):
                    self._wires[a.id, b.id] = deque()
                    a.table.gossip.linked(b.id)
                    a.due = self.now

    def _would_link(self, one: Device, other: Device) -> bool:
        """A phone has one socket: to its own laptop, or while that is down to the next."""
        if not (one.is_phone or other.is_phone):
            return True
        phone, peer = (one, other) if one.is_phone else (other, one)
        laptops = self.laptops
        first = self.devices.index(phone) % len(laptops)
        return peer is next((x for x in laptops[first:] + laptops[:first] if x.is_up), None)
