import msgspec

from p2pblank.games.contract.image import MAX_POINTS, Image, Stroke
from p2pblank.games.contract.page.form import PictureField, TextField
from tests.web.views.pages import form_page
from tests.web.views.staging import IN_CHROMIUM

pytestmark = IN_CHROMIUM

LEFT, RIGHT = Stroke(0, 6, (200, 100, 200, 500)), Stroke(1, 6, (800, 100, 800, 500))


def pad(*strokes):
    """The form is long enough to scroll."""
    below = [TextField(id=f"f{n}", label="Words") for n in range(9)]
    return form_page(PictureField(id="pad", image=Image(strokes=strokes)), *below)


class Fingers:
    """Real touches, which the browser would turn into a scroll if the pad let it."""

    @classmethod
    async def on(cls, phone):
        fingers = cls()
        fingers.box = await phone.field("pad").bounding_box()
        fingers.session = await phone.page.context.new_cdp_session(phone.page)
        return fingers

    def at(self, x, y):
        scale = self.box["width"] / 1000
        return {"x": self.box["x"] + x * scale, "y": self.box["y"] + y * scale}

    async def touch(self, kind, *points):
        points = [self.at(*point) | {"id": id} for id, point in enumerate(points)]
        event = {"type": f"touch{kind}", "touchPoints": points}
        await self.session.send("Input.dispatchTouchEvent", event)

    async def drag(self, first, *rest):
        await self.touch("Start", first)
        for point in rest:
            await self.touch("Move", point)
        await self.touch("End")


async def strokes(phone, count):
    return [msgspec.convert(value, Stroke) for _, value in await phone.acts(count)]


async def test_a_stroke_down_or_up_draws_and_scrolls_nothing(phone):
    await phone.show(pad())
    await phone.page.get_by_label("Blue").click()
    await phone.page.get_by_label("Thick").click()
    fingers = await Fingers.on(phone)
    await fingers.drag(*((500, y) for y in range(100, 1000, 100)))
    await fingers.drag(*((300, y) for y in range(500, 0, -100)))
    down, up = await strokes(phone, 2)
    assert (down.ink, down.width) == (5, 44)
    assert (down.path[0], down.path[-1]) == ((500, 100), (500, 600))
    assert (up.path[0], up.path[-1]) == ((300, 500), (300, 100))
    assert await phone.field("pad").bounding_box() == fingers.box


async def test_blank_paper_is_square_on_an_upright_phone(phone):
    await phone.show(form_page(PictureField(id="pad")))
    await (await Fingers.on(phone)).drag((500, 100), (500, 950))
    paper, (_, stroke) = await phone.acts(2)
    assert (paper, stroke[2][-2:]) == (("paper", [1000, 1000]), [500, 950])


async def test_two_fingers_draw_while_a_friends_stroke_arrives_and_no_ink_blinks(phone):
    await phone.show(pad())
    fingers, ink = await Fingers.on(phone), phone.page.locator(".paper .ink path")
    await fingers.touch("Start", (100, 100), (900, 100))
    await fingers.touch("Move", (100, 300), (900, 300))
    await phone.show(pad(LEFT))
    await fingers.touch("Move", (100, 500), (900, 500))
    await fingers.touch("End")
    drawn = await strokes(phone, 2)
    assert {stroke.path[0] + stroke.path[-1] for stroke in drawn} == {
        (100, 100, 100, 500),
        (900, 100, 900, 500),
    }
    assert await ink.count() == 3
    await phone.show(pad(LEFT, *drawn))
    assert await ink.count() == 3


async def test_the_eraser_takes_the_strokes_that_a_quick_swipe_crosses(phone):
    await phone.show(pad(LEFT, RIGHT))
    await phone.page.get_by_label("Eraser").click()
    await (await Fingers.on(phone)).drag((20, 300), (600, 300))
    assert await phone.acts(1) == [("erase", [[0, 6, [200, 100, 200, 500]]])]
    assert await phone.page.locator(".paper .ink path").count() == 1


async def test_a_pen_draws_and_the_hand_that_rests_beside_it_does_not(phone):
    await phone.show(pad())
    fingers = await Fingers.on(phone)
    pen = {"pointerType": "pen", "button": "left", **fingers.at(500, 300)}
    await fingers.session.send("Input.dispatchMouseEvent", pen | {"type": "mousePressed"})
    await fingers.drag((700, 400), (750, 500))
    await fingers.session.send("Input.dispatchMouseEvent", pen | {"type": "mouseReleased"})
    assert [stroke.path for stroke in await strokes(phone, 1)] == [[(500, 300)]]


async def test_a_scribble_too_long_for_one_stroke_goes_on_in_the_next(phone):
    await phone.show(pad())
    await phone.field("pad").hover()
    await phone.page.mouse.down()
    await phone.field("pad").evaluate(
        """(pad, count) => {
            for (let n = 0; n < count; n++) {
                const at = { clientX: 50 + (n % 2) * 99, clientY: 150 };
                pad.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, ...at }));
            }
        }""",
        MAX_POINTS + 50,
    )
    await phone.page.mouse.up()
    first, second = await strokes(phone, 2)
    assert (len(first.path), len(second.path)) == (MAX_POINTS, 52)
    assert first.path[-1] == second.path[0]
