"""What the game will be played with: the table's deck, or everybody's questions."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.table import Table
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from p2pblank.games.contract.page.common import Action, Face
from p2pblank.games.contract.page.lobby import Supplies
from tui.plain import plain, plain_line
from tui.shell.page_screen import ActionButtons

_LONGEST_AUTHOR = 12
_ROWS = 2
_ON_THE_FIRST_ROW = ("write", "bring_deck", "cards", "starters")


class SuppliesPanel(Vertical):
    HELP = """\
# What you bring
**Cards.** Before a first game everybody writes 6 to 8. Each goes into the table's deck when it is
finished, and two of you can work on one card at once. A **surprise** stays secret until it is
played. Decks that you bring are merged, and everybody takes the result home. **Bring deck** also
reads one from a file, or takes one back. Under **Cards**, some can be left out for tonight.

**Questions.** They stay on your laptop until the dice pick one. The count is of those that nobody
here has heard, and the others wait until those run out. Starting with fewer than 12 each is a house
rule; **starter questions** fill the gap.
"""
    DEFAULT_CSS = """
    SuppliesPanel #lead { max-height: 3; }
    SuppliesPanel #brought { height: 1fr; }
    """

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._rows = ActionButtons(()), ActionButtons(())

    def compose(self) -> ComposeResult:
        yield Static(id="lead", classes="words")
        yield Static(id="brought", classes="words quiet")
        yield from self._rows

    def show(self, supplies: Supplies, actions: Sequence[Action]) -> None:
        self.border_title = plain_line(supplies.title)
        lead = plain(supplies.lead, "bold") + plain(f" {supplies.aside}", "not bold")
        self.query_one("#lead", Static).update(lead)
        table = _counts(supplies.counts) if supplies.counts else _latest(supplies.latest)
        self.query_one("#brought", Static).update(table, layout=False)
        self._rows[0].show(action for action in actions if action.id in _ON_THE_FIRST_ROW)
        self._rows[1].show(action for action in actions if action.id not in _ON_THE_FIRST_ROW)


def _latest(faces: Sequence[Face]) -> Table:
    table = Table.grid(padding=(0, 1), expand=True)
    table.add_column(ratio=1, no_wrap=True)
    table.add_column(justify="right", no_wrap=True, max_width=_LONGEST_AUTHOR)
    for face in faces:
        table.add_row(plain_line(face.label), plain_line(face.author))
    return table


def _counts(counts: Sequence[tuple[str, int]]) -> Table:
    """Two rows are all that is sure to be in sight."""
    columns = [counts[at : at + _ROWS] for at in range(0, len(counts), _ROWS)]
    table = Table.grid(padding=(0, 1), expand=True)
    for _ in columns:
        table.add_column(justify="right", no_wrap=True)
        table.add_column(ratio=1, no_wrap=True)
    for row in zip_longest(*columns):
        cells = (words for seat in row if seat for words in (f"{seat[1]:,}", seat[0]))
        table.add_row(*map(plain_line, cells))
    return table
