"""Which card the player has chosen from their hand, and which one they are reading."""

from collections.abc import Iterator, Sequence
from functools import partial

from p2pblank.games.cards import places
from p2pblank.games.cards.view import CardsView, Seen
from tui.game.cards.hand import DIGITS
from tui.game.cards.reading import readable
from tui.game.offers import Offer


class Attention:
    """Both are slots, since a card's place in the hand changes as others come and go."""

    def __init__(self) -> None:
        self.chosen: int | None = None
        self.reading: int | None = None

    def place_in(self, hand: Sequence[Seen]) -> int | None:
        return next((at for at, card in enumerate(hand) if card.slot == self.chosen), None)

    def card_in(self, hand: Sequence[Seen]) -> Seen | None:
        return next((card for card in hand if card.slot == self.chosen), None)

    def choose(self, hand: Sequence[Seen], place: int) -> None:
        if hand:
            self.chosen = self.reading = hand[place % len(hand)].slot

    def offers(self, hand: Sequence[Seen]) -> Iterator[Offer]:
        for place, digit in enumerate(DIGITS[: len(hand)]):
            yield Offer(f"card_{digit}", "", partial(self.choose, hand, place), listed=False)
        if hand:
            at = self.place_in(hand)
            before, after = (-1, 0) if at is None else (at - 1, at + 1)
            yield Offer("previous", "", partial(self.choose, hand, before), listed=False)
            yield Offer("next", "Choose", partial(self.choose, hand, after), listed=at is None)

    def being_read(self, view: CardsView) -> tuple[Seen, str] | None:
        """The card and its caption."""
        if self.reading is None:
            return None
        for place in readable(view):
            for card in view.cards_at(place):
                if card.slot == self.reading:
                    is_own = place == places.hand(view.you or "")
                    where = "In your hand" if is_own else places.as_label(place)
                    return card, "; ".join(card.marks) or where
        return None
