"""An attacker gets everything that some laptops ever received or stored, and their keys."""

from itertools import combinations

import msgspec
import pytest

from p2pblank.games.cards import operations as op
from p2pblank.games.cards.moves import CloseLook, Consent, Pick, Play
from p2pblank.games.contract.moves import EndNow
from p2pblank.games.questions.question import Question
from p2pblank.key import envelope
from p2pblank.table.log import entries
from p2pblank.table.log.statements import SealedShares, ShareList, Shares
from p2pblank.table.secrets.vault import card_subject
from sync.gossip import Changes, Have, Near, Want
from sync.hashing import digest
from sync.replica import record_in
from tests.support.cards import card
from tests.support.rooms import (
    cards_room,
    let_bots_play,
    questions_room,
    refusals,
    settle,
    stored,
    view,
)


def all_entries(laptop):
    messages = (msgspec.msgpack.decode(m, type=Changes | Have | Want | Near) for m in laptop.heard)
    changes = {change for message in messages for change in getattr(message, "changes", ())}
    return stored(laptop) + [entries.read(record_in(change)) for change in changes]


def all_bytes(laptop):
    return b"".join(laptop.disk + laptop.heard)


def readable(*laptops):
    """The slots whose faces they can work out, trying every set of shares that they can get."""
    game = laptops[0].table.transcript.game
    proposal, vault = game.proposal, game.referee.vault
    shares = []
    for laptop in laptops:
        for body in (entry.body for entry in all_entries(laptop)):
            if isinstance(body, Shares):
                shares += body.shares
            elif isinstance(body, SealedShares) and (clear := laptop.identity.unseal(body.sealed)):
                shares += msgspec.msgpack.decode(clear, type=ShareList)
    holdings = [proposal.holding(x.identity) for x in laptops if x.id in proposal.holders]
    opened = set()
    for slot in range(len(proposal.plan.cards) + len(proposal.surprises), len(vault.ciphers)):
        subject, cipher = card_subject(slot), vault.ciphers[slot]
        held = {share.holder: share for about, share in shares if about == subject}
        held |= {holding.holder: holding.share(subject, cipher) for holding in holdings}
        tries = (
            some for size in range(1, len(held) + 1) for some in combinations(held.values(), size)
        )
        if any(vault.face(slot, vault.key.open(cipher, some)) for some in tries):
            opened.add(slot)
    return opened


def hand(laptop):
    return {each.slot for each in view(laptop).hand}


def state(room):
    return room.laptops[0].table.transcript.game.referee.state


@pytest.mark.parametrize(("laptops", "minority"), [(2, 1), (3, 1), (5, 2)])
def test_a_minority_opens_only_its_own_hands_and_a_majority_opens_everything(laptops, minority):
    room = cards_room(laptops)
    for laptop in room.laptops:
        laptop.move(Play(min(hand(laptop))))
        settle(room)
    public, few = set(state(room).faces), room.laptops[:minority]
    assert len(public) == laptops
    assert readable(*few) == public.union(*map(hand, few))
    assert readable(*room.laptops[: minority + 1]) == set(state(room).spots)


def test_a_spectator_and_a_latecomer_open_no_more_than_their_due():
    room = cards_room()
    spectator, latecomer = room.arrive(watching=True), room.arrive()
    room.run_until(lambda: latecomer.snapshot.sights and len(hand(latecomer)) == 4)
    assert readable(spectator) == set()
    assert readable(latecomer) == hand(latecomer)


def test_a_look_opens_a_hand_to_that_one_player_only_even_with_its_holder_gone():
    room = cards_room(5)
    ana, ben, cy, di, _ = room.laptops
    bens = hand(ben)
    room.kill(ben)
    ana.table.mark_away(ben.id)
    settle(room)
    ana.move(op.Show("hand:Ben", "Ana"))
    settle(room)
    assert readable(ana) == hand(ana), "not before the others agree"
    for laptop in (cy, di):
        laptop.move(Consent(True))
    settle(room)
    assert {each.slot for each in view(ana).looks[0].cards} == bens
    assert (readable(ana), readable(cy)) == (hand(ana) | bens, hand(cy))


