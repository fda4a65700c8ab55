"""Holds a card or a question to its limits, and says which one it is past."""

from typing import Any

import msgspec

from p2pblank.errors import Problem
from p2pblank.games.cards.card import MAX_TEXT, MAX_TITLE
from p2pblank.games.questions.question import MAX_ANSWER, MAX_QUESTION, Question
from p2pblank.library.formats.reading import Item
from p2pblank.text import past_a_limit

_LONGEST = {"title": MAX_TITLE, "text": MAX_TEXT, "question": MAX_QUESTION, "answer": MAX_ANSWER}
_SPREADSHEET_ERRORS = ("#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#ERROR!", "#N/A")


def check_for_errors(*cells: str) -> None:
    if error := next((cell for cell in cells if cell in _SPREADSHEET_ERRORS), None):
        raise Problem(f"A spreadsheet has left {error} in place of its text.")


def checked(kind: type[Item], fields: dict[str, Any]) -> Item:
    for name in ("question", "answer") if kind is Question else ():
        if not str(fields.get(name) or "").strip():
            raise Problem(f"It has no {name}.")
    for name, longest in _LONGEST.items():
        if isinstance(value := fields.get(name), str) and len(value) > longest:
            raise Problem(f"Its {name} has {len(value):,} characters; the limit is {longest:,}.")
    try:
        return msgspec.msgpack.decode(msgspec.msgpack.encode(fields), type=kind)
    except (msgspec.ValidationError, UnicodeError, OverflowError, RecursionError) as error:
        raise Problem(f"It is {past_a_limit(error)}.") from None
