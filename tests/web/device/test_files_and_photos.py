"""What a guest's device reads, keeps and fetches by itself, and what it needs the laptop for."""

from contextlib import closing

import pytest
from playwright.async_api import expect

from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.library.library import Library
from p2pblank.runner import photo_exchange
from p2pblank.runner.news import Host
from p2pblank.runner.session import TableSession
from p2pblank.web import line
from p2pblank.web.serving import Serving
from tests.support import pictures
from tests.support.callers import served, until
from tests.support.files import workbook
from tests.support.phones import add_questions, seat_of, seated, start

pytestmark = pytest.mark.timeout(600)

YAML = b"- question: What is in the YAML?\n  answer: A secret\n"


def as_file(data, name="photo.jpg"):
    return {"name": name, "mimeType": "image/jpeg", "buffer": data}


async def test_questions_are_read_here_remembered_and_saved(profile, browsers, monkeypatch):
    sent, convert = [], line._converted
    monkeypatch.setattr(line, "_converted", lambda *file: sent.append(file[0]) or convert(*file))
    way = Host(QuestionsSettings())
    async with served(profile, way) as table:
        ben = await seated(table, browsers)
        sheet = workbook(Quiz=[("Question", "Answer"), ("What is in the workbook?", "A cell")])
        await add_questions(ben, sheet, "quiz.xlsx")
        await ben.shows("1 question added")
        old = "Question;Answer\nWo liegt Zürich, bitte schön?;Am See\nWie groß ist Köln?;Größer\n"
        await ben.field("file").set_input_files(as_file(old.encode("cp1252"), "quiz.csv"))
        await ben.shows("2 questions added")

        for answer in ("No", "Send it"):
            await ben.field("file").set_input_files(as_file(YAML, "quiz.yaml"))
            await ben.shows("it would see all that is in it")
            assert not sent
            await ben.choose(answer)
            await expect(ben.page.get_by_text("it would see all")).to_have_count(0)
        await until(lambda: seat_of(table, "Ben").questions == 4)
        assert sent == [YAML]

        await ben.tap("done")
        await ben.tap("download")
        async with ben.page.expect_download() as started:
            await ben.field("questions").click()
        saved = (await (await started.value).path()).read_bytes()
        assert "Wo liegt Zürich" in saved.decode()
        port = int(table.reach.address.partition(":")[2])

    async with served(profile, way, serving=Serving(port=port)) as table:
        await ben.page.close()
        await ben.open(table.reach.url)
        await expect(ben.page.locator("input[name=name]")).to_have_value("Ben")
        await ben.page.press("input[name=name]", "Enter")
        await until(lambda: "Ben" in table.names and seat_of(table, "Ben").questions == 4)

        await ben.tap("leave")
        await ben.choose("Leave")
        await until(lambda: table.names == ["Ana"] and not table.reach.guests)
        new = await seated(table, browsers)
        await add_questions(new, saved)
        await until(lambda: seat_of(table, "Ben").questions == 4)


async def test_photos_are_all_fetched_in_the_decks_order_and_own_ones_outlast_a_reload(
    profile, browsers, monkeypatch
):
    wanted, receive = [], TableSession.received

    def tapped(session, peer, message):
        if message.startswith(photo_exchange.MARK):
            wanted.append(getattr(photo_exchange._decoder.decode(message[1:]), "name", None))
        receive(session, peer, message)

    monkeypatch.setattr(TableSession, "received", tapped)
    with closing(Library(profile)) as library:
        cards = pictures.photo_cards(library.photos, 20)
    async with served(profile, cards=cards) as table:
        images = [card.image for card in table.snapshot.deck.cards]
        in_order = [image.thumbnail for image in images] + [image.photo for image in images]

        async def asked_for():
            await until(lambda: set(wanted) >= set(in_order))
            asked, wanted[:] = [name for name in wanted if name in in_order], []
            return asked

        ben = await seated(table, browsers)
        assert await asked_for() == in_order
        await ben.tap("write")
        await ben.field("surprise").click()
        await ben.tap("picture")
        await ben.field("photo").set_input_files(as_file(pictures.saved(pictures.bitmap())))
        await ben.tap("no_photo")
        await ben.tap("undo")
        await ben.tap("done")
        await ben.tap("done")
        await until(lambda: table.snapshot.lobby.surprises)
        await until(lambda: len([*profile.photos_folder.glob("sealed/*")]) == 2)
        assert len([*profile.photos_folder.glob("*.jpg")]) == len(in_order)

        await ben.page.reload()
        assert await asked_for() == in_order
        await ben.tap("cards")
        await ben.page.get_by_text("surprise").first.click()
        await expect(ben.page.locator("[href^='blob:'], [src^='blob:']").first).to_be_attached()
        await ben.page.reload()
        await asked_for()
        await start(table, ben)
        await ben.hand()
        await ben.page.reload()
        assert await asked_for() == in_order
        await expect(
            ben.page.locator(".hand :is([href^='blob:'], [src^='blob:'])").nth(3)
        ).to_be_attached()


async def test_paper_cards_are_scanned_by_the_laptop_and_a_watcher_can_sit_down(table, browsers):
    ben = await browsers.phone(table.reach.url, has_keys=True)
    await ben.page.fill("input[name=name]", "Ben")
    await ben.page.click("[data-role=watcher]")
    await ben.tap("scan")
    await ben.field("photo").set_input_files(as_file(pictures.laid_out("red", "blue")))
    await ben.shows("Card 1 of 2")
    await ben.tap("done")
    await until(lambda: sum(card.author == "Ben" for card in table.snapshot.deck.cards) == 2)
    assert table.names == ["Ana"]
    await ben.tap("sit")
    await until(lambda: "Ben" in table.names)
    assert seat_of(table, "Ben").device == "browser"
    await ben.tap("rules")
    await ben.shows("C1")
