"""What the lobby decides for a game of Cards (C14, C15, C17, C20)."""

import re
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.operations import MAX_POINTS
from p2pblank.games.contract.state import Settings

MAX_HAND_SIZE = 12
MAX_BLANKS = 100
MAX_LEFT_OUT = 500
_TURNS_IN_A_GOOD_GAME = 14
_SHARE_OF_POINTS_KEPT = 0.7
_GAIN = re.compile(r"(?:\b(?:gain|get|win|earn|score|steal)s? |\+)(\d[\d,]{0,12})", re.IGNORECASE)

_Names = Annotated[tuple[Annotated[str, Meta(max_length=64)], ...], Meta(max_length=MAX_LEFT_OUT)]


class CardsSettings(Settings, frozen=True, kw_only=True, tag="cards"):
    target: Annotated[int, Meta(ge=1, le=MAX_POINTS)] | None = None
    """None takes the suggested one. In a game that has begun, it means that there is none."""
    hand_size: Annotated[int, Meta(ge=1, le=MAX_HAND_SIZE)] = 4
    play_on: bool = False
    """An empty pile does not end the game until the hands are empty too."""
    blanks: Annotated[int, Meta(ge=0, le=MAX_BLANKS)] = 0
    epilogue: bool = False
    left_out: _Names = ()
    """The ids of cards that stay in the deck, and out of tonight's pile."""
    tags_left_out: _Names = ()
    write_in: bool = False
    """Cards that are written during the game are shuffled into its pile."""

    def in_play(self, cards: Sequence[Card]) -> Sequence[Card]:
        ids, tags = set(self.left_out), set(self.tags_left_out)
        return [card for card in cards if card.id not in ids and tags.isdisjoint(card.tags)]

    def cards_needed(self, seats: int) -> int:
        return seats * self.hand_size + 1


def suggested_target(cards: Sequence[Card], seats: int, settings: CardsSettings) -> int | None:
    """A score that takes several rounds, and can be reached. None is to play the pile out."""
    points = sorted(max(0, card.points or 0) for card in cards)
    if not any(points):
        return None
    scoring = [value for value in points if value]
    high = scoring[(len(scoring) - 1) * 9 // 10]
    usual = sum(min(value, high) for value in points) / len(points)
    turns = (len(cards) - seats * settings.hand_size) / seats + 1
    turns += settings.hand_size - 1 if settings.play_on else 0
    best = max(map(_most_from, cards))
    ordinary = round(usual * min(turns, _TURNS_IN_A_GOOD_GAME) * _SHARE_OF_POINTS_KEPT)
    step = 5 * 10 ** (len(str(ordinary)) - 2) if ordinary >= 20 else 1
    target = max(ordinary - ordinary % step, best + high + 1)  # no win with the best and one more
    is_within_reach = target <= min(MAX_POINTS, best + usual * (turns - 1))
    return int(target) if is_within_reach else None


def _most_from(card: Card) -> int:
    """What one play of it could bring, going by its value and by the gains that it names."""
    named = (int(digits.replace(",", "")) for digits in _GAIN.findall(card.text))
    return max(0, card.points or 0) + max(named, default=0)
