"""The page before a game."""

from msgspec import Struct


class Lobby(Struct, frozen=True, kw_only=True):
    title: str = ""
