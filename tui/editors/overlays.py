"""Keeps the screens that lie over a stage in step with a page's form and prompt."""

from contextvars import copy_context
from typing import Any

from textual.app import App
from textual.screen import Screen

from p2pblank.games.contract.page import Page
from tui.editors.card import CardEditor, DeckCardEditor
from tui.editors.form import FormScreen
from tui.editors.lists import RoutineEditor, SettingsDialog, TableDeck
from tui.editors.picture import PictureEditor
from tui.editors.prompts import Answering, dialog_for
from tui.editors.question import QuestionEditor
from tui.plain import toast
from tui.shell.page_screen import Act, PageScreen

_LAYOUTS: dict[str, type[PageScreen]] = {
    "question": QuestionEditor,
    "settings": SettingsDialog,
    "steps": RoutineEditor,
    "deck": TableDeck,
}


class Overlays:
    """It changes screens at once, so that the next key goes to the right one."""

    def __init__(self, app: App[Any], act: Act) -> None:
        self._app, self._act = app, act
        self._forms: dict[object, PageScreen] = {}
        """A form that another was opened from stays underneath, as its player left it."""
        self._dialog: Answering | None = None
        self._toasted = 0
        self._in_the_app = copy_context()
        """A browser's acts come from outside Textual, whose screens look for their app in it."""

    def show(self, page: Page, under: PageScreen | None = None) -> None:
        """`under` is the stage's own screen, which is left alone while a form covers it."""
        self._in_the_app.copy().run(self._show, page)
        if under and not page.form:
            self._in_the_app.copy().run(under.show, page)

    def _show(self, page: Page) -> None:
        for each in page.toasts:
            if each.number > self._toasted:
                self._toasted = each.number
                toast(self._app, each.words, "warning" if each.tone else "information")
        prompt = page.prompt if page.form or page.stage != "game" else None  # a game has its menu
        if self._dialog and (prompt is None or prompt.id != self._dialog.prompt.id):
            self._close(self._dialog)
        self._show_form(page)
        if self._dialog not in self._app.screen_stack:
            if prompt:
                self._dialog = dialog_for(prompt, lambda id, value: self._act(id, value, None))
                self._app.push_screen(self._dialog)
        elif self._dialog and prompt:
            self._dialog.show(prompt)

    def _show_form(self, page: Page) -> None:
        stack = self._app.screen_stack
        self._forms = {key: screen for key, screen in self._forms.items() if screen in stack}
        key = layout = _layout(page)
        if page.form and layout is FormScreen:
            key = tuple(field.id for field in page.form.fields)  # type: ignore[assignment]
        keys = list(self._forms)
        stale = keys[keys.index(key) + 1 :] if key in keys else [] if key else keys
        if stale:
            self._close(self._forms[stale[0]])
        if key in keys:
            self._forms[key].show(page)
        elif layout:
            self._forms[key] = layout().showing(page, self._act)
            self._app.push_screen(self._forms[key])

    def _close(self, screen: Screen[Any]) -> None:
        while screen in self._app.screen_stack:
            self._app.pop_screen()


def _layout(page: Page) -> type[PageScreen] | None:
    offers = {action.id for action in page.actions}
    if page.form is None:
        return None
    if page.form.kind == "card":
        return DeckCardEditor if "next" in offers else CardEditor
    return PictureEditor if "paint" in offers else _LAYOUTS.get(page.form.kind, FormScreen)
