"""Ben has patched his copy. He is refused and named, and the others go on."""

import msgspec
import pytest
from automerge.core import ROOT, Document, ScalarType
from msgspec.structs import replace

from p2pblank.games.all import GAMES
from p2pblank.games.cards import operations as op
from p2pblank.games.cards.moves import Play
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.contract.moves import Pass
from p2pblank.key import generation, group, shuffle, threshold
from p2pblank.library.deck import Deck
from p2pblank.runner import past
from p2pblank.table.log import admission, entries, statements
from p2pblank.table.log.plan import Plan, Seat, packed
from p2pblank.table.log.statements import Act, Position
from p2pblank.table.own import proposer
from scripts.simulation.room import Room
from sync.gossip import Changes, Have
from sync.identity import Identity
from sync.replica import change_for, key_of, record_in
from tests.support.rooms import (
    cards_room,
    forge,
    let_bots_play,
    numbered_cards,
    refusals,
    settle,
    stored,
    view,
)


def warnings(laptop):
    return " ".join(laptop.snapshot.warnings)


def assert_the_others_go_on(room):
    ana, ben, cy = room.laptops
    room.kill(ben)
    ana.move(Play(view(ana).hand[0].slot))
    settle(room)
    assert cy.snapshot.public.scores["Ana"] == 1


@pytest.mark.parametrize("cheat", ["swapped", "doubled", "dropped"])
def test_a_false_shuffle_is_refused_and_the_next_device_replaces_it(cheat, monkeypatch):
    honest, bens_seed = shuffle.shuffle, []

    def crooked(context, key, pile, seed):
        if seed not in bens_seed:
            return honest(context, key, pile, seed)
        pile = list(pile)
        planted = replace(pile[0], body=group.add(pile[0].body, group.base_times(1)))
        pile[:2] = {"swapped": [planted, pile[1]], "doubled": [pile[1]] * 2, "dropped": pile[:1]}[
            cheat
        ]
        return honest(context, key, pile, seed)

    monkeypatch.setattr(shuffle, "shuffle", crooked)
    room = Room(1, 3, auto=False)
    ana, ben, cy = room.laptops
    bens_seed.append(ben.identity.derive("shuffle"))
    room.open(CardsSettings(first="Ana", target=99), numbered_cards(18))
    room.run_until(lambda: cy.snapshot.public)
    room.kill(ben)
    settle(room)
    assert "Ben's laptop sent a false shuffle" in warnings(ana)
    ana.move(op.MoveCards("pile", "discards", "blind", 6))
    settle(room)
    seen = [*view(ana).hand, *view(cy).hand, *view(cy).discards]
    assert len({each.title for each in seen if each.title}) == 14


def test_a_false_share_is_refused_and_the_roll_is_the_same(monkeypatch):
    def roll(room):
        room.laptops[0].move(op.RollDice(sides=1000))
        room.run_until(lambda: "rolls" in room.laptops[2].snapshot.lines[-1].text)
        return room.laptops[2].snapshot.lines[-1]

    fair = roll(cards_room())
    room = cards_room()
    ben = room.laptops[1]
    game = ben.table.transcript.game
    false = threshold.Holding(game.proposal.key, 1, 12345).share(
        "roll 0", game.proposal.key.dice(0)
    )
    forge(ben, statements.Shares(game.proposal.id, (("roll 0", false),)))
    settle(room)
    room.kill(ben)
    assert roll(room) == fair
    assert "Ben's laptop sent a false share" in warnings(room.laptops[2])


def test_a_card_that_is_not_held_is_refused():
    room = cards_room(first="Ben")
    ana, ben, _ = room.laptops
    ben.move(Play(view(ana).hand[0].slot))
    settle(room)
    assert "not in your hand" in refusals(ben)[0]
    assert ana.snapshot.public.tables["Ben"] == ()


