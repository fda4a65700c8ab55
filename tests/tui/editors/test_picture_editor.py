import pytest
from PIL import Image

from p2pblank.games.cards.picture import BLACK, fill, line, stamp
from p2pblank.games.contract import image
from p2pblank.games.contract.page import Page
from p2pblank.games.contract.page.common import Face
from p2pblank.games.contract.page.form import Form
from tests.support.alone import alone
from tests.support.pictures import pixel
from tui.editors.picture import PictureEditor

RED = 4


@pytest.fixture
def drawn():
    return []


@pytest.fixture
def editor(drawn):
    def act(id, value, seen):
        if id == "paint":
            drawn.append(value)
        else:
            screen.dismiss()

    form = Form(id="1", kind="picture", title="", preview=Face())
    return (screen := PictureEditor().showing(Page(form=form), act))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return tmp_path


async def drag(player, start, end, zoom=2, button=1):
    def cell(point):
        return 1 + point[0] * zoom, 1 + point[1] * zoom // 2

    await player.pilot.mouse_down("Canvas", cell(start), button=button)
    await player.pilot.hover("Canvas", cell(end))
    await player.pilot.mouse_up("Canvas", cell(end))


@pytest.mark.parametrize(("size", "zoom"), [((80, 24), 2), ((200, 50), 4)])
async def test_by_mouse_alone(editor, drawn, size, zoom):
    async with alone(editor, size) as player:
        await drag(player, (0, 15), (31, 1), zoom)
        stroke = line("", (0, 15), (31, 1), BLACK)
        assert drawn[-1] == stroke
        await player.click("Paints", offset=(RED * 2 * zoom, 0))
        await player.click("#fill")
        await drag(player, (0, 0), (0, 0), zoom)
        assert drawn[-1] == fill(stroke, (0, 0), RED)
        await player.click("#undo")
        await player.click("#pen")
        await drag(player, (0, 15), (0, 15), zoom, button=3)
        assert drawn[-1] == pixel(stroke, (0, 15), 0)
        await player.click("#done")
        assert await player.result() is None


async def test_by_keyboard_alone(editor, drawn):
    async with alone(editor) as player:
        await player.press("c", "5", "l", "space", "right", "right", "down")
        assert drawn == []
        await player.press("space")
        ruled = line("", (16, 8), (18, 9), RED)
        assert drawn == [ruled]
        await player.press("t")
        await player.type("猫\n")
        await player.sees("The stamp has no")
        await player.press("backspace", "a", "enter", "]", "space")
        assert drawn[-1] == stamp(ruled, (18, 9), "A", RED + 1)
        await player.press("x")
        assert drawn[-1] == ""
        await player.press("u", "u")
        assert drawn[-1] == ruled


async def test_the_newest_image_is_offered_and_importing_can_be_undone(editor, drawn, folder):
    Image.new("RGB", (32, 16), "#d63031").save(folder / "[b]card.png")
    async with alone(editor) as player:
        await player.press("i")
        await player.sees("[b]card.png")
        await player.press("1")
        await player.until(lambda: drawn)
        await player.press("u", "space")
    assert drawn == [fill("", (0, 0), RED), "", pixel("", (16, 8), BLACK)]


@pytest.mark.parametrize("dropped", ["'{}'", "escaped", "uri"])
async def test_a_dropped_file_that_is_no_image_is_refused(editor, drawn, folder, dropped):
    (path := folder / "my card.txt").write_text("hello")
    async with alone(editor) as player:
        await player.press("i")
        await player.sees("Which PNG")
        spellings = {"uri": path.as_uri(), "escaped": str(path).replace(" ", "\\ ")}
        await player.paste(spellings.get(dropped, dropped.format(path)))
        await player.press("enter")
        await player.sees("my card.txt is not a PNG or JPEG")
    assert drawn == []


async def test_it_says_when_a_full_size_picture_hides_the_pixels():
    form = Form(id="1", kind="picture", title="", preview=Face(image=image.Image(photo="a" * 64)))
    async with alone(PictureEditor().showing(Page(form=form), print)) as player:
        await player.sees("in place of these pixels")
