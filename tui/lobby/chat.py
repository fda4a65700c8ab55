"""What is said at the table, and what the table has to say."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Input, Static

from p2pblank.games.contract.page.common import Remark
from p2pblank.text import one_line


class Chat(Vertical):
    DEFAULT_CSS = """
    Chat Input { margin: 0 1; width: 1fr; }
    Chat VerticalScroll { height: 1fr; }
    """
    BORDER_TITLE = "Chat"

    def __init__(self, say: Callable[[str], bool]) -> None:
        """`say` returns whether the words were taken."""
        super().__init__(classes="panel")
        self._say = say
        self._shown: object = None
        self.field = Input(placeholder="Say something", compact=True)

    def compose(self) -> ComposeResult:
        yield VerticalScroll(Static(classes="words"), can_focus=False)
        yield self.field

    def show(self, lines: Sequence[Remark], advice: str = "") -> None:
        """The advice is for while nothing has been said."""
        said = [line for line in lines if line.speaker]
        if (said, advice) == self._shown:
            return
        self._shown = said, advice
        rows = [Text.assemble((f"{one_line(x.speaker)}: ", "bold"), one_line(x.text)) for x in said]
        words = self.query_one(Static)
        words.update(Text("\n").join(rows) if rows else Text(advice))
        words.set_class(not rows, "quiet")
        if rows:
            self.query_one(VerticalScroll).scroll_end(animate=False)

    @on(Input.Submitted)
    def _send(self) -> None:
        if self._say(self.field.value):
            self.field.clear()
            self.screen.focus_next()
