"""Tables that lose their majority, in a simulated room."""

import pytest
from msgspec import Raw
from msgspec.structs import replace

from p2pblank.errors import Refused
from p2pblank.games.cards.state import face_of
from p2pblank.games.contract.moves import EndNow
from p2pblank.table import Player, Replay, audit
from p2pblank.table.log.statements import (
    Ack,
    Continuation,
    Note,
    Position,
    SealedShares,
    Shares,
    Step,
)
from p2pblank.table.own.carrier import Carrier
from p2pblank.table.start.origin import Origin
from scripts.simulation.room import CATALOGUE
from tests.support.cards import card
from tests.support.rooms import (
    cards_room,
    forge,
    let_bots_play,
    numbered_cards,
    questions_room,
    settle,
    stored,
    view,
)


def game_of(device):
    return device.table.transcript.game


def play_for_a_while(room, revisions=5):
    goal = max(device.snapshot.seen for device in room.up) + revisions
    let_bots_play(room)
    room.run_until(lambda: any(device.snapshot.seen >= goal for device in room.up))
    for device in room.devices:
        device.auto = False
    settle(room)


def vanish(room, *devices):
    for device in devices:
        room.kill(device)
    room.run_for(1)


def leave(room, *devices):
    for device in devices:
        device.table.leave()
    room.run_for(1)
    vanish(room, *devices)


def carry_on(room, *devices):
    old = game_of(devices[0]).proposal
    for device in devices:
        device.table.wish("carry on")
    room.run_until(lambda: all(is_dealt_after(x, old) for x in devices), 30)
    room.run_for(2)


def is_dealt_after(device, old):
    game = game_of(device)
    return game.proposal.id != old.id and game.referee.state and not device.snapshot.paused


def with_a_bot(room):
    room.devices[0].players.append(Player(1, "Bolt", bot=True))


def finish(room):
    let_bots_play(room)
    room.play_out()
    (digest,) = {device.snapshot.result.digest for device in room.up}
    last = room.up[0]
    verdict = audit(room.id, CATALOGUE, last.disk, last.id)
    assert (verdict.account.digest, verdict.refused) == (digest, ())
    return verdict


def test_two_of_four_carry_on_with_what_was_public_and_new_hands():
    room = cards_room(4, target=6)
    ana, ben, cy, di = room.devices
    play_for_a_while(room)
    before = view(ana)
    leave(room, cy, di)
    assert ana.snapshot.stranded and ana.snapshot.standstill.left_out == ("Cy", "Di")
    ana.table.wish("carry on")
    room.run_for(20)
    assert ben.snapshot.standstill.would_carry_on == ("Ana",)
    assert ben.snapshot.standstill.undecided == ("Ben",)
    carry_on(room, ben, ana)
    after = view(ana)
    assert (after.scores, after.hand_sizes) == (before.scores, before.hand_sizes)
    assert len(after.hand) == len(before.hand) and after.pile == before.pile
    assert [seat.away for seat in ana.snapshot.seats] == [False, False, True, True]
    assert game_of(ana).proposal.holders == (ana.id, ben.id)
    assert finish(room).continuations == 1


def test_nothing_of_a_parent_is_signed_or_opened_once_it_is_carried_on():
    room = cards_room(4, target=6)
    ana, ben, cy, di = room.devices
    play_for_a_while(room)
    parent = game_of(ana).proposal.id
    vanish(room, cy, di)

    def signed_in_parent():
        said = (entry for entry in stored(ana) if entry.author in (ana.id, ben.id))
        kinds = Shares | SealedShares | Step | Ack | Note
        return {e.id for e in said if isinstance(e.body, kinds) and e.body.game == parent}

    before = signed_in_parent()
    carry_on(room, ana, ben)
    ana.boot()
    cy.boot()
    finish(room)
    assert signed_in_parent() == before


def test_questions_that_were_sealed_before_are_asked_after():
    room = questions_room(3, prepare=with_a_bot)
    ana, ben, cy = room.devices
    play_for_a_while(room, 10)
    stacks = ana.table.state.stacks
    vanish(room, ben, cy)
    carry_on(room, ana)
    assert ana.table.state.stacks == stacks
    asked = sum(map(len, ana.table.state.asked.values()))
    finish(room)
    assert sum(map(len, ana.table.state.asked.values())) > asked


