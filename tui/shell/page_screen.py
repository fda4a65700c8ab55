"""A screen that draws a page outside the game itself, and the buttons for that page's actions."""

from collections.abc import Callable, Iterable
from typing import Any, Self

from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.screen import Screen

from p2pblank.games.contract.page import Page
from p2pblank.games.contract.page.common import Action
from p2pblank.games.contract.page.form import Form
from tui.shell.menu import KeyButton

Act = Callable[[str, object, int | None], Page]
"""Takes an id, a value and the page's `seen`, and returns the page after it."""


def offered(keys: str, name: str, label: str, id: str, **more: Any) -> Binding:
    """A key that works while the page has the action with this name."""
    return Binding(keys, f"offer('{name}')", label, id=id, **more)


class PageScreen(Screen[None]):
    page = Page()
    _is_laid = False

    def showing(self, page: Page, act: Act) -> Self:
        self.page, self._act = page, act
        return self

    @property
    def form(self) -> Form:
        assert self.page.form is not None
        return self.page.form

    @property
    def offers(self) -> dict[str, Action]:
        return {action.id: action for action in self.page.actions}

    def paint(self) -> None:
        raise NotImplementedError

    def show(self, page: Page) -> None:
        had, self.page = self.offers.keys(), page
        if self._is_laid:
            self.paint()
            if had != self.offers.keys():  # the footer is slow to redraw
                self.refresh_bindings()

    def act(self, id: str, value: object = None) -> None:
        if self in self.app.screen_stack:  # a key may outlast its screen
            self._act(id, value, None)

    def on_mount(self) -> None:
        self._is_laid = True
        self.paint()

    def on_unmount(self) -> None:
        self._is_laid = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "offer" or parameters[0] in self.offers

    async def action_offer(self, name: str) -> None:
        if self.is_active:
            self.act(name)


class ActionButtons(HorizontalGroup):
    """A button stays the same widget for as long as it is wanted, and so keeps the focus."""

    def __init__(self, actions: Iterable[Action], *, primary: str = "", id: str | None = None):
        self._primary = primary
        self._buttons = {action.id: self._button(action) for action in actions}
        super().__init__(*self._buttons.values(), id=id, classes="buttons")

    def show(self, actions: Iterable[Action]) -> None:
        wanted = {action.id: action for action in actions}
        following: KeyButton | None = None
        for id, action in reversed(wanted.items()):
            if id in self._buttons:
                self._buttons[id].say(action.label)
            else:
                self._buttons[id] = self._button(action)
                self.mount(self._buttons[id], before=following)
            following = self._buttons[id]
        for id, button in self._buttons.items():
            button.display = id in wanted
        self.display = bool(wanted)

    def _button(self, action: Action) -> KeyButton:
        is_primary = action.id == self._primary
        return KeyButton(action.label, f"offer('{action.id}')", primary=is_primary, id=action.id)
