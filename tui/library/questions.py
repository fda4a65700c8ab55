"""A player's own questions."""

from asyncio import to_thread
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from textual import on
from textual.app import ComposeResult
from textual.widgets import Static

from p2pblank.library.deck.likeness import folded
from p2pblank.library.imports import QuestionFile
from p2pblank.library.kept_question import Kept, checked_set_name
from p2pblank.library.library import Library
from p2pblank.text import counted, listed, one_line
from tui.editors.library import LibraryWriting
from tui.library.browser import Browser, newest_first
from tui.library.importing import ImportScreen
from tui.library.screen import MORE, errand, key
from tui.library.transfers import export_own_questions
from tui.plain import plain
from tui.widgets.dialogs import Choose, Confirm, Prompt
from tui.widgets.file_picker import FilePicker
from tui.widgets.rows import Column, Rows

_COLUMNS = Column("Question"), Column("Set", 12), Column("Heard by", 12), Column("Made", 10)
_ORDERS: dict[str, Callable[[Kept], Any]] = {
    "Question": lambda kept: folded(kept.question.question),
    "Set": lambda kept: folded(kept.question.set),
    "Least heard first": lambda kept: len(kept.heard_by),
    "Drafts first": lambda kept: kept.is_finished,
    "Newest first": lambda kept: newest_first(kept.made),
}
_IMPORTED = Column("Question"), Column("Answer", 20), Column("Set", 12)


