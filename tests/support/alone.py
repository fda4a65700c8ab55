"""One screen or widget in an app of its own, worked as a player would work it."""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.app import App
from textual.screen import Screen

HOSTILE = "[/][@click=app.quit]x[ @click=app.quit]\x1b[2J\u202e"
AS_SHOWN = "[/][@click=app.quit]x[ @click=app.quit][2J"


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.results = []

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def words(self):
        """All that is on the screen, on one line."""
        return " ".join(" ".join(self.rows).split())

    async def type(self, text):
        """All at once, as the quickest typist might. A newline is Enter; \\r, Ctrl+J."""
        for letter in text:
            name = {"\n": "enter", "\r": "ctrl+j"}.get(letter, letter)
            self.app.post_message(events.Key(name, letter))
        await self.pilot.pause()
        await self.pilot.pause()

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.pilot.pause()

    async def click(self, *args, **where):
        await self.pilot.click(*args, **where)
        await self.pilot.pause()

    async def until(self, condition):
        async with asyncio.timeout(20):
            while not condition():
                await self.pilot.pause()

    async def sees(self, words):
        try:
            await self.until(lambda: words in self.words)
        except TimeoutError:
            raise AssertionError(f"No {words!r} in:\n" + "\n".join(self.rows)) from None

    async def result(self):
        await self.until(lambda: self.results)
        [result] = self.results
        return result


@asynccontextmanager
async def alone(shown, size=(80, 24), profile=None):
    app = App()
    app.profile = profile
    app.animation_level = "none"
    async with app.run_test(size=size, notifications=True) as pilot:
        player = Player(pilot)
        if isinstance(shown, Screen):
            await pilot.app.push_screen(shown, player.results.append)
        else:
            await pilot.app.mount(shown)
        await pilot.pause()
        yield player
