"""The errands that move a deck's cards in and out: import, scan, merge, undo and export."""

from asyncio import to_thread
from collections.abc import Collection
from datetime import date
from pathlib import Path
from typing import Any

from p2pblank.errors import Problem
from p2pblank.library.deck.likeness import folded
from p2pblank.library.deck.names import checked_deck_name
from p2pblank.library.exports import Selection, export_deck, export_questions
from p2pblank.library.formats.exporting import Paper
from p2pblank.library.imports import CardFile, plan_import
from p2pblank.library.library import Library
from p2pblank.library.merging.plan import Merge
from p2pblank.library.scan import SUFFIXES
from p2pblank.library.scan_review import ScanReview
from tui.library.importing import ImportScreen
from tui.library.preview import MergePreview
from tui.library.scanning import ScanScreen
from tui.library.screen import LibraryScreen
from tui.widgets.dialogs import Choose, Confirm, Notice, Prompt
from tui.widgets.file_picker import FilePicker, where_to_write
from tui.widgets.rows import Column

_COLUMNS = Column("Title", 24), Column("Points", 6, is_number=True), Column("Text")
_EXPORTS: list[tuple[str, tuple[str, Paper]]] = [
    ("A deck file, with its history, for merging", (".p2pdeck", "a4")),
    ("A spreadsheet (CSV)", (".csv", "a4")),
    ("JSON", (".json", "a4")),
    ("Cards to print on A4 (PDF)", (".pdf", "a4")),
    ("Cards to print on Letter (PDF)", (".pdf", "letter")),
    ("A spreadsheet with picture files (ZIP)", (".zip", "a4")),
]
_QUESTION_EXPORTS: list[tuple[str, tuple[str, Paper, bool]]] = [
    ("A spreadsheet (CSV)", (".csv", "a4", False)),
    ("JSON", (".json", "a4", False)),
    ("A quizmaster's sheet on A4 (PDF)", (".pdf", "a4", False)),
    ("A quizmaster's sheet on Letter (PDF)", (".pdf", "letter", False)),
    ("Cards to print on A4 (PDF)", (".pdf", "a4", True)),
    ("Cards to print on Letter (PDF)", (".pdf", "letter", True)),
]


class Transfers:
    def __init__(self, screen: LibraryScreen[Any], library: Library, author: str) -> None:
        self._screen, self._library, self._author = screen, library, author

    async def import_file(self, name: str | None) -> str | None:
        """Without a `name` it asks for one. Returns the deck that it changed."""
        if not (path := await self._screen.ask(FilePicker("Which file has the cards?"))):
            return None
        file = await to_thread(CardFile, path)
        if file.whole is None and not await self._screen.ask(ImportScreen(file, _COLUMNS)):
            return None
        name = name or await self._into_which(file.suggested_name)
        return await self._merge(name, file, "import") if name else None

    async def scan(self, name: str | None) -> str | None:
        """As `import_file`."""
        picker = FilePicker("Which photo, or folder of photos?", suffixes=SUFFIXES, or_folder=True)
        if not (path := await self._screen.ask(picker)):
            return None
        if not (name := name or await self._into_which("Shoebox")):
            return None
        library, is_made = self._library, False
        review = await to_thread(ScanReview.into, library, name)
        try:
            faults = await to_thread(review.add_files, [path], self._screen.progress())
            self._screen.tell("")
            if notes := faults + review.repeat_notes():
                await self._screen.ask(Notice("\n".join(notes)))
            is_kept = await self._screen.ask(ScanScreen(review)) if review.found else False
            if is_kept:
                merge = await to_thread(review.planned, library, name)
                if merge.has_news:
                    is_made = await self._make(merge)
        finally:
            await to_thread(review.close, is_kept=is_made)
        return name if is_made else None

    async def _into_which(self, suggestion: str) -> str | None:
        question = "Into which deck? Name a new one, or one that you have."
        return await self._screen.ask(Prompt(question, suggestion, check=checked_deck_name))

    async def merge_into(self, name: str) -> None:
        names = await to_thread(self._library.names_with_starter)
        others = [other for other in names if folded(other) != folded(name)]
        options = [*((other, other) for other in others), ("A file…", "")]
        other = await self._screen.ask(Choose(f'Merge what into "{name}"?', options))
        if other:
            await self._merge(name, other, "merge")
        elif other is not None:
            await self.import_file(name)

    async def _merge(self, name: str, source: CardFile | str, called: str) -> str | None:
        progress = self._screen.progress()
        merge = await to_thread(
            plan_import, self._library, name, [source], self._author, progress, called
        )
        return merge.name if await self.offer(merge) else None

    async def offer(self, merge: Merge) -> bool:
        """Shows a merge, and makes it if the player agrees."""
        self._screen.tell("" if merge.has_news else f'"{merge.name}" has all of that already.')
        if not merge.has_news or not await self._screen.ask(MergePreview(merge)):
            return False
        return await self._make(merge)

    async def _make(self, merge: Merge) -> bool:
        self._screen.tell("Saving…")
        await to_thread(merge.make, self._library)
        self._screen.tell(f'"{merge.name}": {merge.summary()}.')
        return True

    async def undo(self, name: str) -> None:
        what = await to_thread(self._library.undoable, name)
        if not what:
            raise Problem(f'"{name}" has no merge or import to undo.')
        if await self._screen.ask(Confirm(f"Undo {what}? What you did since then stays.", "Undo")):
            self._screen.tell("Undoing…")
            self._screen.tell(f"Undid {await to_thread(self._library.undo, name)}.")

    async def export(self, name: str, marked: Collection[str] = ()) -> None:
        if not (chosen := await self._screen.ask(Choose(f'Export "{name}" as what?', _EXPORTS))):
            return
        suffix, paper = chosen
        selection = await self._which_to_print(marked) if suffix == ".pdf" else Selection()
        if selection and (path := await where_to_write(self._screen.ask, name + suffix)):
            self._screen.tell(f"Writing {path.name}…")
            warnings = await to_thread(export_deck, self._library, name, path, paper, selection)
            await report_written(self._screen, path, warnings)

    async def _which_to_print(self, marked: Collection[str]) -> Selection | None:
        since = Selection(since=date.today())
        options = [
            ("All of them", Selection()),
            (
                "Those that are new or changed since they were last printed",
                Selection(unprinted=True),
            ),
            ("Those that were made since a day…", since),
            (f"The {len(marked):,} that you marked with Space in the deck", Selection(marked)),
        ]
        chosen = await self._screen.ask(Choose("Print which cards?", options))
        if chosen is not since:
            return chosen
        day = await self._screen.ask(Prompt("Since which day?", str(since.since), check=_day))
        return Selection(since=day) if day else None


def _day(typed: str) -> date:
    try:
        return date.fromisoformat(typed.strip())
    except ValueError:
        raise Problem("That is not a day.", f"Write it like {date.today()}.") from None


async def export_own_questions(
    screen: LibraryScreen[Any], library: Library, owner: str, sets: Collection[str] = ()
) -> None:
    question = "The file will show the answers. Export as what?"
    if not (chosen := await screen.ask(Choose(question, _QUESTION_EXPORTS))):
        return
    suffix, paper, as_cards = chosen
    if path := await where_to_write(screen.ask, f"questions{suffix}"):
        warnings = await to_thread(
            export_questions, library, path, owner, sets, paper, as_cards=as_cards
        )
        await report_written(screen, path, warnings)


async def report_written(screen: LibraryScreen[Any], path: Path, warnings: list[str]) -> None:
    screen.tell(f"Wrote {path}")
    if warnings:
        await screen.ask(Notice("\n".join(warnings)))
