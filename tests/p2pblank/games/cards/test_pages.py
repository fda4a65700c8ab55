"""Dares, rules and filters as a player meets them: through pages, with the keys counted."""

import random
from typing import get_args
from unittest.mock import Mock

import pytest

from p2pblank.games.all import GAMES
from p2pblank.games.cards import operations as op
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.describing import in_a_row
from p2pblank.games.cards.moves import Play
from p2pblank.games.cards.page.step_filling import new_step
from p2pblank.games.cards.page.turn import under_way
from p2pblank.games.cards.view import Seen
from p2pblank.games.contract.page.common import CLOSE
from p2pblank.games.contract.rules import PAUSE_SECONDS
from p2pblank.library.starter import starter_cards
from p2pblank.present.context import Context, User
from p2pblank.present.presenter import Presenter
from p2pblank.text import checked
from tests.support.cards import Game, card
from tests.support.decks import picture
from tests.support.rules_seat import Seat
from tests.support.staged import snapshot_of


def having_played(text, points=None):
    hands = {
        "Ana": [card("X", points, text)],
        "Ben": [card("Cat", 3), card("Dog", 4, tags=("pet",))],
    }
    game = Game(hands=hands, pile=30)
    game.move("Ben", op.MoveCards("hand:Ben", "table:Ben", tuple(game.state.at("hand:Ben")[:2])))
    game.play("X")
    game.do_chores()
    return game, Seat(game, "Ana").sit()


def test_a_dare_is_answered_with_one_key_and_the_others_see_its_stakes():
    game, ana = having_played("Hum for 20 seconds or lose 50")
    assert ana.page.callouts[0].actions[:3] == ("yes", "no", "timer")
    stakes = Seat(game, "Ben").sit().page.tabletop.cards.standing[0]
    assert stakes == "A dare for Ana. If failed: Ana loses 50."
    ana.do("timer")
    assert [call.seconds for call in Seat(game, "Ben").sit().page.callouts] == [20]
    ana.do("no")
    assert (game.scores["Ana"], game.turn, game.state.timer) == (-50, "Ben", None)


@pytest.mark.parametrize("role", ["screen", "owner"])
def test_those_with_no_seat_see_a_timer_and_the_pause_before_a_win(role):
    def countdowns(game):
        presenter = Presenter(GAMES, Context(User(role), Mock(), Mock()))
        presenter.take(snapshot_of(game, here=()))
        return [(call.seconds, call.actions) for call in presenter.page().callouts]

    game, ana = having_played("Hum for 20 seconds or lose 50")
    ana.do("timer")
    assert countdowns(game) == [(20, ())]
    game = Game(hands={"Ana": [card("Jackpot", 9)]}, target=5)
    game.play("Jackpot")
    assert countdowns(game) == [(PAUSE_SECONDS, ())]


def test_an_objection_stops_everybody_s_countdown_and_says_whose_it_is():
    game = Game(hands={"Ana": [card("Jackpot", 9)]}, target=5)
    game.play("Jackpot")
    Seat(game, "Ben").sit().do("object")
    for name, who in ("Ana", "Ben"), ("Ben", "you"), ("Cy", "Ben"):
        [call] = Seat(game, name).sit().page.callouts
        assert call.words.endswith(f"The table waits for {who}.")
        assert not call.seconds


def test_a_hand_that_is_hidden_has_its_way_back_in_sight():
    ana = Seat(Game(), "Ana").sit()
    ana.do("cover")
    assert [call.actions for call in ana.page.callouts] == [("cover",)]


def test_a_team_is_marked_by_its_names():
    game = Game()
    Seat(game, "Ana").sit().do("operations", ">The game", ">Make a team", ">Ana", ">Ben")
    players = Seat(game, "Cy").sit().page.tabletop.players
    assert [note.short for player in players for note in player.notes] == ["&Ben", "&Ana"]


def test_a_card_that_is_only_a_picture_has_a_name_in_the_vote():
    drawn = Card(id="Drawn", points=9, picture=picture(a=[1]))
    game = Game(hands={"Ana": [drawn]}, target=5, epilogue=True)
    game.play("")
    game.let_stand()
    ben = Seat(game, "Ben").sit()
    ben.do("pick")
    assert [choice.label for choice in ben.page.prompt.choices] == ["(a picture)"]


@pytest.mark.parametrize(
    ("face", "name"),
    [
        ({"title": "Cat"}, "Cat"),
        ({"picture": picture(a=[1])}, "(a picture)"),
        ({}, "(blank)"),
    ],
)
def test_a_card_on_its_way_to_the_table_is_called_what_it_is(face, name):
    assert under_way(Play(7), [Seen(slot=7, **face)]) == f"Playing “{name}”…"


def test_a_face_down_card_does_not_stay_on_show():
    game = Game()
    presenter = Presenter(GAMES, Context(User("owner", "Ana"), runner := Mock(), Mock()))
    presenter.take(snapshot_of(game))
    for act in "card_1", "face_down":
        presenter.page()
        presenter.act(act)
    game.move("Ana", runner.send.call_args.args[0].move)
    presenter.take(snapshot_of(game))
    table = presenter.page().tabletop
    assert table.players[0].cards[0].is_face_down
    assert table.cards.reading is None