def test_after_a_search_the_searcher_can_read_none_of_the_pile():
    room = cards_room()
    ana, ben, _ = room.laptops
    for laptop, move in ((ana, op.Show("pile", "Ana")), (ben, Consent(True))):
        laptop.move(move)
        settle(room)
    assert readable(ana) >= set(state(room).at("pile"))
    ana.move(CloseLook())
    settle(room)
    assert readable(ana).isdisjoint(state(room).at("pile"))


def test_a_play_that_is_refused_shows_nobody_the_card():
    room = cards_room()
    ana, ben, _ = room.laptops
    ben.move(Play(min(hand(ben))))
    settle(room)
    assert "Ana's turn" in refusals(ben)[0]
    assert readable(ana) == hand(ana)


def test_a_secret_pick_opens_only_when_all_have_picked():
    room = cards_room()
    ana, ben, cy = room.laptops
    ana.move(op.AskToPick(op.EVERYONE, "word"))
    settle(room)
    for laptop in (ana, ben):
        laptop.move(Pick(text=f"scissors of {laptop.name}"))
    settle(room)
    assert b"scissors" not in all_bytes(cy) and readable(cy) == hand(cy)
    room.kill(ben)
    cy.move(Pick(text="rock"))
    settle(room)
    assert "Ben picks scissors of Ben." in [line.text for line in cy.snapshot.lines]


def test_a_surprise_is_read_by_whoever_draws_it_and_by_nobody_else():
    def bring(room):
        room.laptops[2].surprises = [card(f"Ambush {n}", 1) for n in range(13)]

    room = cards_room(cards=[], prepare=bring)
    ana, ben, cy = room.laptops
    room.kill(cy)
    ana.move(op.MoveCards("pile", "hand:Ana", "blind"))
    settle(room)
    assert [each.title[:6] for each in view(ana).hand] == ["Ambush"] * 5
    assert b"Ambush" not in all_bytes(ben) and readable(ben) == hand(ben)


def test_unasked_questions_stay_sealed_after_the_game():
    def write(room):
        for x in room.laptops:
            x.questions = [
                Question(question=f"<{x.name} asks {n}>" + "?" * n, answer=f"<{x.name} knows {n}>")
                for n in range(40)
            ]

    room = questions_room(prepare=write)
    let_bots_play(room)
    room.run_until(lambda: len(state(room).asked["Ben"]) == 3)
    ana, ben, _ = room.laptops
    for laptop in (ana, ben):
        laptop.auto = False
        laptop.move(EndNow())
    room.play_out()
    unasked, game = state(room).stacks["Ben"], ana.table.transcript.game.proposal.id
    assert unasked and state(room).asked["Ben"]
    assert len({sealed.size for sealed in unasked}) == 1, "one size class"
    assert b"<Ben asks" not in all_bytes(ana) and b"<Ben knows" not in all_bytes(ana)
    moves = [
        msgspec.msgpack.decode(e.body.said.move)
        for e in stored(ana)
        if hasattr(getattr(e.body, "said", None), "move")
    ]
    released = [move["key"] for move in moves if "key" in move]

    def opened_with_the_keys_of(laptop):
        seed = laptop.identity.derive("game", game)
        return [
            text
            for sealed in unasked
            for half in ("question", "answer")
            for key in (*released, digest(f"{half} key", sealed.tag, key=seed))
            if (text := envelope.unseal(key, getattr(sealed, half)))
        ]

    assert opened_with_the_keys_of(ana) == []
    assert len(opened_with_the_keys_of(ben)) == 2 * len(unasked)


def test_no_laptop_has_enough_shares_to_foresee_the_next_roll():
    room = questions_room()
    let_bots_play(room)
    room.run_until(lambda: room.laptops[0].snapshot.seen > 30)
    for laptop in room.laptops:
        laptop.auto = False
    settle(room)
    referee = room.laptops[0].table.transcript.game.referee
    published = {
        s for e in stored(room.laptops[0]) if isinstance(e.body, Shares) for s, _ in e.body.shares
    }
    assert published == set(referee.vault.points), "only of rolls that have been made"


def test_no_repr_holds_a_card():
    room = cards_room()
    ana = room.laptops[0]
    part = ana.table.participant
    things = (ana.snapshot, ana.snapshot.sights, view(ana), part.keyring.secrets, ana.identity)
    assert view(ana).hand[0].title not in repr(things)
