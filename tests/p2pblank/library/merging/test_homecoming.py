import pytest

from p2pblank.games.cards.card import Card
from p2pblank.library.merging.conflicts import conflicts, resolve
from p2pblank.library.merging.homecoming import answer_removals, homecoming
from tests.support.decks import CAT, DOG, OWL, deck_of, edited, merged, named, titles


@pytest.fixture
def table(library):
    """Ana's deck, at a table."""
    library.save("Friday", deck_of(CAT, DOG).changes())
    return library.deck("Friday")


def remove(table, title, by):
    table.editor = by
    table.remove([named(table, title).id])


def go_home(library, table, night="night 1"):
    return homecoming(library, library.take_home("Friday", table, night, "Ana"), night)


def test_it_shows_what_this_night_added_changed_and_removed(library, table):
    table.add([Card(title="Eel")])
    go_home(library, table)
    table = edited(table, "Cat", points=9)
    table.add([OWL])
    go_home(library, table, "night 2")
    remove(table, "Dog", by="Ana")
    night = go_home(library, table, "night 2")
    assert [card.title for card in night.added + night.removed] == ["Owl", "Dog"]
    assert [(old.points, new.points) for old, new in night.changed] == [(2, 9)]
    assert night.summary() == "1 card added, 1 card changed, 1 card removed"
    assert go_home(library, table, "night 3").summary() == "no new cards"


@pytest.mark.parametrize("agreed, left", [(True, ["Cat"]), (False, ["Cat", "Dog"])])
def test_a_guest_s_removal_waits_for_the_owner_s_answer(library, table, agreed, left):
    remove(table, "Dog", by="Ben")
    go_home(library, table)
    [removal] = go_home(library, table).removals_to_decide
    assert "by Ben" in removal.question()
    assert titles(library.deck("Friday")) == ["Cat", "Dog"]
    answer_removals(library, "Friday", [removal.id], agreed=agreed)
    assert go_home(library, table).removals_to_decide == []
    assert titles(library.deck("Friday")) == left


def test_it_asks_again_about_a_card_that_was_kept_on_an_earlier_night(library, table):
    remove(table, "Dog", by="Ben")
    [removal] = go_home(library, table).removals_to_decide
    answer_removals(library, "Friday", [removal.id], agreed=False)
    remove(table := library.deck("Friday"), "Dog", by="Ben")
    assert len(go_home(library, table, "night 2").removals_to_decide) == 1


def test_a_card_that_came_and_went_on_one_night_needs_no_answer(library, table):
    table.add([OWL])
    go_home(library, table)
    remove(table, "Owl", by="Ben")
    assert go_home(library, table).summary() == "no new cards"


def test_a_conflict_keeps_its_id_while_others_are_decided():
    base = deck_of(CAT, DOG)
    one, other = (edited(edited(base, "Cat", points=n), "Dog", points=n) for n in (7, 8))
    first, second = conflicts(deck := merged(one, other))
    resolve(deck, first, first.sides[0])
    assert [conflict.id for conflict in conflicts(deck)] == [second.id] != [first.id]