@pytest.mark.parametrize(
    ("player", "move", "offence"),
    [
        ("Ana", msgspec.msgpack.encode(Pass()), "signed a move for another player's seat"),
        ("Ben", b"\xc1 nonsense", "sent a move that cannot be read"),
        ("Ben", msgspec.msgpack.encode({"move": "hidden", "slot": 3}), "cannot be read"),
        ("Ben", b"\x82\xa1x" + b"\x91" * 100_000, "cannot be read"),
    ],
    ids=["another seat", "nonsense", "a slot as a secret move", "deep nesting"],
)
def test_a_forged_move_is_refused(player, move, offence):
    room = cards_room()
    ana, ben, _ = room.laptops
    ben.table.participant.say(Act(player, ben.snapshot.seen, move))
    settle(room)
    assert offence in warnings(ana) and "Ben" in warnings(ana)
    assert_the_others_go_on(room)


def overwriting(room):
    document = Document()
    with document.transaction() as transaction:
        key = key_of(record_in(room.laptops[0].disk[0])).hex()
        transaction.put(ROOT, key, ScalarType.Bytes, bens_chat(room))
    return document.get_last_local_change().raw_bytes


def deleting(room):
    document = Document.load(room.laptops[0].disk[0])
    with document.transaction() as transaction:
        transaction.delete(ROOT, document_key(room))
    return document.get_last_local_change().raw_bytes


def document_key(room):
    return key_of(record_in(room.laptops[0].disk[0])).hex()


def bens_chat(room, table=None):
    chat = statements.Chat(1, "Ben", "hello", 0)
    return entries.signed(table or room.id, room.laptops[1].identity, chat)


BAD_CHANGES = {
    "overwrites a key": overwriting,
    "deletes a key": deleting,
    "is damaged": lambda room: change_for(bens_chat(room))[:-3],
    "is from another game": lambda room: change_for(bens_chat(room, b"another table...")),
    "is signed as Ana": lambda room: change_for(b"\1" + room.laptops[0].id + bens_chat(room)[33:]),
    "is of a newer format": lambda room: change_for(b"\3" + bens_chat(room)[1:]),
    "is past a limit": lambda room: change_for(
        entries.signed(room.id, room.laptops[1].identity, statements.Chat(1, "Ben", "x" * 301, 0))
    ),
}


@pytest.mark.parametrize("bad", BAD_CHANGES)
def test_a_bad_change_gets_its_sender_turned_away(bad):
    room = cards_room()
    ana, ben, _ = room.laptops
    before = list(ana.disk)
    room.send(ben, ana.id, msgspec.msgpack.encode(Changes([BAD_CHANGES[bad](room)])))
    room.run_for(1)
    assert "Ben's laptop was turned away" in warnings(ana)
    assert ana.disk == before and ana.table.bars(ben.id)
    assert_the_others_go_on(room)


@pytest.mark.parametrize("with_what", ["messages", "entries"])
def test_a_flood_is_cut_off(with_what, monkeypatch):
    room = cards_room()
    ana, ben, _ = room.laptops
    monkeypatch.setattr(admission, "BURST", 200)
    for number in range(400):
        if with_what == "entries":
            ben.table.chat("Ben", f"spam {number}")
        else:
            room.send(ben, ana.id, msgspec.msgpack.encode(Have([])))
    ben.due = room.now
    room.run_for(1)
    assert f"flooded the table with {with_what}" in warnings(ana)
    assert_the_others_go_on(room)


def test_one_device_cannot_fill_the_others_disks(monkeypatch):
    room = cards_room()
    ana, ben, _ = room.laptops
    monkeypatch.setattr(admission, "MAX_BYTES_PER_DEVICE", 100_000)
    forge(ben, statements.DeckChanges(1, "", (bytes(200_000),)))
    room.run_for(1)
    assert "more than a table can hold" in warnings(ana) and len(b"".join(ana.disk)) < 100_000


def test_a_replayed_move_counts_once():
    room = cards_room()
    ana, ben, _ = room.laptops
    ana.move(op.Adjust("Ben", 5))
    settle(room)
    room.send(ben, ana.id, msgspec.msgpack.encode(Changes(list(ben.disk))))
    note = [entry for entry in stored(ben) if isinstance(entry.body, statements.Note)][-1]
    order = ana.table.transcript.game.order
    again = Position(0, len(order.final) + 1)
    forge(ana, statements.Step(order.game, again, order.last_final, (note.id,)))
    settle(room)
    assert ben.snapshot.public.scores["Ben"] == 5 and ben.snapshot.step == again.height


