"""Browsers that hold a share of the key, do not order, and sleep."""

import pytest
from msgspec.structs import replace

from p2pblank.games.cards import operations as op
from p2pblank.games.cards.moves import Play
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.contract.moves import Pass
from p2pblank.key import generation
from p2pblank.table import audit
from p2pblank.table.log import statements
from scripts.simulation.room import CATALOGUE, Room
from tests.support.cards import card
from tests.support.rooms import (
    cards_room,
    forge,
    let_bots_play,
    numbered_cards,
    questions_room,
    settle,
    view,
)


def lobby(laptops=1, phones=3, *, prepare=lambda room: None):
    room = Room(1, laptops, phones=phones, auto=False)
    prepare(room)
    room.open(CardsSettings(first="Ana", target=100), numbered_cards(40))
    room.laptops[0].table.wants_start = False
    room.run_for(2)
    return room


def sleep(room, *phones):
    for phone in phones:
        room.put_to_sleep(phone)
    room.run_for(4)


@pytest.mark.parametrize(
    ("laptops", "phones", "threshold"),
    [(1, 0, 1), (4, 0, 3), (1, 1, 2), (1, 6, 2), (3, 4, 2), (4, 1, 3)],
)
def test_the_lobby_says_how_many_would_have_to_collude(laptops, phones, threshold):
    secrecy = lobby(laptops, phones).devices[-1].snapshot.secrecy
    assert (secrecy.threshold, secrecy.holders) == (threshold, laptops + phones)
    assert secrecy.can_be_raised == (phones > 0 and threshold < laptops + phones)


@pytest.mark.parametrize(("asked", "threshold"), [(1, 2), (3, 3), (9, 4)])
def test_the_threshold_can_be_raised_but_never_lowered(asked, threshold):
    room = lobby()
    room.phones[0].table.set_up(threshold=asked)
    room.phones[0].table.start()
    settle(room)
    assert room.laptops[0].table.transcript.game.proposal.key.threshold == threshold
    assert f"{threshold} of the 4 devices" in room.phones[2].snapshot.secrecy.words


def test_a_laptop_that_only_watches_orders_for_eight_phones():
    room = lobby(1, 8, prepare=lambda room: room.laptops[0].players.clear())
    room.phones[0].table.start()
    settle(room)
    snapshot = room.laptops[0].snapshot
    assert [seat.device for seat in snapshot.seats] == ["browser"] * 8
    assert (snapshot.secrecy.holders, snapshot.sights) == (9, {})
    assert all(len(view(phone).hand) == 4 for phone in room.phones)


def test_a_laptop_cannot_make_the_key_alone():
    room = lobby()
    ana = room.laptops[0]
    forge(ana, statements.Start(1, ana.table.proposer.plan, (ana.id,)))
    room.run_for(5)
    assert room.phones[0].snapshot.phase == "lobby"
    assert "cannot be played" in room.phones[0].snapshot.warnings[0]


def test_phones_sleep_through_the_start_and_wake_to_their_hands():
    room = lobby()
    ana, ben, cy, di = room.devices
    sleep(room, ben, cy)
    ana.table.start()
    settle(room)
    assert len(view(ana).hand) == 4 and not ana.snapshot.to_wake
    sleep(room, di)
    room.wake(ben)
    settle(room)
    assert len(view(ben).hand) == 4 and not ben.snapshot.warnings


def test_a_phone_that_dozes_off_as_start_is_pressed_is_replaced():
    room = lobby()
    ana, ben, *_ = room.devices
    room.put_to_sleep(ben)
    ana.table.start()
    room.run_until(lambda: ana.snapshot.phase == "playing", 6)


def test_with_every_phone_asleep_start_names_one_and_takes_any():
    room = lobby()
    ana, ben, cy, di = room.devices
    sleep(room, ben, cy, di)
    ana.table.start()
    room.run_for(30)
    assert (ana.snapshot.wake_call, ana.snapshot.lobby.failure) == ("Wake Ben's phone.", "")
    room.wake(di)
    room.run_until(lambda: ana.snapshot.phase == "playing", 3)


