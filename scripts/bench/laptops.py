"""Real devices, each in a process of its own on loopback, for the benchmarks to drive."""

import multiprocessing
import queue
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from p2pblank.games.all import GAMES
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.moves import Play
from p2pblank.games.cards.operations import Adjust
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.library.deck import Deck
from p2pblank.library.library import Library
from p2pblank.profile import Profile
from p2pblank.runner import commands
from p2pblank.runner.news import Closed, Host, Join, News, Party, Resume, Status, Way
from p2pblank.runner.runner import Runner
from p2pblank.table import Snapshot
from scripts.bench.measuring import clock

LOOPBACK = "127.0.0.1"
PATIENCE = 600


def point_cards(count: int) -> list[Card]:
    return [Card(title=f"Card {n}", points=1, picture=f"{n:04x}" * 128) for n in range(count)]


class Laptop:
    """Runs in the child. Each public method is an order that the parent can give."""

    def __init__(self, home: Path, name: str) -> None:
        self._profile, self._name = Profile(home), name
        self._snapshot, self._shown_at = Snapshot(), 0.0
        self._status: queue.Queue[Status] = queue.Queue()
        self._awaited: Callable[[Snapshot], object] = lambda snapshot: False
        self._met = threading.Event()
        self._cpu = 0.0

    def _tell(self, news: News) -> None:
        if isinstance(news, Status):
            self._status.put(news)
        elif isinstance(news, Snapshot):
            self._snapshot = news
            if not self._met.is_set() and self._awaited(news):
                self._shown_at, self._cpu = clock(), time.process_time() - self._cpu
                self._met.set()
        elif not isinstance(news, Closed) or news.problem:
            print(self._name, news)

    def _expect(self, is_met: Callable[[Snapshot], object]) -> None:
        self._awaited, self._cpu = is_met, time.process_time()
        self._met.clear()

    def wait(self) -> float:
        """When what it was expecting was first shown."""
        assert self._met.wait(PATIENCE)
        return self._shown_at

    def sit(self, way: Way, cards: Sequence[Card] = (), seats: int = 0) -> Status:
        if cards:
            with closing(Library(self._profile)) as library:
                (deck := Deck()).add(cards)
                library.save("Bench", deck.changes())
        party = Party(
            name=self._name, decks=("Bench",) * bool(cards), ready=True, interface=LOOPBACK
        )
        self._expect(lambda s: sum(seat.online for seat in s.seats) == seats and not s.lobby.lacks)
        self._place = Runner(GAMES, self._profile, party, way, self._tell)
        self._place.open()
        return self._status.get(timeout=PATIENCE)

    def expect_hand(self) -> None:
        self._expect(lambda s: (sight := s.sights.get(self._name)) and sight.view.hand[3:])

    def expect_move(self) -> None:
        seen = self._snapshot.seen
        self._expect(lambda snapshot: snapshot.seen > seen)

    def start(self) -> float:
        self._place.send(commands.Start())
        return clock()

    def whose_turn(self) -> str:
        return self._snapshot.waiting.players[0]

    def move(self, plays: bool) -> float:
        snapshot, began = self._snapshot, clock()
        hand: Any = snapshot.sights[self._name].view.hand
        self._place.send(
            commands.MakeMove(
                self._name, Play(hand[0].slot) if plays else Adjust(self._name, 0), snapshot.seen
            )
        )
        return began

    def cpu(self) -> float:
        """What it had spent on the wait, once that was over."""
        return self._cpu

    def step(self) -> int:
        return self._snapshot.step

    def leave(self) -> None:
        self._place.close()
        self._place.join()

    def resume(self) -> float:
        step, began = self._snapshot.step, clock()
        self._expect(lambda snapshot: snapshot.step >= step and snapshot.sights)
        self._place = Runner(
            GAMES, self._profile, Party(name=self._name, interface=LOOPBACK), Resume(), self._tell
        )
        self._place.open()
        return self.wait() - began


def _serve(kind: type, pipe: Connection, *arguments: Any) -> None:
    servant = kind(*arguments)
    while order := pipe.recv():
        pipe.send(getattr(servant, order[0])(*order[1:]))


class Remote:
    def __init__(self, kind: type, *arguments: Any) -> None:
        self._pipe, theirs = multiprocessing.Pipe()
        spawn = multiprocessing.get_context("spawn")
        self.process = spawn.Process(target=_serve, args=(kind, theirs, *arguments), daemon=True)
        self.process.start()

    def __call__(self, *order: Any) -> Any:
        self._pipe.send(order)
        return self._pipe.recv()


@contextmanager
def processes(kind: type, count: int) -> Iterator[dict[str, Remote]]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        names = [f"P{n}" for n in range(count)]
        remotes = {name: Remote(kind, Path(folder, name), name) for name in names}
        try:
            yield remotes
        finally:
            for remote in remotes.values():
                remote.process.kill()
                remote.process.join()


@contextmanager
def lobby(count: int, cards: int, seconds: float = 1) -> Iterator[dict[str, Remote]]:
    with processes(Laptop, count) as laptops:
        host, *guests = laptops.values()
        status = host("sit", Host(CardsSettings(target=10**6)), point_cards(cards), count)
        for guest in guests:
            guest("sit", Join(status.code, status.address), (), count)
        for laptop in laptops.values():
            laptop("wait")
        time.sleep(seconds)
        yield laptops


def cpu_used(laptops: dict[str, Remote]) -> float:
    """By all of them, on what was last timed. Other work on the machine changes it little."""
    return float(sum(laptop("cpu") for laptop in laptops.values()))


def deal(laptops: dict[str, Remote]) -> float:
    """From Start until every device shows its hand."""
    for laptop in laptops.values():
        laptop("expect_hand")
    began: float = laptops["P0"]("start")
    return max(laptop("wait") for laptop in laptops.values()) - began


def timed_move(laptops: dict[str, Remote], mover: str, *, plays: bool = False) -> float:
    """From the command until every device shows the move as final."""
    for laptop in laptops.values():
        laptop("expect_move")
    began: float = laptops[mover]("move", plays)
    return max(laptop("wait") for laptop in laptops.values()) - began
