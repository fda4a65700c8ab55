"""Real processes lose their majority, and carry on."""

import json
import sys

from tests.support.seats import (
    CARDS,
    agree,
    assert_explained,
    both_games,
    finish,
    play_a_little,
    slow,
)

LONGER = ("cards", "--target", "8", "--deck", "plain")
IMPATIENT = (
    sys.executable,
    "-c",
    "import runpy, tui.json_seat as seat; seat.STRANDED_SECONDS = 1; "
    "runpy.run_module('tui', run_name='__main__')",
)


def away(line):
    return sorted(seat["name"] for seat in line["seats"] if seat["away"])


def is_dealt_without(*names):
    return lambda line: away(line) == [*names] and line["phase"] == "playing" and not line["paused"]


def test_two_of_four_carry_on_one_returns_and_it_is_kept_as_one_game(room, tmp_path):
    ana, ben, cy, di = room.gather(LONGER, "Ana", "Ben", "Cy", "Di", auto=("Ben",))
    assert "can play on without you" in ana.sees(lambda line: line["moves"])["if_you_leave"]
    di.send(move="leave")
    ana.sees(lambda line: away(line) == ["Di"] and "The game stops for" in line["if_you_leave"])
    cy.kill()
    ana.send(**ana.offered(move="carry_on"))
    ana.sees(is_dealt_without("Cy", "Di"))
    cy = room.sit("Cy", "resume")
    for seat in (cy, ana):
        seat.sees(lambda line: is_dealt_without("Di")(line) and "without Di." in str(line["log"]))
    assert cy.hand
    ana.play()
    cy.play()
    over = agree(ana, ben, cy)

    (game,) = room.ask("Cy", "games", "list")
    assert (game["status"], game["id"]) == ("over", over["id"])
    file = tmp_path / "game.json"
    assert room.run("Cy", "games", "export", game["id"], file)[0] == 0
    verdict = room.ask("Stranger", "games", "verify", file)
    assert (verdict["digest"], verdict["continuations"]) == (over["digest"], 2)
    file.write_text(json.dumps(json.loads(file.read_text()) | {"follower": ""}))
    assert_explained(*room.run("Stranger", "games", "verify", file)[:2], "does not verify")

    assert room.run("Cy", "backup", tmp_path / "backup.zip")[0] == 0
    assert room.run("Heir", "restore", tmp_path / "backup.zip")[0] == 0
    assert room.ask("Heir", "games", "verify", game["id"])["digest"] == over["digest"]


@slow
@both_games
def test_bots_carry_on_by_themselves_once_the_others_have_left_for_good(room, game):
    ana, ben, *leavers = room.gather(game, "Ana", "Ben", "Cy", "Di", auto=("Ana", "Ben"))
    for seat in leavers:
        seat.send(move="leave")
    agree(ana, ben)
    assert away(ana.latest) == ["Cy", "Di"]


def test_a_seat_that_does_not_decide_gives_up_and_can_later_end_on_the_scores(room):
    room.write_deck("Ana")
    ana = room.sit("Ana", "host", *LONGER, "--players", 2, program=IMPATIENT)
    ben = room.sit("Ben", "join", *ana.door)
    play_a_little(ana, ben)
    ben.send(move="leave")
    assert_explained(*ana.end(), "too few laptops remain")
    ana = room.sit("Ana", "resume")
    ending, scores = ana.sees(lambda x: x["standstill"])["moves"][-1], ana.latest["view"]["scores"]
    assert "two players" in ana.refusal_of(b'{"move": "carry_on"}')
    ana.send(**ending)
    over = agree(ana)
    assert over["scores"] == scores
    assert room.ask("Ana", "games", "verify", over["id"])["digest"] == over["digest"]


@slow
def test_one_who_carried_on_alone_is_offered_the_seat_at_the_game_that_lives(room):
    room.write_deck("Ana")
    ana = room.sit("Ana", "host", *CARDS, "--players", 4, "--bots", 1)
    ben, cy = (room.sit(name, "join", *ana.door) for name in ("Ben", "Cy"))
    hand = ana.hand
    assert ben.hand and cy.hand
    ben.kill()
    cy.kill()
    ana.send(**ana.offered(move="carry_on"))
    ana.sees(is_dealt_without("Ben", "Cy"))
    ana.kill()
    ben, cy = room.sit("Ben", "resume"), room.sit("Cy", "resume")
    ben.sees(lambda line: line["phase"] == "playing" and not line["paused"])
    ana = room.sit("Ana", "resume")
    ana.send(**ana.offered(move="rejoin"))
    ana.sees(lambda line: is_dealt_without()(line) and not line["other_game"])
    assert ana.hand == hand
    finish(ana, ben, cy)
