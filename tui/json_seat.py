"""A seat without the screen: JSON lines out and in. It gets the same snapshots as the app."""

import json
import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import msgspec

from p2pblank.errors import Problem, RefusedAgain
from p2pblank.games.all import GAMES
from p2pblank.present.json_lines import MAX_LINE_BYTES, command_for, fields_in, view_line
from p2pblank.profile import Profile
from p2pblank.runner.news import Closed, Join, News, Party, Status, Way
from p2pblank.runner.runner import Runner
from p2pblank.runner.session import LINGER_SECONDS
from p2pblank.table import Snapshot
from p2pblank.web.hosting import Hosting
from p2pblank.web.reach import Reach
from p2pblank.web.serving import Serving

STRANDED_SECONDS = 30
"""For a script to decide, once too many have left for good."""
_RETRY_SECONDS = 0.02
"""About what a step takes, so that a script that keeps trying does not spin."""
_LINES_READ_AHEAD = 64
_INTERRUPTED = Problem("Stopped before the end.", "`p2pblank resume` returns to a game that began.")


class JsonSeat:
    def __init__(self, profile: Profile, party: Party, way: Way, serving: Serving) -> None:
        self._inbox: queue.Queue[News | Reach | bytes] = queue.Queue()
        self._room_for_lines = threading.Semaphore(_LINES_READ_AHEAD)
        self._runner = Runner(GAMES, profile, party, way, self._tell)
        self._hosting = Hosting(
            GAMES, profile, party.interface, serving, self._runner, self._inbox.put
        )
        self._serving, self._reach = serving, Reach()
        self._has_left = False
        self._greeting = "joined" if isinstance(way, Join) else "hosting"
        self._snapshot = Snapshot()
        self._status: Status | None = None
        self._last_view: dict[str, Any] = {}
        self._failure: Problem | None = None
        self._gives_up_at: float | None = None

    def run(self) -> None:
        """Until the game is over and the others have it all. Raises a Problem for any other end."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self._stop(_INTERRUPTED))
        if sys.platform != "win32":
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # or a shell's `&` would suspend the seat
        if sys.stdin:  # if it was closed, descriptor 0 is now some file of our own
            threading.Thread(target=self._listen, daemon=True).start()
        self._runner.open()
        try:
            self._play()
        finally:
            self._hosting.close(for_good=self._has_left, linger=LINGER_SECONDS)

    def _tell(self, news: News) -> None:
        self._hosting.tell(news)
        self._inbox.put(news)

    def _play(self) -> None:
        while not isinstance(news := self._next(), Closed):
            match news:
                case _ if self._snapshot.result:
                    pass  # "over" is the last line
                case bytes():
                    self._room_for_lines.release()
                    self._obey(news)
                case Status():
                    self._report(news)
                case Snapshot():
                    self._show(news)
                case Reach():
                    self._report_browsers(self._hosting.reach)
                case Problem():
                    self._refuse(news)
        if problem := news.problem or (None if self._snapshot.result else self._failure):
            raise problem

    def _next(self) -> News | Reach | bytes:
        while True:
            if self._gives_up_at is not None and time.monotonic() > self._gives_up_at:
                self._give_up()
            try:
                return self._inbox.get(timeout=1)  # on Windows an endless wait hears no Ctrl+C
            except queue.Empty:
                continue

    def _give_up(self) -> None:
        self._gives_up_at, id = None, self._status.id if self._status else ""
        ways = f"`p2pblank resume {id}` offers to go on, and `p2pblank games close {id}` closes it."
        self._stop(Problem(self._snapshot.paused, ways))

    def _stop(self, failure: Problem | None, *, for_good: bool = False) -> None:
        self._failure = self._failure or failure
        self._has_left |= for_good
        self._runner.close(for_good=for_good)

    def _emit(self, line: dict[str, Any]) -> None:
        try:
            print(json.dumps(line), flush=True)
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            self._stop(Problem("Nobody is reading the output any more.", _INTERRUPTED.next_step))

    def _report(self, status: Status) -> None:
        old, self._status = self._status, status
        if old is None and status.code:
            self._reach = self._hosting.open().result()
            where = {"code": status.code, "address": status.address, **_urls(self._reach)}
            self._emit({"event": self._greeting, **where})
            self._reach = replace(self._reach, trouble="")
        if status.trouble and (old is None or old.trouble != status.trouble):
            self._emit({"event": "trouble", "reason": status.trouble})

    def _report_browsers(self, reach: Reach) -> None:
        old, self._reach = self._reach, reach
        if _urls(reach) != _urls(old):
            self._emit({"event": "urls", **_urls(reach)})
        if reach.trouble and reach.trouble != old.trouble and self._serving.is_on:
            self._emit({"event": "trouble", "reason": reach.trouble})
        for knock in reach.knocks:
            if knock not in old.knocks:
                self._emit({"event": "knock", "knock": knock.number, "reason": knock.question})

    def _show(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        line = view_line(snapshot)
        if line != self._last_view:
            self._last_view = line
            self._emit(line)
        id = self._status.id if self._status else ""
        if snapshot.result:
            self._emit({"event": "over", **msgspec.to_builtins(snapshot.result), "id": id})
            self._stop(None)
        elif snapshot.phase == "stopped":
            self._stop(Problem(snapshot.paused))
        stuck = snapshot.standstill
        if not (snapshot.stranded and stuck) or stuck.wish:
            self._gives_up_at = None
        elif self._gives_up_at is None:
            self._gives_up_at = time.monotonic() + STRANDED_SECONDS

    def _listen(self) -> None:
        for line in _lines_in():
            self._room_for_lines.acquire()
            self._inbox.put(line)

    def _obey(self, line: bytes) -> None:
        try:
            self._command(fields_in(line))
        except Problem as problem:
            self._refuse(problem)

    def _refuse(self, problem: Problem) -> None:
        self._emit({"event": "refused", "reason": str(problem)})
        if isinstance(problem, RefusedAgain):
            # Scripts wait for the view that follows when the rules refuse a move.
            time.sleep(_RETRY_SECONDS)
            self._emit(self._last_view)

    def _command(self, fields: dict[str, Any]) -> None:
        match fields:
            case {"move": "leave"}:
                self._stop(None, for_good=True)
            case {"move": "let_in", "knock": int(knock), "yes": bool(yes)}:
                if all(each.number != knock for each in self._reach.knocks):
                    raise Problem("Nobody waits with that knock.", "Answer the latest knock line.")
                self._hosting.answer(knock, lets_in=yes)
            case {"move": "remove", "player": player}:
                if not (guests := [g for g in self._hosting.reach.guests if g.name == player]):
                    raise Problem("No browser here has that name.", "Name a guest of this laptop.")
                self._hosting.remove(guests[0].number)
            case _:
                self._runner.send(command_for(GAMES, self._snapshot, fields))


def _urls(reach: Reach) -> dict[str, str | None]:
    return {name: getattr(reach, name) or None for name in ("url", "table_url", "seat_url")}


def _lines_in() -> Iterator[bytes]:
    """Unbuffered, because Python aborts at exit if a thread is still inside sys.stdin."""
    unfinished = b""
    while True:
        try:
            chunk = os.read(0, MAX_LINE_BYTES)
        except OSError:
            chunk = b""
        *lines, unfinished = (unfinished + (chunk or b"\n")).split(b"\n")
        unfinished = unfinished[: MAX_LINE_BYTES + 1]
        yield from (line for line in lines if line.strip())
        if not chunk:
            return
