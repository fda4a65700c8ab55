"""C14: the suggested ending, tried in seeded games of bots."""

import random
from statistics import median

import pytest

from p2pblank.games.cards import bot
from p2pblank.games.cards.game import CARDS
from p2pblank.games.cards.rules import CardsRules
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.cards.state import face_of
from p2pblank.library.starter import starter_cards
from tests.support.cards import card
from tests.support.dealer import Dealer


def worth(values):
    return [card(str(n), value) for n, value in enumerate(values)]


DECKS = {
    "small": (worth(n % 9 - 2 for n in range(18)), 3, False),
    "middling": (worth(n % 9 - 2 for n in range(40)), 3, True),
    "large": (worth(n % 6 + 1 for n in range(300)), 5, True),
    "lopsided": (worth([1_000_000, *[1, 2, 3] * 13]), 3, True),
    "two jackpots": (worth([500, 500, *[1, 2, 3] * 13]), 4, True),
    "a jackpot in words": ([card("Jackpot", 1, "Gain 900"), *worth([1, 2, 3] * 13)], 3, True),
    "nearly pointless": (worth([5, *[None] * 29]), 3, False),
    "pointless": (worth([None] * 30), 2, False),
    "starter": (starter_cards(), 4, True),
}


def played(deck, seats, seed):
    settings, rng = CARDS.deal.settled(CardsSettings(), deck, seats), random.Random(seed)
    game = Dealer(CardsRules(settings), "ABCDE"[:seats], map(face_of, deck), seed=seed)
    while not game.state.over:
        player = game.rules.waiting(game.state).players[0]
        game.move(player, bot.choose(game.view(player), game.moves(player), rng))
        game.do_chores()
    return game


@pytest.mark.parametrize("name", DECKS)
def test_c14_nobody_wins_in_one_play_and_a_game_takes_several_rounds(name):
    deck, seats, has_target = DECKS[name]
    games = [played(deck, seats, seed) for seed in range(7)]
    target, turns = games[0].rules.settings.target, [game.state.turn_number for game in games]
    assert (target is not None) == has_target
    assert min(turns) > seats and median(turns) > 2 * seats  # it ends in the third round, or later
    assert target is None or any(max(game.scores.values()) >= target for game in games)
