import random

import pytest
from msgspec.structs import replace

from p2pblank.games.cards.card import Card
from p2pblank.games.contract.image import MAX_ALL_POINTS, MAX_POINTS, Image, Stroke
from p2pblank.library.deck import Deck
from p2pblank.library.deck.history import history
from p2pblank.library.merging.conflicts import conflicts, keep_all, resolve
from tests.support.decks import CAT, deck_of, edited, merged, named, removed
from tests.support.pictures import drawing, stroke

PHOTO = {"photo": "a" * 64, "thumbnail": "b" * 64}


def strokes_of(deck):
    return set(named(deck, "Cat").image.strokes)


@pytest.mark.parametrize("live", [False, "table"])
def test_an_image_is_stored_edited_and_removed(live):
    deck = deck_of(CAT)
    for image in (drawing(1), drawing(1, 2, **PHOTO), drawing(2, width=600), None, drawing(3)):
        deck.edit(replace(named(deck, "Cat"), image=image), live=live)
        assert named(Deck(deck.changes()), "Cat").image == image
    assert not conflicts(deck)
    assert history(deck, named(deck, "Cat").id)[-1].card.image == drawing(3)
    assert deck.photo_hashes() == set(PHOTO.values())


def test_at_one_table_strokes_erasures_and_a_photo_all_merge():
    deck = deck_of(replace(CAT, image=drawing(1, 2)))
    both = merged(
        edited(deck, "Cat", live="table", image=drawing(1, 2, 3, **PHOTO)),
        edited(deck, "Cat", live="table", image=drawing(2, 4)),
    )
    assert strokes_of(both) == {stroke(2), stroke(3), stroke(4)}
    assert named(both, "Cat").image.photo == PHOTO["photo"]
    assert not conflicts(both)


@pytest.mark.parametrize("seed", range(10))
def test_three_who_draw_and_erase_at_once_lose_no_stroke(seed):
    chance, wanted = random.Random(seed), {stroke(0)}
    first = deck_of(replace(CAT, image=drawing(0)))
    decks = [first.fork() for _ in range(3)]
    for number in range(1, 40):
        deck = chance.choice(decks)
        card = named(deck, "Cat")
        strokes = [*card.image.strokes, stroke(number)]
        wanted.add(stroke(number))
        if chance.random() < 0.3:
            wanted.discard(strokes.pop(chance.randrange(len(strokes) - 1)))
        deck.edit(replace(card, image=Image(strokes=tuple(strokes))), live="table")
        if chance.random() < 0.5:
            chance.choice(decks).apply(deck.changes())
    assert strokes_of(merged(*decks)) == wanted


def test_an_edit_from_a_stale_view_keeps_the_strokes_that_came_since():
    deck = deck_of(replace(CAT, image=drawing(1)))
    seen = named(deck, "Cat")
    deck = edited(deck, "Cat", live="table", image=drawing(1, 2))
    deck.edit(replace(seen, image=drawing(3)), live="table", was=seen)
    assert strokes_of(deck) == {stroke(2), stroke(3)}


@pytest.mark.parametrize("lives", [(False, False), ("Friday", "Monday")])
def test_two_pictures_from_separate_nights_are_a_conflict(lives):
    deck = deck_of(replace(CAT, image=drawing(1)))
    images = drawing(1, 2), drawing(1, 3)
    both = merged(*(edited(deck, "Cat", v, image=i) for v, i in zip(lives, images, strict=True)))
    [conflict] = conflicts(both)
    assert {side.card.image for side in conflict.sides} == set(images)
    one = both.fork()
    resolve(one, conflict, conflict.sides[1])
    assert [card.image for card in one.cards()] == [conflict.sides[1].card.image]
    keep_all(both, conflict)
    assert {card.image for card in both.cards()} == set(images)
    assert not conflicts(one) + conflicts(both)


def test_a_new_picture_disputes_a_removal():
    deck = deck_of(CAT)
    [conflict] = conflicts(merged(removed(deck, "Cat"), edited(deck, "Cat", image=drawing(1))))
    assert conflict.field == "removed"


def test_cards_without_words_are_told_apart_by_their_pictures():
    images = drawing(1), drawing(2), Image(**PHOTO), drawing(1)
    deck = merged(*(deck_of(Card(points=5, image=image)) for image in images))
    assert len(deck.cards()) == 3
    assert not conflicts(deck)


@pytest.mark.parametrize("live", [False, "table"])
def test_a_stroke_costs_the_same_however_many_there_are(live):
    deck, sizes = deck_of(CAT), []
    for count in range(1, 60):
        deck.edit(replace(named(deck, "Cat"), image=drawing(*range(count))), live=live)
        sizes.append(sum(map(len, deck.take_new())))
    assert sizes[-1] < 1.2 * sizes[2]


def test_the_largest_drawings_can_be_stored_and_stay_within_the_limit_when_merged():
    def largest(ink):
        points = (1_111,) * 2 * MAX_POINTS
        widths = range(1, MAX_ALL_POINTS // MAX_POINTS + 1)
        return Image(strokes=tuple(Stroke(ink, width, points) for width in widths))

    deck = deck_of(replace(CAT, image=largest(0)))
    both = merged(*(edited(deck, "Cat", live="table", image=largest(ink)) for ink in (1, 2)))
    assert named(both, "Cat").image in (largest(1), largest(2))
    with pytest.raises(ValueError, match="at most"):
        Image(strokes=(*largest(0).strokes, stroke(1)))
