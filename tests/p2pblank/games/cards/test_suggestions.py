import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2pblank.games.cards import operations as op
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.operations import ME, THIS
from p2pblank.games.cards.suggestions import (
    amounts,
    invites_giving,
    invites_interrupting,
    seconds,
    suggest,
)
from p2pblank.text import checked
from scripts.suggestions import NO_STEPS, WORDINGS, labelled, suggested

WORKING = dict(labelled(WORDINGS / "working.txt"))


@pytest.mark.parametrize("text", WORKING)
def test_a_wording_gets_all_of_its_steps_or_none(text):
    assert suggested(text) in ["", *WORKING[text]]


def test_most_wordings_that_have_steps_get_them():
    with_steps = [text for text in WORKING if WORKING[text][0] not in NO_STEPS]
    assert sum(bool(suggested(text)) for text in with_steps) >= 0.85 * len(with_steps)


def test_every_plain_dare_is_understood():
    dares = [text for text in WORKING if WORKING[text][0].startswith("set_dare me [] [")]
    assert len(dares) > 25 and all(map(suggested, dares))


def test_the_title_counts_only_where_there_is_no_text():
    assert suggest(Card(title="Reverse!")) == (op.Reverse(),)
    assert suggest(Card(title="Reverse!", text="Lose a turn")) == (op.Skip(ME),)


def test_a_value_that_is_said_again_is_not_scored_twice():
    assert suggest(Card(points=5, text="Gain 5 points.")) == ()


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("Hum for thirty seconds or lose 5", 30),
        ("Plank for a full minute.", 60),
        ("You have 2 mins", 120),
        ("Take a second turn and 5 sandwiches", None),
        ("Wait 9999 minutes", None),
    ],
)
def test_the_time_that_a_card_names(text, time):
    assert seconds(Card(text=text)) == time


@pytest.mark.parametrize(
    ("card", "giving", "interrupting"),
    [
        (Card(text="You may give this away."), True, False),
        (Card(text="Play on any player."), True, False),
        (Card(routine=(op.MoveCards(None, "table:$left", THIS),)), True, False),
        (Card(text="Give away your worst card."), False, False),
        (Card(text="Play this on another player's turn."), False, True),
        (Card(text="Play at any time."), False, True),
        (Card(routine=(op.Cancel(),)), False, True),
        (Card(text="Nobody can ever, and will not, stop this."), False, False),
    ],
)
def test_c7_c19_what_a_card_invites(card, giving, interrupting):
    assert (invites_giving(card), invites_interrupting(card)) == (giving, interrupting)


def test_the_amounts_of_a_card_are_the_numbers_in_its_words():
    text = f"Pay -10, or 1,000 if three of you paid 10. Not 0, d20 or {'9' * 12}."
    assert amounts(Card(title="Catch 22", text=text, points=7)) == [10, 1000, 3, 22]


@given(st.lists(st.sampled_from([*" ".join(WORKING).split(), *WORKING, "٣", "9" * 50])))
def test_whatever_is_suggested_can_be_kept_on_the_card(words):
    card = Card(routine=suggest(Card(text=" ".join(words))))
    assert checked(card, "It") == card
