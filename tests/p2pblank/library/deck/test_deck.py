import pytest
from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.operations import ME, Skip
from p2pblank.library.deck import Deck
from p2pblank.library.deck.history import history
from p2pblank.library.deck.records import Birth, encoded
from p2pblank.library.merging.conflicts import conflicts, keep_all, resolve
from sync.document import Document
from tests.support.decks import (
    CAT,
    DOG,
    OWL,
    deck_of,
    edited,
    merged,
    named,
    picture,
    removed,
    titles,
    typed,
)


def versions(deck, field):
    [conflict] = conflicts(deck)
    assert conflict.field == field
    return {getattr(side.card, field) for side in conflict.sides}


def test_cards_keep_their_order_and_every_field():
    full = replace(OWL, keep=True, picture=picture(a=[3]), tags=("bird",), author="Ana")
    deck = Deck()
    added = deck.add([DOG, replace(full, routine=(Skip(player=ME),), made="2026-01-02"), CAT])
    assert Deck(deck.take_new()).cards() == added
    assert deck.take_new() == []


def test_the_same_cards_make_the_same_document():
    assert deck_of(CAT, DOG).changes() == deck_of(CAT, DOG).changes()


def test_a_big_addition_is_split():
    deck = deck_of(*(Card(title=str(n), text="x" * 4000) for n in range(600)))
    assert len(deck.changes()) > 2
    assert max(map(len, deck.changes())) < 1_000_000
    assert len(Deck(deck.changes()).cards()) == 600


def test_a_blank_draft_is_no_card_yet():
    deck = Deck()
    one, other = deck.add([Card(author="Ana"), Card(author="Ana")])
    assert one.id != other.id
    assert (deck.cards(), deck.card(one.id)) == ([], one)


def test_a_card_past_a_limit_is_refused():
    with pytest.raises(Problem, match="limit"):
        deck_of(Card(title="x" * 201))


def test_an_id_is_added_once_even_by_several_devices():
    surprise = replace(OWL, id="surprise")
    deck = merged(deck_of(surprise), deck_of(CAT, surprise))
    assert titles(deck) == ["Cat", "Owl"]
    deck.remove(["surprise"])
    deck.take_new()
    deck.add([replace(surprise, title="Other")])
    assert (deck.take_new(), titles(deck)) == ([], ["Cat"])


class TestTwins:
    def test_imported_on_both_sides_whatever_the_case_and_spacing(self):
        deck = merged(deck_of(CAT, DOG), deck_of(OWL, replace(CAT, text="it  purrs. ", author="B")))
        assert titles(deck) == ["Cat", "Dog", "Owl"]
        assert not conflicts(deck)

    def test_typed_on_one_side_and_imported_with_a_picture_on_the_other(self):
        ana = Deck()
        draft = typed(ana, CAT)
        deck = merged(ana, deck_of(replace(CAT, picture=picture(a=[1]))))
        [card] = deck.cards()
        assert card.picture == picture(a=[1])
        assert deck.card(draft).title == "Cat"

    def test_they_stay_one_card_when_both_sides_edit_on(self):
        ana, ben = Deck(), Deck()
        typed(ana, CAT)
        typed(ben, CAT)
        deck = merged(edited(merged(ana, ben), "Cat", points=9), edited(ben, "Cat", text="Meow."))
        assert [(card.points, card.text) for card in deck.cards()] == [(9, "Meow.")]
        assert not conflicts(deck)
        assert removed(deck, "Cat").cards() == []

    def test_two_drawings_of_one_card_are_both_kept(self):
        drawn = [replace(CAT, picture=picture(a=[place])) for place in (1, 2)]
        assert len(versions(merged(*map(deck_of, drawn)), "picture")) == 2

    def test_copies_stay_copies(self):
        assert titles(merged(deck_of(CAT, CAT, CAT), deck_of(DOG, CAT, CAT))).count("Cat") == 3

    def test_copies_stay_copies_when_each_is_corrected(self):
        deck = deck_of(CAT, CAT, CAT)
        for card in reversed(deck.cards()):
            deck = deck.fork()
            deck.edit(replace(card, title="Kitten"))
        assert titles(deck) == ["Kitten"] * 3

    @pytest.mark.parametrize("live", [False, "table"])
    def test_a_draft_that_passes_through_another_card_leaves_it_alone(self, live):
        deck = deck_of(Card(title="Cat"))
        typed(deck, Card(title="Catapult"), live)
        assert titles(merged(deck)) == ["Cat", "Catapult"]

    def test_a_card_typed_again_is_one_card(self):
        deck = deck_of(CAT)
        typed(deck, CAT)
        assert deck.cards() == deck_of(CAT).cards()

    def test_a_new_card_may_read_as_another_once_did(self):
        deck = edited(deck_of(CAT), "Cat", title="Lion")
        typed(deck, CAT)
        assert titles(deck) == ["Cat", "Lion"]


