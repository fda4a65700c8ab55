"""What the rules cannot do for themselves.

A rule is a generator. Where it needs chance or a hidden card it yields a need, and whoever runs it
sends the outcome back: at a table the table key, in a test a plain list.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")

Slot: TypeAlias = int
"""The public number of a hidden thing. It says nothing of its face, and a shuffle renews it."""


@dataclass(frozen=True)
class Roll:
    """Answered with a number from 0 to `sides - 1`."""

    sides: int


@dataclass(frozen=True)
class Shuffle:
    """Answered with as many new slots, which hold the same faces in an order nobody knows."""

    slots: tuple[Slot, ...]


@dataclass(frozen=True)
class Reveal:
    """Answered with each slot's face, which is then public. One that does not open is empty."""

    slots: tuple[Slot, ...]


@dataclass(frozen=True)
class Make:
    """Answered with a new slot for this face, which is no secret until it has been shuffled."""

    face: bytes


Need: TypeAlias = Roll | Shuffle | Reveal | Make
Needing: TypeAlias = Generator[Need, Any, T]
Action: TypeAlias = Needing[None]


def at_random(choices: Sequence[T]) -> Needing[T]:
    index: int = (yield Roll(len(choices))) if len(choices) > 1 else 0
    return choices[index]
