"""A laptop that has lost its game file, and joins again with the code."""

import pytest

from p2pblank.errors import Refused
from p2pblank.games.cards import operations as op
from p2pblank.games.cards.settings import CardsSettings
from scripts.simulation.room import Room
from tests.support.rooms import cards_room, let_bots_play, numbered_cards, settle, stored, view


def start_afresh(room, laptop):
    room.kill(laptop)
    laptop.lose_disk()
    laptop.boot()


def signed_by(laptop):
    return {entry.id for entry in stored(laptop) if entry.author == laptop.id}


@pytest.mark.parametrize("loser", [0, 1], ids=["the scribe", "another"])
@pytest.mark.parametrize("restarts", [False, True])
def test_it_cannot_undo_a_move_that_its_one_peer_never_saw(loser, restarts):
    room = cards_room(target=3)
    lost, knows, stale = room.laptops[loser], room.laptops[1 - loser], room.laptops[2]
    room.partition([stale])
    knows.move(op.Adjust(knows.name, 2))
    room.run_for(2)
    assert view(knows).scores[knows.name] == 2

    room.partition([knows])
    start_afresh(room, lost)
    room.run_for(2)
    if restarts:
        room.kill(lost)
        lost.is_late = False
        lost.boot()
    stale.move(op.Adjust("Cy", 1))
    room.run_for(40)
    assert view(stale).scores["Cy"] == 0 and signed_by(lost) <= {e.id for e in stored(knows)}
    assert f"once it has caught up with {knows.name}" in lost.snapshot.paused
    with pytest.raises(Refused, match="lost its copy"):
        lost.move(op.Adjust(lost.name, 1))

    room.cut = set()
    settle(room)
    assert view(stale).scores[knows.name] == 2 and not lost.snapshot.paused
    let_bots_play(room)
    room.play_out()
    assert not any(laptop.snapshot.warnings or laptop.snapshot.paused for laptop in room.laptops)


@pytest.mark.parametrize(("laptops", "enough"), [(2, 1), (4, 2), (5, 3)])
def test_it_plays_on_once_it_overlaps_every_majority(laptops, enough):
    room = cards_room(laptops)
    ana, *others = room.laptops
    hand = view(ana).hand
    room.partition([ana, *others[: enough - 1]])
    start_afresh(room, ana)
    room.run_for(5)
    assert ana.table.recovery.must_wait
    room.partition([ana, *others[:enough]])
    room.run_for(5)
    ana.move(op.Adjust("Ana", 1))
    room.run_until(lambda: view(ana).scores["Ana"] == 1, 20)
    assert view(ana).hand == hand


def test_a_scribe_is_not_named_for_a_step_that_only_an_unheard_laptop_has():
    room = cards_room(5)
    ana, ben, *_, eli = room.laptops
    room.partition([ana, eli])
    eli.move(op.Adjust("Eli", 1))
    room.run_for(1)
    room.partition([eli])
    start_afresh(room, ana)
    room.run_for(1)
    ben.move(op.Adjust("Ben", 1))
    room.run_until(lambda: view(ben).scores["Ben"] == 1, 20)
    room.cut = set()
    room.run_for(10)
    assert (ben.snapshot.phase, view(ben).scores["Eli"]) == ("playing", 1)


def test_a_lone_laptop_hears_out_every_phone():
    room = cards_room(1, phones=2)
    ana, ben, cy = room.devices
    room.put_to_sleep(cy)
    ben.move(op.Adjust("Ben", 1))
    room.run_for(1)
    room.put_to_sleep(ben)
    start_afresh(room, ana)
    room.wake(cy)
    cy.move(op.Adjust("Cy", 1))
    room.run_for(10)
    assert "caught up with Ben" in ana.snapshot.paused
    room.wake(ben)
    settle(room)
    assert view(ana).scores == {"Ana": 0, "Ben": 1, "Cy": 1}


def test_one_who_left_the_lobby_and_came_again_need_not_link_to_everybody():
    room = Room(1, 3, auto=False)
    ana, _, cy = room.laptops
    room.cut = {frozenset((ana.id, cy.id))}
    room.open(CardsSettings(), numbered_cards(18))
    ana.table.wants_start = False
    room.run_for(2)
    cy.table.leave()
    room.run_for(2)
    start_afresh(room, cy)
    room.run_for(2)
    ana.table.start()
    settle(room)
    assert len(view(cy).hand) == 4
