"""Q15 to Q25, but for challenges (Q21) and missing questions (Q22), which have their own files."""

from collections import Counter
from itertools import pairwise

import pytest

from p2pblank.errors import Refused
from p2pblank.games.contract.moves import EndNow, Pass
from p2pblank.games.questions.moves import Answer, Judge, Said, Score, TypedOnly
from p2pblank.games.questions.settings import MIN_QUESTIONS, QuestionsSettings
from p2pblank.games.questions.spiral import SHAPES, SPIRALS
from tests.support.dealer import arrived
from tests.support.questions import Game


@pytest.mark.parametrize(("board", "plain"), [("standard", 46), ("short", 22)])
def test_q15_shapes_are_dealt_evenly_with_no_two_alike_in_a_row(board, plain):
    spaces = [SPIRALS[board].shapes(n) for n in range(1, SPIRALS[board].last + 1)]
    assert [len(shapes) for shapes in spaces] == [1] * plain + [2] * 3
    counts = Counter(spaces[:plain]).values()
    assert len(counts) == 6
    assert max(counts) - min(counts) <= 1
    assert not any(set(one) & set(other) for one, other in pairwise(spaces))
    assert sorted(shape for shapes in spaces[plain:] for shape in shapes) == sorted(SHAPES)


def test_q15_there_are_six_seats():
    with pytest.raises(Refused, match="full"):
        Game(6).happen(arrived("Gus"))


@pytest.mark.parametrize(
    ("start", "path"),
    [(22, (23, 24, 25, 23, 24, 25)), (25, (23,)), (24, (25, 23, 24)), (21, (22, 23, 24, 25, 23))],
)
def test_q16_the_centre_is_a_loop(start, path):
    game = Game()
    game.roll(len(path), start=start)
    assert game.public.roll.path == path


def test_q17_a_random_asker_is_never_the_player_who_must_answer():
    askers = set()
    for seed in range(30):
        game = Game(4, seed=seed, stock=1)
        game.roll(1, start=22)
        askers.update(game.public.centre.askers)
    assert askers == {"Ben", "Cy", "Di"}


def test_q17_a_random_player_asks_after_the_owner_or_twice_beside_your_own_shape():
    game = Game(first="Ana")
    game.roll(3, 0, start=22)
    assert game.public.centre.askers == ("Cy", "Ben")
    game = Game(first="Cy")
    game.roll(3, 1, 0, start=22)
    assert game.public.centre.askers == ("Ben", "Ben")


def test_q18_both_centre_questions_are_asked_and_two_stumpers_give_another_turn():
    game = Game(4)
    game.roll(3, start=22)
    game.stump()
    assert game.public.earlier.solution.answer.startswith("Cy's solution")
    game.stump()
    assert (game.points, game.waiting) == ([5, 5, 3, 3], ("Ana", "roll"))


@pytest.mark.parametrize(("second", "points"), [((True,), [5, 3, 5]), ((False, True), [5, 3, 6])])
def test_q18_there_is_no_other_turn_if_anybody_answered_either(second, points):
    game = Game()
    game.roll(2, start=22)
    game.stump()
    game.judge(*second)
    assert (game.points, game.waiting) == (points, ("Ben", "roll"))


@pytest.mark.parametrize(
    ("seats", "setting", "next_up"),
    [(2, None, "Ben"), (2, False, "Ana"), (3, None, "Ana"), (3, True, "Ben")],
)
@pytest.mark.parametrize(("start", "questions"), [(0, 1), (22, 2)])
def test_q19_with_two_players_a_miss_also_ends_your_turn(seats, setting, next_up, start, questions):
    game = Game(seats, miss_ends_turn=setting)
    game.roll(2, start=start)
    for _ in range(questions):
        game.stump()
    assert (game.scores["Ben"], game.waiting) == (5 - 2 * questions, (next_up, "roll"))
    assert game.public.miss_ends_turn == (next_up == "Ben")


def test_q20_a_spoken_question_takes_a_roll_a_verdict_and_a_choice():
    game = Game()
    game.roll(2)
    assert game.moves("Ana")[:3] == [Answer(), Pass(), Said()]
    assert game.moves("Ben")[:2] == [Judge(True), Judge(False)]
    game.move("Ben", Judge(True))
    game.move("Ana", Score(3))
    assert game.points == [8, 5, 5]


