"""The form that takes a whole list of questions, pasted or in a file."""

from collections.abc import Iterator
from functools import partial

from p2pblank.errors import Problem
from p2pblank.games.contract.fields import Words
from p2pblank.games.contract.flow import Editor, Offer, taking
from p2pblank.games.contract.page.form import File, Form, UploadField
from p2pblank.games.contract.workshop import Writer

_HINT = "Q: What did I name my first bicycle?\nA: Comet"


class ImportForm(Editor):
    def __init__(self, writer: Writer) -> None:
        self._writer, self._workshop = writer, writer.workshop
        self._pasted = Words("pasted", "Paste a list", _HINT, is_long=True)
        self._advice = "Each question with its answer. Spreadsheets and quiz files work too."
        self._has_failed = False

    def form(self) -> Form:
        return Form(
            id="import",
            kind="import",
            title="Add a list of questions",
            fields=(self._pasted.field(), UploadField(id="file", label="From a file")),
            advice=self._advice,
            tone="bad" if self._has_failed else "",
            focus="pasted",
        )

    def offers(self) -> Iterator[Offer]:
        yield Offer("add", "Add them", partial(self._add_pasted, then_close=False))
        yield Offer("done", "Done", partial(self._add_pasted, then_close=True))
        yield self._pasted.offer()
        yield taking("file", self._add, File)

    def _add_pasted(self, *, then_close: bool) -> None:
        pasted = self._pasted.value
        if then_close and (self._has_failed or not pasted.strip()):
            self.close()
        else:
            self._add(File("", pasted.encode()), pasted, then_close)

    def _add(self, file: File, pasted: str = "", then_close: bool = False) -> None:
        def read() -> str | Problem:
            try:
                return str(self._writer.belongings.import_questions(file))
            except Problem as problem:
                return problem

        def tell(outcome: str | Problem) -> None:
            self._advice, self._has_failed = str(outcome), isinstance(outcome, Problem)
            if self._has_failed:
                return
            self._pasted.start(self._pasted.value.removeprefix(pasted))
            self._workshop.hand_in()
            if then_close or not self.is_open:
                self._workshop.toast(self._advice)
                self.close()

        self._advice, self._has_failed = "Reading…", False
        self._workshop.later(read, tell)
