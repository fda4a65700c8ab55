"""Two laptops were killed in a game of version 1. Never make their archive again."""

import json
import zipfile
from contextlib import closing
from pathlib import Path

from p2pblank.profile import Profile
from p2pblank.runner import saved
from p2pblank.table import Jobs, Table
from scripts.simulation.room import CATALOGUE
from sync.store import Store
from tests.support.seats import agree, room

__all__ = ["room"]

NAMES = ("Ana", "Ben")


def game_formats(room):
    formats = []
    for path in room.folder.glob("*/games/*.sqlite3"):
        with closing(Store(path)) as store:
            formats.append(json.loads(store.get("summary"))["format"])
    return formats


def test_an_unfinished_game_is_played_to_its_end_and_marked_as_version_2(lan, room):
    with zipfile.ZipFile(Path(__file__).with_name("format-1-unfinished.zip")) as archive:
        archive.extractall(room.folder)
    # The archive names the ports that they had, which on this machine may be anybody's.
    room.laptops = dict.fromkeys(NAMES, lan.laptop())
    assert [game["status"] for game in room.ask("Ana", "games", "list")] == ["playing"]
    assert game_formats(room) == [1, 1]

    over = agree(*[room.sit(name, "resume", "--auto") for name in NAMES])
    assert set(over["scores"]) == set(NAMES)
    assert room.ask("Ben", "games", "verify", over["id"])["digest"] == over["digest"]
    assert game_formats(room) == [2, 2]
    profile = Profile(room.home("Ana"))
    with saved.opened(profile, saved.find(profile, over["id"])) as game:
        table = Table(game.summary.table, profile.identity, CATALOGUE, game.store, print, Jobs())
        table.play_through()
    assert (table.state.over, table.state.version) == (True, 1)
