"""Seeded games of random moves, as the released rules judged them. Never record these again."""

import gzip
import hashlib
import json
from pathlib import Path

import msgspec
import pytest

from p2pblank.errors import Refused
from p2pblank.games.cards.moves import CardsMove
from p2pblank.games.cards.rules import CardsRules
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.contract.rules import Absence
from tests.support.dealer import Dealer, arrived

HERE = Path(__file__).parent
GAMES = json.loads(gzip.decompress((HERE / "cards-rules-1.json.gz").read_bytes()))


def fingerprint(game):
    state, rules = game.state, game.rules
    facts = [
        *(sorted(state.spots.items()), game.scores, state.turn, state.scene, state.winners),
        *(state.over, state.pause is None, len(state.history), rules.waiting(state).players),
        *(sorted(rules.granted(state)), sorted(state.faces), len(game.faces), rules.timers(state)),
    ]
    return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:8]


def outcome(game, kind, player, move=None):
    try:
        if kind == "move":
            game.move(player, msgspec.convert(move, CardsMove))
        else:
            game.happen(arrived(player) if kind == "arrive" else Absence((player,), kind == "away"))
    except (Refused, msgspec.ValidationError):
        return "refused"
    return fingerprint(game)


@pytest.mark.parametrize("recorded", GAMES, ids=lambda recorded: recorded["seed"])
def test_a_version_1_game_goes_through_the_same_states(recorded, monkeypatch):
    # How long a device waits before it votes that a pause is over is not judged by anybody.
    monkeypatch.setattr("p2pblank.games.contract.rules.PAUSE_SECONDS", 5)
    rules = CardsRules(msgspec.convert(recorded["settings"], CardsSettings), version=1)
    faces = map(bytes.fromhex, recorded["faces"])
    game = Dealer(rules, recorded["players"], faces, seed=recorded["seed"])
    for event, expected in recorded["events"]:
        assert outcome(game, *event) == expected, event


@pytest.mark.parametrize("line", (HERE / "cards-moves-1.jsonl").read_bytes().splitlines())
def test_a_released_move_keeps_its_tag_and_its_fields(line):
    assert msgspec.json.encode(msgspec.json.decode(line, type=CardsMove)) == line
