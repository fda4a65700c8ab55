"""What a script is shown in place of pages, and the commands that its lines stand for."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from p2pblank.errors import Problem
from p2pblank.games.contract.game import Game, game_of
from p2pblank.runner import commands
from p2pblank.table import SeatInfo, Snapshot, Standstill

MAX_LINE_BYTES = 1 << 16
_PLAIN_COMMANDS: dict[str, commands.Command] = {
    "start": commands.Start(),
    "back": commands.ComeBack(),
    "carry_on": commands.Decide("carry on"),
    "wait": commands.Decide(""),
    "rejoin": commands.Rejoin(),
}
_NEEDS = {
    "chat": 'a "text" in quotes',
    "away": 'a "player"',
    "remove": 'a "player"',
    "let_in": 'the number of a "knock", and "yes" as true or false',
}
"""Moves that no game knows, so its rules could not say what is wrong with one."""
_SEND = 'Send one of the lines in "moves".'


def view_line(snapshot: Snapshot) -> dict[str, Any]:
    seat = _own_seat(snapshot)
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


def fields_in(line: bytes) -> dict[str, Any]:
    if len(line) > MAX_LINE_BYTES:
        raise Problem(f"A line may have at most {MAX_LINE_BYTES:,} bytes.", _SEND)
    try:
        return msgspec.json.decode(line.removeprefix(b"\xef\xbb\xbf"), type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Problem("That line is not a JSON object.", _SEND) from None


def command_for(
    games: Sequence[Game], snapshot: Snapshot, fields: dict[str, Any]
) -> commands.Command:
    seat, seen = _own_seat(snapshot), fields.pop("seen", snapshot.seen)
    match fields:
        case {"move": "chat", "text": str(text)}:
            return commands.Chat(seat.name if seat else "Spectator", text)
        case {"move": str(name)} if name in _PLAIN_COMMANDS:
            return _PLAIN_COMMANDS[name]
        case {"move": "away", "player": player}:
            if not (named := [s for s in snapshot.seats if s.name == player]):
                raise Problem("Nobody here has that name.", "Name a player at this table.")
            return commands.MarkAway(named[0].member, named[0].number)
        case {"move": str(name)} if name in _NEEDS:
            raise Problem(f'"{name}" needs {_NEEDS[name]}.', "Send it again with that.")
    if seat is None or snapshot.settings is None or snapshot.public is None:
        raise Problem("You have no moves yet.", "Wait for a view that lists some.")
    try:
        move = msgspec.convert(fields, game_of(games, snapshot.settings).rules.move_type)
        seen = min(max(0, msgspec.convert(seen, int)), snapshot.seen)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Problem(f"That is not a move of this game: {error}.", _SEND) from None
    return commands.MakeMove(seat.name, move, seen)


def _own_seat(snapshot: Snapshot) -> SeatInfo | None:
    own = (seat for seat in snapshot.seats if seat.mine and seat.device != "hosted")
    return next((seat for seat in own if not seat.bot), None)


def _decisions(stuck: Standstill) -> Iterator[dict[str, Any]]:
    if stuck.can_carry_on and stuck.wish != "carry on":
        yield {"move": "carry_on"}
    if stuck.can_end and stuck.wish != "end":
        yield {"move": "end_now", "agree": True}
    if stuck.wish:
        yield {"move": "wait"}
