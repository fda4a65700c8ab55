"""Finds this machine's Chromium, and starts it for tests and benchmarks."""

import os
import shlex
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

NOT_FOUND = (
    "no browser found, so the tests in a real browser are left out: "
    "install Chromium or Chrome, or name one in P2PBLANK_CHROMIUM"
)
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
LOCKDOWN = "delete globalThis.WebAssembly"
"""Run before a page, it leaves that browser only a hosted seat."""

_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
_QUIET = ("--disable-quic", "--no-proxy-server", "--disable-gpu")
_LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


def find_chromium() -> str | None:
    named = os.environ.get("P2PBLANK_CHROMIUM")
    return next(filter(None, map(shutil.which, [named] if named else _NAMES)), None)


@asynccontextmanager
async def launch(playwright: Any, laptop: Any = None) -> AsyncIterator[Any]:
    """It reaches loopback alone, or else the virtual LAN of that laptop (see vlan.py)."""
    program = find_chromium()
    if program is None:
        raise SystemExit(NOT_FOUND)
    with TemporaryDirectory() as folder:
        if laptop:
            enter = shlex.join(["nsenter", f"--net=/proc/{laptop.pid}/ns/net", program])
            Path(program := f"{folder}/chromium").write_text(f'#!/bin/sh\nexec {enter} "$@"\n')
            Path(program).chmod(0o700)
        flags = [*_QUIET] if laptop else [*_QUIET, _LOOPBACK_ONLY]
        async with await playwright.chromium.launch(executable_path=program, args=flags) as browser:
            yield browser
