"""A full-size picture: an optional photo with strokes on top, in a card-shaped frame."""

from typing import Annotated

from msgspec import Meta, Struct

MAX_SIDE = 1_200
MAX_STROKES = 1_000
MAX_POINTS = 1_000
"""In one stroke."""
MAX_ALL_POINTS = 40_000
"""In one picture, so that it fits into one change of a deck."""
MAX_WIDTH = 100
MAX_PHOTO_BYTES = 2**20
MAX_SEALED_BYTES = 2 * MAX_PHOTO_BYTES + 64
INKS = ("#1b1b1f", "#d62f2f", "#f08a1c", "#f2c81e", "#2c9a4b", "#2468d6", "#8a46c4", "#ffffff")

Side = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
Coordinate = Annotated[int, Meta(ge=0, le=MAX_SIDE)]
PhotoHash = Annotated[str, Meta(pattern=r"\A([0-9a-f]{64})?\Z")]
"""Names a JPEG, which is kept and fetched apart from the card. Empty for none."""


class Stroke(Struct, frozen=True, array_like=True):
    ink: Annotated[int, Meta(ge=0, lt=len(INKS))]
    width: Annotated[int, Meta(ge=1, le=MAX_WIDTH)]
    points: Annotated[tuple[Coordinate, ...], Meta(min_length=2, max_length=2 * MAX_POINTS)]
    """x, y, x, y and so on, in the frame's pixels."""

    @property
    def path(self) -> list[tuple[int, int]]:
        return list(zip(self.points[::2], self.points[1::2], strict=False))


class Image(Struct, frozen=True, kw_only=True):
    width: Side = 1_000
    height: Side = 600
    photo: PhotoHash = ""
    thumbnail: PhotoHash = ""
    """A small copy of the photo that can still be read."""
    strokes: Annotated[tuple[Stroke, ...], Meta(max_length=MAX_STROKES)] = ()

    def __post_init__(self) -> None:
        if sum(len(stroke.points) // 2 for stroke in self.strokes) > MAX_ALL_POINTS:
            raise ValueError(f"A drawing has at most {MAX_ALL_POINTS:,} points")

    def __bool__(self) -> bool:
        """An empty frame is no picture."""
        return bool(self.photo or self.strokes)

    @property
    def hashes(self) -> tuple[str, ...]:
        """Of the JPEGs that it names, the small one first."""
        return tuple(hash for hash in (self.thumbnail, self.photo) if hash)

    def __repr__(self) -> str:
        return "Image(...)"  # it may be in somebody's hand
