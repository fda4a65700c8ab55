"""Start-up time, memory and idle CPU, beside an empty Textual app: python -m scripts.bench.app

Both run as real processes on an 80x24 pseudo-terminal. It reads /proc, so it needs Linux.
"""

import os
import pty
import select
import subprocess
import sys
import tempfile
import termios
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from p2pblank.library.deck import Deck
from p2pblank.library.library import Library
from p2pblank.profile import Profile
from scripts.bench.laptops import LOOPBACK, PATIENCE, point_cards
from scripts.bench.measuring import clock, medians, report

ROUNDS, IDLE_SECONDS = 31, 20
EMPTY = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("Host")

Empty().run()
"""


class Running:
    def __init__(self, terminal: int, pid: int) -> None:
        self._terminal, self._status = terminal, Path(f"/proc/{pid}")

    def read(self, seconds: float, until: bytes | None = None) -> None:
        end, seen = clock() + seconds, b""
        while (left := end - clock()) > 0 and not (until and until in seen):
            if select.select([self._terminal], [], [], left)[0]:
                seen = seen[-100:] + os.read(self._terminal, 1 << 16)
        assert until is None or until in seen

    def press(self, keys: bytes) -> None:
        os.write(self._terminal, keys)

    def megabytes(self) -> float:
        pages = int((self._status / "statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGESIZE") / 1e6

    def idle_percent(self) -> float:
        before = self._cpu_seconds()
        self.read(IDLE_SECONDS)
        return 100 * (self._cpu_seconds() - before) / IDLE_SECONDS

    def _cpu_seconds(self) -> float:
        user, system = (self._status / "stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


@contextmanager
def running(home: str, *arguments: str) -> Iterator[Running]:
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    settings = {"P2PBLANK_HOME": home, "P2PBLANK_INTERFACE": LOOPBACK, "TERM": "xterm-256color"}
    environment = os.environ | settings | {"PYTHONDONTWRITEBYTECODE": ""}
    with subprocess.Popen(
        [sys.executable, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    ) as process:
        try:
            yield Running(ours, process.pid)
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def first_screen(home: str, *arguments: str) -> float:
    began = clock()
    with running(home, *arguments) as app:
        app.read(PATIENCE, until=b"Host")
        return clock() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        profile = Profile(Path(home))
        profile.prefer("name", "Ana")
        with closing(Library(profile)) as library:
            (deck := Deck()).add(point_cards(1000))
            library.save("Bench", deck.changes())
        ours, empty = (partial(first_screen, home, *how) for how in (["-m", "tui"], ["-c", EMPTY]))
        report("Start to first screen", *medians(ROUNDS, ours, empty), 1.5)
        table = [
            "host",
            "cards",
            "--players=8",
            "--bots=7",
            "--deck=Bench",
            "--auto",
            "--pace=3600",
        ]
        measured = []
        for arguments, sign in ((["-m", "tui", *table], b"The pile"), (["-c", EMPTY], b"Host")):
            with running(home, *arguments) as app:
                app.read(PATIENCE, until=sign)
                app.read(5)
                measured.append((app.idle_percent(), app.megabytes()))
    (our_cpu, our_memory), (empty_cpu, empty_memory) = measured
    report("Memory: 8 seats, 1,000 cards with pictures", our_memory, empty_memory, 3, "MB")
    print(f"Idle CPU at that table: {our_cpu:.1f}% of a core; the empty app {empty_cpu:.1f}%")


if __name__ == "__main__":
    main()
