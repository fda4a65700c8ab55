"""The page after a game. Its headline names the winners."""

from msgspec import Struct

from p2pblank.games.contract.page.common import Face

COURSE_LENGTH = 10
COURSE_TOP = 7


class Standing(Struct, frozen=True, kw_only=True):
    name: str
    score: int
    place: int
    is_winner: bool = False
    course: tuple[int, ...] = ()
    """The score through the game, from 0 to COURSE_TOP, on the same scale as everybody's."""


class Highlight(Struct, frozen=True):
    name: str
    words: str
    card: Face | None = None


class End(Struct, frozen=True, kw_only=True):
    standings: tuple[Standing, ...]
    highlights: tuple[Highlight, ...] = ()
    moves: tuple[str, ...] = ()
    """The whole story."""
    notes: tuple[str, ...] = ()
    """What was kept, and the game's digest."""
