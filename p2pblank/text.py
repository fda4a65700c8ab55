"""Text that players write: its types, and how it is made harmless."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

from p2pblank.errors import Problem

MAX_NAME = 24
MAX_REMARK = 300

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Remark = Annotated[str, Meta(max_length=MAX_REMARK)]

_KEPT = "\n\u200c\u200d"  # the two joiners hold emoji and some scripts together
_DROPPED_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
_LIMITS = (
    (r"Expected `str` of length <= (\d+)", " characters"),
    (r"Expected `array` of length <= (\d+)", " items"),
    (r"Expected `int` [<>]= (-?\d+)", ""),
)

T = TypeVar("T")


def printable(text: str) -> str:
    """Without the control and format characters that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(
        character
        for character in text.replace("\t", " ")
        if character in _KEPT or unicodedata.category(character) not in _DROPPED_CATEGORIES
    )


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def shortened(text: str, most: int) -> str:
    """On one line, of at most that many characters."""
    text = one_line(text)
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def wordless(*, has_picture: bool) -> str:
    """What stands for the name of a card that has neither title nor text."""
    return "(a picture)" if has_picture else "(blank)"


def checked_name(text: str) -> Name:
    name = one_line(text)
    if not name:
        raise Problem("A name needs at least one letter.", "Type the name that friends call you.")
    if len(name) > MAX_NAME:
        raise Problem(f"A name can have at most {MAX_NAME} letters.", "Try a shorter one.")
    return name


def remark(words: str) -> Remark:
    if len(words := one_line(words)) > MAX_REMARK:
        raise Problem(
            f"That can have at most {MAX_REMARK} characters, and has {len(words):,}.", "Shorten it."
        )
    return words


def checked(value: T, what: str) -> T:
    """Holds a record made here to the limits that its type sets for one from outside."""
    try:
        return msgspec.msgpack.decode(msgspec.msgpack.encode(value), type=type(value))
    except (msgspec.ValidationError, OverflowError, UnicodeError) as error:
        raise Problem(f"{what} is {past_a_limit(error)}.", "Change it and try again.") from None


def past_a_limit(error: Exception) -> str:
    """In a player's words. msgspec's own name Python's types, and a path such as `$[3]`."""
    for pattern, words in _LIMITS:
        if found := re.match(pattern, str(error)):
            return f"past a limit of {int(found[1]):,}{words}"
    return "past a limit, or damaged"


def listed(names: Iterable[str]) -> str:
    """'Ana', 'Ana and Ben', 'Ana, Ben and Cy'."""
    *others, last = list(names) or ["nobody"]
    return f"{', '.join(others)} and {last}" if others else last


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if abs(number) == 1 else f"{number:,} {noun}s"
