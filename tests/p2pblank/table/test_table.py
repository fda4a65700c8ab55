"""Honest laptops at one table: the lobby, moves, leaving and returning."""

import random
from contextlib import suppress

import pytest

from p2pblank.errors import Problem, Refused
from p2pblank.games.cards import operations as op
from p2pblank.games.cards.moves import Done, Play
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.contract.moves import Pass
from p2pblank.library.deck import Deck
from p2pblank.library.library import Library
from p2pblank.runner.supplier import Supplier
from p2pblank.table.jobs import Jobs
from p2pblank.table.log.statements import Confirmation, Player
from p2pblank.table.transcript import Transcript
from scripts.simulation.room import CATALOGUE, Killed, Room
from sync.store import StorageFailed
from tests.support.cards import card
from tests.support.mischief import any_move
from tests.support.rooms import (
    cards_room,
    let_bots_play,
    moves,
    numbered_cards,
    questions_room,
    refusals,
    settle,
    stored,
    view,
)


def lobby(laptops=3, cards=18, room=None):
    room = room or Room(1, laptops, auto=False)
    room.open(CardsSettings(), numbered_cards(cards))
    room.laptops[0].table.wants_start = False
    room.run_for(1)
    return room


def names(laptop):
    return [seat.name for seat in laptop.snapshot.seats]


def test_the_lobby_says_how_many_cards_are_missing():
    room = lobby(cards=10)
    assert "3 players need 3 more cards" in room.laptops[2].snapshot.lobby.lacks[0]


def test_decks_that_are_brought_merge_with_nothing_doubled():
    room = lobby()
    own = Deck()
    own.add([card("Card <0>", 1), card("Ben's own", 2)])
    room.laptops[1].table.share_deck("Ben's", own.changes())
    room.run_for(1)
    deck = room.laptops[2].snapshot.deck
    assert (len(deck.cards), deck.names) == (19, ("Deck", "Ben's"))


def test_seat_order_and_names_are_the_same_everywhere():
    room = lobby()
    ana, ben, cy = room.laptops
    cy.table.set_up(order=((cy.id, 0), (ben.id, 0), (ana.id, 0)))
    ben.table.attend("ana", [Player(0, "ana"), Player(1, "Everyone")], ready=True)
    room.run_for(1)
    assert names(ana) == names(ben) == names(cy)
    assert names(ana)[::3] == ["Cy", "Everyone 2"]
    assert sorted(name.casefold() for name in names(ana)[1:3]) == ["ana", "ana 2"]


def test_the_game_waits_until_everybody_is_ready():
    room = lobby()
    ana, ben, _ = room.laptops
    ben.table.attend("Ben", ben.players, ready=False)
    room.run_for(1)
    ana.table.start()
    room.run_for(20)
    assert ana.snapshot.lobby.lacks == ("Not ready yet: Ben.",)
    ben.table.attend("Ben", ben.players, ready=True)
    room.run_until(lambda: ana.snapshot.phase == "playing")


def test_two_who_press_start_at_once_get_one_game():
    room = lobby()
    room.delay = lambda: room.random.uniform(0, 0.5)
    for laptop in room.laptops:
        laptop.table.start()
    settle(room)
    assert len({laptop.table.transcript.game.proposal.id for laptop in room.laptops}) == 1


def test_a_removed_member_is_barred_but_one_who_was_out_of_reach_may_return():
    room = lobby()
    ana, ben, cy = room.laptops
    ana.table.remove(ben.id, barred=True)
    ana.table.remove(cy.id, barred=False)
    room.run_for(3)
    assert names(ana) == ["Ana", "Cy"]
    assert "removed" in str(cy.table.bars(ben.id))


def test_one_who_leaves_the_lobby_is_not_put_back_by_a_last_change_of_their_seats():
    room = lobby()
    ana, ben, _ = room.laptops
    ben.table.leave()
    ben.table.attend("Ben", ben.players, ready=False)
    room.run_for(1)
    assert names(ana) == ["Ana", "Cy"]


def test_a_full_table_says_so_and_offers_watching():
    room = lobby(8, cards=40)
    late = room.arrive(watching=True)
    room.run_for(1)
    with pytest.raises(Problem, match=r"full.*--watch"):
        late.table.attend("Ida", [Player(0, "Ida")], ready=True)


