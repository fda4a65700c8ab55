"""A page's prompt, as a dialog. The presenter closes it, since it may refuse an answer."""

import string
from collections.abc import Callable
from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widgets import Button, OptionList, Static

from p2pblank.games.contract.page import common
from tui.plain import plain
from tui.widgets import dialogs
from tui.widgets.card import CardFace

_SIDE_BY_SIDE = 2


class Answering(dialogs.Dialog[Any]):
    prompt: common.Prompt
    send: Callable[[str, object], object]

    def answer(self, result: Any) -> None:
        if self.is_active:
            self.send(common.CLOSE if result is None else self.prompt.id, result)

    def show(self, prompt: common.Prompt) -> None:
        for problem in self.query("#problem").results(Static):
            problem.update(plain(prompt.fault))
            problem.display = bool(prompt.fault)


class _Typed(dialogs.Prompt[str], Answering):
    pass


class _Told(dialogs.Notice, Answering):
    pass


class _YesOrNo(dialogs.Confirm, Answering):
    def answer(self, result: bool) -> None:
        super().answer(0 if result else 1)


class _Chosen(dialogs.Choose[int], Answering):
    DEFAULT_CSS = "_Chosen.-cards #dialog { width: 78; } _Chosen.-cards CardFace { height: 12; }"

    def body(self) -> ComposeResult:
        shown = [(c.card, key) for c, key in zip(self.prompt.choices, self._keys, strict=False)]
        if cards := [CardFace(card, label=key) for card, key in shown if card]:
            self.add_class("-cards")
            yield HorizontalGroup(*cards[:_SIDE_BY_SIDE])
        yield from super().body()


class _Ticked(dialogs.Choose[int], Answering):
    DEFAULT_CSS = "_Ticked #problem { color: $text-error; display: none; }"
    BINDINGS = [
        Binding("space", "tick", "Tick", id="dialog.tick"),
        Binding("enter", "go_on", "OK", priority=True, id="dialog.go_on"),
    ]
    _ticked: set[int]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("tick", "go_on") or isinstance(self.focused, OptionList)

    def action_tick(self) -> None:
        self.query_one(OptionList).action_select()

    def action_go_on(self) -> None:
        """With nothing ticked, the one that is pointed at is meant."""
        self._ticked = self._ticked or {self.query_one(OptionList).highlighted or 0}
        self._submit()

    def body(self) -> ComposeResult:
        self._ticked = set(self.prompt.ticked or ())
        yield from (*super().body(), Static(id="problem"))

    def buttons(self) -> dict[str, str]:
        return {"ok": "OK", "cancel": "Cancel"}

    def on_mount(self) -> None:
        for at in range(len(self.prompt.choices)):
            self._mark(at)

    def answer(self, result: int | None) -> None:
        if result is None:
            super().answer(None)
        else:
            self._ticked ^= {result}
            self._mark(result)

    @on(Button.Pressed, "#ok")
    def _submit(self) -> None:
        self.send(self.prompt.id, sorted(self._ticked))

    def _mark(self, at: int) -> None:
        key, mark = [*self._keys[at : at + 1], ""][0], "x" if at in self._ticked else " "
        row = plain(f"{key:>2} [{mark}] {self.prompt.choices[at].label}")
        self.query_one(OptionList).replace_option_prompt_at_index(at, row)


def dialog_for(prompt: common.Prompt, send: Callable[[str, object], object]) -> Answering:
    keys = [choice.key for choice in prompt.choices]
    dialog: Answering
    if prompt.takes_text:
        dialog = _Typed(prompt.question, prompt.text, prompt.hint)
    elif keys == ["y", "n"]:
        dialog = _YesOrNo(prompt.question, prompt.choices[0].label)
    elif keys:
        free = (key for key in "123456789" + string.ascii_lowercase if key not in keys)
        dialog = (_Chosen if prompt.ticked is None else _Ticked)(
            f"{prompt.question}\n{prompt.hint}".strip(),
            [(choice.label, at) for at, choice in enumerate(prompt.choices)],
            [key or next(free, "") for key in keys],
            prompt.start or 0,
        )
    else:
        dialog = _Told(prompt.question)
    dialog.prompt, dialog.send = prompt, send
    return dialog
