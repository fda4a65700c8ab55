"""Seeded games from start to finish: of bots, of simple scripts, and of sheer chaos."""

import copy
import random
from dataclasses import dataclass, field

import msgspec
import pytest

from p2pblank.errors import Refused
from p2pblank.games.contract.moves import EndNow, Pass
from p2pblank.games.contract.rules import Moved
from p2pblank.games.questions import moves
from p2pblank.games.questions.bot import choose
from p2pblank.games.questions.starter import starter_questions
from p2pblank.games.questions.view import QuestionsView
from tests.support.dealer import arrived
from tests.support.questions import NAMES, Game

GAMES = [
    {"board": "short"},
    {"board": "standard"},
    {"board": "short", "variant": "there-and-back"},
    {"board": "standard", "variant": "there-and-back"},
]
MAX_MOVES = 20_000


@dataclass
class Asked:
    visit: dict
    author: str
    tries: list = field(default_factory=list)
    take: int = 0
    void: bool = False

    @property
    def winner(self):
        return next((player for player, right in self.tries if right), None)


def questions_in(log, players, plain_spaces, there_and_back):
    """Reads the moves and dice alone, with none of the rules' code. All guesses were typed."""
    spaces, turned, asked = dict.fromkeys(players, 0), set(), []
    for event, throw in log:
        player = event.player
        match event.move:
            case moves.Roll():
                space = spaces[player] + (-throw.die if player in turned else throw.die)
                while space > plain_spaces + 3:
                    space -= 3
                spaces[player] = space
                visit = {"player": player, "centre": space > plain_spaces}
                if visit["centre"] and there_and_back:
                    turned.add(player)
            case moves.OpenQuestion():
                asked.append(Asked(visit, player))
            case moves.Answer():
                asked[-1].tries.append([player, False])
            case moves.Judge(right):
                asked[-1].tries[-1][1] = right
            case moves.Score(take):
                asked[-1].take = take
            case moves.Challenge(guesser=guesser):
                votes = 0
                (tried,) = [each for each in asked[-1].tries if each[0] == guesser]
            case moves.Vote(overturn=True):
                votes += 1
                if votes == (len(players) - 2) // 2 + 1:
                    asked[-1].void, tried[1] = tried[1], not tried[1]
    return [each for each in asked if not each.void]


def recount(questions, players):
    scores = dict.fromkeys(players, 5)
    for asked in questions:
        visit = asked.visit
        if asked.winner is None:
            scores[asked.author] -= 2
        elif asked.winner != visit["player"]:
            scores[asked.winner] += 1
        elif visit["centre"]:
            visit["right"] = visit.get("right", 0) + 1
            scores[asked.winner] += 3 if visit["right"] == 2 else 0
        else:
            scores[asked.winner] += asked.take
    return scores


def bot_game(seats, seed, quarrels=0.0, **settings):
    rng = random.Random(seed)
    game = Game(seats, stock=0, seed=seed, first=None, **settings)
    for player in game.state.players:
        game.move(player, moves.Bring(tuple(rng.sample(starter_questions(), 30))))
    while not game.state.over:
        assert len(game.log) < MAX_MOVES
        for player in rng.sample(game.state.players, seats):
            offered = game.moves(player)
            rows = [move for move in offered if isinstance(move, moves.Challenge | moves.Vote)]
            quarrel = rows and quarrels and (game.state.dispute or rng.random() < quarrels)
            if move := rng.choice(rows) if quarrel else choose(game.view(player), offered, rng):
                game.move(player, move)
                break
        else:
            pytest.fail(f"No bot will move: {game.waiting}")
    return game


@pytest.mark.parametrize("quarrels", [0, 0.2])
@pytest.mark.parametrize("settings", GAMES, ids=lambda each: " ".join(each.values()))
@pytest.mark.parametrize("seats", range(2, 7))
def test_bot_games_end_with_the_scores_of_an_independent_recount(seats, settings, quarrels):
    for seed in range(2):
        game = bot_game(seats, seed, quarrels, **settings)
        plain = {"short": 22, "standard": 46}[settings["board"]]
        questions = questions_in(game.log, NAMES[:seats], plain, "variant" in settings)
        scores = recount(questions, NAMES[:seats])
        assert questions
        assert game.scores == scores
        assert set(game.state.winners) == {p for p in scores if scores[p] == max(scores.values())}


@pytest.mark.parametrize("tries_the_first_listed", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_a_script_that_knows_four_moves_never_hangs_the_game(seed, tries_the_first_listed):
    rng = random.Random(seed)
    game = Game(2 + seed % 5, stock=seed, seed=seed)
    known = moves.Roll | moves.Answer | moves.Judge | moves.Score
    while not game.state.over:
        assert len(game.log) < MAX_MOVES
        ready = [
            (player, move)
            for player in game.state.players
            for place, move in enumerate(game.moves(player))
            if isinstance(move, known)
            or (tries_the_first_listed and place == 0 and not isinstance(move, EndNow))
        ]
        if ready:
            player, move = rng.choice(ready)
            game.move(player, moves.Answer("42") if move == moves.Answer() else move)
        else:
            game.run_out_the_clock()


@pytest.mark.parametrize("seed", range(30))
def test_whatever_happens_the_moves_on_offer_work_and_somebody_can_move(seed):
    rng = random.Random(seed)
    game = Game(rng.randint(2, 5), stock=rng.randint(2, 10), seed=seed, **rng.choice(GAMES))
    game.chores = False
    for _ in range(250):
        before, untouched = game.state, copy.deepcopy(game.state)
        _anything(game, rng)
        assert before == untouched
        if game.state.over:
            break
        assert game.waiting[:-1] or not game.state.present
        for player in set(game.waiting[:-1]) if game.state.present else ():
            chore = game.rules.chore(game.state, player, game.secrets(player))
            assert chore or not isinstance(game.moves(player)[0], EndNow | moves.Challenge)
        view = game.view(rng.choice(game.state.players))
        assert msgspec.json.decode(msgspec.json.encode(view), type=QuestionsView) == view


def _anything(game, rng):
    state, luck = game.state, rng.random()
    player = rng.choice(state.players)
    if luck < 0.03:
        game.mark(player, away=player not in state.away)
    elif luck < 0.12 and state.away:
        game.mark(*sorted(state.away), away=False)
    elif luck < 0.13 and len(state.players) < 6:
        game.happen(arrived(NAMES[len(state.players)]))
    elif luck < 0.2 and game.rules.timers(state):
        game.run_out_the_clock()
    elif luck < 0.3:
        _send_a_move_that_is_not_on_offer(game, player, rng)
    elif luck < 0.55:
        game.do_chores()
    elif offered := [
        (each, move)
        for each in state.players
        for move in game.moves(each)
        if not isinstance(move, EndNow)
    ]:
        player, move = rng.choice(offered)
        line = msgspec.json.encode(move).replace(b'"text":""', b'"text":"42"')
        game.move(player, msgspec.json.decode(line, type=game.rules.move_type))


def _send_a_move_that_is_not_on_offer(game, player, rng):
    move = rng.choice(
        [moves.Roll(), moves.Said(), moves.Judge(True), moves.Score(3), moves.Vote(True), Pass()]
    )
    if move not in game.moves(player):
        with pytest.raises(Refused):
            next(game.rules.advance(game.state, Moved(player, move)))
