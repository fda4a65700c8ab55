"""The end of a game: the scores, its story, and what comes next."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, HorizontalGroup, Vertical, VerticalScroll
from textual.widgets import Footer, Static

from p2pblank.games.cards.settings import CardsSettings
from p2pblank.runner.news import Status
from p2pblank.table import Result
from p2pblank.text import counted, listed, one_line
from tui.fitting import told_apart, widest
from tui.lobby.desk import Desk
from tui.night.chronicle import Chronicle
from tui.plain import plain, plain_line
from tui.shell.frame import Frame
from tui.shell.large_type import LargeType
from tui.shell.menu import KeyButton
from tui.widgets.card import CardFace

_COURSE_WIDTH = 10
_ROOM_FOR_A_NAME_AND_SCORE = 18


class EndScreen(Frame[None]):
    HELP = """\
# The end
**Play again** leads to a new lobby with the same code, deck and settings. The others follow when
they choose to.

New cards join the deck that everybody takes home. A **surprise** stays on this laptop, and is
shuffled into your next game with friends, unseen.

The **digest** stands for the whole game: if it is the same on two screens, so was every move.
"""
    DEFAULT_CSS = """
    EndScreen {
        align: center middle;
        #heading { dock: top; }
        #page { max-width: 130; max-height: 44; }
        LargeType { color: $text-accent; margin-bottom: 1; }
        #left { width: 36; }
        #scores { height: 1fr; }
        #story { width: 1fr; }
        CardFace { display: none; }
        #keeping { padding: 0 2; }
        .buttons { margin: 1 0; padding-left: 2; }
        &.-tall CardFace { display: block; }
        &.-tall LargeType { margin: 1 0; }
    }
    """
    # The best card is shown only where eight scores fit above it.
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]  # noqa: RUF012
    AUTO_FOCUS = "#story"  # not a button: the game's last key may still be coming
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "again", "Play again", id="end.again"),
        Binding("w", "write", "Write more", show=False, id="end.write"),
        Binding("s", "surprise", "Write a surprise card", show=False, id="end.surprise"),
        Binding("escape", "leave", "Leave", id="end.leave"),
    ]

    def __init__(
        self,
        desk: Desk,
        result: Result,
        chronicle: Chronicle,
        again: Callable[[], object],
        leave: Callable[[], object],
    ) -> None:
        super().__init__()
        self._desk, self._result, self._chronicle = desk, result, chronicle
        self._again, self._leave = again, leave
        self._is_cards = isinstance(desk.snapshot.settings, CardsSettings)

    def compose(self) -> ComposeResult:
        yield Static(id="heading")
        with Vertical(id="page"):
            yield LargeType(self._verdict())
            with Horizontal():
                with Vertical(id="left"):
                    with Vertical(id="scores", classes="panel") as scores:
                        scores.border_title = "Scores"
                        yield Static(self._scores(), classes="words")
                    if best := self._chronicle.best_card():
                        yield CardFace(best[1], value=best[1].value, label="Best card")
                with VerticalScroll(id="story", classes="panel") as story:
                    story.border_title = "The story"
                    yield Static(self._story(), classes="words")
            yield Static(id="keeping", classes="quiet")
            with HorizontalGroup(classes="buttons"):
                yield KeyButton("Play again", "again", primary=True)
                yield KeyButton("Add cards" if self._is_cards else "Write questions", "write")
                if self._is_cards:
                    yield KeyButton("Add a surprise", "surprise")
                yield KeyButton("Leave", "leave")
        yield Footer()

    def on_mount(self) -> None:
        self.head(f"{self._desk.snapshot.title} · {self._verdict()}")

    def on_screen_resume(self) -> None:
        self.show_status(self._desk.status)

    def show_status(self, status: Status) -> None:
        lines = [status.trouble, f"Game {status.id} · digest {self._result.digest[:32]}"]
        if status.deck_kept_as:
            cards = counted(len(self._desk.snapshot.deck.cards), "card")
            lines.insert(1, f'The deck ({cards}) is kept under Decks as "{status.deck_kept_as}".')
        self.query_one("#keeping", Static).update(plain("\n".join(filter(None, lines))))

    def _verdict(self) -> str:
        winners = self._result.winners
        return f"{listed(winners)} {'win' if len(winners) > 1 else 'wins'}!"

    def _scores(self) -> Table:
        scores, winners = self._result.scores, self._result.winners
        table = Table.grid(padding=(0, 1), expand=True)
        table.add_column(width=1)
        table.add_column(ratio=1, no_wrap=True)
        table.add_column(no_wrap=True, style="dim")
        table.add_column(justify="right", no_wrap=True)
        digits = widest([f"{score:,}" for score in scores.values()])
        short = told_apart(list(scores), _ROOM_FOR_A_NAME_AND_SCORE - digits)
        for name in sorted(scores, key=lambda name: (name not in winners, -scores[name])):
            place = 1 + sum(score > scores[name] for score in scores.values())
            table.add_row(
                "★" if name in winners else f"{place}",
                plain_line(short[name]),
                self._chronicle.course(name, _COURSE_WIDTH),
                f"{scores[name]:,}",
                style="bold" if name in winners else "",
            )
        return table

    def _story(self) -> Text:
        parts = [
            Text.assemble((f"{name}. ", "bold"), one_line(words))
            for name, words in self._chronicle.highlights(self._result.winners)
        ]
        parts.append(Text("\nMove by move" if parts else "Move by move", "bold"))
        return Text("\n").join([*parts, plain("\n".join(self._desk.snapshot.story), "dim")])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "surprise" or self._is_cards

    def action_again(self) -> None:
        self._again()

    def action_leave(self) -> None:
        self._leave()

    def action_write(self) -> None:
        self.attend_to(self._desk.write)

    def action_surprise(self) -> None:
        self.attend_to(partial(self._desk.write, surprise=True))
