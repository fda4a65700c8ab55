"""What a table saves itself on a good network, and that a bad one costs it little."""

from contextlib import suppress
from dataclasses import replace

import pytest

from p2pblank.errors import Refused
from p2pblank.games.cards.moves import Interrupt, Play, Undo
from p2pblank.games.cards.operations import Adjust, Score
from p2pblank.games.contract.moves import Pass
from p2pblank.table.jobs import Jobs
from p2pblank.table.log import entries
from p2pblank.table.log.statements import Ack, SealedShares
from p2pblank.table.own.orderer import RESERVE_SECONDS
from p2pblank.table.transcript import Transcript
from scripts.simulation.room import CATALOGUE
from sync.replica import record_in
from tests.support.rooms import cards_room, refusals, settle, stored, view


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


@pytest.mark.parametrize("move", [Score(), Interrupt(), Pass()], ids=repr)
def test_a_script_that_repeats_a_refused_move_costs_the_table_one_step(move):
    room = cards_room(2, phones=1)
    ben, phone = room.laptops[1], room.phones[0]
    before = phone.snapshot.step
    for _ in range(5):
        with suppress(Refused):
            ben.move(move)
        settle(room)
    assert phone.snapshot.step == before + 1
    with pytest.raises(Refused) as again:
        ben.move(move)
    assert [str(again.value)] == refusals(ben)


def test_a_refused_move_stands_once_another_player_has_changed_the_game():
    room = cards_room(2)
    ana, ben = room.laptops
    for laptop in (ben, ana, ben):
        laptop.move(Pass())
        settle(room)
    assert len(refusals(ben)) == 1 and ben.snapshot.lines[-1].text == "Ben passes."


def test_a_refused_move_may_follow_an_own_move_that_is_still_on_its_way():
    room = cards_room(2)
    ana, ben = room.laptops
    ana.move(undo := Undo())
    settle(room)
    ana.move(Adjust("Ana", 1))
    ana.move(undo)
    settle(room)
    assert len(refusals(ana)) == 1 and view(ben).scores["Ana"] == 0


def test_a_bot_chooses_again_when_its_move_is_refused_at_once():
    room = cards_room(2)
    ana = room.laptops[0]
    ana.move(Score())
    settle(room)
    choices = iter([Score(), Pass()])
    game = replace(ana.table.chosen.game, bot=lambda *_: next(choices, None))
    ana.table.participant.game.proposal.chosen = replace(ana.table.chosen, game=game)
    ana.auto = True
    room.run_until(lambda: view(ana).turn == "Ben", 10)
