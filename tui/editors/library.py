"""Writing in the library, with the same editors as at a table. Call these in a worker."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Any

from textual.app import App

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.page.deck_editor import DeckEditor
from p2pblank.games.contract.flow import Editor
from p2pblank.games.contract.page import Page
from p2pblank.games.contract.workshop import Errand, Writer
from p2pblank.games.questions.page.editor import QuestionEditor
from p2pblank.library.belongings import Belongings
from p2pblank.library.library import Library
from p2pblank.present.context import Context, User
from p2pblank.present.presenter import Presenter
from p2pblank.present.replica import Replica
from p2pblank.present.threaded import ThreadedErrands
from tui.editors.overlays import Overlays


class LibraryWriting:
    def __init__(self, app: App[Any], library: Library, name: str = "", owner: str = "") -> None:
        self._app, self._library = app, library
        self._errands = ThreadedErrands(asyncio.get_running_loop(), self._take)
        context = Context(User("owner", name), None, lambda _: None, library, self._errands.run)
        self.presenter = Presenter((), context)
        self._overlays, self._is_over = Overlays(app, self.act), asyncio.Event()
        belongings, workshop = Belongings(library, library.photos, owner), self.presenter.workshop
        self.writer = Writer(owner or name, belongings, workshop, is_one_of_several=bool(owner))

    async def cards(self, deck: str, changes: Sequence[bytes], card: Card | None) -> list[bytes]:
        """Returns the changes that were made, and saved."""
        workshop, written = self.writer.workshop, list[bytes]()

        def save(new: list[bytes]) -> None:
            written.extend(new)
            workshop.save(partial(self._library.keep, deck, new))

        await self.run(DeckEditor(self.writer, Replica(workshop, lambda: changes, save), card))
        return written

    async def surprises(self, card: Card | None) -> None:
        await self.run(DeckEditor(self.writer, None, card))

    async def questions(self, id: str = "") -> None:
        await self.run(QuestionEditor(self.writer, id))

    def act(self, id: str, value: object = None, seen: int | None = None) -> Page:
        self.presenter.act(id, value)
        return self._draw()

    async def run(self, editor: Editor) -> None:
        self.presenter.begin(editor)
        self._draw()
        try:
            await self._is_over.wait()
        finally:
            self._is_over.set()
            self.presenter.close()
            self._errands.close()

    def _take(self, errand: Errand) -> None:
        if not self._is_over.is_set():
            self.presenter.take(errand)
            self._app.call_next(self._draw)

    def _draw(self) -> Page:
        page = self.presenter.page()
        if not self._is_over.is_set():
            self._overlays.show(page)
        if not (page.form or page.prompt or self.presenter.is_working):
            self._is_over.set()
        return page
