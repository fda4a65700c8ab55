"""The questions that rise from the bottom of the table.

They are part of the screen and not dialogs, so the table stays in sight and quick keys keep
their order.
"""

from collections.abc import Callable, Mapping

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widgets import Input

from p2pblank.games.contract.page.common import CLOSE, Choice, Prompt
from p2pblank.text import one_line
from tui.game import options
from tui.game.bars import Key
from tui.game.options import Listing, OptionRow
from tui.game.pane import Pane
from tui.plain import plain, plain_line


class _TypedLine(Input):
    shortcuts: frozenset[str] = frozenset()
    """Letters that choose an option while nothing has been typed."""

    def on_key(self, event: events.Key) -> None:
        if event.key in self.shortcuts and not self.value:
            event.prevent_default()


class Chooser(VerticalGroup):
    DEFAULT_CSS = """
    Chooser {
        display: none;
        dock: bottom;
        margin-bottom: 1;
        padding: 0 1;
        border: round $accent;
        border-title-color: $foreground;
        border-title-style: bold;
        background: $surface;
        Input, Input:focus { background: $panel; }
    }
    """

    def __init__(self, act: Callable[[str, object], None]) -> None:
        super().__init__()
        self.prompt: Prompt | None = None
        self._act = act
        self._keys: list[str] = []
        self._page_size = 1
        self._pointer: int | None = None
        self._ticked: set[int] = set()
        self._list = Pane(options.draw_options, id="options")
        self._line = _TypedLine(compact=True, select_on_focus=False)
        self._line.cursor_blink = False

    def compose(self) -> ComposeResult:
        yield self._line
        yield self._list

    @property
    def pointed(self) -> Choice | None:
        is_pointing = self.prompt is not None and self._pointer is not None
        return self.prompt.choices[self._pointer or 0] if self.prompt and is_pointing else None

    def show(self, prompt: Prompt | None, keys: Mapping[str, Key]) -> None:
        """`keys` are those of the page's actions, which their choices keep."""
        before, self.prompt = self.prompt, prompt
        if prompt == before:
            return
        if prompt is None or before is None or prompt.id != before.id:
            self._line.value = prompt.text if prompt else ""
            self.display = prompt is not None
            is_typed = prompt is not None and prompt.takes_text
            self._line.display = is_typed
            self.screen.set_focus(self._line if is_typed else None, scroll_visible=False)
            if prompt:
                self._begin(prompt, keys)
        self._paint()

    def type(self, character: str) -> None:
        self._line.insert_text_at_cursor(character)

    def _begin(self, prompt: Prompt, keys: Mapping[str, Key]) -> None:
        self._page_size = options.page_size(prompt, self._width)
        letters = {name: key.key for name, key in keys.items() if len(key.key) == 1}
        own = [letters.get(choice.action, choice.key) for choice in prompt.choices]
        self._keys = options.keys_for(own, self._page_size, is_typed=prompt.takes_text)
        self._line.shortcuts = frozenset(key for key in self._keys if len(key) == 1)
        self._pointer, self._ticked = prompt.start, set(prompt.ticked or ())
        self._line.placeholder = one_line(prompt.hint)
        self.border_title = plain_line(prompt.question)

    def key_of(self, index: int) -> str:
        return self._keys[index]

    def keys(self) -> list[Key]:
        assert self.prompt is not None
        if self.prompt.takes_text:
            own = [Key(o.key, o.key, o.label) for o in self.prompt.choices if len(o.key) > 1]
            return [Key("enter", "enter", "OK"), *own]
        keys = [Key("down", "↑↓", "Point")]
        if self._ticked:
            keys.insert(0, Key("enter", "enter", f"Confirm ({len(self._ticked)})"))
        if self.prompt.ticked is not None:
            keys += [Key("space", "space", "Tick"), Key("asterisk", "*", "All")]
        elif self.pointed:
            keys.append(Key("enter", "enter", "Choose"))
        if len(self.prompt.choices) > len(self._page):
            keys.append(Key("tab", "tab", f"More ({len(self.prompt.choices)} in all)"))
        return keys

    def press(self, key: str, character: str | None = None) -> bool:
        """Returns whether the key was the menu's."""
        assert self.prompt is not None
        keyed = {option.key: index for index, option in enumerate(self.prompt.choices)}
        keyed |= {self.key_of(index): index for index in self._page}
        is_typing = bool(self._line.value) and key in self._line.shortcuts
        if key == "escape":
            self._act(CLOSE, None)
        elif key in keyed and not is_typing:
            self.choose(keyed[key])
        elif self.prompt.takes_text:
            return self._type(key, character)
        else:
            return self._steer(self.prompt, key)
        return True

    def choose(self, index: int) -> None:
        if self.prompt is None or index >= len(self.prompt.choices):
            return
        if self.prompt.ticked is None:
            self._answer(index)
        else:
            self._ticked ^= {index}
            self._pointer = index
            self._paint()

    def _type(self, key: str, character: str | None) -> bool:
        if key == "enter":
            self._answer(self._line.value)
        elif character and character.isprintable():  # typed before the line had the focus
            self.type(character)
        else:
            return key in ("tab", "shift+tab")
        return True

    def _steer(self, prompt: Prompt, key: str) -> bool:
        count, rows = len(prompt.choices), options.shape(self._listing(prompt), self._width)[0]
        step = {"down": 1, "up": -1, "right": rows, "left": -rows}.get(key)
        if step and count:
            self._pointer = 0 if self._pointer is None else (self._pointer + step) % count
        elif key == "tab" and count:
            self._pointer = self._page.stop % count
        elif key == "asterisk" and prompt.ticked is not None:
            self._ticked = set() if len(self._ticked) == count else set(range(count))
        elif key == "enter" and self._ticked:
            self._answer(sorted(self._ticked))
        elif key in ("enter", "space") and self._pointer is not None:
            self.choose(self._pointer)
        else:
            return False
        self._paint()
        return True

    def _answer(self, value: object) -> None:
        assert self.prompt is not None
        self._act(self.prompt.id, value)

    @property
    def _width(self) -> int:
        return self.app.size.width - 4

    @property
    def _page(self) -> range:
        first = (self._pointer or 0) // self._page_size * self._page_size
        return range(first, min(first + self._page_size, len(self._keys)))

    def _listing(self, prompt: Prompt) -> Listing:
        rows = []
        for index in self._page:
            box = "" if prompt.ticked is None else "[x] " if index in self._ticked else "[ ] "
            label = box + prompt.choices[index].label
            rows.append(OptionRow(index, self.key_of(index), label, index == self._pointer))
        note = Text() if prompt.takes_text else plain(prompt.hint, "faint")
        note = plain(prompt.fault, "bad") if prompt.fault else note
        return Listing(note, tuple(rows), prompt.takes_text, options.is_low(prompt))

    def _paint(self) -> None:
        if self.prompt:
            self._list.show(self._listing(self.prompt))
