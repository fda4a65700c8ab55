"""The lines that frame both games: the top line and the keys."""

from functools import lru_cache
from typing import NamedTuple

from rich.text import Text

from p2pblank.table import Snapshot
from p2pblank.text import MAX_NAME, listed
from tui.fitting import cut, flowed, spread, told_apart
from tui.game.pane import clickable
from tui.plain import plain_line

_NAME_IN_A_LIST = 12


class Key(NamedTuple):
    key: str
    shown: str
    label: str
    detail: str = ""


class TopLine(NamedTuple):
    words: str
    aside: str
    """Left out where there is no room."""
    is_lit: bool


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
        whose = f"{cut(player, MAX_NAME)}, your" if by_name else "Your"
        return f"▶ {whose} move: {waiting.to}"
    names = list(waiting.players)
    if len(names) > 3:
        names[2:] = [f"{len(names) - 2} others"]
    names = list(told_apart(names, _NAME_IN_A_LIST if len(names) > 1 else MAX_NAME).values())
    return f"Waiting for {listed(names)} to {waiting.to}" if names else "Everybody is away"


def progress_of(snapshot: Snapshot) -> str:
    if (progress := snapshot.progress) is None:
        return ""
    done = 10 * progress.done // max(1, progress.total)
    return f"{progress.doing} {'█' * done}{'░' * (10 - done)}" if progress.total > 1 else ""


def draw_top(top: TopLine, width: int) -> list[Text]:
    words, aside = plain_line(top.words, "bold"), plain_line(top.aside)
    fits = words.cell_len + aside.cell_len + 4 <= width
    line = spread(words, aside if fits else Text(), width - 2)
    return [Text.assemble(Text.assemble(" ", line, " ", style="yours" if top.is_lit else ""))]


@lru_cache(maxsize=32)
def draw_keys(data: tuple[tuple[Key, ...], tuple[Key, ...]], width: int) -> list[Text]:
    """The second lot is always there. The first is in order of need, and ends where it must."""
    wanted, fixed = data
    right = Text("  ").join(map(key_label, fixed))
    room = width - right.cell_len - 2
    lines = flowed([key_label(key, spelt_out=True) for key in wanted], room, "  ")
    if len(lines) > 1:
        lines = flowed([key_label(key) for key in wanted], room, "  ")
    return [spread(lines[0] if lines else Text(), right, width)]


@lru_cache(maxsize=256)
def key_label(key: Key, *, spelt_out: bool = False) -> Text:
    label = f"{key.label}: {key.detail}" if spelt_out and key.detail else key.label
    return clickable(Text.assemble((key.shown, "key"), " ", plain_line(label)), "press", key.key)
