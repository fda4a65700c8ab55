"""Who is in, and what can be done about each of them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace
from textual import on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import OptionList

from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.games.questions.spiral import SHAPES, Shape
from p2pblank.runner import commands
from p2pblank.table import MemberInfo, SeatInfo
from p2pblank.text import checked_name
from tui.lobby.desk import Desk
from tui.shell.menu import Item, KeyButton, Menu
from tui.widgets.board_drawing import SOLID
from tui.widgets.dialogs import Choose, Prompt

Deed = tuple[str, Callable[[], object]]


class Seats(VerticalGroup):
    HELP = """\
# Players
They play in this order. Pick one to move them, let them go first, change a name or a pawn, or
remove them.

A **friend** without a laptop shares yours, behind a curtain. A **bot** runs on the laptop that
added it. Give up your seat, and you watch.
"""
    DEFAULT_CSS = "Seats Menu { height: auto; max-height: 8; } Seats .buttons { height: auto; }"

    def __init__(self, desk: Desk) -> None:
        super().__init__(classes="panel")
        self._desk, self._runner = desk, desk.runner
        self.menu: Menu[SeatInfo | MemberInfo] = Menu(id="seats")

    def compose(self) -> ComposeResult:
        yield self.menu
        with HorizontalGroup(classes="buttons"):
            yield KeyButton("Add bot", "add_bot")
            yield KeyButton("Add friend", "add_friend")
            yield KeyButton("Sit", "sit")

    def show(self) -> None:
        snapshot, pawns = self._desk.snapshot, self._pawns()
        is_shared = bool(self._desk.status.code)
        first = snapshot.settings and snapshot.settings.first
        rows: list[tuple[Item, SeatInfo | MemberInfo]] = []
        for place, seat in enumerate(snapshot.seats, 1):
            mark = f"{place} {SOLID[pawns[seat.name]]}" if seat.name in pawns else f"{place}"
            notes = (
                _role(seat),
                "starts" if seat.name == first else "",
                _state(seat) if is_shared else "",
            )
            rows.append((Item(seat.name, " · ".join(filter(None, notes)), mark), seat))
        for member in snapshot.spectators:
            note = "you watch" if member.mine else "watching" if member.online else "offline"
            rows.append((Item(member.name, note, "·"), member))
        self.menu.show(rows)
        most = f" of {snapshot.max_seats}" if snapshot.settings else ""
        watching = f", {len(snapshot.spectators)} watching" if snapshot.spectators else ""
        self.border_title = f"Players: {len(snapshot.seats)}{most}{watching}"

    def _pawns(self) -> dict[str, Shape]:
        snapshot = self._desk.snapshot
        if not isinstance(snapshot.settings, QuestionsSettings):
            return {}
        return snapshot.settings.pawns_for([seat.name for seat in snapshot.seats])

    @on(OptionList.OptionSelected)
    def _offer(self, event: OptionList.OptionSelected) -> None:
        one = self.menu.values[event.option_index]
        deeds = list(self._for_seat(one)) if isinstance(one, SeatInfo) else []
        if not one.mine:

            def remove(*, barred: bool) -> None:
                self._runner.send(commands.Remove(one.member, barred))

            deeds.append(("Remove their laptop from this table", partial(remove, barred=True)))
            if not one.online:
                deeds.append(("Start without them; they may return", partial(remove, barred=False)))
        elif isinstance(one, MemberInfo):
            deeds.append(("Take a seat", lambda: self._runner.send(commands.TakeSeat())))

        def do(deed: Callable[[], object] | None) -> None:
            if deed:
                deed()

        self.app.push_screen(Choose(one.name, deeds), do)

    def _for_seat(self, seat: SeatInfo) -> Iterator[Deed]:
        seats, settings = self._desk.snapshot.seats, self._desk.snapshot.settings
        if seat.mine:
            yield "Change name", partial(self._ask_name, seat)
            if seat.name in self._pawns():
                yield "Choose a pawn", partial(self._ask_pawn, seat)
        if settings and settings.first == seat.name:
            yield "Let the dice pick who goes first", partial(self._set, first=None)
        else:
            yield "Go first", partial(self._set, first=seat.name)
        if seat != seats[0]:
            yield "Move up", partial(self._move, seat, -1)
        if seat != seats[-1]:
            yield "Move down", partial(self._move, seat, 1)
        if seat.mine:
            words = "Remove" if seat.number else "Give up your seat, and watch"
            yield words, partial(self._runner.send, commands.GiveUpSeat(seat.number))

    def _set(self, **changes: Any) -> None:
        if settings := self._desk.snapshot.settings:
            self._runner.send(commands.SetUp(replace(settings, **changes)))

    def _move(self, seat: SeatInfo, by: int) -> None:
        seats = list(self._desk.snapshot.seats)
        if seat.name in (names := [each.name for each in seats]):
            at = names.index(seat.name)
            seats.insert(to := min(max(at + by, 0), len(seats) - 1), seats.pop(at))
            self._runner.send(commands.OrderSeats(seats))
            self.menu.highlighted = to

    def _ask_name(self, seat: SeatInfo) -> None:
        def rename(name: str | None) -> None:
            if not name:
                return
            settings, pawns = self._desk.snapshot.settings, self._pawns()
            self._desk.rename(seat, name)
            # The settings know players by name.
            kept: dict[str, Any] = (
                {"first": name} if settings and settings.first == seat.name else {}
            )
            if seat.name in pawns:
                kept["pawns"] = {name if n == seat.name else n: p for n, p in pawns.items()}
            if kept:
                self._set(**kept)

        self.app.push_screen(Prompt("The new name", seat.name, check=checked_name), rename)

    def _ask_pawn(self, seat: SeatInfo) -> None:
        def take(shape: Shape | None) -> None:
            pawns = self._pawns()
            if shape and seat.name in pawns:
                swapped = {n: pawns[seat.name] for n, theirs in pawns.items() if theirs == shape}
                self._set(pawns=pawns | swapped | {seat.name: shape})

        swaps = {s: f" (swap with {n})" for n, s in self._pawns().items() if n != seat.name}
        options = [(f"{SOLID[shape]} {shape}{swaps.get(shape, '')}", shape) for shape in SHAPES]
        self.app.push_screen(Choose(f"A pawn for {seat.name}", options), take)


def _role(seat: SeatInfo) -> str:
    if seat.bot:
        return "bot"
    if seat.number:
        return "friend"
    return "you" if seat.mine else ""


def _state(seat: SeatInfo) -> str:
    """A bot or a friend is as ready as the laptop that they share."""
    if not seat.online:
        return "offline"
    if seat.number:
        return ""
    return "✓ ready" if seat.ready else "not ready"
