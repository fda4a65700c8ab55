"""Help on whatever has the focus, and the rules of both games."""

from pathlib import Path
from typing import Any

from rich.table import Table
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalScroll
from textual.screen import Screen
from textual.widgets import Footer, Static

from p2pblank.manual import rules_of
from tui.plain import plain
from tui.shell.actions import working
from tui.shell.frame import Frame
from tui.shell.menu import KeyButton
from tui.shell.prose import Prose

_GAMES = {"cards": "1,000 Blank Cards", "questions": "1,000 Blank White Questions"}


class _Reading(Frame[None]):
    DEFAULT_CSS = """
    _Reading {
        VerticalScroll { align-horizontal: center; }
        VerticalScroll > Static { max-width: 100; padding: 1 2 0 2; }
    }
    """
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS = [Binding("escape", "back", "Back", id="help.back")]

    def action_back(self) -> None:
        if self.is_active:
            self.dismiss()


class HelpScreen(_Reading):
    BINDINGS = [Binding("r", "app.rules", "Rules", id="help.rules")]

    def __init__(self, about: Screen[Any], keys_path: Path) -> None:
        super().__init__()
        self._keys_path = keys_path
        nodes = (about.focused or about).ancestors_with_self
        self._texts = list(
            dict.fromkeys(text for node in nodes if (text := getattr(node, "HELP", "")))
        )
        self._keys = Table.grid(padding=(0, 2))
        for active in working(about):
            binding = active.binding
            self._keys.add_row(
                plain(about.app.get_key_display(binding), "bold"),
                plain(binding.tooltip or binding.description),
                plain(binding.id or "", "dim"),
            )

    def compose(self) -> ComposeResult:
        yield Static("Help", id="heading")
        with VerticalScroll():
            yield Static(Prose("\n\n".join((*self._texts, "# The keys that work now"))))
            yield Static(self._keys)
            where = f'To move a key, write a line such as app.help = "f2" in {self._keys_path}'
            yield Static(plain(where), classes="quiet")
        yield Footer()


class RulesScreen(_Reading):
    DEFAULT_CSS = "RulesScreen .buttons { margin-top: 1; align-horizontal: center; }"
    BINDINGS = [
        Binding("c", "cards", "Cards", id="rules.cards"),
        Binding("q", "questions", "Questions", id="rules.questions"),
    ]

    def __init__(self, game: str) -> None:
        super().__init__()
        self._game = game

    def compose(self) -> ComposeResult:
        yield Static("Rules", id="heading")
        yield HorizontalGroup(
            *(KeyButton(title, game) for game, title in _GAMES.items()), classes="buttons"
        )
        yield VerticalScroll(Static(Prose(rules_of(self._game)), id="page"))
        yield Footer()

    def action_cards(self) -> None:
        self._open("cards")

    def action_questions(self) -> None:
        self._open("questions")

    def _open(self, game: str) -> None:
        self.query_one("#page", Static).update(Prose(rules_of(game)))
        self.query_one(VerticalScroll).focus().scroll_home(animate=False)
