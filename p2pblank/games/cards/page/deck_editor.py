"""Writing card after card for a deck. A new one is private until its author shares it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, Protocol

from msgspec.structs import replace

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.page.card_form import CardForm
from p2pblank.games.contract.flow import Asking, Offer, confirm, taking
from p2pblank.games.contract.page.form import Field, TickField
from p2pblank.games.contract.workshop import Writer

Home = Literal["draft", "surprise", "deck"]

_SAVING = {
    "draft": "private until you finish it",
    "surprise": "a surprise, saved as you type",
    "deck": "saved as you type",
}
_TAKE_IT_OUT = "Others may have read this card. Take it out of the deck, and make it a surprise?"


class SurpriseShelf(Protocol):
    def all(self) -> list[Card]: ...
    def save(self, card: Card) -> object: ...
    def remove(self, id: str) -> None: ...


class CardBelongings(Protocol):
    surprises: SurpriseShelf

    def draft(self) -> Card | None: ...
    def keep_draft(self, card: Card) -> None: ...


class WritableDeck(Protocol):
    def open(self, editor: str) -> None: ...
    def add(self, card: Card) -> None: ...
    def edit(self, card: Card, was: Card) -> None: ...
    def remove(self, id: str) -> None: ...
    def has_news(self) -> bool: ...
    def catch_up(self, id: str) -> Card | None: ...


class DeckEditor(CardForm):
    """With no `deck`, every card is a surprise. `written` counts towards `goal`."""

    submit = "next"

    def __init__(
        self,
        writer: Writer,
        deck: WritableDeck | None,
        card: Card | None = None,
        *,
        surprise: bool = False,
        written: int = 0,
        goal: int = 0,
        closed: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(writer, card or _fresh(writer))
        self._deck, self._goal, self._closed = deck, goal, closed
        self._own: CardBelongings = writer.belongings
        self._home: Home = "surprise" if surprise or not deck else "deck" if card else "draft"
        self._is_new, self.written = card is None, written
        self._in_deck: Card | None = None
        """The card as the deck has it, while there is typing that it has not."""
        if deck:
            deck.open(writer.name)
        if self._home == "draft":
            self.workshop.later(self._own.draft, self._resume)

    def heading(self) -> str:
        heading = f"Card {self.written + 1}" if self._is_new else "Edit a card"
        if self._is_new and self._goal:
            heading += f" of {self._goal}" if self.written < self._goal else " · you have enough"
        return f"{heading} · {_SAVING[self._home]}"

    def fields(self) -> Iterator[Field]:
        yield from super().fields()
        if self._may_be_a_surprise:
            is_on = self._home == "surprise"
            yield TickField(id="surprise", label="Surprise (kept secret)", is_on=is_on)

    def offers(self) -> Iterator[Offer]:
        yield Offer("next", "Next card", self._next)
        yield Offer("done", "Done", self._finish)
        yield from super().offers()
        if self._home == "draft":
            yield Offer("share", "Share now", self._share_now, detail="To write it together")
        if self._may_be_a_surprise:
            yield taking("surprise", self._choose_surprise, bool)
        yield Offer("back", "", self._go_back, listed=False)

    def follow(self) -> None:
        if self._deck and self._home == "deck" and self._deck.has_news():
            self._save_in_deck()
            self.show(self._deck.catch_up(self.card.id) or self.card)

    def close(self) -> None:
        self._save_in_deck()
        self.workshop.hand_in()
        super().close()
        self._closed()

    def changed(self, was: Card) -> None:
        card, surprises = self.card, self._own.surprises
        if self._home == "draft":
            self.workshop.save(partial(self._own.keep_draft, card))
        elif self._home == "deck":
            # A deck keeps every edit for good, so letters go in together.
            self._in_deck = self._in_deck or was
            self.workshop.once_typing_pauses(self._save_in_deck)
        elif card.is_blank:
            self.workshop.save(partial(surprises.remove, card.id))
        else:
            self.workshop.save(partial(surprises.save, card))

    @property
    def _may_be_a_surprise(self) -> bool:
        is_own = self._home != "deck" or self.card.author == self.writer.name
        return self._deck is not None and is_own

    def _resume(self, draft: Card | None) -> None:
        if draft and self._home == "draft" and self.card.is_blank:
            self.start(replace(draft, id=self.card.id, author=self.writer.name))

    def _move_to(self, home: Home) -> None:
        """Under a new id, so that nothing ties a surprise to a card that others have seen."""
        old, self._in_deck = self.card, None
        self.card = replace(old, id=self.workshop.new_id())
        left, self._home = self._home, home
        if home == "deck" and self._deck:
            self._deck.add(self.card)
        else:
            self.changed(old)
        if left == "deck" and self._deck:
            self._deck.remove(old.id)
        elif left == "draft":
            self.workshop.save(partial(self._own.keep_draft, Card()))
        else:
            self.workshop.save(partial(self._own.surprises.remove, old.id))

    def _choose_surprise(self, wanted: bool) -> Asking[None]:
        if wanted == (self._home == "surprise"):
            return
        if self._home != "deck" or (yield confirm(_TAKE_IT_OUT, "Take it out")):
            self._move_to("surprise" if wanted else "draft")

    def _share_now(self) -> None:
        if self.card.is_blank:
            self.workshop.toast("Write or draw something first, so that the others can find it.")
        else:
            self._move_to("deck")

    def _put_away(self) -> bool:
        if not self.is_sound():
            return False
        self.finish_writing()
        self._save_in_deck()
        if self._home == "draft" and not self.card.is_blank:
            self._move_to("deck")
        return True

    def _next(self) -> None:
        if self._put_away():
            self.written += self._is_new and not self.card.is_blank
            self._is_new, self._home = True, "surprise" if self._home == "surprise" else "draft"
            self.start(_fresh(self.writer))
            self.workshop.hand_in()

    def _finish(self) -> None:
        if self._put_away():
            self.close()

    def _go_back(self) -> None:
        if self._home == "draft" and not self.card.is_blank:
            self.workshop.toast("It is kept as your draft, and is not in the deck yet.")
        self.close()

    def _save_in_deck(self) -> None:
        was, self._in_deck = self._in_deck, None
        if was and self._deck:
            self._deck.edit(self.card, was)


def _fresh(writer: Writer) -> Card:
    return Card(id=writer.workshop.new_id(), author=writer.name, made=writer.workshop.today())
