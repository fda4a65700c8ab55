"""A player who presses keys, clicks, pastes and resizes at random, faster than the app draws."""

import asyncio
import random
from contextlib import suppress

from textual import events
from textual.geometry import Size
from textual.widgets import Input, TextArea

from tui.shell import actions

KEYS = [
    *["enter", "escape", "down", "space", "tab", "1"] * 4,
    *["up", "left", "right", "shift+tab", "pageup", "pagedown", "home", "end"],
    *["backspace", "delete", "ctrl+a", "ctrl+x", "ctrl+v", "ctrl+z", "ctrl+y", "shift+left"],
    *"abcdefghijklmnopqrstuvwxyz0123456789",
]
TEXTS = [
    "Elk",
    "7",
    "-3",
    "9" * 30,
    " ",
    "[/b] [@click=x]",
    "猫🐈é",
    "a\nb\tc",
    "ab " * 400,
]
ROOMY = [(80, 24), (100, 32), (140, 44)]
CRAMPED = [(40, 12), (200, 6), (9, 30), (1, 1)]
PAUSES = [0, 0, 0.002, 0.01, 0.03, 0.06]


class Fidget:
    """It sends what a terminal would, since the pilot waits until each event has been handled."""

    def __init__(self, app, seed):
        self._app, self._chance = app, random.Random(seed)
        self.done = []
        """Each deed, after the screen that it met."""

    async def play(self, steps):
        """Ends early if the app does."""
        deeds = {
            self._press_any: 30,
            self._press_offered: 35,
            self._click_widget: 15,
            self._click_anywhere: 6,
            self._write: 8,
            self._drag: 2,
            self._scroll: 2,
            self._resize: 3,
        }
        for deed in self._chance.choices(list(deeds), list(deeds.values()), k=steps):
            if not (self._app.is_running and self._app.screen_stack) or self._app.problem:
                return
            if self._app.size in CRAMPED and self._chance.random() < 0.3:
                deed = self._resize  # little can be done there
            self.done.append(f"{type(self._app.screen).__name__}: {deed()}")
            if pause := self._chance.choice(PAUSES):
                await asyncio.sleep(pause)
                await self._let_the_app_catch_up()

    async def _let_the_app_catch_up(self):
        has = asyncio.Event()
        if self._app.call_later(has.set):
            while self._app.is_running and not (has.is_set() or self._app.problem):
                with suppress(TimeoutError):
                    await asyncio.wait_for(has.wait(), 0.1)

    def _press(self, key):
        character = key if len(key) == 1 else " " if key == "space" else None
        times = self._chance.choice([1] * 6 + [2])
        for _ in range(times):
            self._app.post_message(events.Key(key, character))
        return " ".join([key] * times)

    def _press_any(self):
        return self._press(self._chance.choice(KEYS))

    def _press_offered(self):
        """The app's own keys work everywhere, and would otherwise crowd out the screen's."""
        working = actions.working(self._app.screen)
        if self._chance.random() < 0.9:
            working = [active for active in working if active.node is not self._app]
        keys = [active.binding.key for active in working if "quit" not in active.binding.action]
        return self._press(self._chance.choice(keys or KEYS))

    def _write(self):
        if not isinstance(self._app.focused, Input | TextArea):
            return self._press("enter")
        text = self._chance.choice(TEXTS)
        self._app.post_message(events.Paste(text))
        return f"paste {text[:20]!r}"

    def _mouse(self, kind, at, button=1):
        self._app.post_message(kind(None, *at, 0, 0, button, False, False, False))

    def _point_in(self, region):
        return tuple(
            self._chance.randrange(start, start + max(length, 1))
            for start, length in ((region.x, region.width), (region.y, region.height))
        )

    def _anywhere(self):
        return self._point_in(self._app.size.region)

    def _click(self, at):
        times, button = self._chance.choice([(1, 1)] * 5 + [(2, 1), (1, 3)])
        for kind in [events.MouseMove, events.MouseDown, events.MouseUp] * times:
            self._mouse(kind, at, button)
        return f"button {button} at {at}, {times} times"

    def _click_anywhere(self):
        return self._click(self._anywhere())

    def _click_widget(self):
        shown = self._app.screen._compositor.visible_widgets
        regions = [region.intersection(clip) for region, clip in shown.values()]
        return self._click(self._point_in(self._chance.choice(regions or [self._app.size.region])))

    def _drag(self):
        start, end = self._anywhere(), self._anywhere()
        self._mouse(events.MouseDown, start)
        self._mouse(events.MouseMove, end)
        self._mouse(events.MouseUp, end)
        return f"drag {start} to {end}"

    def _scroll(self):
        kind = self._chance.choice([events.MouseScrollUp, events.MouseScrollDown])
        self._mouse(kind, at := self._anywhere(), 0)
        return f"{kind.__name__} at {at}"

    def _resize(self):
        size = Size(*self._chance.choice(ROOMY + CRAMPED))
        self._app._driver._size = size
        self._app.post_message(events.Resize(size, size))
        return f"resize to {size.width}x{size.height}"
