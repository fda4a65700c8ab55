"""Small decks, and the things that tests do to them."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from p2pblank.games.cards.card import Card
from p2pblank.library.deck import Deck
from p2pblank.library.library import Library
from p2pblank.profile import Profile

CAT = Card(title="Cat", points=2, text="It purrs.")
DOG = Card(title="Dog", points=3, text="It fetches the discards.")
OWL = Card(title="Owl", text="Look at a hand.")


def picture(**pixels):
    """picture(a=[0, 1]) paints the first two pixels in colour a."""
    colours = {place: colour for colour, places in pixels.items() for place in places}
    return "".join(colours.get(place, "0") for place in range(512))


def deck_of(*cards):
    deck = Deck()
    deck.add(cards)
    return deck


def typed(deck, card, live=False):
    """Writes a card as the editor does: a blank first, and then letter by letter."""
    [draft] = deck.add([Card(author=card.author)])
    for length in range(1, len(card.title) + 1):
        deck.edit(replace(draft, title=card.title[:length]), live=live)
    deck.edit(replace(card, id=draft.id), live=live)
    return draft.id


def named(deck, title):
    return next(card for card in deck.cards() + deck.boxed() if card.title == title)


def edited(deck, name, /, live=False, **fields):
    """A copy of the deck, as on another night, with one card changed."""
    deck = deck.fork()
    deck.edit(replace(named(deck, name), **fields), live=live)
    return deck


def removed(deck, title):
    deck = deck.fork()
    deck.remove([named(deck, title).id])
    return deck


def merged(*decks):
    """Their union, which is checked to be the same from either end."""
    one, other = Deck(), Deck()
    for first, last in zip(decks, reversed(decks), strict=True):
        one.apply(first.changes())
        other.apply(reversed(last.changes()))
    assert (one.cards(), one.boxed()) == (other.cards(), other.boxed())
    return one


def titles(deck):
    return sorted(card.title for card in deck.cards())


@pytest.fixture
def library(profile):
    with closing(Library(profile)) as library:
        yield library


@pytest.fixture
def other_library(tmp_path):
    """A friend's, on another laptop."""
    with closing(Library(Profile(tmp_path / "other home"))) as library:
        yield library
