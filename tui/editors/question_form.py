"""The fields in which a question is written."""

from msgspec.structs import asdict, replace
from textual.app import ComposeResult
from textual.containers import VerticalGroup

from p2pblank.games.questions.advice import fault_in, is_blank
from p2pblank.games.questions.question import Question
from p2pblank.text import one_line, printable
from tui.editors.drafts import EMPTY
from tui.editors.fields import Line, Paragraph, Row, Tick


class QuestionForm(VerticalGroup):
    DEFAULT_CSS = """
    QuestionForm {
        Row > Label { min-width: 10; }
        Paragraph { height: 3; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.question = Paragraph("question", "What did I name my first bicycle?")
        self.answer = Line("answer")
        self.also = Line("also", "other right answers; with semicolons between")
        self.exact = Tick("Exact", id="exact")
        self._shown = EMPTY
        self._untouched = self._read()

    def compose(self) -> ComposeResult:
        yield Row("Question", self.question)
        yield Row("Answer", self.answer, self.exact)
        yield Row("Also", self.also)

    def show(self, question: Question) -> None:
        self.question.start(question.question)
        self.answer.start(question.answer)
        self.also.start("; ".join(question.also))
        self.exact.value = question.exact
        self._shown, self._untouched = question, self._read()

    def written(self) -> Question:
        """A field that was not touched stays as it was, even an answer with a semicolon in it."""
        now, before = asdict(self._read()), asdict(self._untouched)
        return replace(
            self._shown, **{name: now[name] for name in now if now[name] != before[name]}
        )

    def _read(self) -> Question:
        return Question(
            question=printable(self.question.words).strip(),
            answer=one_line(self.answer.words),
            also=tuple(filter(None, map(one_line, self.also.words.split(";")))),
            exact=self.exact.value,
        )


def too_long(draft: Question) -> str:
    """Why a draft cannot be saved, though it may lack either half. Empty if it can."""
    halves = {half: "?" for half in ("question", "answer") if is_blank(getattr(draft, half))}
    return fault_in(replace(draft, **halves))
