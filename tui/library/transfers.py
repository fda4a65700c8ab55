"""The errands that move a deck's cards in and out: import, merge, undo and export."""

import re
from asyncio import to_thread
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.library import deck_file
from p2pblank.library.deck.likeness import folded
from p2pblank.library.deck.names import STARTER
from p2pblank.library.disk import read_file
from p2pblank.library.files import export_deck, suggested_name
from p2pblank.library.formats import CARD_FIELDS, read_cards
from p2pblank.library.library import Library, checked_deck_name
from p2pblank.library.merging.plan import Merge, plan_merge
from p2pblank.library.wording import points_of
from tui.library.importing import ImportScreen, Kind
from tui.library.page import Page
from tui.library.preview import MergePreview
from tui.widgets.dialogs import Choose, Confirm, Notice, Prompt
from tui.widgets.file_picker import FilePicker
from tui.widgets.rows import Column

_CARDS = Kind[Card](
    "card",
    CARD_FIELDS,
    (Column("Title", 24), Column("Points", 6, is_number=True), Column("Text")),
    lambda card: (card.title, points_of(card), card.text),
    read_cards,
)
_EXPORTS: list[tuple[str, tuple[str, Literal["a4", "letter"]]]] = [
    ("A deck file, with its history, for merging", (deck_file.SUFFIX, "a4")),
    ("A spreadsheet (CSV)", (".csv", "a4")),
    ("JSON", (".json", "a4")),
    ("Cards to print on A4 (PDF)", (".pdf", "a4")),
    ("Cards to print on Letter (PDF)", (".pdf", "letter")),
]


class Transfers:
    def __init__(self, page: Page[Any], library: Library, author: str) -> None:
        self._page, self._library, self._author = page, library, author

    async def import_file(self, name: str | None) -> str | None:
        """Without a `name` it asks for one. Returns the deck that it changed."""
        if not (path := await self._page.ask(FilePicker("Which file has the cards?"))):
            return None
        data = await to_thread(read_file, path)
        source: Sequence[bytes] | Sequence[Card] | None
        if deck_file.is_deck_file(data):
            unpacked = await to_thread(deck_file.unpack, data)
            source, suggestion = unpacked.changes, suggested_name(path, unpacked)
        else:
            source = await self._page.ask(ImportScreen(path.name, data, _CARDS))
            suggestion = suggested_name(path, None)
        if source is None:
            return None
        question = "Into which deck? Name a new one, or one that you have."
        name = name or await self._page.ask(Prompt(question, suggestion, check=checked_deck_name))
        return await self._merge(name, source, f"the import of {path.name}") if name else None

    async def merge_into(self, name: str) -> None:
        others = [n for n in await to_thread(all_names, self._library) if folded(n) != folded(name)]
        options = [*((other, other) for other in others), ("A file…", "")]
        other = await self._page.ask(Choose(f'Merge what into "{name}"?', options))
        if other:
            changes = await to_thread(self._library.changes, other)
            await self._merge(name, changes, f"the merge of {other}")
        elif other is not None:
            await self.import_file(name)

    async def _merge(
        self, name: str, source: Sequence[bytes] | Sequence[Card], what: str
    ) -> str | None:
        progress = self._page.progress()
        merge = await to_thread(
            plan_merge, self._library, name, [source], what, editor=self._author, progress=progress
        )
        return merge.name if await self.offer(merge) else None

    async def offer(self, merge: Merge) -> bool:
        """Shows a merge, and makes it if the player agrees."""
        self._page.tell("" if merge.has_news else f'"{merge.name}" has all of that already.')
        if not merge.has_news or not await self._page.ask(MergePreview(merge)):
            return False
        await to_thread(merge.make, self._library)
        self._page.tell(f'"{merge.name}": {merge.summary()}.')
        return True

    async def undo(self, name: str) -> None:
        what = await to_thread(self._library.undoable, name)
        if not what:
            raise Problem(f'"{name}" has no merge or import to undo.')
        if await self._page.ask(Confirm(f"Undo {what}? What you did since then stays.", "Undo")):
            self._page.tell("Undoing…")
            self._page.tell(f"Undid {await to_thread(self._library.undo, name)}.")

    async def export(self, name: str) -> None:
        if not (chosen := await self._page.ask(Choose(f'Export "{name}" as what?', _EXPORTS))):
            return
        suffix, paper = chosen
        if path := await where_to_write(self._page, name, suffix):
            self._page.tell(f"Writing {path.name}…")
            warnings = await to_thread(export_deck, self._library, name, path, paper)
            await report_written(self._page, path, warnings)


def all_names(library: Library) -> list[str]:
    """With the starter deck, unless the profile has its own."""
    names = library.deck_names()
    return names if STARTER in map(folded, names) else [*names, STARTER]


async def where_to_write(page: Page[Any], name: str, suffix: str) -> Path | None:
    file_name = re.sub(r'[<>:"/\\|?*]', "-", name) + suffix
    if not (path := await page.ask(FilePicker("Where is it to go?", file_name))):
        return None
    if path.suffix.lower() != suffix:
        path = path.parent / (path.name + suffix)
    is_there = await to_thread(_exists, path)
    replace = Confirm(f"{path.name} is there already. Replace it?", "Replace")
    return path if not is_there or await page.ask(replace) else None


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # writing will fail too, and say why
        return False


async def report_written(page: Page[Any], path: Path, warnings: list[str]) -> None:
    page.tell(f"Wrote {path}")
    if warnings:
        await page.ask(Notice("\n".join(warnings)))
