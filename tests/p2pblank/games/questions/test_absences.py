"""Q22, and players who come and go."""

import pytest

from p2pblank.games.contract.moves import EndNow, Pass
from p2pblank.games.questions.moves import Answer, Bring, OpenAnswer, OpenQuestion, Said, Write
from tests.support.dealer import arrived
from tests.support.questions import Game, questions_of


def test_q22_a_question_is_asked_once():
    game = Game()
    heard = []
    for _ in range(12):
        game.roll(2, start=0)
        heard.append(game.public.question)
        game.stump()
    assert sorted(heard) == sorted(each.question for each in questions_of("Ben", 12))
    game.roll(2, start=0)
    assert game.waiting == ("Ben", "write a question or pass")


def test_q22_an_author_who_has_run_out_writes_one_on_the_spot():
    game = Game(stock=0)
    game.roll(2)
    game.move("Ben", Write("What is in my pocket?", "A ring"))
    assert game.public.question == "What is in my pocket?"


@pytest.mark.parametrize("decline", [lambda g: g.move("Ben", Pass()), Game.run_out_the_clock])
def test_q22_or_passes_to_a_random_other_player(decline):
    game = Game(4, stock=0)
    game.move("Di", Bring(questions_of("Di", 1)))
    game.roll(2, 1)
    decline(game)
    assert game.public.question == "Di's riddle 0?"


def test_q22_the_game_ends_when_nobody_who_could_ask_has_a_question():
    game = Game(stock=0)
    game.move("Ana", Bring(questions_of("Ana", 1)))
    game.roll(2)
    game.move("Ben", Pass())
    game.move("Cy", Pass())
    assert game.state.winners == ("Ana", "Ben", "Cy")


def test_q22_a_random_other_player_asks_for_an_owner_who_is_away():
    game = Game()
    game.mark("Ben")
    game.roll(2)
    assert (game.public.asker, game.points) == ("Cy", [5, 5, 5])


@pytest.mark.parametrize(
    ("guess", "score"), [(None, 5), (Said(), 3), (Answer("hm"), 3), (Pass(), 3)]
)
def test_q22_an_author_who_goes_silent_pays_once_somebody_has_guessed(guess, score):
    game = Game()
    game.roll(2)
    if guess:
        game.move("Ana", guess)
    game.mark("Ben")
    assert (game.points, game.public.asker, game.public.guesser) == ([5, score, 5], "Cy", "Ana")


def test_q22_keeping_back_the_answer_does_not_dodge_the_loss():
    game = Game()
    game.roll(2)
    game.chores = False
    game.stump()
    assert (game.points, game.waiting) == ([5, 5, 5], ("Ben", "show the answer"))
    game.mark("Ben")
    assert game.points == [5, 3, 5]


def test_q22_an_answer_that_does_not_open_voids_the_question_at_the_authors_cost():
    game = Game()
    game.roll(2)
    game.chores = False
    game.judge(True)
    game.send("Ben", OpenAnswer(bytes(32)))
    assert (game.points, game.waiting) == ([5, 3, 5], ("Cy", "ask"))


def test_q22_a_bad_key_is_no_way_to_end_a_game_of_two():
    game = Game(2)
    game.chores = False
    game.roll(2)
    game.send("Ben", OpenQuestion(bytes(32)))
    assert (game.points, game.waiting) == ([5, 5], ("Ben", "ask"))
    assert game.public.players[1].stock == 10, "the void one is spent, and the next is drawn"


def test_q22_a_majority_or_the_time_limit_ends_the_game_on_the_scores():
    voted, timed = Game(), Game(minutes=30)
    for game in (voted, timed):
        game.roll(2)
        game.stump()
        game.roll(1)
    voted.move("Ana", EndNow())
    assert not voted.state.over
    voted.move("Ben", EndNow())
    timed.run_out_the_clock()
    for game in (voted, timed):
        assert (game.state.winners, game.public.question) == (("Ana", "Cy"), None)


def test_a_player_who_is_away_is_skipped_until_they_are_back():
    game = Game()
    game.mark("Ana")
    assert game.waiting == ("Ben", "roll")
    game.mark("Ana", away=False)
    game.roll(3)
    game.judge(False)
    assert game.waiting == ("Ana", "answer")


def test_leaving_before_answering_costs_nobody_anything():
    game = Game()
    game.roll(2)
    game.mark("Ana")
    assert (game.points, game.waiting) == ([5, 5, 5], ("Ben", "roll"))


def test_a_guess_is_still_judged_after_its_player_leaves_and_earns_the_three():
    game = Game()
    game.roll(2)
    game.move("Ana", Said())
    game.mark("Ana")
    game.judge(True)
    assert (game.points, game.waiting) == ([8, 5, 5], ("Ben", "roll"))


def test_a_miss_goes_past_a_player_who_leaves():
    game = Game(4)
    game.roll(2)
    game.judge(False)
    game.mark("Cy")
    assert game.waiting == ("Di", "answer")


def test_a_latecomer_gets_a_free_pawn_and_five_points():
    game = Game(2, pawns={"Ben": "star", "Cy": "circle"})
    game.happen(arrived("Cy"))
    late = game.public.players[2]
    assert game.state.pawns == {"Ana": "circle", "Ben": "star", "Cy": "triangle"}
    assert (late.space, late.stock, game.scores["Cy"]) == (0, 0, 5)


def test_an_author_who_steps_away_from_a_drawn_question_does_not_get_it_back():
    game = Game()
    game.chores = False
    game.roll(2)
    drawn = game.state.current.sealed
    game.mark("Ben")
    assert drawn not in game.state.stacks["Ben"]
