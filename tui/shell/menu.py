"""A list to pick from, and a button that shows its key."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Size
from textual.screen import Screen
from textual.widgets import Button
from textual.widgets.button import ButtonVariant

from p2pblank.text import one_line
from tui.plain import plain_line
from tui.widgets.options import Options

T = TypeVar("T")

_LEAST_OF_A_LABEL = 10


class Item(NamedTuple):
    """All of it is shown as plain text."""

    label: str
    note: str = ""
    """At the right-hand end."""
    mark: str = ""
    """Before the label: a key, a number or a pawn."""
    more: str = ""
    """A second line."""


class Menu(Options, Generic[T]):
    DEFAULT_CSS = """
    Menu, Menu:focus {
        border: none;
        padding: 0;
        background: transparent;
        background-tint: transparent;
        text-wrap: nowrap;
        text-overflow: ellipsis;
        scrollbar-size-vertical: 1;
    }
    Menu:blur > .option-list--option-highlighted {
        background: transparent;
        color: $foreground;
        text-style: none;
    }
    """

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.values: list[T] = []
        self._items: list[Item] = []

    @property
    def current(self) -> T | None:
        return None if self.highlighted is None else self.values[self.highlighted]

    def allow_focus(self) -> bool:
        return bool(self.values)

    def show(self, rows: Sequence[tuple[Item, T]]) -> None:
        items, self.values = [item for item, _ in rows], [value for _, value in rows]
        if items != self._items:
            self._items = items
            self._draw()
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return sum(2 if item.more else 1 for item in self._items)

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        at, width = self.highlighted or 0, self.size.width - 2
        self.set_options(_row(item, max(width, 1)) for item in self._items)
        self.highlighted = min(at, len(self._items) - 1) if self._items else None


def _row(item: Item, width: int) -> Text:
    mark, note = f"{item.mark} " if item.mark else "", one_line(item.note)
    label = plain_line(item.label)
    room = width - cell_len(mark) - (cell_len(note) + 1 if note else 0)
    label.truncate(max(room, _LEAST_OF_A_LABEL), overflow="ellipsis", pad=True)
    row = Text.assemble(" ", (mark, "bold"), label, f" {note}" if note else "")
    if item.more:
        row.append(f"\n {' ' * cell_len(mark)}{one_line(item.more)}", "italic")
    return row


def key_for(screen: Screen[Any], action: str) -> str:
    """As the player has it mapped. Empty while it does nothing."""
    bindings = (active.binding for active in screen.active_bindings.values())
    return next((screen.app.get_key_display(b) for b in bindings if b.action == action), "")


class KeyButton(Button):
    """Runs one of its screen's actions. Its id is that action's name, unless it is given one."""

    DEFAULT_CSS = """
    KeyButton.-style-default { min-width: 0; margin-right: 1; text-style: none; }
    KeyButton.-style-default.-plain { background: $panel; &:hover { background: $panel-darken-1; } }
    """

    def __init__(self, words: str, action: str, *, primary: bool = False, id: str = "") -> None:
        variant: ButtonVariant = "primary" if primary else "default"
        super().__init__(words, variant, id=id or action, action=f"screen.{action}", compact=True)
        self.set_class(not primary, "-plain")
        self._words, self._key, self._runs = words, "", action

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.say(self._words))
        self.say(self._words)

    def say(self, words: str) -> None:
        if not self.is_attached:
            self._words = words
            return
        # A text field that has the focus hides the key for a while.
        self._words, self._key = words, key_for(self.screen, self._runs) or self._key
        label = Text.assemble((self._key, "bold underline"), " " if self._key else "", words)
        if str(self.label) != label.plain:
            self.label = label
            self.refresh(layout=True)
