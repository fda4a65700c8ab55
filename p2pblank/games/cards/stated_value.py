"""A value that is written among a card's words is its points (C1)."""

import re

from msgspec.structs import replace

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.operations import MAX_POINTS

_SENTENCE = re.compile(r"(?:[^.!?\n]|\.(?=\d))+[.!?]*")
_VALUE = re.compile(
    r"\s*[(\[]?(?P<worth>(?:(?:this card|this|it) is |it's )?worth:? |(?:value|points|pts): ?)?"
    r"(?P<sign>[-+−–] ?|plus |minus |negative )?"
    r"(?P<digits>\d{1,3}(?:,\d{3}){1,3}|\d{1,10})"
    r"(?P<unit> ?(?:points?|pts?))?[)\]]?[.!]*\s*",
    re.IGNORECASE | re.ASCII,
)


def with_stated_value(card: Card) -> Card:
    """Moves a value that is a sentence of its own from the text to the points.

    A title that is only a value gives the points too, and stays. Where the words state several
    values, or one that differs from the card's points, people must decide, and nothing changes.
    """
    stated = [(s, v) for s in _SENTENCE.finditer(card.text) if (v := _value(s[0])) is not None]
    found = {card.points, _value(card.title), *(value for _, value in stated)} - {None}
    if len(found) != 1 or len(stated) > 1:
        return card
    text = card.text
    for sentence, _ in stated:
        before, after = text[: sentence.start()], text[sentence.end() :]
        if before.rstrip().endswith(("?", ":")):  # it is the outcome of what comes before
            return card
        text = (before + (after.removeprefix("\n") if before.endswith("\n") else after)).strip()
    return replace(card, points=found.pop(), text=text)


def _value(words: str) -> int | None:
    match = _VALUE.fullmatch(words)
    if match is None or not (match["worth"] or match["sign"] or match["unit"]):
        return None  # a bare number may be a year or an answer
    size = int(match["digits"].replace(",", ""))
    is_loss = (match["sign"] or "+").strip().lower() not in ("+", "plus")
    return None if size > MAX_POINTS else -size if is_loss else size
