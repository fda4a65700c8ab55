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

from p2pblank.errors import Problem
from p2pblank.games.all import GAMES
from p2pblank.games.contract.game import game_of
from p2pblank.profile import Profile
from p2pblank.runner import commands
from p2pblank.runner.news import Closed, Join, News, Party, Status, Way
from p2pblank.runner.runner import Runner
from p2pblank.runner.session import LINGER_SECONDS
from p2pblank.table import SeatInfo, Snapshot, Standstill
from p2pblank.web.hosting import Hosting
from p2pblank.web.reach import Reach
from p2pblank.web.serving import Serving

MAX_LINE_BYTES = 1 << 16
STRANDED_SECONDS = 30
"""For a script to decide, once too many have left for good."""
_LINES_READ_AHEAD = 64
_PLAIN_COMMANDS = {
    "start": commands.Start(),
    "back": commands.ComeBack(),
    "carry_on": commands.Decide("carry on"),
    "wait": commands.Decide(""),
    "rejoin": commands.Rejoin(),
}
_SEND = 'Send one of the lines in "moves".'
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
        self._last_view: object = None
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
                    self._emit({"event": "refused", "reason": str(news)})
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
            self._command(_parsed(line))
        except Problem as problem:
            self._emit({"event": "refused", "reason": str(problem)})

    def _command(self, fields: dict[str, Any]) -> None:
        snapshot, runner = self._snapshot, self._runner
        seat, seen = own_seat(snapshot), fields.pop("seen", snapshot.seen)
        match fields:
            case {"move": "chat", "text": str(text)}:
                runner.send(commands.Chat(seat.name if seat else "Spectator", text))
            case {"move": str(name)} if name in _PLAIN_COMMANDS:
                runner.send(_PLAIN_COMMANDS[name])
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
            case {"move": "away", "player": player}:
                if not (named := [s for s in snapshot.seats if s.name == player]):
                    raise Problem("Nobody here has that name.", "Name a player at this table.")
                runner.send(commands.MarkAway(named[0].member, named[0].number))
            case _ if seat is None or snapshot.settings is None or snapshot.public is None:
                raise Problem("You have no moves yet.", "Wait for a view that lists some.")
            case _:
                assert seat and snapshot.settings
                try:
                    move_type = game_of(GAMES, snapshot.settings).rules.move_type
                    move = msgspec.convert(fields, move_type)
                    seen = min(max(0, msgspec.convert(seen, int)), snapshot.seen)
                except (msgspec.ValidationError, UnicodeError) as error:
                    raise Problem(f"That is not a move of this game: {error}.", _SEND) from None
                runner.send(commands.MakeMove(seat.name, move, seen))


def own_seat(snapshot: Snapshot) -> SeatInfo | None:
    own = (seat for seat in snapshot.seats if seat.mine and seat.device != "hosted")
    return next((seat for seat in own if not seat.bot), None)


def _urls(reach: Reach) -> dict[str, str | None]:
    return {name: getattr(reach, name) or None for name in ("url", "table_url", "seat_url")}


def view_line(snapshot: Snapshot) -> dict[str, Any]:
    seat = own_seat(snapshot)
    sight = snapshot.sights.get(seat.name) if seat else None
    view: dict[str, Any] = {"scores": {}, "hand": [], "question": None}
    view |= msgspec.to_builtins(sight.view if sight else snapshot.public) or {}
    for card in view.get("discards", ()):
        del card["picture"]  # they only pile up, and would be most of every line
    moves = msgspec.to_builtins(list(sight.moves)) if sight and not sight.busy else []
    if snapshot.phase == "playing" and seat and not snapshot.paused:
        missing = [other.name for other in snapshot.seats if other.is_unreachable]
        moves += (
            [{"move": "back"}] if seat.away else [{"move": "away", "player": p} for p in missing]
        )
    if (stuck := snapshot.standstill) and stuck.has_a_vote:
        moves = [move for move in moves if move["move"] != "end_now"] + [*_decisions(stuck)]
    if snapshot.other_game:
        moves.append({"move": "rejoin"})
    return {
        "event": "view",
        "step": snapshot.step,
        "seen": snapshot.seen,
        "phase": snapshot.phase,
        "view": view,
        "moves": moves,
        "seats": [
            {"name": s.name, "bot": s.bot, "online": s.online, "away": s.away, "device": s.device}
            for s in snapshot.seats
        ],
        "spectators": [spectator.name for spectator in snapshot.spectators],
        "waiting": msgspec.to_builtins(snapshot.waiting),
        "lacks": snapshot.lobby.lacks,
        "paused": snapshot.paused,
        "standstill": msgspec.to_builtins(snapshot.standstill),
        "other_game": msgspec.to_builtins(snapshot.other_game),
        "if_you_leave": snapshot.if_this_device_leaves,
        "to_wake": snapshot.to_wake,
        "threshold": snapshot.secrecy.threshold,
        "warnings": snapshot.warnings,
        "log": [f"{x.speaker}: {x.text}" if x.speaker else x.text for x in snapshot.lines[-10:]],
    }


def _decisions(stuck: Standstill) -> Iterator[dict[str, Any]]:
    if stuck.can_carry_on and stuck.wish != "carry on":
        yield {"move": "carry_on"}
    if stuck.can_end and stuck.wish != "end":
        yield {"move": "end_now", "agree": True}
    if stuck.wish:
        yield {"move": "wait"}


def _parsed(line: bytes) -> dict[str, Any]:
    if len(line) > MAX_LINE_BYTES:
        raise Problem(f"A line may have at most {MAX_LINE_BYTES:,} bytes.", _SEND)
    try:
        return msgspec.json.decode(line.removeprefix(b"\xef\xbb\xbf"), type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Problem("That line is not a JSON object.", _SEND) from None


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
