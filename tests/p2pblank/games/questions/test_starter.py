from p2pblank.games.questions.advice import fault_in, warning_for
from p2pblank.games.questions.matching import forms
from p2pblank.games.questions.starter import starter_questions


def test_there_are_enough_for_six_players_and_the_variant():
    assert len({forms(each.question) for each in starter_questions()}) >= 6 * 30


def test_every_one_follows_the_advice_that_authors_get():
    assert [q.question for q in starter_questions() if fault_in(q) or warning_for(q)] == []
