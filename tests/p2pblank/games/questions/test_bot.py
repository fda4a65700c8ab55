import random

import pytest

from p2pblank.games.contract.moves import Accept, EndNow, Pass
from p2pblank.games.questions.bot import choose, is_close, knowledge
from p2pblank.games.questions.moves import Answer, Bring, Judge, Score, TypedOnly, Vote
from p2pblank.games.questions.question import Solution
from p2pblank.games.questions.starter import starter_questions
from tests.support.questions import Game


def choice(game, player, seed=0):
    return choose(game.view(player), game.moves(player), random.Random(seed))


def test_bots_know_different_parts_of_the_starter_questions():
    ana, ben = set(knowledge("Ana")), set(knowledge("Ben"))
    assert ana - ben
    assert ben - ana
    assert 0.4 < len(ana) / len(starter_questions()) < 0.7


def test_it_types_what_it_knows():
    question = next(q for q in starter_questions() if q.question in knowledge("Ana"))
    game = Game(stock=0)
    game.move("Ben", Bring((question,)))
    game.roll(2)
    assert choice(game, "Ana") == Answer(question.answer)


def test_it_cannot_know_a_players_own_question():
    game = Game()
    game.roll(2)
    tries = {choice(game, "Ana", seed) for seed in range(30)}
    assert Pass() in tries
    assert {move.text for move in tries - {Pass()}} < set(knowledge("Ana").values())


def test_as_an_author_it_asks_for_a_typed_guess_and_waits_for_it():
    game = Game()
    game.roll(2)
    assert choice(game, "Ben") == TypedOnly()
    game.move("Ben", TypedOnly())
    assert (choice(game, "Ben"), choice(game, "Cy")) == (None, None)
    game.move("Ana", Answer("cheese"))
    assert choice(game, "Ben") == Judge(False)
    game.judge(False)
    game.move("Cy", Answer(f"I think it's {game.answer}"))
    assert choice(game, "Ben") == Judge(True)


@pytest.mark.parametrize(
    ("guess", "answer", "close"),
    [
        ("Canbera", "Canberra", True),
        ("michaelangelo", "Michelangelo", True),
        ("um, maybe Paris?", "Paris", True),
        ("Paris, France", "Paris", True),
        ("wombats", "The wombat", True),
        ("8 legs", "8", True),
        ("Ireland", "Iceland", False),
        ("Austria", "Australia", False),
        ("cat", "car", False),
        ("not Paris", "Paris", False),
        ("Paris or Rome", "Paris", False),
        ("Rome Paris Oslo", "Paris", False),
        ("3 million", "3", False),
        ("1988", "1989", False),
        ("40", "-40", False),
        ("C", "C++", False),
    ],
)
def test_it_forgives_slips_and_extra_words_but_no_more(guess, answer, close):
    assert is_close(guess, "How many legs?", Solution(answer)) == close


def test_it_forgives_nothing_in_an_exact_answer():
    assert not is_close("necesary", "Spell it.", Solution("necessary", exact=True))


@pytest.mark.parametrize(
    ("typed", "overturn"), [("it is {}", True), ("cheese", False), ("", False)]
)
def test_as_a_juror_it_compares_a_typed_guess_with_the_answer(typed, overturn):
    game = Game()
    game.roll(2)
    if typed:
        game.move("Ana", Answer(typed.format(game.answer)))
    game.judge(False, False)
    game.challenge("Ana")
    assert choice(game, "Cy") == Vote(overturn)


@pytest.mark.parametrize(("start", "score", "take"), [(0, 9, 3), (18, 5, 3), (18, 9, 1)])
def test_it_takes_three_unless_it_leads_near_the_end(start, score, take):
    game = Game()
    game.state.scores["Ana"] = score
    game.roll(2, start=start)
    game.judge(True)
    assert choice(game, "Ana") == Score(take)


def test_it_lets_a_verdict_stand_and_passes_when_it_has_run_out():
    game = Game(stock=1)
    game.roll(2, start=22)
    game.judge(True)
    assert choice(game, "Cy") == Accept()
    game.let_stand()
    assert choice(game, "Ben") == Pass()


def test_it_follows_a_vote_to_end_but_never_leads_one():
    game = Game(5)
    assert choice(game, "Ben") is None
    game.move("Ana", EndNow())
    assert choice(game, "Ben") == EndNow()
    game.move("Ben", EndNow())
    game.move("Ana", EndNow(agree=False))
    assert choice(game, "Ben") == EndNow(agree=False)
