"""Dares, standing rules, durations and triggers (C21, C22)."""

from pathlib import Path

import msgspec
import pytest

from p2pblank.errors import Refused
from p2pblank.games.cards import operations as op
from p2pblank.games.cards.moves import CardsMove, Catch, Consent, Dare, Done, Run, Undo
from p2pblank.games.cards.operations import ME, THIS, WHO
from p2pblank.games.contract.moves import EndNow, Pass
from p2pblank.games.contract.rules import Absence, TimeUp
from tests.support.cards import Game, card

FINE = (op.Adjust(WHO, -10),)


def playing(text="x", *routine, points=None, on=None, hands=None, **settings):
    game = Game(
        hands={"Ana": [card("X", points, text, routine=routine)], **(hands or {})},
        pile=40,
        **settings,
    )
    game.play("X", on)
    game.do_chores()
    return game


def lasting(*operations, points=None, **settings):
    game = playing(points=points, **settings)
    game.do(*operations)
    game.done()
    return game


def points(game):
    return list(game.scores.values())


def passes(game, turns):
    for _ in range(turns):
        game.move(game.turn, Pass())


@pytest.mark.parametrize(("did", "score"), [(True, 10), (False, -5)])
def test_c21_a_dare_lists_both_answers_at_once_and_one_ends_the_play(did, score):
    game = playing("Tell a joke to gain 10; otherwise lose 5.")
    assert msgspec.to_builtins(game.moves("Ana")[:2]) == [
        {"move": "dare", "did": True},
        {"move": "dare", "did": False},
    ]
    with pytest.raises(Refused, match="No dare"):
        game.move("Ben", Dare(did))
    game.move("Ana", Dare(did))
    assert (points(game), game.turn, game.where("X")) == ([score, 0, 0], "Ben", "discards")
    game.move("Cy", Undo())
    assert points(game) == [0, 0, 0] and Dare(not did) in game.moves("Ana")


@pytest.mark.parametrize(
    ("text", "on", "answers", "scores"),
    [
        ("Pick a player. They must dance or lose 20.", None, [Dare(False, "Cy")], [0, 0, -20]),
        ("Pick a player. They must dance or lose 20.", "Ben", [Dare(False)], [0, -20, 0]),
        ("Everyone must hum or lose 5.", None, [Dare(False), Dare(True), Dare(False)], [-5, 0, -5]),
        ("First to touch the floor gains 10.", None, [Dare(True, "Ben")], [0, 10, 0]),
        ("First to touch the floor gains 10.", None, [Dare(False)], [0, 0, 0]),
        ("Outstare another player. The winner gains 3.", "Cy", [Dare(False)], [0, 0, 3]),
    ],
)
def test_c21_a_dare_may_be_on_another_player_or_on_everybody(text, on, answers, scores):
    game = playing(text, on=on)
    for answer in answers:
        game.move("Ana", answer)
    assert (points(game), game.turn) == (scores, "Ben")


def test_c21_a_dare_that_is_set_by_hand_is_remembered_whole():
    game = playing()
    game.do(op.SetDare("Ben", (), FINE))
    game.move("Ana", Dare(False))
    game.done(remember=True)
    assert game.state.card(game.slot("X")).routine == (op.SetDare(op.THEM, (), FINE),)
    game.move("Ben", op.Cancel())
    assert points(game) == [0, 0, 0]


def test_c21_anybody_catches_anybody_for_as_long_as_the_rule_is_out():
    game = playing("Whoever says 'um' loses 10")
    game.done()
    assert [(rule.words, rule.catchable) for rule in game.view(None).standing] == [
        ("Whoever says 'um' loses 10", True)
    ]
    scene = game.state.scene
    for catcher in ("Cy", "Ben", "Ana"):
        assert Catch() in game.moves(catcher)
        game.move(catcher, Catch(game.slot("X"), "Ben"))
    game.move("Ben", Undo())
    assert points(game) == [0, -20, 0] and game.state.scene == scene + 1
    game.move("Ben", op.MoveCards("table:Ana", "discards", "all"))
    assert Catch() not in game.moves("Cy")
    with pytest.raises(Refused, match="not a standing rule"):
        game.move("Cy", Catch(game.slot("X"), "Ben"))


def test_c21_a_rule_that_was_misread_is_undone_without_its_card():
    game = playing("Whoever says 'um' loses 10")
    game.move("Ana", Undo())
    game.do_chores()
    game.done()
    assert game.where("X") == "discards" and not game.view(None).standing


def test_c18_a_rule_opens_no_hand_without_its_holders_consent():
    game = lasting(op.When(THIS, "caught", (op.Show("hand:$me", "Ana"),)))
    game.move("Ana", op.MoveCards("table:Ana", "table:Ben", "all"))
    game.move("Ben", Catch(game.slot("X"), "Ben"))
    assert not game.state.looks and Consent(False) in game.moves("Ben")


@pytest.mark.parametrize(
    ("unit", "count", "turns"), [("turns", 1, 1), ("turns", 4, 4), ("rounds", 2, 5)]
)
def test_c22_an_effect_ends_when_its_time_is_up(unit, count, turns):
    game = lasting(op.When(THIS, "time_up", FINE), op.Duration(THIS, unit, count))
    passes(game, turns - 1)
    assert points(game) == [0, 0, 0] and game.view(None).standing[0].left
    passes(game, 1)
    assert (points(game), game.where("X"), game.view(None).standing) == (
        [-10, 0, 0],
        "discards",
        (),
    )


