"""The end of a game: the scores, its story, and what comes next."""

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Footer, Static

from p2pblank.games.contract.page.end import End
from p2pblank.text import one_line
from tui.fitting import told_apart, widest
from tui.plain import plain, plain_line
from tui.shell.frame import Frame
from tui.shell.large_type import LargeType
from tui.shell.page_screen import ActionButtons, PageScreen, offered
from tui.widgets.card import CardFace

_BARS = "▁▂▃▄▅▆▇█"
_ROOM_FOR_A_NAME_AND_SCORE = 18


class EndScreen(Frame[None], PageScreen):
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
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]
    AUTO_FOCUS = "#story"  # not a button: the game's last key may still be coming
    BINDINGS = [
        offered("a", "again", "Play again", "end.again"),
        offered("w", "write", "Write more", "end.write", show=False),
        offered("s", "surprise", "Write a surprise card", "end.surprise", show=False),
        offered("v", "download", "Save to a file", "end.download", show=False),
        offered("escape", "leave", "Leave", "end.leave"),
    ]

    def compose(self) -> ComposeResult:
        end = self.page.end
        assert end is not None
        yield Static(id="heading")
        with Vertical(id="page"):
            yield LargeType(self.page.headline)
            with Horizontal():
                with Vertical(id="left"):
                    with Vertical(id="scores", classes="panel") as scores:
                        scores.border_title = "Scores"
                        yield Static(_scores(end), classes="words")
                    for each in end.highlights:
                        if each.card:
                            yield CardFace(each.card, value=each.card.value, label=each.name)
                with VerticalScroll(id="story", classes="panel") as story:
                    story.border_title = "The story"
                    yield Static(_story(end), classes="words")
            yield Static(id="keeping", classes="quiet")
            yield ActionButtons((), primary="again")
        yield Footer()

    def paint(self) -> None:
        page = self.page
        self.head(f"{page.title} · {page.headline}")
        notes = [plain(callout.words, "bold reverse") for callout in page.callouts]
        notes += map(plain, page.end.notes if page.end else ())
        self.query_one("#keeping", Static).update(Text("\n").join(notes))
        shown = (action for action in page.actions if action.listed and action.id != "download")
        self.query_one(ActionButtons).show(shown)


def _scores(end: End) -> Table:
    table = Table.grid(padding=(0, 1), expand=True)
    table.add_column(width=1)
    table.add_column(ratio=1, no_wrap=True)
    table.add_column(no_wrap=True, style="dim")
    table.add_column(justify="right", no_wrap=True)
    digits = widest([f"{each.score:,}" for each in end.standings])
    short = told_apart([each.name for each in end.standings], _ROOM_FOR_A_NAME_AND_SCORE - digits)
    for each in end.standings:
        table.add_row(
            "★" if each.is_winner else f"{each.place}",
            plain_line(short[each.name]),
            "".join(_BARS[height] for height in each.course),
            f"{each.score:,}",
            style="bold" if each.is_winner else "",
        )
    return table


def _story(end: End) -> Text:
    parts = [Text.assemble((f"{h.name}. ", "bold"), one_line(h.words)) for h in end.highlights]
    parts.append(Text("\nMove by move" if parts else "Move by move", "bold"))
    return Text("\n").join([*parts, plain("\n".join(end.moves), "dim")])
