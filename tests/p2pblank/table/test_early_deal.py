"""The key and the shuffle are made in the lobby, and the cards are bound to them at Start."""

from collections import Counter

from msgspec.structs import replace

from p2pblank.games.all import GAMES
from p2pblank.games.cards import operations as op
from p2pblank.games.cards.moves import Consent
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.cards.state import face_of
from p2pblank.key import group, hiding, shuffle
from p2pblank.library.deck import Deck
from p2pblank.runner import past
from p2pblank.table.log.statements import (
    Confirmation,
    EarlyMix,
    Endorsement,
    Mix,
    Note,
    Prepare,
    Prepared,
    SealedShares,
    Shares,
    Start,
)
from p2pblank.table.own import dealing, preparer
from p2pblank.table.own.orderer import Orderer
from scripts.simulation.room import Room
from scripts.simulation.witness import Witness
from tests.support.cards import card
from tests.support.rooms import forge, moves, numbered_cards, settle, stored, view

CARDS = 18


def lobby(laptops=3, *, phones=0, surprises=0, seconds=6):
    room = Room(1, laptops, phones=phones, auto=False)
    witness = Witness(room.id)
    room.after_save = lambda device, own: witness.saved(device.disk)
    room.laptops[-1].surprises = [card(f"Boo <{n}>", 1) for n in range(surprises)]
    room.open(CardsSettings(first="Ana", target=999), numbered_cards(CARDS), starts=False)
    room.run_for(seconds)
    return room


def with_cheat(**how):
    """The witness would object to the cheat being named."""
    room = lobby(**how, seconds=0)
    room.after_save = lambda device, own: None
    return room


def start(room):
    room.laptops[0].table.start()
    settle(room)
    return room.laptops[0].table.transcript.game.proposal


def said(room, kind):
    entries = stored(room.laptops[0])
    return [e for e in entries if isinstance(getattr(e.body, "said", e.body), kind)]


def passes_after_start(room):
    return [e for e in stored(room.laptops[0]) if isinstance(e.body, Note) and e in said(room, Mix)]


def write(laptop, cards):
    (deck := Deck()).add(cards)
    laptop.table.share_deck("", deck.changes())


def titles_in_play(room):
    ana = room.laptops[0]
    ana.move(op.MoveCards("pile", "discards", "blind", view(ana).pile))
    settle(room)
    for device in room.up:
        if Consent(True) in moves(device):
            device.move(Consent(True))
    settle(room)
    held = [each for device in room.up if device.players for each in view(device).hand]
    return Counter(each.title for each in (*held, *view(ana).discards))


def titles(cards):
    return Counter(each.title for each in cards)


def test_start_finds_the_pile_shuffled_and_every_card_is_in_it_once():
    room = lobby()
    assert len(said(room, EarlyMix)) == 2 and not said(room, Shares | SealedShares)
    assert len(start(room).early_passes) == 2 and not passes_after_start(room)
    assert titles_in_play(room) == titles(numbered_cards(CARDS))
    verdict = past.verify(GAMES, room.id, room.laptops[1].disk)
    assert verdict.account.steps == room.laptops[0].snapshot.step and not verdict.refused


def test_cards_and_surprises_written_after_the_shuffle_are_dealt_from_it():
    room = lobby(surprises=2)
    _, ben, cy = room.laptops
    later = [card(f"Late <{n}>", 1) for n in range(5)]
    cy.surprises.append(card("Boo <late>", 1))
    cy.table.restock([*map(face_of, cy.surprises)])
    write(ben, later)
    room.run_for(1)
    start(room)
    assert len(said(room, Prepare)) == 1 and not passes_after_start(room)
    assert b"Boo <" not in b"".join(ben.disk)
    assert titles_in_play(room) == titles([*numbered_cards(CARDS), *later, *cy.surprises])


