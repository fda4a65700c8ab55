import random
from contextlib import suppress
from typing import get_args

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2pblank.errors import Refused
from p2pblank.games.cards import bot, places
from p2pblank.games.cards import operations as op
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.moves import Catch, Dare, Done, Run
from p2pblank.games.cards.rules import CardsRules
from p2pblank.games.cards.settings import CardsSettings, suggested_target
from p2pblank.games.cards.state import face_of
from p2pblank.games.contract.moves import Pass
from p2pblank.games.contract.rules import Absence
from p2pblank.library.starter import starter_cards
from scripts.suggestions import WORDINGS, labelled
from tests.support.cards import Game, card
from tests.support.dealer import Dealer, arrived
from tests.support.mischief import any_move


def assert_all_cards_are_there(game, faces):
    assert sorted(game.faces[slot] for slot in game.state.spots) == sorted(faces)
    in_play = {play.card for play in game.state.open_plays}
    assert in_play.issuperset(game.state.at(places.IN_PLAY))
    hosts = {effect.card for effect in game.state.effects.values()} - {None}
    assert all(places.is_out(game.state.place_of(slot)) for slot in hosts)


@pytest.mark.parametrize("seed", range(21))
def test_bots_finish_and_never_lose_or_double_a_card(seed):
    rng, players = random.Random(seed), [f"Bot {n}" for n in range(2 + seed % 7)]
    cards = [*starter_cards(), Card(id="blank")]
    house = CardsSettings(play_on=seed % 2 == 0, epilogue=seed % 3 == 0)
    target = suggested_target(cards, len(players), house)
    faces = [face_of(each) for each in cards]
    game = Dealer(
        CardsRules(msgspec.structs.replace(house, target=target)), players, faces, seed=seed
    )
    for _ in range(2000):
        if game.state.over:
            break
        player = rng.choice(game.rules.waiting(game.state).players)
        game.move(player, bot.choose(game.view(player), game.moves(player), rng))
        game.do_chores()
        assert_all_cards_are_there(game, faces)
    assert game.state.over


@pytest.mark.parametrize("seed", range(6))
def test_bots_carry_out_every_kind_of_wording_without_stalling(seed):
    rng, texts = random.Random(seed), [text for text, _ in labelled(WORDINGS / "working.txt")]
    faces = [face_of(card(str(n), n % 3 or None, t)) for n, t in enumerate(rng.sample(texts, 90))]
    game = Dealer(CardsRules(CardsSettings()), ["Ana", "Ben", "Cy"], faces, seed=seed)
    for _ in range(3000):
        if game.state.over:
            break
        player = rng.choice(game.rules.waiting(game.state).players)
        game.move(player, bot.choose(game.view(player), game.moves(player), rng))
        game.do_chores()
    assert game.state.over and any(", for “" in line for line in game.story)


@pytest.mark.parametrize("seed", range(20))
def test_random_operations_cancels_and_undos_keep_every_card_and_every_secret(seed):
    rng = random.Random(seed)
    routines = [each.routine for each in starter_cards()]
    cards = [
        card(f"<{n}>", rng.choice([None, 2]), rng.choice(["", "x"]), routine=rng.choice(routines))
        for n in range(30)
    ]
    faces = [face_of(each) for each in cards]
    game = Dealer(CardsRules(CardsSettings(play_on=True)), ["Ana", "Ben", "Cy"], faces, seed=seed)
    public, made = set(), 0
    for turn in range(200):
        if game.state.over:
            break
        player = rng.choice(
            [*game.rules.waiting(game.state).players, rng.choice(game.state.players)]
        )
        with suppress(Refused):
            if turn == 100:
                game.happen(arrived("Di"))
            elif turn % 40 == 39:
                game.happen(Absence(("Cy",), away="Cy" not in game.state.away))
            elif move := any_move(game.view(player), game.moves(player), rng):
                game.move(player, move)
                made += 1
        assert_all_cards_are_there(game, faces)
        assert game.state.over or game.rules.waiting(game.state).players
        public |= {game.state.card(slot).title for slot in game.state.faces}
        allowed = public | {
            game.state.read(game.faces[s]).title for s in game.state.visible_to(player)
        }
        shown = msgspec.json.encode([game.view(player), game.moves(player)]).decode()
        told = "".join(game.state.told)
        assert {c.title for c in cards if c.title in shown} <= allowed
        assert {c.title for c in cards if c.title in told} <= public
    assert made > 20


