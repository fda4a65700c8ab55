"""Cards and questions, written through pages with no table."""

import random
from contextlib import closing

import pytest
from PIL import Image as Bitmap

from p2pblank.errors import Problem
from p2pblank.games.cards import operations as op
from p2pblank.games.cards.blanks import MENU
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.page.advice import ADVICE, advice_for
from p2pblank.games.cards.page.deck_editor import DeckEditor
from p2pblank.games.contract.fields import carried, merged
from p2pblank.games.contract.image import MAX_STROKES
from p2pblank.games.contract.workshop import Writer
from p2pblank.games.questions.page.editor import QuestionEditor
from p2pblank.games.questions.question import Question
from p2pblank.library.belongings import Belongings
from p2pblank.library.deck import Deck
from p2pblank.library.library import Library
from p2pblank.library.replica import Replica
from p2pblank.present.context import Context, User
from p2pblank.text import checked
from tests.support.lobbies import Person
from tests.support.photos import encoded

STROKE = [0, 4, [10, 10, 90, 90]]


class Author(Person):
    def __init__(self, library):
        super().__init__(Context(User("owner", "Ana"), None, print, library))
        self.library, self.shared = library, []
        self._writer = Writer("Ana", Belongings(library, library.photos), self.presenter.workshop)

    @property
    def cards(self):
        return Deck(self.shared).cards()

    def open_card(self, card=None):
        deck = Replica(self._writer.workshop, lambda: self.shared, self.shared.extend, lambda: "t")
        self.presenter.begin(DeckEditor(self._writer, deck, card))
        self.turn_page()

    def open_question(self):
        self.presenter.begin(QuestionEditor(self._writer, goal=12))
        self.turn_page()


@pytest.fixture
async def ana(profile):
    with closing(Library(profile)) as library:
        yield Author(library)


async def test_c12_a_new_card_is_private_and_can_become_a_surprise_once_written(ana):
    ana.open_card()
    ana.type(title="Secret", points="5")
    ana.act("picture")
    ana.act("stroke", STROKE)
    ana.act("done")
    ana.act("surprise", True)
    ana.act("done")
    [surprise] = ana.library.surprises.all()
    assert (surprise.title, surprise.points, len(surprise.image.strokes)) == ("Secret", 5, 1)
    assert (ana.shared, ana.library.surprises.draft("")) == ([], None)


async def test_a_draft_outlasts_its_presenter_and_is_shared_only_when_finished(ana):
    ana.open_card()
    ana.type(title="Ow")
    later = Author(ana.library)
    later.open_card()
    assert (later.field("title").value, ana.shared) == ("Ow", [])
    later.act("surprise", True)
    later.act("surprise", False)
    later.act("next")
    assert [card.title for card in later.cards] == ["Ow"]
    assert (ana.library.surprises.all(), ana.library.surprises.draft("")) == ([], None)


async def test_a_shared_card_becomes_a_surprise_only_after_a_warning_and_under_another_id(ana):
    ana.open_card()
    ana.type(title="Open")
    ana.act("share")
    [shared] = ana.cards
    for answer, left in ("No", 1), ("Take it out", 0):
        ana.act("surprise", True)
        ana.choose(answer)
        assert len(ana.cards) == left
    changes = list(ana.shared)
    ana.type(title="Open no more")
    [surprise] = ana.library.surprises.all()
    assert (surprise.title, ana.shared) == ("Open no more", changes)
    assert surprise.id != shared.id


async def test_c1_pasted_lines_are_all_kept_and_a_stated_value_is_the_points(ana):
    ana.open_card()
    ana.type(title="Owl\r\nHoot twice.\r\nWorth minus 50\r\n", tags="bird,\nnight")
    assert ana.field("text").value == "Hoot twice.\nWorth minus 50"
    assert ana.page.form.preview.points == -50
    ana.act("done")
    [owl] = ana.cards
    assert (owl.title, owl.text, owl.points) == ("Owl", "Hoot twice.", -50)
    assert owl.tags == ("bird", "night")


async def test_cards_of_nothing_but_a_drawing_and_a_value_are_told_apart(ana):
    ana.open_card()
    for ink in (1, 2):
        ana.type(points="3")
        ana.act("picture")
        ana.act("stroke", [ink, *STROKE[1:]])
        ana.act("done")
        ana.act("next")
    assert [card.image.strokes[0].ink for card in ana.cards] == [1, 2]


async def test_a_question_gets_a_photo_under_its_strokes_and_all_of_it_can_be_undone(ana):
    ana.open_question()
    ana.type(question="Who is this?", answer="Me")
    ana.act("picture")
    ana.act("stroke", STROKE)
    ana.upload("photo", "me.png", b"no photo")
    assert ana.page.toasts
    ana.upload("photo", "me.png", encoded(Bitmap.new("RGB", (600, 400), "red"), "PNG"))
    whole = ana.field("drawing").image
    assert (whole.width, len(whole.strokes)) == (600, 1)
    assert ana.library.photos.has(whole.photo)
    ana.act("clear")
    for _ in range(3):
        ana.act("undo")
    assert ana.field("drawing").image is None
    ana.act("redo")
    ana.act("redo")
    assert [kept.question.image for kept in ana.library.questions.all()] == [whole]


