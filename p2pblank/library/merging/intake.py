"""Takes the rows of a file into a deck. The file may be an old export of that very deck.

A row never erases anything, never brings back a value that the card has since left, and never
takes a card out of the box.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace
from rapidfuzz import fuzz

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.stated_value import with_stated_value
from p2pblank.library.deck import Deck
from p2pblank.library.deck.history import history
from p2pblank.library.deck.likeness import likeness
from p2pblank.library.deck.lineage import FACE, Lineage
from p2pblank.library.deck.records import Field

_BLANK = Card()
_SHORTEST_ID = 8
"""Anything shorter is a sheet's own numbering, which the next sheet will use again."""


def take_in(deck: Deck, rows: Iterable[Card]) -> None:
    new: list[Card] = []
    edits: dict[str, tuple[Card, Card | None]] = {}
    proposals: list[tuple[str, Field, Any]] = []
    for row, lineage in _matched(deck, list(rows)):
        if lineage is None:
            new.append(row)
        elif not lineage.is_boxed:
            card = lineage.card
            for field, value in _news(deck, row, lineage):
                # If the card changed too, nothing tells which change came first.
                was_edited = any(edit.aspect == field for edit in lineage.edits)
                is_doubtful = was_edited or (not row.id and getattr(card, field))
                if is_doubtful and not _only_first_sitting(lineage, field, row):
                    proposals.append((card.id, field, value))
                else:
                    card = replace(card, **{str(field): value})
            if card is not lineage.card:
                edits[card.id] = card, None
    deck.edit_all(edits.values())
    deck.propose(proposals)
    deck.add(new)


def _only_first_sitting(lineage: Lineage, field: Field, row: Card) -> bool:
    """Whether the field is as it was first typed, so that the sheet's value must be the later."""
    if not row.id or not lineage.births[0].card.is_blank:
        return False
    first = min(lineage.edits, key=lambda edit: edit.step).sitting
    return all(edit.sitting == first for edit in lineage.edits if edit.aspect == field)


def _news(deck: Deck, row: Card, lineage: Lineage) -> list[tuple[Field, Any]]:
    differing = [
        (field, value)
        for field in FACE
        if (value := getattr(row, field))
        not in (getattr(_BLANK, field), getattr(lineage.card, field))
        and (_only_first_sitting(lineage, field, row) or not lineage.writes_of(field, value))
    ]
    # Strokes and shared words add up to values that no single record holds.
    past = [moment.card for moment in history(deck, lineage.card.id)] if differing else []
    return [(f, value) for f, value in differing if all(getattr(c, f) != value for c in past)]


def _matched(deck: Deck, rows: list[Card]) -> list[tuple[Card, Lineage | None]]:
    """Each row with the card that it stands for. Only a row that is known by its id keeps it."""
    by_id: dict[int, Lineage] = {}
    ids: set[str] = set()
    for number, row in enumerate(rows):
        lineage = deck.lineage(row.id)
        is_usable = len(row.id) >= _SHORTEST_ID and row.id not in ids
        if is_usable and lineage and _resembles(row, lineage):
            by_id[number] = lineage
        elif row.id and (lineage or not is_usable):
            rows[number] = replace(row, id="")
        ids.add(rows[number].id)
    twins = _Twins(deck, taken=by_id.values())
    matched: list[tuple[Card, Lineage | None]] = []
    for number, row in enumerate(rows):
        if number in by_id:
            matched.append((row, by_id[number]))
        elif not row.is_blank:
            lineage = twins.take(row)
            matched.append((replace(row, id="") if lineage else row, lineage))
    return matched


def _resembles(row: Card, lineage: Lineage) -> bool:
    """A row that was typed over in the sheet is a new card, though it still has the old id."""
    fields: tuple[Field, ...] = ("title", "text", "picture", "image")
    if any(getattr(row, f) and lineage.writes_of(f, getattr(row, f)) for f in fields):
        return True
    if lineage.card.image and not (lineage.card.title or lineage.card.text):
        return True  # a sheet shows no picture, so any words are new ones for this card
    words = (f"{card.title} {card.text}".casefold() for card in (row, lineage.card))
    return fuzz.ratio(*words) >= 50


class _Twins:
    """Hands out the cards that read, or once read, like a row: each one once."""

    def __init__(self, deck: Deck, taken: Iterable[Lineage]) -> None:
        self._deck = deck
        self._taken = set(taken)
        self._next_slot: Counter[str] = Counter()
        self._copies: dict[str, list[Lineage]] = defaultdict(list)
        for lineage in reversed(deck.lineages()):
            if lineage.slot:
                self._copies[likeness(lineage.card)].append(lineage)
            # The first release left "+200 points" in the text, where a row now has it as points.
            if (read := with_stated_value(lineage.card)) != lineage.card:
                self._copies[likeness(read)].append(lineage)

    def take(self, row: Card) -> Lineage | None:
        like = likeness(row)
        while True:
            lineage = self._deck.lineage_of_twin(row, self._next_slot[like])
            if lineage:
                self._next_slot[like] += 1
            elif self._copies.get(like):
                lineage = self._copies[like].pop()
            else:
                return None
            if lineage not in self._taken:
                self._taken.add(lineage)
                return lineage
