import asyncio

from tests.support.app import laptop
from tui.phones import launching


async def test_a_card_in_the_library_is_drawn_in_the_browser(home, browsers, monkeypatch):
    urls = []
    monkeypatch.setattr(launching.webbrowser, "open", lambda url: urls.append(url) or True)
    async with laptop(home) as ana:
        library = await ana.app.library()
        library.create("ours")
        await ana.press("d")
        await ana.click("ours")
        await ana.at("DeckScreen")
        await ana.press("n")
        await ana.at("DeckCardEditor")
        await ana.type("Cat")
        await ana.press("ctrl+g", "b")
        await ana.until(lambda: urls)
        tab = await browsers.phone(urls[0])
        box = await tab.field("drawing").bounding_box()
        await tab.page.mouse.move(box["x"] + 20, box["y"] + 20)
        await tab.page.mouse.down()
        await tab.page.mouse.move(box["x"] + 120, box["y"] + 80, steps=5)
        await tab.page.mouse.up()
        await tab.button("undo").wait_for()
        await tab.button("done").click()
        await ana.at("DeckCardEditor")
        await ana.press("escape")
        await tab.shows("It is saved")
        [cat] = (await asyncio.to_thread(library.deck, "ours")).cards()
        assert (cat.title, len(cat.image.strokes), tab.errors) == ("Cat", 1, [])
