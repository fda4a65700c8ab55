"""What the game will be played with: the table's deck, or everybody's questions."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.table import Table
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, Vertical
from textual.widgets import Static

from p2pblank.games.cards.card import Card
from p2pblank.games.questions.settings import MIN_QUESTIONS, QuestionsSettings
from p2pblank.table import SeatInfo, Snapshot
from p2pblank.text import counted, listed
from tui.lobby.desk import FIRST_CARDS, Desk
from tui.plain import plain, plain_line
from tui.shell.menu import KeyButton

_LATEST_SHOWN = 30
_LONGEST_AUTHOR = 12
_SEATS_IN_A_COLUMN = 3


class _Told(NamedTuple):
    lead: str
    """What to do next."""
    aside: str
    table: Table


def short_of_questions(snapshot: Snapshot) -> list[SeatInfo]:
    """Starting with these is a house rule (Q25)."""
    if not isinstance(snapshot.settings, QuestionsSettings):
        return []
    return [seat for seat in snapshot.seats if seat.questions < MIN_QUESTIONS]


class Supplies(Vertical):
    HELP = f"""\
# What you bring
**Cards.** Before a first game everybody writes {FIRST_CARDS} to 8. They go into the table's deck as
they are typed, and two of you can work on one card at once. A **surprise** stays secret until it
is played. Decks that you bring are merged, and everybody takes the result home.

**Questions.** They stay on your laptop until the dice pick one. Those that nobody here has heard
come first. Starting with fewer than {MIN_QUESTIONS} each is a house rule; **starter questions**
fill the gap.
"""
    DEFAULT_CSS = """
    Supplies #lead { max-height: 3; }
    Supplies #brought { height: 1fr; }
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__(classes="panel")
        self._desk = desk

    def compose(self) -> ComposeResult:
        yield Static(id="lead", classes="words")
        yield Static(id="brought", classes="words quiet")
        with HorizontalGroup(classes="buttons"):
            yield KeyButton("Write", "write")
            yield KeyButton("Bring deck", "bring_deck")
            yield KeyButton("Cards", "cards")
            yield KeyButton("Add starters", "starters")

    def show(self) -> None:
        is_quiz = isinstance(self._desk.snapshot.settings, QuestionsSettings)
        lead, aside, table = self._questions() if is_quiz else self._deck()
        self.query_one("#lead", Static).update(plain(lead, "bold") + plain(f" {aside}", "not bold"))
        self.query_one("#brought", Static).update(table, layout=False)
        starters = "Drop starters" if self._desk.uses_starter_questions else "Add starters"
        self.query_one("#starters", KeyButton).say(starters)

    def _deck(self) -> _Told:
        desk = self._desk
        deck, surprises = desk.snapshot.deck, desk.snapshot.lobby.surprises
        hidden = f", {counted(surprises, 'surprise')}" if surprises else ""
        self.border_title = f"Deck: {counted(len(deck.cards), 'card')}{hidden}"
        written = {seat.name: desk.cards_by(seat.name) for seat in desk.people}
        behind = [name for name, count in written.items() if count < FIRST_CARDS]
        if not behind:
            lead = "You have written your share." if written else "You can write cards too."
        else:
            who = f"{behind[0]}, write" if len(written) > 1 else "Write"
            so_far = f" ({written[behind[0]]} so far)" if written[behind[0]] else ""
            lead = f"{who} {FIRST_CARDS} to 8 cards{so_far}."
        if not (deck.cards or deck.names):
            aside = "Or bring a deck. With none, Start takes the starter deck."
            return _Told(lead, aside, _cards([]))
        aside = f"Brought: {listed(deck.names)}." if deck.names else ""
        return _Told(lead, aside, _cards(deck.cards))

    def _questions(self) -> _Told:
        snapshot, people = self._desk.snapshot, self._desk.people
        assert isinstance(snapshot.settings, QuestionsSettings)
        self.border_title = "Questions"
        wanted = snapshot.settings.suggested_questions
        is_enough = people and all(seat.questions >= wanted for seat in people)
        lead = "You have enough." if is_enough else f"Write about {wanted} each."
        warning = f"Starting with fewer than {MIN_QUESTIONS} is a house rule."
        aside = warning if short_of_questions(snapshot) else ""
        return _Told(lead, aside, _counts(snapshot.seats))


def _cards(cards: Sequence[Card]) -> Table:
    table = Table.grid(padding=(0, 1), expand=True)
    table.add_column(ratio=1, no_wrap=True)
    table.add_column(justify="right", no_wrap=True, max_width=_LONGEST_AUTHOR)
    for card in reversed(cards[-_LATEST_SHOWN:]):
        table.add_row(plain_line(card.title or "(untitled)"), plain_line(card.author))
    return table


def _counts(seats: Sequence[SeatInfo]) -> Table:
    """In two columns where one would not fit."""
    columns = [
        seats[at : at + _SEATS_IN_A_COLUMN] for at in range(0, len(seats), _SEATS_IN_A_COLUMN)
    ]
    table = Table.grid(padding=(0, 1), expand=True)
    for _ in columns:
        table.add_column(justify="right", no_wrap=True)
        table.add_column(ratio=1, no_wrap=True)
    for row in zip_longest(*columns):
        cells = (words for seat in row if seat for words in (f"{seat.questions:,}", seat.name))
        table.add_row(*map(plain_line, cells))
    return table
