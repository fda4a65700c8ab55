"""Whatever keeps somebody from a table is given with its cause and a next step."""

import socket
import sys

import pytest

from p2pblank.games.cards.card import Card
from sync.code import Code
from tests.support.meshes import other_words
from tests.support.seats import assert_explained


def refused(room, name, *arguments, saying, **options):
    status, error, out = room.run(name, *arguments, "--headless", **options)
    assert_explained(status, error, saying)
    assert out == ""


def test_a_wrong_code_another_version_and_a_second_copy_leave_the_table_open(room):
    ana = room.sit("Ana", "host", "cards", "--players", 3)
    code, *address = ana.door
    refused(room, "Ben", "join", other_words(Code.parse(code)), *address, saying="not right")
    newer = "import sync.wire, tui.cli; sync.wire.VERSION += 1; tui.cli.main()"
    program = (sys.executable, "-c", newer)
    refused(room, "Ben", "join", *ana.door, program=program, saying="an older p2pblank")
    told = ana.wait(lambda: ana.events("trouble"))[0]["reason"]
    assert "a newer p2pblank" in told and "Update p2pblank on this laptop" in told
    refused(room, "Ana", "demo", saying="already at a table")
    assert [game["status"] for game in room.ask("Ana", "games", "list")] == ["lobby"]
    room.sit("Ben", "join", *ana.door)
    ana.sees(lambda line: [seat["name"] for seat in line["seats"]] == ["Ana", "Ben"])


def test_a_full_table_leaves_nothing_behind_and_can_be_watched(room):
    ana = room.sit("Ana", "host", "questions", "--bots", 5, "--pace", 3600)
    ana.sees(lambda line: line["phase"] == "playing")
    refused(room, "Ben", "join", *ana.door, saying="The table is full")
    assert not list((room.home("Ben") / "games").iterdir())
    room.sit("Ben", "join", *ana.door, "--watch").sees(lambda line: line["view"]["scores"])
    ana.sees(lambda line: line["spectators"] == ["Ben"])


def test_too_small_a_deck_says_how_many_cards_are_missing(room):
    room.write_deck("Ana", [Card(title=f"Pebble {n}", points=1) for n in range(6)])
    ana = room.sit("Ana", "host", "cards", "--deck", "plain", "--players", 3)
    for seat in (ana, *[room.sit(name, "join", *ana.door) for name in ("Ben", "Cy")]):
        assert_explained(*seat.end(), "7 more cards")
    refused(room, "Ana", "resume", saying="no unfinished game")


def test_a_port_in_use_and_a_port_with_no_table(room):
    with socket.create_server(("127.0.0.1", 0)) as taken, socket.socket() as deaf:
        refused(room, "Ana", "host", "cards", "--port", taken.getsockname()[1], saying="--port")
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        refused(room, "Ana", "join", "42-otter-lamp", "--address", address, saying=address)


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        (("host", "cards", "--deck", "nowhere"), 'no deck called "nowhere"'),
        (("host", "questions", "--players", 7), "at most 6"),
        (("join", "open sesame"), "a number and two words"),
        (("join", "42-otter-lamp", "--address", "kitchen"), "not an address"),
        (("resume",), "no unfinished game"),
        (("resume", "abcd"), "No game has the id"),
    ],
)
def test_what_cannot_be_done(room, arguments, saying):
    refused(room, "Ana", *arguments, saying=saying)


@pytest.mark.parametrize(
    "arguments",
    [
        ("host", "questions", "--target", 5),
        ("host", "cards", "--players", 2, "--bots", 2),
        ("demo", "--players", 2, "--bots", 4),
    ],
)
def test_flags_that_contradict_each_other_are_a_usage_error(room, arguments):
    status, error, _ = room.run("Ana", *arguments, "--headless")
    assert status == 2 and "Usage:" in error


def test_the_app_needs_a_terminal(room):
    assert_explained(*room.run("Ana", "demo")[:2], "--headless")


def test_with_no_network_joining_says_so_and_hosting_waits_for_one(lan, room):
    room.laptops = {name: lan.laptop(plugged_in=False) for name in ("Ana", "Ben")}
    ana = room.sit("Ana", "host", "cards")
    refused(room, "Ben", "join", "42-otter-lamp", saying="not on any network")
    assert "not on any network" in ana.wait(lambda: ana.events("trouble"))[0]["reason"]
