from io import BytesIO

import PIL.Image
from msgspec.structs import replace
from playwright.async_api import expect

from p2pblank.games.cards.picture import COLOURS
from p2pblank.games.contract.image import Image, Stroke
from p2pblank.games.contract.page import Page
from p2pblank.games.contract.page.common import Choice, Face, Prompt
from tests.support.pictures import bitmap, saved
from tests.web.views.pages import form_page
from tests.web.views.staging import IN_CHROMIUM

pytestmark = IN_CHROMIUM

BLANK_FRAME = (0xF1, 0xEF, 0xE9)
PHOTO = Image(photo="f" * 64, thumbnail="a" * 64, strokes=(Stroke(0, 100, (500, 0, 500, 600)),))


async def colours(phone, face):
    """A quarter of the way across the large card's picture, and in its middle."""
    await phone.show(None)
    await phone.show(form_page(preview=face))
    await phone.at_rest()
    shot = PIL.Image.open(BytesIO(await phone.page.locator(".picture").screenshot())).convert("RGB")
    return [shot.getpixel((shot.width // part, shot.height // 2)) for part in (4, 2)]


async def test_strokes_lie_on_the_full_photo_and_a_bad_picture_is_a_blank_frame(phone):
    phone.photos[PHOTO.thumbnail] = saved(bitmap("black", (100, 60)))
    phone.photos[PHOTO.photo] = saved(PIL.Image.new("RGB", (1000, 600), "gray"))
    assert await colours(phone, Face(image=PHOTO)) == [(128, 128, 128), (0x1B, 0x1B, 0x1F)]

    phone.photos["b" * 64] = b"<svg onload='acts.push(1)'>"
    assert await colours(phone, Face(image=Image(photo="b" * 64))) == [BLANK_FRAME] * 2
    assert await colours(phone, Face(picture="4" * 512)) == [COLOURS["red"]] * 2
    assert await colours(phone, Face(picture="z" * 512)) == [BLANK_FRAME] * 2
    assert await phone.acts() == []


async def test_of_a_thousand_cards_only_the_small_copies_in_sight_are_fetched_or_drawn(phone):
    images = [replace(PHOTO, thumbnail=f"{n:064x}") for n in range(1000)]
    phone.photos.update(dict.fromkeys((i.thumbnail for i in images), saved(bitmap(size=(50, 30)))))
    choices = tuple(Choice(f"Card {n}", card=Face(image=image)) for n, image in enumerate(images))
    await phone.show(Page(prompt=Prompt(id="p", question="Which?", choices=choices)))
    await expect(phone.button("p", 0).locator("image")).to_have_count(1)
    await phone.button("p", 40).scroll_into_view_if_needed()
    await expect(phone.button("p", 40).locator("image")).to_have_count(1)
    await expect(phone.button("p", 0).locator("image, path")).to_have_count(0)
    fetched = await phone.page.evaluate("fetched")
    assert len(fetched) < 30
    assert PHOTO.photo not in fetched