def test_a_latecomer_becomes_a_holder():
    room = cards_room(3, target=6)
    ana, ben, cy = room.devices
    di, eli = room.arrive(), room.arrive()
    room.run_until(lambda: len(ana.snapshot.seats) == 5)
    settle(room)
    leave(room, ben, cy)
    carry_on(room, ana, di, eli)
    assert set(game_of(di).proposal.holders) == {ana.id, di.id, eli.id}
    leave(room, ana)
    finish(room)


@pytest.mark.parametrize("make", [cards_room, questions_room])
def test_whoever_returns_is_dealt_in_again_unasked(make):
    room = make(4)
    ana, ben, cy, di = room.devices
    play_for_a_while(room)
    vanish(room, cy, di)
    carry_on(room, ana, ben)
    play_for_a_while(room)
    for holders, device in enumerate((cy, di), 3):
        device.boot()
        room.run_until(lambda n=holders: all(x.snapshot.secrecy.holders == n for x in room.up), 20)
        room.run_for(3)
        settle(room)
        assert game_of(device).proposal.id == game_of(ana).proposal.id
    assert not any(seat.away for seat in di.snapshot.seats)
    if make is cards_room:
        assert len(view(di).hand) == view(ana).hand_sizes["Di"] > 0
    assert finish(room).continuations == 3


@pytest.mark.parametrize("wish", ["carry on", "end"])
def test_those_who_return_decide_if_the_others_vanish_before_dealing_them_in(wish):
    room = cards_room(4, target=6)
    ana, ben, cy, di = room.devices
    play_for_a_while(room)
    vanish(room, cy, di)
    carry_on(room, ana, ben)
    vanish(room, ben)
    cy.boot()
    di.boot()
    room.run_for(5)
    assert game_of(cy).proposal.holders == (ana.id, ben.id)
    assert not cy.snapshot.standstill.has_a_vote
    vanish(room, ana)
    for device in (cy, di):
        device.table.wish(wish)
    assert finish(room).continuations == 1 + (wish == "carry on")


def test_one_who_is_left_alone_ends_on_the_scores():
    room = cards_room(2)
    ana, ben = room.devices
    play_for_a_while(room)
    scores = view(ana).scores
    leave(room, ben)
    with pytest.raises(Refused, match="two players"):
        ana.table.wish("carry on")
    ana.move(EndNow(True))
    room.run_for(1)
    result = ana.snapshot.result
    assert result.scores == scores and result.winners
    ana.boot()
    room.run_for(1)
    assert ana.snapshot.result == result
    assert finish(room).account.finished


def test_ending_takes_all_who_are_there_and_those_who_return_get_the_result():
    room = cards_room(4)
    ana, ben, cy, di = room.devices
    play_for_a_while(room)
    vanish(room, cy, di)
    ana.move(EndNow(True))
    ben.table.wish("carry on")
    room.run_for(20)
    assert ana.snapshot.standstill.would_end == ("Ana",) and not ana.snapshot.result
    ben.move(EndNow(True))
    room.run_for(2)
    cy.boot()
    room.run_for(5)
    assert ana.snapshot.result and ana.snapshot.result == ben.snapshot.result == cy.snapshot.result


def test_a_wish_lapses_when_the_majority_returns():
    room = cards_room(4, target=5)
    ana, ben, cy, di = room.devices
    vanish(room, cy, di)
    ana.table.wish("carry on")
    room.run_for(1)
    cy.boot()
    room.run_for(3)
    vanish(room, cy)
    assert ben.snapshot.standstill.would_carry_on == ()


def test_one_who_was_only_cut_off_is_offered_the_old_seat_and_hand():
    room = cards_room(3, prepare=with_a_bot, target=6)
    ana, ben, _ = room.devices
    hand, parent = view(ana).hand, game_of(ben).proposal.id
    room.partition([ana])
    room.run_for(2)
    carry_on(room, ana)
    room.cut = set()
    room.run_for(20)
    assert ana.snapshot.other_game.is_earlier and ana.snapshot.other_game.players == ("Ben", "Cy")
    assert game_of(ben).proposal.id == parent and ben.snapshot.other_game is None
    assert ben.snapshot.seats[0].is_unreachable
    ana.table.rejoin()
    room.run_for(3)
    assert game_of(ana).proposal.id == parent and view(ana).hand == hand
    assert finish(room).continuations == 0


