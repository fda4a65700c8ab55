"""Tries p2pblank on Windows' Python, under Wine on Linux. Not part of CI.

    python scripts/windows.py                       all three, with the kit in dist/p2pblank-kit
    python scripts/windows.py tests [PYTEST ARGS]   those that need Linux skip themselves
    python scripts/windows.py games                 both games, between Windows and Linux
    python scripts/windows.py kit [FOLDER]          installs from start.bat, and plays

It needs root, Wine, binutils and micromamba, and keeps what it installs in dist/wine.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import check_python  # noqa: F401
from environment import ROOT, for_checkout
from vlan import Lan, Laptop
from wine import Wine, windows_path

PATIENCE = 600
GAMES = {"cards": ("--target", "5"), "questions": ("--board", "short")}
PIPES: dict[str, Any] = {
    "stdin": subprocess.PIPE,
    "stdout": subprocess.PIPE,
    "stderr": subprocess.STDOUT,
    "encoding": "utf-8",
}


class Failed(Exception):
    pass


def last_line(process: subprocess.Popen[str]) -> dict[str, Any]:
    printed, _ = process.communicate(timeout=PATIENCE)
    if process.returncode:
        raise Failed(f"It ended with status {process.returncode}:\n{printed[-2000:]}")
    return json.loads(printed.splitlines()[-1])


class Trial:
    def __init__(self, wine: Wine, windows: Laptop, linux: Laptop, scratch: Path) -> None:
        self._wine, self._windows, self._linux, self._scratch = wine, windows, linux, scratch

    def tests(self, *arguments: str) -> None:
        command = [*self._wine.python, "-m", "pytest", "-p", "no:cacheprovider", "-rfE", *arguments]
        # Through a pipe, since Wine cannot hand Python every kind of file as its output.
        pytest = self._windows.start(
            command, self._wine.environment, cwd=ROOT, **PIPES, errors="replace"
        )
        shutil.copyfileobj(pytest.stdout, sys.stdout, 80)
        if pytest.wait():
            raise Failed("Some tests failed.")

    def games(self) -> None:
        for game, systems in ("cards", ["Windows", "Linux"]), ("questions", ["Linux", "Windows"]):
            self._play(game, *systems)

    def kit(self, folder: str = str(ROOT / "dist" / "p2pblank-kit")) -> None:
        if not Path(folder).exists() and subprocess.call(
            [sys.executable, ROOT / "scripts" / "kit.py", folder]
        ):
            raise Failed("The kit was not built.")
        user = self._scratch / "Zoë at home"
        user.mkdir()
        start = [
            "start.bat",
            "--home",
            windows_path(user / "profile"),
            "demo",
            "--headless",
            "--auto",
        ]
        command = ["wine", "cmd", "/c", f"set USERPROFILE={windows_path(user)}&&", *start]
        for which in ("first", "second"):
            over = last_line(
                self._windows.start(command, self._wine.environment, cwd=folder, **PIPES)
            )
            if over["event"] != "over" or not (user / ".p2pblank-kit" / "Scripts").exists():
                raise Failed(f"The kit's {which} start did not install and play: {over}")
            print(f"The kit's {which} start played a game to its end: {over['scores']}")

    def _play(self, game: str, hosts: str, joins: str) -> None:
        """The guest finds the table by mDNS. Each then verifies the game from its own file."""
        host = self._sit(hosts, "host", game, *GAMES[game], "--players", "2")
        greeting = host.stdout.readline()
        if '"hosting"' not in greeting:
            raise Failed(greeting + host.communicate(timeout=PATIENCE)[0])
        guest = self._sit(joins, "join", json.loads(greeting)["code"])
        with ThreadPoolExecutor() as readers:
            ends = list(readers.map(last_line, (guest, host)))
        if ends[0] != ends[1] or ends[0]["event"] != "over":
            raise Failed(f"They did not end alike: {ends}")
        for system in (hosts, joins):
            verdict = self._start(system, "games", "verify", ends[0]["id"])
            if ends[0]["digest"] not in (said := verdict.communicate(timeout=PATIENCE)[0]):
                raise Failed(said)
        print(f"{hosts} hosted {game}, and both verified it: {ends[0]['scores']}")

    def _sit(self, system: str, *arguments: str) -> subprocess.Popen[str]:
        # A name beyond ASCII and beyond Windows' code page.
        return self._start(system, *arguments, "--headless", "--auto", "--name", f"{system} é猫")

    def _start(self, system: str, *arguments: str) -> subprocess.Popen[str]:
        home = self._scratch / system
        if system == "Windows":
            command = [*self._wine.python, "-m", "tui", "--home", windows_path(home), *arguments]
            return self._windows.start(command, self._wine.environment, **PIPES)
        command = [str(for_checkout(dev=True).python), "-m", "tui", "--home", str(home), *arguments]
        return self._linux.start(command, **PIPES)


def main() -> None:
    every = ("games", "kit", "tests")
    if sys.argv[1:] and sys.argv[1] not in every:
        sys.exit(__doc__)
    wine, failed = Wine(ROOT / "dist" / "wine"), []
    wine.install()
    with tempfile.TemporaryDirectory() as scratch, Lan() as lan:
        windows = lan.laptop()
        trial = Trial(wine, windows, lan.laptop(), Path(scratch))
        with wine.booted_on(windows):
            for name in sys.argv[1:2] or every:
                print(f"== {name}", flush=True)
                try:
                    getattr(trial, name)(*sys.argv[2:])
                except (Failed, subprocess.TimeoutExpired) as failure:
                    print(failure, flush=True)
                    failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
