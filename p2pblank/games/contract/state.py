"""The part of a game's state that both games share."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Self

from msgspec import Meta, Struct

from p2pblank.games.contract.needs import Slot
from p2pblank.text import Name, listed


class Settings(Struct, frozen=True, kw_only=True, tag_field="game"):
    first: Name | None = None
    """Who starts. None leaves it to the dice."""
    minutes: Annotated[int, Meta(ge=1, le=1440)] | None = None


@dataclass(frozen=True)
class Occupant:
    """Who is in a seat. Seats on one device can read each other's secrets."""

    device: bytes
    bot: bool = False


@dataclass(frozen=True)
class Pause:
    """A few seconds in which the others may answer what has just happened."""

    scene: int
    reason: str
    undecided: frozenset[str]
    objectors: frozenset[str] = frozenset()


@dataclass(frozen=True, repr=False)
class Secrets:
    """What one device knows and the others do not."""

    seed: bytes = b""
    """Its own for this game, and the same after a restart."""
    faces: Mapping[Slot, bytes] = field(default_factory=dict)


@dataclass(kw_only=True)
class State:
    """Public, and the same on every device. Rules change a `draft()`, never the original.

    Every field is immutable or a flat dict of immutables, which makes a draft cheap.
    """

    players: tuple[str, ...]
    """In seat order: the next one sits on this one's left. No two have the same name."""
    occupants: dict[str, Occupant] = field(default_factory=dict)
    version: int = 0
    """Of the rules that it is played under."""
    away: frozenset[str] = frozenset()
    missing: frozenset[str] = frozenset()
    """Those whom the others carried on without. They are away for as long as this table lasts."""
    scene: int = 0
    """Counts the changes after which a key press would mean something else."""
    pause: Pause | None = None
    votes_to_end: frozenset[str] = frozenset()
    winners: tuple[str, ...] = ()
    over: bool = False
    told: tuple[str, ...] = ()
    """The lines that the latest event added to the game's story. Everybody may read them."""

    def draft(self) -> Self:
        draft = copy.copy(self)
        for name, value in vars(self).items():
            if isinstance(value, dict):
                setattr(draft, name, dict(value))
        draft.told = ()
        return draft

    def tell(self, line: str) -> None:
        self.told += (line,)

    def new_scene(self) -> None:
        self.scene += 1

    @property
    def present(self) -> tuple[str, ...]:
        return tuple(player for player in self.players if player not in self.away)

    @property
    def remaining(self) -> tuple[str, ...]:
        return tuple(player for player in self.players if player not in self.missing)

    def leftwards(self, player: str) -> tuple[str, ...]:
        """The others who are present, beginning on this player's left."""
        at = self.players.index(player)
        others = self.players[at + 1 :] + self.players[:at]
        return tuple(other for other in others if other not in self.away)

    def begin_pause(self, reason: str, cause: str | None = None) -> None:
        """Wait for everybody but the player who caused it."""
        self.new_scene()
        self.pause = Pause(self.scene, reason, frozenset(self.present) - {cause})

    def declare(self, winners: tuple[str, ...]) -> None:
        self.winners, self.pause = winners, None
        self.new_scene()
        self.tell(f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}!")


def leaders(scores: Mapping[str, int]) -> tuple[str, ...]:
    best = max(scores.values())
    return tuple(player for player, score in scores.items() if score == best)
