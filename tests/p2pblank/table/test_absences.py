"""Votes to mark somebody away, and guests whose seats a laptop hosts."""

from contextlib import closing

import pytest

from p2pblank.errors import Refused
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.contract.moves import Pass
from p2pblank.library.library import Library
from p2pblank.runner import commands
from p2pblank.runner.device import Device
from p2pblank.runner.news import Party
from p2pblank.table import Jobs, Player, Table, audit
from p2pblank.table.seating import BALLOT_SECONDS
from scripts.simulation.room import CATALOGUE, Room
from tests.support.rooms import cards_room, settle, view

GUESTS = {100: "Bo", 101: "Cy", 102: "Di"}


def test_an_old_vote_does_not_add_up_with_a_new_one():
    room = cards_room()
    ana, ben, cy = room.laptops
    ana.table.mark_away(cy.id)
    room.run_for(BALLOT_SECONDS - 5)
    assert ben.snapshot.seats[2].votes_for_away == 1
    room.run_for(10)
    assert ben.snapshot.seats[2].votes_for_away == 0
    ben.table.mark_away(cy.id)
    settle(room)
    assert not view(ana).away
    ana.table.mark_away(cy.id)
    settle(room)
    assert view(ana).away == ("Cy",)


class Host:
    """One laptop, driven by commands as its runner would."""

    def __init__(self, library, **party):
        self.disk, self.now = Room(1, 1).laptops[0], 0.0
        table = Table(b"table", self.disk.identity, CATALOGUE, self.disk, print, Jobs())
        table.set_up(CardsSettings(first="Bo", target=1000))
        self.device = Device(table, library, Party(name="Ana", pace=0, **party), is_networked=True)
        self.device.arrive(())
        self.member = table.me.hex()
        for number, name in GUESTS.items():
            self.do(commands.AddGuest(name, hosted=True, number=number))

    def do(self, *asked):
        for command in asked:
            command.apply(self.device)
        for _ in range(10):
            self.now += 0.1
            self.device.step(self.now)
            self.snapshot = self.device.look(self.now)
            self.device.let_bots_act(self.now)
        return self.snapshot

    def start(self):
        return self.do(*(commands.SetReady(True, n) for n in GUESTS), commands.Start())

    def away(self, *asked):
        return [seat.name for seat in self.do(*asked).seats if seat.away]

    def vote(self, number, by):
        return self.away(commands.MarkAway(self.member, number, by))


@pytest.fixture
def library(profile):
    with closing(Library(profile)) as library:
        yield library


@pytest.fixture
def host(library):
    host = Host(library, watch=True)
    host.start()
    return host


def test_each_guest_gets_ready_for_themselves(library):
    host = Host(library, watch=True)
    snapshot = host.do(commands.Start(100), commands.SetReady(True, 101))
    assert (snapshot.lobby.unready, snapshot.to_wake) == ("Not ready yet: Di.", ())
    assert host.do(commands.SetAwake(102, False)).to_wake == ("Di",)
    snapshot = host.start()
    assert snapshot.phase == "playing" and {s.device for s in snapshot.seats} == {"hosted"}
    assert "could read every hand" in snapshot.secrecy.words


def test_a_sleeping_guest_is_called_for_and_not_skipped(host):
    snapshot = host.do(commands.SetAwake(100, False), commands.SetAwake(101, False))
    assert [(s.asleep, s.away) for s in snapshot.seats] == [(True, False)] * 2 + [(False, False)]
    assert snapshot.wake_call == "Wake Bo's phone."
    assert host.do(commands.SetAwake(100, True)).wake_call == ""


def test_a_guest_steps_away_and_comes_back_alone(host):
    assert host.vote(100, by=100) == ["Bo"] and host.snapshot.public.turn == "Cy"
    assert host.away(commands.ComeBack(), commands.ComeBack(101)) == ["Bo"]
    assert host.away(commands.ComeBack(100)) == []


def test_guests_need_a_majority_to_mark_another_and_cannot_mark_the_laptop(host):
    assert host.vote(None, by=101) == host.vote(100, by=101) == host.vote(100, by=101) == []
    assert host.vote(100, by=102) == ["Bo"]


def test_a_guest_who_was_marked_away_in_their_sleep_is_back_when_they_wake(host):
    host.do(commands.SetAwake(100, False))
    assert host.vote(100, by=None) == ["Bo"]
    assert host.away(commands.SetAwake(100, True)) == []


def test_guests_go_and_return_with_a_laptop_that_was_cut_off():
    room = cards_room(
        prepare=lambda room: room.laptops[2].players.append(Player(7, "Bo", hosted=True))
    )
    ana, _, cy = room.laptops
    room.partition([cy])
    room.run_for(1)
    ana.table.mark_away(cy.id, 7)
    room.run_for(2)
    assert view(ana).away == ("Cy", "Bo")
    room.cut = set()
    room.run_until(lambda: not view(ana).away, 5)


def test_the_owner_steps_away_without_the_guests(library):
    host = Host(library)
    host.start()
    assert host.vote(0, by=None) == ["Ana"]
    assert host.away(commands.ComeBack(), commands.AddGuest("Eli", True, 103)) == []


def test_auto_does_not_play_for_guests(library):
    host = Host(library, auto=True)
    host.start()
    assert host.do().public.turn == "Bo" and not host.snapshot.sights["Bo"].handed_in


def test_a_guest_joins_late_and_another_is_removed_for_good(host):
    snapshot = host.do(commands.AddGuest("Eli", hosted=True, number=103))
    assert snapshot.seats[3].device == "hosted" and len(snapshot.sights["Eli"].view.hand) == 4
    assert host.away(commands.GiveUpSeat(100), commands.ComeBack(100)) == ["Bo"]
    with pytest.raises(Refused, match="taken"):
        host.do(commands.AddGuest("Bo", hosted=True, number=100))
    assert host.do(commands.MakeMove("Cy", Pass(), host.snapshot.seen)).public.turn == "Di"
    assert [p.name for p in host.device.attendance.for_a_rematch()] == ["Cy", "Di", "Eli"]
    assert "Bo is away." in audit(b"table", CATALOGUE, host.disk.disk).account.story
