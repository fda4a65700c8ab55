"""The question, with its answer and its round of guesses."""

from collections.abc import Iterator
from typing import NamedTuple

from rich.text import Text
from textual.geometry import Size

from p2pblank.games.contract.page.tabletop import Asked, Attempt, Quiz
from tui.fitting import cut, flowed, middle, told_apart, wrapped
from tui.game.pane import Pane, signed
from tui.plain import plain, plain_line

_BESIDE_A_NAME = 18
"""Cells kept for the longest words that follow a name."""
_PINNED_ROWS = 2


class _Parts(NamedTuple):
    question: list[Text]
    answer: list[Text]
    awards: list[Text]
    guesses: list[list[Text]]
    before: list[Text]


class QuestionPane(Pane[Quiz]):
    """However long the question, the answer and the latest guess stay in sight."""

    def __init__(self) -> None:
        super().__init__(_draw, id="question")

    def follow(self, quiz: Quiz) -> None:
        self.show(quiz)
        title = plain_line(quiz.asked.caption if quiz.asked else "")
        if title.plain != (self.border_title or ""):
            self.border_title = title

    def page(self, pages: int) -> None:
        self.turn(pages * max(1, self.size.height - 2 * _PINNED_ROWS - 2))

    def in_sight(self, size: Size) -> list[Text]:
        lines = self.lines(size.width)
        if len(lines) <= size.height or not (self.data and self.data.asked):
            return list(lines)
        parts = _parts(self.data.asked, None, size.width)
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


def _draw(quiz: Quiz, width: int) -> list[Text]:
    if quiz.asked is None:
        return wrapped(Text(f"\n{quiz.welcome}", "faint"), width, centred=True)
    parts = _parts(quiz.asked, quiz.before, width)
    outcome = [*parts.answer, *parts.awards]
    return [
        Text(),
        *parts.question,
        Text(),
        *([*outcome, Text()] if outcome else []),
        *(line for guess in parts.guesses for line in guess),
        *parts.before,
    ]


def _parts(asked: Asked, before: Asked | None, width: int) -> _Parts:
    names = told_apart([guess.player for guess in asked.attempts], width - _BESIDE_A_NAME)
    is_answered = asked.answer is not None and not asked.answer.is_secret
    return _Parts(
        wrapped(plain(asked.text, "bold"), width, centred=True),
        [row for line in _answer(asked, width) for row in wrapped(line, width, centred=True)],
        [middle(line, width) for line in flowed(list(_awards(asked, width)), width, "  ")],
        [wrapped(_guess(guess, names[guess.player]), width) for guess in asked.attempts],
        _reminder(before, width) if before and not is_answered else [],
    )


def _answer(asked: Asked, width: int) -> Iterator[Text]:
    if (answer := asked.answer) is None:
        return
    label = Text("For your eyes only:" if answer.is_secret else "The answer:", "faint")
    yield from flowed([label, plain(answer.text, "warn" if answer.is_secret else "good")], width)
    if answer.also:
        yield plain(f"or {'; '.join(answer.also)}", "faint")
    if answer.is_exact and answer.is_secret:
        yield Text("letter for letter", "faint")


def _guess(guess: Attempt, name: str) -> Text:
    mark = {True: ("✓ ", "good"), False: ("✗ ", "bad"), None: ("▶ ", "key")}[guess.right]
    note = " (challenged)" if guess.challenged else ""
    return Text.assemble(mark, (name, "bold"), plain(guess.words), (note, "warn"))


def _awards(asked: Asked, width: int) -> Iterator[Text]:
    if asked.is_void:
        yield Text("Void", "warn")
    for player, points in asked.awards:
        yield Text.assemble(cut(player, width - _BESIDE_A_NAME), " ", signed(points))


def _reminder(before: Asked, width: int) -> list[Text]:
    answer = before.answer.text if before.answer else ""
    words = Text(cut(f"Last answer: {answer}", width), "faint")
    return [Text("┄" * width, "faint"), *flowed([words, *_awards(before, width)], width, "  ")]