def test_a_scribe_that_signs_two_histories_stops_the_game_and_is_named():
    room = cards_room()
    ana, _, cy = room.laptops
    order = ana.table.transcript.game.order
    last = order.valid[order.last_final]
    forge(ana, replace(last, notes=()))
    room.run_for(1)
    assert cy.snapshot.phase == "stopped"
    assert "Ana's laptop signed two different histories" in cy.snapshot.paused
    assert cy.snapshot.sights["Cy"].moves == ()


def test_a_step_from_one_who_is_not_the_scribe_counts_for_nothing():
    room = cards_room()
    ana, ben, _ = room.laptops
    order = ben.table.transcript.game.order
    forge(ben, statements.Step(order.game, Position(0, len(order.final) + 1), order.last_final))
    room.run_for(1)
    assert "without being the scribe" in warnings(ana)
    assert_the_others_go_on(room)


def test_a_scribe_that_ignores_a_player_is_replaced(monkeypatch):
    room = cards_room()
    ana, _, cy = room.laptops
    monkeypatch.setattr(ana.table.participant.orderer, "_write", lambda term: None)
    cy.move(op.Adjust("Cy", 2))
    settle(room)
    assert ana.snapshot.public.scores["Cy"] == 2


def test_a_false_part_of_the_key_returns_to_the_lobby(monkeypatch):
    honest = generation.contribute
    room = Room(1, 3, auto=False)
    ana, ben, _ = room.laptops

    def crooked(game, identity, *sharing):
        true = honest(game, identity, *sharing)
        return replace(true, parts=(b"junk", *true.parts[1:])) if identity is ben.identity else true

    monkeypatch.setattr(generation, "contribute", crooked)
    room.open(CardsSettings(), numbered_cards(18))
    room.run_until(lambda: ana.snapshot.lobby.failure)
    assert "Ana got a false part of the table key from Ben" in ana.snapshot.lobby.failure
    ana.table.remove(ben.id, barred=True)
    ana.table.set_up(seats_wanted=2)
    room.run_until(lambda: ana.snapshot.phase == "playing")
    assert ana.snapshot.public.players == ("Ana", "Cy")


def test_nobody_signs_a_start_that_differs_from_the_lobby():
    room = Room(1, 3, auto=False)
    ana, ben, _ = room.laptops
    room.open(CardsSettings(), numbered_cards(18))
    ana.table.wants_start = False
    room.run_for(1)
    plan = ben.table.proposer.plan
    start = forge(ben, statements.Start(1, replace(plan, cards=plan.cards[1:])))
    room.run_for(5)
    assert not ana.table.transcript.proposals.all[start.id].endorsements


def test_a_damaged_deck_is_named_and_the_tables_deck_is_whole():
    room = cards_room()
    ana, ben, _ = room.laptops
    forge(ben, statements.DeckChanges(1, "Bad", (b"junk",)))
    room.run_for(1)
    assert "sent a damaged deck" in warnings(ana) and len(ana.snapshot.deck.cards) == 18


def test_nobody_chats_under_another_players_name():
    room = cards_room()
    room.laptops[1].table.chat("Ana", "I resign")
    room.run_for(1)
    assert room.laptops[2].snapshot.lines[-1].speaker == "Ben"


def test_a_huge_counter_does_not_freeze_the_lobby():
    room = Room(1, 3, auto=False)
    ana, ben, _ = room.laptops
    room.open(CardsSettings(target=7), numbered_cards(18))
    ana.table.wants_start = False
    room.run_for(1)
    plan = ben.table.proposer.plan
    forge(ben, statements.Setup(2**53 - 1, CardsSettings(target=1)))
    forge(ben, statements.Start(2**53 - 1, replace(plan, cards=plan.cards[1:])))
    room.run_for(1)
    ana.table.start()
    settle(room)
    assert view(ana).target == 7 and not warnings(ana)


