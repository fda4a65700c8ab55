"""C18: what a seat can learn of other hands and of the pile by legal moves alone."""

import random
from contextlib import suppress
from typing import get_args

import pytest

from p2pblank.errors import Refused
from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places
from p2pblank.games.cards.choices import cards_out
from p2pblank.games.cards.game import CARDS
from p2pblank.games.cards.moves import (
    Add,
    Catch,
    CloseLook,
    Consent,
    Discard,
    Done,
    Interrupt,
    Play,
    Run,
    TurnUp,
    Undo,
)
from p2pblank.games.cards.rules import CardsRules
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.cards.state import face_of
from p2pblank.games.cards.triggers import rules_out
from p2pblank.games.contract.moves import Accept, Pass
from p2pblank.games.contract.rules import RULES_VERSION, Absence
from p2pblank.games.contract.state import Occupant
from p2pblank.library.starter import starter_cards
from tests.support.cards import Game, card
from tests.support.dealer import Dealer, person
from tests.support.mischief import any_move

ANAS_BOT, ANAS_FRIEND = Occupant(b"Ana", bot=True), Occupant(b"Ana")
BENS_BOT = Occupant(b"Ben", bot=True)


def seats(*people, **others):
    return {name: person(name) for name in people} | others


def draw(count, player="Ana"):
    return op.MoveCards("pile", f"hand:{player}", "blind", count)


def go_away(game, *players):
    game.happen(Absence(players, away=True))


def asked(game):
    return [player for player in game.state.players if Consent(True) in game.moves(player)]


@pytest.mark.parametrize("others", [("Ben",), ("Ben", "Cy")])
@pytest.mark.parametrize("away_first", [True, False])
@pytest.mark.parametrize(
    "wish",
    [op.Show("hand:Ben", "Ana"), op.Show("pile", "Ana"), draw(11), op.EndGame(("Ana",))],
)
def test_c18_if_all_who_count_are_away_the_answer_is_no(others, away_first, wish):
    game = Game(players=("Ana", *others))
    if away_first:
        go_away(game, *others)
    game.move("Ana", wish)
    go_away(game, *others)
    assert len(game.state.visible_to("Ana")) == 4
    assert not (game.state.request or game.state.winners)


@pytest.mark.parametrize("helper", [ANAS_BOT, ANAS_FRIEND, Occupant(b"Cy", bot=True)])
@pytest.mark.parametrize("place", ["hand:Ben", "pile"])
def test_c18_bots_and_the_askers_own_seats_speak_neither_for_the_absent_nor_the_pile(helper, place):
    game = Game(players=seats("Ana", "Ben", "Cy", Bolt=helper, Cog=helper))
    go_away(game, "Ben")
    game.move("Ana", op.Show(place, "Ana"))
    assert asked(game) == ["Cy"]
    game.move("Cy", Consent(False))
    assert not (game.state.request or game.state.looks)


def test_c18_a_bot_decides_for_its_own_hand_and_friends_at_one_laptop_for_the_pile():
    game = Game(players=seats("Ana", Ben=ANAS_FRIEND, Bolt=ANAS_BOT))
    game.move("Ana", op.Show("hand:Bolt", "Ana"))
    assert asked(game) == ["Bolt"]
    game.move("Bolt", Consent(True))
    game.move("Ana", op.Show("pile", "Ana"))
    assert asked(game) == ["Ben"]


def test_c18_against_ones_own_bots_the_pile_is_free():
    game = Game(players=seats("Ana", Bolt=ANAS_BOT), pile=30)
    game.move("Ana", draw(20))
    assert len(game.hand("Ana")) == 24


@pytest.mark.parametrize(
    "then",
    [
        [],
        [Undo()],
        [op.ExtraTurn("Ana"), Pass()],
        [op.Skip("Ben"), op.Skip("Bolt"), Pass()],
        [Pass(), Undo()],
    ],
)
@pytest.mark.parametrize(
    "more", [draw(1), draw(1, "Bolt"), op.MoveCards("pile", "centre", "blind")]
)
def test_c18_the_eleventh_draw_of_a_turn_needs_consent(then, more):
    game = Game(players=seats("Ana", "Ben", Bolt=ANAS_BOT), pile=40)
    for move in (draw(6), draw(4), *then, more):
        assert not asked(game)
        game.move("Ana", move)
    assert asked(game) == ["Ben"]


def test_c18_another_turn_brings_ten_more_draws():
    game = Game(players=("Ana", "Ben"), pile=40)
    for player, move in [("Ana", draw(10)), ("Ana", Pass()), ("Ben", Pass()), ("Ana", draw(10))]:
        game.move(player, move)
    assert len(game.hand("Ana")) == 24


def test_c18_refilling_and_undoing_counts_as_drawing():
    game = Game(players=("Ana", "Ben"), pile=40)
    game.move("Ana", op.ExtraTurn("Ana"))
    with pytest.raises(Refused, match="more than 10"):
        for _ in range(3):
            game.move("Ana", Discard(tuple(game.state.at("hand:Ana"))))
            game.move("Ana", Undo())
    game.move("Ben", Undo())


