"""Whole games of one laptop, four devices and a hosted seat, and what the laptop knows."""

import asyncio
import gc
import json
import re
import types

import msgspec
import pytest
from playwright.async_api import expect

from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.contract.page import Page
from p2pblank.games.contract.state import Secrets
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.runner import commands
from p2pblank.runner.news import Host
from p2pblank.table import Sight
from p2pblank.web.channel import Channel
from tests.support.callers import served, until
from tests.support.phones import (
    add_questions,
    all_play,
    frozen,
    seat_of,
    seated,
    start,
    write_draft,
)

pytestmark = pytest.mark.timeout(600)

NAMES, HOSTED = ("Ben", "Cy", "Di", "Ed"), "Flo"


@pytest.fixture
def traffic(monkeypatch):
    """All that browsers sent, as the laptop has decrypted it."""
    chunks, read = [], Channel._chunk

    async def tapped(channel):
        chunks.append(chunk := await read(channel))
        return chunk

    monkeypatch.setattr(Channel, "_chunk", tapped)
    return chunks


def memory_of(table):
    """Every object that the laptop's runner and server can reach, short of code."""
    found, waiting = {}, [table.runner, table.hosting]
    while waiting:
        one = waiting.pop()
        is_code = isinstance(one, type | types.ModuleType | types.CodeType)
        if id(one) not in found and not is_code and not (type(one) is dict and "__name__" in one):
            found[id(one)] = one
            waiting += gc.get_referents(one)
            waiting += list(one) if type(one) is dict else []
    return list(found.values())


def search(pattern, table, traffic):
    """By where they are."""
    texts = [each for each in memory_of(table) if isinstance(each, str | bytes | bytearray)]
    places = {
        "memory": [t.encode(errors="replace") if isinstance(t, str) else t for t in texts],
        "disk": [file.read_bytes() for file in table.profile.home.rglob("*") if file.is_file()],
        "traffic": traffic,
    }
    return {
        place: {found.decode() for found in re.findall(pattern.encode(), b" ".join(held))}
        for place, held in places.items()
    }


def cards_in_sight(table):
    """The deck is no secret, so a hand shows only as what the laptop has opened, or drawn."""
    memory = memory_of(table)
    views = [each.view for each in memory if isinstance(each, Sight)]
    views += [each.tabletop for each in memory if isinstance(each, Page)]
    faces = [face for each in memory if isinstance(each, Secrets) for face in each.faces.values()]
    return cards_in(b" ".join([*faces, msgspec.msgpack.encode(views)]).decode(errors="replace"))


def cards_in(text):
    return set(re.findall(r"Pebble \d\d|Surprise of [A-Z][a-z]+!", text))


async def gather(table, browsers):
    phones = [await seated(table, browsers, name) for name in NAMES]
    hosted = await (await browsers.phone(table.reach.url, reduced_motion="reduce")).join(HOSTED)
    await until(lambda: HOSTED in table.names)
    await phones[0].shows("2 of the 5 devices would have to collude")
    await phones[0].shows(f"hosts {HOSTED} could read")
    assert [seat.device for seat in table.snapshot.seats].count("browser") == len(NAMES)
    return phones, hosted


async def finish(table, room, phones, hosted):
    """Through a reload of one phone, while another sleeps."""
    playing = asyncio.create_task(all_play(hosted, *phones[2:]))
    async with frozen(phones[1]):
        await until(lambda: seat_of(table, NAMES[1]).asleep)
        await phones[0].page.reload()
        await expect(phones[0].page.locator("[data-stage=game]")).to_be_visible()
    await asyncio.gather(playing, all_play(*phones[:2]))
    result = await until(lambda: table.snapshot.result)
    for phone in phones:
        await phone.shows(result.digest[:32])
    assert not table.snapshot.warnings and not any(seat.away for seat in table.snapshot.seats)
    verify = ("games", "verify", table.status.id)
    report = await asyncio.to_thread(room.ask, table.profile.home.name, *verify)
    assert result.digest in json.dumps(report)


async def test_cards_and_a_rematch(profile, room, browsers, traffic):
    async with served(profile, watch=True) as table:
        table.runner.send(commands.SetUp(CardsSettings(target=2)))
        phones, hosted = await gather(table, browsers)
        for name, phone in zip((*NAMES, HOSTED), (*phones, hosted), strict=True):
            await phone.tap("write")
            await phone.field("title").fill(f"Surprise of {name}!")
            await phone.field("points").fill("1")
            await phone.field("surprise").click()
            await phone.tap("done")
            await phone.tap("write")
            await write_draft(phone, f"Draft of {name}!")
            await phone.page.go_back()
        await until(lambda: table.snapshot.lobby.surprises == 5)
        await start(table, *phones)

        hands = [cards_in(" ".join(await phone.hand())) for phone in (*phones, hosted)]
        assert all(hands)
        assert (
            cards_in_sight(table) - {f"Surprise of {HOSTED}!"} <= hands[-1] <= cards_in_sight(table)
        )
        hosteds = {f"Surprise of {HOSTED}!", f"Draft of {HOSTED}!"}
        for found in search(r"(?:Surprise|Draft) of [A-Z][a-z]+!", table, traffic).values():
            assert hosteds <= found <= hosteds | hands[-1]

        await finish(table, room, phones, hosted)
        for found in search(r"Draft of [A-Z][a-z]+!", table, traffic).values():
            assert found == {f"Draft of {HOSTED}!"}
        assert not [url for phone in phones for url in phone.requests if "seldom" in url]

        first = table.status.id
        await phones[0].tap("again")
        await until(lambda: table.status.id != first and len(table.names) == 5)
        await phones[1].shows("A rematch has been opened")
        for phone in phones[1:]:
            await phone.tap("again")
        await start(table, *phones)
        assert await phones[0].hand()


async def test_questions(profile, room, browsers, traffic):
    async with served(profile, Host(QuestionsSettings(board="short")), watch=True) as table:
        phones, hosted = await gather(table, browsers)
        for number, phone in enumerate((*phones, hosted)):
            rows = [
                f"What is Q{number}x{n:02} in Zürich?,Reply A{number}x{n:02}" for n in range(25)
            ]
            await add_questions(phone, "\n".join(["Question,Answer", *rows]).encode())
            await phone.shows("25 questions added")
            await phone.tap("done")
        await until(lambda: [seat.questions for seat in table.snapshot.seats] == [25] * 5)
        await start(table, *phones)
        await finish(table, room, phones, hosted)

        asked = set(re.findall(r"Q(\dx\d\d)", "\n".join(table.snapshot.story)))
        hosteds = {f"{len(NAMES)}x{n:02}" for n in range(25)}
        assert asked - hosteds
        for found in search(r"(?:is Q|Reply A)(\dx\d\d)", table, traffic).values():
            assert found - asked == hosteds - asked != set()