def test_q20_a_typed_guess_that_matches_needs_no_move_from_the_author():
    game = Game()
    game.roll(2)
    game.move("Ana", Answer(f"The  {game.answer.upper()}!"))
    assert game.waiting == ("Ana", "take 3 points or 1")


def test_q20_any_other_typed_guess_goes_to_the_author():
    game = Game()
    game.roll(2)
    game.move("Ana", Answer("much the same"))
    assert game.waiting == ("Ben", "judge Ana's guess")
    with pytest.raises(Refused):
        game.move("Ana", Answer("or this"))
    game.judge(True)
    assert game.waiting == ("Ana", "take 3 points or 1")


@pytest.mark.parametrize("move", [Pass(), Answer("I don’t know."), Answer("no idea")])
def test_q20_i_dont_know_is_a_miss(move):
    game = Game()
    game.roll(2)
    game.move("Ana", move)
    assert game.waiting == ("Cy", "answer")


def test_q20_the_answer_is_shown_once_guessing_is_over():
    game = Game()
    game.roll(2)
    answer = game.answer
    game.judge(False)
    assert [game.view(p).asking.solution for p in ("Ana", "Cy", None)] == [None] * 3
    assert not any(answer in line for line in game.story)
    game.judge(False)
    assert game.public.asking.solution.answer == answer
    assert f"The answer: {answer}" in game.story


@pytest.mark.parametrize(
    ("text", "cause"), [("", "empty"), (" \x1b\u200d", "empty"), ("x" * 1001, "at most 1,000")]
)
def test_q20_an_empty_or_overlong_guess_is_refused_with_its_cause(text, cause):
    game = Game()
    game.roll(2)
    for send in (game.move, game.send):
        with pytest.raises(Refused, match=cause):
            send("Ana", Answer(text))


def test_q20_an_author_who_cannot_hear_has_guesses_typed():
    game = Game()
    game.roll(2)
    game.move("Ana", Said())
    assert game.waiting == ("Ben", "judge Ana's guess")
    game.move("Ben", TypedOnly())
    assert game.waiting == ("Ana", "type an answer")
    assert Judge(True) not in game.moves("Ben")
    game.move("Ana", Answer("[/] \x1b[31mred"))
    assert game.story[-1] == "Ana guesses: [/] [31mred"
    game.judge(False)
    assert Said() not in game.moves("Cy")


def test_q23_scores_may_be_negative_and_equal_scores_share_the_win():
    game = Game()
    for _ in range(3):
        game.roll(2, start=0)
        game.stump()
    game.move("Ana", EndNow())
    game.move("Cy", EndNow())
    assert (game.points, game.state.winners) == ([5, -1, 5], ("Ana", "Cy"))


def test_q24_two_right_answers_at_the_turning_point_only_end_the_turn():
    game = Game(variant="there-and-back")
    game.roll(5, start=22)
    assert game.public.players[0].space == 24
    game.judge(True)
    game.let_stand()
    game.judge(True)
    assert (game.points, game.waiting) == ([8, 5, 5], ("Ben", "roll"))
    assert [player.homeward for player in game.public.players] == [True, False, False]


@pytest.mark.parametrize(("die", "space", "over"), [(2, 1, False), (3, 0, True), (6, 0, True)])
def test_q24_a_pawn_leaves_on_any_roll_that_passes_the_first_space(die, space, over):
    game = Game(variant="there-and-back")
    game.state.homeward = frozenset({"Ana"})
    game.roll(die, start=3)
    assert (game.public.players[0].space, game.state.over) == (space, over)


def test_q25_the_suggested_number_of_questions_fits_the_game():
    assert QuestionsSettings(board="short").suggested_questions == MIN_QUESTIONS == 12
    assert QuestionsSettings().suggested_questions == 20
    assert QuestionsSettings(variant="there-and-back").suggested_questions == 30


def test_q25_a_game_can_start_with_fewer():
    game = Game(stock=1)
    game.roll(2)
    assert game.public.question == "Ben's riddle 0?"
