"""What a continuation takes over from the game that it carries on: all that was public."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from msgspec import Raw
from msgspec.structs import replace

from p2pblank.games.contract.state import State
from p2pblank.table.log.plan import Plan, Roles, Seat
from p2pblank.table.log.statements import Id
from p2pblank.table.start.proposals import Proposal
from sync.identity import DeviceId


@dataclass(frozen=True)
class Origin:
    parent: Proposal
    first_id: Id
    """Of the game that began the chain."""
    state: State | None
    """None if nothing was ever dealt."""
    cards: tuple[Raw, ...]
    """All that was not face up, but for unplayed surprises."""
    seats: Mapping[str, Seat]
    story: tuple[str, ...]
    revision: int
    steps: int

    def plan(
        self, seats: Collection[Seat], dealers: Collection[DeviceId], laptop: DeviceId | None
    ) -> Plan:
        """The `laptop` orders, if every seat is a browser's."""
        old, kept = self.parent.plan, tuple(s for s in self.seats.values() if s in seats)
        unseated = laptop if all(seat.browser for seat in kept) else None
        holders = Roles.of(kept, unseated, old.threshold).holders
        brought = self.parent.confirmations
        return replace(
            old,
            seats=kept,
            cards=self.cards,
            surprises=tuple(
                len(brought[device].surprises) if device in brought and device in dealers else 0
                for device in holders
            ),
            unseated_laptop=unseated,
        )

    def leads_to(self, child: Proposal) -> bool:
        """Whether it changes nothing but who is there."""
        plan, is_over = child.plan, self.state is not None and self.state.over
        return not is_over and plan == self.plan(plan.seats, child.dealers, plan.unseated_laptop)
