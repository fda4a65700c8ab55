"""The starter questions, for bots and for players who have written none yet (Q25)."""

import tomllib
from functools import cache
from importlib.resources import files

from p2pblank.games.questions.question import Question


@cache
def starter_questions() -> tuple[Question, ...]:
    text = (files(__package__) / "starter.toml").read_text(encoding="utf-8")
    return tuple(
        Question(question=question, answer=answer, also=tuple(also))
        for subject in tomllib.loads(text).values()
        for question, (answer, *also) in subject.items()
    )
