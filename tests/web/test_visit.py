"""What a guest's socket carries, and what is refused on it."""

import asyncio
import socket
from contextlib import closing, suppress

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from websockets.exceptions import ConnectionClosed

from p2pblank.games.contract.page import Page
from p2pblank.games.contract.page.common import Action, Face, Remark
from p2pblank.games.contract.page.tabletop import Player, Tabletop
from p2pblank.library.library import Library
from p2pblank.present.presenter import Presenter
from p2pblank.runner import commands
from p2pblank.web import channel, limits
from p2pblank.web.patch import patch
from tests.support.callers import PEBBLES, patched, served, until


def said(table):
    return [line.text for line in table.snapshot.lines if line.speaker]


async def test_an_act_that_is_sent_again_is_done_once(table):
    ben = await table.guest("Ben")
    await table.start()
    await ben.offered("talk")
    await ben.say("Once")
    back = await table.again(ben, tab=ben.tab)
    await until(lambda: back.done == 2)
    await back.send("act", number=1, id="talk", value=None, seen=0)
    back.acts = 2
    await back.act("nothing")
    assert back.page["prompt"] is None
    await until(lambda: said(table) == ["Once"])


async def test_a_refusal_goes_to_its_guest_alone(table):
    ben, cy = await table.guest("Ben"), await table.guest("Cy")
    owner = await table.call(table.reach.seat_url)
    await table.start()
    await asyncio.gather(ben.hand(), cy.hand(), owner.hand())
    number = table.reach.guests[0].number
    table.runner.send(commands.Rename(number, "Benjamin"), number)
    await until(lambda: "names are fixed" in "".join(ben.received))
    await cy.say("After")
    for other in (cy, owner):
        await other.sees(lambda page: page["story"][-1]["text"] == "After")
        assert "names are fixed" not in "".join(other.received)


async def test_only_photos_on_ones_own_page_are_served(profile):
    with closing(Library(profile)) as library:
        shown, private = (
            library.photos.add(Image.new("RGB", (600, 400), c)) for c in ("red", "tan")
        )
    cards = [msgspec.structs.replace(card, image=shown) for card in PEBBLES]
    async with served(profile, cards=cards) as table:
        ben = await table.guest("Ben")
        await table.start()
        await ben.hand()
        await ben.say(f'"photo":"{private.photo}"')
        await ben.sees(lambda page: private.photo in page["story"][-1]["text"])
        await ben.send("fetch", hashes=[*shown.hashes, private.photo, "0" * 64])
        await until(lambda: len(ben.photos) == 4)
    assert ben.photos[shown.photo] == (profile.photos_folder / f"{shown.photo}.jpg").read_bytes()
    assert {hash for hash, jpeg in ben.photos.items() if jpeg} == set(shown.hashes)


@pytest.mark.parametrize(
    ("json_bytes", "body_bytes", "words"),
    [(limits.MAX_MESSAGE_BYTES + 1, 0, "too long"), (9, limits.MAX_UPLOAD_BYTES + 1, "at most 20")],
)
async def test_what_is_too_large_is_refused_at_its_first_bytes(
    table, json_bytes, body_bytes, words
):
    ben = await table.guest("Ben")
    await ben.send_bytes(channel.HEADER.pack(json_bytes, body_bytes))
    assert words in (await ben.stands("farewell"))["words"]
    await (await table.again(ben)).stands("welcome")


async def test_a_stranger_can_send_little_and_a_guest_not_without_end(table, monkeypatch):
    stranger = await table.call()
    await stranger.send_bytes(channel.HEADER.pack(9, 1))
    await stranger.stands("farewell")
    monkeypatch.setattr(limits, "MAX_UPLOADED_BYTES", 150_000)
    ben = await table.guest("Ben")
    await ben.act("file", body=bytes(100_000), file_name="one")
    await (ben := await table.again(ben)).send_bytes(channel.HEADER.pack(9, 100_000))
    assert "in a night" in (await ben.stands("farewell"))["words"]


async def test_an_upload_that_stalls_is_told_so_and_makes_room(table, monkeypatch):
    ben = await table.guest("Ben")
    monkeypatch.setattr(limits, "MAX_TABS", 9)
    tabs = [await table.again(ben) for _ in range(limits.MAX_UPLOADS)]
    with monkeypatch.context() as hurried:
        hurried.setattr(limits, "UPLOAD_SECONDS", 0)
        for tab in tabs:
            await tab.send_bytes(channel.HEADER.pack(9, 1_000))
            assert "too long to send" in (await tab.stands("farewell"))["words"]
    await ben.act("file", body=b"whole", file_name="one")
    assert ben.done == 1


