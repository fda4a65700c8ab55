import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.contract.game import Selection
from p2pblank.games.questions.question import Question
from p2pblank.library.kept_question import Kept, Picked, QuestionSet
from p2pblank.library.merging.conflicts import conflicts
from p2pblank.library.merging.plan import plan_merge
from p2pblank.library.starter import starter_cards
from tests.support.decks import (
    CAT,
    DOG,
    OWL,
    deck_of,
    edited,
    named,
    removed,
    titles,
    typed,
)


def test_decks_are_made_renamed_deleted_and_brought_back(library):
    library.save("Friday", deck_of(CAT).changes())
    library.create("apples")
    assert library.deck_names() == ["apples", "Friday"]
    with pytest.raises(Problem, match="already"):
        library.rename("friday", "APPLES")
    library.rename("friday", "Monday")
    library.delete("Monday")
    with pytest.raises(Problem, match='You have "apples" and "starter"'):
        library.deck("Monday")
    library.create("Monday")
    assert titles(library.deck(library.undelete("Monday"))) == ["Cat"]
    assert library.deck_names() == ["apples", "Monday", "Monday 2"]


def test_the_starter_deck_is_built_in_until_it_is_changed(library):
    starter = library.deck("STARTER")
    assert (starter.cards(), library.deck_names()) == (list(starter_cards()), [])
    starter.add([CAT])
    library.keep("starter", starter.take_new())
    assert len(library.deck("Starter").cards()) == len(starter_cards()) + 1


def test_a_tables_deck_goes_home_bit_by_bit_and_is_undone_as_one(library):
    table = deck_of(CAT)
    library.save("Friday", table.changes())
    for card in (DOG, OWL):
        table.add([card])
        assert library.take_home("friday", table) == "Friday"
    assert titles(library.deck("Friday")) == ["Cat", "Dog", "Owl"]
    library.undo("Friday")
    assert titles(library.deck("Friday")) == ["Cat"]


def test_an_unrelated_deck_goes_home_under_a_free_name(library):
    library.save("Friday", deck_of(CAT).changes())
    assert [library.take_home("Friday", deck_of(DOG)) for _ in range(2)] == ["Friday 2"] * 2
    assert titles(library.deck("Friday")) == ["Cat"]


def test_any_thread_may_save(library):
    with ThreadPoolExecutor(4) as pool:
        decks = [deck_of(Card(title=str(number))) for number in range(20)]
        list(pool.map(lambda deck: library.save("All", deck.changes()), decks))
    assert len(library.deck("All").cards()) == 20


def test_a_merge_says_what_it_will_do_before_it_does(library):
    base = deck_of(CAT, DOG, OWL)
    library.save("Ours", edited(base, "Owl", points=1).changes())
    theirs = edited(edited(removed(base, "Cat"), "Dog", points=4), "Owl", points=2)
    theirs.add([replace(DOG, text="It fetchs the discards!")])
    before = library.changes("Ours")
    merge = plan_merge(library, "Ours", [theirs.changes()], "it")
    assert [card.title for card in merge.added + merge.removed] == ["Dog", "Cat"]
    assert (3, 4) in [(old.points, new.points) for old, new in merge.changed]
    assert (len(merge.conflicts), len(merge.near_twins)) == (1, 1)
    assert library.changes("Ours") == before
    merge.make(library)
    assert library.undo("Ours") == "it"
    assert library.changes("Ours") == before
    with pytest.raises(Problem, match="no merge"):
        library.undo("Ours")


def test_a_preview_shows_long_texts_from_where_they_differ(library):
    start = "Stand up, turn round twice, and then pass one card to your left, or"
    base = deck_of(replace(CAT, text=start))
    library.save("Ours", edited(base, "Cat", text=f"{start} sing.").changes())
    merge = plan_merge(library, "Ours", [edited(base, "Cat", text=f"{start} hop.").changes()], "it")
    assert sorted(line.strip() for line in merge.details(9)[1:3]) == [
        "…left, or hop.",
        "…left, or sing.",
    ]


def test_undo_keeps_what_was_done_since_and_the_merge_can_be_made_again(library):
    base = deck_of(CAT, DOG)
    theirs = edited(base, "Cat", points=9)
    theirs.add([OWL])
    library.save("Ours", base.changes())
    plan_merge(library, "Ours", [theirs.changes()], "it").make(library)
    since = removed(edited(library.deck("Ours"), "Cat", text="Meow."), "Dog")
    since.add([Card(title="Elk")])
    library.save("Ours", since.changes())

    library.undo("Ours")
    deck = library.deck("Ours")
    assert (titles(deck), named(deck, "Cat").points) == (["Cat", "Elk"], 2)
    assert named(deck, "Cat").text == "Meow."
    deck.apply(since.changes())
    assert (titles(deck), conflicts(deck)) == (["Cat", "Elk", "Owl"], [])


def test_undo_doubles_no_card_that_had_taken_its_twins_id(library):
    ours = deck_of(DOG)
    typed(ours, CAT)
    library.save("Ours", ours.changes())
    plan_merge(library, "Ours", [deck_of(CAT).changes()], "it").make(library)
    library.save("Ours", edited(library.deck("Ours"), "Cat", title="Lion").changes())
    library.undo("Ours")
    assert titles(library.deck("Ours")) == ["Dog", "Lion"]


KILLED_IN_MID_MERGE = """
import os, pathlib, sys
from p2pblank.games.cards.card import Card
from p2pblank.library.deck import Deck
from p2pblank.library.library import Library
from p2pblank.profile import Profile

def changes():
    for batch in range(3):
        deck = Deck()
        deck.add(Card(title=f"{batch} {n}", text="x" * 4000) for n in range(300))
        yield from deck.changes()
    os._exit(9)

Library(Profile(pathlib.Path(sys.argv[1]))).keep("Ours", changes(), undoable_as="a merge")
"""