def test_c22_a_round_is_counted_although_its_player_is_skipped_and_points_stay():
    doubled = op.Modify(THIS, "all", "multiply", 2)
    game = lasting(doubled, op.Duration(THIS, "rounds", 1), op.Skip("Ana"), points=3)
    assert points(game) == [6, 0, 0]
    passes(game, 2)
    assert (points(game), game.where("X"), game.turn) == ([3, 0, 0], "table:Ana", "Ben")


@pytest.mark.parametrize(
    ("trigger", "scores"),
    [
        (op.When(THIS, "turn_start", FINE), [-10, -20, -10]),
        (op.When(THIS, "turn_start", FINE, "own"), [-10, 0, 0]),
        (op.When(THIS, "turn_end", FINE, "others"), [0, -10, -10]),
        (op.When(THIS, "turn_start", FINE, once=True), [0, -10, 0]),
    ],
)
def test_c22_triggers_at_the_start_and_end_of_turns(trigger, scores):
    game = lasting(trigger)
    passes(game, 3)
    assert points(game) == scores


def test_c22_a_matching_play_sets_each_trigger_off_once_in_the_order_of_their_cards():
    cats = op.Matching(tag="cat")
    hands = {"Ben": [card("Y", text="y")], "Cy": [card("Cat", 1)]}
    game = lasting(op.When(THIS, "played", (op.Adjust(WHO, 4),), matching=cats), hands=hands)
    game.carry_out("Y", op.When(THIS, "played", (op.Score(WHO, "multiply", 3),)))
    game.play("Cat")
    game.play("Ana 2")
    assert points(game) == [3, 0, 15]


def test_c22_a_trigger_goes_with_its_card_and_one_that_leaves_happens_once():
    game = lasting(
        op.When(THIS, "leaves", (op.Adjust(ME, -10), op.MoveCards(None, "centre", THIS)))
    )
    game.move("Ben", op.MoveCards("table:Ana", "table:Cy", "all"))
    for source in ("table:Cy", "centre"):
        game.move("Ben", op.MoveCards(source, "discards", "all"))
    assert (points(game), game.where("X")) == ([0, 0, -10], "discards")


def test_c22_a_trigger_cannot_set_another():
    inner = {"move": "when", "card": "this", "event": "leaves", "then": []}
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(inner | {"then": [inner]}, op.When)


def test_c22_a_trigger_with_a_blank_asks_its_player_and_is_dropped_if_they_are_away():
    game = lasting(op.When(THIS, "turn_start", (op.Adjust(op.ANYONE, 2),)))
    assert game.rules.waiting(game.state).players == ("Ana",)
    game.move("Ana", Run(op.Adjust("Cy", 2), "Cy"))
    game.happen(Absence(("Ana",), away=True))
    passes(game, 1)
    assert points(game) == [0, 0, 2] and game.rules.waiting(game.state).players == ("Cy",)


def test_c22_with_no_steps_the_table_reminds():
    game = lasting(op.When(THIS, "turn_start", (), says="Water the plant"))
    assert game.story[-1] == "Ben, mind “X”: Water the plant"


@pytest.mark.parametrize("ending", ["target", "vote", "operation"])
def test_c22_what_waits_for_the_end_counts_however_the_game_ends(ending):
    game = lasting(
        op.When(THIS, "game_end", FINE), points=5, target=5 if ending == "target" else 99
    )
    if ending == "operation":
        game.move("Ben", op.EndGame("highest"))
    for player in ("Ana", "Ben") if ending == "vote" else ():
        game.move(player, EndNow())
    game.everybody(Consent(True))
    game.let_stand()
    assert (points(game), game.state.winners) == ([-5, 0, 0], ("Ben", "Cy"))


def test_a_timer_runs_for_everybody_and_says_when_it_is_out():
    game = playing()
    game.do(op.Timer(30))
    ((name, seconds),) = game.rules.timers(game.state).items()
    game.happen(TimeUp(name))
    assert (seconds, game.view(None).timer, game.story[-1]) == (30, None, "The timer has run out.")


def test_a_joke_needs_no_done_once_its_first_play_has_said_so():
    game = playing("It is very round.", points=2)
    game.move("Ana", Done(remember=True))
    game.move("Ben", op.MoveCards("table:Ana", "hand:Ben", "all"))
    game.play("X")
    assert (points(game), game.turn) == ([0, 2, 0], "Cy")


@pytest.mark.parametrize(
    "move",
    [
        op.Score("Ana", "set", 5),
        op.Adjust(op.EACH, 5),
        op.MoveCards("pile:bottom", "hand:Ana", "blind"),
        op.MoveCards("hand:Ana", "down:Ana", "all"),
        op.Modify(THIS, op.Matching(), "add", 1),
        Catch(),
    ],
)
def test_a_game_under_the_released_rules_has_none_of_this(move):
    game = playing("Sing or lose 5", version=1)
    assert Dare(True) not in game.moves("Ana")
    with pytest.raises(Refused, match="older rules"):
        game.move("Ana", move)


def test_the_manuals_lines_are_moves():
    manual = (Path(__file__).parents[4] / "docs" / "cards.md").read_text(encoding="utf-8")
    lines = [line for line in manual.splitlines() if line.startswith('{"move"')]
    assert len({type(msgspec.json.decode(line, type=CardsMove)) for line in lines}) == 15
