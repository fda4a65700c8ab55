"""Where the home screen leads. Each asks what it must, and returns when the player is back."""

from asyncio import to_thread
from dataclasses import replace
from typing import Any

from textual.app import App

from p2pblank.errors import Problem
from p2pblank.games.all import GAMES
from p2pblank.library.library import Library
from p2pblank.network import Found
from p2pblank.runner import past
from p2pblank.runner.news import Host, Join, Party, Resume
from p2pblank.runner.saved import Summary
from tui.home.backup import BackupScreen
from tui.home.home_app import HomeApp
from tui.home.joining import JoinDialog, Knock
from tui.home.past import PastGames
from tui.library.decks import DecksScreen
from tui.library.questions import MyQuestionsScreen
from tui.widgets.dialogs import Choose

_BOTS = 2
_GAMES = [(f"{game.title}: {game.lobby.motto}", game.first_settings) for game in GAMES]


class Ways:
    def __init__(self, app: HomeApp, screens: App[Any], library: Library) -> None:
        self._app, self._library = app, library
        self._screens, self._ask = screens, screens.push_screen_wait
        self._party = Party(name=app.player)

    async def host(self, *, offline: bool = False) -> None:
        if settings := await self._ask(Choose("Which game?", _GAMES)):
            await self._app.sit(Host(settings, offline=offline), self._party)

    async def play_bots(self) -> None:
        if settings := await self._ask(Choose("Which game?", _GAMES)):
            party = replace(self._party, bots=_BOTS, ready=True)
            await self._app.sit(Host(settings, _BOTS + 1, offline=True), party)

    async def sit_at(self, table: Summary | Found) -> None:
        if isinstance(table, Found):
            await self.join(table)
        else:
            await self._app.sit(Resume(table.table.hex()), self._party)

    async def join(self, found: Found | None = None) -> None:
        """A try that fails comes back to the dialog, with what was typed."""
        last, trouble = Knock(), ""
        while knock := await self._ask(JoinDialog(found, last, trouble)):
            party = replace(self._party, watch=knock.watch)
            try:
                await self._app.sit(Join(knock.code, knock.address or None), party)
                return
            except Problem as problem:
                if self._app.was_let_in:
                    raise
                last, trouble = knock, str(problem)

    async def backup(self) -> None:
        await self._ask(BackupScreen(self._app.profile))

    async def decks(self) -> None:
        count = to_thread(past.count_uncounted_plays, GAMES, self._app.profile, self._library)
        self._screens.run_worker(count)
        await self._ask(DecksScreen(self._library, self._app.player, self._app.interface))

    async def questions(self) -> None:
        await self._ask(MyQuestionsScreen(self._library))

    async def past_games(self) -> None:
        if game := await self._ask(PastGames(self._app.profile, self._app.replay)):
            await self.sit_at(game)
