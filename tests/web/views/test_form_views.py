from io import BytesIO

import PIL.Image
import pytest
from playwright.async_api import expect

from p2pblank.games.contract.image import MAX_SIDE, Image
from p2pblank.games.contract.page.form import (
    CornersField,
    DownloadField,
    File,
    ListField,
    PictureField,
    Row,
    TextField,
    TickField,
    UploadField,
)
from tests.support.pictures import bitmap, saved
from tests.web.views.pages import form_page
from tests.web.views.staging import IN_CHROMIUM, SMALL

pytestmark = IN_CHROMIUM

_ORIENTATION, _MAKER = 0x112, 0x10F


def title(value="", typings=0):
    field = TextField(id="title", label="Title", value=value, typings=typings)
    return form_page(field, focus="title", submit="done")


async def test_a_friends_words_arrive_around_the_caret_and_an_old_page_undoes_no_typing(phone):
    await phone.show(title("cat"))
    await phone.page.keyboard.press("ArrowLeft")
    await phone.page.keyboard.type("rp")
    assert await phone.acts() == [
        ("title", {"was": "cat", "now": "cart", "count": 1}),
        ("title", {"was": "cart", "now": "carpt", "count": 2}),
    ]
    await phone.show(title("Red cart", typings=1), pending=1)
    assert await phone.field("title").input_value() == "carpt"
    await phone.show(title("Red carpt!", typings=2))
    await phone.page.keyboard.type("e\n")
    assert await phone.acts() == [
        ("title", {"was": "Red carpt!", "now": "Red carpet!", "count": 3}),
        ("done", None),
    ]


async def test_a_paste_keeps_its_lines_in_a_one_line_field(phone):
    await phone.show(title())
    await phone.page.keyboard.insert_text("Moon\nLose a turn")
    assert (await phone.acts())[-1][1]["now"] == "Moon\nLose a turn"


# Android makes the page shorter. Safari leaves it, and reports what is left in sight.
_LAY_KEYBOARD_OVER = """height => {
    Object.defineProperty(visualViewport, "height", { value: height });
    visualViewport.dispatchEvent(new Event("resize"));
}"""


@pytest.mark.parametrize("shortens", [True, False])
async def test_the_keyboard_covers_no_field(phone, shortens):
    fields = [TextField(id=f"f{n}", label="Words", is_long=n == 6) for n in range(7)]
    await phone.show(form_page(*fields, advice="Give it a title."))
    await phone.field("f6").tap()
    if shortens:
        await phone.page.set_viewport_size(SMALL | {"height": 320})
    else:
        await phone.page.evaluate(_LAY_KEYBOARD_OVER, 320)
    await phone.at_rest()
    box = await phone.field("f6").bounding_box()
    assert box["y"] >= 0
    below = await phone.page.locator(".advice").bounding_box()
    assert box["y"] + box["height"] <= below["y"] < 320


async def test_ticks_rows_and_files(phone):
    rows = tuple(Row(f"r{n}", f"Card {n}") for n in range(1000))
    await phone.show(
        form_page(
            TickField(id="keep", label="Keep it"),
            UploadField(id="list", label="A list"),
            DownloadField(id="deck", label="The deck", file=File("deck.zip", b"\x00\xff deck")),
            ListField(id="cards", rows=rows, pick="edit"),
        )
    )
    await phone.page.get_by_label("Keep it").check()
    await phone.field("list").set_input_files({"name": "a.txt", "mimeType": "", "buffer": b"Hi"})
    assert await phone.acts(2) == [("keep", True), ("list", {"name": "a.txt", "data": [72, 105]})]
    async with phone.page.expect_download() as started:
        await phone.field("deck").click()
    download = await started.value
    assert download.suggested_filename == "deck.zip"
    assert (await download.path()).read_bytes() == b"\x00\xff deck"

    assert await phone.page.locator("[data-act=cards]").count() < 100
    await phone.page.get_by_text("Card 47").scroll_into_view_if_needed()
    await phone.page.mouse.wheel(0, 200)
    await phone.button("cards", "r60").click()
    assert await phone.acts() == [("cards", "r60"), ("edit", None)]


async def test_a_photo_under_a_drawing_leaves_the_phone_upright_small_and_without_metadata(phone):
    exif = PIL.Image.Exif()
    exif[_ORIENTATION], exif[_MAKER] = 6, "Telltale"
    photo = saved(bitmap(size=(3000, 1500)), exif=exif)
    await phone.show(
        form_page(PictureField(id="pad"), UploadField(id="photo", label="Photo", is_photo=True))
    )
    camera = phone.page.get_by_label("Take a photo")
    await camera.set_input_files({"name": "home.jpg", "mimeType": "image/jpeg", "buffer": photo})
    [(_, file)] = await phone.acts(1)
    sent = PIL.Image.open(BytesIO(bytes(file["data"])))
    assert (sent.format, sent.size) == ("JPEG", (MAX_SIDE // 2, MAX_SIDE))
    assert not sent.getexif()
    assert b"Telltale" not in bytes(file["data"])

    await camera.set_input_files({"name": "x.jpg", "mimeType": "image/jpeg", "buffer": b"junk"})
    await expect(phone.page.get_by_role("alert")).to_contain_text("x.jpg: This browser cannot read")
    assert await phone.acts() == []


async def test_a_corner_is_dragged_or_nudged_and_stays_on_the_photo(phone):
    corners = (100, 100, 900, 100, 900, 500, 100, 500)
    await phone.show(form_page(CornersField(id="at", image=Image(), corners=corners)))
    await phone.page.get_by_label("Top left").hover()
    await phone.page.mouse.down()
    await phone.page.mouse.move(0, 0, steps=3)
    await phone.page.mouse.up()
    await phone.page.get_by_label("Bottom left").press("ArrowRight")
    assert await phone.acts() == [
        ("at", [0, 0, *corners[2:]]),
        ("at", [0, 0, *corners[2:6], 105, 500]),
    ]
