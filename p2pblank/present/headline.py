"""The top line during a game: whose move it is, and what everybody waits for."""

from p2pblank.table import Snapshot
from p2pblank.text import listed, shortened

_NAME_IN_A_LIST = 12
_MOST_NAMED = 3


def headline(snapshot: Snapshot, player: str | None, *, by_name: bool) -> str:
    waiting = snapshot.waiting
    if result := snapshot.result:
        verb = "wins" if len(result.winners) == 1 else "share the win"
        return f"{listed(result.winners)} {verb}!"
    if snapshot.paused:
        return "The game is stopped" if snapshot.phase == "stopped" else "The game is paused"
    if snapshot.phase == "dealing":
        return "Setting the table…"
    if player and player in waiting.players:
        return f"▶ {f'{player}, your' if by_name else 'Your'} move: {waiting.to}"
    if not waiting.players:
        return "Everybody is away"
    return f"Waiting for {_in_short(waiting.players)} to {waiting.to}"


def progress_of(snapshot: Snapshot) -> str:
    if (progress := snapshot.progress) is None or progress.total <= 1:
        return ""
    done = 10 * progress.done // progress.total
    return f"{progress.doing} {'█' * done}{'░' * (10 - done)}"


def _in_short(players: tuple[str, ...]) -> str:
    if len(players) == 1:
        return players[0]
    named = players if len(players) <= _MOST_NAMED else players[: _MOST_NAMED - 1]
    names = [shortened(name, _NAME_IN_A_LIST) for name in named]
    if len(set(names)) < len(names):  # their ends then tell them apart
        names = [_by_its_ends(name) for name in named]
    others = len(players) - len(named)
    return listed([*names, f"{others} others"] if others else names)


def _by_its_ends(name: str) -> str:
    is_long = len(name) > _NAME_IN_A_LIST
    return shortened(name, _NAME_IN_A_LIST - 3) + name[-3:] if is_long else name
