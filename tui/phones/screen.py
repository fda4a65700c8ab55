"""The QR code, on a screen of its own, beside those who have come in by it."""

from typing import Literal

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, Vertical, VerticalScroll
from textual.widgets import Footer, Static

from p2pblank.web.reach import STAY_ON_THE_WIFI, GuestInfo, Reach
from tui.phones.launching import open_in_browser
from tui.phones.phones import Phones
from tui.phones.qr_code import QrCode
from tui.plain import plain
from tui.shell.frame import Frame
from tui.shell.menu import Item, KeyButton, Menu
from tui.widgets.dialogs import Confirm, Notice

Showing = Literal["invitation", "table", "own_phone"]

_HEADINGS: dict[Showing, str] = {
    "invitation": "Play from a phone",
    "table": "Show the table on a big screen",
    "own_phone": "Play your seat from your own phone",
}
_ROLES = {"player": "plays", "watcher": "watches", "screen": "shows the table", "owner": ""}


class PhonesScreen(Frame[None]):
    DEFAULT_CSS = """
    PhonesScreen {
        #both { align: center middle; }
        #beside { max-width: 60; max-height: 22; padding: 0 1 0 2; }
        #words { height: auto; max-height: 14; }
        #knock { margin-top: 1; color: $text-warning; text-style: bold; }
        #answers { padding-left: 0; }
        #guests { margin-top: 1; height: 1fr; min-height: 3; }
    }
    """
    BINDINGS = [
        Binding("escape", "back", "Back", id="phones.back"),
        Binding("y", "let_in", "Let in", show=False, id="phones.let_in"),
        Binding("n", "turn_away", "Turn away", show=False, id="phones.turn_away"),
        Binding("t", "show('table')", "Big screen", id="phones.table"),
        Binding("m", "show('own_phone')", "My phone", id="phones.own_phone"),
        Binding("enter", "open_table", "Open it here", priority=True, id="phones.open_table"),
        Binding("a", "next_address", "Address", id="phones.address"),
        Binding("x", "remove", "Remove", id="phones.remove"),
        Binding("h", "advise", "Trouble?", id="phones.advice"),
    ]

    def __init__(self, phones: Phones) -> None:
        super().__init__()
        self._phones, self._hosting = phones, phones.hosting
        self._reach = phones.reach
        self._showing: Showing = "invitation"
        self._guests: Menu[GuestInfo] = Menu(id="guests")

    def compose(self) -> ComposeResult:
        yield Static(id="heading")
        with Horizontal(id="both"):
            yield QrCode()
            with Vertical(id="beside"):
                yield VerticalScroll(Static(id="how"), id="words", can_focus=False)
                yield Static(id="knock")
                with HorizontalGroup(id="answers", classes="buttons"):
                    yield KeyButton("Let in", "let_in", primary=True)
                    yield KeyButton("Turn away", "turn_away")
                yield self._guests
        yield Footer(show_command_palette=False, compact=True)

    def on_mount(self) -> None:
        self._phones.changed.subscribe(self, self._take)
        self._take(self._phones.reach)

    def on_unmount(self) -> None:
        self._hosting.offer_own_seat(False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        reach = self._reach
        return {
            "let_in": bool(reach.knocks),
            "turn_away": bool(reach.knocks),
            "show": bool(reach.table_url if parameters == ("table",) else reach.url),
            "open_table": self._showing == "table",
            "next_address": len(reach.hosts) > 1,
            "remove": bool(reach.guests),
            "advise": bool(reach.url),
        }.get(action, True)

    def action_back(self) -> None:
        if self._showing != "invitation":
            self.action_show("invitation")
        elif self.is_active:
            self.dismiss()

    def action_show(self, showing: Showing) -> None:
        self._showing = "invitation" if showing == self._showing else showing
        self._hosting.offer_own_seat(self._showing == "own_phone")
        self._take(self._reach)

    def action_let_in(self) -> None:
        self._hosting.answer(self._reach.knocks[0].number, lets_in=True)

    def action_turn_away(self) -> None:
        self._hosting.answer(self._reach.knocks[0].number, lets_in=False)

    async def action_open_table(self) -> None:
        await open_in_browser(self.app, self._reach.table_url)

    def action_next_address(self) -> None:
        hosts = list(self._reach.hosts)
        self._hosting.use(hosts[(hosts.index(self._reach.host) + 1) % len(hosts)])

    def action_remove(self) -> None:
        if guest := self._guests.current:
            words = f"Remove {_name(guest)}? They are shut out, and the QR code changes."
            self.app.push_screen(
                Confirm(words, "Remove"),
                lambda yes: self._hosting.remove(guest.number) if yes else None,
            )

    def action_advise(self) -> None:
        self.app.push_screen(Notice(self._reach.advice))

    def _take(self, reach: Reach) -> None:
        if self._reach.own_phone_url and not reach.own_phone_url and self._showing == "own_phone":
            self._showing = "invitation"  # it has been used
        self._reach = reach
        url, words = self._code()
        self.head(_HEADINGS[self._showing])
        self.query_one(QrCode).show(url if reach.url else "")
        self.query_one("#how", Static).update(words)
        self.query_one("#knock", Static).update(
            plain("".join(k.question for k in reach.knocks[:1]))
        )
        for part in self.query("#knock, #answers"):
            part.display = bool(reach.knocks)
        self._guests.show([(Item(_name(guest), _note(guest)), guest) for guest in reach.guests])
        self._guests.focus()
        self.refresh_bindings()

    def _code(self) -> tuple[str, Text]:
        reach = self._reach
        if self._showing == "own_phone":
            words = "Scan this yourself. It opens your seat, with your hand, and works once."
            return reach.own_phone_url, Text(words)
        if self._showing == "table":
            words = "Scan this with a tablet, or press Enter to open it in this laptop's browser."
            typed = f" On a television, type {reach.address}, and let it in here."
            return reach.table_url, Text(f"{words}{typed * bool(reach.url)} It shows no secret.")
        if not reach.url:
            return "", plain(reach.trouble)
        adapter = reach.hosts.get(reach.host)
        return reach.url, Text.assemble(
            "Join this laptop's Wi-Fi, point your camera here, and type your name. Or go to\n\n",
            (reach.address, "bold"),
            plain(f" ({adapter})" if adapter and len(reach.hosts) > 1 else ""),
            "\n\n",
            plain(reach.trouble or STAY_ON_THE_WIFI),
        )


def _name(guest: GuestInfo) -> str:
    return "Your own phone" if guest.role == "owner" else guest.name


def _note(guest: GuestInfo) -> str:
    return _ROLES[guest.role] if guest.is_connected else "asleep"
