"""C23: the state that a continuation opens with, and the end of a game that nobody carries on."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from p2pblank.errors import Refused
from p2pblank.games.cards import bot, places
from p2pblank.games.cards import operations as op
from p2pblank.games.cards.game import CARDS
from p2pblank.games.cards.moves import Catch, Consent, Dare
from p2pblank.games.cards.rules import CardsRules
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.cards.state import face_of
from p2pblank.games.contract.rules import Absence
from p2pblank.games.questions import bot as questions_bot
from p2pblank.games.questions.game import QUESTIONS
from p2pblank.games.questions.moves import Bring
from p2pblank.games.questions.rules import QuestionsRules
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.games.questions.supplies import starter_share
from p2pblank.library.starter import starter_cards
from tests.support.cards import Game, card
from tests.support.dealer import Dealer
from tests.support.mischief import any_move

FOUR = ("Ana", "Ben", "Cy", "Di")


def play_out(game, choose, rng, moves=3000):
    for _ in range(moves):
        game.do_chores()
        if game.state.over:
            break
        player = rng.choice(game.rules.waiting(game.state).players)
        game.move(player, choose(game.view(player), game.moves(player), rng))


def in_sight(view):
    def seen(cards):
        return [(each.title, each.value, each.marks) for each in cards]

    tables = {player: seen(cards) for player, cards in view.tables.items()}
    held = {player: size + view.face_down[player] for player, size in view.hand_sizes.items()}
    return tables, seen(view.centre), seen(view.discards), view.scores, held, view.pile


@pytest.mark.parametrize("seed", range(12))
def test_c23_all_that_is_face_up_stays_and_no_card_is_lost_however_often_they_carry_on(seed):
    rng, faces = random.Random(seed), map(face_of, starter_cards())
    rules = CardsRules(CardsSettings(write_in=True, play_on=True))
    game = Dealer(rules, FOUR, faces, seed=seed)
    for remaining in (FOUR, FOUR, FOUR[:2], FOUR[1:]):
        for _ in range(40):
            player = rng.choice(game.state.present)
            with suppress(Refused):
                game.move(player, any_move(game.view(player), game.moves(player), rng) or Catch())
        before, cards = game.view(None), Counter(game.faces[s] for s in game.state.spots)
        is_at_rest = not (before.request or game.state.due or game.state.pile_searched)
        game.carry_on(CARDS.deal, remaining)
        assert Counter(game.faces[slot] for slot in game.state.spots) == cards
        assert {who for who, _ in rules.granted(game.state)} <= set(remaining)
        assert not (game.state.history or game.state.looks)
        if remaining == FOUR and is_at_rest:
            assert in_sight(game.view(None)) == in_sight(before)
    play_out(game, bot.choose, rng)
    assert game.state.over


def test_c23_a_rule_and_a_waiting_dare_go_on_at_the_new_table():
    rule = card("Hush", routine=(op.When(op.THIS, "caught", (op.Adjust(op.WHO, -10),)),))
    dare = card("Sing", routine=(op.SetDare(op.ME, (), (op.Adjust(op.WHO, -5),)),))
    game = Game(hands={"Ana": [rule], "Ben": [dare]})
    game.carry_out("Hush")
    game.play("Sing")
    game.carry_on(CARDS.deal, ("Ana", "Ben"))
    game.move("Ben", Dare(False))
    game.move("Ben", Catch(game.slot("Hush"), "Ana"))
    assert game.scores == {"Ana": -10, "Ben": -5, "Cy": 0} and game.turn == "Ana"


def test_c23_the_missing_see_no_card_until_they_are_at_a_further_table():
    game = Game()
    game.carry_on(CARDS.deal, ("Ana", "Ben"))
    game.happen(Absence(("Cy",), away=False))
    assert game.view("Cy").hand == () and game.view("Ana").away == ("Cy",)
    game.carry_on(CARDS.deal, ("Ana", "Ben", "Cy"))
    assert len(game.view("Cy").hand) == 4 and game.view("Ana").away == ()


def test_c23_only_the_unplayed_surprises_of_the_missing_become_blanks():
    anas, played, cys = (card(title, 1) for title in ("Ana's", "Played", "Cy's"))
    game = Game(hands={"Ana": [played]}, top=[anas, cys])
    game.dealt = [face for face in game.dealt if face not in map(face_of, (anas, played, cys))]
    game.play("Played")
    game.move("Ana", op.MoveCards("table:Ana", "hand:Ana", "all"))
    for _ in range(2):
        game.carry_on(CARDS.deal, ("Ana", "Ben"), [face_of(anas), face_of(played)])
        titles = Counter(map(game.title, game.state.spots))
        assert [titles[title] for title in ("Ana's", "Played", "Cy's", "")] == [1, 1, 0, 1]


def test_c23_nobody_waits_for_the_consent_of_the_missing():
    game = Game()
    game.carry_on(CARDS.deal, ("Ana",))
    game.move("Ana", op.Show(places.PILE, "Ana"))
    assert game.view("Ana").looks and Consent(True) not in game.moves("Ana")


@pytest.mark.parametrize("seed", range(8))
def test_c23_unasked_questions_stay_with_their_authors_and_the_game_ends(seed):
    rng = random.Random(seed)
    game = Dealer(QuestionsRules(QuestionsSettings()), FOUR, seed=seed)
    for position, player in enumerate(FOUR):
        game.move(player, Bring(tuple(starter_share(b"game", position))))
    play_out(game, questions_bot.choose, rng, moves=10 + seed)
    stacks, spaces = game.state.stacks, game.state.spaces
    game.carry_on(QUESTIONS.deal, FOUR[:2])
    assert game.state.spaces == spaces
    play_out(game, questions_bot.choose, rng)
    assert game.state.over and all(game.state.stacks[p] == stacks[p] for p in FOUR[2:])


def test_a_game_can_end_on_the_scores_from_any_state_with_no_table():
    late = op.When(op.THIS, "game_end", (op.RollDice(), op.Adjust(op.ME, -9)))
    game = Game(hands={"Ana": [card("Debt", 5, "x")]}, epilogue=True)
    game.carry_out("Debt", late)
    game.play("Ben 1")
    game.move("Cy", op.Show("hand:Ana", "Cy"))
    ended = game.rules.on_the_scores(game.state)
    assert (ended.over, ended.winners, game.state.over) == (True, ("Ben",), False)
    assert game.rules.scores(ended) == {"Ana": -4, "Ben": 1, "Cy": 0}
