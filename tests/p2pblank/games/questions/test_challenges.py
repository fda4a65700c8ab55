"""Q21."""

import pytest

from p2pblank.errors import Refused
from p2pblank.games.contract.moves import Object, Pass
from p2pblank.games.questions.moves import Challenge, Roll, Score, Vote
from tests.support.questions import Game


def asked(*verdicts, seats=4, start=0):
    """Ben has asked Ana, and given these verdicts."""
    game = Game(seats)
    game.roll(2, start=start)
    game.judge(*verdicts)
    return game


def challenges(game, player="Ana"):
    return [move.guesser for move in game.moves(player) if isinstance(move, Challenge)]


def test_q21_an_overturned_wrong_reverses_the_authors_loss():
    game = asked(False, False, False)
    game.challenge("Ana", Cy=True, Di=True)
    assert (game.points, game.waiting) == ([5, 5, 5, 5], ("Ana", "take 3 points or 1"))


def test_q21_an_overturned_wrong_takes_back_a_later_guessers_point():
    game = asked(False, False, True)
    assert game.points == [5, 5, 5, 6]
    game.challenge("Cy", Ana=True, Di=True)
    assert (game.points, game.waiting) == ([5, 5, 6, 5], ("Ben", "roll"))
    assert challenges(game) == ["Ana"]
    game.challenge("Ana", Cy=True, Di=True)
    assert (game.points, game.waiting) == ([5, 5, 5, 5], ("Ana", "take 3 points or 1"))


def test_q21_an_overturned_wrong_takes_back_the_extra_roll():
    game = asked(False, False, False)
    game.challenge("Di", Ana=True, Cy=True)
    assert (game.points, game.waiting) == ([5, 5, 5, 6], ("Ben", "roll"))


@pytest.mark.parametrize("take", [None, 1, 3])
def test_q21_an_overturned_right_voids_the_question_and_the_author_asks_another(take):
    game = asked(True)
    first = game.public.asking.text
    if take:
        game.move("Ana", Score(take))
    game.challenge("Ana", by="Cy", Cy=True, Di=True)
    assert (game.points, game.public.asker, game.waiting) == ([5] * 4, "Ben", ("Ana", "answer"))
    assert game.public.turn == "Ana"
    assert game.public.question != first == game.public.earlier.text
    assert game.public.earlier.void


def test_q21_a_tie_lets_the_verdict_stand_and_it_is_challenged_only_once():
    game = asked(False, False, False)
    game.challenge("Ana", Cy=True, Di=False)
    assert (game.points, game.waiting) == ([5, 3, 5, 5], ("Ana", "roll"))
    assert challenges(game) == ["Cy", "Di"]
    with pytest.raises(Refused, match="once"):
        game.challenge("Ana")


def test_q21_author_and_guesser_have_no_vote_and_play_waits_for_those_who_do():
    game = asked(False, False, False)
    game.challenge("Ana", Cy=True)
    assert game.waiting == ("Di", "vote on the challenge")
    for player, move in [("Ana", Vote(True)), ("Ben", Vote(False)), ("Cy", Vote(True))]:
        with pytest.raises(Refused):
            game.move(player, move)
    with pytest.raises(Refused, match="waiting for Di"):
        game.move("Ana", Roll())


def test_q21_with_nobody_to_decide_the_verdict_stands():
    game = asked(False, seats=2)
    with pytest.raises(Refused, match="third player"):
        game.challenge("Ana")


def test_q21_the_time_runs_from_the_answer_to_the_next_roll():
    game = asked(False)
    assert challenges(game) == []
    game.move("Cy", Pass())
    game.judge(False)
    assert challenges(game, "Ben") == ["Ana", "Di"]
    late = Challenge(game.public.asking.number, "Ana")
    game.roll(1)
    game.judge(True)
    with pytest.raises(Refused):
        game.move("Ana", late)


def at_the_winning_verdict():
    game = asked(True, start=22)
    game.let_stand()
    game.judge(True)
    return game


def test_q21_a_verdict_that_would_end_the_game_waits_a_few_seconds():
    game = at_the_winning_verdict()
    assert game.waiting == ("Ben", "Cy", "Di", "let it stand")
    game.run_out_the_clock()
    assert game.state.winners == ("Ana",)


def test_q21_a_winning_verdict_can_be_overturned():
    game = at_the_winning_verdict()
    game.move("Cy", Object())
    assert game.rules.timers(game.state) == {}
    game.challenge("Ana", by="Cy", Cy=True, Di=True)
    assert (game.points, game.waiting) == ([5] * 4, ("Ana", "answer"))
    game.judge(True)
    game.let_stand()
    assert (game.points, game.state.over) == ([8, 5, 5, 5], True)


def test_q21_a_winning_verdict_that_is_upheld_ends_the_game():
    game = at_the_winning_verdict()
    game.challenge("Ana", by="Cy", Di=False)
    assert game.state.winners == ("Ana",)


def test_q21_the_first_verdict_in_the_centre_can_be_challenged_before_the_second_question():
    game = asked(False, True, start=22)
    assert game.public.question is None
    game.challenge("Ana", Cy=True, Di=True)
    game.judge(True)
    game.let_stand()
    assert (game.points, game.state.over) == ([8, 5, 5, 5], True)


def test_q21_there_is_no_pause_between_the_two_if_nobody_could_decide():
    assert asked(True, seats=2, start=22).waiting == ("Ana", "answer")


def test_q21_jurors_who_are_away_or_silent_do_not_hold_up_the_game():
    game = asked(False, False, False)
    game.challenge("Ana")
    game.run_out_the_clock()
    assert game.waiting == ("Ana", "roll")
    game.challenge("Cy", Ana=True)
    game.mark("Di")
    assert game.points == [5, 5, 6, 5]


def test_votes_cast_at_once_do_not_refuse_one_another():
    game = asked(True, seats=6)
    game.challenge("Ana")
    scene = game.state.scene
    for juror in ("Cy", "Di"):
        game.move(juror, Vote(True))
        assert game.state.scene == scene