@pytest.mark.parametrize(
    "putting_back", [[Undo()], [Undo(), Undo()], [op.ShufflePile(), Undo()], [op.Cancel()]]
)
def test_c18_cards_that_are_put_back_are_shuffled_in(putting_back):
    game = Game(hands={"Ana": [card("X", text="x")]})
    game.play("X")
    pile = game.state.at("pile")
    game.move("Ana", draw(3))
    for move in putting_back:
        game.move("Ben", move)
    assert set(game.state.at("pile")).isdisjoint(pile)


def test_c18_to_see_the_top_cards_when_they_are_all_is_a_search():
    game = Game()
    pile = game.state.at("pile")
    game.move("Ana", op.Show("pile", "Ana", top=12))
    game.move("Ben", Consent(True))
    game.move("Ana", CloseLook())
    assert set(game.state.at("pile")).isdisjoint(pile)


@pytest.mark.parametrize("undos", [1, 2])
@pytest.mark.parametrize(
    "step", [op.RollDice(), op.FlipCoin(), op.MoveCards("hand:Ana", "discards", "blind")]
)
def test_a_remembered_roll_falls_the_same_after_an_undo(step, undos):
    game = Game(hands={"Ana": [card("Luck", routine=(step,))]}, rolls=[0, 1])
    game.play("Luck")
    game.move("Ana", Run(step))
    outcome = game.story[-1]
    for _ in range(undos):
        game.move("Ana", Undo())
    if undos == 2:
        game.play("Luck")
    game.move("Ana", Run(step))
    assert game.story[-1] == outcome
    game.move("Ana", step)
    assert game.story[-1] != outcome and not game.rolls


def trap(*steps):
    """A standing rule is set up as soon as its card is played, with no word from its player."""
    return (op.When(op.THIS, "caught", steps),)


PRYING_STEPS = [
    op.Show("hand:$me", op.EVERYONE),
    op.Show("pile", op.WHO),
    op.Swap("hand:$me", "hand:$who"),
    op.MoveCards("hand:$me", "centre", "all"),
    op.MoveCards("pile", "hand:$who", "all"),
    op.Show("hand:$each", op.WHO),
    op.Show("hand:Cy", op.WHO),
]


@pytest.mark.parametrize("step", PRYING_STEPS)
def test_c18_to_play_a_card_is_no_consent_to_what_others_make_its_rule_do(step):
    game = Game(players=("Ben", "Ana", "Cy"), hands={"Ben": [card("Hush", routine=trap(step))]})
    game.pass_to("Ben")
    game.carry_out("Hush")
    go_away(game, "Cy")
    faces, seen = set(game.state.faces), game.state.visible_to("Ana")
    game.move("Ana", Catch(None, "Ana"))
    assert "Ben" in asked(game)
    while voters := asked(game):
        game.move(voters[-1], Consent(voters[-1] == "Ana"))
    assert (set(game.state.faces), game.state.visible_to("Ana")) == (faces, seen)


def test_c18_a_rule_opens_its_players_hand_once_they_agree():
    game = Game(hands={"Ana": [card("Hush", routine=trap(op.Show("hand:$who", op.EVERYONE)))]})
    game.carry_out("Hush")
    game.move("Ben", Catch(None, "Ana"))
    game.move("Ana", Consent(True))
    assert game.state.visible_to("Ben") >= set(game.state.at("hand:Ana"))


def test_c18_a_bots_rule_opens_the_pile_only_if_all_the_people_agree():
    hands = {"Bolt": [card("Hush", routine=trap(op.Show("pile", op.WHO)))]}
    game = Game(players=seats("Ana", "Ben", Bolt=BENS_BOT), hands=hands, first="Bolt")
    game.carry_out("Hush")
    game.move("Ana", Catch(None, "Ana"))
    game.move("Ana", Consent(True))
    assert asked(game) == ["Ben"] and not game.state.looks


def test_c18_what_is_dealt_to_another_devices_bot_counts_as_drawn_since_it_shows_its_hand():
    game = Game(players=seats("Ana", "Ben", Bolt=BENS_BOT), pile=40)
    game.move("Ana", draw(10, "Bolt"))
    game.move("Ana", draw(1))
    assert asked(game) == ["Ben"]


