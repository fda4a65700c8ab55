"""The question, with its answer and its round of guesses."""

from collections.abc import Iterator
from typing import NamedTuple

from rich.text import Text
from textual.geometry import Size

from p2pblank.games.questions.state import Guess
from p2pblank.games.questions.view import AskingView, QuestionsView
from p2pblank.text import MAX_NAME
from tui.fitting import cut, flowed, middle, told_apart, wrapped
from tui.game.pane import Pane, signed
from tui.plain import plain, plain_line

_HOW_TO_PLAY = "Whoever owns the shape that you land on asks you a question."
_HOW_IT_ENDS = {
    None: "Two right answers in the centre end the game, and the highest score wins.",
    "there-and-back": "The first to the centre and back ends the game. The highest score wins.",
}
_BESIDE_A_NAME = 18
"""Cells kept for the longest words that follow a name."""
_SHORT_NAME = 13
_PINNED_ROWS = 2


class Asked(NamedTuple):
    asking: AskingView | None
    before: AskingView | None
    """The one that it replaced, which people may still be reading."""
    goal: str


class _Parts(NamedTuple):
    question: list[Text]
    answer: list[Text]
    awards: list[Text]
    guesses: list[list[Text]]
    before: list[Text]


class QuestionPane(Pane[Asked]):
    """However long the question, the answer and the latest guess stay in sight."""

    def __init__(self) -> None:
        super().__init__(_draw, id="question")
        self._settled: list[AskingView] = []
        """The last two whose answers were shown, which outlast the next roll."""

    def follow(self, view: QuestionsView, *, in_order: bool) -> None:
        """A replay may jump about, so there each view stands alone."""
        settled = self._settled if in_order else []
        for each in (view.earlier, view.asking):
            if each and each.shown:
                settled = [*(old for old in settled if old.number < each.number), each]
        self._settled = settled[-2:]
        asking = view.asking or (settled[-1] if settled else None)
        earlier = [old for old in settled if asking and old.number < asking.number]
        self.show(Asked(asking, earlier[-1] if earlier else None, _HOW_IT_ENDS[view.variant]))
        title = plain_line(_caption(view, asking))
        if title.plain != (self.border_title or ""):
            self.border_title = title

    def page(self, pages: int) -> None:
        self.turn(pages * max(1, self.size.height - 2 * _PINNED_ROWS - 2))

    def in_sight(self, size: Size) -> list[Text]:
        lines = self.lines(size.width)
        if len(lines) <= size.height or not (self.data and self.data.asking):
            return list(lines)
        parts = _parts(self.data.asking, None, size.width)
        latest = parts.guesses[-1] if parts.guesses else []
        head = [*parts.question, *parts.answer, *parts.awards]
        if len(head) + len(latest) <= size.height:
            guesses = [line for guess in parts.guesses for line in guess]
            left_out = max(0, len(head) + len(guesses) - size.height)
            return head + guesses[left_out:]
        if self._turned + size.height >= len(lines):
            return super().in_sight(size)
        pinned = [*parts.answer[:_PINNED_ROWS], *latest[:_PINNED_ROWS]]
        return super().in_sight(size.with_height(size.height - len(pinned))) + pinned


def _draw(asked: Asked, width: int) -> list[Text]:
    if asked.asking is None:
        words = Text(f"\n{_HOW_TO_PLAY}\n\n{asked.goal}", "faint")
        return wrapped(words, width, centred=True)
    parts = _parts(asked.asking, asked.before, width)
    outcome = [*parts.answer, *parts.awards]
    return [
        Text(),
        *parts.question,
        Text(),
        *([*outcome, Text()] if outcome else []),
        *(line for guess in parts.guesses for line in guess),
        *parts.before,
    ]


def _parts(asking: AskingView, before: AskingView | None, width: int) -> _Parts:
    names = told_apart([guess.player for guess in asking.guesses], width - _BESIDE_A_NAME)
    return _Parts(
        wrapped(plain(asking.text.strip(), "bold"), width, centred=True),
        [row for line in _answer(asking, width) for row in wrapped(line, width, centred=True)],
        [middle(line, width) for line in flowed(list(_awards(asking, width)), width, "  ")],
        [wrapped(_guess(guess, names[guess.player]), width) for guess in asking.guesses],
        _reminder(before, width) if before and not asking.shown else [],
    )


def _caption(view: QuestionsView, asking: AskingView | None) -> str:
    if asking is None:
        return ""
    if view.asking and view.centre:
        number = 2 if view.earlier and view.centre.answered_by else 1
        return f"Centre, {number} of 2: {cut(asking.author, _SHORT_NAME)} asks"
    return f"{cut(asking.author, MAX_NAME)} {'asks' if view.asking else 'asked'}"


def _answer(asking: AskingView, width: int) -> Iterator[Text]:
    if (solution := asking.solution) is None:
        return
    label = Text("The answer:" if asking.shown else "For your eyes only:", "faint")
    yield from flowed([label, plain(solution.answer, "good" if asking.shown else "warn")], width)
    if solution.also:
        yield plain(f"or {'; '.join(solution.also)}", "faint")
    if solution.exact and not asking.shown:
        yield Text("letter for letter", "faint")


def _guess(guess: Guess, name: str) -> Text:
    mark = {True: ("✓ ", "good"), False: ("✗ ", "bad"), None: ("▶ ", "key")}[guess.right]
    words = {
        "typed": f": {guess.text}",
        "spoken": " answered aloud",
        "passed": " does not know",
        None: " answered aloud" if guess.right is not None else " to answer…",
    }[guess.how]
    note = " (challenged)" if guess.challenged else ""
    return Text.assemble(mark, (name, "bold"), plain(words), (note, "warn"))


def _awards(asking: AskingView, width: int) -> Iterator[Text]:
    if asking.void:
        yield Text("Void", "warn")
    for player, points in asking.awards:
        yield Text.assemble(cut(player, width - _BESIDE_A_NAME), " ", signed(points))


def _reminder(before: AskingView, width: int) -> list[Text]:
    answer = before.solution.answer if before.solution else ""
    words = Text(cut(f"Last answer: {answer}", width), "faint")
    return [Text("┄" * width, "faint"), *flowed([words, *_awards(before, width)], width, "  ")]
