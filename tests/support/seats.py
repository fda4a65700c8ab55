"""Real `p2pblank` processes, each with a profile of its own, driven through their JSON lines."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from p2pblank.games.cards.card import Card
from p2pblank.games.questions.question import Question
from p2pblank.library.deck import Deck
from p2pblank.library.library import Library
from p2pblank.profile import Profile

PATIENCE = 120
PROGRAM = (sys.executable, "-m", "tui")
ROOT = Path(__file__).parents[2]
CARDS = ("cards", "--target", "4", "--deck", "plain")
QUESTIONS = ("questions", "--board", "short")
_OBVIOUS = ("accept", "consent", "done", "play", "roll", "answer", "score", "pass")
_TELLING = ("step", "seen", "phase", "waiting", "paused", "to_wake", "warnings")

slow = pytest.mark.skipif(not os.environ.get("P2PBLANK_ALL_FAULTS"), reason="P2PBLANK_ALL_FAULTS=1")
both_games = pytest.mark.parametrize("game", [CARDS, QUESTIONS], ids=lambda game: game[0])
cards_or_slowly_both = pytest.mark.parametrize(
    "game", [CARDS, pytest.param(QUESTIONS, marks=slow)], ids=lambda game: game[0]
)


def until(condition, explain=str):
    deadline = time.monotonic() + PATIENCE
    while not (outcome := condition()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.005)
    return outcome


def answer_to(question):
    """For the questions that `Room.write_questions` writes."""
    return f"Reply {question[::-1]} ends"


class Seat:
    def __init__(self, name, process):
        self.name, self.process = name, process
        self.lines = []
        self.latest = None
        self._last_step = -1
        self._writing = threading.Lock()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for text in self.process.stdout:
            self.lines.append(line := json.loads(text))
            if line["event"] == "view":
                self.latest = line
                self._make_obvious_move(line)

    def play(self, until_step=sys.maxsize):
        """From now on it sends back listed moves. It gets every question right."""
        self._last_step = until_step
        if self.latest:
            self._make_obvious_move(self.latest)

    def _make_obvious_move(self, line):
        # Cards has a "score" too: an operation with blanks, which is listed at any time.
        whole = [move for move in line["moves"] if None not in move.values()]
        moves = [move for kind in _OBVIOUS for move in whole if move["move"] == kind]
        if moves and line["step"] <= self._last_step:
            typed = {"text": answer_to(line["view"]["question"])} if "text" in moves[0] else {}
            self.send(**moves[0] | typed, seen=line["seen"])

    def send(self, **move):
        self.send_bytes(json.dumps(move).encode() + b"\n")

    def send_bytes(self, data):
        with self._writing, suppress(BrokenPipeError):
            self.process.stdin.buffer.write(data)
            self.process.stdin.buffer.flush()

    def events(self, *kinds):
        return [line for line in self.lines if line["event"] in kinds]

    def wait(self, condition):
        def outcome():
            has_ended = not self._reader.is_alive()
            found = condition()
            assert found or not has_ended, f"{self.name} ended: {self.process.stderr.read()}"
            return found

        return until(outcome, lambda: f"{self.name} is stuck at {self.lines[-2:]}")

    def sees(self, condition):
        """Waits until its latest view line meets the condition, and returns that line."""
        return self.wait(lambda: (line := self.latest) and condition(line) and line)

    def offered(self, **fields):
        """Waits for a listed move with these fields, and returns it."""

        def matching(line):
            return [move for move in line["moves"] if fields.items() <= move.items()]

        return matching(self.sees(matching))[0]

    def refusal_of(self, data):
        before = len(self.events("refused"))
        self.send_bytes(data + b"\n")
        return self.wait(lambda: self.events("refused")[before:])[0]["reason"]

    @property
    def greeting(self):
        return self.wait(lambda: self.events("hosting", "joined"))[0]

    @property
    def door(self):
        """The arguments with which `join` gets to this laptop."""
        return self.greeting["code"], "--address", self.greeting["address"]

    @property
    def hand(self):
        line = self.sees(lambda line: line["moves"] and line["view"].get("unopened") == 0)
        return [card["title"] for card in line["view"]["hand"]]

    def end(self):
        until(lambda: not self._reader.is_alive(), lambda: f"{self.name}: {self.lines[-2:]}")
        return self.process.wait(PATIENCE), self.process.stderr.read()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._reader.join()

    def whereabouts(self):
        shown = {key: (self.latest or {}).get(key) for key in _TELLING}
        told = self.events("refused", "trouble", "over")[-2:]
        status = self.process.poll()
        ending = "" if status is None else f" It ended with {status}. {self.process.stderr.read()}"
        return f"{self.name} showed {shown}, and was last told {told}.{ending}"


def agree(*seats):
    """Waits for all to end well and alike, and returns their last line."""
    for seat in seats:
        assert seat.end() == (0, "")
        assert seat.lines[-1] == seats[0].lines[-1]
    over = seats[0].lines[-1]
    assert over["event"] == "over"
    assert {over["scores"][name] for name in over["winners"]} == {max(over["scores"].values())}
    return over


def finish(*seats):
    for seat in seats:
        seat.play()
    return agree(*seats)


def play_a_little(*seats, steps=3):
    """Returns once the game has gone on, and all are at rest at one step."""
    goal = max(seat.sees(lambda line: line["moves"])["step"] for seat in seats) + steps
    for seat in seats:
        seat.play(until_step=goal - 1)

    def at_rest():
        lines = [seat.latest for seat in seats]
        reached = {line["step"] for line in lines}
        is_idle = all(line["moves"] and not line["view"].get("unopened") for line in lines)
        return len(reached) == 1 and min(reached) >= goal and is_idle

    seats[0].wait(at_rest)


def assert_explained(status, error, *words):
    """A failure gives its cause and a next step, and nothing else."""
    assert status == 1, error
    assert all(word in error for word in words), error
    assert error.count("\n") == 1 and "fault of its own" not in error, error
    assert ". " in error or "? " in error, error


class Room:
    """Players are on loopback, unless they are given a laptop of a virtual LAN."""

    def __init__(self, folder):
        self.folder = folder
        self.laptops = {}
        self._seats = []

    def home(self, name):
        return self.folder / name

    @contextmanager
    def library(self, name):
        with closing(Library(Profile(self.home(name)))) as library:
            yield library

    def write_deck(self, name, cards=None, called="plain"):
        deck = Deck()
        deck.add(cards or [Card(title=f"Pebble {n}", points=1) for n in range(50)])
        with self.library(name) as library:
            library.save(called, deck.changes())

    def write_questions(self, name, count=25):
        asked = [f"Which is secret {n} of {name}?" for n in range(count)]
        with self.library(name) as library:
            library.questions.take_in(Question(question=q, answer=answer_to(q)) for q in asked)
        return asked

    def start(self, name, *arguments, program=PROGRAM):
        command = [*program, "--home", str(self.home(name)), *map(str, arguments)]
        options = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | {"cwd": ROOT}
        env = {"PYTHONDONTWRITEBYTECODE": ""}  # or each process would compile everything anew
        if laptop := self.laptops.get(name):
            return laptop.start(command, env, **options)
        loopback = os.environ | env | {"P2PBLANK_INTERFACE": "127.0.0.1"}
        return subprocess.Popen(command, env=loopback, text=True, **options)

    def run(self, name, *arguments, **options):
        """Returns the exit status, and what it wrote to standard error and standard output."""
        process = self.start(name, *arguments, **options)
        try:
            out, error = process.communicate(timeout=PATIENCE)
        finally:
            process.kill()
        return process.returncode, error, out

    def ask(self, name, *arguments):
        status, error, out = self.run(name, *arguments, "--json")
        assert (status, error) == (0, "")
        return json.loads(out)

    def sit(self, name, *arguments, **options):
        process = self.start(name, *arguments, "--headless", "--name", name, **options)
        self._seats.append(seat := Seat(name, process))
        return seat

    def gather(self, game, *names, auto=(), by_address=True):
        """The first hosts. Returns once the game has begun."""
        for name in names if game[0] == "questions" else ():
            self.write_questions(name)
        if "plain" in game:
            self.write_deck(names[0])
        flags = {name: ["--auto"] * (name in auto) for name in names}
        host = self.sit(names[0], "host", *game, "--players", len(names), *flags[names[0]])
        door = host.door if by_address else host.door[:1]
        seats = [host, *(self.sit(name, "join", *door, *flags[name]) for name in names[1:])]
        for seat in seats[::-1]:
            seat.sees(lambda line: line["phase"] in ("playing", "over"))
        return seats

    def whereabouts(self):
        return "\n".join(seat.whereabouts() for seat in self._seats)

    def close(self):
        for seat in self._seats:
            seat.kill()
            with suppress(BrokenPipeError), seat.process:
                pass  # closes its pipes


@pytest.fixture
def room(tmp_path):
    with closing(Room(tmp_path)) as room:
        yield room
        print(room.whereabouts())  # pytest shows it only for a test that failed
