"""Makes a card or a question of what a file says, or says why it cannot be one."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import msgspec

from p2pblank.errors import Problem
from p2pblank.games.cards.card import MAX_TEXT, MAX_TITLE, Card
from p2pblank.games.questions.question import MAX_ANSWER, MAX_QUESTION, Question
from p2pblank.library.formats.reading import Item
from p2pblank.library.formats.tables.headers import folded
from p2pblank.text import printable

_LONGEST = {"title": MAX_TITLE, "text": MAX_TEXT, "question": MAX_QUESTION, "answer": MAX_ANSWER}
_SPREADSHEET_ERRORS = ("#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#ERROR!", "#N/A")
# Those of terminals, and those of IRC.
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m|\x03(?:\d\d?(?:,\d\d?)?)?")
_MANGLED = re.compile("[ÃÂÐ][\xa0-\xbf]|â€")
_KEPT_AS_TEXT = re.compile(r'\A="([^"]*)"\Z')  # how exports keep Excel from making 7 of 007
_YES = {
    "yes", "y", "true", "t", "1", "10", "x", "keep", "ja", "j", "oui", "vrai", "si", "sim", "wahr",
    "verdadero", "tak", "ano", "да", "是", "はい",
}  # fmt: skip
_NO = {"no", "n", "false", "f", "0", "nein", "non", "faux", "falsch", "falso", "нет", ""}


def tidy(text: str) -> str:
    """With one kind of line end and of accent, and no controls or spaces around its lines."""
    if len(text) > 20 * MAX_TEXT:
        raise Problem(f"It has a cell of {len(text):,} characters.")
    text = _KEPT_AS_TEXT.sub(r"\1", text)
    if text.isascii() and text.isprintable():
        return text.strip()
    text = _COLOUR_CODE.sub("", _unmangled(text)).replace("\xa0", " ")
    lines = unicodedata.normalize("NFC", text).splitlines()
    return "\n".join(printable(line).strip() for line in lines).strip()


def _unmangled(text: str) -> str:
    """Mends "CafÃ©": UTF-8 that was once opened as cp1252, and saved again."""
    if _MANGLED.search(text):
        with suppress(UnicodeError):
            return text.encode("cp1252").decode()
    return text


def check_for_errors(*cells: str) -> None:
    for cell in cells:
        if cell in _SPREADSHEET_ERRORS:
            raise Problem(f"A spreadsheet has left {cell} in place of its text.")


def is_yes(cell: str) -> bool:
    return folded(cell) in _YES or cell.strip() in ("✓", "✔", "☑", "✅")


def is_yes_or_no(cell: str) -> bool:
    return is_yes(cell) or folded(cell) in _NO


def checked_card(fields: dict[str, Any]) -> Card:
    return _converted(fields, Card)


def checked_question(fields: dict[str, Any]) -> Question:
    for name in ("question", "answer"):
        if not str(fields.get(name) or "").strip():
            raise Problem(f"It has no {name}.")
    return _converted(fields, Question)


def new_question(question: str, answer: str, also: Iterable[str], exact: bool) -> Question:
    fields = {"question": question, "answer": answer, "also": tuple(also), "exact": exact}
    return checked_question(fields)


def _converted(fields: dict[str, Any], kind: type[Item]) -> Item:
    _check_lengths(fields)
    try:
        return msgspec.msgpack.decode(msgspec.msgpack.encode(fields), type=kind)
    except (msgspec.ValidationError, UnicodeError, OverflowError, RecursionError) as error:
        raise Problem(f"It is damaged or past a limit: {error}.") from None


def _check_lengths(fields: dict[str, Any]) -> None:
    for name, longest in _LONGEST.items():
        if isinstance(value := fields.get(name), str) and len(value) > longest:
            raise Problem(f"Its {name} has {len(value):,} characters; the limit is {longest:,}.")