def test_an_author_cannot_tell_where_a_surprise_lies():
    room = lobby(surprises=3)
    proposal, cy = start(room), room.laptops[2]
    vault = cy.table.transcript.game.referee.vault
    own = [*proposal.confirmations[cy.id].surprises, *proposal.preparation.surprises]
    in_play = {vault.ciphers[slot].mask for slot in cy.table.state.spots}
    assert len(in_play) == CARDS + 3 and in_play.isdisjoint(each.cipher.mask for each in own)
    assert {link.author for link in proposal.early_passes} - {cy.id}


def test_an_author_with_too_few_blinds_left_costs_one_ordinary_shuffle(monkeypatch):
    monkeypatch.setattr(preparer, "_blinds", lambda surprises, margin: surprises)
    room = lobby(surprises=8)
    assert start(room).early_passes and len(passes_after_start(room)) == 2
    assert titles_in_play(room) == titles([*numbered_cards(CARDS), *room.laptops[2].surprises])


def test_an_immediate_start_prepares_nothing():
    room = lobby(seconds=1)
    assert start(room).preparation is None
    room.run_for(10)
    assert not said(room, Prepare)


def test_a_half_made_shuffle_is_finished_in_the_game_even_without_the_one_who_was_next():
    room = lobby(seconds=0)
    ana, ben, _ = room.laptops
    room.run_until(lambda: said(room, EarlyMix))
    ana.table.start()
    ben.table.proposer.early_duty = lambda now, reach: None
    room.run_until(lambda: ana.table.has_begun)
    room.kill(ben)
    settle(room)
    assert len(ana.table.transcript.game.proposal.early_passes) == 1
    assert view(ana).hand and [e.author for e in passes_after_start(room)][-1] != ana.id


def test_a_change_of_devices_begins_again_but_not_for_each_arrival_or_card():
    room = lobby(2)
    for number in range(3):
        room.arrive()
        write(room.laptops[0], [card(f"Late <{number}>", 1), card(f"Later <{number}>", 1)])
        room.run_for(2)
    assert len(said(room, Prepare)) == 1
    room.run_for(6)
    for number in range(10):
        write(room.laptops[1], [card(f"Last <{number}>", 1)])
        room.run_for(2)
    proposal = start(room)
    assert len(said(room, Prepare)) == 2 and len(proposal.key.holders) == 5
    assert len(proposal.early_passes) == 3 and not passes_after_start(room)


def test_one_who_has_left_holds_no_share_of_the_game_that_starts():
    room = lobby()
    ana, _, cy = room.laptops
    ana.table.remove(cy.id, barred=True)
    ana.table.set_up(seats_wanted=2)
    room.kill(cy)
    assert start(room).preparation is None


def test_a_new_order_of_seats_keeps_the_shuffle():
    room = lobby()
    room.laptops[0].table.set_up(order=tuple((x.id, 0) for x in reversed(room.laptops)))
    room.run_for(1)
    assert start(room).early_passes and titles_in_play(room) == titles(numbered_cards(CARDS))


def test_phones_leave_the_shuffle_to_the_laptops_and_do_little_where_one_is_needed(monkeypatch):
    room = lobby(2, phones=2)
    assert {e.author for e in said(room, EarlyMix)} == {x.id for x in room.laptops}

    monkeypatch.setattr(preparer, "MAX_ON_A_PHONE", 1)
    room = lobby(1, phones=1, seconds=0)
    ana, phone = room.devices
    phone.table.attend(phone.name, phone.players, ready=False)
    room.run_for(6)
    assert [e.author for e in said(room, EarlyMix)] == [ana.id]
    phone.table.attend(phone.name, phone.players, ready=True)
    room.run_for(1)
    write(ana, [card(f"Late <{n}>", 1) for n in range(20)])
    room.run_for(10)
    assert [e.author for e in said(room, EarlyMix)] == [ana.id, phone.id, ana.id]
    assert len(start(room).early_passes) == 1 and view(phone).hand


