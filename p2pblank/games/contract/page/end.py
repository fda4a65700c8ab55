"""The page after a game."""

from msgspec import Struct


class End(Struct, frozen=True, kw_only=True):
    title: str = ""
