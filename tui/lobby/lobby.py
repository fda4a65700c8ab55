"""The lobby's screen."""

from operator import ge

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, Vertical, VerticalGroup, VerticalScroll
from textual.widgets import Footer, OptionList, Static

from p2pblank.games.contract.page.common import Action
from p2pblank.games.contract.page.lobby import Lobby, Supplies
from p2pblank.network import NOBODY_FOUND, firewall_advice
from tui.lobby.banner import Banner
from tui.lobby.chat import Chat
from tui.lobby.seats import Seats
from tui.lobby.supplies import SuppliesPanel
from tui.phones.phones import Phones
from tui.phones.qr_code import QrCode
from tui.plain import plain, toast
from tui.shell.frame import Frame
from tui.shell.page_screen import ActionButtons, PageScreen, offered
from tui.widgets.dialogs import Notice

ADVICE_SECONDS = 10.0
_ROOMY_HEIGHT = 30
_ROOM_FOR_THE_QR_CODE = 124, 40
_NOBODY_YET = (
    "Nobody yet? Use one Wi-Fi, or a phone's hotspot. Let Python through each firewall. "
    "Or tell them the address."
)
_KEYS = (
    ("s", "start", "Start"),
    ("r", "ready", "Ready, or not"),
    ("w", "write", "Write"),
    ("d", "bring_deck", "Bring a deck, or take one back"),
    ("c", "cards", "See the table's cards"),
    ("k", "scan", "Scan paper cards"),
    ("x", "conflicts", "Settle the deck's conflicts"),
    ("a", "starters", "Add or drop starter questions"),
    ("l", "import", "Add a list of questions"),
    ("e", "sets", "Choose the sets that you bring"),
    ("b", "add_bot", "Add a bot"),
    ("f", "add_friend", "Add a friend without a laptop"),
    ("i", "sit", "Take a seat"),
    ("o", "settings", "Settings and house rules"),
    ("v", "download", "Save the deck or your questions to a file"),
)


