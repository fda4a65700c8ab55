"""The questions that a seat brings, and the note of who has heard them."""

import random
from collections import Counter
from collections.abc import Iterable
from typing import Protocol

from p2pblank.games.contract.game import Bringer, Selection, Supplies
from p2pblank.games.contract.image import Image
from p2pblank.games.contract.state import Secrets
from p2pblank.games.questions.moves import Bring
from p2pblank.games.questions.question import Question
from p2pblank.games.questions.rules import QuestionsRules
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.games.questions.stack import asked_questions
from p2pblank.games.questions.starter import starter_questions
from p2pblank.games.questions.state import QuestionsState


class _Picked(Protocol):
    fresh: list[Question]
    heard: list[Question]


class _Questions(Protocol):
    def for_table(self, names: Iterable[str], owner: str, selection: Selection) -> _Picked: ...
    def mark_heard(self, question: Question, names: Iterable[str]) -> None: ...


class _Library(Protocol):
    questions: _Questions


def starter_share(game: bytes, position: int) -> list[Question]:
    """No two seats get the same question, and another game deals them otherwise."""
    questions = list(starter_questions())
    random.Random(game).shuffle(questions)
    return questions[position :: QuestionsRules.max_seats]


class QuestionsSupplies(Supplies):
    library: _Library

    def __init__(self, library: _Library) -> None:
        super().__init__(library)
        self._noted: Counter[str] = Counter()

    def count(self, settings: QuestionsSettings, seat: Bringer) -> int:
        starters = len(starter_questions()) // QuestionsRules.max_seats
        return len(self._own(seat).questions) + (starters if seat.bot or seat.wants_starters else 0)

    def bring(
        self, settings: QuestionsSettings, seat: Bringer, game: bytes, position: int
    ) -> Bring:
        own = self._own(seat)
        if seat.wants_starters or not (own.questions or own.heard):
            return Bring((*own.questions, *starter_share(game, position)), own.heard)
        return own

    def secret_images(self, settings: QuestionsSettings, seat: Bringer) -> list[Image]:
        own = self._own(seat)
        return [question.image for question in (*own.questions, *own.heard) if question.image]

    def remember(self, state: QuestionsState, player: str, secrets: Secrets) -> None:
        if state.occupants[player].bot or self._noted[player] == len(state.asked[player]):
            return
        listeners = [name for name in state.leftwards(player) if not state.occupants[name].bot]
        for question in asked_questions(state, player, secrets)[self._noted[player] :]:
            self.library.questions.mark_heard(question, listeners)
        self._noted[player] = len(state.asked[player])

    def _own(self, seat: Bringer) -> Bring:
        if seat.bot:
            return Bring(())
        picked = self.library.questions.for_table(seat.others, seat.owner, seat.selection)
        return Bring(tuple(picked.fresh), tuple(picked.heard))
