"""A screen whose keys take up a page's actions: in the order typed, and none lost or doubled."""

import time

from textual import events

from p2pblank.games.contract.page import Page
from p2pblank.games.contract.page.common import Action
from tui.game.frame import GameFrame
from tui.game.menu import Chooser
from tui.game.pane import InkedScreen
from tui.shell.page_screen import Act

QUIET_SECONDS = 0.6
BOUNCE_SECONDS = 0.3
"""The key that made a move, pressed again this soon, was pressed twice by mistake."""
_NEVER_AHEAD = ("yes", "no", "accept", "cover")
"""Nobody agrees to what they have not read, or lifts a curtain that they have not seen."""


class KeyboardScreen(InkedScreen):
    AUTO_FOCUS = ""
    ALLOW_SELECT = False

    def __init__(self, page: Page, act: Act) -> None:
        super().__init__()
        self.page, self._act = page, act
        self.frame, self.menu = GameFrame(self), Chooser(self.act)
        self.offers: dict[str, Action] = {}
        self.held: list[tuple[str, str | None]] = []
        """Keys that came while the table was busy."""
        self._last_key = ""
        self._deaf_until = self._bounces_until = 0.0

    @property
    def is_busy(self) -> bool:
        return self.page.is_busy

    @property
    def is_deaf(self) -> bool:
        return time.monotonic() < self._deaf_until

    def show(self, page: Page) -> None:
        raise NotImplementedError

    def update(self) -> None:
        raise NotImplementedError

    def act(self, id: str, value: object = None) -> None:
        was_sending = self.page.is_sending
        page = self._act(id, value, self.page.seen)
        if page.is_sending and not was_sending:
            self._bounces_until = time.monotonic() + BOUNCE_SECONDS
        self.show(page)

    def cut_off(self) -> None:
        """What the player was typing into is gone. The rest of their word is no command."""
        self.held.clear()
        self._deaf_until = time.monotonic() + QUIET_SECONDS

    def press_held_key(self) -> None:
        key, character = self.held.pop(0)
        self._last_key = ""
        if self.menu.prompt or self.frame.names.get(key) not in _NEVER_AHEAD:
            self._press(key, character)

    def on_key(self, event: events.Key) -> None:
        # Taken here, and not once they have bubbled up to the app, so that they stay in order.
        if self._press(event.key, event.character):
            event.stop()
            event.prevent_default()

    def action_press(self, key: str) -> None:
        if not self._press(key, None):
            self.app.simulate_key(key)

    def action_option(self, index: int) -> None:
        self.menu.choose(index)
        self.update()

    def action_offer(self, name: str, value: object = None) -> None:
        if (action := self.offers.get(name)) and not self._must_wait(action):
            self.act(name, value)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "offer" or (parameters[0] in self.offers and self.menu.prompt is None)

    def _must_wait(self, action: Action) -> bool:
        """Behind held keys, any key may be meant for a menu that they will open."""
        is_queued = bool(self.held) and action.id not in ("cover", "menu")
        return self.page.is_sending and (action.is_move or is_queued)

    def _press(self, key: str, character: str | None) -> bool:
        """Returns whether the key is spent."""
        is_again, self._last_key = key == self._last_key, key
        if not is_again:
            self._bounces_until = 0.0
        elif time.monotonic() < self._bounces_until:
            return True
        if self.menu.prompt:
            is_spent = self.menu.press(key, character)
            self.update()
            return is_spent
        action = self.offers.get(self.frame.names.get(key, ""))
        is_typed = key == "enter" or (character or "\0").isprintable()
        line = next((each for each in self.offers.values() if each.is_typed), None)
        if is_typed and self.is_deaf:
            self.cut_off()
        elif action and not self._must_wait(action):
            self.act(action.id)
        elif (action or is_typed) and self.is_busy:
            if self.held or not is_again:
                self.held.append((key, character))
        elif line and character and character.isalnum():
            self.act(line.id)
            self.menu.type(character)
        else:
            return key in ("tab", "shift+tab")
        return True
