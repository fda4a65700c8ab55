"""The form in which questions are written, one after another, and saved as they are typed."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Protocol

from msgspec.structs import replace

from p2pblank.games.contract.drawing import Drawing
from p2pblank.games.contract.fields import Pointer, Words
from p2pblank.games.contract.flow import Asking, Editor, Offer, confirm, taking
from p2pblank.games.contract.image import Image
from p2pblank.games.contract.page.common import Face, Tone
from p2pblank.games.contract.page.form import Field, Form, Row, TickField
from p2pblank.games.contract.workshop import Writer
from p2pblank.games.questions.advice import fault_in, is_blank, warning_for
from p2pblank.games.questions.question import MAX_QUESTION, Question
from p2pblank.text import counted, one_line, shortened

EMPTY = Question(question="", answer="")

_LISTED, _LONGEST_ROW = 100, 200
_TIP = "Any subject goes, opinions too. Stumping everybody costs you 2 points."
_TWICE = "You have this question already, so it counts once."
_READERS: dict[str, Callable[[str], object]] = {
    "question": str.strip,
    "answer": one_line,
    "also": lambda words: tuple(filter(None, map(one_line, words.split(";")))),
}


class QuestionBelongings(Protocol):
    def questions(self) -> dict[str, Question]: ...
    def save_question(self, id: str, question: Question) -> None: ...
    def remove_question(self, id: str) -> None: ...
    def wording(self, question: Question) -> str: ...


class QuestionEditor(Editor):
    """It opens the question with the `id`, or else a draft that was left. It counts to `goal`.

    `in_game` leaves out the list of earlier ones, since the game has sealed them already. With
    `once`, the first one closes it. If the game closes it, `put_aside` gets the id in hand.
    """

    def __init__(
        self,
        writer: Writer,
        id: str = "",
        *,
        goal: int = 0,
        in_game: bool = False,
        once: bool = False,
        put_aside: Callable[[str], object] = lambda id: None,
    ) -> None:
        self._put_aside = put_aside
        self._writer, self._workshop = writer, writer.workshop
        self._own: QuestionBelongings = writer.belongings
        self._goal, self._in_game, self._once = goal, in_game, once
        self._all: dict[str, Question] = {}
        self._wordings: dict[str, str] = {}
        """Of the finished ones."""
        self._words = {
            "question": Words(
                "question", "Question", "What did I name my first bicycle?", is_long=True
            ),
            "answer": Words("answer", "Answer"),
            "also": Words("also", "Also", "other right answers; with semicolons between"),
        }
        self._earlier = Pointer("earlier", self._row)
        self._refusals = 0
        self._open("")
        self._workshop.later(self._read_all, partial(self._loaded, id))

    def form(self) -> Form:
        fields: list[Field] = [words.field() for words in self._words.values()]
        fields.append(TickField(id="exact", label="Exact", is_on=self._typed.exact))
        if not self._in_game:
            fields.append(self._earlier.field(pick="open"))
        trouble = self._workshop.trouble
        return Form(
            id=self._form_id,
            kind="question",
            title=self._heading(),
            fields=tuple(fields),
            preview=self._face() if self._typed.image else None,
            advice=trouble or self._advice[0],
            tone="bad" if trouble else self._advice[1],
            focus=self._focus,
            refusals=self._refusals,
            submit="next",
        )

    def offers(self) -> Iterator[Offer]:
        yield Offer("next", "Use it" if self._once else "Next question", self._next)
        yield Offer("picture", "Picture", partial(Drawing, self._writer, self._face, self._draw))
        yield Offer("done", "Done", self._finish)
        for name, words in self._words.items():
            yield words.offer(partial(self._read, name))
        yield taking("exact", lambda exact: self._amend(exact=exact), bool)
        if not self._in_game:
            yield from self._earlier.offers()
            yield Offer("open", "", self._open_earlier, listed=False)

    def close(self) -> None:
        self._put_aside(self._id)
        super().close()

    def _face(self) -> Face:
        return Face(text=self._typed.question[:MAX_QUESTION], image=self._typed.image)

    def _draw(self, image: Image | None) -> None:
        self._amend(image=image)

    def _heading(self) -> str:
        finished = len(set(self._wordings.values()))
        count = counted(finished, "question")
        if finished < self._goal:
            count = f"{finished} of {counted(self._goal, 'question')}"
        elif self._goal:
            count += " · you have enough"
        whose = f"{self._writer.name}: " if self._writer.is_one_of_several else ""
        return f"{whose}{count} · saved as you type"

    def _read_all(self) -> tuple[dict[str, Question], dict[str, str]]:
        stored = self._own.questions()
        return stored, {id: self._own.wording(q) for id, q in stored.items() if _is_finished(q)}

    def _loaded(self, id: str, read: tuple[dict[str, Question], dict[str, str]]) -> None:
        self._all, self._wordings = read[0] | self._all, read[1] | self._wordings
        drafts = [key for key in self._all if key not in self._wordings]
        if self._typed == EMPTY and (id in self._all or drafts):
            self._open(id if id in self._all else drafts[-1])
        self._list()

    def _open(self, id: str) -> None:
        self._id, self._form_id = id or self._workshop.new_id(), self._workshop.new_id()
        self._typed = typed = self._all.get(id, EMPTY)
        self._focus = "question"
        self._advice: tuple[str, Tone] = _TIP, ""
        self._words["question"].start(typed.question)
        self._words["answer"].start(typed.answer)
        self._words["also"].start("; ".join(typed.also))
        self._list()

    def _open_earlier(self) -> None:
        if self._earlier.current and not _too_long(self._typed):
            self._open(self._earlier.current)

    def _list(self) -> None:
        self._earlier.show(list(self._all)[-_LISTED:][::-1])

    def _row(self, id: str) -> Row:
        mark = "(draft) " if id not in self._wordings else "(twice) " * self._is_a_repeat(id)
        return Row(id, mark + shortened(self._all[id].question, _LONGEST_ROW))

    def _is_a_repeat(self, id: str) -> bool:
        wording = self._wordings.get(id)
        return next((key for key, its in self._wordings.items() if its == wording), id) != id

    def _read(self, name: str) -> None:
        """A field that is not touched stays as it was, even an answer with a semicolon in it."""
        self._amend(**{name: _READERS[name](self._words[name].value)})

    def _amend(self, **fields: Any) -> None:
        self._typed = typed = replace(self._typed, **fields)
        if fault := _too_long(typed):
            self._advice = f"{fault} Shorten it, or it cannot be saved.", "bad"
            return
        self._all[self._id] = typed
        self._wordings.pop(self._id, None)
        if _is_finished(typed):
            self._wordings[self._id] = self._own.wording(typed)
        if typed == EMPTY:  # one that was rubbed out goes to the box
            self._workshop.save(partial(self._own.remove_question, self._id))
            del self._all[self._id]
            self._id = self._workshop.new_id()
            self._list()
        else:
            self._workshop.save(partial(self._own.save_question, self._id, typed))
        warning = self._warning()
        self._advice = (warning, "warn") if warning else (_TIP, "")

    def _warning(self) -> str:
        return _TWICE if self._is_a_repeat(self._id) else warning_for(self._typed)

    def _next(self) -> None:
        if fault := fault_in(self._typed):
            self._focus = "answer" if self._typed.question else "question"
            self._refusals += 1
            self._advice = self._advice if _too_long(self._typed) else (fault, "bad")
            return
        warning = self._warning()
        self._open("")
        if warning:
            self._advice = f"Saved. {warning}", "warn"
        self._workshop.hand_in()
        self.is_open = not self._once

    def _finish(self) -> Asking[None]:
        fault = _too_long(self._typed)
        if not fault or (yield confirm(f"{fault} Leave it unsaved?", "Leave")):
            self._workshop.hand_in()
            self.is_open = False


def _is_finished(question: Question) -> bool:
    return not (is_blank(question.question) or is_blank(question.answer))


def _too_long(draft: Question) -> str:
    """Why a draft cannot be saved, though it may lack either half. Empty if it can."""
    halves = {half: "?" for half in ("question", "answer") if is_blank(getattr(draft, half))}
    return fault_in(replace(draft, **halves))