class TestSeparateNights:
    def test_edits_to_different_fields_both_stand(self):
        base = deck_of(CAT)
        deck = merged(edited(base, "Cat", points=5), edited(base, "Cat", text="Meow."))
        assert [(card.points, card.text) for card in deck.cards()] == [(5, "Meow.")]
        assert not conflicts(deck)

    @pytest.mark.parametrize("tables", [(False, False), ("friday", "monday"), ("friday", False)])
    @pytest.mark.parametrize(
        ("field", "values"),
        [("text", ["It purrs a lot.", "It never purrs."]), ("points", [None, 7]),
         ("picture", [picture(a=[1]), picture(b=[2])])],
    )  # fmt: skip
    def test_edits_to_one_field_stand_side_by_side(self, tables, field, values):
        base = deck_of(CAT)
        nights = zip(tables, values, strict=True)
        deck = merged(*(edited(base, "Cat", live=t, **{field: value}) for t, value in nights))
        assert versions(deck, field) == set(values)

    def test_a_value_that_the_other_side_only_typed_through_is_still_a_conflict(self):
        base = deck_of(CAT)
        ben = edited(base, "Cat", points=1)
        ben.edit(replace(named(ben, "Cat"), points=10))
        assert versions(merged(edited(base, "Cat", points=1), ben), "points") == {1, 10}

    def test_a_conflict_outlasts_further_edits_until_it_is_decided(self):
        base = deck_of(CAT)
        ana, ben = edited(base, "Cat", points=5), edited(base, "Cat", points=6)
        deck = edited(merged(ana, ben), "Cat", points=7)
        assert len(versions(deck, "points")) == 2
        [conflict] = conflicts(deck)
        resolve(deck, conflict, conflict.sides[1])
        deck = merged(deck, ana, ben)
        assert (deck.cards(), conflicts(deck)) == ([conflict.sides[1].card], [])

    def test_keeping_all_makes_a_card_of_each(self):
        base = deck_of(CAT)
        deck = merged(edited(base, "Cat", points=5), edited(base, "Cat", points=6))
        keep_all(deck, *conflicts(deck))
        assert (sorted(card.points for card in deck.cards()), conflicts(deck)) == ([5, 6], [])

    def test_the_same_edit_by_several_devices_is_no_conflict(self):
        base = deck_of(CAT)
        learnt = [edited(base, "Cat", routine=(Skip(player=ME),)) for _ in range(3)]
        assert not conflicts(merged(*learnt))
        deck = merged(edited(learnt[0], "Cat", routine=()), *learnt)
        assert (named(deck, "Cat").routine, conflicts(deck)) == ((), [])

    def test_a_removal_stands_and_can_be_taken_back(self):
        base = deck_of(CAT, DOG)
        deck = merged(removed(base, "Cat"), removed(base, "Cat"), edited(base, "Dog", points=1))
        assert (titles(deck), [card.title for card in deck.boxed()]) == (["Dog"], ["Cat"])
        deck.restore([deck.boxed()[0].id])
        assert (titles(merged(deck, base)), conflicts(deck)) == (["Cat", "Dog"], [])

    @pytest.mark.parametrize(("side", "left"), [(0, ["Cat"]), (1, [])])
    def test_edited_and_removed_is_kept_until_it_is_decided(self, side, left):
        base = deck_of(CAT)
        deck = merged(removed(base, "Cat"), edited(base, "Cat", points=9))
        [conflict] = conflicts(deck)
        assert (conflict.field, titles(deck)) == ("removed", ["Cat"])
        resolve(deck, conflict, conflict.sides[side])
        assert (titles(deck), conflicts(deck)) == (left, [])

    def test_history_tells_who_did_what(self):
        deck = Deck()
        id = typed(deck, replace(CAT, author="Ana"))
        deck.editor = "Ben"
        deck = removed(edited(deck, "Cat", points=5), "Cat")
        assert [(m.what, m.by, m.card.points) for m in history(deck, id)] == [
            ("written", "Ana", 2),
            ("changed points", "Ben", 5),
            ("removed", "Ben", 5),
        ]


