import random
import string

from msgspec.structs import replace

from p2pblank.games.cards.card import Card
from p2pblank.library.merging.near_twins import near_twins
from tests.support.decks import CAT, DOG


def test_a_slip_of_the_pen_or_another_value_is_offered():
    slip, dearer = replace(DOG, text="It fetchs the discards"), replace(CAT, points=3)
    pairs = near_twins([CAT, DOG, slip, dearer])
    assert [(pair.one, pair.other) for pair in pairs] == [(DOG, slip), (CAT, dearer)]
    assert near_twins([CAT, DOG, slip, dearer], told_apart={pairs[0].name}) == pairs[1:]


def test_copies_and_numbered_cards_are_not():
    series = [Card(title=f"Draw {number} more cards") for number in (2, 3)]
    assert near_twins([CAT, CAT, *series]) == []


def test_one_slip_anywhere_is_found_in_a_large_deck():
    chance = random.Random(1)
    words = ["".join(chance.choices(string.ascii_lowercase, k=5)) for _ in range(200)]
    cards = [Card(text=" ".join(chance.sample(words, 6))) for _ in range(2000)]
    slips = [Card(text=f"{c.text[:n]}é{c.text[n + 1 :]}") for n, c in enumerate(cards[:35])]
    found = {(pair.one, pair.other) for pair in near_twins(cards + slips)}
    assert found >= set(zip(cards, slips, strict=False))
