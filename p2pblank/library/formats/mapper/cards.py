"""Makes cards of what a person or another program has filled in."""

import datetime
import re
from contextlib import suppress

from p2pblank.errors import Problem
from p2pblank.games.cards.card import MAX_TAGS, Card
from p2pblank.games.cards.points import NO_POINTS, UNIT, is_points, parse_points
from p2pblank.games.cards.stated_value import with_stated_value
from p2pblank.library.formats.checking import check_for_errors, checked
from p2pblank.library.formats.cleaning import tidy, unwrapped, without_styling
from p2pblank.library.formats.exporting import PICTURE_MARK, parted
from p2pblank.library.formats.names import is_yes
from p2pblank.library.formats.reading import Reading, Record, quoted
from p2pblank.text import MAX_NAME, counted

MAX_COPIES = 1_000
_IN_WORDS = re.compile(
    r"[+\-−]?\s?(?:\d+\s+[^\W\d]+\s+\S|∞|infinit|\?+$|[x×*]\s?\d*$)|varies|variable", re.IGNORECASE
)
_TIMES = re.compile(
    r"^[(\[]?(?:(\d{1,3}) ?[x×]|[x×](\d{1,3}))[)\]]?(?: +|$|(?=(?-i:[A-Z][a-z])))"
    r"| [(\[]?(?:[x×] ?(\d{1,3})|(\d{1,3})(?:[x×]| copies))[)\]]?$",
    re.IGNORECASE,
)
_MULTIPLIED = re.compile(
    rf"\b(?:{UNIT}|scores?|multiplier|bonus|combo|damage|value|everything|the)(?!\w)", re.IGNORECASE
)


def add_cards(records: list[Record], reading: Reading[Card]) -> None:
    _take_copies(records, reading.warnings)
    worded = []
    for record in records:
        with reading.record(record):
            if record.flaw:
                raise Problem(record.flaw)
            if is_worded := _in_words(record):
                record.update(text=f"{record['text']}\nValue: {record['points']}", points="")
            reading.items += [_card(record)] * copies_in(record["copies"])
            worded += [record.line] * is_worded
    if worded:
        reading.warnings.append(
            f"The value of {counted(len(worded), 'card')} is no whole number, and was put in the"
            f" text (the first is on line {worded[0]})."
        )


def _take_copies(records: list[Record], warnings: list[str]) -> None:
    """Three owls are "3x Owl", but "2x Points" is a title."""
    examples: dict[bool, str] = {}
    for record in records:
        name = "text" if _TIMES.fullmatch(record["text"]) and record["points"] else "title"
        words = record[name][:300]
        if (match := _TIMES.search(words)) and not record["copies"] and match[0] != record["title"]:
            examples.setdefault(is_count := not _MULTIPLIED.search(words), quoted(words))
            if is_count:
                record["copies"] = "".join(filter(None, match.groups()))
                record[name] = record[name][: match.start()] + record[name][match.end() :]
    for is_count, example in examples.items():
        taken = "its copies" if is_count else "a part of its title"
        warnings.append(f"In a card such as {example}, the number was taken for {taken}.")


def _in_words(record: Record) -> bool:
    """Such as "2 per round", a rule for the players. In a cell, a bare word is a mistake."""
    value = record["points"].strip()
    is_rule = value.lower() not in NO_POINTS if record["typed"] else _IN_WORDS.match(value)
    return bool(is_rule) and not is_points(value)


def _card(record: Record) -> Card:
    title, text = (unwrapped(tidy(without_styling(record[name]))) for name in ("title", "text"))
    check_for_errors(title, text)
    if is_points(text) and not (text.isdecimal() or record["points"].strip()):  # in any language
        record["points"], text = text, ""
    tags = (tag.strip()[:40] for part in parted(record["tags"]) for tag in part.split(","))
    picture = record["picture"].strip().removeprefix(PICTURE_MARK)
    fields = {
        "id": tidy(record["id"]),
        "title": title,
        "points": parse_points(unwrapped(tidy(record["points"]))),
        "text": text,
        "keep": is_yes(record["keep"]),
        "tags": list(dict.fromkeys(filter(None, map(tidy, tags))))[:MAX_TAGS],
        "author": tidy(record["author"])[:MAX_NAME],
        "made": iso_date(record["made"]),
        "picture": picture if re.fullmatch("[0-9a-f]{512}", picture) else "",
    }
    if (card := checked(Card, fields)).is_blank:
        raise Problem("It has no title, points or text.")
    return with_stated_value(card)


def iso_date(cell: str) -> str:
    """Other spellings are left out: 01/02/2024 is two different days."""
    with suppress(ValueError):
        return datetime.date.fromisoformat(cell.strip()[:10].replace("/", "-")).isoformat()
    return ""


def copies_in(cell: str) -> int:
    match = re.fullmatch(r"[x×]?\s?(\d{1,4})(?:[.,]0+)?\s?[x×]?", cell.strip().lower() or "1")
    if not match or int(match[1]) > MAX_COPIES:
        raise Problem(f"{quoted(cell)} is not a number of copies up to {MAX_COPIES:,}.")
    if not int(match[1]):
        raise Problem("It has 0 copies.")
    return int(match[1])
