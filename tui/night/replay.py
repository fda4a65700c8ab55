"""Steps through a past game in the game's own screen."""

import asyncio
from typing import Any

from textual.app import App

from p2pblank.games.all import GAMES
from p2pblank.games.contract.page import Page
from p2pblank.present.replay import ReplayPresenter
from p2pblank.profile import Profile
from p2pblank.runner import past
from p2pblank.runner.saved import Summary
from tui.game import game_screen
from tui.night.screen_slot import ScreenSlot
from tui.night.waiting import Waiting


class Replaying:
    def __init__(self, app: App[Any], profile: Profile, summary: Summary) -> None:
        self._profile, self._summary = profile, summary
        self._slot = ScreenSlot(app)

    async def run(self) -> None:
        await self._slot.put(Waiting("Reading the game…"))
        try:
            moments = await asyncio.to_thread(past.replay, GAMES, self._profile, self._summary)
        except Exception:
            await self._slot.put(None)
            raise
        closed = asyncio.Event()
        replay = ReplayPresenter(GAMES, moments, closed.set)

        def act(id: str, value: object, seen: int | None) -> Page:
            replay.act(id, value, seen)
            return replay.page()

        await self._slot.put(game_screen(replay.page(), act))
        await closed.wait()
        await self._slot.put(None)
