import asyncio
import os
import time

import pytest

from sync.code import Code
from sync.errors import Problem
from sync.guesses import Guesses
from sync.link import MAX_BACKLOG
from sync.mesh import MAX_MESSAGE, Room
from tests.support.meshes import all_linked, new_room, other_words, until


async def table(member, size):
    host, *guests = members = [member() for _ in range(size)]
    await host.mesh.open(new_room())
    await asyncio.gather(*(g.mesh.join(host.mesh.room.code, host.mesh.address) for g in guests))
    await all_linked(*members)
    return members


async def test_a_code_alone_finds_the_room_and_links_everybody(member):
    host, ben, cy = member(), member(), member()
    await host.mesh.open(new_room())
    for guest in (ben, cy):
        assert await guest.mesh.join(host.mesh.room.code) == host.mesh.room
        assert guest.events == []
    await all_linked(host, ben, cy)


async def test_joining_by_address_makes_a_full_mesh_with_no_link_replaced(member, no_multicast):
    members = await table(member, 6)
    for each in members:
        for peer in each.peers:
            each.mesh.send(peer, b"hello")
    await until(lambda: all(len(each.inbox) == 5 for each in members))
    assert all(each.events == ["linked"] * 5 for each in members)


async def test_messages_arrive_whole_and_in_order_even_when_the_sender_closes(
    member, no_multicast, monkeypatch
):
    monkeypatch.setattr("sync.mesh._FAREWELL_SECONDS", 60)  # 16 MiB is slow on a busy machine
    monkeypatch.setattr("sync.link._TICKS_UNTIL_DEAD", 120)
    ana, ben = await table(member, 2)
    messages = [os.urandom(size) for size in (0, 1, 65_517, 65_518, 65_519, MAX_MESSAGE, 7)]
    for message in messages:
        ana.mesh.send(ben.id, message)
    await ana.mesh.close()
    await until(lambda: not ben.peers)
    assert ben.inbox == messages


async def test_a_member_returns_at_another_address_without_the_code(member, no_multicast):
    ana, ben = await table(member, 2)
    stored = ben.mesh.peer_addresses
    await ben.mesh.close()
    await until(lambda: not ana.peers)
    again = member(ben.identity)
    again.known.add(ana.id)
    await again.mesh.open(Room(ben.mesh.room.id, other_words(ben.mesh.room.code)), stored)
    await all_linked(ana, again)


async def test_a_hidden_room_is_still_found_by_its_members(member):
    ana, ben, room = member(), member(), new_room()
    for each in (ana, ben):
        each.mesh.advertise(None)
        await each.mesh.open(room)
    await all_linked(ana, ben)


async def test_a_barred_device_is_told_why_on_joining_and_on_redialling(member, no_multicast):
    ana, ben = await table(member, 2)
    cy = member()
    ana.barred = {ben.id: Problem("You were removed."), cy.id: Problem("Full.", "Watch instead.")}
    with pytest.raises(Problem, match=r"Full\. Watch instead\."):
        await cy.mesh.join(ana.mesh.room.code, ana.mesh.address)
    ana.mesh.send(ben.id, b"goodbye")
    ana.mesh.drop(ben.id)
    await until(lambda: ben.mesh.trouble == "You were removed.")
    assert ben.inbox == [b"goodbye"]
    assert not ana.peers


async def test_a_dropped_link_comes_back(member, no_multicast):
    ana, ben = await table(member, 2)
    ana.mesh.drop(ben.id)
    await until(lambda: ana.events == ben.events == ["linked", "unlinked", "linked"])


async def test_a_link_that_falls_too_far_behind_is_dropped(member, no_multicast):
    ana, ben = await table(member, 2)
    for _ in range(MAX_BACKLOG // MAX_MESSAGE + 2):
        ana.mesh.send(ben.id, bytes(MAX_MESSAGE))
    await until(lambda: "unlinked" in ana.events)
    assert not ben.inbox


async def test_our_own_stall_is_not_held_against_a_peer(member, no_multicast, monkeypatch):
    monkeypatch.setattr("sync.mesh.TICK_SECONDS", 0.02)
    ana, ben = await table(member, 2)
    for number in range(1, 4):
        time.sleep(0.3)  # stalls the loop for twice as long as a silent peer is given
        ana.mesh.send(ben.id, b"still here")
        await until(lambda number=number: len(ben.inbox) == number)
    assert ana.events == ben.events == ["linked"]


async def test_a_rematch_reuses_the_port_and_costs_no_guesses(member, no_multicast, monkeypatch):
    monkeypatch.setattr(Guesses, "count_wrong", lambda _: pytest.fail("a guess was spent"))
    old = await table(member, 3)
    rematch, new = new_room(old[0].mesh.room.code), []
    for each in old:
        await each.mesh.close()
        new.append(member(each.identity, port=each.mesh.port))
        await new[-1].mesh.open(rematch, each.mesh.peer_addresses)
        await all_linked(*new)
        await all_linked(*old[len(new) :])


async def test_a_wrong_code_is_said_to_be_and_can_be_typed_again(member, no_multicast):
    ana, ben, room = member(), member(), new_room()
    await ana.mesh.open(room)
    with pytest.raises(Problem, match="not right"):
        await ben.mesh.join(other_words(room.code), ana.mesh.address)
    assert ana.events == []
    await ben.mesh.join(room.code, ana.mesh.address)
    await all_linked(ana, ben)


async def test_two_rooms_with_one_number_are_told_apart_by_address(member):
    ours, theirs, ben, room = member(), member(), member(), new_room()
    await ours.mesh.open(room)
    await theirs.mesh.open(new_room(other_words(room.code)))
    try:
        await ben.mesh.join(room.code)
    except Problem as problem:
        assert ours.mesh.address in problem.next_step
        await ben.mesh.join(room.code, ours.mesh.address)
    await all_linked(ours, ben)
    assert theirs.events == []


async def test_each_way_of_failing_to_join_names_its_cause(member, no_multicast, monkeypatch):
    monkeypatch.setattr("sync.joining.SEARCH_SECONDS", 0.05)
    ana, code = member(), Code.parse("42-otter-lamp")
    await ana.mesh.open(new_room(code))
    there = ana.mesh.address
    for guest, typed, address, cause in (
        (member(), code, None, "No table numbered 42"),
        (member(), code, "kitchen", "not an address"),
        (member(), Code.parse("43-otter-lamp"), there, "begins with 42"),
        (member(purpose="decks"), code, there, "not offering a library"),
        (member(ana.identity), code, there, "same profile"),
        (member(port=ana.mesh.port), code, there, "another program is using it"),
    ):
        with pytest.raises(Problem, match=cause) as raised:
            await guest.mesh.join(typed, address)
        assert raised.value.next_step
    await ana.mesh.close()
    with pytest.raises(Problem, match="Nothing is open"):
        await member().mesh.join(code, there)


async def test_links_work_though_mdns_will_not_start(member, monkeypatch):
    def taken(*_, **__):
        raise OSError("Address already in use")

    monkeypatch.setattr("zeroconf.asyncio.AsyncZeroconf", taken)
    ana, _ = await table(member, 2)
    await until(lambda: "mDNS would not start" in ana.mesh.trouble)
