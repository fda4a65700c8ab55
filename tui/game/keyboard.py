"""A screen whose keys take up offers: in the order typed, and none lost or doubled."""

import time
from collections.abc import Iterator

from textual import events

from p2pblank.games.contract.moves import Move
from tui.game.frame import GameFrame
from tui.game.menu import Chooser
from tui.game.offers import Offer, Option
from tui.game.pane import InkedScreen

QUIET_SECONDS = 0.6
BOUNCE_SECONDS = 0.3
"""The key that made a move, pressed again this soon, was pressed twice by mistake."""
_NOT_IN_MENUS = ("yes", "no", "object", "next", "end_now", "leave")
_NEVER_AHEAD = ("yes", "no", "accept", "cover")
"""Nobody agrees to what they have not read, or lifts a curtain that they have not seen."""


class KeyboardScreen(InkedScreen):
    AUTO_FOCUS = ""
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.frame, self.menu = GameFrame(self), Chooser(self._menu_finished)
        self.offers: dict[str, Offer] = {}
        self.taken: Offer | None = None
        """The latest that was taken up."""
        self.held: list[tuple[str, str | None]] = []
        """Keys that came while the table was busy."""
        self._last_key = ""
        self._deaf_until = self._bounces_until = 0.0

    @property
    def is_busy(self) -> bool:
        raise NotImplementedError

    def must_wait(self, offer: Offer) -> bool:
        raise NotImplementedError

    def decided(self, move: Move) -> None:
        raise NotImplementedError

    def took(self, offer: Offer) -> None:
        self.taken = offer

    def update(self, *, steady: bool = False) -> None:
        raise NotImplementedError

    @property
    def is_deaf(self) -> bool:
        return time.monotonic() < self._deaf_until

    def cut_off(self) -> None:
        """What the player was typing into is gone. The rest of their word is no command."""
        self.held.clear()
        self._deaf_until = time.monotonic() + QUIET_SECONDS

    def press_held_key(self) -> None:
        key, character = self.held.pop(0)
        self._last_key = ""
        if self.menu.ask or self.frame.names.get(key) not in _NEVER_AHEAD:
            self._press(key, character)

    def as_options(self) -> Iterator[Option]:
        """The offers, for a menu, since the bottom line may not have room for them all."""
        for name, offer in self.offers.items():
            if offer.listed and (key := self.frame.keys.get(name)) and name not in _NOT_IN_MENUS:
                yield Option(offer.label, name, key.key if len(key.key) == 1 else "")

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
        self.update(steady=self.is_busy)

    def action_offer(self, name: str) -> None:
        if (offer := self.offers.get(name)) is None or self.must_wait(offer):
            return
        self.took(offer)
        self.menu.close()
        deed = offer.does if isinstance(offer.does, Move) else offer.does()
        if isinstance(deed, Move):
            self._decide(deed)
        elif deed is not None:
            self.menu.begin(deed)
        self.update()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "offer" or (parameters[0] in self.offers and self.menu.ask is None)

    def _menu_finished(self, outcome: Move | str | None) -> None:
        if isinstance(outcome, Move):
            self._decide(outcome)
        elif outcome:
            self.action_offer(outcome)

    def _decide(self, move: Move) -> None:
        self._bounces_until = time.monotonic() + BOUNCE_SECONDS
        self.decided(move)

    def _press(self, key: str, character: str | None) -> bool:
        """Returns whether the key is spent."""
        is_again, self._last_key = key == self._last_key, key
        if not is_again:
            self._bounces_until = 0.0
        elif time.monotonic() < self._bounces_until:
            return True
        if self.menu.ask:
            is_spent = self.menu.press(key, character)
            self.update(steady=self.is_busy)
            return is_spent
        offer = self.offers.get(self.frame.names.get(key, ""))
        is_typed = key == "enter" or (character or "\0").isprintable()
        if is_typed and self.is_deaf:
            self.cut_off()
        elif offer and not self.must_wait(offer):
            self.action_offer(offer.name)
        elif (offer or is_typed) and self.is_busy:
            if self.held or not is_again:
                self.held.append((key, character))
        else:
            return key in ("tab", "shift+tab")
        return True
