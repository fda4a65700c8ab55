"""The board: a spiral of shapes that ends in three centre spaces (Q3, Q15, Q16, Q24)."""

from dataclasses import dataclass
from typing import Literal, get_args

Shape = Literal["circle", "triangle", "square", "star", "diamond", "cross"]
BoardName = Literal["standard", "short"]

SHAPES: tuple[Shape, ...] = get_args(Shape)
START = 0
"""Where a pawn stands while it is off the board. The spaces count from 1."""
CENTRE_SPACES = 3


@dataclass(frozen=True)
class Spiral:
    side: int

    @property
    def last(self) -> int:
        return self.side**2

    @property
    def plain_spaces(self) -> int:
        return self.last - CENTRE_SPACES

    def is_centre(self, space: int) -> bool:
        return space > self.plain_spaces

    def shapes(self, space: int) -> tuple[Shape, ...]:
        """They repeat in one order, so a roll along the path reaches each with the same chance."""
        if not self.is_centre(space):
            return (SHAPES[(space - 1) % len(SHAPES)],)
        first = self.plain_spaces + 2 * (space - self.plain_spaces - 1)
        return SHAPES[first % len(SHAPES)], SHAPES[(first + 1) % len(SHAPES)]

    def walk(self, space: int, steps: int, *, homeward: bool) -> tuple[int, ...]:
        """Every space that a pawn steps on. A path that leaves the board ends at START."""
        if homeward:
            return tuple(range(space - 1, START - 1, -1))[:steps]
        return tuple(
            ahead if ahead <= self.last else self.last - (self.last - ahead) % CENTRE_SPACES
            for ahead in range(space + 1, space + steps + 1)
        )


SPIRALS: dict[BoardName, Spiral] = {"standard": Spiral(7), "short": Spiral(5)}
