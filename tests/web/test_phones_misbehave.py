"""Whatever a phone does, its guest keeps their seat, their hand and their draft."""

import asyncio
from contextlib import asynccontextmanager

from playwright.async_api import expect

from p2pblank.runner import commands
from p2pblank.runner.news import Resume
from tests.support.callers import served, until

DRAFT = "Half a thou"


async def seated(table, browsers, name="Ben"):
    phone = await (await browsers.phone(table.reach.url)).join(name)
    await until(lambda: name in table.names)
    return phone


async def in_mid_game_with_a_draft(table, browsers):
    ben = await seated(table, browsers)
    await table.start()
    hand = await ben.hand()
    await ben.from_the_menu("Write a card")
    await ben.field("title").press_sequentially(DRAFT)
    await until(lambda: any(DRAFT in text for text in ben.received))
    return ben, hand


async def is_as_it_was(table, ben, hand):
    await expect(ben.field("title")).to_have_value(DRAFT)
    assert sorted(table.names) == ["Ana", "Ben"] and not table.reach.knocks
    assert not any(seat.away for seat in table.snapshot.seats)
    await ben.tap("back")
    assert await ben.hand() == hand
    assert sum('"type":"door"' in text for text in ben.received) == 1


@asynccontextmanager
async def locked(phone, seconds):
    """Its timers stop, and its socket dies with no word to either side."""
    await phone.page.evaluate("""() => {
      Object.defineProperty(document, "hidden", { value: true, configurable: true });
      for (const socket of sockets) socket.onmessage = socket.onclose = socket.send = () => {};
    }""")
    session = await phone.context.new_cdp_session(phone.page)
    await session.send("Page.setWebLifecycleState", {"state": "frozen"})
    yield
    await session.send("Page.setWebLifecycleState", {"state": "active"})
    await phone.page.evaluate(
        """(seconds) => {
          const now = Date.now;
          Date.now = () => now() + seconds * 1000;
          delete document.hidden;
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        seconds,
    )


async def test_the_screen_locks_for_ten_minutes(table, browsers):
    ben, hand = await in_mid_game_with_a_draft(table, browsers)
    dialled = await ben.page.evaluate("sockets.length")
    async with locked(ben, 600):
        table.runner.send(commands.Chat("Ana", "Are you there?"))
        await until(lambda: table.snapshot.lines[-1].text == "Are you there?")
    assert await ben.page.evaluate("sockets.length") > dialled
    await is_as_it_was(table, ben, hand)
    await until(lambda: any("Are you there?" in text for text in ben.received))


async def test_what_is_typed_into_a_dead_socket_arrives_once(table, browsers):
    ben, _ = await in_mid_game_with_a_draft(table, browsers)
    await ben.page.evaluate("sockets.forEach((socket) => (socket.onmessage = () => {}))")
    await ben.field("title").press_sequentially("gh")  # it arrives, and the answer is lost
    await ben.page.evaluate("sockets.forEach((socket) => (socket.send = () => {}))")
    await ben.field("title").press_sequentially("t!")
    await until(lambda: any("Half a thought!" in text for text in ben.received))
    await ben.page.reload()
    await expect(ben.field("title")).to_have_value("Half a thought!")


async def test_a_reload_a_second_scan_and_a_second_tab(table, browsers):
    ben, hand = await in_mid_game_with_a_draft(table, browsers)
    await ben.page.reload()
    await expect(ben.field("title")).to_have_value(DRAFT)
    first = ben.page
    for url in (table.reach.url, f"http://{table.reach.address}"):
        await ben.open(url)
        await expect(ben.field("title")).to_have_value(DRAFT)
    await is_as_it_was(table, ben, hand)
    ben.page = first
    assert await ben.hand() == hand


async def test_back_closes_what_is_open_and_never_leaves(table, browsers):
    ben, hand = await in_mid_game_with_a_draft(table, browsers)
    for _ in range(4):
        await ben.page.evaluate(
            "new Promise((done) => (addEventListener('popstate', () => done()), history.back()))"
        )
        assert await ben.hand() == hand
    await ben.from_the_menu("Write a card")
    await is_as_it_was(table, ben, hand)


async def test_the_laptop_restarts_and_the_page_comes_back_by_itself(profile, browsers):
    async with served(profile) as table:
        ben, hand = await in_mid_game_with_a_draft(table, browsers)
    await ben.shows("Looking for the laptop")
    async with served(profile, Resume()) as table:
        assert await ben.hand() == hand
        await ben.from_the_menu("Write a card")
        await is_as_it_was(table, ben, hand)


async def test_a_browser_that_has_forgotten_all_gets_its_seat_when_the_owner_agrees(
    table, browsers
):
    ben, hand = await in_mid_game_with_a_draft(table, browsers)
    await ben.page.evaluate("localStorage.clear(), sessionStorage.clear()")
    await ben.page.reload()
    await ben.join("Ben")
    ana = await browsers.screen(table.reach.seat_url)
    await ana.shows("asks to have their seat back")
    await ben.shows((await table.knock()).check)
    await ana.page.click("[data-knock=yes]")
    await expect(ben.field("title")).to_have_value(DRAFT)
    await ben.tap("back")
    assert await ben.hand() == hand and sorted(table.names) == ["Ana", "Ben"]


async def test_a_browser_that_forbids_storage_still_plays(table, browsers):
    ben = await browsers.device()
    await ben.context.add_init_script("""
      for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("Denied"); } });
    """)
    await (await ben.open(table.reach.url)).join("Ben")
    await until(lambda: "Ben" in table.names)
    await table.start()
    hand = await ben.hand()
    await ben.page.evaluate("sockets.forEach((socket) => socket.close())")
    await ben.page.wait_for_function("() => sockets.at(-1).readyState === WebSocket.OPEN")
    assert await ben.hand() == hand


async def test_a_double_tap_plays_one_card(profile, browsers):
    async with served(profile, first="Ben") as table:
        ben = await seated(table, browsers)
        await table.start()
        hand = await ben.hand()
        await ben.tap("choose")
        box = await ben.button("play").bounding_box()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        await asyncio.gather(*(ben.page.touchscreen.tap(*middle) for _ in range(2)))
        await until(lambda: table.snapshot.public.scores["Ben"])
        await ben.say("Done")
        await until(lambda: table.snapshot.lines[-1].text == "Done")
        assert table.snapshot.public.scores["Ben"] == 1
        assert await ben.hand() == hand[1:]
        assert await ben.page.evaluate("visualViewport.scale") == 1


async def test_a_downward_stroke_draws_and_the_keyboard_covers_no_field(table, browsers):
    ben = await seated(table, browsers)
    await ben.page.set_viewport_size({"width": 360, "height": 640})
    await ben.tap("write")
    await ben.field("tags").focus()
    await ben.page.set_viewport_size({"width": 360, "height": 330})
    await expect(ben.field("tags")).to_be_in_viewport(ratio=0.95)
    await ben.page.set_viewport_size({"width": 360, "height": 640})

    await ben.tap("picture")
    await ben.page.evaluate("window.isTheSamePage = true")
    await ben.stroke()
    await until(lambda: any('"strokes"' in text and "[[0," in text for text in ben.received))
    assert await ben.page.evaluate("[isTheSamePage, scrollY]") == [True, 0]
    style = "getComputedStyle(document.documentElement).overscrollBehaviorY"
    assert await ben.page.evaluate(style) == "none"