NAMES = st.sampled_from(["Ana", "Ben", "Zed", op.EVERYONE, op.ME, op.LEADER, op.EACH, None])
PLACES = st.sampled_from(
    ["hand:Ana", "hand:Ben", "table:Ana", "hand:", "pile", "pile:shuffled", "in play", "left", None]
)
NUMBERS = st.none() | st.integers(-2, 50)
CARD = NUMBERS | st.just(op.THIS)
HOW = st.sampled_from(["set", "add", "multiply", "divide", None])
FILTER = st.builds(op.Matching, PLACES.filter(bool) | st.sampled_from(["out", "host"]))
SIMPLE = st.one_of(
    st.builds(
        op.MoveCards, PLACES, PLACES, st.sampled_from(["all", "blind", "this", (), (47, 47)])
    ),
    st.builds(op.Swap, PLACES, PLACES),
    st.builds(op.AskToPick, NAMES, st.sampled_from(["card", "word", None]), PLACES),
    st.builds(op.Revalue, CARD, HOW | st.just("copy"), NUMBERS),
    st.builds(op.Modify, CARD, PLACES | st.just("tag:"), HOW, NUMBERS),
    st.builds(op.Show, PLACES, NAMES),
    st.builds(op.Skip, NAMES),
    st.builds(op.Pin, CARD, st.just("")),
    st.builds(op.EndGame, st.just(("Zed",))),
    st.just(op.Cancel()),
    st.builds(op.MoveCards, st.none(), PLACES, FILTER),
    st.builds(op.Modify, CARD, FILTER, HOW, NUMBERS),
    st.builds(op.Score, NAMES, HOW, NUMBERS, FILTER | st.sampled_from(["roll", "opponent", None])),
    st.builds(op.Pair, st.sampled_from(["scores", "seats", "team", "split"]), NAMES, NAMES),
    st.builds(op.Attach, CARD, CARD),
    st.builds(op.Share, CARD, NAMES),
    st.builds(op.Limit, st.sampled_from(["target", "hand_size"]), HOW, NUMBERS),
    st.builds(op.Duration, CARD, st.just("turns"), st.just(1)),
)
STEPS = st.lists(SIMPLE, max_size=3).map(tuple)
ANY_OPERATION = st.one_of(
    SIMPLE,
    st.builds(op.SetDare, NAMES, STEPS, STEPS),
    st.builds(op.When, st.just(op.THIS), st.sampled_from(get_args(op.Event)), STEPS),
)


@settings(max_examples=150)
@given(st.lists(ANY_OPERATION, min_size=1, max_size=4), st.booleans())
def test_nonsense_from_a_peer_or_on_a_card_is_refused_and_never_crashes(operations, as_routine):
    game = Game(hands={"Ana": [card("X", text="x", routine=tuple(operations))]})
    faces = [game.faces[slot] for slot in game.state.spots]
    game.play("X")
    for operation in operations:
        with suppress(Refused):
            game.move("Ana", Run(operation, "Ben") if as_routine else operation)
        game.view("Ana"), game.moves("Ana")
    for player, move in [
        ("Ana", Dare(True)),
        ("Ben", Catch(None, "Cy")),
        ("Ana", Done()),
        ("Ben", Pass()),
    ]:
        with suppress(Refused):
            game.move(player, move)
    assert game.rules.on_the_scores(game.state).winners
    assert_all_cards_are_there(game, faces)


def test_bots_end_a_game_in_which_one_card_only_goes_round():
    potato = card("Potato", 5, routine=(op.MoveCards(None, "hand:$left", op.THIS),))
    game, rng = Game(hands={"Ana": [potato]}), random.Random(0)
    for turn in range(2000):
        player = game.state.players[turn % 3]
        if not game.state.over and (move := bot.choose(game.view(player), game.moves(player), rng)):
            game.move(player, move)
    assert game.state.over and len(game.at("pile")) > 5
