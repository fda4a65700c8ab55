"""The turn log alone, over a network that delays, reorders and loses, with restarts."""

import heapq
import random
from itertools import count

import msgspec
import pytest

from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.offences import Offences
from p2pblank.table.log.statements import Ack, Back, JoinTerm, Note, Position, Step
from p2pblank.table.order.order import Order
from p2pblank.table.own.orderer import Orderer
from sync.hashing import digest

GAME = bytes(32)


def entry(author, body):
    return LogEntry(digest("test", author, msgspec.msgpack.encode(body)), author, body)


class Device:
    def __init__(self, id, holders, orderer):
        self.id, self.holders, self.disk, self._orderer = id, holders, {}, orderer
        self.restart()

    def restart(self):
        self.offences = Offences()
        self.order = Order(GAME, self.holders, self.offences)
        self.orderer = self._orderer(self.order, self.id)
        for known in self.disk.values():
            self.order.add(known)
        self.notes = [note.id for step in self.order.advance() for note in step]

    def learn(self, new):
        if new.id not in self.disk:
            self.disk[new.id] = new
            self.order.add(new)
            self.notes += [note.id for step in self.order.advance() for note in step]


def simulate(seed, orderer=Orderer):
    rng = random.Random(seed)
    holders = [bytes([n]) * 32 for n in range(2 + seed % 7)]
    devices = [Device(id, holders, orderer) for id in holders]
    wire, tie, written, agreed = [], count(), [], []
    side = dict.fromkeys(holders, 0)

    def send(sender, new, now, loss):
        for other in devices:
            if (
                side[other.id] == side[sender.id]
                and new.id not in other.disk
                and rng.random() >= loss
            ):
                delay = rng.choice([0.1, 0.1, 0.5, 5]) * rng.random() if loss else 0
                heapq.heappush(wire, (now + delay, next(tie), other, new))

    for tick in range(1200):
        now, is_stormy = tick / 4, tick < 240
        loss = 0.2 if is_stormy else 0
        if tick % 24 == 0:
            side = {id: rng.randrange(2) * (is_stormy and rng.random() < 0.6) for id in holders}
        if is_stormy and rng.random() < 0.05:
            rng.choice(devices).restart()
        if is_stormy and rng.random() < 0.2:
            author = rng.choice(devices)
            written.append(note := entry(author.id, Note(GAME, tick, Back())))
            author.learn(note)
            send(author, note, now, loss)
        while wire and wire[0][0] <= now:
            _, _, receiver, new = heapq.heappop(wire)
            receiver.learn(new)
        for device in devices:
            while body := device.orderer.duty(now, holders):
                device.learn(new := entry(device.id, body))
                send(device, new, now, loss)
            if rng.random() < 0.03:  # catching up, as gossip does
                for known in list(device.disk.values()):
                    send(device, known, now, loss)
            shared = min(len(agreed), len(device.order.final))
            assert device.order.final[:shared] == agreed[:shared], "a final step was revised"
            agreed += device.order.final[shared:]
            assert not (device.offences.fraud or device.offences.by_device), "honest, and named"
        if not is_stormy and all(len(device.notes) == len(written) for device in devices):
            break
    assert all(device.notes == devices[0].notes for device in devices)
    assert sorted(devices[0].notes) == sorted(note.id for note in written)
    return max(devices[0].order.joins)


@pytest.mark.parametrize("seed", range(42))
def test_no_final_step_is_revised_and_all_end_in_agreement(seed):
    assert simulate(seed) > 0, "the scribe never changed, so this seed shows little"


def test_the_simulation_catches_a_scribe_that_forgets_what_was_acknowledged():
    class Forgetful(Orderer):
        def _join(self, term):
            return JoinTerm(GAME, term)

    with pytest.raises(AssertionError, match=r"revised|named"):
        simulate(1, Forgetful)


ANA, BEN, CY = HOLDERS = [bytes([n]) * 32 for n in range(3)]
FIRST = entry(ANA, Step(GAME, Position(0, 1), None))


def after(*entries):
    device = Device(CY, HOLDERS, Orderer)
    for each in entries:
        device.learn(each)
    return device


def test_a_step_is_final_with_a_majority_in_its_own_term_and_no_sooner():
    assert after(FIRST).order.final == []
    assert after(FIRST, entry(BEN, Ack(GAME, Position(1, 1), FIRST.id))).order.final == []
    assert after(FIRST, entry(b"x" * 32, Ack(GAME, Position(0, 1), FIRST.id))).order.final == []
    assert after(FIRST, entry(BEN, Ack(GAME, Position(0, 1), FIRST.id))).order.final == [FIRST.id]


@pytest.mark.parametrize("order", [1, -1])
def test_a_join_that_cites_less_than_was_acknowledged_stops_the_game(order):
    entries = [
        FIRST,
        entry(BEN, Ack(GAME, Position(0, 1), FIRST.id)),
        entry(BEN, JoinTerm(GAME, 1)),
    ]
    assert after(*entries[::order]).offences.fraud == (
        BEN,
        "denied a step that it had acknowledged",
    )


def test_a_term_cannot_be_opened_below_the_highest_step_cited():
    joins = [entry(ANA, JoinTerm(GAME, 1, Position(0, 1), FIRST.id)), entry(CY, JoinTerm(GAME, 1))]
    opening = entry(BEN, Step(GAME, Position(1, 1), None, joins=tuple(join.id for join in joins)))
    device = after(FIRST, *joins, opening)
    assert opening.id not in device.order.valid and BEN in device.offences.by_device


def test_one_device_cannot_drag_the_others_to_a_far_term():
    device = after(entry(CY, JoinTerm(GAME, 0)), entry(BEN, JoinTerm(GAME, 10**9)))
    assert device.orderer.duty(0, HOLDERS) is None
