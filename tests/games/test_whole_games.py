"""Separate processes play to the end, and each goes home with what it should."""

import base64

import pytest

from p2pblank.games.cards.card import Card
from p2pblank.games.questions.starter import starter_questions
from tests.support.seats import CARDS, QUESTIONS, agree, answer_to, both_games, finish


def stored_by(room, name):
    return b"".join(path.read_bytes() for path in room.home(name).rglob("*") if path.is_file())


def holds(stored, text):
    plain = text.encode()
    in_base64 = (base64.b64encode(plain[skip:])[:-4] for skip in range(3))
    return any(form in stored for form in (plain, plain.hex().encode(), *in_base64))


def titles(room, name, deck):
    return sorted(card["title"] for card in room.ask(name, "deck", "show", deck)["cards"])


@both_games
def test_three_processes_find_each_other_by_mdns_and_agree(room, game):
    names = ("Ana", "Ben", "Cy")
    seats = room.gather(game, *names, auto=names, by_address=False)
    over = agree(*seats)
    assert set(over["scores"]) == set(names)
    assert room.ask("Cy", "games", "verify", over["id"])["digest"] == over["digest"]
    for seat in seats:
        steps = [line["step"] for line in seat.events("view")]
        assert steps == sorted(steps)


@pytest.mark.parametrize("game", [("cards", "--target", 5), QUESTIONS], ids=lambda game: game[0])
def test_demo_plays_against_bots_and_opens_no_table(room, game):
    seat = room.sit("Ana", "demo", *game, "--auto")
    assert len(agree(seat)["scores"]) == 3
    assert not seat.events("hosting")
    with room.library("Ana") as library:
        assert library.deck_names() == []


def test_a_guests_imported_deck_is_played_in_place_of_the_starter_and_goes_home(room):
    rows = [f"Kite {n:02}" for n in range(20)]
    file = room.folder / "kites.csv"
    file.write_text("title,points,text\n" + "".join(f"{title},+2,\n" for title in rows))
    room.ask("Ben", "deck", "import", file)
    ana = room.sit("Ana", "host", "cards", "--target", 4, "--auto")
    agree(ana, room.sit("Ben", "join", *ana.door, "--deck", "kites", "--auto"))
    dealt = {card["title"] for line in ana.events("view") for card in line["view"]["hand"]}
    assert dealt and dealt <= set(rows)
    assert titles(room, "Ana", "kites") == titles(room, "Ben", "kites") == rows


def test_with_no_deck_brought_the_starter_is_played_and_a_watching_host_sees_no_hand(room):
    ana = room.sit("Ana", "host", "cards", "--target", 3, "--players", 2, "--watch")
    ben, cy = (room.sit(name, "join", *ana.door, "--auto") for name in ("Ben", "Cy"))
    assert set(agree(ana, ben, cy)["scores"]) == {"Ben", "Cy"}
    dealt = [card for line in ben.events("view") for card in line["view"]["hand"]]
    assert dealt and all(card["id"].startswith("starter-") for card in dealt)
    assert not any(line["view"]["hand"] or line["moves"] for line in ana.events("view"))


def test_played_surprises_go_home_with_everybody_and_unplayed_ones_with_nobody(room):
    secrets = {f"Ben's surprise number {n:02}" for n in range(30)}
    with room.library("Ben") as library:
        for title in secrets:
            library.surprises.save(Card(title=title, points=1))
    room.write_deck("Ana", [Card(title="Pebble", points=1)], called="tiny")
    ana, ben = room.gather((*CARDS[:-1], "tiny"), "Ana", "Ben")
    finish(ana, ben)
    tables = ana.latest["view"]["tables"].values()
    played = {card["title"] for table in tables for card in table} - {"Pebble"}
    assert played
    assert titles(room, "Ana", "tiny") == titles(room, "Ben", "tiny") == sorted({*played, "Pebble"})
    with room.library("Ben") as library:
        assert {card.title for card in library.surprises.all()} == secrets - played
    stored = stored_by(room, "Ana")
    assert {title for title in secrets if holds(stored, title)} == played


def test_own_questions_are_asked_and_noted_as_heard_and_the_rest_stay_secret(room):
    file = room.folder / "mine.csv"
    written = [f"What does Ana keep in drawer {n}?" for n in range(40)]
    file.write_text("question,answer\n" + "".join(f"{q},{answer_to(q)}\n" for q in written))
    room.ask("Ana", "questions", "import", file)
    ana = room.sit("Ana", "host", *QUESTIONS, "--auto")
    ben = room.sit("Ben", "join", *ana.door, "--auto")
    over = agree(ana, ben)

    story = room.ask("Ben", "games", "verify", over["id"])["story"]
    asked = {
        name: {line.partition(": ")[2] for line in story if line.startswith(f"{name} asks ")}
        for name in ("Ana", "Ben")
    }
    assert asked["Ana"] and asked["Ana"] <= set(written)
    assert asked["Ben"] and asked["Ben"] <= {each.question for each in starter_questions()}
    heard = {q["question"]: q["heard_by"] for q in room.ask("Ana", "questions", "list")}
    assert heard == {question: ["Ben"] * (question in asked["Ana"]) for question in written}
    assert room.ask("Ben", "questions", "list") == []

    at_home, elsewhere = stored_by(room, "Ana"), stored_by(room, "Ben") + str(ben.lines).encode()
    for question in set(written) - asked["Ana"]:
        for secret in (question, answer_to(question)):
            assert holds(at_home, secret) and not holds(elsewhere, secret)


@pytest.mark.parametrize("flags", [("--bots", "1"), ("--watch", "--bots", "1", "--players", "2")])
def test_a_host_that_waits_stays_in_the_lobby_until_it_is_sent_start(room, flags):
    ana = room.sit("Ana", "host", "cards", "--wait", *flags)
    ben = room.sit("Ben", "join", *ana.door)
    ana.sees(lambda line: "Ben" in [seat["name"] for seat in line["seats"]])
    for seat, other in ((ana, ben), (ben, ana)) * 3:  # more round trips than a start takes
        seat.send(move="chat", text=(words := f"Line {len(seat.lines)}"))
        other.sees(lambda line, words=words: words in str(line["log"]))
    assert ana.latest["phase"] == ben.latest["phase"] == "lobby"
    ana.send(move="start")
    seats = ben.sees(lambda line: line["phase"] == "playing")["seats"]
    assert {seat["device"] for seat in seats} == {"laptop"}