def test_a_start_that_one_never_confirms_gives_way_to_one_without_them():
    class Flaky(Room):
        def after_save(self, laptop, own):
            if laptop.name == "Cy" and any(isinstance(e.body, Confirmation) for e in own):
                raise Killed

    room = lobby(room=Flaky(1, 3, auto=False))
    ana, _, cy = room.laptops
    ana.table.start()
    room.run_until(lambda: ana.snapshot.lobby.failure)
    assert "Cy did not answer" in ana.snapshot.lobby.failure
    ana.table.remove(cy.id, barred=False)
    ana.table.set_up(seats_wanted=2)
    settle(room)
    cy.boot()  # with every confirmation of the first proposal, which is now dead
    room.run_until(lambda: cy.snapshot.sights and len(view(cy).hand) == 4)
    assert cy.table.transcript.game.proposal.id == ana.table.transcript.game.proposal.id


def test_a_move_is_pending_until_it_is_final_and_a_double_press_counts_once():
    room = cards_room(2)
    ana = room.laptops[0]
    for move in (op.Adjust("Ana", 1), op.Adjust("Ana", 1), Pass(), Pass()):
        ana.move(move)
    ana.step()
    assert len(ana.snapshot.sights["Ana"].pending) == 4 and view(ana).scores["Ana"] == 0
    settle(room)
    assert (view(ana).scores["Ana"], view(ana).turn, len(refusals(ana))) == (1, "Ben", 2)


def test_a_move_from_an_earlier_turn_is_refused_though_it_would_be_legal_now():
    room = cards_room(2)
    ana, ben = room.laptops
    long_ago = ana.snapshot.seen
    for laptop in (ana, ben):
        laptop.move(Pass())
        settle(room)
    ana.table.move("Ana", Play(view(ana).hand[0].slot), long_ago)
    settle(room)
    assert "moved on" in refusals(ana)[0]


def test_the_first_laptop_can_vanish_and_one_key_marks_it_away():
    room = cards_room()
    ana, ben, cy = room.laptops
    hand = view(ana).hand
    room.kill(ana)
    room.run_for(1)
    assert cy.snapshot.waiting.players == ("Ana",) and not cy.snapshot.seats[0].online
    ben.table.mark_away(ana.id)
    room.run_until(lambda: view(cy).turn == "Ben")
    ana.boot()
    room.run_until(lambda: ana.snapshot.seen > 2 and not view(cy).away)
    assert view(ana).hand == hand


def test_one_vote_does_not_mark_a_connected_player_away():
    room = cards_room()
    ana, ben, cy = room.laptops
    ben.table.mark_away(ana.id)
    settle(room)
    assert not view(cy).away
    cy.table.mark_away(ana.id)
    settle(room)
    assert view(cy).away == ("Ana",) and moves(ana) == ()
    ana.table.come_back()
    settle(room)
    assert not view(cy).away


def test_without_a_majority_the_game_pauses_and_says_who_must_return():
    room = cards_room(4)
    ana, ben, cy, _ = room.laptops
    room.partition([ana, ben])
    ana.move(Pass())
    room.run_for(60)
    assert ana.snapshot.paused == "Paused until 1 of Cy and Di can be reached."
    assert view(ben).turn == "Ana"
    room.cut = set()
    settle(room)
    assert (view(cy).turn, ana.snapshot.paused) == ("Ben", "")


def test_a_table_that_lost_its_majority_for_good_says_so():
    room = cards_room(2)
    ana, ben = room.laptops
    ben.table.leave()
    settle(room)
    room.kill(ben)
    room.run_for(1)
    assert "Ben left for good" in ana.snapshot.paused and ana.snapshot.standstill.can_end


def test_a_shuffler_that_vanishes_is_replaced():
    room = cards_room()
    _, ben, cy = room.laptops
    room.kill(ben)  # the second shuffle begins with the second holder
    cy.move(op.ShufflePile())
    settle(room)
    assert cy.snapshot.lines[-1].text == "Cy shuffles the pile."


