"""Small questions put over any screen. All the text that they show is shown as it is."""

import string
from collections.abc import Callable, Sequence
from itertools import chain, repeat
from typing import Any, TypeVar, overload

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Input, OptionList, Static

from p2pblank.errors import Problem
from p2pblank.text import one_line
from tui.plain import plain, plain_line
from tui.widgets.options import Options

T = TypeVar("T")

_DEFAULT_KEYS = "123456789" + string.ascii_lowercase


class _Words(VerticalScroll):
    def allow_focus(self) -> bool:
        return self.max_scroll_y > 0


class Dialog(ModalScreen[T]):
    """Words, a body and a row of buttons. Escape, or the button "cancel", gives `refusal`."""

    DEFAULT_CSS = """
    Dialog {
        align: center middle;
        background: $background 50%;
        #dialog {
            width: 60;
            max-width: 100%;
            padding: 0 1;
            border: round $primary;
            background: $surface;
        }
        _Words { height: auto; max-height: 30vh; scrollbar-size-vertical: 1; }
        #buttons { align-horizontal: right; margin-top: 1; }
        #buttons Button { margin-left: 2; min-width: 10; }
        #buttons Button.-style-default { background: $panel; }
    }
    """
    BINDINGS = [Binding("escape", "cancel", "Cancel", id="dialog.cancel")]

    def __init__(self, words: str, refusal: T) -> None:
        super().__init__()
        self._words = words
        self._refusal = refusal

    def compose(self) -> ComposeResult:
        with VerticalGroup(id="dialog"):
            yield _Words(Static(plain(self._words), id="words"))
            yield from self.body()
            with HorizontalGroup(id="buttons"):
                for name, label in self.buttons().items():
                    yield Button(plain_line(label), id=name, compact=True)

    def body(self) -> ComposeResult:
        yield from ()

    def buttons(self) -> dict[str, str]:
        return {"cancel": "Cancel"}

    def answer(self, result: T) -> None:
        if self.is_active:  # a double press must not close the screen underneath too
            self.dismiss(result)

    @on(Button.Pressed, "#cancel")
    def action_cancel(self) -> None:
        self.answer(self._refusal)


class Notice(Dialog[None]):
    DEFAULT_CSS = "Notice #dialog _Words { max-height: 75vh; }"
    AUTO_FOCUS = "#cancel"

    def __init__(self, text: str) -> None:
        super().__init__(text, None)

    def buttons(self) -> dict[str, str]:
        return {"cancel": "OK"}


class Confirm(Dialog[bool]):
    DEFAULT_CSS = "Confirm #dialog _Words { max-height: 75vh; }"
    AUTO_FOCUS = "#yes"
    BINDINGS = [
        Binding("y", "yes", "Yes", id="dialog.yes"),
        Binding("n", "cancel", "No", id="dialog.no"),
        Binding("left", "app.focus_previous", show=False, id="dialog.previous"),
        Binding("right", "app.focus_next", show=False, id="dialog.next"),
    ]

    def __init__(self, question: str, yes: str = "Yes") -> None:
        super().__init__(question, False)
        self._yes = yes

    def buttons(self) -> dict[str, str]:
        return {"yes": f"{self._yes} (y)", "cancel": "No (n)"}

    @on(Button.Pressed, "#yes")
    def action_yes(self) -> None:
        self.answer(True)


class Prompt(Dialog[T | None]):
    """Gives what `check` makes of a typed line. A Problem that it raises is shown in place."""

    DEFAULT_CSS = "Prompt #problem { color: $text-error; display: none; max-height: 6; }"
    AUTO_FOCUS = "Input"

    @overload
    def __init__(
        self: "Prompt[str]", question: str, value: str = "", placeholder: str = ""
    ) -> None: ...

    @overload
    def __init__(
        self, question: str, value: str = "", placeholder: str = "", check: Callable[[str], T] = ...
    ) -> None: ...

    def __init__(
        self,
        question: str,
        value: str = "",
        placeholder: str = "",
        check: Callable[[str], Any] = str,
    ) -> None:
        super().__init__(question, None)
        self._value, self._placeholder = one_line(value), one_line(placeholder)
        self._check = check

    def body(self) -> ComposeResult:
        yield Input(self._value, self._placeholder)
        yield Static(id="problem")

    def buttons(self) -> dict[str, str]:
        return {"ok": "OK", "cancel": "Cancel"}

    @on(Input.Submitted)
    @on(Button.Pressed, "#ok")
    def _submit(self) -> None:
        field = self.query_one(Input)
        try:
            result = self._check(field.value)
        except Problem as problem:
            shown = self.query_one("#problem", Static)
            shown.update(plain(str(problem)))
            shown.display = True
            field.focus()
        else:
            self.answer(result)


class Choose(Dialog[T | None]):
    """One key picks an option: one of `keys`, or else a digit and then a letter."""

    DEFAULT_CSS = """
    Choose #dialog OptionList {
        max-height: 55vh;
        margin-top: 1;
        padding: 0;
        scrollbar-size-vertical: 1;
    }
    """
    AUTO_FOCUS = "OptionList"

    def __init__(
        self,
        question: str,
        options: Sequence[tuple[str, T]],
        keys: Sequence[str] | None = None,
        first: int = 0,
    ) -> None:
        super().__init__(question, None)
        self._options = options
        self._keys = list(_DEFAULT_KEYS if keys is None else keys)[: len(options)]
        self._first = first

    def body(self) -> ComposeResult:
        rows = (
            Text.assemble((f"{key:>2}  ", "bold"), one_line(label))
            for (label, _), key in zip(self._options, chain(self._keys, repeat("")), strict=False)
        )
        options = Options(*rows, compact=True)
        options.highlighted = self._first
        yield options

    def on_key(self, event: events.Key) -> None:
        for key in (event.character, event.key):
            if key in self._keys:
                event.stop()
                event.prevent_default()
                self.answer(self._options[self._keys.index(key)][1])
                return

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._options[event.option_index][1])
