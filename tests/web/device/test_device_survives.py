"""Whatever happens to a phone or its laptop, its guest keeps their seat, and never signs twice."""

import asyncio
import re
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from p2pblank.runner import commands
from p2pblank.runner.news import Resume
from tests.support.callers import served, until
from tests.support.phones import seat_of, seated, start, write_draft
from tests.support.seats import CARDS

pytestmark = pytest.mark.timeout(600)

DRAFT = "Half a thou"


def said(table, words):
    return sum(line.text == words for line in table.snapshot.lines)


async def test_a_reload_a_second_tab_a_killed_tab_and_a_restarted_laptop(profile, browsers):
    async with served(profile) as table:
        ben = await seated(table, browsers)
        await start(table, ben)
        hand = await ben.hand()
        await ben.from_the_menu("Write a card")
        await write_draft(ben, DRAFT)
        await ben.page.reload()
        assert await ben.hand() == hand

        # The first tab is deaf to the second, as one that slept would be.
        await ben.page.close()
        await ben.context.add_init_script("BroadcastChannel.prototype.postMessage = () => {}")
        first = (await ben.open(f"http://{table.reach.address}")).page
        assert await ben.hand() == hand
        await ben.open(table.reach.url)
        assert await ben.hand() == hand
        await expect(first.locator("body")).to_contain_text("open in another tab")
        await ben.say("From the second")
        await until(lambda: said(table, "From the second"))

    await ben.shows("Looking for the laptop")
    await ben.shows("ask its owner to open p2pblank and choose Resume")
    await ben.say("Into the void")
    await ben.shows("Into the void")
    await ben.page.close()
    async with served(profile, Resume()) as table:
        await ben.open(table.reach.url)
        assert await ben.hand() == hand
        await until(lambda: said(table, "Into the void"))
        await ben.from_the_menu("Write a card")
        await expect(ben.field("title")).to_have_value(DRAFT)
        await ben.page.go_back()
    async with served(profile, Resume()) as table:
        await ben.say("Back by itself")
        await until(lambda: said(table, "Back by itself"))
        assert sorted(table.names) == ["Ana", "Ben"] and table.snapshot.phase == "playing"
        assert not table.snapshot.warnings and said(table, "Into the void") == 1

        await ben.from_the_menu("Leave", "Leave for now")
        await until(lambda: seat_of(table, "Ben").away)
        await ben.page.get_by_role("button", name="Join again").click()
        await until(lambda: not seat_of(table, "Ben").away)
        assert await ben.hand() == hand


async def test_when_its_laptop_dies_one_tap_leads_to_the_same_hand_through_another(room, browsers):
    room.write_deck("Ana")
    ana = room.sit("Ana", "host", *CARDS, "--players", 4)
    bo, cy = (room.sit(name, "join", *ana.door) for name in ("Bo", "Cy"))
    await asyncio.to_thread(ana.sees, lambda line: len(line["seats"]) == 3)
    di = await (await browsers.phone(ana.greeting["url"], has_keys=True)).join("Di")
    await di.tap("ready")
    hand, old_tab = await di.hand(), di.page
    await di.from_the_menu("Write a card")
    await write_draft(di, DRAFT)
    await di.page.go_back()

    ana.kill()
    await di.say("Said to nobody")
    await di.shows("Said to nobody")
    await di.page.goto("about:blank")
    await di.page.go_back()  # as a tab that the phone threw out is brought back from the cache
    async with di.context.expect_page() as opened:
        await di.page.click("[data-move=Bo]")
    di.page = await opened.value
    assert await di.hand() == hand
    assert di.page.url == bo.greeting["url"].partition("#")[0]
    await expect(old_tab.locator("body")).to_contain_text("has moved")
    await di.page.reload()
    await di.from_the_menu("Write a card")
    await expect(di.field("title")).to_have_value(DRAFT)
    await di.page.go_back()

    ana = room.sit("Ana", "resume")
    await asyncio.to_thread(lambda: ana.greeting)
    await old_tab.reload()
    await expect(old_tab.locator("body")).to_contain_text(re.compile("has moved. Go on at"))
    for laptop in (ana, bo, cy):
        laptop.play()
    await di.play()
    [over] = await asyncio.to_thread(cy.wait, lambda: cy.events("over"))
    await di.shows(over["digest"][:32])
    assert sorted(over["scores"]) == ["Ana", "Bo", "Cy", "Di"]
    assert "Said to nobody" in str(cy.lines)
    assert "has a blank" not in str(cy.events("refused"))


