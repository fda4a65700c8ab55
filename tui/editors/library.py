"""Writing in the library, with the same editors as at a table. Call these in a worker."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from textual.app import App
from textual.message import Message

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.contract.page import Page
from p2pblank.games.contract.workshop import Errand
from p2pblank.library.library import Library
from p2pblank.present.library_presenter import LibraryPresenter
from p2pblank.present.threaded import ThreadedErrands
from tui.editors.overlays import Overlays
from tui.phones import launching
from tui.plain import toast

if TYPE_CHECKING:
    from p2pblank.web.solo import SoloSite


class LibraryWriting:
    class Changed(Message):
        """Tells the app which one is open, if any is."""

        def __init__(self, writing: "LibraryWriting | None") -> None:
            super().__init__()
            self.writing = writing

    def __init__(self, app: App[Any], library: Library, name: str = "", owner: str = "") -> None:
        self._app, self._library = app, library
        self._errands = ThreadedErrands(asyncio.get_running_loop(), self._take)
        self._site: SoloSite | None = None
        self.presenter = LibraryPresenter(library, self._errands.run, name, owner)
        self._overlays, self._is_over = Overlays(app, self.act), asyncio.Event()

    async def cards(self, deck: str, changes: Sequence[bytes], card: Card | None) -> list[bytes]:
        """Returns the changes that were made, and saved."""
        self.presenter.write_cards(deck, changes, card)
        await self.run()
        return self.presenter.written

    async def surprises(self, card: Card | None) -> None:
        self.presenter.write_surprises(card)
        await self.run()

    async def questions(self, id: str = "") -> None:
        self.presenter.write_questions(id)
        await self.run()

    def act(self, id: str, value: object = None, seen: int | None = None) -> Page:
        self.presenter.act(id, value)
        return self._draw()

    async def run(self) -> None:
        """Until the editor that was begun is closed."""
        self._app.post_message(self.Changed(self))
        self._draw()
        try:
            await self._is_over.wait()
        finally:
            self._is_over.set()
            self.presenter.close()
            self._errands.close()
            self._app.post_message(self.Changed(None))
            if self._site:
                await self._site.close()

    async def open_in_browser(self) -> None:
        from p2pblank.web.solo import SoloSite

        try:
            if self._site is None:
                self._site = SoloSite(self._library.photos, self.act)
                await self._site.open()
        except Problem as problem:
            toast(self._app, str(problem), "warning")
        else:
            self._draw()
            await launching.open_in_browser(self._app, self._site.url)

    def _take(self, errand: Errand) -> None:
        if not self._is_over.is_set():
            self.presenter.take(errand)
            self._app.call_next(self._draw)

    def _draw(self) -> Page:
        page = self.presenter.page()
        if not self._is_over.is_set():
            self._overlays.show(page)
            if self._site:
                self._site.show(page)
        if not (page.form or page.prompt or self.presenter.is_working):
            self._is_over.set()
        return page
