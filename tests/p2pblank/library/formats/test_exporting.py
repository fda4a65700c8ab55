import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2pblank.errors import NewerFormat, Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.operations import ME, Adjust, MoveCards
from p2pblank.games.questions.question import Question
from p2pblank.library.formats import read_cards, read_questions, write_cards, write_questions

AWKWARD = ["=1+1", "'=1", "-5", "@a", " +x", "'", '"', "a\r\nb\r", "&amp;", "a|b", '["a"]', "#Q a",
           "{{c1::a}}", "---", "title", "Total", "CafÃ©",
           "#NAME?", "a;b\tc", "```", "\x1a", ", "]  # fmt: skip
TEXTS = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=4), max_size=2).map("".join)
FILLED = TEXTS.filter(str.strip)
CARDS = st.builds(
    Card,
    id=st.sampled_from(["", "0a1b", "12e45"]),
    title=TEXTS,
    points=st.none() | st.integers(-(10**9), 10**9),
    keep=st.booleans(),
    text=TEXTS,
    picture=st.sampled_from(["", "10" * 256, "af" * 256]),
    tags=st.lists(FILLED, max_size=2).map(tuple),
    routine=st.sampled_from([(), (Adjust(player=ME, by=-2), MoveCards(source="pile"))]),
    author=TEXTS,
    made=st.sampled_from(["", "2031-04-05"]),
)
QUESTIONS = st.builds(
    Question,
    question=FILLED,
    answer=FILLED,
    also=st.lists(TEXTS, max_size=2).map(tuple),
    exact=st.booleans(),
    set=TEXTS,
    notes=TEXTS,
)
SUFFIXES = pytest.mark.parametrize("suffix", [".csv", ".json"])


@SUFFIXES
@given(cards=st.lists(CARDS, max_size=4))
def test_cards_come_back_unchanged(suffix, cards):
    assert read_cards(write_cards("Ours", cards, suffix).data).items == cards


@SUFFIXES
@given(questions=st.lists(QUESTIONS, max_size=4))
def test_questions_come_back_unchanged(suffix, questions):
    assert read_questions(write_questions(questions, suffix).data).items == questions


def test_a_blank_card_comes_back():
    assert read_cards(write_cards("Ours", [Card()], ".csv").data).items == [Card()]


def test_no_text_is_a_formula_to_a_spreadsheet_and_points_stay_numbers():
    card = Card(title="=1+1", points=-2, text="+1 turn", tags=("@home",), author="-Ana")
    data = write_cards("Ours", [card], ".CSV").data
    _, row = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert row[:6] == ["'=1+1", "-2", "'+1 turn", "no", "'@home", "'-Ana"]


def test_a_newer_export_is_refused_and_a_damaged_card_skipped():
    export = json.loads(write_cards("Ours", [Card(title="Cat")], ".json").data)
    export["cards"].append({"title": "Dog", "points": "many"})
    reading = read_cards(json.dumps(export).encode())
    assert (reading.items, reading.skipped[0].line) == ([Card(title="Cat")], 2)
    with pytest.raises(NewerFormat):
        read_cards(json.dumps(export | {"version": 3}).encode())


def test_an_unknown_suffix_lists_the_known_ones():
    with pytest.raises(Problem, match=r"\.pdf"):
        write_cards("Ours", [], ".doc")
    with pytest.raises(Problem, match=r"\.json"):
        write_questions([], ".doc")
