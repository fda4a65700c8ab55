"""One terminal, four phones and a table view, from the QR code to the rematch."""

import asyncio
import re

import cv2
import numpy as np
import pytest
from playwright.async_api import expect

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.questions.question import Question
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.library import deck_file
from p2pblank.library.deck import Deck
from p2pblank.runner.news import Host, Party
from p2pblank.text import listed
from tests.support.app import laptop
from tests.support.callers import PEBBLES, until

pytestmark = pytest.mark.timeout(600)

NAMES = ("Ben", "Cy", "Di", "<img src=x onerror=e()>")
MARKUP = "<script>e()</script> [b]&amp;"
PRIVATE = "Ana's private"


def scanned(screen):
    """What a camera reads from the terminal."""
    rows = [line[:37].ljust(37) for line in screen.split("\n") if line.startswith("████")]
    light = [[cell in half for cell in row] for row in rows for half in ("█▀", "█▄")]
    pixels = np.kron(np.array(light, np.uint8) * 255, np.ones((8, 8), np.uint8))
    return cv2.QRCodeDetectorAruco().detectAndDecode(pixels)[0]


async def gather(ana, browsers):
    await ana.sees("Phones 127.0.0.1:")
    await ana.press("q")
    await ana.sees("point your", "████")
    url = scanned(ana.text)
    await ana.press("t")
    await ana.sees("shows no secret")
    screen = await browsers.screen(scanned(ana.text), reduced_motion="reduce")
    await ana.press("escape", "escape")
    phones = [await (await browsers.phone(url, reduced_motion="reduce")).join(n) for n in NAMES]
    await screen.shows(NAMES[-1])
    return phones, screen


async def finish(ana, phones, screen):
    await asyncio.gather(*(phone.play() for phone in phones))
    result = await until(lambda: ana.snapshot.result)
    for phone in phones:
        await phone.shows(result.digest[:32])
    await screen.shows(f"{listed(result.winners)} win")
    await ana.at("EndScreen")


async def download(phone, id):
    await phone.tap("download")
    async with phone.page.expect_download() as started:
        await phone.field(id).click()
    await phone.tap("done")
    return (await (await started.value).path()).read_bytes()


def heard(device):
    return "\n".join(device.received)


def stock_the_library(room):
    room.write_deck("Ana", PEBBLES)
    room.write_deck("Ana", [Card(title=f"{PRIVATE} card")], called=f"{PRIVATE} deck")
    with room.library("Ana") as library:
        library.questions.take_in([Question(question=f"{PRIVATE} question?", answer="Yes")])


def assert_nothing_else_got_out(ana, phones, screen):
    reach = ana.app.at_table.phones.reach
    for device in (*phones, screen):
        for secret in (PRIVATE, ana.status.code, reach.seat_url[-22:], str(ana.app.profile.home)):
            assert secret not in heard(device)
        assert device.frames and not [f for f in device.frames if b"Ben" in f and b'"type"' in f]
        assert all(reach.address in url for url in device.requests)


async def test_cards_and_a_rematch_with_the_terminal_playing(room, browsers):
    stock_the_library(room)
    party = Party(name="Ana", decks=("plain",), auto=True, pace=0, ready=True)
    async with laptop(room.home("Ana"), party=party, way=Host(CardsSettings(target=2))) as ana:
        phones, screen = await gather(ana, browsers)
        ben, cy = phones[:2]
        await ben.tap("write")
        await ben.field("title").fill(MARKUP)
        await ben.field("points").fill("1")
        await ben.tap("picture")
        await ben.stroke()
        await ben.tap("done")
        await expect(ben.field("title")).to_have_value(MARKUP)
        await ben.tap("done")
        await screen.shows(MARKUP)
        await cy.tap("write")
        await cy.field("surprise").click()
        await cy.field("title").fill("Pebble 99")
        await cy.tap("done")
        await until(lambda: ana.snapshot.lobby.surprises)
        assert not any("Pebble 99" in heard(other) for other in (ben, screen))

        for phone in phones:
            await phone.tap("ready" if phone is not phones[-1] else "start")
        await ben.hand()
        await finish(ana, phones, screen)
        assert_only_own_cards_were_sent(ana, phones, screen)
        assert_nothing_else_got_out(ana, phones, screen)
        assert await screen.page.locator("img[src=x], body script").count() == 0

        deck = Deck(deck_file.unpack(await download(ben, "deck")).changes)
        [drawn] = [card for card in deck.cards() if card.title == MARKUP]
        assert (drawn.author, len(drawn.image.strokes)) == ("Ben", 1)

        await ben.tap("again")
        await cy.tap("again")
        await until(lambda: ana.snapshot.phase == "lobby" and len(ana.snapshot.seats) == 5)
        for device in (ben, cy, screen):
            await expect(device.page.locator("[data-stage=lobby]")).to_be_visible()


def assert_only_own_cards_were_sent(ana, phones, screen):
    """The lobby lists the deck, so the search begins with the game."""

    def cards_in(text):
        return set(re.findall(r"Pebble \d\d", text))

    def since_the_deal(device):
        return cards_in(heard(device).partition('"stage":{"to":"game"}')[2])

    played = cards_in("\n".join(ana.snapshot.story))
    assert played and since_the_deal(screen) == played
    for name, phone in zip(NAMES, phones, strict=True):
        hand = cards_in(" ".join(card.title for card in ana.snapshot.sights[name].view.hand))
        assert hand and since_the_deal(phone) == played | hand


async def test_questions_with_the_laptop_only_watching(room, browsers):
    stock_the_library(room)
    way = Host(QuestionsSettings(board="short"))
    async with laptop(room.home("Ana"), party=Party(name="Ana", watch=True), way=way) as ana:
        phones, screen = await gather(ana, browsers)
        for number, phone in enumerate(phones):
            pairs = [(f"What is Q{number}x{n:02}?", f"Reply A{number}x{n:02}") for n in range(25)]
            await phone.tap("import")
            if number % 2:
                await phone.page.fill("textarea", "\n".join(f"Q: {q}\nA: {a}" for q, a in pairs))
            else:
                sheet = "\n".join(map(",".join, [("Question", "Answer"), *pairs])).encode()
                file = {"name": "quiz.csv", "mimeType": "text/csv", "buffer": sheet}
                await phone.field("file").set_input_files(file)
                await phone.shows("25")
            await phone.tap("done")
        await until(lambda: [seat.questions for seat in ana.snapshot.seats] == [25] * 4)
        for phone in phones:
            await phone.tap("ready" if phone is not phones[-1] else "start")
        await finish(ana, phones, screen)

        def hidden_in(device):
            return set(re.findall(r"[QA](\dx\d\d)", heard(device)))

        asked = set(re.findall(r"Q(\dx\d\d)", "\n".join(ana.snapshot.story)))
        assert asked and hidden_in(screen) == asked
        for number, phone in enumerate(phones):
            assert {each[0] for each in hidden_in(phone) - asked} <= {str(number)}
        assert_nothing_else_got_out(ana, phones, screen)
        own = (await download(phones[1], "questions")).decode()
        assert set(re.findall(r"Q(\d)x", own)) == {"1"}
