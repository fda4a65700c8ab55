"""Makes docs/phones.webp: three phones and the table view, some turns into a real game.

python -m scripts.readme_picture
"""

import asyncio
import base64
import json
import math
import sys
import tempfile
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import PIL.Image
from playwright.async_api import Browser, Page, async_playwright
from playwright.async_api import TimeoutError as Gone

from scripts.chromium import PHONE, TELEVISION, launch

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "phones.webp"
CARDS_ON_THE_TABLE = 9
MOST_MOVES = 200
HOST = "host cards --headless --watch --bots 1 --players 4 --target 50 --deck starter"
PHONES = {"Ana": "dark", "Ben": "light", "Cy": "light"}

_WAYS_ON = (
    "dialog [data-act=close]",
    ".dock :is([data-act=done], [data-act=play], [data-act=stop_looking])",
    ".callout [data-act=pass]",
    ".callout [data-act]",
    "main:has([data-act=discard]) .hand button",
)
_LAYOUT = """
<style>
  body { display: flex; gap: 14px; align-items: center; margin: 4px; }
  img { height: 520px; border: 8px solid #17171b; border-radius: 30px; outline: 2px solid #777; }
  img:nth-of-type(2) { border-radius: 14px; }
</style>
"""


def arc(x: int, y: int, across: int, down: int, start: float = 0, end: float = 1) -> list[int]:
    turns = (math.tau * (start + (end - start) * step / 24) for step in range(25))
    return [round(v) for t in turns for v in (x + across * math.cos(t), y + down * math.sin(t))]


SNAIL = {
    "Green": [[900, 520, 500, 530, 230, 520, 170, 440, 175, 260, 250, 215, 315, 270, 330, 430]],
    "Orange": [arc(580, 320, 230, 200), arc(590, 330, 140, 125, 0.3, 1.2), arc(600, 340, 55, 50)],
    "Black": [
        [205, 230, 160, 100],
        [275, 225, 310, 95],
        arc(155, 75, 24, 24),
        arc(315, 70, 24, 24),
        arc(245, 300, 40, 35, 0.05, 0.45),
    ],
    "Red": [[850, 200, 960, 190], [860, 290, 980, 290], [850, 380, 950, 395]],
}


async def tap(phone: Page, selector: str) -> None:
    await phone.locator(selector).first.click(timeout=60_000)
    await asyncio.sleep(0.4)  # or the next would be the second half of a double tap


async def make_a_move(phone: Page) -> None:
    for way in _WAYS_ON:
        if await phone.locator(way).count():
            with suppress(Gone):
                await phone.locator(way).first.click(timeout=2_000)
            return


async def is_worth_a_picture(screen: Page, ana: Page) -> bool:
    return (
        await screen.locator(".place .card").count() >= CARDS_ON_THE_TABLE
        and await screen.locator(".large .picture").count() == 1
        and await ana.locator("main:has([data-act=discard]):not(:has(.lifted))").count() == 1
    )


async def draw(phone: Page) -> None:
    await tap(phone, "[data-act=new_card]")
    await tap(phone, "[data-act=picture]")
    paper = await phone.locator(".paper").bounding_box()
    assert paper is not None
    scale, middle = paper["width"] / 1000, paper["y"] + paper["height"] / 2
    for colour, strokes in SNAIL.items():
        await phone.get_by_label(colour, exact=True).click()
        for stroke in strokes:
            for at, (x, y) in enumerate(zip(stroke[::2], stroke[1::2], strict=True)):
                await phone.mouse.move(paper["x"] + x * scale, middle + (y - 300) * scale)
                if at == 0:
                    await phone.mouse.down()
            await phone.mouse.up()


async def screenshots(browser: Browser, addresses: dict[str, str]) -> list[bytes]:
    screen = await browser.new_page(**TELEVISION)
    await screen.goto(addresses["table_url"])
    phones = []
    for name, scheme in PHONES.items():
        phones.append(phone := await browser.new_page(**PHONE, color_scheme=scheme))
        await phone.goto(addresses["url"])
        await phone.fill("[name=name]", name)
        await phone.keyboard.press("Enter")
    for phone in phones:
        await tap(phone, "[data-act=ready]")
    ana, ben, cy = phones
    for phone in phones * MOST_MOVES:
        if await is_worth_a_picture(screen, ana):
            break
        await make_a_move(phone)
        await asyncio.sleep(0.2)
    else:
        sys.exit("The game had no moment worth a picture. Run this again.")
    await tap(ana, ".hand li:nth-child(2) button")
    await draw(cy)
    return [await each.screenshot(animations="disabled") for each in (ana, screen, ben, cy)]


async def arranged(browser: Browser, shots: list[bytes]) -> PIL.Image.Image:
    page = await browser.new_page(viewport={"width": 1800, "height": 560})
    images = (f'<img src="data:image/png;base64,{base64.b64encode(s).decode()}">' for s in shots)
    await page.set_content(_LAYOUT + "".join(images))
    return PIL.Image.open(BytesIO(await page.screenshot(omit_background=True)))


async def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        command = ["-m", "tui", *HOST.split(), "--home", home, "--interface", "127.0.0.1"]
        pipes = dict.fromkeys(("stdin", "stdout"), asyncio.subprocess.PIPE)
        host = await asyncio.create_subprocess_exec(sys.executable, *command, **pipes)
        try:
            while "url" not in (addresses := json.loads(await host.stdout.readline())):
                pass
            listening = asyncio.create_task(host.stdout.read())  # a full pipe would hold it up
            async with async_playwright() as playwright, launch(playwright) as browser:
                picture = await arranged(browser, await screenshots(browser, addresses))
        finally:
            host.kill()
        await listening
    picture.crop(picture.getbbox()).save(PICTURE, quality=82, method=6)
    print(f"Wrote {PICTURE} ({PICTURE.stat().st_size >> 10} KB)")


if __name__ == "__main__":
    asyncio.run(main())
