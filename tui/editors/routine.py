"""The list of steps that carry a card out, and its editing."""

from collections.abc import Callable
from typing import ClassVar

from msgspec.structs import replace
from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Button, OptionList

from p2pblank.games.cards.blanks import MENU
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.describing import describe
from p2pblank.games.cards.operations import MAX_ROUTINE, Operation, Routine
from p2pblank.games.cards.suggestions import suggest
from tui.editors.steps import completed
from tui.plain import plain, toast
from tui.widgets.dialogs import Choose, Dialog

_SUGGESTION_KEYS = "12345"


class RoutineEditor(Dialog[None]):
    """Gives `on_change` the routine after every change. `show` brings in those of others."""

    HELP = """\
# Steps
Steps are the table operations that carry a card out. With them it plays itself, asking only for
what you left open, and bots can play it too. If the steps and the text disagree, the text rules.

- *A chosen player* is picked once, for all the card's steps. *Any player* is picked for one step.
- A step for *each player* is done once for each of them.
- A card that cancels may be played out of turn.
"""
    DEFAULT_CSS = """
    RoutineEditor #dialog {
        width: 74;
        OptionList { min-height: 3; max-height: 55vh; margin-top: 1; }
    }
    """
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "add", "Add", id="routine.add"),
        Binding("x,delete", "remove", "Remove", id="routine.remove"),
        Binding("u", "raise", "Move up", id="routine.raise"),
    ]

    def __init__(self, card: Card, on_change: Callable[[Routine], object]) -> None:
        super().__init__("Steps that carry this card out. It can do without any.", None)
        self._card = card
        self._on_change = on_change
        self._list = OptionList(compact=True)

    def body(self) -> ComposeResult:
        yield self._list

    def buttons(self) -> dict[str, str]:
        return {"add": "Add (a)", "raise": "Up (u)", "remove": "Remove (x)", "cancel": "Done"}

    def on_mount(self) -> None:
        self.show(self._card)

    def show(self, card: Card) -> None:
        self._card, at = card, self._list.highlighted or 0
        steps = (plain(f"{n}. {describe(step)}") for n, step in enumerate(card.routine, 1))
        self._list.set_options([*steps, plain("+ Add a step", "italic")])
        self._list.highlighted = min(at, len(card.routine))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_index == len(self._card.routine):
            self.action_add()

    @on(Button.Pressed, "#add")
    def action_add(self) -> None:
        if len(self._card.routine) >= MAX_ROUTINE:
            toast(self.app, f"A card can have at most {MAX_ROUTINE} steps.", "warning")
        elif self.is_active:
            self._add()

    @on(Button.Pressed, "#remove")
    def action_remove(self) -> None:
        steps, at = self._card.routine, self._list.highlighted or 0
        self._change(steps[:at] + steps[at + 1 :], at)

    @on(Button.Pressed, "#raise")
    def action_raise(self) -> None:
        steps, at = self._card.routine, self._list.highlighted or 0
        if 0 < at < len(steps):
            self._change((*steps[: at - 1], steps[at], steps[at - 1], *steps[at + 1 :]), at - 1)

    @work
    async def _add(self) -> None:
        likely = [step for step in suggest(self._card) if step not in self._card.routine]
        offers: dict[str, tuple[str, Operation]] = {
            key: (f"From its text: {describe(step)}", step)
            for key, step in zip(_SUGGESTION_KEYS, likely, strict=False)
        }
        offers |= {item.key: (item.label, item.operation) for item in MENU}
        step = await self.app.push_screen_wait(Choose("Do what?", [*offers.values()], [*offers]))
        if step is not None and step not in likely:
            step = await completed(self.app, step)
        if step is not None:
            self._change((*self._card.routine, step)[:MAX_ROUTINE], len(self._card.routine))

    def _change(self, routine: Routine, highlighted: int) -> None:
        self.show(replace(self._card, routine=routine))
        self._list.highlighted = highlighted
        self._list.focus()
        self._on_change(routine)
