"""What goes into a runner, and what comes out of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from p2pblank.errors import Problem
from p2pblank.games.contract.state import Settings
from p2pblank.table import Snapshot


@dataclass(frozen=True, kw_only=True)
class Party:
    """Who sits down at this laptop, and how."""

    name: str
    bots: int = 0
    decks: tuple[str, ...] = ()
    sets: tuple[str, ...] = ()
    """Of the owner's questions, the only ones to bring."""
    watch: bool = False
    ready: bool = False
    auto: bool = False
    unattended: bool = False
    """Nobody here can write the cards that a deck lacks."""
    pace: float = 1.0
    interface: str | None = None
    port: int = 0


@dataclass(frozen=True)
class Host:
    settings: Settings
    seats_wanted: int = 0
    """With a number, the game starts by itself once that many are in and ready."""
    offline: bool = False
    waits: bool = False
    """It never starts by itself."""


@dataclass(frozen=True)
class Join:
    code: str = field(repr=False)
    address: str | None = None


@dataclass(frozen=True)
class Resume:
    id: str = ""
    """Empty for the latest unfinished game."""


Way = Host | Join | Resume


@dataclass(frozen=True, kw_only=True)
class Status:
    """Where the table is. Code and address are empty for a game that uses no network."""

    id: str
    code: str = field(repr=False)
    address: str
    trouble: str = ""
    """What is wrong with the network or the disk just now, and what to do."""
    deck_kept_as: str = ""
    night: str = ""
    """The same for a table and its rematches."""
    sets: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    """By a seat's number, the only ones of its questions that it brings."""


@dataclass(frozen=True)
class GuestRefused:
    """A refusal for the browser whose seat has this number, and for nobody else."""

    number: int
    problem: Problem


@dataclass(frozen=True)
class Closed:
    """Always the last news."""

    problem: Problem | None = None


News = Status | Snapshot | Problem | GuestRefused | Closed
"""A Problem is the refusal of something that was asked of the runner. The table goes on."""
