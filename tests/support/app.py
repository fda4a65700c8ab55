"""Runs the real app under Textual's pilot, on loopback."""

import asyncio
from contextlib import asynccontextmanager

from rich.cells import cell_len

from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.profile import Profile
from p2pblank.runner.news import Host, Party
from p2pblank.web.serving import Serving
from tui.app import BlankApp

PATIENCE = 30


class Laptop:
    """One player's app, as that player meets it: keys and clicks in, a screen of text out."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def text(self):
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(strip.text.rstrip() for strip in strips) + "\n"

    @property
    def snapshot(self):
        return self.app.at_table.snapshot

    @property
    def status(self):
        return self.app.at_table.status

    async def until(self, is_met):
        try:
            async with asyncio.timeout(PATIENCE):
                while not is_met():
                    assert self.app.is_running, f"The app has stopped: {self.app.problem}"
                    await asyncio.sleep(0.01)
        except TimeoutError:
            raise AssertionError(f"Waited in vain at this screen:\n{self.text}") from None

    async def sees(self, *words):
        await self.until(lambda: all(each in self.text for each in words))

    async def at(self, screen):
        """Waits for a screen, given by its class's name or a base class's."""

        def is_up():
            names = [kind.__name__ for kind in type(self.app.screen).__mro__]
            return screen in names and self.app.screen.is_mounted and self.text.strip()

        await self.until(is_up)
        return self.app.screen

    async def press(self, *keys):
        await self.pilot.press(*keys)

    async def type(self, text):
        """All at once, as a paste, since the pilot is slow with single keys."""
        await self.until(lambda: hasattr(self.app.focused, "cursor_blink"))
        field = self.app.focused
        (field.insert_text_at_cursor if hasattr(field, "value") else field.insert)(text)
        await self.pilot.pause()

    async def click(self, words):
        await self.sees(words)
        y, line = next((y, x) for y, x in enumerate(self.text.split("\n")) if words in x)
        await self.pilot.click(offset=(cell_len(line[: line.index(words)]), y))

    async def host(self, game="cards", key="h"):
        await self.at("HomeScreen")
        await self.press(key)
        await self.sees("Which game?")
        await self.press("1" if game == "cards" else "2")
        if key != "b":
            await self.sees("Players: 1")

    async def join(self, host, button="#join"):
        await self.at("HomeScreen")
        await self.press("j")
        dialog = await self.at("JoinDialog")
        dialog.query_one("#code").value = host.status.code
        dialog.query_one("#address").value = host.status.address
        await self.pilot.click(button)
        await self.until(lambda: self.app.at_table and self.snapshot.settings)


@asynccontextmanager
async def laptop(home, name="Ana", size=(80, 24), **opening):
    """`opening` is what the command line would pass: `party` and `way`, or `replay`."""
    profile = Profile(home)
    if name:
        profile.prefer("name", name)
    app = BlankApp(profile, "127.0.0.1", **{"serving": Serving(port=0)} | opening)
    app.animation_level = "none"
    try:
        async with app.run_test(size=size, notifications=True) as pilot:
            yield Laptop(app, pilot)
    finally:
        await asyncio.to_thread(app.put_away)


@asynccontextmanager
async def hosting(home, game="cards", *, offline=False):
    """Ana in her lobby, and sooner than by way of the home screen."""
    settings = CardsSettings() if game == "cards" else QuestionsSettings(board="short")
    async with laptop(home, party=Party(name="Ana"), way=Host(settings, offline=offline)) as ana:
        await ana.sees("Players: 1")
        yield ana