def test_a_winning_play_stands_by_the_clocks_of_a_majority():
    room = cards_room(target=1)
    ana = room.laptops[0]
    ana.move(Play(view(ana).hand[0].slot))
    room.run_for(3)
    assert view(ana).pause
    room.run_until(lambda: ana.snapshot.others_have_it_all, 20)
    assert ana.snapshot.result.winners == ("Ana",)


def test_two_laptops_that_meet_only_through_a_third_finish_a_game():
    room = questions_room()
    ana, _, cy = room.laptops
    room.cut = {frozenset((ana.id, cy.id))}
    let_bots_play(room)
    room.play_out()
    assert ana.snapshot.result == cy.snapshot.result
    assert all(seat.online for seat in ana.snapshot.seats)


def test_with_a_full_disk_nothing_is_sent_and_nothing_is_lost(monkeypatch):
    room = cards_room(2)
    ana, ben = room.laptops
    heard = len(ben.heard)

    def full(document, changes):
        raise StorageFailed("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(ana, "append", full)
        ana.move(Pass())
        with pytest.raises(StorageFailed):
            ana.step()
        ana.is_up = False
        room.run_for(1)
        ana.is_up = True
        assert len(ben.heard) == heard
    settle(room)
    assert view(ben).turn == "Ben"


def test_the_same_entries_in_any_order_give_the_same_game():
    room = cards_room(target=3)
    let_bots_play(room)
    room.play_out()
    entries = stored(room.laptops[0])
    for seed in range(3):
        random.Random(seed).shuffle(entries)
        transcript = Transcript(room.id, CATALOGUE, Jobs())
        for entry in entries:
            transcript.add(entry)
            while transcript.advance():
                pass
        assert transcript.game.digest() == room.laptops[1].snapshot.result.digest


@pytest.mark.parametrize("seed", range(3))
def test_racing_operations_cancels_and_undos_leave_every_device_with_every_card(seed):
    room = cards_room(cards=numbered_cards(20, "text"), seed=seed, play_on=True)
    room.delay = lambda: room.random.uniform(0, 0.1)
    for _ in range(90):
        laptop = room.random.choice(room.laptops)
        with suppress(Refused):
            if move := any_move(view(laptop), moves(laptop), room.random):
                laptop.move(move)
        room.run_for(room.random.choice([0.01, 0.4]))
    room.run_for(2)
    settle(room)
    ana, ben, cy = room.laptops
    assert ana.snapshot.public == ben.snapshot.public == cy.snapshot.public
    assert ana.snapshot.seen > 25 and not ana.snapshot.warnings
    game = ana.table.transcript.game
    holdings = [laptop.table.participant.keyring._holding for laptop in (ana, ben)]
    vault, faces = game.referee.vault, set()
    for slot in game.referee.state.spots:
        shares = [holding.share("", vault.ciphers[slot]) for holding in holdings]
        faces.add(vault.face(slot, vault.key.open(vault.ciphers[slot], shares)))
    assert len(faces - {b""}) == len(game.referee.state.spots) == 20


def test_the_lobby_counts_all_that_is_on_a_card_toward_the_size_of_a_deck(monkeypatch):
    monkeypatch.setattr("p2pblank.games.cards.supplies.MAX_DECK_BYTES", 50_000)
    routine = (op.Adjust(op.ME, 1, "x" * 300),) * 24
    room = Room(1, 2, auto=False)
    room.open(CardsSettings(), [card(f"Card {n}", routine=routine) for n in range(10)])
    room.run_for(1)
    assert "too large" in room.laptops[1].snapshot.lobby.deck_trouble


def test_a_surprise_card_goes_home_with_what_it_learnt_after_an_earlier_trip(profile):
    def bring(room):
        room.laptops[0].surprises = [card(f"Surprise {n}", text="Gain 2.") for n in range(9)]

    room = cards_room(2, [], prepare=bring)
    ana, library = room.laptops[0], Library(profile)
    supplier = Supplier(ana.table, library, is_networked=True)
    for move in (Play(view(ana).hand[0].slot), op.Adjust("Ana", 2), Done(remember=True)):
        ana.move(move)
        settle(room)
        supplier.take_home()
    (kept,) = library.deck(supplier.kept_as).cards()
    assert kept.routine == (op.Adjust(op.ME, 2),)
