"""The frame round both games: the top line, the calls, the story, the curtain and the keys."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from textual.screen import Screen

from p2pblank.table import Line
from tui.game import bars
from tui.game.bars import Key
from tui.game.chair import Chair
from tui.game.curtain import Curtain
from tui.game.offers import Call, Offer
from tui.game.pane import Pane
from tui.game.story import Notice, Story

_HELP = Key("f1", "f1", "Help")
_CLOSE = Key("escape", "esc", "Close")


class GameFrame:
    def __init__(self, screen: Screen[Any]) -> None:
        self._screen = screen
        self.top = Pane(bars.draw_top, id="top")
        self.story = Story()
        self.curtain = Curtain()
        self.bottom = Pane(bars.draw_keys, id="keys")
        self.keys: dict[str, Key] = {}
        """By the name of their offer."""
        self.names: dict[str, str] = {}
        """The offer that each key takes up."""
        self._bound: dict[tuple[str, ...], list[tuple[str, str, str]]] = {}

    def under_menu(self, keys: Sequence[Key], calls: Sequence[Call], lines: Sequence[Line]) -> None:
        """No other key works while a menu is open, so none is shown."""
        self.bottom.show((tuple(keys), (_CLOSE,)))
        self.story.call(tuple(Notice(call.words, call.tone, ()) for call in calls))
        self.story.show((tuple(lines), None))
        self.curtain.show(None)

    def offer(
        self,
        offers: Mapping[str, Offer],
        calls: Sequence[Call],
        lines: Sequence[Line],
        chair: Chair,
    ) -> None:
        self.keys, self.names = {}, {}
        for name, key, shown in self._bindings(tuple(offers)):
            self.names[key] = name
            self.keys.setdefault(name, Key(key, shown, offers[name].label, offers[name].detail))
        fixed = (self.keys["menu"], _HELP) if "menu" in self.keys else (_HELP,)
        self.bottom.show((self._keys_of(offers.values()), fixed))
        self.story.call(tuple(Notice(c.words, c.tone, self._keys_of(c.offers)) for c in calls))
        self.story.show((tuple(lines), self.keys.get("undo")))
        cover = self.keys.get("cover") if chair.covered and chair.is_shared else None
        self.curtain.show((chair.player, cover) if chair.player and cover else None)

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

    def _keys_of(self, offers: Iterable[Offer]) -> tuple[Key, ...]:
        return tuple(self.keys[o.name] for o in offers if o.listed and o.name in self.keys)
