"""Something that is being written or drawn."""

from msgspec import Struct


class Form(Struct, frozen=True, kw_only=True):
    title: str = ""