class TestWritingTogether:
    @pytest.mark.parametrize("live", [True, "table"])
    def test_words_and_strokes_merge(self, live):
        base = deck_of(replace(CAT, picture=picture(c=[9, 10])))
        ana = edited(base, "Cat", live, text="It purrs. Loudly.", picture=picture(a=[1], c=[9, 10]))
        ben = edited(base, "Cat", live, text="It never purrs.", picture=picture(b=[2], c=[9]))
        deck = merged(ana, ben)
        [card] = deck.cards()
        assert card.text == "It never purrs. Loudly."
        assert card.picture == picture(a=[1], b=[2], c=[9])
        assert not conflicts(deck)

        ana = edited(deck, "Cat", live, text="Oh. It never purrs. Loudly.", picture="")
        ben = edited(
            ben, "Cat", live, text="It never ever purrs.", picture=picture(b=[2, 3], c=[9])
        )
        [card] = merged(ana, ben).cards()
        assert (card.text, card.picture) == ("Oh. It never ever purrs. Loudly.", picture(b=[3]))

    def test_an_editor_that_is_behind_reverts_nothing(self):
        deck = deck_of(CAT)
        seen = named(deck, "Cat")
        deck.apply(edited(deck, "Cat", "table", points=8).changes())
        deck.edit(replace(seen, title="Cats"), live="table", was=seen)
        assert [(card.title, card.points) for card in deck.cards()] == [("Cats", 8)]

    def test_merged_words_stay_within_the_limit(self):
        base = deck_of(CAT)
        [card] = merged(*(edited(base, "Cat", "table", title=c * 200) for c in "xy")).cards()
        assert len(card.title) == 200


class TestPatchedPeers:
    def test_a_damaged_change_leaves_the_deck_as_it_was(self):
        deck, [good] = deck_of(CAT), deck_of(DOG).changes()
        before = deck.changes()
        with pytest.raises(Problem, match="damaged"):
            deck.apply([good, good[:-1]])
        assert (deck.changes(), titles(deck)) == (before, ["Cat"])

    def test_junk_and_overwritten_keys_change_nothing(self):
        deck = deck_of(CAT)
        [card] = deck.cards()
        peer = Document()
        peer.apply(deck.changes())
        edit = b'\xff{"type":"edit/1","card":"%s","aspect":%%s}' % card.id.encode()
        junk = [
            b"\xff",
            b"\xff[" * 5000,
            b'\xff{"type":"card/2"}',
            b'\xff{"type":"card/1","card":{"title":"no id"}}',
            b'\xff{"type":"card/1","card":{"id":"x","title":"\\ud800"}}',
            b'\xff{"type":"edit/1","card":"unborn","aspect":"title","value":"x"}',
            edit % b'"points","value":"many"',
            edit % b'"picture","value":"zz"',
            edit % b'"picture","value":"","stroke":"999:ff ?"',
            edit % b'"id","value":"other"',
            edit % (b'"tags","value":' + b"[" * 5000),
        ]
        values = {str(number): value for number, value in enumerate(junk)}
        deck.apply([peer.write(values | {encoded(Birth(card))[0]: b"gone"})])
        assert deck.cards() == [card]
        assert titles(edited(deck, "Cat", title="Still here")) == ["Still here"]
