"""The table's deck, card by card, as it is being written."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.page.faces import face
from p2pblank.games.cards.page.writing import CardWriting
from p2pblank.games.cards.settings import MAX_LEFT_OUT
from p2pblank.games.contract.fields import Pointer
from p2pblank.games.contract.flow import Ask, Asking, Deed, Editor, Offer, Option, confirm
from p2pblank.games.contract.page.form import Form, Row
from p2pblank.text import counted

_TAGS_OFFERED = 200


class _Listed(NamedTuple):
    card: Card
    is_surprise: bool
    is_left_out: bool = False


class DeckList(Editor):
    def __init__(self, writing: CardWriting) -> None:
        self._writing, self._table = writing, writing.table
        self._list = Pointer("card", _row)
        self._shown: object = None

    def form(self) -> Form:
        chosen, cards = self._list.current, self._writing.deck.cards
        out = sum(listed.is_left_out for listed in self._list.items)
        field = self._list.field(
            "Card", "Pts", "By", pick="edit", if_empty="No cards yet. Write the first!"
        )
        return Form(
            id="deck",
            kind="deck",
            title=f"The table's deck · {counted(len(cards), 'card')}"
            + (f", {out:,} left out tonight" if out else ""),
            fields=(field,),
            preview=chosen and face(chosen.card),
        )

    def offers(self) -> Iterator[Offer]:
        self._list_cards()
        yield from self._list.offers()
        if chosen := self._list.current:
            card, id = chosen.card, chosen.card.id
            yield Offer("edit", "Open", partial(self._edit, chosen))
            yield Offer("remove", "Remove", partial(self._remove, chosen), about=id)
            if not chosen.is_surprise:
                label = "Put back" if chosen.is_left_out else "Leave out"
                yield Offer("leave_out", label, partial(self._leave_out, card))
        yield Offer("by_tag", "Leave out by tag", self._leave_out_by_tag)
        yield Offer("write", "Write", self._writing.write)
        yield Offer("done", "Back", self.close)

    def _list_cards(self) -> None:
        cards, settings = self._writing.deck.cards, self._table.settings
        own = [] if self._table.writer().is_one_of_several else self._writing.surprises
        if (shown := (cards, own, settings)) != self._shown:
            self._shown, playing = shown, {card.id for card in settings.in_play(cards)}
            listed = [_Listed(card, False, card.id not in playing) for card in reversed(cards)]
            self._list.show([*(_Listed(card, True) for card in own), *listed])

    def _edit(self, chosen: _Listed) -> Deed:
        return self._writing.editor(self._table.writer(), chosen.card, surprise=chosen.is_surprise)

    def _remove(self, chosen: _Listed) -> Asking[None]:
        fate = "for good" if chosen.is_surprise else "from everybody's deck"
        if (yield confirm(f'Remove "{face(chosen.card).label}" {fate}?', "Remove")):
            self._writing.remove(chosen.card, surprise=chosen.is_surprise)

    def _leave_out(self, card: Card) -> None:
        settings = self._table.settings
        if tags := [tag for tag in card.tags if tag in settings.tags_left_out]:
            raise Problem(f"All cards tagged #{tags[0]} are left out.", "Put that tag back.")
        self._table.change(left_out=_toggled(settings.left_out, card.id))

    def _leave_out_by_tag(self) -> Asking[None]:
        out = self._table.settings.tags_left_out
        tags = Counter(tag for card in self._writing.deck.cards for tag in card.tags)
        options = [
            Option(f"{'Put back' if tag in out else 'Leave out'} #{tag} ({tags[tag]:,})", tag)
            for tag in dict.fromkeys([*out, *(tag for tag, _ in tags.most_common(_TAGS_OFFERED))])
        ]
        if not options:
            raise Problem("No card has a tag.", "Open a card to give it one.")
        tag = yield Ask("For tonight only. The cards stay in the deck.", options)
        self._table.change(tags_left_out=_toggled(self._table.settings.tags_left_out, tag))


def _toggled(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    if name in names:
        return tuple(each for each in names if each != name)
    if len(names) >= MAX_LEFT_OUT:
        raise Problem(f"At most {MAX_LEFT_OUT} can be left out one by one.", "Use a tag.")
    return (*names, name)


def _row(listed: _Listed) -> Row:
    card = listed.card
    points = "" if card.points is None else f"{card.points:+,}"
    label = f"(left out) {face(card).label}" if listed.is_left_out else face(card).label
    return Row(card.id, label, (points, "(surprise)" if listed.is_surprise else card.author))
