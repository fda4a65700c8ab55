"""The dialog in which anybody changes the settings."""

from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList, Static

from p2pblank.runner import commands
from tui.lobby.desk import Desk
from tui.lobby.settings import Number, Setting, settings_of
from tui.plain import plain
from tui.shell.menu import Item, Menu
from tui.widgets.dialogs import Dialog, Prompt


class SettingsDialog(Dialog[None]):
    HELP = "# Settings\nAnybody at the table can change them, and everybody sees it at once."
    DEFAULT_CSS = """
    SettingsDialog #dialog { width: 68; }
    SettingsDialog Menu { height: auto; margin: 1 0; }
    SettingsDialog #meaning { height: 3; color: $text-muted; }
    """
    AUTO_FOCUS = "Menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "change", "Change", id="settings.change")
    ]

    def __init__(self, desk: Desk) -> None:
        super().__init__("Settings and house rules", None)
        self._desk = desk
        self._menu: Menu[Setting] = Menu()
        self._meaning = Static(id="meaning")

    def body(self) -> ComposeResult:
        yield from (self._menu, self._meaning)

    def buttons(self) -> dict[str, str]:
        return {"cancel": "Done"}

    def on_mount(self) -> None:
        self.show()

    def show(self) -> None:
        settings = settings_of(self._desk.snapshot)
        self._menu.show([(Item(each.title, each.value), each) for each in settings])
        self._explain()

    @on(OptionList.OptionHighlighted)
    def _explain(self) -> None:
        self._meaning.update(plain(self._menu.current.meaning if self._menu.current else ""))

    @on(OptionList.OptionSelected)
    def action_change(self) -> None:
        if (setting := self._menu.current) is None:
            return
        if setting.field == "game":
            self._desk.runner.send(commands.SetUp(setting.next))
        elif isinstance(number := setting.next, Number):
            prompt = Prompt(f"{setting.label}. {setting.meaning}", "", setting.value, number.read)
            self.app.push_screen(prompt, partial(self._take_typed, setting.field))
        else:
            self._set(setting.field, setting.next)

    def _take_typed(self, field: str, typed: tuple[int | None] | None) -> None:
        if typed:
            self._set(field, *typed)

    def _set(self, field: str, value: object) -> None:
        settings = self._desk.snapshot.settings
        if settings and hasattr(settings, field):  # somebody may have changed the game meanwhile
            self._desk.runner.send(commands.SetUp(replace(settings, **{field: value})))
