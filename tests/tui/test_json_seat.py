"""A script plays through the JSON lines of real processes."""

import json
import sys

import pytest

from p2pblank.games.cards.blanks import MENU, is_released
from p2pblank.games.cards.card import Card
from tests.support.seats import (
    CARDS,
    PATIENCE,
    PROGRAM,
    QUESTIONS,
    agree,
    answer_to,
    assert_explained,
    finish,
    room,
)

__all__ = ["room"]

needs_a_shell = pytest.mark.skipif(sys.platform == "win32", reason="needs sh")


def in_turn_order(seats):
    turn = seats[0].sees(lambda line: line["moves"])["view"]["turn"]
    return sorted(seats, key=lambda seat: seat.name != turn)


def test_the_lobby_has_views_too(room):
    ana = room.sit("Ana", "host", "cards", "--players", 3)
    line = ana.sees(lambda line: line["seats"])
    assert ana.lines[0]["event"] == "hosting"
    assert (line["step"], line["moves"]) == (0, [])
    assert line["view"] == {"scores": {}, "hand": [], "question": None}
    assert "no moves yet" in ana.refusal_of(b'{"move": "roll"}')
    assert '"chat" needs a "text"' in ana.refusal_of(b'{"move": "chat", "text": 5}')
    room.sit("Ana 2", "join", *ana.door)
    ana.sees(lambda line: any("1 more player" in lack for lack in line["lacks"]))


def test_a_play_on_another_an_adjustment_a_steal_and_an_undo(room):
    one, two = in_turn_order(room.gather(CARDS, "Ana", "Ben"))

    def all_see_scores(first, second):
        for seat in (one, two):
            seat.sees(lambda line: line["view"]["scores"] == {one.name: first, two.name: second})

    one.send(**one.offered(move="play", on=two.name))
    all_see_scores(0, 1)
    one.offered(move="cancel")
    listed = [move["move"] for move in one.sees(lambda line: line["moves"])["moves"]]
    released = [item.operation for item in MENU if is_released(item.operation)]
    assert all(listed.count(operation.__struct_config__.tag) == 1 for operation in released)

    blank = one.offered(move="adjust", player=None, by=None)
    assert one.refusal_of(json.dumps(blank).encode())
    one.send(**blank | {"player": one.name, "by": -3, "reason": "a dare"})
    all_see_scores(-3, 1)
    one.send(**one.offered(move="undo"))
    all_see_scores(0, 1)

    mine, theirs = one.hand, two.hand
    steal = {"from": f"hand:{two.name}", "to": f"hand:{one.name}", "cards": "blind"}
    for give in (False, True):
        one.send(**one.offered(move="move") | steal)
        two.send(**two.offered(move="consent", give=give))
        two.sees(lambda line: line["moves"] and not line["view"]["request"])
        assert len(two.hand) == len(theirs) - give
    one.sees(lambda line: len(line["view"]["hand"]) == len(mine) + 1)
    (stolen,) = set(theirs) - set(two.hand)
    assert set(one.hand) == {*mine, stolen}
    assert not any(json.dumps(title) in json.dumps(one.lines) for title in two.hand)
    finish(one, two)


def test_what_a_card_has_learnt_goes_home_with_everybody(room):
    room.write_deck("Ana", [Card(title=f"Wish {n}", text="Gain 9.") for n in range(12)], "wishes")
    one, two = in_turn_order(
        room.gather(("cards", "--target", 20, "--deck", "wishes"), "Ana", "Ben")
    )
    one.send(**one.offered(move="play"))
    title = one.sees(lambda line: line["view"]["play"])["view"]["play"]["card"]["title"]
    one.send(**one.offered(move="adjust") | {"player": one.name, "by": 9})
    one.send(**one.offered(move="done", remember=True))
    finish(one, two)
    for name in ("Ana", "Ben"):
        with room.library(name) as library:
            learnt = [card for card in library.deck("wishes").cards() if card.routine]
        assert [(card.title, card.routine[0].by) for card in learnt] == [(title, 9)]


def roll_until_asked(seats):
    while True:
        line = seats["Ana"].sees(lambda line: line["waiting"]["to"] in ("roll", "answer"))
        if line["view"]["question"]:
            return line["view"]
        roller = seats[line["view"]["turn"]]
        roller.sees(lambda own, ours=line: own["seen"] >= ours["seen"])
        roller.send(**roller.offered(move="roll"))
        seats["Ana"].sees(lambda new, old=line: new["view"]["roll"] != old["view"]["roll"])