def test_a_kill_in_mid_merge_leaves_the_library_as_it_was(library, home):
    library.save("Ours", deck_of(CAT).changes())
    assert subprocess.run([sys.executable, "-c", KILLED_IN_MID_MERGE, home]).returncode == 9
    assert (titles(library.deck("Ours")), library.undoable("Ours")) == (["Cat"], "")


def test_surprise_cards_are_kept_apart(library):
    one, other = library.surprises.save(CAT), library.surprises.save(CAT)
    library.surprises.save(replace(one, points=5))
    assert [card.points for card in library.surprises.all()] == [5, 2]
    library.surprises.remove(one.id)
    assert (library.surprises.all(), library.deck_names()) == ([other], [])


class TestQuestions:
    ONE, TWO, THREE = (Question(question=f"Number {n}?", answer=n) for n in "123")

    def test_a_table_gets_the_unheard_and_then_the_least_heard(self, library):
        own = library.questions
        for question in (self.ONE, self.TWO, self.THREE, Question(question="Draft?", answer="")):
            own.save(Kept(question=question))
        own.mark_heard(self.ONE, ["Ana", "Ben"])
        own.mark_heard(self.TWO, ["ben", "Cy"])
        assert own.for_table(["Ana", "Ben"]) == Picked([self.THREE], [self.TWO, self.ONE])
        assert own.for_table(["Di"]) == Picked([self.ONE, self.TWO, self.THREE], [])

    def test_a_question_entered_twice_counts_once_and_as_heard_if_either_was(self, library):
        own, first = library.questions, replace(self.ONE, set="Sums")
        own.save(Kept(question=first))
        own.save(Kept(question=replace(first, question="NUMBER  1?"), heard_by=("Ana",)))
        assert own.for_table(["Ana"]) == Picked([], [first])
        assert (own.for_export(), own.sets()[0].questions) == ([first], 1)

    def test_sets_are_counted_brought_exported_and_renamed(self, library):
        own = library.questions
        one, two = replace(self.ONE, set="Odd"), replace(self.TWO, set="Even")
        own.take_in([one, two, replace(self.THREE, set="odd"), replace(two, answer="II")], "it")
        own.mark_heard(one, ["Ana"])
        assert own.sets() == [QuestionSet("Odd", 2, 1), QuestionSet("Even", 2, 2)]
        assert own.for_table(["Ana"], selection=Selection(("ODD",))).heard == [one]
        assert [question.answer for question in own.for_export(sets=["even"])] == ["2", "II"]
        own.rename_set("odd", "Even")
        assert own.sets() == [QuestionSet("Even", 4, 3)]
        with pytest.raises(Problem, match=r'no set called "Odd".*"Even"'):
            own.rename_set("Odd", "Other")

    def test_a_file_gives_its_sets_to_questions_that_came_without(self, library):
        own = library.questions
        own.take_in([self.ONE, replace(self.TWO, set="Mine")], "it")
        file = [replace(self.ONE, set="Sums", notes="Easy"), replace(self.TWO, set="Sums")]
        assert (own.unfiled_among(file), own.take_in(file, "it")) == (1, [])
        assert own.for_export() == [file[0], replace(self.TWO, set="Mine")]

    def test_an_editor_that_is_behind_forgets_no_hearer(self, library):
        kept = library.questions.save(Kept(question=self.ONE))
        library.questions.mark_heard(self.ONE, ["Ana"])
        assert library.questions.save(kept).heard_by == ("Ana",)

    def test_a_guests_questions_are_their_own(self, library):
        library.questions.save(Kept(question=self.ONE, owner="Ben"))
        assert library.questions.all() == []
        assert library.questions.for_table([], owner="Ben").fresh == [self.ONE]
        assert library.questions.guests() == ["Ben"]

    def test_an_old_file_brings_back_nothing_edited_or_removed(self, library):
        own = library.questions
        assert own.take_in([self.ONE, self.TWO, self.ONE], "it") == [self.ONE, self.TWO]
        first, second = own.all()
        own.save(replace(first, question=self.THREE))
        own.remove(second.id)
        assert own.take_in([self.ONE, self.TWO], "it") == []
        own.restore(second.id)
        assert [kept.question for kept in own.all()] == [self.THREE, self.TWO]

    def test_no_export_brings_back_the_wording_that_it_was_made_with(self, library):
        own = library.questions
        kept = own.save(Kept(question=self.ONE))
        exports = own.for_export()
        own.save(replace(kept, question=self.TWO))
        exports += own.for_export()
        own.save(replace(kept, question=self.THREE))
        assert (exports, own.take_in(exports, "it")) == ([self.ONE, self.TWO], [])

    def test_undo_keeps_what_was_edited_or_heard_and_the_rest_can_come_again(self, library):
        own, file = library.questions, [self.ONE, self.TWO, self.THREE]
        own.take_in(file, "the file")
        own.take_in(file, "the guest's file", "Ben")
        own.save(replace(own.all()[0], question=replace(self.ONE, exact=True)))
        own.mark_heard(self.TWO, ["Cy"])
        assert (own.undo(), own.undoable(), len(own.all("Ben"))) == ("the file", "", 3)
        assert [kept.question.answer for kept in own.all()] == ["1", "2"]
        with pytest.raises(Problem, match="no import"):
            own.undo()
        assert own.take_in(file, "the file") == [self.THREE]
