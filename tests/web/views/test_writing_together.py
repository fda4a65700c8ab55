"""Two phones and a real laptop."""

import asyncio

import pytest
from playwright.async_api import expect

from p2pblank.games.cards.card import Card

pytestmark = pytest.mark.end_to_end


async def scribble(phone, x):
    paper, mouse = await phone.field("drawing").bounding_box(), phone.page.mouse
    await mouse.move(paper["x"] + x, paper["y"] + 20)
    await mouse.down()
    await mouse.move(paper["x"] + x, paper["y"] + 150, steps=5)
    await mouse.up()


async def test_two_people_type_and_draw_on_one_card_and_each_undoes_their_own(room, browsers):
    room.write_deck("Host", [Card(title="goat", points=1)])
    host = room.sit("Host", "host", "cards", "--deck", "plain", "--watch", "--wait")
    url = host.greeting["url"]
    ana, ben = phones = [await (await browsers.phone(url)).join(name) for name in ("Ana", "Ben")]
    for phone in phones:
        await phone.button("cards").press("Enter")
        await phone.button("edit").press("Enter")
    await ana.field("title").press("Home")
    await ben.field("title").press("End")
    await asyncio.gather(
        ana.page.keyboard.type("A rather small ", delay=30),
        ben.page.keyboard.type(" on the Moon", delay=30),
    )
    for phone in phones:
        await expect(phone.field("title")).to_have_value("A rather small goat on the Moon")
        await phone.button("picture").press("Enter")

    await ben.page.get_by_label("Blue").press("Enter")
    await asyncio.gather(scribble(ana, 50), scribble(ben, 200))
    for phone in phones:
        await expect(phone.page.locator(".paper .ink path")).to_have_count(2)
    await ana.button("undo").press("Enter")
    for phone in phones:
        await expect(phone.page.locator(".paper .ink path")).to_have_count(1)
        await expect(phone.page.locator(".paper .ink path")).to_have_attribute("stroke", "#2468d6")
