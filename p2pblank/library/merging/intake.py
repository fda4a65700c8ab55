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
from p2pblank.library.deck import Deck
from p2pblank.library.deck.history import history
from p2pblank.library.deck.likeness import likeness
from p2pblank.library.deck.records import Field
from p2pblank.library.deck.story import FACE, Story

_BLANK = Card()
_SHORTEST_ID = 8
"""Anything shorter is a sheet's own numbering, which the next sheet will use again."""


def take_in(deck: Deck, rows: Iterable[Card]) -> None:
    new: list[Card] = []
    edits: dict[str, tuple[Card, Card | None]] = {}
    proposals: list[tuple[str, Field, Any]] = []
    for row, story in _matched(deck, list(rows)):
        if story is None:
            new.append(row)
        elif not story.is_boxed:
            card = story.card
            for field, value in _news(deck, row, story):
                # If the card changed too, nothing tells which change came first.
                was_edited = any(edit.aspect == field for edit in story.edits)
                is_doubtful = was_edited or (not row.id and getattr(card, field))
                if is_doubtful and not _only_first_sitting(story, field, row):
                    proposals.append((card.id, field, value))
                else:
                    card = replace(card, **{str(field): value})
            if card is not story.card:
                edits[card.id] = card, None
    deck.edit_all(edits.values())
    deck.propose(proposals)
    deck.add(new)


def _only_first_sitting(story: Story, field: Field, row: Card) -> bool:
    """Whether the field is as it was first typed, so that the sheet's value must be the later."""
    if not row.id or not story.births[0].card.is_blank:
        return False
    first = min(story.edits, key=lambda edit: edit.step).sitting
    return all(edit.sitting == first for edit in story.edits if edit.aspect == field)


def _news(deck: Deck, row: Card, story: Story) -> list[tuple[Field, Any]]:
    differing = [
        (field, value)
        for field in FACE
        if (value := getattr(row, field))
        not in (getattr(_BLANK, field), getattr(story.card, field))
        and (_only_first_sitting(story, field, row) or not story.writes_of(field, value))
    ]
    # Strokes and shared words add up to values that no single record holds.
    past = [moment.card for moment in history(deck, story.card.id)] if differing else []
    return [(f, value) for f, value in differing if all(getattr(c, f) != value for c in past)]


def _matched(deck: Deck, rows: list[Card]) -> list[tuple[Card, Story | None]]:
    """Each row with the card that it stands for. Only a row that is known by its id keeps it."""
    by_id: dict[int, Story] = {}
    ids: set[str] = set()
    for number, row in enumerate(rows):
        story = deck.story(row.id)
        is_usable = len(row.id) >= _SHORTEST_ID and row.id not in ids
        if is_usable and story and _resembles(row, story):
            by_id[number] = story
        elif row.id and (story or not is_usable):
            rows[number] = replace(row, id="")
        ids.add(rows[number].id)
    twins = _Twins(deck, taken=by_id.values())
    matched: list[tuple[Card, Story | None]] = []
    for number, row in enumerate(rows):
        if number in by_id:
            matched.append((row, by_id[number]))
        elif not row.is_blank:
            story = twins.take(row)
            matched.append((replace(row, id="") if story else row, story))
    return matched


def _resembles(row: Card, story: Story) -> bool:
    """A row that was typed over in the sheet is a new card, though it still has the old id."""
    fields: tuple[Field, ...] = ("title", "text", "picture", "image")
    if any(getattr(row, f) and story.writes_of(f, getattr(row, f)) for f in fields):
        return True
    if story.card.image and not (story.card.title or story.card.text):
        return True  # a sheet shows no picture, so any words are new ones for this card
    words = (f"{card.title} {card.text}".casefold() for card in (row, story.card))
    return fuzz.ratio(*words) >= 50


class _Twins:
    """Hands out the cards that read, or once read, like a row: each one once."""

    def __init__(self, deck: Deck, taken: Iterable[Story]) -> None:
        self._deck = deck
        self._taken = set(taken)
        self._next_slot: Counter[str] = Counter()
        self._copies: dict[str, list[Story]] = defaultdict(list)
        for story in reversed(deck.stories()):
            if story.slot:
                self._copies[likeness(story.card)].append(story)

    def take(self, row: Card) -> Story | None:
        like = likeness(row)
        while True:
            story = self._deck.story_of_twin(row, self._next_slot[like])
            if story:
                self._next_slot[like] += 1
            elif self._copies.get(like):
                story = self._copies[like].pop()
            else:
                return None
            if story not in self._taken:
                self._taken.add(story)
                return story