def test_start_waits_for_a_phone_that_has_surprises_to_put_in():
    room = lobby(prepare=lambda room: setattr(room.phones[2], "surprises", [card("Boo")]))
    ana, *_, di = room.devices
    sleep(room, di)
    ana.table.start()
    room.run_for(20)
    assert ana.snapshot.to_wake == ("Di",)
    room.wake(di)
    settle(room)
    assert view(ana).pile == 41 - 16


def test_a_sleeper_who_was_dealt_a_false_part_names_the_cheat_and_plays(monkeypatch):
    honest, room = generation.contribute, lobby()
    ana, *_, di = room.devices

    def crooked(game, identity, *sharing):
        true = honest(game, identity, *sharing)
        return replace(true, parts=(*true.parts[:3], b"")) if identity is ana.identity else true

    monkeypatch.setattr(generation, "contribute", crooked)
    ana.table.start()
    settle(room)
    assert "Ana's laptop sent a false part" in di.snapshot.warnings[0]
    assert len(view(di).hand) == 4


def test_sleepers_hold_up_only_their_own_turn_and_the_opening_of_cards():
    room = cards_room(1, phones=3)
    ana, ben, cy, di = room.devices
    sleep(room, ben, cy, di)
    ana.move(Play(view(ana).hand[0].slot))
    room.run_for(1)
    assert view(ana).scores["Ana"] == 1 and not ana.snapshot.paused
    assert (view(ana).turn, ana.snapshot.wake_call) == ("Ben", "Wake Ben's phone.")
    ana.move(op.ShufflePile())
    room.run_for(1)
    assert ana.snapshot.wake_call == "Wake the phone of 1 of Ben, Cy and Di."
    room.wake(di)
    room.run_for(1)
    assert (
        ana.snapshot.to_wake == ("Ben",) and ana.snapshot.lines[-1].text == "Ana shuffles the pile."
    )


def test_only_a_majority_of_the_people_marks_a_phone_away():
    room = cards_room(1, phones=3)
    ana, ben, cy, di = room.devices
    ana.move(Pass())
    sleep(room, ben)
    ana.auto = True
    room.run_for(30)
    assert ana.snapshot.seats[1].votes_for_away == 0
    ana.auto = False
    for voter in (ana, cy, di):
        assert not view(ana).away
        voter.table.mark_away(ben.id)
        room.run_for(2)
    assert view(ana).away == ("Ben",)


def test_a_sleeping_author_is_asked_to_wake_and_their_question_stands():
    room = questions_room(1, phones=2)
    ana = room.laptops[0]
    referee = ana.table.transcript.game.referee

    def lock_the_authors_phone():
        if referee.state.asking and not any(phone.is_asleep for phone in room.phones):
            room.put_to_sleep(next(x for x in room.phones if x.name == referee.state.asking.author))

    referee.on_change = lock_the_authors_phone
    let_bots_play(room)
    room.run_until(lambda: ana.snapshot.to_wake)
    referee.on_change = lambda: None
    room.run_for(600)
    (author,) = (phone for phone in room.phones if phone.is_asleep)
    assert ana.snapshot.to_wake == (author.name,) and referee.state.questions_drawn == 1
    room.wake(author)
    room.run_until(lambda: any("The answer" in line for line in referee.story), 30)
    assert not any("void" in line for line in referee.story)


def test_a_phone_goes_on_through_another_laptop_and_the_game_verifies():
    room = cards_room(3, phones=1, target=3)
    phone = room.phones[0]
    hand = view(phone).hand
    room.kill(room.laptops[0])
    room.kill(phone)
    phone.lose_disk()  # another laptop is another origin, with empty storage
    phone.boot()
    settle(room)
    assert view(phone).hand == hand
    let_bots_play(room)
    room.play_out()
    assert audit(room.id, CATALOGUE, phone.disk).account.digest == phone.snapshot.result.digest


def test_a_table_whose_last_phone_has_left_says_that_it_cannot_go_on():
    room = cards_room(1, phones=1)
    room.phones[0].table.leave()
    room.run_for(1)
    room.kill(room.phones[0])
    room.run_for(1)
    assert room.laptops[0].snapshot.stranded
