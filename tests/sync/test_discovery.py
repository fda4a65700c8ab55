import pytest

from sync.addresses import LOOPBACK
from sync.discovery import RoomFinder
from sync.mdns import Advert, Mdns
from tests.support.meshes import new_room, until


@pytest.fixture
async def listed(monkeypatch):
    """What a finder last reported of a room."""
    monkeypatch.setattr("sync.discovery._PROBE_SECONDS", 0.05)
    reports = [[]]
    finder = RoomFinder("table", LOOPBACK, reports.append)
    await finder.start()
    yield lambda room: [found for found in reports[-1] if found.room_id == room.id]
    await finder.close()


async def test_a_room_is_listed_once_with_its_latest_details_until_it_is_hidden(member, listed):
    ana, ben, decks, room = member(), member(), member(purpose="decks"), new_room()
    for each in (decks, ana, ben):
        await each.mesh.open(room)
    both = {ana.mesh.address, ben.mesh.address}
    await until(lambda: [set(found.addresses) for found in listed(room)] == [both])
    assert listed(room)[0].public == room.code.public

    ana.mesh.advertise({"name": "é" * 999, "seats": "2=two", "room": ""})
    details = {"name": "é" * 60, "seats": "2=two", "room": ""}
    await until(lambda: [found.details for found in listed(room)] == [details])

    for each in (ana, ben):
        each.mesh.advertise(None)
    await until(lambda: not listed(room))


async def test_a_room_that_is_advertised_but_no_longer_answers_is_dropped(member, listed):
    ana, room = member(), new_room()
    ana.mesh.advertise(None)
    await ana.mesh.open(room)
    outlives_her = Mdns("table", LOOPBACK, lambda _: None)
    outlives_her.advertise(Advert(room.id, room.code.public, {}, ana.mesh.port))
    outlives_her.start()
    try:
        await until(lambda: listed(room))
        await ana.mesh.close()
        await until(lambda: not listed(room))
    finally:
        await outlives_her.close()


async def test_a_room_in_another_scope_is_not_found(member, listed, monkeypatch):
    ours, theirs = new_room(), new_room()
    neighbour = member()
    monkeypatch.setenv("P2PBLANK_SCOPE", "next door")
    finder = RoomFinder("table", LOOPBACK, lambda _: None)
    await finder.start()
    try:
        await member().mesh.open(theirs)
        await until(lambda: finder.found)
        await neighbour.mesh.open(ours)
        await until(lambda: listed(ours))
        assert [found.room_id for found in finder.found] == [theirs.id]
        assert not listed(theirs)
    finally:
        await finder.close()


def test_with_no_scope_the_service_is_the_one_that_every_version_looks_for(monkeypatch):
    monkeypatch.delenv("P2PBLANK_SCOPE")
    assert Mdns("table", LOOPBACK, lambda _: None)._type == "_p2pblank-table._tcp.local."
