"""The lobby's screen, which lays out its panels and hands each key to one of them."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, HorizontalGroup, Vertical, VerticalGroup
from textual.widgets import Footer, Static

from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.network import NOBODY_FOUND, firewall_advice
from p2pblank.runner import commands
from p2pblank.runner.news import Status
from p2pblank.table import MemberInfo, SeatInfo, Snapshot
from p2pblank.text import checked_name
from tui.lobby.banner import Banner
from tui.lobby.chat import Chat
from tui.lobby.deck import TableDeck
from tui.lobby.desk import Desk
from tui.lobby.seats import Seats
from tui.lobby.settings import in_short
from tui.lobby.settings_dialog import SettingsDialog
from tui.lobby.starting import StartRow
from tui.lobby.supplies import Supplies
from tui.plain import plain, toast
from tui.shell.frame import Frame
from tui.shell.menu import KeyButton
from tui.widgets.dialogs import Confirm, Notice, Prompt

ADVICE_SECONDS = 10.0
_ROOMY_HEIGHT = 30
_NOBODY_YET = (
    "Nobody yet? Use one Wi-Fi, or a phone's hotspot. Let Python through each firewall. "
    "Or tell them the address."
)


def _key(key: str, action: str, label: str, *, show: bool = False) -> Binding:
    return Binding(key, action, label, show=show, id=f"lobby.{action}")


class LobbyScreen(Frame[None]):
    HELP = """\
# The lobby
Say the **code** aloud: the others pick this table on their home screen, and type it. If they
cannot see the table, they type the **address** too.

