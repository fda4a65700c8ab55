"""One seeded game under faults: kills at every kind of entry, a lost game file, partitions,
lost links, delay, and phones that sleep.
"""

from collections import Counter
from dataclasses import dataclass, field

from msgspec.structs import replace

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.key.threshold import majority
from p2pblank.library.starter import starter_cards
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.statements import EarlyMix, Note, Statement
from scripts.simulation.habits import Habits
from scripts.simulation.room import Device, Killed, Room
from scripts.simulation.witness import Broken, Witness
from sync.identity import DeviceId

MOMENTS = ("before saving", "after saving", "while sending")
_FAULTS_PER_GAME = 8
_CHANCE_OF_LOST_FILE = 0.3
_WITH_PHONES = ((1, 4), (1, 2), (3, 2), (2, 3), (1, 1), (3, 3), (1, 5), (4, 2))
"""Laptops, and phones."""
_PASSES_BEFORE_START, _LOBBY_SECONDS = (0, 9, 1, 2, 9), 20.0
"""So that Start finds the deal not begun, half prepared, or whole."""
_CHANCE_OF_KILL = {
    "Ack": 0.01,
    "Step": 0.02,
    "Act": 0.02,
    "Shares": 0.01,
    "SealedShares": 0.02,
    "Admitted": 0.005,
}
"""The commonest entries would otherwise get all the kills."""


@dataclass
class Report:
    game: str
    laptops: int
    phones: int
    steps: int = 0
    digest: str = ""
    early_passes: int = 0
    """Of the first shuffle, those that were made in the lobby."""
    faults: Counter[str] = field(default_factory=Counter)
    kills: Counter[str] = field(default_factory=Counter)
    """By the kind of entry that was being written, and the moment."""


