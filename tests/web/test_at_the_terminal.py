"""The QR code's screen, and the laptop's own seat in its browser."""

import subprocess
import sys
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from p2pblank.games.cards.settings import CardsSettings
from p2pblank.runner.news import Host, Party
from p2pblank.web import venue
from p2pblank.web.serving import Serving
from tests.support.app import hosting, laptop
from tests.support.callers import Door, until
from tests.support.seats import ROOT
from tui.phones import launching


@pytest.fixture
def opened(monkeypatch):
    urls = []
    monkeypatch.setattr(launching.webbrowser, "open", lambda url: urls.append(url) or True)
    return urls


@pytest.fixture
async def ana(home):
    async with hosting(home) as ana, AsyncExitStack() as stack:
        await ana.sees("Phones 127.0.0.1:")
        ana.door = Door(stack, ana.app.at_table.phones.hosting)
        yield ana


async def test_a_knock_takes_no_keys_and_is_answered_beside_the_code(ana):
    sly = await (await ana.door.call()).join("[/] [@click=app.quit]")
    check = (await sly.stands("knocking"))["check"]
    await ana.sees(check, "Players: 1")
    await ana.press("y")
    assert ana.door.reach.knocks
    await ana.press("ctrl+l")
    await ana.sees("Turn away", "[@click=app.quit]")
    await ana.press("n")
    await until(lambda: "not let in" in sly.standing.get("fault", ""))
    await sly.join("Ben")
    await ana.sees("Ben (")
    await ana.press("y")
    await ana.sees("plays")

    code = [line[:37] for line in ana.text.split("\n")[3:9]]
    await ana.press("x")
    await ana.sees("Remove Ben?")
    await ana.press("y")
    await sly.stands("farewell")
    await ana.until(lambda: "plays" not in ana.text and "Remove Ben?" not in ana.text)
    assert [line[:37] for line in ana.text.split("\n")[3:9]] != code


async def test_removing_a_guest_in_the_lobby_shuts_them_out_too(ana):
    url = ana.door.reach.url
    ben = await (await ana.door.call(url)).join("Ben")
    await ana.click("2 Ben")
    await ana.click("Remove, and change the QR code")
    await ben.stands("farewell")
    await until(lambda: ana.door.reach.url != url)


async def test_the_code_for_ones_own_phone_lasts_while_it_is_shown(ana):
    await ana.press("ctrl+l", "m")
    await until(lambda: ana.door.reach.own_phone_url)
    await ana.press("ctrl+l")
    await until(lambda: not ana.door.reach.own_phone_url)
    await ana.press("ctrl+l", "m")
    phone = await ana.door.call(await until(lambda: ana.door.reach.own_phone_url))
    await ana.sees("Your own phone", "point your")
    await phone.sees(lambda page: page["you"] == "Ana")
    await ana.press("h")
    await ana.sees("No phone has reached", "hotspot")


async def test_another_address_can_be_put_in_the_code(home, monkeypatch):
    """Loopback's addresses stand in for two adapters."""
    monkeypatch.setattr(venue, "hosts_of", lambda _: {"127.0.0.1": "wlan0", "127.0.0.2": "tun0"})
    async with hosting(home) as ana:
        await ana.press("q")
        await ana.sees("127.0.0.1:", "(wlan0)")
        await ana.press("a")
        await ana.sees("127.0.0.2:", "(tun0)")
        assert ana.app.at_table.phones.reach.url.startswith("http://127.0.0.2:")


async def test_the_own_seat_is_in_step_with_the_terminal_even_against_bots(home, browsers, opened):
    way = Host(CardsSettings(target=1_000, first="Ana"), offline=True)
    async with laptop(home, party=Party(name="Ana", bots=1), way=way) as ana:
        await ana.sees("Players: 2")
        assert not ana.app.at_table.phones.reach.seat_url
        await ana.press("w", "ctrl+o")
        [url] = await until(lambda: opened)
        browser = await browsers.screen(url)
        await browser.field("title").fill("From the browser")
        await ana.sees("From the browser")
        await ana.press("end")
        await ana.type(" and back")
        await expect(browser.field("title")).to_have_value("From the browser and back")
        await browser.tap("back")
        await ana.at("LobbyScreen")
        await browser.tap("start")
        await browser.hand()
        await ana.at("GameScreen")
        await browser.tap("operations")
        await ana.sees("Draw a card")
        await ana.press("escape")
        await expect(browser.page.locator("dialog")).to_have_count(0)


async def test_with_browsers_turned_off_the_keys_say_so(home, opened):
    opening = {"party": Party(name="Ana"), "way": Host(CardsSettings())}
    async with laptop(home, serving=Serving(is_on=False), **opening) as ana:
        await ana.sees("Players: 1")
        await ana.press("ctrl+o")
        await ana.sees("Browsers are turned off")
        ana.app.clear_notifications()
        await ana.press("ctrl+l")
        await ana.sees("Play from a phone", "Browsers are turned off")
        assert not opened and "█" not in ana.text


def test_nothing_of_the_server_is_loaded_before_there_is_a_table_to_serve():
    modules = "sys, tui.cli, tui.app, tui.night.table_screens, tui.json_seat"
    script = f"import {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "p2pblank.web.hosting" in loaded
    assert not {"websockets", "segno", "p2pblank.web.site"} & set(loaded)
