"""Tries p2pblank on Windows' Python, under Wine on Linux. Not part of CI.

    python -m scripts.windows                       all three, with the kit in dist/p2pblank-kit
    python -m scripts.windows tests [PYTEST ARGS]   those that need Linux skip themselves
    python -m scripts.windows games                 both games, with Windows, Linux and a browser
    python -m scripts.windows kit [FOLDER]          installs from start.bat, and plays

It needs the dev extra, root, Wine, binutils, micromamba and Chromium, and keeps what it installs
in dist/wine.
"""

import asyncio
import json
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from playwright.async_api import Error as BrowserError
from playwright.async_api import async_playwright

from scripts.environment import ROOT
from scripts.vlan import Lan, Laptop
from scripts.wine import Wine, windows_path
from tests.support.browsers import Browsers

PATIENCE = 600
GAMES = {"cards": ("--target", "5"), "questions": ("--board", "short")}
PIPES: dict[str, Any] = {
    "stdin": subprocess.PIPE,
    "stdout": subprocess.PIPE,
    "stderr": subprocess.STDOUT,
    "encoding": "utf-8",
    "errors": "replace",  # cmd and pip write in a code page
}


class Failed(Exception):
    pass


def last_line(process: subprocess.Popen[str]) -> dict[str, Any]:
    printed, _ = process.communicate(timeout=PATIENCE)
    if process.returncode:
        raise Failed(f"It ended with status {process.returncode}:\n{printed[-2000:]}")
    return json.loads(printed.splitlines()[-1])


def greeting_of(process: subprocess.Popen[str]) -> dict[str, Any]:
    if '"code"' not in (line := process.stdout.readline()):
        raise Failed(line + process.communicate(timeout=PATIENCE)[0])
    return json.loads(line)


class Trial:
    def __init__(self, wine: Wine, windows: Laptop, linux: Laptop, scratch: Path) -> None:
        self._wine, self._windows, self._linux, self._scratch = wine, windows, linux, scratch

    def tests(self, *arguments: str) -> None:
        command = [*self._wine.python, "-m", "pytest", "-p", "no:cacheprovider", "-rfE", *arguments]
        # Through a pipe, since Wine cannot hand Python every kind of file as its output.
        pytest = self._windows.start(command, self._wine.environment, cwd=ROOT, **PIPES)
        shutil.copyfileobj(pytest.stdout, sys.stdout, 80)
        if pytest.wait():
            raise Failed("Some tests failed.")

    def games(self) -> None:
        self._play("cards", "Windows", "Linux", has_keys=True)
        self._play("questions", "Linux", "Windows", has_keys=False)

    def kit(self, folder: str = str(ROOT / "dist" / "p2pblank-kit")) -> None:
        if not Path(folder).exists() and subprocess.call(
            [sys.executable, ROOT / "scripts" / "kit.py", folder]
        ):
            raise Failed("The kit was not built.")
        user = self._scratch / "Zoë at home"
        user.mkdir()
        homes = {"KIT_USER": windows_path(user), "P2PBLANK_HOME": windows_path(user / "profile")}
        environment = self._wine.environment | homes
        # Wine sets USERPROFILE anew at its start, and quotes any argument that has a space.
        line = r"wine cmd /c set USERPROFILE=%KIT_USER%&& .\start.bat demo --headless --auto"
        for which in ("first", "second"):
            over = last_line(self._windows.start(line.split(), environment, cwd=folder, **PIPES))
            if over["event"] != "over" or not (user / ".p2pblank-kit" / "Scripts").exists():
                raise Failed(f"The kit's {which} start did not install and play: {over}")
            print(f"The kit's {which} start played a game to its end: {over['scores']}")

    def _play(self, game: str, hosts: str, joins: str, *, has_keys: bool) -> None:
        """The table is found by mDNS, and Windows serves the page. Each verifies its own file."""
        host = self._sit(hosts, "host", game, *GAMES[game], "--players", "3")
        greetings = {hosts: greeting_of(host)}
        guest = self._sit(joins, "join", greetings[hosts]["code"])
        greetings[joins] = greeting_of(guest)
        with ThreadPoolExecutor() as readers:
            endings = readers.map(last_line, (guest, host))
            try:
                shown = asyncio.run(self._in_a_browser(game, greetings["Windows"]["url"], has_keys))
            except BaseException:
                host.kill()
                guest.kill()
                raise
            ends = list(endings)
        if ends[0] != ends[1] or ends[0]["event"] != "over":
            raise Failed(f"They did not end alike: {ends}")
        if ends[0]["digest"][:32] not in shown:
            raise Failed(f"The browser did not end with them: {shown}")
        for system in (hosts, joins):
            verdict = self._start(system, "games", "verify", ends[0]["id"])
            if ends[0]["digest"] not in (said := verdict.communicate(timeout=PATIENCE)[0]):
                raise Failed(said)
        print(f"{hosts} hosted {game}, a browser played, and both verified it: {ends[0]['scores']}")

    async def _in_a_browser(self, game: str, url: str, has_keys: bool) -> str:
        """Returns the words of its last page."""
        async with async_playwright() as playwright, AsyncExitStack() as stack:
            await (browsers := Browsers(stack, playwright)).start(self._linux)
            phone = await (await browsers.phone(url, has_keys=has_keys)).join("Phone")
            body = phone.page.locator("body")
            try:
                for act in ("starters", "start") if game == "questions" else ("start",):
                    await phone.button(act).click()
                await phone.play()
            except BrowserError:
                raise Failed(f"The browser is stuck at:\n{await body.inner_text()}") from None
            return await body.text_content()

    def _sit(self, system: str, *arguments: str) -> subprocess.Popen[str]:
        # A name beyond ASCII and beyond Windows' code page.
        return self._start(system, *arguments, "--headless", "--auto", "--name", f"{system} é猫")

    def _start(self, system: str, *arguments: str) -> subprocess.Popen[str]:
        home = self._scratch / system
        if system == "Windows":
            command = [*self._wine.python, "-m", "tui", "--home", windows_path(home), *arguments]
            return self._windows.start(command, self._wine.environment, **PIPES)
        command = [sys.executable, "-m", "tui", "--home", str(home), *arguments]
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
                except (Failed, BrowserError, TimeoutError, subprocess.TimeoutExpired) as failure:
                    print(failure, flush=True)
                    failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
