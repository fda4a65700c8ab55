"""What the lobby decides for a game of Cards (C14, C15, C17, C20)."""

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

_Names = Annotated[tuple[Annotated[str, Meta(max_length=64)], ...], Meta(max_length=MAX_LEFT_OUT)]


class CardsSettings(Settings, frozen=True, kw_only=True, tag="cards"):
    target: Annotated[int, Meta(ge=1, le=MAX_POINTS)] | None = None
    """None takes the suggested one."""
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


def suggested_target(cards: Sequence[Card], seats: int, settings: CardsSettings) -> int:
    """A score that ordinary play reaches before the pile runs out."""
    points = sorted(max(0, card.points or 0) for card in cards)
    if not any(points):
        return 10
    # One card worth a million must not set a target that only it can reach.
    scoring = [value for value in points if value]
    ceiling = scoring[(len(scoring) - 1) * 9 // 10]
    usual = sum(min(value, ceiling) for value in points) / len(points)
    turns = max(1, (len(cards) - seats * settings.hand_size) / seats + 1)
    target = round(usual * min(turns, _TURNS_IN_A_GOOD_GAME) * _SHARE_OF_POINTS_KEPT)
    step = 5 * 10 ** (len(str(target)) - 2) if target >= 20 else 1
    return int(min(MAX_POINTS, max(1, target - target % step)))
