"""`p2pblank games`, on a game that two processes played."""

import json
import random
from contextlib import closing

import pytest

from p2pblank.errors import Problem
from p2pblank.games.all import GAMES
from p2pblank.profile import Profile
from p2pblank.runner import past, saved
from tests.support.seats import CARDS, Room, assert_explained, finish


@pytest.fixture(scope="module")
def night(tmp_path_factory):
    with closing(Room(tmp_path_factory.mktemp("night"))) as room:
        ana, ben = room.gather(CARDS, "Ana", "Ben")
        room.code, room.first_hand = ana.door[0], ben.hand
        room.over, room.file = finish(ana, ben), room.folder / "game.json"
        assert room.run("Ben", "games", "export", room.over["id"], room.file)[0] == 0
        yield room


def test_the_list_has_the_result_and_not_the_code(night):
    (game,) = night.ask("Ana", "games", "list")
    assert game["status"] == "over"
    assert all(game[field] == night.over[field] for field in ("id", "scores", "winners"))
    out = night.run("Ana", "games", "list")[2]
    assert f"won by {night.over['winners'][0]}" in out
    assert night.code not in out + json.dumps(game) + night.file.read_text()


def test_a_replay_in_a_pipe_is_the_story(night):
    status, _, out = night.run("Ana", "games", "replay", night.over["id"][:4])
    assert status == 0 and out.splitlines()[-1] == f"{night.over['winners'][0]} wins!"


def test_a_replay_shows_ones_own_hand_and_no_other(night):
    profile = Profile(night.home("Ben"))
    replay = past.replay(GAMES, profile, saved.find(profile, night.over["id"]))
    assert [card.title for card in replay[0].sights["Ben"].view.hand] == night.first_hand
    assert all(set(replay[at].sights) == {"Ben"} for at in range(len(replay)))
    assert replay[len(replay) - 1].result.digest == night.over["digest"]


def test_a_stranger_verifies_an_export(night):
    report = night.ask("Stranger", "games", "verify", night.file)
    assert report["ok"] and report["finished"] and report["digest"] == night.over["digest"]


def test_an_altered_byte_fails(night):
    data, rng = night.file.read_bytes(), random.Random(1)
    entries = data.index(b'"changes"')
    for at in (*rng.sample(range(entries), 25), *rng.sample(range(entries, len(data)), 50)):
        with pytest.raises(Problem):
            past.verify_file(GAMES, data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])


@pytest.mark.parametrize(
    ("alter", "saying"),
    [
        (lambda game: game["account"]["scores"].update(Ana=99), "not what its entries say"),
        (lambda game: game["changes"].pop(), "does not verify"),
        (lambda game: game.update(format=past.FILE_FORMAT + 1, novelty=True), "newer p2pblank"),
    ],
)
def test_an_edited_or_newer_export_is_refused_and_left_alone(night, tmp_path, alter, saying):
    alter(game := json.loads(night.file.read_bytes()))
    (file := tmp_path / "edited.json").write_text(text := json.dumps(game))
    status, error, out = night.run("Stranger", "games", "verify", file, "--json")
    assert_explained(status, error, saying)
    assert json.loads(out)["ok"] is False and file.read_text() == text


def test_wrong_names_are_explained(night):
    id, nowhere = night.over["id"], night.folder / "no" / "such.json"
    for arguments in (("verify", nowhere), ("export", id, nowhere), ("close", id), ("replay", "z")):
        assert_explained(*night.run("Ana", "games", *arguments)[:2])
