"""Steps through a past game in the game's own screen."""

import asyncio
from typing import Any

from textual.app import App

from p2pblank.games.all import GAMES
from p2pblank.profile import Profile
from p2pblank.runner import past
from p2pblank.runner.saved import Summary
from tui.game import game_screen
from tui.night.screen_slot import ScreenSlot
from tui.night.waiting import Waiting

_PAGE = 10
_STEPS = {"left": -1, "right": 1, "pageup": -_PAGE, "pagedown": _PAGE}


class Replaying:
    def __init__(self, app: App[Any], profile: Profile, summary: Summary) -> None:
        self._profile, self._summary = profile, summary
        self._slot = ScreenSlot(app)
        self._keys: asyncio.Queue[str] = asyncio.Queue()

    @property
    def is_showing(self) -> bool:
        return self._slot.screen is not None

    def turn(self, key: str) -> None:
        self._keys.put_nowait(key)

    async def run(self) -> None:
        await self._slot.put(Waiting("Reading the game…"))
        try:
            replay = await asyncio.to_thread(past.replay, GAMES, self._profile, self._summary)
        except Exception:
            await self._slot.put(None)
            raise
        at, last = 0, len(replay) - 1
        screen = game_screen(replay[at], None, None)
        await self._slot.put(screen)
        screen.show_position(at, len(replay))
        while (key := await self._keys.get()) != "escape":
            at = {"home": 0, "end": last}.get(key, min(max(at + _STEPS.get(key, 0), 0), last))
            if self._keys.empty():
                screen.show(replay[at])
                screen.show_position(at, len(replay))
        await self._slot.put(None)
