"""Plays a whole game in WebKit, the engine of every iPhone's browsers, beside a bot's laptop.

    python -m scripts.webkit [cards | questions] [SCREENSHOT.png]

It needs Debian's webkit2gtk-driver and xvfb, and stays on loopback.
"""

import base64
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from scripts.obvious import NEXT_BUTTON, RESULTS

LOOPBACK = "127.0.0.1"
PATIENCE = 60
GAMES = {"cards": ["--minutes", "2"], "questions": ["--board", "short"]}


class WebKit:
    """Speaks W3C WebDriver."""

    def __init__(self, port: int) -> None:
        self._port, self._session = port, ""
        self._session = "/" + self._ask("POST", "", capabilities={})["sessionId"]
        self._ask("POST", "/window/rect", width=390, height=844)

    def _ask(self, method: str, path: str, **fields: Any) -> Any:
        connection = HTTPConnection(LOOPBACK, self._port, timeout=PATIENCE)
        body = json.dumps(fields) if method == "POST" else None
        connection.request(method, f"/session{self._session}{path}", body)
        response = connection.getresponse()
        value = json.load(response)["value"]
        if response.status != 200:
            raise RuntimeError(f"WebKit says: {value}")
        return value

    def go(self, url: str) -> None:
        self._ask("POST", "/url", url=url)

    def reload(self) -> None:
        self._ask("POST", "/refresh")

    def run(self, function: str, *arguments: Any) -> Any:
        script = f"return ({function})(...arguments)"
        return self._ask("POST", "/execute/sync", script=script, args=arguments)

    def find(self, selector: str) -> Any:
        return self.run("(selector) => document.querySelector(selector)", selector)

    def click(self, element: dict[str, str]) -> None:
        self._ask("POST", f"/element/{next(iter(element.values()))}/click")

    def type(self, element: dict[str, str], text: str) -> None:
        self._ask("POST", f"/element/{next(iter(element.values()))}/value", text=text)

    def screenshot(self) -> bytes:
        return base64.b64decode(self._ask("GET", "/screenshot"))


def until(attempt: Callable[[], Any]) -> Any:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(ConnectionRefusedError):
            if outcome := attempt():
                return outcome
        time.sleep(0.05)
    sys.exit("Waited in vain.")


@contextmanager
def running(*command: str, **options: Any) -> Iterator[None]:
    """With all that it starts."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def play(webkit: WebKit, url: str) -> int:
    """Returns how many buttons it pressed."""
    webkit.go(url)
    webkit.type(until(lambda: webkit.find("input[name=name]")), "Ben\ue007")
    until(lambda: webkit.find("[data-act=start]"))
    if starters := webkit.find("[data-act=starters]"):
        webkit.click(starters)
    webkit.click(webkit.find("[data-act=start]"))
    presses = 0
    while not webkit.find(RESULTS):
        with suppress(RuntimeError):  # the page has moved on meanwhile
            webkit.click(until(lambda: webkit.run(NEXT_BUTTON) or webkit.find(RESULTS)))
            if (presses := presses + 1) == 3:
                webkit.reload()
    return presses


def main(game: str = "cards", screenshot: str = "") -> None:
    if game not in GAMES:
        sys.exit(__doc__)
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        sys.exit("WebKit was not found.\nRun: sudo apt install webkit2gtk-driver xvfb")
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    with TemporaryDirectory() as home, Path(home, "lines").open("w+") as out:

        def line(event: str) -> Any:
            lines = Path(out.name).read_text().split("\n")[:-1]
            return next((json.loads(x) for x in lines if f'"event": "{event}"' in x), None)

        host = ["host", game, *GAMES[game], "--players", "2", "--auto", "--headless"]
        where = ["--home", home, "--interface", LOOPBACK, "--browser-port", "0"]
        with (
            running(sys.executable, "-m", "tui", *host, *where, stdin=subprocess.PIPE, stdout=out),
            running("xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"),
        ):
            webkit = until(lambda: WebKit(port))
            presses = play(webkit, until(lambda: line("hosting"))["url"])
            shown, over = webkit.run("() => document.body.innerText"), until(lambda: line("over"))
            lines = map(json.loads, Path(out.name).read_text().split("\n")[:-1])
            seats = [seat for each in lines for seat in each.get("seats", ())]
            if screenshot:
                Path(screenshot).write_bytes(webkit.screenshot())
    if "browser" not in [seat["device"] for seat in seats]:
        sys.exit("WebKit did not run a device of its own.")
    if len(over["scores"]) != 2 or over["digest"][:8] not in shown:
        sys.exit(f"The page and the laptop disagree.\n{shown}\n{over}")
    print(f"WebKit played {game} to the end, with {presses} presses and a reload: {over['scores']}")


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that what it started is ended too
    main(*sys.argv[1:])
