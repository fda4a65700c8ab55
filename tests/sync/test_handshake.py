"""A real mesh, met by stand-ins that have the wrong code, key or protocol."""

import asyncio
import random
from contextlib import asynccontextmanager, suppress

import pytest

from sync import handshake
from sync.acceptor import MAX_HANDSHAKES_PER_HOST, Acceptor
from sync.addresses import LOOPBACK, Address, may_dial
from sync.errors import Problem
from sync.guesses import FREE_GUESSES, MAX_GUESSES, Guesses, SentProofs
from sync.handshake import Credentials, WrongCode, shake_hands
from sync.identity import Identity
from sync.joining import Newcomer
from sync.link import MAX_MESSAGE, FrameKind
from sync.wire import Greeting, Wire, probe
from tests.support.meshes import all_linked, new_room, other_words, until

pytestmark = pytest.mark.usefixtures("no_multicast")


@pytest.fixture
async def host(member):
    host = member()
    await host.mesh.open(new_room())
    host.address, host.code = Address.parse(host.mesh.address), host.mesh.room.code
    return host


@asynccontextmanager
async def stand_in(answer):
    acceptor = Acceptor(LOOPBACK, 0)

    async def answer_and_hang_up(wire):
        with suppress(Problem, OSError):
            await answer(wire)
        await wire.hang_up()

    acceptor.start(answer_and_hang_up)
    try:
        yield f"{LOOPBACK}:{acceptor.port}"
    finally:
        await acceptor.close()


async def pose(wire, room, credentials, *, device, dialled):
    """Claims to be `device`, and to need no code."""
    ours = Greeting("table", room.id, room.code.public, device)
    wire.greet(ours)
    agreeable = {"knows": lambda _: True, "bars": lambda _: None, "is_linked": lambda _: False}
    theirs = await wire.greeting()
    return await shake_hands(wire, ours, theirs, credentials, dialled=dialled, **agreeable)


async def pair(host, code):
    newcomer = Newcomer(Credentials(Identity.generate(), code), "table", LOOPBACK)
    return (await newcomer.pair(host.address))[1]


async def test_guesses_at_once_are_limited_and_members_still_link(host, member, monkeypatch):
    monkeypatch.setattr("sync.guesses._FIRST_WAIT_SECONDS", 1000)
    tries = [pair(host, other_words(host.code)) for _ in range(FREE_GUESSES + 3)]
    results = await asyncio.gather(*tries, return_exceptions=True)
    assert sum(isinstance(result, WrongCode) for result in results) == FREE_GUESSES
    assert "Too many wrong codes" in host.mesh.trouble
    with pytest.raises(Problem, match="Too many wrong codes"):
        await pair(host, host.code)

    ben = member()
    ben.known.add(host.id)
    host.known.add(ben.id)
    await ben.mesh.open(host.mesh.room, [host.mesh.address])
    await all_linked(host, ben)


def test_the_wait_doubles_and_the_guesses_end():
    now = 0
    guesses, times = Guesses(lambda: now), []
    for now in range(0, 10**6, 5):
        while not guesses.refusal():
            guesses.count_wrong()
            times.append(now)
    assert len(times) == MAX_GUESSES
    assert times[: FREE_GUESSES + 3] == [0] * FREE_GUESSES + [5, 15, 35]


def test_offers_end_however_many_keys_an_impostor_has_but_not_for_real_members():
    proofs = SentProofs()
    for _ in range(100):
        assert proofs.add(b"member")
        proofs.answered(b"member")
    assert sum(proofs.add(bytes([key])) for key in range(100)) == MAX_GUESSES


async def test_redialling_an_impostor_does_not_hand_it_more_guesses(member, monkeypatch):
    monkeypatch.setattr("sync.dialler._FIRST_WAIT_SECONDS", 0.001)
    ana, room, impostor, calls, tested = member(), new_room(), Identity.generate(), [], []

    async def answer(wire):
        credentials = Credentials(impostor, other_words(room.code))
        calls.append(wire)
        try:
            await pose(wire, room, credentials, device=impostor.id, dialled=False)
        except WrongCode:
            tested.append(wire)

    async with stand_in(answer) as address:
        await ana.mesh.open(room, [address])
        await until(lambda: len(calls) > 6)
    assert len(tested) == 3
    assert ana.events == []