Write or bring what the game needs, then say that you are **ready**. Anybody can press **Start**.
The game begins as soon as nothing is lacking, and the words beside the button say what is.
"""
    DEFAULT_CSS = """
    LobbyScreen {
        align: center middle;
        #heading { dock: top; }
        #page { max-width: 150; max-height: 40; }
        #trouble { color: $text-error; text-style: bold; max-height: 3; }
        #left, #right { width: 1fr; }
        #rules Static { max-height: 3; }
        &.-offline Chat { display: none; }
        &.-offline Seats { height: 1fr; }
        &.-offline Seats Menu { height: 1fr; max-height: 100%; }
        &.-tall Banner { margin: 1 0; }
        &.-tall StartRow { margin-bottom: 1; }
    }
    """
    AUTO_FOCUS = "#write"
    BINDINGS: ClassVar[list[BindingType]] = [
        _key("s", "start", "Start"),
        _key("r", "ready", "Ready, or not"),
        _key("w", "write", "Write"),
        _key("d", "bring_deck", "Bring a deck"),
        _key("c", "cards", "See the table's cards"),
        _key("a", "starters", "Add or drop starter questions"),
        _key("b", "add_bot", "Add a bot"),
        _key("f", "add_friend", "Add a friend without a laptop"),
        _key("i", "sit", "Take a seat"),
        _key("o", "settings", "Settings and house rules"),
        _key("p", "players", "Players", show=True),
        _key("t", "talk", "Chat", show=True),
        _key("n", "network", "Can't connect?", show=True),
        _key("y", "copy", "Copy the code and address"),
        _key("escape", "leave", "Leave", show=True),
        Binding("left", "app.focus_previous", show=False, id="lobby.previous"),
        Binding("right", "app.focus_next", show=False, id="lobby.next"),
    ]

    def __init__(self, desk: Desk, leave: Callable[[], object]) -> None:
        super().__init__()
        self._desk, self._runner, self._leave = desk, desk.runner, leave
        self._seats, self._supplies, self._start = Seats(desk), Supplies(desk), StartRow(desk)
        self._chat = Chat(lambda text: self._runner.send(commands.Chat(desk.name, text)))
        self._has_waited = False
        self._people: list[str] = []
        self._allowed: dict[str, bool] = {}

    def compose(self) -> ComposeResult:
        yield Static(id="heading")
        with Vertical(id="page"):
            yield Banner()
            yield Static(id="trouble", classes="words")
            with Horizontal():
                yield Vertical(self._seats, self._chat, id="left")
                with Vertical(id="right"):
                    yield self._supplies
                    with VerticalGroup(id="rules", classes="panel") as rules:
                        rules.border_title = "How you play"
                        yield Static(classes="words")
                        yield HorizontalGroup(KeyButton("Settings", "settings"), classes="buttons")
            yield self._start
        yield Footer()

    def on_mount(self) -> None:
        self.set_timer(ADVICE_SECONDS, self._advise)
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def on_screen_resume(self) -> None:
        self._draw()

    def _advise(self) -> None:
        self._has_waited = True
        self._draw()

    def show_status(self, status: Status) -> None:
        self._draw()

    def show(self, snapshot: Snapshot) -> None:
        people = [seat.name for seat in snapshot.seats if not seat.bot]
        if people != self._people:
            self._people = people
            self._runner.send(commands.Restock())  # what is brought depends on who will be there
        if snapshot.lobby.failure:
            self._start.has_pressed_start = False
        if self.is_current:  # not under an editor, whose every letter is a snapshot
            self._draw()
        for screen in self.app.screen_stack:
            if isinstance(screen, SettingsDialog | TableDeck) and screen.is_mounted:
                screen.show()

    def _draw(self) -> None:
        snapshot, status = self._desk.snapshot, self._desk.status
        everybody: list[SeatInfo | MemberInfo] = [*snapshot.seats, *snapshot.spectators]
        is_alone = bool(status.code) and all(one.mine for one in everybody)
        is_lonely = is_alone and self._has_waited
        is_roomy = self.size.height >= _ROOMY_HEIGHT or (is_lonely and len(everybody) < 3)
        self.head(f"{snapshot.title} · {'lobby' if status.code else 'everybody on this laptop'}")
        self.query_one(Banner).show(status, large_address=is_roomy)
        trouble = self.query_one("#trouble", Static)
        trouble.update(plain(words := " ".join((status.trouble, *snapshot.warnings)).strip()))
        trouble.display = bool(words)
        self.set_class(not status.code, "-offline")
        self._seats.show()
        self._supplies.show()
        self._start.show()
        advice = "Tell your friends the code." if is_alone else ""
        self._chat.show(snapshot.lines, _NOBODY_YET if is_lonely else advice)
        self.query_one("#rules Static", Static).update(plain(in_short(snapshot)))
        if (allowed := self._what_is_allowed()) != self._allowed:  # the footer is slow to redraw
            self._allowed = allowed
            for button in self.query(KeyButton):
                button.display = allowed.get(button.id or "", True)
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._allowed.get(action, True)

    def _what_is_allowed(self) -> dict[str, bool]:
        desk, has_room = self._desk, self._desk.snapshot.has_room
        is_quiz = isinstance(desk.snapshot.settings, QuestionsSettings)
        has_seat = any(seat.mine for seat in desk.snapshot.seats)
        is_networked = bool(desk.status.code)
        return {
            "bring_deck": not is_quiz,
            "cards": not is_quiz,
            "starters": is_quiz,
            "add_bot": has_room,
            "add_friend": has_room,
            "sit": has_room and all(seat.number for seat in desk.people),
            "ready": has_seat and (is_networked or self._start.has_pressed_start),
            "talk": is_networked,
            "network": is_networked,
            "copy": is_networked,
        }

    def attended(self) -> None:
        self._draw()

    def action_start(self) -> None:
        self.attend_to(self._start.start)

    def action_ready(self) -> None:
        self.attend_to(self._start.toggle_ready)

    def action_write(self) -> None:
        self.attend_to(self._desk.write)

    def action_bring_deck(self) -> None:
        self.attend_to(self._desk.bring_deck)

    def action_cards(self) -> None:
        self.app.push_screen(TableDeck(self._desk))

    def action_settings(self) -> None:
        self.app.push_screen(SettingsDialog(self._desk))

    def action_starters(self) -> None:
        self._desk.use_starter_questions(not self._desk.uses_starter_questions)
        self._draw()

    def action_add_bot(self) -> None:
        self._runner.send(commands.AddBot())

    def action_add_friend(self) -> None:
        prompt = Prompt("Who shares this laptop with you?", "", "Their name", checked_name)
        self.app.push_screen(
            prompt, lambda name: self._runner.send(commands.AddGuest(name)) if name else None
        )

    def action_sit(self) -> None:
        self._runner.send(commands.TakeSeat())

    def action_players(self) -> None:
        self._seats.menu.focus()

    def action_talk(self) -> None:
        self._chat.field.focus()

    def action_network(self) -> None:
        self.app.push_screen(Notice(f"{NOBODY_FOUND}\n\n{firewall_advice()}"))

    def action_copy(self) -> None:
        status = self._desk.status
        self.app.copy_to_clipboard(f"p2pblank join {status.code} --address {status.address}")
        toast(self.app, "Copied, as the command that joins this table.")

    def action_leave(self) -> None:
        if self.focused is self._chat.field:
            self.focus_next()
        else:
            self.attend_to(self._ask_to_leave)

    async def _ask_to_leave(self) -> None:
        if await self.app.push_screen_wait(Confirm("Leave? What you wrote is kept.", "Leave")):
            self._leave()