def test_one_who_ended_it_while_cut_off_can_still_return():
    room = cards_room(3, target=5)
    ana, ben, cy = room.devices
    room.partition([cy])
    room.run_for(2)
    cy.move(EndNow(True))
    room.run_for(2)
    assert cy.snapshot.result and not cy.snapshot.other_game
    room.cut = set()
    room.run_for(5)
    assert not (ana.snapshot.result or ben.snapshot.other_game)
    assert cy.snapshot.other_game.is_earlier
    cy.table.rejoin()
    room.run_for(2)
    assert view(cy).hand and not cy.snapshot.result
    finish(room)


def test_phones_that_vanish_in_numbers_can_be_carried_on_without():
    room = cards_room(1, phones=3, first="Cy", target=5)
    ana, ben, cy, di = room.devices
    vanish(room, cy, di)
    assert not ana.snapshot.paused and ana.snapshot.standstill.left_out == ("Cy", "Di")
    carry_on(room, ana, ben)
    assert finish(room).continuations == 1


def test_two_halves_are_two_games_that_both_verify():
    room = cards_room(4, target=5)
    ana, ben, cy, di = room.devices
    room.partition([ana, ben])
    room.run_for(2)
    carry_on(room, ana, ben)
    carry_on(room, cy, di)
    room.cut = set()
    let_bots_play(room)
    room.play_out()
    results = [device.snapshot.result for device in room.devices]
    assert results[0] == results[1] != results[2] == results[3]
    room.run_for(3)
    for device in (ana, cy):
        account = audit(room.id, CATALOGUE, ben.disk, device.id).account
        assert account.digest == device.snapshot.result.digest


def pretend_to_be_cut_off(room, cheat):
    """It hears everything, and is heard."""
    gossip = cheat.table.gossip
    gossip._measure_hops = lambda: None
    gossip._hops, gossip.reach = {}, frozenset({cheat.id})
    carry_on(room, cheat)


def test_a_minority_that_pretends_to_be_cut_off_changes_nothing_for_the_majority():
    room = cards_room(3, prepare=with_a_bot, target=5)
    ana, ben, cy = room.devices
    before, parent = (view(ben), view(cy)), game_of(ben).proposal.id
    pretend_to_be_cut_off(room, ana)
    own = game_of(ana).proposal.id
    for parent_step in (b"a" * 32, b"b" * 32):
        forge(ana, Step(own, Position(0, 99), parent_step))
    room.run_for(30)
    assert (view(ben), view(cy)) == before and ben.snapshot.other_game is None
    room.kill(ana)
    verdict = finish(room)
    assert game_of(ben).proposal.id == parent and verdict.continuations == 0


def test_a_game_that_has_gone_on_is_not_left_for_a_minority_s_in_a_pause():
    room = cards_room(3, numbered_cards(40), prepare=with_a_bot)
    ana, ben, cy = room.devices
    parent = game_of(ben).proposal.id
    pretend_to_be_cut_off(room, ana)
    ben.table.mark_away(ana.id)
    ben.auto = cy.auto = True
    room.run_until(lambda: ben.snapshot.seen > 3)
    ben.auto = False
    vanish(room, cy)
    room.run_for(60)
    assert game_of(ben).proposal.id == parent
    assert not ben.snapshot.other_game.costs_nothing


def test_a_continuation_with_other_cards_is_refused(monkeypatch):
    room = cards_room(3, prepare=with_a_bot)
    ana, ben, cy = room.devices
    parent = game_of(ben).proposal.id
    vanish(room, ben, cy)
    plan, joker = Origin.plan, Raw(face_of(card("Joker", 1000)))
    with monkeypatch.context() as patch:
        patch.setattr(Origin, "plan", lambda *given: replace(plan(*given), cards=(joker,) * 22))
        carry_on(room, ana)
    ben.boot()
    room.run_for(10)
    assert game_of(ben).proposal.id == parent and view(ben).hand
    assert "another game than ours" in ben.snapshot.warnings[0]


