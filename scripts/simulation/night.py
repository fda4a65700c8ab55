"""One seeded game under faults: kills at every kind of entry, partitions, lost links and delay."""

from collections import Counter
from dataclasses import dataclass, field

from msgspec.structs import replace

from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.key.threshold import majority
from p2pblank.library.starter import starter_cards
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.statements import Note, Statement
from scripts.simulation.room import Killed, Laptop, Room
from scripts.simulation.witness import Broken, Witness
from sync.identity import DeviceId

MOMENTS = ("before saving", "after saving", "while sending")
_FAULTS_PER_GAME = 8
_CHANCE_OF_KILL = {"Ack": 0.01, "Step": 0.02, "Act": 0.02, "Shares": 0.01, "SealedShares": 0.02}
"""The commonest entries would otherwise get all the kills."""


@dataclass
class Report:
    game: str
    laptops: int
    steps: int = 0
    digest: str = ""
    faults: Counter[str] = field(default_factory=Counter)
    kills: Counter[str] = field(default_factory=Counter)
    """By the kind of entry that was being written, and the moment."""


class BadNight(Room):
    def __init__(self, seed: int) -> None:
        self.is_cards = seed % 3 != 0
        sizes = (2, 3, 3, 4, 4, 5, 3, 6, 3, 4, 7, 3, 8) if self.is_cards else (2, 3, 3, 4, 3, 5, 6)
        super().__init__(seed, sizes[seed // 3 % len(sizes)], pace=0.3)
        self.witness = Witness(self.id)
        self.report = Report("cards" if self.is_cards else "questions", len(self.laptops))
        self.delay = lambda: self.random.choice((0.0, 0.0, 0.01, 0.05, 0.3)) * self._lag
        self._lag = 1.0
        self._faults_left = _FAULTS_PER_GAME
        self._next_fault = self.random.uniform(0, 6)
        self._heals_at = 0.0
        self._returns: dict[Laptop, float] = {}
        self._gone: set[Laptop] = set()
        self._sends_left: dict[Laptop, int] = {}

    def play(self, seconds: float = 3600) -> Report:
        if self.is_cards:
            cards = self.random.sample(starter_cards(), 4 * len(self.laptops) + 8)
            self.open(CardsSettings(target=12), [replace(card, picture="") for card in cards])
        else:
            self.open(QuestionsSettings(board="short"))
        self.run_until(self._is_over, seconds)
        results = {laptop.snapshot.result.digest for laptop in self.up if laptop.snapshot.result}
        if len(results) != 1:
            raise Broken("The devices ended on different digests")
        self.report.steps, self.report.digest = self.up[0].snapshot.step, results.pop()
        return self.report

    def _is_over(self) -> bool:
        return not self._returns and all(laptop.snapshot.result for laptop in self.up)

    def turn(self) -> None:
        for laptop in [laptop for laptop, at in self._returns.items() if at <= self.now]:
            del self._returns[laptop]
            laptop.boot()
            laptop.table.wants_start = laptop is self.laptops[0]
            if laptop is self.laptops[0] and laptop.table.lobby.setup is None:
                raise Broken("The host lost what it had saved")
        if self.now >= self._heals_at:
            self.cut, self._lag = set(), 1.0
        if self._faults_left and self.now >= self._next_fault:
            self._next_fault = self.now + self.random.uniform(1, 12)
            self._strike()
        super().turn()

    def _strike(self) -> None:
        fault = self.random.choice(("partition", "lost link", "relay only", "slow", "latecomer"))
        one, other = self.random.sample(self.laptops, 2)
        self._heals_at = self.now + self.random.choice((1, 5, 15, 40))
        if fault == "partition":
            self.partition(
                self.random.sample(self.laptops, self.random.randrange(1, len(self.laptops)))
            )
        elif fault == "lost link":
            self.drop_link(one, other)
        elif fault == "relay only":
            self.cut = {frozenset((one.id, other.id))}
        elif fault == "slow":
            self._lag = 15.0
        elif self.witness.transcript.game and len(self.laptops) < 6 and not self._returns:
            self.arrive(watching=self.random.random() < 0.3)
        else:
            return
        self._faults_left -= 1
        self.report.faults[fault] += 1

    def before_save(self, laptop: Laptop, own: list[LogEntry[Statement]]) -> None:
        if not (own and self._faults_left and laptop.disk):
            return
        body = self.random.choice(own).body
        kind = type(body.said if isinstance(body, Note) else body).__name__
        if self.random.random() < _CHANCE_OF_KILL.get(kind, 0.08):
            moment = self.random.choice(MOMENTS)
            self._faults_left -= 1
            self.report.kills[f"{kind} {moment}"] += 1
            if moment == "before saving":
                raise Killed
            self._sends_left[laptop] = 0 if moment == "after saving" else len(self.laptops) // 2

    def after_save(self, laptop: Laptop, own: list[LogEntry[Statement]]) -> None:
        self.witness.saved(own)
        if self._sends_left.get(laptop) == 0:
            raise Killed

    def send(self, sender: Laptop, peer: DeviceId, message: bytes) -> None:
        if sender in self._sends_left:
            if self._sends_left[sender] == 0:
                raise Killed
            self._sends_left[sender] -= 1
        super().send(sender, peer, message)

    def kill(self, laptop: Laptop) -> None:
        self._sends_left.pop(laptop, None)
        # What it managed to send still arrives.
        for other in self.up:
            for _, message in self._wires.get((laptop.id, other.id), ()):
                other.table.received(laptop.id, message, self.now)
        super().kill(laptop)
        game = self.witness.transcript.game
        holders = game.proposal.holders if game and game.order.final else ()
        spare = len(holders) - majority(len(holders)) - len(self._gone)
        if spare > 0 and self.random.random() < 0.25:
            self._gone.add(laptop)
            self.report.faults["gone for good"] += 1
        else:
            self._returns[laptop] = self.now + self.random.choice((0.1, 2, 8, 30))

    def shown(self, laptop: Laptop) -> None:
        self.witness.shown(laptop)