class Watched(Dealer):
    """Follows what Ana's laptop is shown, and how many cards of the pile the rules grant it."""

    def __init__(self, players, seed, version):
        rng, routines = random.Random(seed), [each.routine for each in starter_cards()]
        if version > 1:
            routines += map(trap, PRYING_STEPS * 10)
        cards = [card(f"<{n}>", 1, routine=rng.choice(routines)) for n in range(150)]
        rules = CardsRules(CardsSettings(write_in=version > 1), version)
        super().__init__(rules, players, map(face_of, cards), seed=seed)
        self.own = [name for name, occupant in players.items() if occupant.device == b"Ana"]
        self.others = [name for name in players if name not in self.own]
        self.seen = self.shown()
        self.drawn = 0
        self.stood = []

    def shown(self):
        granted = (slot for who, slot in self.rules.granted(self.state) if who in self.own)
        return {*granted, *self.state.faces}

    def attempt(self, player, move):
        before = self.state
        with suppress(Refused):
            self.move(player, move)
            self.stood += [move] * (player in self.own)
            if player in self.others and isinstance(move, Play | Pass):
                self.drawn = 0
        new = self.shown() - self.seen
        self.seen |= new
        for slot in new:
            holder = places.holder(before.place_of(slot) or "")
            is_played = holder == player and move in (Play(slot), Interrupt(slot))
            assert holder not in self.others or is_played, "leak: a hand"
            self.drawn += holder is None and self.state.turn_number == before.turn_number
        assert self.drawn <= 10, "leak: the pile"
        if isinstance(move, Undo) and len(self.state.at("pile")) > len(before.at("pile")):
            assert self.seen.isdisjoint(self.state.at("pile")), "leak: the pile's order"

    def go_on_at_a_new_table(self):
        self.carry_on(CARDS.deal, self.state.players)
        self.seen, self.drawn = self.shown(), 0
        hidden = {self.state.place_of(slot) for slot in self.seen}
        assert all(places.holder(p) in self.own for p in hidden if places.is_hidden(p)), "leak"
        self.stood.append("carry on")


def prying(game, player, rng):
    theirs = [at(who) for at in (places.hand, places.down) for who in (*game.others, *op.GROUPS)]
    hidden = rng.choice(
        [
            "pile",
            rng.choice(["pile", "pile:bottom"]),
            *rng.sample(theirs, 2),
            f"hand:{game.others[0]}",
        ]
    )
    mine = rng.choice([places.hand(rng.choice(game.own)), "centre"])
    look = op.Show(hidden, rng.choice([player, op.EVERYONE]), rng.choice([0, 3, 500]))
    take = op.MoveCards(hidden, mine, "blind", rng.choice([1, 4, 10]))
    out = [each.slot for each in cards_out(game.view(None))] or [op.THIS]
    event = rng.choice(["caught", "turn_start", "played", "leaves"])
    rule = op.When(rng.choice(out), event, (rng.choice([look, take, op.Show("hand:$me", player)]),))
    rules = rules_out(game.state)
    catch = Catch(rng.choice(rules), rng.choice(game.state.players)) if rules else Undo()
    return rng.choice(
        [look, take, op.Swap(hidden, mine), op.ExtraTurn(player), Undo(), rule, catch, catch]
    )


def try_everything(seed, version):
    rng = random.Random(seed)
    helpers = dict(
        zip(("Bolt", "Al"), rng.choices([ANAS_BOT, ANAS_FRIEND], k=seed % 3), strict=False)
    )
    game = Watched(seats(*("Ana", "Ben", "Cy")[: 2 + seed % 2], **helpers), seed, version)
    for _ in range(250):
        other, own = rng.choice(game.others), rng.choice(game.own)
        if game.state.over:
            break
        if rng.random() < 0.08:
            game.happen(Absence((other,), away=other not in game.state.away))
            game.seen |= set().union(*map(game.state.at, map(places.hand, game.own)))
            game.attempt(other, Accept())
        elif version > 1 and rng.random() < 0.005:
            game.go_on_at_a_new_table()
        elif rng.random() < 0.3:
            moves = game.moves(other)
            plays = [move for move in moves if isinstance(move, Play) and not move.on]
            rng.shuffle(plays)  # some are face down
            if version > 1 and not plays:  # Ana seldom lets them have a turn
                plays = [Interrupt(slot) for slot in game.state.at(places.hand(other))[:1]]
            honest = [move for move in (Consent(False), Done()) if move in moves]
            game.attempt(other, [*honest, *plays, Pass() if Pass() in moves else Accept()][0])
        elif Consent(True) in game.moves(own):
            game.attempt(own, Consent(True))
        else:
            move = any_move(game.view(own), game.moves(own), rng)
            game.attempt(own, move if move and rng.random() < 0.5 else prying(game, own, rng))
    assert len(game.story) > 30
    return game.stood


def test_c18_a_seat_that_tries_everything_learns_only_what_the_rules_grant():
    stood = [move for seed in range(24) for move in try_everything(seed, RULES_VERSION)]
    kinds = {*get_args(op.Operation), Add, Catch, TurnUp} - {op.EndGame, op.Nothing, op.SetDare}
    assert {type(move) for move in stood} >= kinds
    forms = ("Matching", "face_down=True", "down:", "pile:bottom", "seats", "team", "carry on")
    assert [form for form in forms if form not in repr(stood)] == []


@pytest.mark.parametrize("seed", range(3))
def test_the_same_seat_finds_the_holes_in_the_released_rules(seed):
    with pytest.raises(AssertionError, match=r"^leak"):
        try_everything(seed, version=1)