async def test_a_room_that_only_says_the_code_is_right_is_not_joined(member, monkeypatch):
    async def agree(link, credentials, ours, theirs):
        echo = await link.hear(handshake._Confirmation)
        handshake._give_verdict(link, None)
        link.say(echo)

    monkeypatch.setattr(handshake, "_check_code", agree)
    ana, room = member(), new_room()
    await ana.mesh.open(room)
    with pytest.raises(WrongCode):
        await member().mesh.join(other_words(room.code), ana.mesh.address)


async def test_a_member_s_name_is_no_use_without_its_key(host):
    ben = Identity.generate()
    host.known.add(ben.id)

    async def call_as_ben(identity):
        wire = await Wire.dial(host.address, LOOPBACK)
        credentials = Credentials(identity, other_words(host.code))
        try:
            await pose(wire, host.mesh.room, credentials, device=ben.id, dialled=True)
        finally:
            await wire.hang_up()

    with pytest.raises(OSError):
        await call_as_ben(Identity.generate())
    assert host.events == []
    await call_as_ben(ben)
    await until(lambda: "linked" in host.events)


async def test_nothing_secret_is_on_the_wire(host, member, monkeypatch):
    frames, write = [], Wire.write
    monkeypatch.setattr(Wire, "write", lambda wire, f: (frames.append(f), write(wire, f)))
    ben = member()
    await ben.mesh.join(host.code, host.mesh.address)
    await all_linked(host, ben)
    ben.mesh.send(host.id, b"the ace of spades")
    await until(lambda: host.inbox)
    seen = b"".join(frames)
    assert host.mesh.room.id in seen
    assert b"spades" not in seen
    assert "-".join(host.code.words).encode() not in seen


@pytest.mark.parametrize("nth", range(8))
async def test_a_damaged_handshake_frame_never_links(host, monkeypatch, nth):
    chance, write, sent = random.Random(nth), Wire.write, []

    def damage(wire, frame):
        if wire.remote == host.address:
            if len(sent) == nth % 6:
                frame = chance.randbytes(len(frame)) if nth < 6 else frame[:9]
            sent.append(frame)
        write(wire, frame)

    monkeypatch.setattr(Wire, "write", damage)
    with suppress(Problem):  # whoever has the last word cannot know that it was damaged
        await (await pair(host, host.code)).wire.hang_up()
    assert len(sent) > nth % 6
    assert host.events == []


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (b"p2pblank\x03anything", "a newer p2pblank.*on this laptop"),
        (b"p2pblank\x01anything", "an older p2pblank.*on that laptop"),
        (b"SSH-2.0", "is not p2pblank"),
    ],
)
async def test_another_version_or_program_is_named(member, frame, cause):
    async def answer(wire):
        wire.write(frame)

    async with stand_in(answer) as address:
        with pytest.raises(Problem, match=cause):
            await member().mesh.join(new_room().code, address)


@pytest.mark.parametrize(
    ("kind", "message"), [(FrameKind.MESSAGE, MAX_MESSAGE + 1), (FrameKind.ADDRESSES, 3), (99, 0)]
)
async def test_a_member_that_breaks_the_protocol_is_unlinked(host, kind, message):
    link = await pair(host, host.code)
    link.send(kind, bytes(message))
    await until(lambda: host.events == ["linked", "unlinked"])
    assert host.inbox == []
    link.close()


async def test_a_silent_member_is_unlinked(member, monkeypatch):
    monkeypatch.setattr("sync.mesh.TICK_SECONDS", 0.01)
    ana = member()
    await ana.mesh.open(new_room())
    ana.address = Address.parse(ana.mesh.address)
    link = await pair(ana, ana.mesh.room.code)
    await until(lambda: ana.events == ["linked", "unlinked"])
    link.close()


async def test_idle_hosts_in_handshake_are_limited_in_number_and_in_time(host, monkeypatch):
    idle = [await Wire.dial(host.address, LOOPBACK) for _ in range(MAX_HANDSHAKES_PER_HOST)]
    for wire in idle:
        await wire.greeting()
    with pytest.raises(OSError):
        await probe(host.address, LOOPBACK)
    await asyncio.gather(*(wire.hang_up() for wire in idle))

    monkeypatch.setattr("sync.mesh.HANDSHAKE_SECONDS", 0.05)
    wire = await Wire.dial(host.address, LOOPBACK)
    with pytest.raises(ConnectionError):
        await wire.greeting()
        await wire.read()
    wire.close()


def test_a_loopback_interface_dials_nothing_else():
    assert may_dial(Address("127.0.0.2", 1), LOOPBACK)
    assert not may_dial(Address("192.0.2.1", 1), LOOPBACK)
