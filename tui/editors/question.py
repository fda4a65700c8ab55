"""The screen in which questions are written, one after another."""

import asyncio
from collections.abc import Callable
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, Vertical
from textual.screen import Screen
from textual.widgets import Button, Checkbox, Footer, Input, OptionList, Static, TextArea
from textual.widgets.option_list import Option

from p2pblank.errors import Problem
from p2pblank.games.questions.advice import fault_in, warning_for
from p2pblank.games.questions.question import Question
from p2pblank.library.questions import Kept, Questions
from p2pblank.text import counted
from tui.editors.drafts import EMPTY, Drafts
from tui.editors.fields import caught_up
from tui.editors.question_form import QuestionForm, too_long
from tui.plain import plain, plain_line
from tui.widgets.dialogs import Confirm

_LISTED = 100
_TIP = "Any subject goes, opinions too. Stumping everybody costs you 2 points."


class QuestionEditor(Screen[None]):
    """Saves drafts as they are typed, to the questions of `owner`, and counts toward `goal`.

    It opens `kept`, or else a draft left last time. `on_finished` gets each question that is
    finished. `in_game` leaves out the list of earlier ones, since the game has sealed them already.
    With `once`, the first one closes the screen.
    """

    HELP = """\
# Writing questions
Type a question, **Enter**, its answer, **Enter**, and on to the next. All is saved as you type,
and nobody else sees a question until it is asked.

- A typed guess is right at once if it matches the answer but for case, accents or a leading
  "the". You judge all other guesses.
- **Also** takes further answers that are right at once, with `;` between them.
- **Exact** makes case and accents count, as for *CO* and *Co*.
- Yes/no and multiple-choice questions are allowed, but each miss helps the next player.
"""
    DEFAULT_CSS = """
    QuestionEditor {
        #heading { height: 1; background: $primary; color: $text; text-style: bold; padding: 0 1; }
        #desk { padding: 1 1 0 1; max-width: 120; }
        #advice { height: 2; color: $text-muted; }
        #advice.-warning { color: $text-warning; }
        #advice.-fault { color: $text-error; text-style: bold; }
        Button { margin-right: 2; }
        OptionList {
            height: 1fr;
            margin-top: 1;
            background: transparent;
            text-wrap: nowrap;
            text-overflow: ellipsis;
            scrollbar-size-vertical: 1;
        }
    }
    """
    AUTO_FOCUS = "#question"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave", "Done", priority=True, id="question_editor.leave"),
        Binding("enter", "advance", "Next", priority=True, id="question_editor.advance"),
        Binding("ctrl+t", "exact", "Exact", id="question_editor.exact"),
    ]

    def __init__(
        self,
        questions: Questions,
        kept: Kept | None = None,
        *,
        owner: str = "",
        goal: int = 0,
        on_finished: Callable[[Question], object] | None = None,
        in_game: bool = False,
        once: bool = False,
    ) -> None:
        super().__init__()
        self._drafts = Drafts(questions, kept.owner if kept else owner)
        self._goal, self._on_finished, self._once = goal, on_finished, once
        self._in_game = in_game
        self._kept = self._opened = kept or self._drafts.fresh()
        self._handing_over = asyncio.Lock()
        self._form = QuestionForm()
        self._typed = self._kept.question

    @property
    def draft(self) -> Kept:
        """The question in hand. Give it as `kept` to go on with it later."""
        return self._kept

    def compose(self) -> ComposeResult:
        yield Static(id="heading")
        with Vertical(id="desk"):
            yield self._form
            yield Static(id="advice")
            with HorizontalGroup():
                label = "Use it" if self._once else "Next question"
                yield Button(label, "primary", id="next", action="screen.next", compact=True)
                yield Button("Done", id="leave", action="screen.leave", compact=True)
            if not self._in_game:
                yield OptionList(compact=True)
        yield Footer()

    def on_mount(self) -> None:
        self._open(self._kept)
        self._load()

    async def on_unmount(self) -> None:
        await self._drafts.close()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "advance" or isinstance(self.focused, Input | TextArea)

    async def action_advance(self) -> None:
        if self.focused is self._form.question:
            self.set_focus(self._form.answer)
        else:
            await self.action_next()

    async def action_next(self) -> None:
        await caught_up(self.focused)
        self._take_typing()
        question = self._typed
        if too_long(question):
            return
        if fault := fault_in(question):
            self._advise(fault, "-fault")
            self.set_focus(self._form.answer if question.question else self._form.question)
            return
        self._open(self._drafts.fresh())
        if warning := warning_for(question):
            self._advise(f"Saved. {warning}", "-warning")
        self._hand_over(question, then_leave=self._once)

    async def action_leave(self) -> None:
        await caught_up(self.focused)
        self._take_typing()
        if fault := too_long(self._typed):
            self.app.push_screen(Confirm(f"{fault} Leave it unsaved?", "Leave"), self._close)
            return
        is_new = self._kept.is_finished and self._kept != self._opened and not self._once
        self._opened = self._kept
        self._hand_over(self._typed if is_new else None, then_leave=True)

    def action_exact(self) -> None:
        self._form.exact.toggle()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._take_typing()
        if not too_long(self._typed):
            self._open(self._drafts.all[event.option_id or ""])

    @work
    async def _load(self) -> None:
        try:
            await self._drafts.load()
        except Problem as problem:
            self._advise(str(problem), "-fault")
        self._take_typing()
        unfinished = [kept for kept in self._drafts.written() if not kept.is_finished]
        if unfinished and self._kept.id not in self._drafts.all and self._typed == EMPTY:
            self._open(unfinished[-1])
        self._list()

    @work
    async def _hand_over(self, question: Question | None, then_leave: bool) -> None:
        """Only after saving, so that whoever is told finds it in the library."""
        async with self._handing_over:  # or a save that is done at once overtakes the one before
            trouble = await self._drafts.saved()
            if question and self._on_finished:
                self._on_finished(question)
        if then_leave and trouble:
            self.app.push_screen(Confirm(f"{trouble} Leave it unsaved?", "Leave"), self._close)
        elif then_leave:
            self._close(True)

    @work(exclusive=True, group="saving")
    async def _report_trouble(self) -> None:
        if trouble := await self._drafts.saved():
            self._advise(str(trouble), "-fault")

    @on(Input.Changed)
    @on(TextArea.Changed)
    @on(Checkbox.Changed)
    def _take_typing(self) -> None:
        was, self._typed = self._typed, self._form.written()
        if self._typed == was:
            return
        if fault := too_long(self._typed):
            self._advise(f"{fault} Shorten it, or it cannot be saved.", "-fault")
            return
        self._kept = self._drafts.save(self._kept, self._typed)
        warning = warning_for(self._typed)
        self._advise(warning or _TIP, "-warning" if warning else "-tip")
        self._count()
        self._report_trouble()

    def _open(self, kept: Kept) -> None:
        self._kept = self._opened = kept
        self._typed = kept.question
        self._form.show(kept.question)
        self.set_focus(self._form.question)
        self._advise(_TIP)
        self._list()

    def _close(self, sure: bool | None) -> None:
        if sure and self.is_active:
            self.dismiss()

    def _advise(self, words: str, tone: str = "-tip") -> None:
        advice = self.query_one("#advice", Static)
        advice.update(plain(words), layout=False)
        if not advice.has_class(tone):
            advice.set_classes(tone)

    def _count(self) -> None:
        finished = sum(kept.is_finished for kept in self._drafts.all.values())
        count = counted(finished, "question")
        if finished < self._goal:
            count = f"{finished} of {counted(self._goal, 'question')}"
        elif self._goal:
            count += " · you have enough"
        whose = f"{self._kept.owner}: " if self._kept.owner else ""
        heading = plain_line(f"{whose}{count} · saved as you type")
        self.query_one("#heading", Static).update(heading, layout=False)

    def _list(self) -> None:
        self._count()
        for earlier in self.query(OptionList):
            earlier.set_options(map(_row, reversed(self._drafts.written()[-_LISTED:])))


def _row(kept: Kept) -> Option:
    mark = "" if kept.is_finished else "(draft) "
    return Option(plain_line(mark + kept.question.question[:200]), id=kept.id)
