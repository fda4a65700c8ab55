"""Writing in the library, with the same editors as at a table. Call these in a worker."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from textual.app import App
from textual.message import Message

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.contract.flow import Editor
from p2pblank.games.contract.page import Page
from p2pblank.games.contract.workshop import Errand
from p2pblank.library.editors import LibraryEditors
from p2pblank.library.library import Library
from p2pblank.present.context import Context, User
from p2pblank.present.presenter import Presenter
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
        context = Context(User("owner", name), None, lambda _: None, library, self._errands.run)
        self._site: SoloSite | None = None
        self.presenter = Presenter((), context)
        self._overlays, self._is_over = Overlays(app, self.act), asyncio.Event()
        self.editors = LibraryEditors(library, self.presenter.workshop, name, owner)

    async def cards(self, deck: str, changes: Sequence[bytes], card: Card | None) -> list[bytes]:
        """Returns the changes that were made, and saved."""
        await self.run(self.editors.for_deck(deck, changes, card))
        return self.editors.written

    async def surprises(self, card: Card | None) -> None:
        await self.run(self.editors.for_surprises(card))

    async def questions(self, id: str = "") -> None:
        await self.run(self.editors.for_questions(id))

    def act(self, id: str, value: object = None, seen: int | None = None) -> Page:
        self.presenter.act(id, value)
        return self._draw()

    async def run(self, editor: Editor) -> None:
        self._app.post_message(self.Changed(self))
        self.presenter.begin(editor)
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
