"""A card, as it is written, stored and played (C1)."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from p2pblank.games.cards.operations import Nothing, Points, Routine, Tag
from p2pblank.games.contract.image import Image
from p2pblank.text import MAX_NAME, one_line, wordless

MAX_TITLE = 200
MAX_TEXT = 4_000
MAX_TAGS = 20
PICTURE_WIDTH, PICTURE_HEIGHT = 32, 16

Picture = Annotated[str, Meta(pattern=rf"\A([0-9a-f]{{{PICTURE_WIDTH * PICTURE_HEIGHT}}})?\Z")]
"""Row by row, one hex digit of palette index for each pixel, where 0 is paper. Empty for none."""

_KEEP = re.compile(r"\(\s*keep\s*\)", re.IGNORECASE)


class Card(Struct, frozen=True, kw_only=True):
    id: Annotated[str, Meta(max_length=64)] = ""
    title: Annotated[str, Meta(max_length=MAX_TITLE)] = ""
    points: Points | None = None
    keep: bool = False
    text: Annotated[str, Meta(max_length=MAX_TEXT)] = ""
    picture: Picture = ""
    tags: Annotated[tuple[Tag, ...], Meta(max_length=MAX_TAGS)] = ()
    routine: Routine = ()
    """The table operations that carry it out, as far as it has learnt them."""
    author: Annotated[str, Meta(max_length=MAX_NAME)] = ""
    made: Annotated[str, Meta(max_length=10)] = ""
    """An ISO date, where it is known."""
    image: Image | None = None
    """Where there is one, it is shown in place of the pixel picture."""

    def __repr__(self) -> str:
        return "Card(...)"  # it may be in somebody's hand

    @property
    def label(self) -> str:
        """On one line, however long."""
        words = one_line(self.title or self.text)
        return words or wordless(has_picture=bool(self.picture or self.image))

    @property
    def is_kept(self) -> bool:
        return self.keep or _KEEP.search(self.text) is not None

    @property
    def stays(self) -> bool:
        """Whether it stays on the table once played (C5). Zero points are points (C13)."""
        return self.points is not None or self.is_kept

    @property
    def needs_carrying_out(self) -> bool:
        if self.routine == (Nothing(),):
            return False
        return bool(self.routine or _KEEP.sub("", self.text).strip())

    @property
    def is_blank(self) -> bool:
        return not (self.title or self.text or self.picture or self.image) and self.points is None