def test_one_who_starts_a_game_alone_to_hold_the_whole_key_is_seen_to():
    room = Room(1, 3, auto=False)
    ana, ben, _ = room.laptops
    ben.players.append(statements.Player(1, "Sock puppet"))
    room.open(CardsSettings(), numbered_cards(30))
    ana.table.wants_start = False
    room.run_for(1)
    plan = ben.table.proposer.plan
    alone = replace(plan, seats=tuple(s for s in plan.seats if s.device == ben.id), surprises=(0,))
    game = forge(ben, statements.Start(1, alone)).id
    forge(ben, statements.Endorsement(game, generation.contribute(game, ben.identity, [ben.id], 1)))
    room.run_for(1)
    assert "began without this device. Only Ben" in warnings(ana)


def test_a_game_played_alone_afterwards_does_not_replace_the_real_one():
    room = cards_room(2, target=2)
    ana, ben = room.laptops
    let_bots_play(room)
    room.play_out()
    real = ana.snapshot.result
    seats = (Seat(ben.id, 0, "Ben"), Seat(ben.id, 1, "Ana"))
    game = forge(
        ben,
        statements.Start(
            2, Plan(seats, packed(CardsSettings()), tuple(map(packed, numbered_cards(9))), (0,))
        ),
    )
    part = generation.contribute(game.id, ben.identity, [ben.id], 1)
    endorsement = forge(ben, statements.Endorsement(game.id, part))
    forge(ben, statements.Confirmation(game.id, (endorsement.id,), ()))
    room.run_for(1)
    ana.boot()
    room.run_for(1)
    assert ana.snapshot.result == real
    assert past.verify(GAMES, room.id, ana.disk).account.digest == real.digest


def test_a_made_up_key_can_neither_borrow_a_name_nor_stop_the_game():
    room = cards_room()
    ana, ben, _ = room.laptops
    puppet = Identity(b"x" * 32)

    def write(body):
        return ben.table.admission.write(entries.signed(room.id, puppet, body))

    forge(ben, statements.Admitted(puppet.id))
    write(statements.Presence(1, 1, "Cy", ()))
    write(statements.Chat(2, "Cy", "I cheated", 99))
    seats = (Seat(puppet.id, 0, "P"), Seat(puppet.id, 1, "Q"))
    start = write(statements.Start(1, Plan(seats, CardsSettings(), (), (0,))))
    for endorsements in (), (start.id,):
        write(statements.Confirmation(start.id, endorsements, ()))
    room.run_for(2)
    assert ana.snapshot.lines[-1].speaker == "Cy (no seat)"
    assert warnings(ana).startswith("Cy (no seat)'s laptop") and ana.snapshot.phase == "playing"


@pytest.mark.parametrize("head_start", [0, 1])
def test_a_change_that_clashes_with_a_deck_leaves_everybody_with_the_same_cards(head_start):
    room = Room(1, 3, auto=False)
    ana, ben, _ = room.laptops
    for laptop in room.laptops:
        laptop.boot()
    ana.table.set_up(CardsSettings())
    room.run_for(1)
    (deck := Deck()).add(numbered_cards(5))
    squatter = Document(Document.load(deck.changes()[0]).get_changes([])[0].actor_id)
    with squatter.transaction() as transaction:
        transaction.put(ROOT, "x", ScalarType.Bytes, b"y")
    ben.table.share_deck("", [squatter.get_last_local_change().raw_bytes])
    room.run_for(head_start)
    ana.table.share_deck("Deck", deck.changes())
    room.run_for(2)
    assert len({(x.snapshot.deck.cards, warnings(x)) for x in room.laptops}) == 1
    assert "clash" in warnings(ana) and "damaged" not in warnings(ana)


def test_rival_starts_cannot_make_a_device_propose_without_end(monkeypatch):
    monkeypatch.setattr(proposer, "_BYTES_PER_PRESS", 5_000)
    room = Room(1, 2, auto=False)
    ana, ben = room.laptops
    room.open(CardsSettings(), numbered_cards(20))
    ben.table.proposer.duty = lambda reach: None
    rival = Plan((Seat(ana.id, 0, "P"), Seat(ben.id, 0, "Q")), CardsSettings(), (), (0, 0))
    for _ in range(10):
        room.run_for(0.3)
        forge(ben, statements.Start(len(ben.table.transcript.proposals.all) + 1, rival))
    starts = [e for e in stored(ana) if isinstance(e.body, statements.Start) and e.author == ana.id]
    assert 1 < len(starts) < 5