class LobbyScreen(Frame[None], PageScreen):
    HELP = """\
# The lobby
Say the **code** aloud: the others pick this table on their home screen, and type it. If they
cannot see the table, they type the **address** too. Friends with a phone scan the QR code,
which **Q** shows.

Write or bring what the game needs, then say that you are **ready**. Anybody can press **Start**.
The game begins as soon as nothing is lacking, and the words beside the button say what is.
"""
    DEFAULT_CSS = """
    LobbyScreen {
        align: center middle;
        #heading { dock: top; }
        #page { max-width: 150; max-height: 40; }
        #trouble { color: $text-error; text-style: bold; max-height: 3; }
        #privacy { max-height: 2; }
        #left, #right { width: 1fr; }
        #rules Static { max-height: 3; }
        #starting {
            height: 3;
            ActionButtons { height: 3; width: auto; }
            KeyButton { height: 3; width: 15; content-align: center middle; }
            KeyButton#start { text-style: bold; }
            VerticalScroll { width: 1fr; }
            Static { min-height: 3; content-align-vertical: middle; }
        }
        &.-offline Chat { display: none; }
        &.-offline Seats { height: 1fr; }
        &.-offline Seats Menu { height: 1fr; max-height: 100%; }
        &.-tall Banner { margin: 1 0; }
        &.-tall #starting { margin-bottom: 1; }
    }
    """
    AUTO_FOCUS = ""
    BINDINGS = [
        *(offered(key, name, label, f"lobby.{name}", show=False) for key, name, label in _KEYS),
        Binding("p", "players", "Players", id="lobby.players"),
        Binding("t", "talk", "Chat", id="lobby.talk"),
        Binding("q", "phones", "Phones", id="lobby.phones"),
        Binding("n", "network", "Can't connect?", id="lobby.network"),
        Binding("y", "copy", "Copy the code and address", show=False, id="lobby.copy"),
        Binding("escape", "leave", "Leave", id="lobby.leave"),
        Binding("left", "app.focus_previous", show=False, id="lobby.previous"),
        Binding("right", "app.focus_next", show=False, id="lobby.next"),
    ]

    def __init__(self, phones: Phones) -> None:
        super().__init__()
        self._phones, self._invitation = phones, ""
        self._seats, self._supplies, self._chat = Seats(), SuppliesPanel(), Chat(self._say)
        self._start = ActionButtons((), primary="start")
        self._has_waited = False

    @property
    def lobby(self) -> Lobby:
        assert self.page.lobby is not None
        return self.page.lobby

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
                        yield ActionButtons(self._offered("settings"))
                yield QrCode()
            yield Static(id="privacy", classes="words quiet")
            with HorizontalGroup(id="starting"):
                yield self._start
                yield VerticalScroll(Static(id="awaited", classes="words"), can_focus=False)
        yield Footer()

    def on_mount(self) -> None:
        self._phones.changed.subscribe(self, lambda _: self.paint())
        self.set_timer(ADVICE_SECONDS, self._advise)
        self.call_after_refresh(lambda: self.focused or self.query("#write").focus())

    def on_resize(self) -> None:
        self.paint()

    def _advise(self) -> None:
        self._has_waited = True
        self.paint()

    def paint(self) -> None:
        lobby, supplies = self.lobby, self.lobby.supplies or Supplies(title="")
        is_lonely = lobby.is_alone and self._has_waited
        is_roomy = self.size.height >= _ROOMY_HEIGHT or (is_lonely and len(lobby.members) < 3)
        self.head(lobby.heading)
        reach, code = self._phones.reach, self.query_one(QrCode)
        self.query_one(Banner).show(
            lobby.code, lobby.address, reach.address, large_address=is_roomy
        )
        code.display = bool(reach.url) and all(map(ge, self.size, _ROOM_FOR_THE_QR_CODE))
        if code.display and reach.url != self._invitation:
            self._invitation = reach.url
            code.show(reach.url)
        told = {"#trouble": lobby.trouble, "#privacy": lobby.privacy, "#rules Static": lobby.rules}
        for place, words in (told | {"#awaited": self.page.headline}).items():
            self.query_one(place, Static).update(plain(words))
            self.query_one(place).display = bool(words)
        self.set_class(not lobby.is_networked, "-offline")
        self._seats.show(lobby)
        self._seats.buttons.show(self._offered("add_bot", "add_friend", "sit"))
        self._supplies.show(supplies, self._offered(*supplies.actions))
        self._start.show(self._offered("start", "ready"))
        advice = "Tell your friends the code." if lobby.is_alone else ""
        self._chat.show(self.page.story, _NOBODY_YET if is_lonely else advice)

    def _offered(self, *names: str) -> list[Action]:
        offers = self.offers
        return [offers[name] for name in names if name in offers]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("talk", "network", "copy", "phones"):
            return self.lobby.is_networked
        return super().check_action(action, parameters)

    @on(OptionList.OptionSelected)
    def _pick_member(self) -> None:
        self.act("seat", self._seats.menu.current)

    def _say(self, words: str) -> bool:
        toasts = self.page.toasts
        self.act("say", words)
        return self.page.toasts == toasts

    def action_players(self) -> None:
        self._seats.menu.focus()

    def action_talk(self) -> None:
        self.set_focus(self._chat.field)  # at once, or the next key could be taken for an action

    async def action_phones(self) -> None:
        await self.app.run_action("phones")

    def action_network(self) -> None:
        advice = (NOBODY_FOUND, firewall_advice(), self._phones.reach.advice)
        self.app.push_screen(Notice("\n\n".join(filter(None, advice))))

    def action_copy(self) -> None:
        lobby = self.lobby
        self.app.copy_to_clipboard(f"p2pblank join {lobby.code} --address {lobby.address}")
        toast(self.app, "Copied, as the command that joins this table.")

    def action_leave(self) -> None:
        if self.focused is self._chat.field:
            self.focus_next()
        else:
            self.act("leave")