def test_a_catch_takes_two_keys_and_three_among_several_rules():
    game, ana = having_played("Whoever says 'um' loses 10")
    ana.do("done")
    cy = Seat(game, "Cy").sit()
    assert cy.page.tabletop.cards.standing == ("Whoever says 'um' loses 10",)
    cy.do("catch", ">Ana")
    game.move("Ben", op.When(game.slot("Cat"), "caught", (op.Skip(op.WHO),), says="No purring"))
    cy.sit().do("catch", ">Cat", ">Ana")
    assert (cy.keys, game.scores["Ana"], game.view(None).owed["Ana"]) == (5, -10, ("skip",))


@pytest.mark.parametrize(
    ("steps", "learnt"),
    [
        ([">Rules and time", ">standing rule", ">They lose 7"], "when somebody is caught"),
        ([">Set a dare", ">Ana", ">if not, -7", "no"], "dare its player; if not"),
        ([">Adjust", ">The leader", ">-7"], "the leader loses 7"),
        ([">Values and", ">Work out", ">Ben", ">Negate"], "score ×-1"),
        ([">Values and", ">Swap scores", ">Ana", ">Ben"], "swap scores"),
        ([">Rules and time", ">last a while", ">rounds", "=2"], "last 2 rounds"),
        ([">Rules and time", ">When", ">end of the game", ">They gain"], "at the end of the game"),
        ([">Turns", ">Change seats", ">Ana", ">Cy"], "change seats"),
        ([">The game", ">team", ">Ana", ">Cy"], "become a team"),
        ([">The game", ">target", ">Set", "=70"], "target exactly 70"),
        ([">On a card", ">Attach", ">X", ">Cat"], "attach this card"),
        ([">On a card", ">Share", ">Cat", ">Ana"], "count for its player"),
        ([">Draw several", ">bottom", ">2"], "bottom of the pile"),
    ],
)
def test_a_card_that_nobody_foresaw_is_carried_out_and_learnt_in_six_keys(steps, learnt):
    game, ana = having_played("Something about 7 points")
    ana.do("operations")
    assert len(ana.page.prompt.choices) <= 18
    ana.do(*steps, "remember")
    assert ana.keys <= 6 and learnt in in_a_row(game.state.card(game.slot("X")).routine)


def test_what_matches_is_shown_first_and_can_be_changed_by_hand():
    game, ana = having_played("Destroy all cats.")
    ana.do("step")
    prompt = ana.page.prompt
    assert ([c.card.title for c in prompt.choices], prompt.ticked) == (["Cat", "Dog"], (0,))
    ana.do([1])
    assert game.table("Ben") == ["Cat"]


def test_a_modifier_that_matches_nothing_says_so_before_and_after():
    _, ana = having_played("All ghosts are worth double.")
    ana.do("step")
    assert ana.page.prompt.question == "No card matches: all “ghost” cards"
    ana.do(">Go ahead")
    assert "no card matches" in ana.page.tabletop.cards.standing[0]


def test_a_card_is_played_face_down_and_turned_up():
    game = Game()
    ana = Seat(game, "Ana").sit()
    ana.do("card_1", "face_down")
    assert [c.is_face_down for c in Seat(game, "Ben").sit().page.tabletop.players[0].cards] == [
        True
    ]
    ana.do("turn_up", ">Ana 1")
    assert game.table("Ana") == ["Ana 1"]


def any_answer(prompt, rng):
    if prompt.ticked is not None:
        return [rng.randrange(len(prompt.choices))]
    if prompt.choices and not (prompt.takes_text and rng.random() < 0.5):
        return rng.randrange(len(prompt.choices))
    return rng.choice(["2", "cat", "-1", ""])


@pytest.mark.parametrize("seed", range(4))
def test_random_keys_reach_every_corner_of_the_menus_without_a_crash(seed):
    rng = random.Random(seed)
    cards = rng.sample([each for each in starter_cards() if each.routine], 24)
    game = Game(hands={"Ana": cards[:4], "Ben": cards[4:8]}, top=cards[8:], pile=60, target=10**9)
    seat = Seat(game, "Ana").sit()
    for _ in range(700):
        page = seat.page
        if page.prompt:
            keys = [choice.key for choice in page.prompt.choices if choice.key]
            assert len(set(keys)) == len(keys), page.prompt
            seat.act(
                *(
                    [CLOSE]
                    if rng.random() < 0.03
                    else (page.prompt.id, any_answer(page.prompt, rng))
                )
            )
        elif game.state.over:
            break
        elif rng.random() < 0.2:
            seat = Seat(game, game.rules.waiting(game.state).players[0]).sit()
        else:
            ids = [action.id for action in page.actions if action.is_move and action.id != "choose"]
            seat.act(rng.choice(rng.choice([ids, ids[:2], ["operations"]])))
    assert len(game.story) > 30


def test_an_author_can_attach_every_kind_of_step():
    rng, kinds = random.Random(0), set()
    for _ in range(600):
        asking, answer = new_step(Card()), None
        try:
            while True:
                ask = asking.send(answer)
                answer = (
                    rng.choice([*ask.options, *ask.options[:1] * 9]).value
                    if ask.options
                    else ask.typed("2")
                )
        except StopIteration as end:
            kinds.add(type(checked(Card(routine=(end.value,)), "It").routine[0]))
    assert kinds == set(get_args(op.Operation))
