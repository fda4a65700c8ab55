"""Advice for a card's author, shown and never enforced (C1)."""

import re

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.operations import AskToPick, MoveCards
from p2pblank.games.cards.suggestions import invites_giving, suggest

_PLAIN = "Begin mostly with plain point cards: a title, a picture and a value."
_THEMES = "Invent themes together, such as cats or snacks, and tag their cards."
_RANGE = "A usual range of points helps, such as 1 to 6."
_BIG = "Make big values rare, or costly: add a catch."
_NEGATIVE = "A negative card may want a line that lets you give it away."
_REACH = "Say whether an effect reaches hands, the table or both."
ADVICE = (_PLAIN, _THEMES, _RANGE, _BIG, _NEGATIVE, _REACH)

_BIG_FROM = 10
_NAMES_A_PLACE = re.compile(r"\b(hands?|table|front|play|deck|pile|discards|draws?)\b", re.I)


def advice_for(card: Card, written: int) -> str:
    """What bears on this card, or else the next piece for somebody who has `written` so many."""
    points = card.points or 0
    if points < 0 and not invites_giving(card):
        return _NEGATIVE
    if points >= _BIG_FROM and not card.text:
        return _BIG
    if not _NAMES_A_PLACE.search(card.text) and any(map(_takes_a_card, suggest(card))):
        return _REACH
    return ADVICE[written % len(ADVICE)]


def _takes_a_card(step: object) -> bool:
    match step:
        case MoveCards(source=str()) | AskToPick(pick="card"):
            return True
    return False
