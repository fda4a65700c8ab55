"""What a table saves itself on a good network, and that a bad one costs it little."""

from p2pblank.games.cards.moves import Play
from p2pblank.games.cards.operations import Adjust
from p2pblank.table.jobs import Jobs
from p2pblank.table.log import entries
from p2pblank.table.log.statements import Ack, SealedShares
from p2pblank.table.own.orderer import RESERVE_SECONDS
from p2pblank.table.transcript import Transcript
from scripts.simulation.room import CATALOGUE
from sync.replica import record_in
from tests.support.rooms import cards_room, settle, stored, view


def acknowledgers(laptop, step):
    acks = (entry for entry in stored(laptop) if isinstance(entry.body, Ack))
    return {laptop.table.transcript.name_of(ack.author) for ack in acks if ack.body.step == step}


def adjust(room):
    ana = room.laptops[0]
    ana.move(Adjust("Ana", 1))
    room.run_until(lambda: view(ana).scores["Ana"] == 1, 2)
    return ana.table.participant.game.order.last_final


def test_only_a_majority_acknowledges_a_step_when_it_is_quick():
    room = cards_room(5)
    step = adjust(room)
    room.run_for(2)
    assert acknowledgers(room.laptops[4], step) == {"Ben", "Cy"}


def test_the_others_step_in_for_a_laptop_that_has_gone_silent_with_its_links_open():
    room = cards_room(5)
    room.laptops[1].is_up = False
    began, step = room.now, adjust(room)
    assert room.now - began < 2 * RESERVE_SECONDS, "in simulated seconds"
    assert {"Di", "Eli"} & acknowledgers(room.laptops[0], step)


def doings_while_ana_plays(room):
    doings = set()
    room.shown = lambda laptop: doings.add(getattr(laptop.snapshot.progress, "doing", None))
    ana = room.laptops[0]
    ana.move(Play(view(ana).hand[0].slot))
    room.run_until(lambda: all(view(laptop).scores["Ana"] == 1 for laptop in room.up), 10)
    return doings - {None}


def test_a_card_is_shown_as_being_turned_over_only_if_that_takes_a_while():
    assert doings_while_ana_plays(cards_room()) == set()
    slow = cards_room()
    slow.delay = lambda: 0.5
    assert doings_while_ana_plays(slow) == {"Turning cards over"}


def test_whatever_a_screen_shows_as_done_follows_from_its_own_disk():
    room, checked = cards_room(), {}

    def check(laptop):
        if checked.get(laptop.name) != laptop.snapshot.seen:
            checked[laptop.name] = laptop.snapshot.seen
            transcript = Transcript(room.id, CATALOGUE, Jobs(), laptop.id)
            for change in laptop.disk:
                transcript.add(entries.read(record_in(change)))
            while transcript.advance():
                pass
            assert transcript.game.referee.revision >= laptop.snapshot.seen

    room.shown, ana = check, room.laptops[0]
    before = ana.snapshot.seen
    ana.move(Play(view(ana).hand[0].slot))
    settle(room)
    assert len(checked) == 3 and all(seen > before for seen in checked.values())


def test_a_played_card_is_shown_before_the_next_draw_is_worked_out():
    room, sealed_when_shown = cards_room(), {}
    ana, ben, cy = room.laptops

    def sealed(laptop):
        return sum(e.author == laptop.id and type(e.body) is SealedShares for e in stored(laptop))

    def note(laptop):
        if laptop.snapshot.public.turn == "Ana":
            sealed_when_shown.setdefault(laptop, sealed(laptop))

    for laptop in (ana, ben):
        laptop.move(Play(view(laptop).hand[0].slot))
        settle(room)
    room.shown, before = note, {laptop: sealed(laptop) for laptop in room.laptops}
    cy.move(Play(view(cy).hand[0].slot))
    settle(room)
    assert sealed_when_shown == before and sealed(ben) > before[ben]