def test_a_matching_answer_needs_no_judge_and_another_does(room):
    seats = {seat.name: seat for seat in room.gather(QUESTIONS, "Ana", "Ben")}
    for is_matching in (True, False):
        view = roll_until_asked(seats)
        guesser, author = seats[view["guesser"]], seats[view["asker"]]
        move = guesser.offered(move="answer", text="")
        assert answer_to(view["question"]) not in json.dumps(guesser.lines)
        assert guesser.refusal_of(json.dumps(move).encode())
        text = f" the {answer_to(view['question']).upper()}! " if is_matching else "Near enough"
        guesser.send(**move | {"text": text})
        if not is_matching:
            author.sees(lambda line: line["waiting"]["to"].startswith("judge"))
            author.send(**author.offered(move="judge", right=True))
        guesser.send(**guesser.offered(move="score", take=3))
        for seat in seats.values():
            seat.sees(
                lambda line, old=view: (
                    line["view"]["scores"][old["guesser"]] == old["scores"][old["guesser"]] + 3
                )
            )
    finish(*seats.values())


GARBAGE = (
    b"hello",
    b"[]",
    b"{}",
    b"\xff\xfe\x00",
    b"[" * 60_000,
    b"x" * 3_000_000,
    b'{"move": 7}',
    b'{"move": "roll"}',
    b'{"move": "hidden", "slot": 1}',
    b'{"move": "play"}',
    b'{"move": "play", "card": -1}',
    b'{"move": "play", "card": 1e400}',
    b'{"move": "play", "card": 1000000000000000000000000000000}',
    b'{"move": "discard", "cards": [-1000000000000000000000000000000]}',
    b'{"move": "pass", "extra": 1}',
    b'{"move": "pass", "seen": "now"}',
    b'{"move": "adjust", "player": "Nobody", "by": 1}',
    b'{"move": "adjust", "player": "Ana", "by": 1000000000000}',
    b'{"move": "away", "player": ["Ana"]}',
    b'{"move": "chat", "text": "\\ud800"}',
    b'{"move": "chat", "text": "%s"}' % (b"long " * 10_000),
)


def test_garbage_is_refused_line_by_line_and_the_game_goes_on(room):
    room.write_deck("Ana")
    ana = room.sit("Ana", "demo", *CARDS)
    ana.offered(move="play")
    for line in GARBAGE:
        reason = ana.refusal_of(line)
        assert "fault of its own" not in reason and len(reason) < 400, line[:80]
    assert reason == "That can have at most 300 characters, and has 49,999. Shorten it."
    ana.send_bytes(b'\n\r\n\xef\xbb\xbf{"move": "chat", "text": "\\u001b[2J[/]"}\r\n')
    ana.sees(lambda line: line["log"][-1].endswith("[/]"))
    assert len(ana.events("refused")) == len(GARBAGE)
    finish(ana)


@needs_a_shell
@pytest.mark.parametrize("shell", ['"$@" </dev/null', '"$@" <&-', 'yes | "$@"'])
def test_a_bot_finishes_whatever_its_input_is(room, shell):
    room.write_deck("Ana")
    ana = room.sit("Ana", "demo", *CARDS, "--auto", program=("sh", "-c", shell, "sh", *PROGRAM))
    agree(ana)
    assert shell.startswith("yes") or not ana.events("refused")


def test_a_seat_whose_reader_has_gone_stops_and_can_be_resumed(room):
    with room.start("Ana", "demo", "cards", "--target", 3, "--headless") as process:
        while not json.loads(process.stdout.readline())["moves"]:
            pass
        process.stdout.close()
        print("anything", file=process.stdin, flush=True)
        assert_explained(process.wait(PATIENCE), process.stderr.read(), "Nobody is reading")
    agree(room.sit("Ana", "resume", "--auto"))


def test_a_script_that_waits_for_views_gets_one_after_each_refusal_of_the_same_move(room):
    room.write_deck("Ana")
    ana = room.sit("Ana", "demo", *CARDS)
    ana.offered(move="play")
    blank, steps = ana.offered(move="score"), []
    for _ in range(3):
        assert "has a blank" in ana.refusal_of(json.dumps(blank).encode())
        line = ana.wait(lambda: (last := ana.lines[-1]).get("moves") and last)
        steps.append(line["step"])
    assert steps[0] == steps[1] == steps[2]
