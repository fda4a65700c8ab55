"""Fresh questions first (Q26), and taking a verdict back (Q27)."""

from types import SimpleNamespace

import pytest

from p2pblank.errors import Refused
from p2pblank.games.contract.game import Bringer
from p2pblank.games.questions.moves import Answer, Score, TakeBack
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.games.questions.supplies import QuestionsSupplies
from tests.support.questions import Game, questions_of
from tests.support.rules_seat import Seat


def take_backs(game, player):
    return [move for move in game.moves(player) if isinstance(move, TakeBack)]


@pytest.mark.parametrize("seed", range(5))
def test_q26_heard_questions_are_asked_only_once_the_fresh_ones_are_gone(seed):
    questions = list(questions_of("Ben", 8))
    picked = SimpleNamespace(fresh=questions[:2], heard=questions[2:])
    supplies = QuestionsSupplies(
        SimpleNamespace(questions=SimpleNamespace(for_table=lambda *_: picked))
    )
    seat = Bringer(bot=False, owner="", others=("Ana",), wants_starters=False)
    game, asked = Game(2, stock=0, seed=seed), []
    for _ in ("fresh", "heard"):
        game.move("Ben", supplies.bring(QuestionsSettings(), seat, b"game", 1))
    for _ in range(3):
        game.roll(2, start=0)
        asked.append(game.public.question)
        game.judge(True)
        game.move("Ana", Score(1))
    assert supplies.count(QuestionsSettings(), seat) == 2
    assert set(asked[:2]) == {each.question for each in picked.fresh}
    assert asked[2] in {each.question for each in picked.heard}


@pytest.mark.parametrize("seats", [2, 3])
def test_q27_a_wrong_that_is_taken_back_scores_as_right_with_no_vote(seats):
    game = Game(seats)
    game.roll(2)
    game.judge(*[False] * (seats - 1))
    assert not take_backs(game, "Ana")
    game.move("Ben", TakeBack(1, "Ana"))
    game.move("Ana", Score(3))
    assert game.points == [8, 5, 5][:seats] and not take_backs(game, "Ben")


def test_q27_a_right_that_is_taken_back_voids_the_question():
    game = Game()
    game.roll(2)
    game.judge(True)
    game.move("Ana", Score(3))
    game.move("Ben", TakeBack(1, "Ana"))
    assert game.points == [5, 5, 5] and (game.public.asking.number, game.public.guesser) == (
        2,
        "Ana",
    )


def test_q27_an_author_can_give_in_to_a_challenge():
    game = Game()
    game.roll(2)
    game.judge(False, False)
    game.challenge("Ana")
    game.move("Ben", TakeBack(1, "Ana"))
    assert game.waiting == ("Ana", "take 3 points or 1")


def test_q27_not_after_the_next_roll_nor_for_a_typed_answer_that_matches():
    game = Game()
    game.roll(2)
    game.move("Ana", Answer(game.answer))
    assert game.public.asking.shown and not take_backs(game, "Ben")
    game = Game()
    game.roll(2)
    game.judge(False, False)
    game.roll(1)
    with pytest.raises(Refused, match="cannot be taken back"):
        game.move("Ben", TakeBack(1, "Ana"))


def test_q27_the_authors_page_offers_it():
    game = Game()
    game.roll(2)
    game.judge(False, False)
    assert "take_back" not in [action.id for action in Seat(game, "Cy").sit().page.actions]
    Seat(game, "Ben").sit().do("take_back", ">Cy is wrong")
    assert game.points == [5, 5, 6]
