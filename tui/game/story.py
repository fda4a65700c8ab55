"""The story and the chat, and under them whatever calls for the player's attention."""

from functools import lru_cache
from typing import NamedTuple

from rich.text import Text
from textual.geometry import Size

from p2pblank.games.contract.page.common import Remark
from tui.fitting import flowed, wrapped
from tui.game.bars import Key, key_label
from tui.game.pane import Pane
from tui.plain import plain, plain_line


class Called(NamedTuple):
    words: str
    tone: str
    keys: tuple[Key, ...]


class StoryPane(Pane[tuple[tuple[Remark, ...], Key | None]]):
    DEFAULT_CSS = "StoryPane#story { height: 1fr; }"

    def __init__(self) -> None:
        super().__init__(_story, id="story")
        self._calls: tuple[Called, ...] = ()

    @property
    def rows_called_for(self) -> int:
        return len(_called(self._calls, self.size.width))

    def call(self, calls: tuple[Called, ...]) -> None:
        if calls != self._calls:
            self._calls = calls
            self.repaint()

    def turn(self, lines: int) -> None:
        """It rests at its end, so it counts the other way."""
        hidden = len(self.lines(self.size.width)) + self.rows_called_for - self.size.height
        self._turned = max(0, min(self._turned - lines, hidden))
        self.repaint()

    def in_sight(self, size: Size) -> list[Text]:
        called = _called(self._calls, size.width)[: size.height]
        story, room = self.lines(size.width), size.height - len(called)
        end = max(0, len(story) - self._turned)
        rows = list(story[max(0, end - room) : end])
        return [*rows, *[Text()] * (room - len(rows)), *called]


@lru_cache(maxsize=16)
def _called(calls: tuple[Called, ...], width: int) -> list[Text]:
    lines = []
    for words, tone, keys in calls:
        body = wrapped(plain(words, tone), width - 2)
        body += flowed([key_label(key) for key in keys], width - 2, "  ")
        edge = tone if tone in ("warn", "bad", "faint") else "key"
        lines += [Text.assemble(("▌ ", edge), line) for line in body]
    return lines


def _story(data: tuple[tuple[Remark, ...], Key | None], width: int) -> list[Text]:
    """The undo key is shown at the line that it would take back."""
    lines, undo = data
    undone = max(
        (at for at, x in enumerate(lines) if undo and x == Remark(undo.detail)), default=-1
    )
    return [
        row
        for at, line in enumerate(lines)
        for row in _told(line, at == len(lines) - 1, undo if at == undone else None, width)
    ]


@lru_cache(maxsize=256)
def _told(line: Remark, is_newest: bool, undo: Key | None, width: int) -> list[Text]:
    if line.speaker:
        words = Text.assemble(plain_line(line.speaker, "key"), ": ", plain(line.text, "italic"))
    else:
        words = plain(line.text, "" if is_newest else "faint")
    rows = wrapped(words, width - 2)
    if undo:
        rows[-1:] = flowed([rows[-1], key_label(undo)], width - 2, "  ")
    mark = Text("» " if line.speaker else "· ", "faint")
    return [Text.assemble(mark, rows[0]), *(Text.assemble("  ", row) for row in rows[1:])]
