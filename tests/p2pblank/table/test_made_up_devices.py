"""Ben's patched copy makes up keys. They count against him, and real friends still get in."""

from p2pblank.games.cards.settings import CardsSettings
from p2pblank.table.log import entries
from p2pblank.table.log.admission import MAX_ON_ONE_WORD
from p2pblank.table.log.statements import Admitted, Player, Presence
from scripts.simulation.room import Room
from sync.identity import Identity
from sync.replica import change_for, record_in
from tests.support.rooms import cards_room, numbered_cards, settle, stored, view


def lobby():
    room = Room(1, 3, auto=False)
    room.open(CardsSettings(), numbered_cards(30), starts=False)
    room.run_for(1)
    return room


def make_up(laptop, count, *, vouched=True):
    """Each is vouched for by the one before, and takes a seat."""
    table, sponsor = laptop.table, laptop.identity
    for number in range(count):
        puppet = Identity(number.to_bytes(32))
        if vouched:
            table.admission.write(entries.signed(table.id, sponsor, Admitted(puppet.id)))
        presence = Presence(1, 99, "Puppet", (Player(0, "Puppet"),))
        table.admission.write(entries.signed(table.id, puppet, presence))
        sponsor = puppet
    table.admission.owed_words = list
    laptop.room.run_for(3)


def test_devices_that_nobody_vouches_for_are_not_let_in():
    room = lobby()
    make_up(room.laptops[1], 5, vouched=False)
    assert [seat.name for seat in room.laptops[0].snapshot.seats] == ["Ana", "Ben", "Cy"]


def test_they_cannot_fill_the_table_and_go_with_the_one_who_made_them_up():
    room = lobby()
    ana, ben, cy = room.laptops
    make_up(ben, 80)
    assert len(ana.snapshot.seats) == len(cy.snapshot.seats) == 3 + MAX_ON_ONE_WORD
    assert "Ben's laptop brought in one device too many" in " ".join(ana.snapshot.warnings)
    ana.table.remove(ben.id, barred=True)
    room.kill(ben)
    room.run_for(1)
    di = room.arrive()
    ana.table.start()
    settle(room)
    assert view(di).hand and view(cy).players == ("Ana", "Cy", "Di")
    assert not di.snapshot.warnings


def test_a_friend_whom_only_one_laptop_can_reach_is_let_in_on_its_word():
    room = cards_room()
    ana, ben, cy = room.laptops
    di = room.arrive()
    room.cut = {frozenset((di.id, other.id)) for other in (ana, ben)}
    room.run_until(lambda: "Di" in view(ana).players and di.snapshot.sights, 20)
    words = {e.author for e in stored(ana) if e.body == Admitted(di.id)}
    assert words == {cy.id}


def test_a_game_from_before_anybody_vouched_is_handed_on_whole():
    room = cards_room()
    ana, ben, cy = room.laptops
    for laptop in room.laptops:
        room.kill(laptop)
        records = map(record_in, laptop.disk)
        kept = (each for each in records if not isinstance(entries.read(each).body, Admitted))
        laptop.disk = [*map(change_for, kept)]
    ana.boot()
    ben.boot()
    di = room.arrive(watching=True)
    room.run_until(lambda: di.snapshot.public, 20)
    assert di.snapshot.public.hand_sizes["Cy"] and cy.id in di.table.lobby.members
