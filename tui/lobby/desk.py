"""What this laptop writes at a table: cards for its deck, surprise cards and questions."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import App

from p2pblank.games.cards.card import Card
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.library.deck import Deck
from p2pblank.library.deck.names import STARTER
from p2pblank.library.library import Library
from p2pblank.runner import commands
from p2pblank.runner.news import Status
from p2pblank.runner.runner import Runner
from p2pblank.table import SeatInfo, Snapshot
from tui.editors.deck_card import DeckCardEditor
from tui.editors.question import QuestionEditor
from tui.library.saver import Saver
from tui.widgets.dialogs import Choose

FIRST_CARDS = 6
"""The least that a newcomer is led through (C1)."""


class Desk:
    """It lasts the whole night, rematches included. Its coroutines need a worker."""

    def __init__(
        self,
        app: App[Any],
        runner: Runner,
        library: Library,
        name: str,
        on_rename: Callable[[str], object],
    ) -> None:
        self.runner, self.library = runner, library
        self.snapshot = Snapshot()
        self.status = Status(id="", code="", address="")
        self.surprises: list[Card] = []
        self.uses_starter_questions = False
        self._app, self._name, self._on_rename = app, name, on_rename
        self._saver = Saver(app)
        self._editor: DeckCardEditor | None = None
        self._received = 0

    def show(self, snapshot: Snapshot) -> None:
        self.snapshot, changes = snapshot, snapshot.deck.changes
        if self._editor and len(changes) > self._received:
            self._editor.receive(changes[self._received :])
            self._received = len(changes)

    @property
    def people(self) -> list[SeatInfo]:
        """Those who play at this laptop."""
        return [seat for seat in self.snapshot.seats if seat.mine and not seat.bot]

    @property
    def name(self) -> str:
        return self.people[0].name if self.people else self._name

    def rename(self, seat: SeatInfo, name: str) -> None:
        self.runner.send(commands.Rename(seat.number, name))
        if not seat.number:
            self._name = name
            self._on_rename(name)

    def cards_by(self, author: str) -> int:
        return sum(card.author == author for card in (*self.snapshot.deck.cards, *self.surprises))

    async def read_surprises(self) -> None:
        self.surprises = await asyncio.to_thread(self.library.surprises.all)

    async def write(self, *, surprise: bool = False) -> None:
        """Cards or questions, whichever this game takes."""
        people = self.people
        seat = people[0] if people else None
        if len(people) > 1:
            who = Choose("Who is writing?", [(seat.name, seat) for seat in people])
            if (seat := await self._app.push_screen_wait(who)) is None:
                return
        settings = self.snapshot.settings
        if isinstance(settings, QuestionsSettings):
            await self._write_questions(seat, settings)
        else:
            await self.edit(None, seat.name if seat else self._name, surprise=surprise)

    async def edit(self, card: Card | None, author: str, *, surprise: bool = False) -> None:
        changes, written = self.snapshot.deck.changes, self.cards_by(author)
        is_newcomer = written < FIRST_CARDS and self.snapshot.phase == "lobby"
        surprises = self.library.surprises
        self._received, self._editor = (
            len(changes),
            DeckCardEditor(
                await asyncio.to_thread(Deck, changes),
                card,
                author=author,
                on_changes=lambda changes: self.runner.send(commands.ShareDeckChanges(changes)),
                on_surprise=lambda card: self._saver.soon(partial(surprises.save, card)),
                on_surprise_gone=lambda id: self._saver.soon(partial(surprises.remove, id)),
                surprise=surprise,
                live=self.status.id,
                written=written,
                goal=FIRST_CARDS if is_newcomer else 0,
            ),
        )
        self.show(self.snapshot)
        try:
            await self._app.push_screen_wait(self._editor)
        finally:
            self._editor = None
        await self._restock()

    async def remove(self, card: Card, *, surprise: bool) -> None:
        if surprise:
            self._saver.soon(partial(self.library.surprises.remove, card.id))
            await self._restock()
        else:
            deck = await asyncio.to_thread(Deck, self.snapshot.deck.changes)
            deck.editor = self.name
            deck.remove([card.id])
            self.runner.send(commands.ShareDeckChanges(deck.take_new()))

    async def bring_deck(self) -> None:
        own = await asyncio.to_thread(self.library.deck_names)
        decks = [(name, name) for name in own if name.casefold() != STARTER]
        decks.append(("The starter deck", STARTER))
        ask = "Which deck? Its cards join the table's, and everybody takes them home."
        if name := await self._app.push_screen_wait(Choose(ask, decks)):
            self.runner.send(commands.BringDeck(name))

    def use_starter_questions(self, wanted: bool) -> None:
        self.uses_starter_questions = wanted
        self.runner.send(commands.UseStarters(wanted))

    async def _restock(self) -> None:
        await self._saver.finish()
        self.runner.send(commands.Restock())
        await self.read_surprises()

    async def _write_questions(self, seat: SeatInfo | None, settings: QuestionsSettings) -> None:
        editor = QuestionEditor(
            self.library.questions,
            owner=seat.name if seat and seat.number else "",
            goal=settings.suggested_questions,
            on_finished=lambda _: self.runner.send(commands.Restock()),
        )
        await self._app.push_screen_wait(editor)
        self.runner.send(commands.Restock())
