"""Entries as the first release signed them. No renaming may change what their bytes mean."""

import json
from pathlib import Path

import pytest
from msgspec import Raw, msgpack

from p2pblank.games.cards import operations
from p2pblank.games.cards.state import card_on
from p2pblank.games.contract.game import MAX_PILE, RESERVED_NAMES
from p2pblank.table.log import entries
from p2pblank.table.log import statements as s
from p2pblank.table.log.plan import Seat
from scripts.simulation.room import CATALOGUE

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
