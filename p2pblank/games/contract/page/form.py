"""Something that is being written, drawn or picked from, and the values that its fields take."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from p2pblank.games.contract.image import Coordinate, Image
from p2pblank.games.contract.page.common import Face, Tone

MAX_TYPED = 100_000
"""Characters in one field. It is far above what is kept, so that a long paste can be shortened."""
MAX_UPLOAD = 20 << 20

Typed = Annotated[str, Meta(max_length=MAX_TYPED)]
Corners = Annotated[tuple[Coordinate, ...], Meta(min_length=8, max_length=8)]
"""x, y, x, y and so on, clockwise from the card's top left."""


class Typing(Struct, frozen=True):
    """Only the difference counts, so words that came from elsewhere meanwhile are kept."""

    was: Typed
    now: Typed
    count: Annotated[int, Meta(ge=0, le=2**31)] = 0
    """One more than the last that was sent, or than the field's `typings` if that is higher."""

    def __repr__(self) -> str:
        return "Typing(...)"


class File(Struct, frozen=True):
    name: Annotated[str, Meta(max_length=255)]
    data: bytes

    def __repr__(self) -> str:
        return "File(...)"


class TextField(Struct, frozen=True, kw_only=True, tag="text"):
    """`act(id, Typing)` after every change."""

    id: str
    label: str
    value: str = ""
    hint: str = ""
    is_long: bool = False
    """It has several lines."""
    typings: int = 0
    """The latest `count` taken in. A screen that has sent a higher one keeps its own words."""

    def __repr__(self) -> str:
        return f"TextField({self.id})"


class TickField(Struct, frozen=True, kw_only=True, tag="tick"):
    """`act(id, bool)`."""

    id: str
    label: str
    is_on: bool = False


class Row(Struct, frozen=True, omit_defaults=True):
    id: str
    label: str
    notes: tuple[str, ...] = ()
    """One for each heading after the first."""


class ListField(Struct, frozen=True, kw_only=True, tag="list"):
    """`act(id, row.id)` points at a row, and the form's actions are then about that one."""

    id: str
    headings: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()
    if_empty: str = ""
    at: str = ""
    pick: str = ""
    """The action that follows a tap or Enter on a row, if any does."""


class PictureField(Struct, frozen=True, kw_only=True, tag="picture"):
    """Its actions are "paper", "stroke", "erase", "paint", "undo", "redo" and "clear"."""

    id: str
    pixels: str = ""
    image: Image | None = None


class CornersField(Struct, frozen=True, kw_only=True, tag="corners"):
    """A card's outline on a photo. `act(id, Corners)` moves it."""

    id: str
    image: Image
    corners: tuple[int, ...]


class UploadField(Struct, frozen=True, kw_only=True, tag="upload"):
    """`act(id, File)`, once for each file."""

    id: str
    label: str
    suffixes: tuple[str, ...] = ()
    """Empty for any file."""
    is_photo: bool = False
    """A phone offers its camera."""


class DownloadField(Struct, frozen=True, kw_only=True, tag="download"):
    id: str
    label: str
    file: File


Block = tuple[Literal["heading", "item", "text"], str]


class ProseField(Struct, frozen=True, kw_only=True, tag="prose"):
    id: str
    blocks: tuple[Block, ...]


Field = (
    TextField
    | TickField
    | ListField
    | PictureField
    | CornersField
    | UploadField
    | DownloadField
    | ProseField
)


class Form(Struct, frozen=True, kw_only=True):
    """The action "done" closes it, and loses nothing."""

    id: str
    """Another for each thing that is written. When it changes, every field starts afresh."""
    kind: str
    """A screen may have a layout of its own for a kind, and needs none."""
    title: str
    fields: tuple[Field, ...] = ()
    preview: Face | None = None
    caption: str = ""
    """Under the preview."""
    advice: str = ""
    tone: Tone = ""
    focus: str = ""
    """The field to go to when `id` or `refusals` changes."""
    refusals: int = 0
    submit: str = ""
    """The action that Enter in the last field leads to."""

    def __repr__(self) -> str:
        return f"Form({self.kind})"
