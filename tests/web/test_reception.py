"""Who gets in, and as whom."""

import asyncio
import json

import pytest
from websockets.exceptions import ConnectionClosed

from p2pblank.runner import commands
from p2pblank.runner.news import Resume
from p2pblank.web import channel, limits
from p2pblank.web.guest_book import FORMAT, new_secret
from p2pblank.web.messages import OTHER_VERSION, UNKNOWN_SECRET
from tests.support.callers import served, until


async def is_unknown(table, url):
    with pytest.raises(ConnectionClosed) as closed:
        await table.call(url)
    return closed.value.rcvd.code == UNKNOWN_SECRET


async def test_a_stranger_learns_nothing_until_the_owner_says_yes(table):
    assert await is_unknown(table, f"#{new_secret()}")
    stranger = await table.call()
    await stranger.stands("door", is_invited=False)
    await stranger.send("act", number=1, id="start", value=None, seen=0)
    await stranger.send("fetch", hashes=["0" * 64])
    await stranger.join("Sly")
    waiting, knock = await stranger.stands("knocking"), await table.knock()
    assert knock.question == f"Sly ({waiting['check']}) asks to play."
    await stranger.send("verdict", knock=knock.number, lets_in=True)
    await (await table.guest("Ben")).send("verdict", knock=knock.number, lets_in=True)
    await table.guest("Cy")
    table.hosting.answer(knock.number, lets_in=False)
    assert "not let in" in (await stranger.stands("door"))["fault"]
    assert {json.loads(text)["type"] for text in stranger.received} <= {"door", "knocking", "beat"}
    assert "Ana" not in "".join(stranger.received) and "Sly" not in table.names

    owner = await table.call(table.reach.seat_url)
    await stranger.join("Sly")
    [knock] = await until(lambda: owner.standing["knocks"])
    await owner.send("verdict", knock=knock["number"], lets_in=True)
    await stranger.stands("welcome", role="player", invitation=None, knocks=[])
    await until(lambda: "Sly" in table.names)


async def test_knocks_are_few_and_go_with_their_callers(table):
    callers = [await table.call(source=f"127.0.0.{2 + n}") for n in range(limits.MAX_KNOCKS + 1)]
    for caller in callers[:-1]:
        await (await caller.join("Sly")).stands("knocking")
    await callers[-1].join("Late")
    await until(lambda: "Others are waiting" in callers[-1].standing["fault"])
    await (await (await table.call(source="127.0.0.2")).join("Sly again")).stands("knocking")
    await callers[0].stands("door")
    await callers[1].socket.close()
    await until(lambda: len(table.reach.knocks) == limits.MAX_KNOCKS - 1)


@pytest.mark.parametrize(("name", "fault"), [(" \u202e ", "one letter"), ("x" * 99, "at most")])
async def test_a_name_that_cannot_be_is_sent_back(table, name, fault):
    caller = await (await table.call(table.reach.url)).join(name)
    await until(lambda: fault in caller.standing["fault"])
    assert table.names == ["Ana"]


async def test_two_tabs_at_the_door_are_one_guest(table):
    one = await table.call(table.reach.url)
    other = await table.call(table.reach.url, one.key)
    await asyncio.gather(one.join("Ben"), other.join("Ben"))
    await asyncio.gather(one.stands("welcome"), other.stands("welcome"))
    await table.guest("Cy")
    assert table.names == ["Ana", "Ben", "Cy"] and not table.reach.knocks


async def test_one_tab_or_screen_too_many_takes_the_oldests_place_and_says_which(table):
    ben = await table.guest("Ben")
    tabs = [await table.again(ben) for _ in range(limits.MAX_TABS)]
    oldest, *screens = [
        await table.call(table.reach.table_url) for _ in range(limits.MAX_SCREENS + 1)
    ]
    assert "other tabs" in (await ben.stands("farewell"))["words"]
    assert "16 other screens" in (await oldest.stands("farewell"))["words"]
    assert {each.standing["type"] for each in (*tabs, *screens)} == {"welcome"}


async def test_a_full_table_takes_watchers_up_to_the_limit(table, monkeypatch):
    monkeypatch.setattr(limits, "MAX_GUESTS", 1)
    for _ in range(7):
        table.runner.send(commands.AddBot())
    await until(lambda: len(table.names) == 8)
    ben = await (await table.call(table.reach.url)).join("Ben")
    await until(lambda: "You can watch" in ben.standing["fault"])
    await (await ben.join("Ben", "watcher")).stands("welcome", role="watcher")
    cy = await (await table.call(table.reach.url)).join("Cy", "watcher")
    await until(lambda: "at most 1 browsers" in cy.standing["fault"])


async def test_a_seat_goes_to_another_browser_only_with_the_owners_yes(table):
    ben = await table.guest("Ben")
    await table.start()
    hand = await ben.hand()
    other = await (await table.call(table.reach.url)).join("ben")
    knock = await table.knock()
    assert "seat back" in knock.question
    table.hosting.answer(knock.number, lets_in=False)
    await until(lambda: "stays where it is" in other.standing.get("fault", ""))
    assert other.page is None and ben.standing["type"] == "welcome"

    await other.join("ben")
    table.hosting.answer((await table.knock()).number, lets_in=True)
    assert await other.hand() == hand
    assert "another browser" in (await ben.stands("farewell"))["words"]
    assert await is_unknown(table, f"#{ben.key}")
    assert sorted(table.names) == ["Ana", "Ben"]