async def test_nonsense_ends_its_own_socket_and_no_more(table):
    ben = await table.guest("Ben")
    act = b'{"type":"act","number":1,"id":"say","seen":0,"value":%s}'
    for text in (b"", b"\xff", b"[]", b'{"type":"fetch","hashes":["../x"]}', act % (b"[" * 10**5)):
        tab = await table.again(ben)
        await tab.send_bytes(channel.HEADER.pack(len(text), 0) + text)
        assert "could not understand" in (await tab.stands("farewell"))["words"]
    await table.start()
    await ben.hand()
    for action in ben.page["actions"]:
        for value in (None, -1, 10**30, "\0", [[]], {"a": 1}):
            if action["id"] not in ("menu", "leave"):
                await ben.act(action["id"], value)
                await ben.act((ben.page["prompt"] or {"id": ""})["id"], value)
    assert ben.standing["type"] == "welcome"


async def test_a_flood_is_cut_off_and_another_socket_does_not_renew_it(table, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_IN_A_BURST", 20)
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    ben, cy = await table.guest("Ben"), await table.guest("Cy")
    for count in (21, 1):
        ben = await table.again(ben)
        with suppress(ConnectionClosed):
            for _ in range(count):
                await ben.send("fetch", hashes=[])
        assert "too fast" in (await ben.stands("farewell"))["words"]
    await cy.act("nothing")


async def test_a_browser_that_stops_reading_holds_nobody_up(profile, monkeypatch):
    with closing(Library(profile)) as library:
        noise = library.photos.add(Image.effect_noise((1200, 1200), 80))
    cards = [msgspec.structs.replace(card, image=noise) for card in PEBBLES]
    monkeypatch.setattr(limits, "STALL_SECONDS", 3)
    async with served(profile, cards=cards) as table:
        ben, cy = await table.guest("Ben"), await table.guest("Cy")
        await table.start()
        await asyncio.gather(ben.hand(), cy.hand())
        ben.socket.transport.pause_reading()
        ben.socket.transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_RCVBUF, 1
        )
        for count in range(100):  # until every buffer on the way is full
            with suppress(ConnectionClosed):  # on a slow machine he is cut off before the last
                await ben.send("fetch", hashes=[noise.photo])
            await cy.act("nothing") if count % 10 else await cy.say(f"Still here {count}")
        await cy.sees(lambda page: page["story"][-1]["text"] == "Still here 90")
        await until(lambda: [guest.is_connected for guest in table.reach.guests] == [False, True])


async def test_a_fault_in_one_guests_page_is_told_once_and_spares_the_others(table, monkeypatch):
    ben, cy = await table.guest("Ben"), await table.guest("Cy")
    act = Presenter.act
    monkeypatch.setattr(
        Presenter, "act", lambda self, id, *rest: act(self, id, *rest) if id else 1 / 0
    )
    for _ in range(2):
        ben = await table.again(ben)
        await ben.sees(bool)
        await ben.act("")
        await ben.socket.wait_closed()
    await cy.act("say", "Still here")
    await cy.sees(lambda page: page["story"])
    assert ["ZeroDivisionError" in report for report in table.problems] == [True]
    table.problems.clear()


_words = st.sampled_from(["", "a", "b", "c"])
_faces = st.lists(st.builds(Face, id=_words, title=_words), max_size=4).map(tuple)
_players = st.lists(
    st.builds(Player, name=_words, score=st.integers(0, 1), cards=_faces), max_size=3
)
_pages = st.builds(
    Page,
    headline=_words,
    story=st.lists(st.builds(Remark, _words, _words), max_size=5).map(tuple),
    actions=st.lists(st.builds(Action, _words, _words), max_size=3).map(tuple),
    tabletop=st.none() | st.builds(Tabletop, players=_players.map(tuple)),
)


@given(_pages, _pages)
def test_a_patch_turns_one_page_into_another(old, new):
    def as_sent(value):
        return msgspec.json.decode(msgspec.json.encode(value))

    assert msgspec.convert(patched(as_sent(old), as_sent(patch(old, new))), Page) == new


def test_a_card_that_stays_is_not_sent_again():
    def page(*cards):
        return Page(tabletop=Tabletop(players=(Player(name="Ana", score=0, cards=cards),)))

    old, new = Face(id="1", title="Old"), Face(id="2", title="New")
    sent = msgspec.json.encode(patch(page(old), page(new, old)))
    assert b"New" in sent and b"Old" not in sent