class BadNight(Room):
    def __init__(self, seed: int, *, with_phones: bool = False) -> None:
        self.is_cards = seed % 3 != 0
        sizes = (2, 3, 3, 4, 4, 5, 3, 6, 3, 4, 7, 3, 8) if self.is_cards else (2, 3, 3, 4, 3, 5, 6)
        laptops, phones = sizes[seed // 3 % len(sizes)], 0
        if with_phones:
            laptops, phones = _WITH_PHONES[seed // 3 % len(_WITH_PHONES)]
        super().__init__(seed, laptops, phones=phones, pace=0.3)
        if with_phones and laptops == 1 and phones > 1 and seed % 2:
            self.laptops[0].players = []
        self._threshold = 3 if phones > 1 and seed % 5 == 0 else 0
        self._passes_to_wait_for = self.is_cards * _PASSES_BEFORE_START[seed // 2 % 5]
        for device in self.devices[::2] if self.is_cards and seed % 4 == 1 else ():
            device.surprises = [Card(id=f"{device.name}{n}", title="Boo", points=n) for n in (1, 2)]
        self._habits = Habits(self, awake=0.2)
        self._witnessed: Counter[Device] = Counter()
        self.witness = Witness(self.id)
        self.report = Report("cards" if self.is_cards else "questions", laptops, phones)
        self.delay = lambda: self.random.choice((0.0, 0.0, 0.01, 0.05, 0.3)) * self._lag
        self._lag = 1.0
        self._faults_left = _FAULTS_PER_GAME
        self._next_fault = self.random.uniform(0, 6)
        self._heals_at = 0.0
        self._returns: dict[Device, float] = {}
        self._gone: set[Device] = set()
        self._sends_left: dict[Device, int] = {}

    def begin(self) -> None:
        if self.is_cards:
            cards = self.random.sample(starter_cards(), 4 * len(self.devices) + 8)
            plain = [replace(card, picture="") for card in cards]
            self.open(CardsSettings(target=12), plain, starts=False)
        else:
            self.open(QuestionsSettings(board="short"), starts=False)
        if self._threshold:
            self.laptops[0].table.set_up(threshold=self._threshold)

    def play(self, seconds: float = 3600) -> Report:
        self.begin()
        self.run_until(self._is_over, seconds)
        self.witness.check_key(self.devices, self._threshold)
        results = {device.snapshot.result.digest for device in self.up if device.snapshot.result}
        if len(results) != 1:
            raise Broken("The devices ended on different digests")
        self.report.steps, self.report.digest = self.up[0].snapshot.step, results.pop()
        self.report.early_passes = self.witness.early_passes
        return self.report

    def _is_over(self) -> bool:
        staying = (device for device in self.devices if device not in self._gone)
        return not self._returns and all(device.snapshot.result for device in staying)

    def turn(self) -> None:
        for device in [device for device, at in self._returns.items() if at <= self.now]:
            del self._returns[device]
            self._maybe_lose_disk(device)
            device.boot()
            if (
                device is self.laptops[0]
                and not device.is_late
                and device.table.lobby.setup is None
            ):
                raise Broken("The host lost what it had saved")
        is_time = self._passes_to_wait_for <= 0 or self.now >= _LOBBY_SECONDS
        self.laptops[0].table.wants_start = is_time
        if self.now >= self._heals_at:
            self.cut, self._lag = set(), 1.0
        if self._faults_left and self.now >= self._next_fault:
            self._next_fault = self.now + self.random.uniform(1, 12)
            self._strike()
        self._habits.act()
        super().turn()

    def _maybe_lose_disk(self, device: Device) -> None:
        """Once in a game. A lone laptop would lose moves that no other device has."""
        has_copies = device.is_phone or self._orderers > 1
        if not self._orderers or not has_copies or self._gone or self.report.faults["lost file"]:
            return
        if self.random.random() < _CHANCE_OF_LOST_FILE:
            self.report.faults["lost file"] += 1
            device.lose_disk()
            self._witnessed[device] = 0
            self.witness.disk_lost(device, (c for other in self.devices for c in other.disk))

    @property
    def _orderers(self) -> int:
        game = self.witness.transcript.game
        return len(game.proposal.orderers) if game and game.order.final else 0

    def _strike(self) -> None:
        fault = self.random.choice(("partition", "lost link", "relay only", "slow", "latecomer"))
        one, other = self.random.sample(self.devices, 2)
        self._heals_at = self.now + self.random.choice((1, 5, 15, 40))
        if fault == "partition":
            self.partition(
                self.random.sample(self.devices, self.random.randrange(1, len(self.devices)))
            )
        elif fault == "lost link":
            self.drop_link(one, other)
        elif fault == "relay only":
            self.cut = {frozenset((one.id, other.id))}
        elif fault == "slow":
            self._lag = 15.0
        elif self.witness.transcript.game and len(self.devices) < 6 and not self._returns:
            is_phone = bool(self.phones) and self.random.random() < 0.7
            self.arrive(watching=self.random.random() < 0.3, is_phone=is_phone)
        else:
            return
        self._faults_left -= 1
        self.report.faults[fault] += 1

    def before_save(self, device: Device, own: list[LogEntry[Statement]]) -> None:
        if not (own and self._faults_left and device.disk):
            return
        body = self.random.choice(own).body
        kind = type(body.said if isinstance(body, Note) else body).__name__
        if self.random.random() < _CHANCE_OF_KILL.get(kind, 0.08):
            moment = self.random.choice(MOMENTS)
            self._faults_left -= 1
            self.report.kills[f"{kind} {moment}"] += 1
            if moment == "before saving":
                raise Killed
            self._sends_left[device] = 0 if moment == "after saving" else len(self.devices) // 2

    def after_save(self, device: Device, own: list[LogEntry[Statement]]) -> None:
        self._passes_to_wait_for -= sum(isinstance(entry.body, EarlyMix) for entry in own)
        self.witness.saved(device.disk[self._witnessed[device] :])
        self._witnessed[device] = len(device.disk)
        if self._sends_left.get(device) == 0:
            raise Killed

    def send(self, sender: Device, peer: DeviceId, message: bytes) -> None:
        if sender in self._sends_left:
            if self._sends_left[sender] == 0:
                raise Killed
            self._sends_left[sender] -= 1
        super().send(sender, peer, message)

    def kill(self, device: Device) -> None:
        self._sends_left.pop(device, None)
        # What it managed to send still arrives.
        for other in self.up:
            for _, message in self._wires.get((device.id, other.id), ()):
                other.table.received(device.id, message, self.now)
        super().kill(device)
        spare = self._orderers - majority(self._orderers) - len(self._gone)
        is_needed = device.is_phone or self._threshold or self.report.faults["lost file"]
        if spare > 0 and not is_needed and self.random.random() < 0.25:
            self._gone.add(device)
            self.report.faults["gone for good"] += 1
        else:
            self._returns[device] = self.now + self.random.choice((0.1, 2, 8, 30))

    def shown(self, device: Device) -> None:
        self.witness.shown(device)
