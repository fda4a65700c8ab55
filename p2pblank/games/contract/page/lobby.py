"""The page before a game. Its headline says what Start is waiting for."""

from typing import Literal

from msgspec import Struct

from p2pblank.games.contract.page.common import Face
from p2pblank.games.contract.page.tabletop import Shape

Device = Literal["laptop", "phone", "hosted"]
"""A phone holds its own keys. A hosted seat is a browser whose hand a laptop can read."""


class Member(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`act("seat", id)` asks what to do about them."""

    id: str
    name: str
    place: int = 0
    """In the order of play, from 1. A spectator has 0."""
    device: Device = "laptop"
    pawn: Shape | None = None
    notes: tuple[str, ...] = ()
    is_you: bool = False
    is_ready: bool = False


class Supplies(Struct, frozen=True, kw_only=True):
    """What the game will be played with."""

    title: str
    lead: str = ""
    """What to do next."""
    aside: str = ""
    latest: tuple[Face, ...] = ()
    """The newest things that everybody may see."""
    counts: tuple[tuple[str, int], ...] = ()
    """How many secret things each player brings."""
    actions: tuple[str, ...] = ()


class Lobby(Struct, frozen=True, kw_only=True):
    """`act("say", words)` chats, and the chat is among the page's story."""

    heading: str
    code: str = ""
    """With the address, for other laptops. Only the device's owner is given them."""
    address: str = ""
    is_networked: bool = False
    is_alone: bool = False
    """Others could join, and nobody has."""
    trouble: str = ""
    members_title: str = ""
    members: tuple[Member, ...] = ()
    supplies: Supplies | None = None
    rules: str = ""
    """The settings, in short."""
    privacy: str = ""
    """Who could read a hand. Empty at a table of laptops alone."""
    is_ready: bool = False

    def __repr__(self) -> str:
        return "Lobby(...)"
