"""Which card the player has chosen from their hand, and which one they are reading."""

from collections.abc import Iterator, Sequence
from functools import partial

from p2pblank.games.cards import places
from p2pblank.games.cards.page.faces import face
from p2pblank.games.cards.page.reading import readable
from p2pblank.games.cards.view import CardsView, Seen
from p2pblank.games.contract.flow import Offer
from p2pblank.games.contract.page.tabletop import Reading

DIGITS = "1234567890"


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

    def peek(self, slot: str) -> None:
        """A second look at the same card puts it down."""
        self.reading = None if slot == str(self.reading) else _as_slot(slot)

    def _touch(self, hand: Sequence[Seen], slot: str) -> None:
        is_held = any(str(card.slot) == slot for card in hand)
        self.chosen = self.reading = _as_slot(slot) if is_held else None

    def offers(self, hand: Sequence[Seen]) -> Iterator[Offer]:
        yield Offer("choose", "", partial(self._touch, hand), listed=False, takes=str)
        for place, digit in enumerate(DIGITS[: len(hand)]):
            yield Offer(f"card_{digit}", "", partial(self.choose, hand, place), listed=False)
        if hand:
            at = self.place_in(hand)
            before, after = (-1, 0) if at is None else (at - 1, at + 1)
            yield Offer("previous", "", partial(self.choose, hand, before), listed=False)
            yield Offer("next", "Choose", partial(self.choose, hand, after), listed=at is None)

    def being_read(self, view: CardsView) -> Reading | None:
        if self.reading is None:
            return None
        for place in readable(view):
            for card in view.cards_at(place):
                if card.slot == self.reading:
                    is_own = place == places.hand(view.you or "")
                    where = "In your hand" if is_own else places.as_label(place)
                    return Reading(face(card), "; ".join(card.marks) or where)
        return None


def _as_slot(id: str) -> int | None:
    return int(id) if id.isdecimal() and len(id) < 10 else None
