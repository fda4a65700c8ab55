"""Who has won how often, across the nights."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.widgets import Static

from p2pblank.runner.standings import Standing
from tui.library.screen import LibraryScreen
from tui.plain import plain_line
from tui.widgets.rows import Column, Rows

_FIGURES = {"wins": 6, "games": 6, "nights": 7, "points": 12, "best": 10}
_COLUMNS = (
    Column("Player"),
    *(Column(name.capitalize(), width, is_number=True) for name, width in _FIGURES.items()),
)


class StandingsScreen(LibraryScreen[None]):
    HELP = """\
# Standings
They count the finished games that this profile has kept. A player is known by their name, and a
shared win counts for each of its winners.
"""
    DEFAULT_CSS = "StandingsScreen .game { margin-top: 1; padding: 0 1; text-style: bold; }"

    def __init__(self, tables: Mapping[str, Sequence[Standing]]) -> None:
        super().__init__("Standings")
        self._tables = tables or {"": ()}

    def body(self) -> ComposeResult:
        for title in self._tables:
            yield Static(plain_line(title), classes="game")
            yield Rows[Standing](_COLUMNS, _cells)

    def on_mount(self) -> None:
        for rows, standings in zip(self.query(Rows), self._tables.values(), strict=True):
            rows.show(list(standings), "No game has been finished yet.")


def _cells(standing: Standing) -> tuple[str, ...]:
    return standing.name, *(f"{getattr(standing, name):,}" for name in _FIGURES)
