"""A full-size picture: a true image where the terminal has them, and else in its cells."""

import asyncio
from functools import lru_cache
from typing import TYPE_CHECKING, Protocol, cast

from textual import work
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from p2pblank.games.contract.image import Image
from p2pblank.profile import Profile
from tui.widgets.graphics import has_true_images

if TYPE_CHECKING:
    from PIL.Image import Image as Bitmap

_LOOK_AGAIN_SECONDS = 1.0
_PIXELS_PER_COLUMN = 6  # three to a dot, so that a thin line is not lost between them


class _AppWithProfile(Protocol):
    profile: Profile


def fitted(image: Image, room: Size) -> Region:
    """Where it goes, in the middle. A cell is about twice as high as it is wide."""
    scale = min(room.width / image.width, 2 * room.height / image.height)
    width, height = max(1, round(image.width * scale)), max(1, round(image.height * scale / 2))
    return Region((room.width - width) // 2, (room.height - height) // 2, width, height)


class ImageView(Widget):
    """It is a blank frame for as long as its photo has not come."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "ImageView > * { position: absolute; }"

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.image: Image | None = None
        self._lines: tuple[Strip, ...] = ()
        self._place = Region()

    def show(self, image: Image | None) -> None:
        was, self.image = self.image, image
        if image != was:
            if not (image and was and image.photo and image.photo == was.photo):
                self._put(())  # the last one may have been somebody's secret
            self.on_resize()

    def on_resize(self) -> None:
        if self.is_mounted:
            self._draw()

    def render_line(self, y: int) -> Strip:
        style, y = self.visual_style.rich_style, y - self._place.y
        line = self._lines[y] if 0 <= y < len(self._lines) else Strip.blank(0)
        return (Strip.blank(self._place.x, style) + line).adjust_cell_length(self.size.width, style)

    @work(exclusive=True)
    async def _draw(self) -> None:
        if not (image := self.image) or not self.size.area:
            return
        place, shown = fitted(image, self.size), None
        while True:
            photo, is_final = await asyncio.to_thread(self._photo, image)
            if shown != (photo,):
                shown = (photo,)
                await self._put_up(image, photo, place)
            if is_final:
                return
            await asyncio.sleep(_LOOK_AGAIN_SECONDS)

    def _photo(self, image: Image) -> tuple[bytes | None, bool]:
        from p2pblank.library.photos import Photos

        if not image.photo:
            return None, True
        photos = Photos(cast(_AppWithProfile, self.app).profile.photos_folder)
        full = photos.get(image.photo)
        return full or photos.get(image.thumbnail), full is not None

    async def _put_up(self, image: Image, photo: bytes | None, place: Region) -> None:
        self._place = place
        if not has_true_images() or (image.photo and not photo):
            self._put(await asyncio.to_thread(_in_cells, image, photo, place.size))
            return
        from textual_image.widget import Image as TrueImage

        true_image = TrueImage(await asyncio.to_thread(_rendered, image, photo))
        true_image.styles.offset = place.offset
        true_image.styles.width, true_image.styles.height = place.size
        self._put(())
        self.mount(true_image)

    def _put(self, lines: tuple[Strip, ...]) -> None:
        for child in self.children:
            child.display = False
            child.remove()
        self._lines = lines
        self.refresh()


def _rendered(image: Image, photo: bytes | None, longest_side: int | None = None) -> "Bitmap":
    from p2pblank.library.bitmaps import render

    return render(image, photo, longest_side)


@lru_cache(maxsize=64)
def _in_cells(image: Image, photo: bytes | None, size: Size) -> tuple[Strip, ...]:
    from PIL import ImageDraw

    from tui.widgets.image_cells import cells

    bitmap = _rendered(image, photo, max(size.width, 2 * size.height) * _PIXELS_PER_COLUMN)
    if image.photo and not photo:
        ImageDraw.Draw(bitmap).rectangle((0, 0, bitmap.width - 1, bitmap.height - 1), None, "grey")
    return cells(bitmap, size)