async def test_where_nothing_is_a_secure_context_a_latecomer_follows_to_a_new_address(
    lan, room, browsers
):
    room.laptops["Ana"] = lan.laptop()
    room.write_deck("Ana")
    ana = room.sit("Ana", "host", *CARDS, "--players", 2, "--bots", 1)
    await asyncio.to_thread(lambda: ana.hand)
    await browsers.start(lan.laptop())
    ben = await (await browsers.phone(ana.greeting["url"], has_keys=True)).join("Ben")
    assert await ben.page.evaluate("[isSecureContext, crypto.subtle]") == [False, None]
    hand = await ben.hand()

    ana.kill()
    room.laptops["Ana"] = lan.laptop()
    ana = room.sit("Ana", "resume")
    await ben.page.get_by_text("a new address?").click()
    await ben.page.fill("[name=address]", urlsplit(ana.greeting["url"]).netloc)
    async with ben.context.expect_page() as opened:
        await ben.page.keyboard.press("Enter")
    ben.page = await opened.value
    assert await ben.hand() == hand
    assert [seat["device"] for seat in ana.latest["seats"] if seat["name"] == "Ben"] == ["browser"]


async def test_one_who_is_removed_is_shut_out(table, browsers):
    url, ben = table.reach.url, await seated(table, browsers)
    table.runner.send(commands.Remove(seat_of(table, "Ben").member, barred=True))
    await ben.shows("You were removed")
    await until(lambda: table.reach.url != url and not table.reach.guests)

    cy = await seated(table, browsers, "Cy")
    await start(table, cy)
    await cy.hand()
    url = table.reach.url
    table.hosting.remove(table.reach.guests[0].number)
    await cy.shows("You were removed")
    await until(lambda: not seat_of(table, "Cy").online)
    await cy.open(url)
    await cy.shows("Somebody at the laptop will let you in")


FULL = """
const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (...row) {
  if (self.isFull) return this.transaction.abort();
  return put.apply(this, row);
};
"""


async def test_while_storage_is_full_nothing_is_sent_and_then_nothing_is_lost(table, browsers):
    ben = await seated(table, browsers)
    await start(table, ben)
    await ben.hand()
    await ben.from_the_menu("Talk")
    await ben.field("prompt").fill("Kept first")
    [worker] = ben.page.workers
    await worker.evaluate(f"() => {{ {FULL}; self.isFull = true; }}")
    await ben.field("prompt").press("Enter")
    await ben.shows("storage is full")
    await until(lambda: seat_of(table, "Ben").asleep)
    assert not said(table, "Kept first")
    await worker.evaluate("self.isFull = false")
    await until(lambda: said(table, "Kept first"))


async def test_with_no_room_to_store_a_hosted_seat_is_offered_and_not_taken_unasked(
    table, browsers
):
    ben = await browsers.device(has_keys=True)
    await ben.open(f"http://{table.reach.address}/licences.txt")
    session = await ben.context.new_cdp_session(ben.page)
    quota = {"origin": f"http://{table.reach.address}", "quotaSize": 100_000}
    await session.send("Storage.overrideQuotaForOrigin", quota)
    await ben.page.goto(table.reach.url)
    await ben.shows("storage is full or turned off")
    await ben.shows("could read them")
    assert table.names == ["Ana"]
    await ben.join("Ben")
    await until(lambda: "Ben" in table.names)
    assert seat_of(table, "Ben").device == "hosted"