async def test_removing_a_guest_shuts_them_out_and_changes_the_code(table):
    ben, cy = await table.guest("Ben"), await table.guest("Cy")
    old, screen = table.reach.url, await table.call(table.reach.table_url)
    lurking, squares = await table.call(old), screen.standing["invitation"]["squares"]
    table.hosting.remove(table.reach.guests[0].number)
    assert "removed" in (await ben.stands("farewell"))["words"]
    await until(lambda: ben.reading.done() and table.names == ["Ana", "Cy"])
    assert await is_unknown(table, old) and await is_unknown(table, f"#{ben.key}")
    await (await lurking.join("Ben")).stands("knocking")
    await until(lambda: screen.standing["invitation"]["squares"] != squares)
    await (await table.again(cy)).stands("welcome")
    await table.guest("Di")


@pytest.mark.parametrize("is_removed", [True, False])
async def test_a_seat_that_is_gone_for_good_is_not_offered_back(table, is_removed):
    ben, _ = await table.guest("Ben"), await table.guest("Cy")
    await table.start()
    hand = await ben.hand()
    if is_removed:
        table.hosting.remove(table.reach.guests[0].number)
    else:
        await ben.act("menu")
        await ben.choose("Leave…")
        await ben.choose("Leave for good")
    await ben.stands("farewell")
    await until(lambda: table.seat("Ben").away)
    ben = await (await table.call(table.reach.url, ben.key)).join("Ben")
    await ben.sees(lambda page: page["you"] not in (None, "Ben"))
    assert not any(title in "".join(ben.received) for title in hand)


async def test_a_guest_who_leaves_for_now_is_away_and_can_return(table):
    ben = await table.guest("Ben")
    await table.start()
    hand = await ben.hand()
    await ben.act("menu")
    await ben.choose("Leave…")
    await ben.choose("Leave for now, and keep my seat")
    assert "kept" in (await ben.stands("farewell"))["words"]
    await until(lambda: table.seat("Ben").away)
    assert not table.seat("Ana").away
    assert await (await table.again(ben)).hand() == hand


async def test_a_watcher_sees_no_hand_and_can_sit_down_late(table):
    await table.guest("Ben")
    await table.start()
    cy = await (await table.call(table.reach.url)).join("Cy", "watcher")
    await cy.offered("sit")
    assert "Pebble" not in "".join(cy.received)
    await cy.act("sit")
    await until(lambda: "Cy" in table.names and table.seat("Cy").device == "hosted")
    await (await table.guest("Di")).sees(lambda page: page["you"] == "Di")


async def test_the_owners_code_for_their_phone_works_once(table):
    await table.guest("Ben")
    table.hosting.offer_own_seat(True)
    url = await until(lambda: table.reach.own_phone_url)
    phone = await table.call(url)
    await phone.stands("welcome", role="owner")
    assert await is_unknown(table, url)
    await table.start()
    browser = await table.call(table.reach.seat_url)
    assert await (await table.again(phone)).hand() == await browser.hand()
    assert len(table.names) == 2

    table.hosting.offer_own_seat(True)
    url = await until(lambda: table.reach.own_phone_url)
    table.hosting.offer_own_seat(False)
    await until(lambda: not table.reach.own_phone_url)
    assert await is_unknown(table, url)


async def test_a_sleeping_guest_is_not_away(table):
    ben = await table.guest("Ben")
    await table.start()
    await ben.socket.close()
    await until(lambda: table.seat("Ben").asleep)
    assert not table.seat("Ben").away
    await table.again(ben)
    await until(lambda: table.seat("Ben").online)


async def test_a_replayed_greeting_takes_nobodys_place(table, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TABS", 1)
    ben = await table.guest("Ben")
    noise = channel.handshake_with(ben.key)
    noise.set_as_initiator()
    noise.start_handshake()
    socket = await table.socket()
    await socket.send(channel.prologue_of(ben.key) + noise.write_message())
    await socket.recv()
    await socket.send(b"A listener has no key to go on with")
    await socket.wait_closed()
    await ben.act("nothing")
    await table.again(ben)
    assert "other tabs" in (await ben.stands("farewell"))["words"]


async def test_a_page_of_another_version_is_told_to_load_again(table):
    socket = await table.socket()
    await socket.send(b"\x63" + bytes(64))
    await socket.wait_closed()
    assert socket.close_code == OTHER_VERSION


async def test_a_damaged_guest_book_costs_a_knock_and_a_newer_one_is_left_alone(profile):
    async with served(profile) as table:
        ben = await table.guest("Ben")
        await table.start()
        hand = await ben.hand()
    profile.guests_path.write_bytes(b"\xff{")
    async with served(profile, Resume()) as table:
        ben = await (await table.call(table.reach.url, ben.key)).join("Ben")
        table.hosting.answer((await table.knock()).number, lets_in=True)
        assert await ben.hand() == hand
    profile.guests_path.write_text(newer := json.dumps({"format": FORMAT + 1, "nights": 0}))
    async with served(profile, Resume()) as table:
        assert "newer p2pblank" in table.reach.trouble
    assert profile.guests_path.read_text() == newer


async def test_a_newcomer_never_gets_the_shelves_of_a_guest_who_has_gone(table, monkeypatch):
    monkeypatch.setattr("secrets.choice", min)
    await table.guest("Ben")
    [ben] = table.reach.guests
    table.hosting.remove(ben.number)
    await until(lambda: table.names == ["Ana"] and not table.reach.guests)
    await table.guest("Ben")
    assert [guest.number for guest in table.reach.guests] == [ben.number + 1]
