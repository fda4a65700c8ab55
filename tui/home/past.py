"""The games of past nights: replay one, check it, go back into it or give it up."""

import asyncio
from collections.abc import Awaitable, Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from p2pblank.games.all import GAMES
from p2pblank.profile import Profile
from p2pblank.runner import past, saved
from p2pblank.runner.saved import Summary
from p2pblank.runner.standings import standings
from p2pblank.text import counted, listed
from tui.home.standings import StandingsScreen
from tui.library.screen import LibraryScreen, errand
from tui.plain import plain
from tui.widgets.dialogs import Confirm, Notice
from tui.widgets.rows import Column, Rows

_COLUMNS = Column("When", 16), Column("Game", 9), Column("Players"), Column("Outcome")
_OUTCOMES = {"lobby": "not begun", "playing": "unfinished", "closed": "given up"}


class PastGames(LibraryScreen[Summary | None]):
    """Gives the game that is to be resumed."""

    HELP = """\
# Past games
A **replay** shows what was public and what was your own, one step at a time. **Verify** checks
every signature, shuffle and rule of a game.

An unfinished game can be **resumed**, or **closed** so that it is no longer offered. Its deck is
kept either way. `p2pblank games export` writes a game to a file.
"""
    DEFAULT_CSS = "PastGames #scores { height: 4; padding: 1 2 0 2; }"
    BINDINGS = [
        Binding("enter", "replay", "Replay", id="past.replay"),
        Binding("r", "resume", "Resume", id="past.resume"),
        Binding("c", "give_up", "Close as unfinished", id="past.close"),
        Binding("s", "standings", "Standings", id="past.standings"),
        Binding("v", "verify", "Verify", id="past.verify"),
    ]

    def __init__(self, profile: Profile, replay: Callable[[Summary], Awaitable[None]]) -> None:
        super().__init__()
        self._profile, self._replay = profile, replay
        self.rows = Rows[Summary](_COLUMNS, _cells)

    def body(self) -> ComposeResult:
        yield self.rows
        yield Static(id="scores")

    def on_mount(self) -> None:
        self.head("Past games")
        self.run_errand(self._list)

    async def _list(self) -> None:
        games = await asyncio.to_thread(saved.summaries, self._profile)
        self.rows.show(games, "No games yet. Play one against bots!")

    def on_rows_moved(self) -> None:
        game = self.rows.current
        self.query_one("#scores", Static).update(plain(_details(game) if game else ""))
        self.refresh_bindings()

    def on_rows_picked(self) -> None:
        if self.check_action("replay", ()):
            self.action_replay()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        game = self.rows.current
        if action in ("resume", "give_up"):
            return game is not None and game.is_unfinished
        if action in ("replay", "verify"):
            return game is not None and game.status not in ("lobby", "unreadable")
        return True

    def action_resume(self) -> None:
        self.close(self.rows.current)

    @errand
    async def action_replay(self) -> None:
        if (game := self.rows.current) and self.is_active:
            await self._replay(game)

    @errand
    async def action_standings(self) -> None:
        await self.ask(StandingsScreen(standings(self.rows.items)))

    @errand
    async def action_give_up(self) -> None:
        words = "Close this game as unfinished? You cannot go back into it. Its deck is kept."
        game = self.rows.current
        is_sure = await self.ask(Confirm(words, "Close it"))
        if game and is_sure:
            await asyncio.to_thread(past.close, GAMES, self._profile, game)
            await self._list()

    @errand
    async def action_verify(self) -> None:
        if game := self.rows.current:
            self.tell("Checking…")
            verdict = await asyncio.to_thread(past.verify_saved, GAMES, self._profile, game)
            self.tell("")
            steps = counted(verdict.account.steps, "step")
            found = (
                f"It verifies: {verdict.entries:,} signed entries and {steps}, all by the rules."
            )
            await self.ask(Notice("\n".join((found, *verdict.refused))))


def _cells(game: Summary) -> tuple[str, ...]:
    when = game.started[:16].replace("T", " ")
    if game.status == "unreadable":
        return when, "", "", "cannot be read"
    outcome = f"won by {listed(game.winners)}" if game.winners else _OUTCOMES.get(game.status, "")
    return when, game.title.rpartition(" ")[2], listed(game.players), outcome


def _details(game: Summary) -> str:
    ranked = sorted(game.scores.items(), key=lambda score: -score[1])
    scores = ", ".join(f"{name} {points:,}" for name, points in ranked)
    return f"{game.title} · id {game.id}\n{scores}"
