"""The home screen. All that it leads to is imported only when it is chosen."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Footer, OptionList, Static

from p2pblank.text import checked_name
from tui.home.home_app import HomeApp
from tui.home.tables import Tables
from tui.home.welcome import MOTTO, TITLE
from tui.plain import plain_line
from tui.shell.frame import Frame
from tui.shell.large_type import LargeType
from tui.shell.menu import Item, Menu, key_for
from tui.widgets.dialogs import Prompt

if TYPE_CHECKING:
    from tui.home.ways import Ways

_MENU = [
    Binding(key, action, label, show=False, id=f"home.{action.removeprefix('app.')}")
    for key, action, label in (
        ("h", "host", "Host a table"),
        ("j", "join", "Join or watch, by code"),
        ("b", "bots", "Play against bots"),
        ("o", "one_laptop", "Everybody on this laptop"),
        ("d", "decks", "Decks"),
        ("q", "questions", "Questions"),
        ("p", "past", "Past games, standings"),
        ("k", "backup", "Backup and profile"),
        ("r", "app.rules", "Rules"),
        ("n", "rename", "Change your name"),
        ("t", "app.change_theme", "Theme"),
        ("x", "app.quit", "Quit"),
    )
]


class HomeScreen(Frame[None]):
    HELP = """\
# Home
One of you **hosts** a table. It appears on the other laptops on the same Wi-Fi, and they **join**
with the code on your screen. No internet is needed, and once all are in, no laptop is special.

- A game that you left unfinished is listed first, with your seat and your hand.
- Friends without a laptop can share yours, at any table.
- Cards and questions can be written days ahead, under **Decks** and **Questions**.
"""
    DEFAULT_CSS = """
    HomeScreen {
        align: center middle;
        #page { max-width: 110; max-height: 28; padding: 1 1 0 1; }
        LargeType { color: $text-accent; }
        #motto { text-align: center; margin: 1 0; }
        #choices { width: 34; }
        #menu { height: 1fr; }
        .panel { padding-top: 1; }
        Tables { width: 1fr; }
        &.-passing-through Horizontal { visibility: hidden; }
    }
    """
    AUTO_FOCUS = "#menu"
    BINDINGS = [
        *_MENU,
        Binding("left", "app.focus('tables')", show=False, priority=True, id="home.left"),
        Binding("right", "app.focus('menu')", show=False, priority=True, id="home.right"),
    ]

    def __init__(self, app: HomeApp) -> None:
        super().__init__(id="_default")
        self._shell = app
        self.tables = Tables(app.profile, app.interface)
        self._menu: Menu[str] = Menu(id="menu")
        self._has_moved = False

    def compose(self) -> ComposeResult:
        with Vertical(id="page"):
            yield LargeType(TITLE)
            yield Static(MOTTO, id="motto", classes="quiet")
            with Horizontal():
                yield self.tables
                yield Vertical(self._menu, id="choices", classes="panel")
        yield Footer()

    def on_mount(self) -> None:
        self.bindings_updated_signal.subscribe(self, lambda _: self._list())
        self._list()
        self.greet()

    def _list(self) -> None:
        self._menu.show(
            [(Item(b.description, mark=f"{key_for(self, b.action)} "), b.action) for b in _MENU]
        )

    def greet(self) -> None:
        name = self._shell.player
        self.query_one("#choices").border_title = plain_line(name and f"Hello, {name}")

    def attended(self) -> None:
        self.greet()
        self._has_moved = False
        self.tables.look()

    def on_tables_changed(self) -> None:
        if not self.tables.menu.values:
            self.set_focus(self._menu)
        elif not (self._has_moved or self._menu.highlighted):
            self.set_focus(self.tables.menu)

    def on_key(self, event: events.Key) -> None:
        self._has_moved = True
        if event.key in set("123456789"):
            self._go_to_table(int(event.key) - 1)

    @on(OptionList.OptionSelected)
    async def _chosen(self, event: OptionList.OptionSelected) -> None:
        if event.option_list is self._menu:
            await self.run_action(self._menu.values[event.option_index])
        else:
            self._go_to_table(event.option_index)

    def _go_to_table(self, index: int) -> None:
        if index < len(tables := self.tables.menu.values):  # it may have gone meanwhile
            self._go(lambda ways: ways.sit_at(tables[index]))

    def action_host(self) -> None:
        self._go(lambda ways: ways.host())

    def action_one_laptop(self) -> None:
        self._go(lambda ways: ways.host(offline=True))

    def action_join(self) -> None:
        self._go(lambda ways: ways.join())

    def action_bots(self) -> None:
        self._go(lambda ways: ways.play_bots())

    def action_decks(self) -> None:
        self._go(lambda ways: ways.decks())

    def action_questions(self) -> None:
        self._go(lambda ways: ways.questions())

    def action_past(self) -> None:
        self._go(lambda ways: ways.past_games())

    def action_backup(self) -> None:
        self._go(lambda ways: ways.backup())

    def action_rename(self) -> None:
        def rename(name: str | None) -> None:
            if name:
                self._shell.rename(name)

        prompt = Prompt("What do your friends call you?", self._shell.player, check=checked_name)
        self.app.push_screen(prompt, rename)

    def _go(self, errand: Callable[["Ways"], Awaitable[None]]) -> None:
        async def go() -> None:
            self.tables.rest()
            library = await self._shell.library()
            from tui.home.ways import Ways

            await errand(Ways(self._shell, self.app, library))

        self.attend_to(go)
