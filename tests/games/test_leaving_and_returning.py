"""Laptops are killed, come back, leave for good and arrive late."""

import socket
import sys
from contextlib import ExitStack

import pytest

from tests.support.seats import (
    CARDS,
    QUESTIONS,
    agree,
    assert_explained,
    cards_or_slowly_both,
    finish,
    play_a_little,
    slow,
)


def away(line):
    return [seat["name"] for seat in line["seats"] if seat["away"]]


@cards_or_slowly_both
def test_bots_finish_when_the_host_who_is_scribe_and_awaited_is_killed(room, game):
    ana, *others = room.gather(game, "Ana", "Ben", "Cy", auto=("Ben", "Cy"))
    ana.sees(lambda line: line["waiting"]["players"] == ["Ana"])
    ana.kill()
    agree(*others)
    assert away(others[0].latest) == ["Ana"]


@slow
@pytest.mark.parametrize("victim", range(3))
def test_a_laptop_killed_during_the_deal_does_not_hold_it_up(room, victim):
    room.write_deck("Ana")
    seats = [ana := room.sit("Ana", "host", *CARDS, "--players", 3, "--auto")]
    seats += [room.sit(name, "join", *ana.door, "--auto") for name in ("Ben", "Cy")]
    for seat in seats:
        seat.sees(lambda line: line["phase"] != "lobby")
    seats.pop(victim).kill()
    agree(*seats)


@slow
def test_a_lobby_starts_without_the_host_that_opened_it(room):
    ana = room.sit("Ana", "host", "cards", "--target", 3, "--players", 3)
    ben = room.sit("Ben", "join", *ana.door, "--auto")
    ben.sees(lambda line: len(line["seats"]) == 2)
    ana.kill()
    others = [room.sit(name, "join", *ben.door, "--auto") for name in ("Cy", "Di")]
    assert set(agree(ben, *others)["scores"]) == {"Ben", "Cy", "Di"}


@cards_or_slowly_both
def test_one_key_marks_a_killed_player_away_and_resume_gives_back_seat_and_hand(room, game):
    ana, ben, cy = room.gather(game, "Ana", "Ben", "Cy")
    play_a_little(ana, ben, cy)
    hand = ana.hand if game == CARDS else []
    ana.kill()
    ben.send(**ben.offered(move="away", player="Ana"))
    cy.sees(lambda line: away(line) == ["Ana"])
    play_a_little(ben, cy, steps=2)

    ana = room.sit("Ana", "resume")
    line = ana.sees(lambda line: line["step"] >= ben.latest["step"] and not away(line))
    assert line["view"]["you"] == "Ana"
    assert game == QUESTIONS or ana.hand[: len(hand)] == hand
    finish(ana, ben, cy)


@cards_or_slowly_both
def test_a_whole_table_stops_and_meets_again_at_other_ports(room, game):
    before = room.gather(game, "Ana", "Ben", "Cy")
    play_a_little(*before)
    for seat in before:
        seat.kill()
    with ExitStack() as stack:
        for seat in before:
            port = int(seat.greeting["address"].partition(":")[2])
            stack.enter_context(socket.create_server(("127.0.0.1", port)))
        ana = room.sit("Ana", "resume")
        paused = ana.sees(lambda line: line["paused"] and line["view"]["scores"])
        assert "Ben" in paused["paused"] and "Cy" in paused["paused"]
        after = [ana, room.sit("Ben", "resume"), room.sit("Cy", "resume")]
        for old, new in zip(before, after, strict=True):
            assert new.greeting["address"] != old.greeting["address"]
            line = new.sees(lambda line, last=old.latest: line["seen"] >= last["seen"])
            if line["seen"] == old.latest["seen"]:  # else a move was still on its way
                new.sees(lambda line, last=old.latest: line["view"] == last["view"])
    finish(*after)


@pytest.mark.skipif(sys.platform == "win32", reason="terminate() is a kill there")
def test_one_of_two_pauses_names_the_other_and_goes_on_when_they_return(room):
    ana, ben = room.gather(CARDS, "Ana", "Ben")
    play_a_little(ana, ben, steps=1)
    ben.process.terminate()
    assert_explained(*ben.end(), "p2pblank resume")
    paused = ana.sees(lambda line: line["paused"])
    assert "Ben" in paused["paused"]
    ana.send(move="adjust", player="Ana", by=-1)
    pending = ana.sees(lambda line: line["moves"] == [{"move": "end_now", "agree": True}])
    assert pending["step"] == paused["step"]
    ben = room.sit("Ben", "resume")
    ben.sees(lambda line: any("-1" in told for told in line["log"]))
    finish(ana, ben)


def test_leaving_for_good_and_closing_a_game_that_cannot_go_on(room):
    ana, ben, cy = room.gather(CARDS, "Ana", "Ben", "Cy")
    cy.send(move="leave")
    assert cy.end() == (0, "")
    ana.sees(lambda line: away(line) == ["Cy"])
    assert_explained(*room.sit("Cy", "join", *ana.door).end(), "left this game for good")
    assert_explained(*room.sit("Cy", "resume").end(), "no unfinished game")
    play_a_little(ana, ben, steps=2)

    ben.send(move="leave")
    ana.sees(lambda line: "too few laptops remain" in line["paused"])
    ana.kill()
    (game,) = room.ask("Ana", "games", "list")
    assert game["status"] == "playing"
    assert room.run("Ana", "games", "close", game["id"])[0] == 0
    assert_explained(*room.sit("Ana", "resume").end(), "no unfinished game")
    assert len(room.ask("Cy", "deck", "show", "plain")["cards"]) == 50


@cards_or_slowly_both
def test_latecomers_play_or_watch(room, game):
    ana, ben = room.gather(game, "Ana", "Ben")
    play_a_little(ana, ben)
    room.write_questions("Cy")
    cy, di = room.sit("Cy", "join", *ben.door), room.sit("Di", "join", *ana.door, "--watch")
    assert cy.sees(lambda line: line["moves"])["view"]["you"] == "Cy"
    assert game == QUESTIONS or len(cy.hand) == 4
    di.sees(lambda line: "Cy" in line["view"]["scores"])
    assert "no moves" in di.refusal_of(b'{"move": "pass"}')
    assert set(finish(ana, ben, cy, di)["scores"]) == {"Ana", "Ben", "Cy"}
    assert not any(line["view"]["hand"] for line in di.events("view"))


@slow
def test_a_full_lobby_starts_though_its_host_was_killed_and_nobody_plays_by_itself(room):
    ana = room.sit("Ana", "host", "cards", "--players", 3)
    ben = room.sit("Ben", "join", *ana.door)
    ben.sees(lambda line: len(line["seats"]) == 2)
    ana.kill()
    for name in ("Cy", "Di"):
        room.sit(name, "join", *ben.door)
    seats = ben.sees(lambda line: line["phase"] == "playing")["seats"]
    assert {seat["name"] for seat in seats} == {"Ben", "Cy", "Di"}