def test_one_who_asks_to_be_dealt_in_and_stalls_holds_the_game_up_only_briefly(monkeypatch):
    room = cards_room(4, target=5)
    ana, ben, cy, di = room.devices
    vanish(room, cy, di)
    carry_on(room, ana, ben)
    begin = Carrier._begin
    monkeypatch.setattr(Carrier, "_begin", lambda x, *a: None if x._me == cy.id else begin(x, *a))
    cy.boot()
    room.run_until(lambda: "Dealing Cy in" in ana.snapshot.paused, 10)
    ana.auto = ben.auto = True
    room.run_until(lambda: ana.snapshot.result and ben.snapshot.result, 120)
    assert sum(isinstance(entry.body, Continuation) for entry in stored(ana)) < 6


def test_surprises_are_brought_again_and_those_of_the_absent_become_blanks():
    def prepare(room):
        with_a_bot(room)
        room.devices[0].surprises = [card(f"Ana's {n}", 1) for n in range(3)]
        room.devices[1].surprises = [card(f"Ben's {n}", 1) for n in range(2)]

    room = cards_room(2, prepare=prepare)
    ana, ben = room.devices
    size = len(ana.table.state.spots)
    ana.table.restock([face_of(x) for x in [card("Written since", 1), *ana.surprises[::-1]]])
    vanish(room, ben)
    carry_on(room, ana)
    assert len(game_of(ana).proposal.surprises) == 3 and len(ana.table.state.spots) == size
    assert not any(b"Ana's" in change or b"Ben's" in change for change in ana.disk)


def test_a_laptop_carries_on_with_its_phones_and_a_sleeping_one_comes_in_later():
    room = cards_room(2, phones=3, target=5)
    ana, ben, cy, di, eli = room.devices
    room.put_to_sleep(eli)
    leave(room, ben)
    room.run_for(5)
    carry_on(room, ana, cy, di)
    room.put_to_sleep(di)
    room.run_for(5)
    room.wake(eli)
    room.run_until(lambda: eli.id in game_of(ana).proposal.holders, 20)
    last = game_of(ana).proposal
    assert di.id in last.holders and di.id not in last.dealers
    room.wake(di)
    assert finish(room).continuations == 2


def test_a_laptop_whose_phones_have_left_carries_on_with_a_bot():
    room = cards_room(1, phones=1, prepare=with_a_bot, target=5)
    leave(room, room.phones[0])
    assert finish(room).continuations == 1


def test_a_continuation_that_loses_its_majority_before_the_deal_can_still_be_ended():
    room = cards_room(4, target=5)
    ana, ben, cy, di = room.devices
    vanish(room, cy, di)
    first = game_of(ana).proposal
    ana.table.wish("carry on")
    ben.table.wish("carry on")
    room.run_until(lambda: game_of(ana).proposal is not first)
    vanish(room, ben)
    assert ana.snapshot.phase == "dealing" and ana.snapshot.standstill.can_end
    ana.table.wish("end")
    assert finish(room).account.scores.keys() == {"Ana", "Ben", "Cy", "Di"}


def test_a_replay_follows_the_chain_with_each_game_s_hands():
    room = cards_room(3, prepare=with_a_bot, target=5)
    ana, ben, cy = room.devices
    first_hand = view(ana).hand
    vanish(room, ben, cy)
    carry_on(room, ana)
    second_hand = view(ana).hand
    finish(room)
    replay = Replay(room.id, CATALOGUE, ana.disk, ana.identity)
    recalled = Replay(room.id, CATALOGUE, ana.disk, replay.recollection)
    for frames in (replay, recalled):
        assert [frames[n].sights["Ana"].view.hand for n in (0, 1)] == [first_hand, second_hand]
        assert frames[len(frames) - 1].result == ana.snapshot.result


@pytest.mark.parametrize(
    ("laptops", "phones", "words"),
    [
        (3, 0, "Ben and Cy can play on without you."),
        (2, 0, "The game stops for Ben, who can wait, or end it on the scores."),
        (1, 2, "The game stops for Ben and Cy: phones need a laptop."),
    ],
)
def test_whoever_may_leave_is_told_what_that_does(laptops, phones, words):
    assert cards_room(laptops, phones=phones).devices[0].snapshot.if_this_device_leaves == words
