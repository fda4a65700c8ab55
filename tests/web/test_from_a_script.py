"""Real processes: the lines and flags for browsers, and an address that is not localhost."""

import json
import sys
from urllib.parse import urlsplit

import pytest

from tests.support.callers import until
from tests.support.seats import CARDS


def listening(laptop):
    """The addresses on which a machine of the virtual LAN takes connections."""
    lines = laptop.run(["ss", "-Hltn"]).stdout.splitlines()
    return {line.split()[3] for line in lines}


async def test_a_phone_plays_where_nothing_is_a_secure_context(lan, room, browsers):
    room.laptops["Ana"] = laptop = lan.laptop(plugged_in=False)
    lan.add_interface(laptop, "docker0")
    lan.add_interface(laptop, "tun0")
    lan.plug_in(laptop)
    room.write_deck("Ana")
    ana = room.sit("Ana", "host", *CARDS, "--players", 2, "--auto")
    url, seat_url = ana.greeting["url"], ana.greeting["seat_url"]
    assert urlsplit(url).hostname == laptop.address and urlsplit(seat_url).hostname == "127.0.0.1"

    await browsers.start(lan.laptop())
    thief = await browsers.phone(seat_url.replace("127.0.0.1", laptop.address))
    await thief.shows("will let you in")
    assert all('"welcome"' not in text for text in thief.received)

    screen = await browsers.screen(ana.greeting["table_url"])
    ben = await (await browsers.phone(url)).join("Ben")
    assert await ben.page.evaluate("[isSecureContext, crypto.subtle]") == [False, None]
    await ben.tap("write")
    await ben.tap("picture")
    await ben.stroke()
    await ben.tap("done")
    await ben.tap("back")
    await ben.tap("ready")
    await ben.play()
    [over] = await until(lambda: ana.events("over"))
    await ben.shows(over["digest"][:32])
    await screen.shows(f"{over['winners'][0]} wins")
    assert {seat["name"]: seat["device"] for seat in ana.latest["seats"]} == {
        "Ana": "laptop",
        "Ben": "hosted",
    }
    await screen.page.close()
    await ben.shows("The laptop has left")
    await ben.shows(over["digest"][:32])
    assert ana.end() == (0, "")


def test_one_interface_or_none_is_served(lan, room):
    room.laptops["Ana"] = laptop = lan.laptop()
    other = lan.add_interface(laptop)
    ana = room.sit("Ana", "host", "cards", "--interface", other, "--browser-port", 9000)
    assert ana.greeting["url"].startswith(f"http://{other}:9000/#")
    assert listening(laptop) == {ana.greeting["address"], f"{other}:9000", "127.0.0.1:9000"}
    ana.kill()

    ana = room.sit("Ana", "--no-browser", "host", "cards")
    assert [ana.greeting[name] for name in ("url", "table_url", "seat_url")] == [None] * 3
    assert len(listening(laptop)) == 1
    ana.sees(bool)
    assert not ana.events("trouble")


def test_every_laptop_at_a_table_serves_the_page(room):
    ana = room.sit("Ana", "host", "cards", "--players", 3)
    ben = room.sit("Ben", "join", *ana.door)
    assert len({urlsplit(seat.greeting["url"]).port for seat in (ana, ben)} - {None}) == 2


async def test_a_script_lets_a_guest_in_and_removes_them(room, browsers):
    ana = room.sit("Ana", "host", "cards", "--players", 3)
    address, _, _ = ana.greeting["url"].partition("#")
    ben = await (await browsers.phone(address)).join("Ben")
    [knock] = await until(lambda: ana.events("knock"))
    assert "asks to play" in knock["reason"]
    assert "knock" in ana.refusal_of(b'{"move": "let_in", "knock": 99, "yes": true}')
    ana.send(move="let_in", knock=knock["knock"], yes=True)
    await ben.shows("Ana")
    assert "name" in ana.refusal_of(b'{"move": "remove", "player": "Ana"}')
    ana.send(move="remove", player="Ben")
    await ben.shows("You were removed")
    [urls] = await until(lambda: ana.events("urls"))
    assert urls["url"] != ana.greeting["url"] and urls["table_url"] == ana.greeting["table_url"]
    await ben.page.get_by_text("Join again").click()
    await ben.shows("will let you in")


@pytest.mark.parametrize(("plugged_in", "outcome"), [(True, "ok"), (False, "note")])
def test_doctor_tries_the_page_at_the_qr_codes_address(lan, plugged_in, outcome):
    laptop = lan.laptop(plugged_in=plugged_in)
    done = laptop.run([sys.executable, "-m", "tui", "doctor", "--json", "--browser-port", "9000"])
    [check] = [check for check in json.loads(done.stdout) if check["name"] == "Phones"]
    assert check["outcome"] == outcome
    assert f"{laptop.address or '127.0.0.1'}:9000" in check["finding"]