async def test_the_first_stroke_fixes_the_paper_and_undo_and_redo_keep_it(ana):
    ana.open_card()
    ana.act("picture")
    for ink, size in enumerate(([1000, 1000], [1000, 600])):
        ana.act("paper", size)
        ana.act("stroke", [ink, *STROKE[1:]])
    whole = ana.field("drawing").image
    assert (whole.height, len(whole.strokes)) == (1000, 2)
    for act in ("clear", "undo", "undo", "undo", "redo", "redo"):
        ana.act(act)
    assert ana.field("drawing").image == whole


async def test_a_full_picture_refuses_more_ink_and_a_false_stroke_is_refused(ana):
    ana.open_card()
    ana.act("picture")
    ana.act("stroke", [99, 4, [1, 1]])
    assert ana.field("drawing").image is None
    for n in range(41):
        ana.presenter.act("stroke", [0, 4, [n] * 2 * MAX_STROKES])
    ana.turn_page()
    assert len(ana.field("drawing").image.strokes) == 40
    assert "no room for more ink" in ana.told


async def test_a_question_entered_twice_is_noticed_and_counted_once(ana):
    ana.open_question()
    for words in "Who wrote Emma?", "who wrote  EMMA?":
        ana.type(question=words, answer="Austen")
        ana.act("next")
    assert "already, so it counts once" in ana.page.form.advice
    assert ana.page.form.title.startswith("1 of 12")
    assert ana.field("earlier").rows[0].label.startswith("(twice)")


async def test_a_full_disk_is_reported_and_saving_is_tried_again(ana, monkeypatch):
    def full(kept):
        raise Problem("The disk is full.")

    ana.open_question()
    with monkeypatch.context() as patch:
        patch.setattr(ana.library.questions, "save", full)
        ana.type(question="Who?", answer="Me")
        assert ana.page.form.advice == "The disk is full."
        ana.act("done")
    ana.choose("Try again")
    assert ana.library.questions.all()[0].question == Question(question="Who?", answer="Me")


async def test_only_a_card_with_no_steps_can_be_marked_as_a_joke(ana):
    ana.open_card()
    ana.type(text="Lose a turn.")
    ana.act("steps")
    ana.act("add")
    ana.choose("From its text")
    ana.act("done")
    ana.act("joke", True)
    assert "has steps" in ana.told
    ana.act("next")
    ana.type(text="Moo.")
    ana.act("joke", True)
    ana.act("done")
    assert [card.routine for card in ana.cards] == [(op.Skip(op.ME),), (op.Nothing(),)]


@pytest.mark.parametrize("item", MENU, ids=lambda item: item.label)
async def test_every_operation_can_be_attached_and_stays_within_limits(ana, item):
    chance = random.Random(item.label)
    ana.open_card()
    ana.type(title="Everything")
    ana.act("steps")
    for _ in range(5):
        ana.act("add")
        ana.choose(item.label)
        while prompt := ana.page.prompt:
            typed = chance.choice(["", "0", "3", "-2", "x" * 400])
            ana.answer(typed if prompt.takes_text else chance.randrange(len(prompt.choices)))
    ana.act("done")
    ana.act("done")
    [card] = ana.cards
    assert [type(step) for step in card.routine] == [type(item.operation)] * 5
    assert checked(card, "It") == card


def test_c1_advice_fits_the_card_and_otherwise_takes_turns():
    assert {advice_for(Card(), written) for written in range(6)} == set(ADVICE)
    assert "give it away" in advice_for(Card(points=-3), 0)
    assert "big values" in advice_for(Card(points=50), 0)
    assert "hands, the table or both" in advice_for(Card(text="Steal a card"), 0)
    for sound in (Card(points=-3, text="Give this away"), Card(text="Steal a card from a hand")):
        assert advice_for(sound, 0) == ADVICE[0]


@pytest.mark.parametrize(
    ("old", "new"),
    [("ab|cd", "XXab|cd"), ("ab|cd", "ab|XXcd"), ("ab|cd", "a|d"), ("|ab", "|Xab"), ("ab|", "|")],
)
def test_the_cursor_stays_after_the_letter_that_it_followed(old, new):
    assert carried(old.index("|"), old.replace("|", ""), new.replace("|", "")) == new.index("|")


def test_typing_on_an_older_page_keeps_the_words_that_came_meanwhile():
    assert merged("Sit. Stay.", "Sit. Stay put.", "Come. Sit. Stay. Good.") == (
        "Come. Sit. Stay put. Good."
    )
    assert merged("cats", "cat", "Two cats") == "Two cat"
