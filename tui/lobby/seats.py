"""Who is in."""

from textual.app import ComposeResult
from textual.containers import VerticalGroup

from p2pblank.games.contract.page.lobby import Lobby, Member
from tui.shell.menu import Item, Menu
from tui.shell.page_screen import ActionButtons
from tui.widgets.board_drawing import SOLID


class Seats(VerticalGroup):
    HELP = """\
# Players
They play in this order. Pick one to move them, let them go first, change a name or a pawn, or
remove them.

A **friend** without a laptop shares yours, behind a curtain. A **bot** runs on the laptop that
added it. Give up your seat, and you watch.
"""
    DEFAULT_CSS = "Seats Menu { height: auto; max-height: 8; } Seats .buttons { height: auto; }"

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.menu: Menu[str] = Menu(id="seats")
        self.buttons = ActionButtons(())

    def compose(self) -> ComposeResult:
        yield from (self.menu, self.buttons)

    def show(self, lobby: Lobby) -> None:
        pointed = self.menu.current
        self.menu.show([(_item(member), member.id) for member in lobby.members])
        if pointed in self.menu.values:
            self.menu.highlighted = self.menu.values.index(pointed)
        self.border_title = lobby.members_title


def _item(member: Member) -> Item:
    mark = f"{member.place or '·'} {SOLID[member.pawn] if member.pawn else ''}".strip()
    return Item(member.name, " · ".join(member.notes), mark)
