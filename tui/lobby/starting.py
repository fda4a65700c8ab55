"""Start and Ready, and beside them what the game is waiting for."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widgets import Static

from p2pblank.games.questions.settings import MIN_QUESTIONS
from p2pblank.runner import commands
from p2pblank.table import SeatInfo, Snapshot
from p2pblank.text import listed
from tui.lobby.desk import Desk
from tui.lobby.supplies import short_of_questions
from tui.plain import plain
from tui.shell.menu import KeyButton
from tui.widgets.dialogs import Choose


class StartRow(HorizontalGroup):
    """Its coroutines need a worker."""

    DEFAULT_CSS = """
    StartRow {
        height: 3;
        padding-left: 1;
        KeyButton { height: 3; width: 15; content-align: center middle; }
        KeyButton#start { text-style: bold; }
        VerticalScroll { width: 1fr; }
        Static { min-height: 3; content-align-vertical: middle; }
    }
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.has_pressed_start = False

    def compose(self) -> ComposeResult:
        yield KeyButton("Start", "start", primary=True)
        yield KeyButton("I'm ready", "ready")
        yield VerticalScroll(Static(classes="words"), can_focus=False)

    def show(self) -> None:
        self.query_one(Static).update(plain(_awaited(self._desk.snapshot) or self._next_step()))
        self.query_one("#start", KeyButton).say("Waiting…" if self.has_pressed_start else "Start")
        self.query_one("#ready", KeyButton).say("Not yet" if self._is_ready else "I'm ready")

    async def start(self) -> None:
        if await self._has_enough_questions():
            self.has_pressed_start = True
            self._desk.runner.send(commands.Start())

    async def toggle_ready(self) -> None:
        if await self._has_enough_questions():
            self.has_pressed_start = False
            self._desk.runner.send(commands.SetReady(not self._is_ready))

    @property
    def _is_ready(self) -> bool:
        return any(seat.mine and seat.ready for seat in self._desk.snapshot.seats)

    def _next_step(self) -> str:
        if self.has_pressed_start:
            return "Starting…"
        if self._short_here():
            return "Write your questions, or add starters. Then press Start."
        return "All set. Press Start!"

    def _short_here(self) -> list[SeatInfo]:
        """Those at this laptop who have too few questions, and have not settled for that."""
        if self._is_ready or self._desk.uses_starter_questions:
            return []
        return [seat for seat in short_of_questions(self._desk.snapshot) if seat.mine]

    async def _has_enough_questions(self) -> bool:
        if not (short := self._short_here()):
            return True
        counts = listed(f"{seat.name} has {seat.questions or 'none'}" for seat in short)
        words = f"The rules ask for {MIN_QUESTIONS} questions each. {counts}."
        options = [("Add starter questions", "starters"), ("Write more first", "write")]
        if all(seat.questions for seat in short):
            options.append(("Play with fewer, as a house rule", "fewer"))
        choice = await self.app.push_screen_wait(Choose(words, options))
        if choice == "starters":
            self._desk.use_starter_questions(True)
        elif choice == "write":
            await self._desk.write()
        return choice in ("starters", "fewer")


def _awaited(snapshot: Snapshot) -> str:
    """What Start waits for, leaving out what pressing it would mend."""
    lobby = snapshot.lobby
    if lobby.failure or lobby.awaited:
        return lobby.failure or f"Starting. Waiting for {listed(lobby.awaited)}…"
    is_empty = not (snapshot.deck.cards or snapshot.deck.names)
    lacks = [
        lack
        for lack in lobby.lacks
        if lack != lobby.unready and not (is_empty and lack == lobby.deck_trouble)
    ]
    others = [seat for seat in snapshot.seats if not seat.mine]
    if offline := [seat.name for seat in others if not (seat.online or seat.number)]:
        lacks.append(f"Offline: {listed(offline)}.")
    busy: dict[str, str] = {}
    for seat in others:
        if seat.online and not seat.ready:
            busy.setdefault(seat.member, seat.name)  # a laptop goes by its first seat
    if busy:
        lacks.append(f"Not ready yet: {listed(busy.values())}.")
    return " ".join(lacks)
