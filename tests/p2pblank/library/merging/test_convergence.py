"""Libraries that drift apart at random, and meet again."""

import random
from itertools import permutations

import pytest
from msgspec.structs import replace

from p2pblank.games.cards.card import Card
from p2pblank.library.deck import Deck
from p2pblank.library.deck.history import history
from p2pblank.library.library import Library
from p2pblank.library.merging.conflicts import conflicts, keep_all, resolve
from p2pblank.library.merging.plan import plan_merge
from p2pblank.profile import Profile
from tests.support.decks import CAT, DOG, OWL, deck_of, picture, typed

# Few values, so that twins, conflicts and returns to an old value are all common.
VALUES = {
    "title": ["Cat", "cat", "Dog", "Elk", "Fox"],
    "points": [None, 1, 2, 3],
    "text": ["", "It purrs.", "Lose a turn.", "Lose a card."],
    "picture": ["", picture(a=[1]), picture(b=[1, 2])],
}


def random_card(chance):
    return Card(**{field: chance.choice(VALUES[field]) for field in ("title", "points")})


def one_night(deck, chance, table):
    """Does one thing, and returns the versions that it wrote: (id, field, value)."""
    cards, undecided, known = deck.cards(), conflicts(deck), len(deck.lineages())
    match chance.choice(["add", "type", "edit", "edit", "edit", "remove", "restore", "decide"]):
        case "add":
            [card] = deck.add([random_card(chance)])
            assert len(deck.cards()) == len(cards) + 1
            return [(card.id, "title", card.title)]
        case "type":
            card = random_card(chance)
            return [(typed(deck, card, chance.choice([False, table])), "title", card.title)]
        case "edit" if cards:
            field = chance.choice(list(VALUES))
            card = replace(chance.choice(cards), **{field: chance.choice(VALUES[field])})
            deck.edit(card, live=chance.choice([False, table]))
            assert len(deck.lineages()) == known
            return [(card.id, field, getattr(card, field))]
        case "remove" if cards:
            deck.remove([chance.choice(cards).id])
            assert len(deck.cards()) == len(cards) - 1
        case "restore" if deck.boxed():
            deck.restore([chance.choice(deck.boxed()).id])
            assert len(deck.cards()) == len(cards) + 1
        case "decide" if undecided:
            conflict = chance.choice(undecided)
            if chance.random() < 0.3:
                keep_all(deck, conflict)
            else:
                resolve(deck, conflict, chance.choice(conflict.sides))
    return []


def merge(library, name, changes):
    planned = plan_merge(library, name, [changes], "a merge")
    planned.make(library)
    return planned


def state(deck):
    return deck.cards(), deck.boxed(), conflicts(deck)


@pytest.mark.parametrize("seed", [*range(5), 29, 34, 49])
def test_every_order_gives_the_same_deck_and_every_version_is_found(seed, tmp_path):
    chance = random.Random(seed)
    libraries = [Library(Profile(tmp_path / name)) for name in "abc"]
    for library, cards in zip(libraries, [(CAT, DOG), (CAT, DOG), (OWL, CAT)], strict=True):
        library.save("deck", deck_of(*cards).changes())
    written = []
    for night in range(40):
        library, other = chance.sample(libraries, 2)
        if chance.random() < 0.15:
            merge(library, "deck", other.changes("deck"))
        else:
            deck = library.deck("deck")
            written += one_night(deck, chance, f"table {night}")
            library.save("deck", deck.take_new())

    apart, home = [library.changes("deck") for library in libraries], libraries[0]
    everything = [change for changes in apart for change in changes]
    chance.shuffle(everything)
    whole = Deck(everything)
    for number, order in enumerate(permutations(apart)):
        for changes in order:
            merge(home, f"order {number}", changes)
        assert state(home.deck(f"order {number}")) == state(whole)
        assert not merge(home, f"order {number}", order[0]).has_news
    assert len({card.id for card in whole.cards()}) == len(whole.cards())
    for id, field, value in written:
        assert value in [getattr(moment.card, field) for moment in history(whole, id)]
    for library in libraries:
        library.close()