class MyQuestionsScreen(Browser[Kept]):
    HELP = """\
# Your questions
They stay on this laptop, and nobody sees one until it is asked. Those that somebody at the table
has heard wait until the others are used up. A draft without an answer is never asked, and a
question that is here twice counts once.

A question can be filed in a **set**, with **F**. **S** shows one set alone, which **A** renames
and **E** exports.

**Enter** edits a question, and **M** lists all that can be done here. A removed question goes to
the **box**, and can be brought back from there.

Friends who shared this laptop in a game have their own questions, which **W** shows.
"""
    DEFAULT_CSS = """
    MyQuestionsScreen {
        Rows { margin-top: 1; }
        #question { height: 7; padding: 0 1; margin: 0 1; border: round $foreground 40%; }
    }
    """
    BINDINGS = [
        key("enter", "questions.edit", "Edit", "Edit this question", show=True),
        key("n", "questions.new", "New", "Write new questions", show=True),
        key("x", "questions.remove", "Remove", "Put this question in the box", show=True),
        key("r", "questions.restore", "Bring back", "Bring this question back", show=True),
        key("b", "questions.box", "Box", "Open or close the box", show=True),
        key("i", "questions.import", "Import", "Import a file", show=True),
        key("s", "questions.sets", "Sets", "Show one set, or all questions", show=True),
        key("f", "questions.file", "File", "File this question in a set"),
        key("a", "questions.rename_set", "Rename", "Rename this set"),
        key("c", "questions.copy", "Copy", "Make a copy of this question"),
        key("e", "questions.export", "Export", "Export, with the answers"),
        key("u", "questions.undo", "Undo", "Undo the latest import"),
        key("w", "questions.whose", "Whose", "See a guest's questions, or your own", show=True),
        MORE,
    ]

    def __init__(self, library: Library) -> None:
        super().__init__(Rows(_COLUMNS, self._cells), self._all_words, _ORDERS)
        self._library, self._questions = library, library.questions
        self._in_full = Static(id="question")
        self._owner = self._set = ""
        self._twice: set[str] = set()
        self._guests: list[str] = []

    def body(self) -> ComposeResult:
        yield self.search
        yield self.rows
        yield self._in_full

    async def relist(self) -> None:
        look_up = partial(self._questions.listing, self._owner, in_box=self.in_box)
        listing = await to_thread(look_up, self._sets)
        if self._set and not (self.in_box or listing.kept):  # its last question has left it
            self._set, listing = "", await to_thread(look_up)
        found = [kept for kept in listing.kept if kept.question.question or kept.question.answer]
        self._twice = listing.twice
        whose = f"{self._owner}'s questions" if self._owner else "Your questions"
        whose += f" · {self._set}" if self._set else ""
        if self.in_box:
            self.head(f"{whose} · the box · {counted(len(found), 'removed question')}")
            self.browse(found, "Removed questions come here.")
        else:
            count = len(found) - len(self._twice)
            self.head(f"{whose} · {count:,} in all · {listing.unheard:,} that nobody has heard")
            self.browse(found, "No questions yet. Write or import some.")

    @errand
    async def on_mount(self) -> None:
        self._guests = await to_thread(self._questions.guests)
        await self.relist()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        needs = {"whose": self._guests, "file": self.rows.current, "rename_set": self._set_in_hand}
        return bool(needs[action]) if action in needs else super().check_action(action, parameters)

    @property
    def _sets(self) -> list[str]:
        return [self._set] if self._set else []

    @property
    def _set_in_hand(self) -> str:
        kept = self.rows.current
        return "" if self.in_box or not kept else kept.question.set

    @on(Rows.Moved)
    def _show_in_full(self) -> None:
        kept = self.rows.current
        self._in_full.visible = kept is not None
        if kept:
            asked = kept.question
            answers = "; ".join((asked.answer or "(none yet)", *asked.also))
            words = plain(f"{one_line(asked.question)}\n") + plain(f"Answer: {answers}", "bold")
            words += plain(" (exact)" if asked.exact else "")
            words += plain(f"\nNotes: {one_line(asked.notes)}" if asked.notes else "")
            self._in_full.update(words + plain(f"\nHeard by {listed(kept.heard_by)}.", "italic"))

    @errand
    async def action_edit(self) -> None:
        if kept := self.rows.current:
            await self._write(kept)

    @errand
    async def action_new(self) -> None:
        await self._write(None)

    @errand
    async def action_copy(self) -> None:
        if kept := self.rows.current:
            copy = replace(kept, id="", made="", heard_by=())
            await self._write(await to_thread(self._questions.save, copy))

    @errand
    async def action_remove(self) -> None:
        if kept := self.rows.current:
            await to_thread(self._questions.remove, kept.id)
            await self.relist()
            self.tell("It is in the box.")

    @errand
    async def action_restore(self) -> None:
        if kept := self.rows.current:
            await to_thread(self._questions.restore, kept.id)
            await self.relist()
            self.tell("It is back among your questions.")

    @errand
    async def action_sets(self) -> None:
        if not (sets := await to_thread(self._questions.sets, self._owner)):
            self.tell("No question is in a set yet. F files one.")
            return
        choices = [(f"{s.name} ({s.questions:,}; {s.fresh:,} unheard)", s.name) for s in sets]
        if (
            name := await self.ask(Choose("Which set?", [("All questions", ""), *choices]))
        ) is not None:
            self._set = name
            self.tell("")
            await self.relist()

    @errand
    async def action_file(self) -> None:
        if kept := self.rows.current:
            prompt = Prompt(
                "In which set? Leave it empty for none.", kept.question.set, check=checked_set_name
            )
            if (name := await self.ask(prompt)) is not None:
                await to_thread(
                    self._questions.save, replace(kept, question=replace(kept.question, set=name))
                )
                await self.relist()

    @errand
    async def action_rename_set(self) -> None:
        old = self._set_in_hand
        prompt = Prompt("What is this set to be called?", old, check=checked_set_name)
        if old and (name := await self.ask(prompt)) is not None:
            await to_thread(self._questions.rename_set, old, name, self._owner)
            self._set = self._set and name
            await self.relist()

    @errand
    async def action_import(self) -> None:
        if not (path := await self.ask(FilePicker("Which file has the questions?"))):
            return
        file = await to_thread(QuestionFile, path)
        if await self.ask(ImportScreen(file, _IMPORTED)):
            self.tell("Saving…")
            new = await to_thread(file.add_to, self._questions, self._owner)
            known = len(file.reading.items) - new
            self._set = ""
            await self.relist()
            self.tell(f"{counted(new, 'new question')}; {known:,} that you had already.")

    @errand
    async def action_export(self) -> None:
        await export_own_questions(self, self._library, self._owner, self._sets)

    @errand
    async def action_undo(self) -> None:
        if not (what := await to_thread(self._questions.undoable, self._owner)):
            self.tell("There is no import to undo.")
        elif await self.ask(Confirm(f"Undo {what}? What was since edited or asked stays.", "Undo")):
            await to_thread(self._questions.undo, self._owner)
            await self.relist()
            self.tell(f"Undid {what}.")

    @errand
    async def action_whose(self) -> None:
        owners = [("Your own", ""), *((guest, guest) for guest in self._guests)]
        question = "Whose questions? The answers will show, so let a guest look alone."
        if (owner := await self.ask(Choose(question, owners))) is not None:
            self._owner, self._set = owner, ""
            self.tell("")
            await self.relist()

    async def _write(self, kept: Kept | None) -> None:
        writing = LibraryWriting(self.app, self._library, owner=self._owner)
        await writing.questions(kept.id if kept else "")
        await self.relist()

    def _cells(self, kept: Kept) -> tuple[str, ...]:
        mark = "(twice) " if kept.id in self._twice else "" if kept.is_finished else "(draft) "
        return mark + kept.question.question, kept.question.set, ", ".join(kept.heard_by), kept.made

    def _all_words(self, kept: Kept) -> str:
        asked = kept.question
        return " ".join((*self._cells(kept), asked.answer, *asked.also, asked.notes))
