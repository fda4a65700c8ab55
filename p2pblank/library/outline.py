"""A card's outline on the photo that it was found in, as somebody moves it."""

from collections.abc import Iterable
from math import dist
from typing import cast

from msgspec.structs import replace

from p2pblank.games.contract.image import Image, Stroke
from p2pblank.library.scan import WHOLE_PHOTO, Corners

_RED, _BLUE = 1, 5


class Outline:
    """Places and distances are shares of the picture that is shown."""

    def __init__(
        self, photo: Image, corners: Corners, part: Corners = WHOLE_PHOTO, *, as_one: bool = False
    ) -> None:
        """`photo` may show only a `part` of the one that the corners are on."""
        (left, top), _, (right, bottom), _ = part
        self._part = left, top, width, height = left, top, right - left, bottom - top
        self._points = [((x - left) / width, (y - top) / height) for x, y in corners]
        self.photo, self.moving = photo, range(4 if as_one else 1)
        """The numbers of the corners that move."""

    @property
    def corners(self) -> Corners:
        left, top, width, height = self._part
        return cast(Corners, tuple((left + x * width, top + y * height) for x, y in self._points))

    def drawn(self) -> Image:
        line = line_around(self._points, self.photo, _BLUE)
        dots = (
            Stroke(_RED if number in self.moving else _BLUE, 7 * line.width, point)
            for number, point in enumerate(line.path[:4])
        )
        return replace(self.photo, strokes=(*self.photo.strokes, line, *dots))

    def take_next_corner(self) -> None:
        self._take(self.moving.stop % 4)

    def move(self, across: float, down: float) -> None:
        for number in self.moving:
            x, y = self._points[number]
            self._points[number] = x + across, y + down

    def move_to(self, x: float, y: float) -> None:
        """The nearest corner, or the middle of all four."""
        if len(self.moving) == 1:
            self._take(min(range(4), key=lambda number: dist(self._points[number], (x, y))))
        xs, ys = zip(*(self._points[number] for number in self.moving), strict=True)
        self.move(x - sum(xs) / len(xs), y - sum(ys) / len(ys))

    def _take(self, corner: int) -> None:
        self.moving = range(corner, corner + 1)


def line_around(corners: Iterable[tuple[float, float]], photo: Image, ink: int) -> Stroke:
    points = [
        round(min(max(part, 0), 1) * side)
        for corner in corners
        for part, side in zip(corner, (photo.width, photo.height), strict=True)
    ]
    return Stroke(ink, max(photo.width, photo.height) // 150 + 1, (*points, *points[:2]))