def test_a_false_pass_in_the_lobby_is_refused_by_the_game_and_by_the_audit(monkeypatch):
    room, honest = with_cheat(), shuffle.shuffle
    ana, ben, _ = room.laptops

    def crooked(context, key, pile, seed):
        is_bens = seed == ben.identity.derive("shuffle")
        return honest(context, key, [pile[1], *pile[1:]] if is_bens else pile, seed)

    monkeypatch.setattr(shuffle, "shuffle", crooked)
    room.run_for(6)
    offer = ana.table.proposer._preparer.offer_for(ana.table.proposer.plan, ana.table.gossip.reach)
    named = replace(offer, passes=tuple(entry.id for entry in said(room, EarlyMix)[:2]))
    forge(ben, Start(1, ana.table.proposer.plan, (), named))
    room.run_until(lambda: ana.snapshot.public)
    room.kill(ben)
    settle(room)
    assert past.verify(GAMES, room.id, ana.disk).refused == ("Ben sent a false shuffle.",)
    assert max(titles_in_play(room).values()) == 1


def test_blinds_that_copy_an_open_placeholder_cost_nobody_a_card(monkeypatch):
    room, honest = with_cheat(surprises=1), hiding.hide
    ben = room.laptops[1]

    def crooked(key, author, purpose, secret):
        if author is not ben.identity:
            return honest(key, author, purpose, secret)
        copied = group.hash_to_point("placeholder", key.game, group.index_bytes(0))
        with monkeypatch.context() as patched:
            numbers = iter([1, group.hash_to_number(purpose), 7])
            real = group.base_times
            patched.setattr(group, "secret_numbers", lambda *_: numbers)
            patched.setattr(group, "base_times", lambda n: copied if n == 1 else real(n))
            return honest(key, author, purpose, secret)

    monkeypatch.setattr(hiding, "hide", crooked)
    room.run_for(6)
    assert start(room).early_passes and passes_after_start(room)
    assert titles_in_play(room) == titles([*numbered_cards(CARDS), *room.laptops[2].surprises])


def test_no_second_game_is_dealt_from_a_pile_that_a_first_may_have_shown():
    room = with_cheat()
    ana, ben, cy = room.laptops
    room.run_for(6)
    answer = ben.table.proposer.duty
    ben.table.proposer.duty = lambda reach: (
        None if isinstance(duty := answer(reach), Confirmation) else duty
    )
    ana.table.start()
    room.run_for(1)
    (first,) = said(room, Start)
    again = forge(ben, replace(first.body, number=2))
    ben.table.proposer.duty = answer
    settle(room)
    assert first.body.prepared and cy.table.transcript.game.proposal.id != again.id
    assert again.id not in {entry.body.game for entry in said(room, Endorsement)}


def test_a_start_cannot_borrow_a_key_that_fewer_devices_can_use():
    room = with_cheat()
    ana, ben, _ = room.laptops
    room.run_for(1)
    blinds = dict.fromkeys((x.id for x in room.laptops), 0)
    weak = forge(ben, Prepare(1, blinds, (ben.id,), 1, CARDS + 4))
    making = ben.table.transcript.proposals.preparations[weak.id]
    forge(ben, dealing.endorsement(making, ben.identity))
    forge(ben, dealing.confirmation(making, ben.identity, ()))
    forge(ben, Start(1, ana.table.proposer.plan, (), Prepared(weak.id, ())))
    room.run_for(2)
    assert not ana.table.has_begun and "cannot be played" in " ".join(ana.snapshot.warnings)


def test_no_share_is_released_until_the_first_step_is_final(monkeypatch):
    room = lobby()
    with monkeypatch.context() as patched:
        patched.setattr(Orderer, "_acknowledge", lambda *_: None)
        room.laptops[0].table.start()
        room.run_for(2)
        assert all(laptop.table.transcript.game.referee.awaited() for laptop in room.laptops)
        assert not said(room, Shares | SealedShares)
    settle(room)
    assert view(room.laptops[0]).hand
