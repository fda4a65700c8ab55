"""Entries as the first release signed them. No renaming may change what their bytes mean."""

import json
from pathlib import Path

import pytest
from msgspec import Raw, msgpack

from p2pblank.errors import NewerFormat
from p2pblank.games.all import GAMES
from p2pblank.games.cards import operations
from p2pblank.games.cards.state import card_on
from p2pblank.games.contract.game import MAX_PILE, RESERVED_NAMES
from p2pblank.games.contract.rules import RULES_VERSION
from p2pblank.table.log import entries
from p2pblank.table.log import statements as s
from p2pblank.table.log.plan import Plan, Seat
from scripts.simulation.room import CATALOGUE
from sync import wire
from sync.hashing import digest
from sync.identity import Identity
from sync.replica import change_for
from tests.support.shapes import tagged_fields

STORED = json.loads(Path(__file__).with_name("format-1-entries.json").read_text())
A, B, GAME = b"a" * 32, b"b" * 32, b"g" * 32
AT, ANA = s.Position(1, 2), s.Player(1, "Ana", True, 3)
MEANT = {
    "presence": s.Presence(1, 2, "Ana", (ANA,), True, 4),
    "removal": s.Removal(1, A, True),
    "deck": s.DeckChanges(1, "Ours", (b"x",)),
    "chat": s.Chat(1, "Ana", "Hello", 2),
    "confirmation": s.Confirmation(GAME, (A,), ()),
    "complaint": s.Complaint(GAME, A),
    "act": s.Note(GAME, 1, s.Act("Ana", 2, b"m")),
    "sit": s.Note(GAME, 1, s.SitDown(ANA)),
    "away": s.Note(GAME, 1, s.AwayVote(A)),
    "back": s.Note(GAME, 1, s.Back()),
    "leave": s.Note(GAME, 1, s.Leave()),
    "timeout": s.Note(GAME, 1, s.Timeout("t")),
    "step": s.Step(GAME, AT, A, (B,), (A,)),
    "ack": s.Ack(GAME, AT, A),
    "join": s.JoinTerm(GAME, 3, AT, A),
    "shares": s.Shares(GAME, ()),
    "sealed": s.SealedShares(GAME, A, (1,), b"s"),
    "done": s.Done(GAME),
}


def read(name):
    return entries.verified(b"table", bytes.fromhex(STORED[name])).body


@pytest.mark.parametrize("name", MEANT)
def test_a_statement_reads_as_it_was_meant(name):
    assert read(name) == MEANT[name]


def test_settings_and_cards_read_as_they_were_meant():
    setup, plan = read("setup"), read("start").plan
    assert CATALOGUE.choose(setup.settings).settings.board == "short"
    assert (setup.order, setup.seats_wanted) == (((A, 0),), 3)
    assert CATALOGUE.choose(plan.settings).settings.target == 5
    assert [card_on(bytes(face)).title for face in plan.cards] == ["Cat"]
    assert plan.seats == (Seat(A, 0, "Ana"), Seat(B, 1, "Ben", True))
    assert (plan.surprises, plan.rules, plan.roles.holders) == ((0, 1), 1, (A, B))


def test_an_entry_cannot_be_passed_off_as_one_of_another_format():
    with pytest.raises(entries.BadEntry, match="forged"):
        entries.verified(b"table", b"\2" + bytes.fromhex(STORED["ack"])[1:])


def test_settings_of_no_game_here_are_not_chosen():
    assert CATALOGUE.choose(Raw(msgpack.encode({"game": "chess"}))) is None


def test_the_table_keeps_the_names_and_the_limit_that_cards_counts_on():
    assert {operations.EVERYONE, *operations.ROLES} == set(RESERVED_NAMES)
    assert operations.MAX_CARDS == MAX_PILE


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_moves_and_settings_keep_their_released_tags_and_fields(game):
    released = json.loads(Path(__file__).with_name("format-1-tags.json").read_text())[game.name]
    today = tagged_fields(game.rules.move_type) | tagged_fields(game.settings)
    assert len(released) > 15
    assert {
        tag: [f for f in fields if f in today.get(tag, ())] for tag, fields in released.items()
    } == released
    assert released.keys() <= today.keys()


SEAT = Seat(A, 1, "Ana", browser=True)
SECOND_FORMAT = [
    (
        ["presence", 1, 2, "Ana", [[1, "Bo", False, 0, True, False, True]], False, 0, True],
        s.Presence(
            1, 2, "Ana", (s.Player(1, "Bo", hosted=True, ready=False, asleep=True),), browser=True
        ),
    ),
    (["setup", 1, None, [], 2, True, 3], s.Setup(1, Raw(b"\xc0"), (), 2, waits=True, threshold=3)),
    (
        [
            "start",
            1,
            {
                "seats": [[A, 1, "Ana", False, False, True]] * 2,
                "settings": None,
                "rules": 2,
                "unseated_laptop": B,
                "threshold": 2,
            },
            [A],
        ],
        s.Start(1, Plan((SEAT, SEAT), Raw(b"\xc0"), rules=2, unseated_laptop=B, threshold=2), (A,)),
    ),
    (
        ["note", GAME, 1, ["sit", [1, "Ana", True, 3], True]],
        s.Note(GAME, 1, s.SitDown(ANA, browser=True)),
    ),
    (["note", GAME, 1, ["away", A, 2, 3]], s.Note(GAME, 1, s.AwayVote(A, seat=2, by=3))),
    (["note", GAME, 1, ["back", 2]], s.Note(GAME, 1, s.Back(seat=2))),
    (["note", GAME, 1, ["leave", 2]], s.Note(GAME, 1, s.Leave(seat=2))),
]


@pytest.mark.parametrize(("written", "meant"), SECOND_FORMAT)
def test_what_the_second_format_adds_reads_as_it_was_meant(written, meant):
    assert msgpack.decode(msgpack.encode(written), type=s.Statement) == meant


def test_an_entry_and_its_automerge_change_are_always_the_same_bytes():
    record = entries.signed(b"table", Identity(bytes(32)), MEANT["ack"])
    assert digest("golden", record, change_for(record)).hex() == (
        "ccfa555913306867cddaa2900a37e5ea41bc6b3ce65a265431a37245b455a537"
    )


def test_a_game_under_later_rules_asks_for_an_update():
    start = s.Start(1, Plan((SEAT, SEAT), Raw(b"\xc0"), rules=RULES_VERSION + 1))
    with pytest.raises(NewerFormat, match="Update p2pblank on this laptop"):
        entries.verified(b"table", entries.signed(b"table", Identity(bytes(32)), start))


def test_copies_that_link_have_the_same_entries_and_rules():
    """Raise them together, so that the greeting tells people which copy to update."""
    assert wire.VERSION == entries.FORMAT == RULES_VERSION
