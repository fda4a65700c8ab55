from itertools import pairwise

import msgspec
import pytest
from automerge.core import ROOT, Document

from sync.errors import Problem
from sync.gossip import Changes, Gossip, Have, Near, Want
from sync.replica import DOCUMENT, Replica, key_of
from sync.store import Store


class Node:
    def __init__(self, number, wire, path):
        self.id, self.store = bytes([number]) * 32, Store(path / f"{number}.sqlite3")
        self.replica = Replica(self.store)
        self.gossip = Gossip(
            self.id,
            self.replica,
            lambda peer, message: wire.append((self.id, peer, message)),
            lambda peer, record, change, is_pushed: self.replica.add(record, change),
        )


class Net:
    def __init__(self, size, path):
        self.wire, self.carried, self.now = [], [], 0.0
        self.nodes = [Node(number, self.wire, path) for number in range(size)]

    def link(self, one, other):
        one.gossip.linked(other.id)
        other.gossip.linked(one.id)

    def run(self, seconds=0):
        self.now += seconds
        while [node.gossip.flush(self.now) for node in self.nodes] and self.wire:
            while self.wire:
                sender, peer, message = self.wire.pop(0)
                self.carried.append(
                    msgspec.msgpack.decode(message, type=Changes | Have | Want | Near)
                )
                self.nodes[peer[0]].gossip.received(sender, message)

    def changes_carried(self):
        return sum(len(m.changes) for m in self.carried if isinstance(m, Changes))


@pytest.fixture
def mesh(tmp_path):
    net = Net(4, tmp_path)
    for at, one in enumerate(net.nodes):
        for other in net.nodes[:at]:
            net.link(one, other)
    net.run()
    return net


def test_in_a_full_mesh_a_change_is_sent_once_to_each(mesh):
    mesh.nodes[0].replica.add(b"record")
    mesh.run(5)
    assert all(key_of(b"record") in node.replica for node in mesh.nodes)
    assert mesh.changes_carried() == 3


def test_an_idle_mesh_sends_nothing(mesh):
    carried = len(mesh.carried)
    mesh.run(100)
    assert len(mesh.carried) == carried


def test_a_change_that_its_author_gave_to_one_peer_reaches_the_rest(mesh):
    author, *others = mesh.nodes
    author.replica.add(b"record")
    author.gossip.flush(0)
    del mesh.wire[1:]
    mesh.nodes[0].gossip = Gossip(author.id, author.replica, lambda *_: None, lambda *_: None)
    mesh.run()
    mesh.run(2)
    assert all(key_of(b"record") in node.replica for node in others)


def test_a_chain_relays_at_once_and_knows_who_is_in_reach(tmp_path):
    net = Net(5, tmp_path)
    first, second, *_, last = net.nodes
    for one, other in pairwise(net.nodes):
        net.link(one, other)
    net.run()
    first.replica.add(b"record")
    net.run()
    assert key_of(b"record") in last.replica and first.id in last.gossip.reach
    first.gossip.unlinked(second.id)
    second.gossip.unlinked(first.id)
    net.run()
    assert first.id not in last.gossip.reach and second.id in last.gossip.reach


def test_a_new_link_catches_up_and_the_stored_changes_are_one_automerge_document(tmp_path):
    net = Net(2, tmp_path)
    one, other = net.nodes
    for number in range(50):
        net.nodes[number % 2].replica.add(b"%d" % number)
    net.run()
    net.link(one, other)
    assert not other.gossip.heard_out
    net.run()
    assert other.gossip.heard_out
    documents = [Document.load(b"".join(node.store.changes(DOCUMENT))) for node in net.nodes]
    assert documents[0].get_heads() == documents[1].get_heads()
    assert documents[0].get(ROOT, key_of(b"7").hex())[0][1] == b"7"
    assert len(list(Replica(other.store).load())) == 50


def test_asking_again_and_again_gets_one_answer(mesh):
    one, other, *_ = mesh.nodes
    key = one.replica.add(b"record")
    mesh.run()
    for _ in range(5):
        one.gossip.received(other.id, msgspec.msgpack.encode(Want([key, key])))
        mesh.run()
    assert mesh.changes_carried() == 4


@pytest.mark.parametrize("message", [b"", b"\xc1", b"\x91" * 10_000, msgspec.msgpack.encode([9])])
def test_a_message_that_cannot_be_read_is_a_problem(mesh, message):
    with pytest.raises(Problem):
        mesh.nodes[0].gossip.received(mesh.nodes[1].id, message)


def test_an_addressed_change_goes_to_one_peer_at_once_and_to_the_rest_later(mesh):
    author, addressee, *rest = mesh.nodes
    author.gossip.address(key := author.replica.add(b"record"), addressee.id)
    mesh.run()
    assert key in addressee.replica and not any(key in node.replica for node in rest)
    mesh.run(2)
    assert all(key in node.replica for node in rest)


def test_a_change_for_a_peer_with_no_direct_link_is_relayed_at_once(mesh):
    author, addressee, *_ = mesh.nodes
    author.gossip.unlinked(addressee.id)
    addressee.gossip.unlinked(author.id)
    mesh.run()
    author.gossip.address(key := author.replica.add(b"record"), addressee.id)
    mesh.run()
    assert key in addressee.replica
