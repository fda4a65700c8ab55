import pytest
from msgspec.structs import replace

from p2pblank.games.cards.card import Card
from p2pblank.library.deck import Deck
from p2pblank.library.merging.conflicts import conflicts
from p2pblank.library.merging.intake import take_in
from tests.support.decks import (
    CAT,
    DOG,
    OWL,
    deck_of,
    edited,
    named,
    picture,
    removed,
    titles,
    typed,
)


def sheet(deck, ids=True):
    return [replace(card, picture="", id=card.id if ids else "") for card in deck.cards()]


def imported(deck, rows):
    """Checks that importing the same rows again adds nothing."""
    deck = deck.fork()
    take_in(deck, rows)
    again = deck.fork()
    take_in(again, rows)
    assert again.take_new() == []
    return deck


def test_repeated_rows_are_copies():
    assert titles(imported(deck_of(CAT), [CAT, DOG, CAT, CAT])) == ["Cat", "Cat", "Cat", "Dog"]


@pytest.mark.parametrize("ids", [True, False])
def test_an_old_sheet_reverts_nothing_brings_back_nothing_and_erases_no_picture(ids):
    deck = deck_of(replace(CAT, picture=picture(a=[1])), DOG, DOG)
    typed(deck, OWL)
    deck = edited(edited(deck, "Cat", points=4), "Dog", title="Pup")
    old = sheet(deck, ids)
    deck = edited(edited(removed(deck, "Dog"), "Cat", title="Lion", points=5), "Owl", text="Hoot.")
    assert imported(deck, old).changes() == deck.changes()


def test_a_card_whose_value_was_left_in_its_text_gets_its_points_and_is_not_doubled():
    deck = imported(
        deck_of(Card(title="Gold", text="+200 points")), [Card(title="Gold", points=200)]
    )
    assert [(card.title, card.points) for card in deck.cards()] == [("Gold", 200)]


def test_a_change_made_in_the_sheet_comes_in():
    deck = deck_of(CAT)
    typed(deck, DOG)
    cat, dog = sheet(deck)
    deck = imported(deck, [replace(cat, points=8), replace(dog, title="Do")])
    assert [(card.title, card.points) for card in deck.cards()] == [("Cat", 8), ("Do", 3)]
    assert not conflicts(deck)


def test_a_field_changed_in_both_places_is_shown_side_by_side():
    [row] = sheet(deck := deck_of(CAT))
    deck = imported(edited(deck, "Cat", points=5), [replace(row, points=8)])
    [conflict] = conflicts(deck)
    assert [side.card.points for side in conflict.sides] == [5, 8]


def test_a_row_that_was_pasted_or_typed_over_is_a_new_card():
    cat, dog = sheet(deck := deck_of(CAT, DOG))
    deck = imported(deck, [cat, replace(cat, title="Kitten"), replace(OWL, id=dog.id)])
    assert titles(deck) == ["Cat", "Dog", "Kitten", "Owl"]


def test_a_sheets_own_numbering_is_no_id():
    deck = imported(imported(Deck(), [replace(CAT, id="1")]), [replace(CAT, id="1", title="Cot")])
    assert titles(deck) == ["Cat", "Cot"]


def test_a_twin_brings_the_picture_that_a_card_lacks():
    deck = imported(deck_of(CAT), [replace(CAT, picture=picture(a=[1]))])
    assert (titles(deck), named(deck, "Cat").picture) == (["Cat"], picture(a=[1]))
