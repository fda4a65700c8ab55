"""What a deck's document holds: records that are written once and never changed.

Any replica can overwrite or delete an Automerge key, so records are read from the changes that
brought them, and nobody can unwrite one.
"""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from p2pblank.games.cards.card import MAX_TEXT, Card
from p2pblank.library.deck.redrawing import Redrawing
from sync.hashing import digest

Field = Literal[
    "title", "points", "keep", "text", "picture", "tags", "routine", "author", "made", "image"
]
FIELDS: tuple[Field, ...] = get_args(Field)
Aspect = Field | Literal["slot", "boxed"]
"""Besides its fields a card has a slot, which tells copies apart, and may be in the box."""

Label = Annotated[str, Meta(max_length=64)]
MAX_NUMBER = 2**53
Number = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]

_START = b"\xff"  # never occurs in UTF-8, so neither in a record nor in shared text


class Birth(Struct, frozen=True, omit_defaults=True, tag="card/1"):
    card: Card
    slot: Number = 0
    place: Number = 0
    """How many cards the deck had before, which keeps them in the order of writing."""


class Edit(Struct, frozen=True, omit_defaults=True, tag="edit/1"):
    """A new value for one aspect of a card. Values that nothing `replaces` stand side by side."""

    card: Label
    aspect: Aspect
    value: Any
    replaces: tuple[Label, ...] = ()
    step: Number = 0
    """Higher than that of every edit to this card that its writer had seen."""
    sitting: Label = ""
    live: bool = False
    """Live edits of one sitting merge with each other."""
    shared: Label = ""
    """The key of the Automerge text in which live words merge."""
    stroke: Annotated[str, Meta(max_length=MAX_TEXT)] = ""
    """The pixels that a live edit painted. It then has no value of its own."""
    was: Label = ""
    """The card's likeness as an earlier sitting left it."""
    by: Label = ""
    day: Label = ""
    redrawing: Redrawing | None = None
    """What it did to the image that its sitting had so far. It then has no value of its own."""

    @property
    def is_partial(self) -> bool:
        return bool(self.stroke) or self.redrawing is not None

    def __repr__(self) -> str:
        return "Edit(...)"


Record = Birth | Edit

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Record).decode


def encoded(record: Record) -> tuple[str, bytes]:
    """Its name, and its value in the document."""
    data = _encode(record)
    return _name(data), _START + data


def records_in(values: bytes) -> Iterator[tuple[str, Record]]:
    """The named records among a change's values. Whatever else is there is passed over."""
    for data in values.split(_START)[1:]:
        try:
            record = _decode(data)
            if isinstance(record, Edit):
                record = msgspec.structs.replace(record, value=_typed(record))
        except (ValueError, RecursionError):
            continue
        yield _name(data), record


def _typed(edit: Edit) -> Any:
    if edit.aspect == "slot":
        return msgspec.convert(edit.value, Number)
    if edit.aspect == "boxed":
        return msgspec.convert(edit.value, Label)
    return getattr(msgspec.convert({edit.aspect: edit.value}, Card), edit.aspect)


def _name(data: bytes) -> str:
    return digest("deck record", data, size=12).hex()
