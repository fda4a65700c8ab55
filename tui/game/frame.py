"""The frame round any game: the top line, the callouts, the story, the curtain and the keys."""

import time
from collections.abc import Iterable, Sequence
from typing import Any

from textual.screen import Screen

from p2pblank.games.contract.page import Page
from p2pblank.games.contract.page.common import Callout
from tui.game import bars
from tui.game.bars import Key
from tui.game.curtain import CurtainPane
from tui.game.pane import Pane
from tui.game.story import Called, StoryPane

_HELP = Key("f1", "f1", "Help")
_CLOSE = Key("escape", "esc", "Close")


class GameFrame:
    def __init__(self, screen: Screen[Any]) -> None:
        self._screen = screen
        self.top = Pane(bars.draw_top, id="top")
        self.story = StoryPane()
        self.curtain = CurtainPane()
        self.bottom = Pane(bars.draw_keys, id="keys")
        self.keys: dict[str, Key] = {}
        """By the id of their action."""
        self.names: dict[str, str] = {}
        """The action that each key takes up."""
        self._bound: dict[tuple[str, ...], list[tuple[str, str, str]]] = {}
        self._counting_since: dict[Callout, float] = {}

    def under_menu(self, page: Page, keys: Sequence[Key]) -> None:
        """No other key works while a menu is open, so none is shown."""
        self.bottom.show((tuple(keys), (_CLOSE,)))
        self.story.call(self._called(page, with_keys=False))
        self.story.show((page.story, None))
        self.curtain.show(None)

    def offer(self, page: Page) -> None:
        actions = {action.id: action for action in page.actions}
        takes_typing = any(action.is_typed for action in page.actions)
        self.keys, self.names = {}, {}
        for name, key, shown in self._bindings(tuple(actions)):
            if not (takes_typing and len(key) == 1):  # a letter begins the line
                self.names[key] = name
                action = actions[name]
                self.keys.setdefault(name, Key(key, shown, action.label, action.detail))
        fixed = (self.keys["menu"], _HELP) if "menu" in self.keys else (_HELP,)
        self.bottom.show((self._keys_of(a.id for a in page.actions if a.listed), fixed))
        self.story.call(self._called(page, with_keys=True))
        self.story.show((page.story, self.keys.get("undo")))
        curtain, cover = page.tabletop and page.tabletop.curtain, self.keys.get("cover")
        self.curtain.show((curtain.player, cover) if curtain and cover else None)

    def _called(self, page: Page, *, with_keys: bool) -> tuple[Called, ...]:
        now, called = time.monotonic(), []
        since = {c: self._counting_since.get(c, now) for c in page.callouts if c.seconds}
        self._counting_since = since
        for call in page.callouts:
            left = f" {max(0, call.seconds - int(now - since[call]))} s" if call.seconds else ""
            keys = self._keys_of(call.actions if with_keys else ())
            called.append(Called(call.words + left, call.tone, keys))
        return tuple(called)

    def _bindings(self, names: tuple[str, ...]) -> list[tuple[str, str, str]]:
        """Name, key and how the key is written. Players can remap them."""
        if names not in self._bound:
            display = self._screen.app.get_key_display
            self._bound[names] = [
                ((b.id or "").partition(".")[2], key, key if key == "enter" else display(b))
                for key, (_, b, _, _) in self._screen.active_bindings.items()
                if b.action.startswith("offer(")
            ]
        return self._bound[names]

    def _keys_of(self, names: Iterable[str]) -> tuple[Key, ...]:
        return tuple(self.keys[name] for name in names if name in self.keys)
