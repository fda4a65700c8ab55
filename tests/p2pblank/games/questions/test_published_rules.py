"""Q1 to Q14: the game as its authors wrote it."""

import pytest

from p2pblank.errors import Refused
from p2pblank.games.contract.moves import Pass
from p2pblank.games.questions.advice import warning_for
from p2pblank.games.questions.moves import Roll, Score, Write
from p2pblank.games.questions.question import Question
from p2pblank.games.questions.spiral import SHAPES, SPIRALS
from tests.support.questions import Game, questions_of


def test_q1_each_player_has_a_pawn_of_another_shape():
    assert sorted(player.shape for player in Game(6).public.players) == sorted(SHAPES)


def test_q1_a_yes_or_no_question_gets_a_warning_and_is_allowed():
    game = Game(stock=0)
    assert "yes/no" in warning_for(Question(question="Is fire hot?", answer="Yes"))
    game.move("Ana", Write("Is fire hot?", "Yes"))
    assert game.public.players[0].stock == 1


def test_q2_pawns_begin_by_start_with_five_points_and_the_chosen_player_starts():
    game = Game(first="Cy")
    assert [player.space for player in game.public.players] == [0, 0, 0]
    assert game.points == [5, 5, 5]
    assert game.waiting == ("Cy", "roll")
    assert {Game(first=None, seed=seed).state.turn for seed in range(20)} == {"Ana", "Ben", "Cy"}


@pytest.mark.parametrize("die", range(1, 7))
def test_q3_a_pawn_moves_as_far_as_the_die_says(die):
    game = Game()
    game.roll(die)
    assert game.public.roll.path == tuple(range(1, die + 1))
    assert game.public.players[0].space == die


def test_q3_the_die_has_six_sides_the_first_space_is_a_circle_and_pawns_share():
    dice = set()
    for seed in range(40):
        game = Game(stock=0, seed=seed)
        game.move("Ana", Roll())
        dice.add(game.public.roll.die)
    assert dice == {1, 2, 3, 4, 5, 6}
    assert {spiral.shapes(1) for spiral in SPIRALS.values()} == {("circle",)}

    game = Game()
    game.roll(3)
    game.judge(True)
    game.move("Ana", Score(3))
    game.roll(3)
    assert [player.space for player in game.public.players] == [3, 3, 0]


def test_q4_on_your_own_shape_you_roll_again():
    game = Game()
    game.roll(1)
    assert (game.waiting, game.public.question) == (("Ana", "roll"), None)
    game.roll(2)
    assert game.public.players[0].space == 3


@pytest.mark.parametrize(("die", "owner"), [(2, "Ben"), (3, "Cy")])
def test_q5_on_another_players_shape_that_player_asks(die, owner):
    game = Game()
    game.roll(die)
    assert (game.public.asker, game.public.guesser) == (owner, "Ana")
    assert game.public.question.startswith(f"{owner}'s riddle")


@pytest.mark.parametrize(("pick", "asker"), [(0, "Ben"), (1, "Cy")])
def test_q6_on_a_shape_that_nobody_has_the_dice_pick_the_asker(pick, asker):
    game = Game()
    game.roll(5, pick)
    assert game.public.asker == asker


@pytest.mark.parametrize("pick", [0, 7, 11])
def test_q7_the_dice_pick_the_question(pick):
    game = Game()
    game.roll(2, pick)
    assert game.public.question == questions_of("Ben", 12)[pick].question


@pytest.mark.parametrize(("take", "score", "next_up"), [(3, 8, "Ben"), (1, 6, "Ana")])
def test_q8_a_right_answer_earns_three_or_one_and_another_roll(take, score, next_up):
    game = Game()
    game.roll(2)
    game.judge(True)
    assert game.moves("Ana")[:2] == [Score(3), Score(1)]
    game.move("Ana", Score(take))
    assert (game.points, game.waiting) == ([score, 5, 5], (next_up, "roll"))


def test_q9_a_miss_goes_leftwards_past_the_author_and_stops_at_a_right_guess():
    game = Game(5, first="Di")
    game.roll(1)
    game.judge(False, False, True)
    assert [guess.player for guess in game.public.asking.guesses] == ["Di", "Ed", "Ben"]
    assert (game.points, game.waiting) == ([5, 6, 5, 5, 5], ("Ed", "roll"))


def test_q9_a_question_that_stumps_everybody_costs_its_author_and_gives_another_roll():
    game = Game()
    game.roll(2)
    game.judge(False)
    with pytest.raises(Refused):
        game.move("Ana", Pass())  # one try each
    game.judge(False)
    assert (game.points, game.waiting) == ([5, 3, 5], ("Ana", "roll"))


@pytest.mark.parametrize(
    ("first", "space", "askers"),
    [
        ("Ana", 25, ["Cy", "Di"]),
        ("Cy", 24, ["Ana", "Ben"]),
        ("Ana", 24, ["Ben", "Ben"]),
    ],
)
def test_q10_both_owners_ask_in_the_centre_or_one_asks_twice(first, space, askers):
    game = Game(4, first=first)
    game.roll(space - 22, start=22)
    asked_by = [game.public.asker]
    game.stump()
    assert [*asked_by, game.public.asker] == askers


def test_q10_the_owner_nearest_your_left_asks_first():
    game = Game(first="Ben", pawns={"Ana": "square", "Ben": "circle", "Cy": "star"})
    game.roll(3, start=22)
    assert game.public.centre.askers == ("Cy", "Ana")


def test_q11_two_right_answers_in_the_centre_give_three_points_and_end_the_game():
    game = Game()
    game.roll(2, start=22)
    for _ in range(2):
        game.judge(True)
        game.let_stand()
    assert (game.points, game.state.over, game.state.winners) == ([8, 5, 5], True, ("Ana",))


@pytest.mark.parametrize("verdicts", [[(True,), (False, True)], [(False, True), (True,)]])
def test_q11_one_right_answer_gives_nothing_and_ends_the_turn(verdicts):
    game = Game()
    game.roll(2, start=22)
    game.judge(*verdicts[0])
    game.let_stand()
    game.judge(*verdicts[1])
    assert (game.points, game.waiting) == ([5, 5, 6], ("Ben", "roll"))


def test_q12_the_highest_score_wins_whoever_ends_the_game():
    game = Game()
    game.state.scores["Cy"] = 9
    game.roll(2, start=22)
    for _ in range(2):
        game.judge(True)
        game.let_stand()
    assert game.state.winners == ("Cy",)


def test_q13_players_may_write_whenever_they_are_not_asking_or_answering():
    game = Game()
    game.roll(2)
    assert [game.view(p).may_write for p in ("Ana", "Ben", "Cy", None)] == [0, 0, 1, 0]
    for busy in ("Ana", "Ben"):
        with pytest.raises(Refused, match="while you ask or answer"):
            game.move(busy, Write("New?", "Very"))
    game.move("Cy", Write("New?", "Very"))
    game.judge(False)
    game.move("Ana", Write("New?", "Very"))
    assert [player.stock for player in game.public.players] == [13, 11, 13]


def test_q14_there_and_back_again_ends_when_a_pawn_steps_off_the_outer_end():
    game = Game(variant="there-and-back")
    game.roll(2, start=22)
    game.stump()
    game.stump()
    game.roll(5)
    assert game.public.roll.path == (23, 22, 21, 20, 19)
    game.roll(4, start=4)
    assert (game.state.over, game.state.winners) == (True, ("Ana", "Cy"))
