"""Who is at this laptop's keyboard, and whether their secrets may be shown."""

from collections.abc import Sequence

from p2pblank.table import SeatInfo
from tui.game.offers import Ask, Asking, Option


class Chair:
    def __init__(self) -> None:
        self.people: tuple[str, ...] = ()
        self.player: str | None = None
        """None for a spectator."""
        self.before: str | None = None
        """Who handed the laptop over, until the next one has looked."""
        self.covered = False
        self._wanted: tuple[str, ...] = ()

    @property
    def is_shared(self) -> bool:
        return len(self.people) > 1

    def follow(self, seats: Sequence[SeatInfo], wanted: Sequence[str]) -> bool:
        """Returns whether the game has just turned to somebody here.

        Whoever has taken the keyboard keeps it until the game wants somebody else.
        """
        self.people = tuple(seat.name for seat in seats if seat.mine and not seat.bot)
        was, self._wanted = self._wanted, tuple(name for name in wanted if name in self.people)
        if self.player not in self.people:
            self.player = next(iter(self._wanted or self.people), None)
            self.covered = self.is_shared
        elif self._wanted and self._wanted != was and self.player not in self._wanted:
            self.hand_to(self._wanted[0])
        return not set(self._wanted) <= set(was)

    def hand_to(self, player: str) -> None:
        self.before, self.player, self.covered = self.player, player, True

    def hand_over(self) -> Asking[None]:
        others = [Option(name, name) for name in self.people if name != self.player]
        self.hand_to(
            (yield Ask("Who takes the keyboard?", others)) if others[1:] else others[0].label
        )
        self.before = None

    def toggle_cover(self) -> None:
        self.before, self.covered = None, not self.covered
