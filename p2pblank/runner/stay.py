"""One stay at one table: it joins the table to the mesh, the disk, the library and the bots."""

import asyncio
import random
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import suppress

from p2pblank.errors import Problem
from p2pblank.library.library import Library
from p2pblank.runner.attendance import Attendance
from p2pblank.runner.autopilot import Autopilot
from p2pblank.runner.news import News, Party, Status
from p2pblank.runner.provisions import Provisions
from p2pblank.runner.saved import SavedGame
from p2pblank.table.bodies import Player
from p2pblank.table.jobs import Jobs
from p2pblank.table.snapshot import Snapshot
from p2pblank.table.table import Table
from p2pblank.table.viewer import Viewer
from p2pblank.text import listed
from sync.identity import DeviceId, Identity
from sync.mesh import Mesh
from sync.store import StorageFailed
from sync.tasks import wait_at_most

TICK_SECONDS = 0.2
LINGER_SECONDS = 10.0
"""After the end, for those who do not have the whole game yet."""
_FAREWELL_SECONDS = 1.5
_CATCH_UP_SECONDS = 60.0
_CANNOT_SAVE = Problem("A laptop at this table cannot save.", "Look at what its screen says.")


class Stay:
    """Everything here runs on the table's own event loop."""

    def __init__(
        self,
        saved: SavedGame,
        identity: Identity,
        library: Library,
        party: Party,
        mesh: Mesh | None,
        executor: Executor,
        tell: Callable[[News], None],
        *,
        joining: bool,
    ) -> None:
        self.saved, self.mesh, self._tell = saved, mesh, tell
        self._loop = asyncio.get_running_loop()
        self._due = asyncio.Event()
        self.provisions = Provisions(library, with_friends=mesh is not None)
        # Bots know only starter questions, so a few of one's own would make a poor game.
        is_demo = mesh is None and party.bots > 0 and not party.unattended
        self.provisions.wants_starter_questions = is_demo
        self.table = self.provisions.table = Table(
            saved.summary.table,
            identity,
            saved.store,
            mesh.send if mesh else lambda peer, message: None,
            Jobs(executor, self._wake_from_any_thread),
            joining=joining,
            supply=self.provisions.supply,
        )
        self.attendance = Attendance(self.table, self.provisions, party)
        self.snapshot = Snapshot()
        self._party = party
        self._viewer = Viewer(self.table)
        self._autopilot = Autopilot(self.table, random.Random(), pace=party.pace, auto=party.auto)
        self._status: Status | None = None
        self._advertised: object = ()
        self._over_at: float | None = None
        self._ticked_at = 0.0
        self._has_arrived = False
        self._disk_trouble = ""

    def wake(self) -> None:
        self._due.set()

    def _wake_from_any_thread(self) -> None:
        with suppress(RuntimeError):  # a job may outlast the loop
            self._loop.call_soon_threadsafe(self.wake)

    def bars(self, peer: DeviceId) -> Problem | None:
        """A laptop that cannot save cannot send. Hanging up lets the others play on without it."""
        return _CANNOT_SAVE if self._disk_trouble else self.table.bars(peer)

    def received(self, peer: DeviceId, message: bytes) -> None:
        if self.table.received(peer, message, time.monotonic()):
            self.wake()

    async def arrive(self, decks: Sequence[str], earlier: Sequence[Player] | None = None) -> None:
        """Decks go first, so that nobody counts this laptop in before they have its cards."""
        if not await self.run_until(lambda: self.table.is_caught_up, _CATCH_UP_SECONDS):
            raise Problem("The table let you in, but then went silent.", "Try joining again.")
        self.table.transcript.find_game()
        while self.table.transcript.advance():
            pass
        game = self.table.transcript.game
        if game and self.table.me in game.leavers and not self._party.watch:
            raise Problem("You left this game for good.", "Join with --watch to look on.")
        self.provisions.restock()
        self.attendance.arrive(earlier)
        for name in decks:
            self.provisions.bring_deck(name)
        self._has_arrived = True

    async def run_until(self, is_met: Callable[[], bool], seconds: float | None = None) -> bool:
        deadline = None if seconds is None else time.monotonic() + seconds
        while True:
            self._pump(now := time.monotonic())
            if is_met():
                return True
            if deadline and time.monotonic() > deadline:
                return False
            await wait_at_most(self.table.rest_after(now, TICK_SECONDS), self._due)

    async def depart(self, *, for_good: bool) -> None:
        table, promised = self.table, self.table.transcript.attempts.highest_endorsed_by
        is_idle = table.part is None and promised(table.me) is None
        if self._over_at is not None:
            left = self._over_at + LINGER_SECONDS - time.monotonic()
            await self.run_until(lambda: self.snapshot.others_have_it_all, max(left, 0.001))
        elif for_good or is_idle:
            table.leave()
            await self.run_until(
                lambda: table.part is None or table.part.seats.is_settled, _FAREWELL_SECONDS
            )
        if self._has_arrived:
            self.provisions.take_home()
            table.gossip.flush(time.monotonic())
        if is_idle or (for_good and table.part is None):
            self.saved.delete()
        elif for_good and self.saved.summary.is_unfinished:
            self.saved.note(status="closed")

    def clear_up(self) -> None:
        """A laptop that never got in keeps nothing of the table."""
        if not (self._has_arrived or self.table.knows(self.table.me) or self.saved.summary.started):
            self.saved.delete()

    def _pump(self, now: float) -> None:
        # Addresses and troubles are looked at by the clock, and not for each of a move's entries.
        is_tick = now - self._ticked_at >= TICK_SECONDS / 2
        self._ticked_at = now if is_tick else self._ticked_at
        phase = self.snapshot.phase
        try:
            self._work(now, is_tick or bool(self._disk_trouble))
            self._disk_trouble = ""
        except StorageFailed as failure:
            if not self._has_arrived:
                raise
            self._disk_trouble = f"Nothing can be sent until it is saved. {failure}"
            self._hang_up_on(self.table.gossip.reach)
        if self._has_arrived and (is_tick or self._status is None or phase != self.snapshot.phase):
            status = Status(
                id=self.saved.summary.id,
                code=str(self.mesh.room.code) if self.mesh else "",
                address=self.mesh.address if self.mesh else "",
                trouble=self._disk_trouble or (self.mesh.trouble if self.mesh else ""),
                deck_kept_as=self.provisions.kept_as,
            )
            if status != self._status:
                self._status = status
                self._tell(status)
                self.wake()

    def _work(self, now: float, is_tick: bool) -> None:
        table = self.table
        if self._has_arrived and table.part is None:
            table.opener.wants_start |= self._is_to_start_by_itself()
            self.provisions.bring_starter_if_empty()
        if table.step(now):
            self.wake()
        self._hang_up_on(filter(table.bars, (*table.guard.turned_away, *table.lobby.barred)))
        if removal := table.me in table.lobby.barred and table.bars(table.me):
            self.saved.note(status="closed")
            self.provisions.take_home()
            raise removal
        if self._status is None:
            return  # where the table is comes before what is on it
        snapshot = self._viewer.snapshot(now)
        if is_tick or snapshot is not self.snapshot:
            self._keep(snapshot, now)
        while table.part and table.part.seats.refusals:
            player, refusal = table.part.seats.refusals.pop(0)
            if not self._autopilot.plays(player, snapshot):
                self._tell(refusal)
        if snapshot is not self.snapshot:
            self.snapshot = snapshot
            self._tell(snapshot)
        if self._party.unattended:
            self._give_up_on_a_wrong_deck(snapshot)
        if self._autopilot.act(snapshot, now):
            self.wake()

    def _hang_up_on(self, peers: Iterable[DeviceId]) -> None:
        if self.mesh:
            for peer in peers:
                self.mesh.drop(peer)

    def _give_up_on_a_wrong_deck(self, snapshot: Snapshot) -> None:
        """With no farewell: the others must see the full table too, or they would wait for ever."""
        lobby, seats = snapshot.lobby, snapshot.seats
        is_full = 0 < lobby.seats_wanted <= len(seats) and all(seat.ready for seat in seats)
        if is_full and lobby.deck_trouble and snapshot.deck.names:
            self.saved.delete()
            raise Problem(lobby.deck_trouble)

    def _is_to_start_by_itself(self) -> bool:
        """It falls to the earliest laptop that can be reached, so the host is not needed."""
        lobby, reach = self.table.lobby, self.table.gossip.reach
        earliest = next((member for member in lobby.members if member in reach), None)
        return bool(lobby.setup and lobby.setup.seats_wanted) and earliest == self.table.me

    def _keep(self, snapshot: Snapshot, now: float) -> None:
        """What outlasts the stay is stored before anybody is shown it."""
        mesh, result = self.mesh, snapshot.result
        if snapshot is not self.snapshot:
            self.provisions.note_who_heard()
            if snapshot.phase != "lobby" and snapshot.phase != self.snapshot.phase:
                self.provisions.take_home()
            self._advertise(snapshot)
        if result and self._over_at is None:
            self._over_at = now
        status = {"lobby": "lobby", "over": "over", "stopped": "closed"}.get(snapshot.phase)
        self.saved.note(
            status=status or "playing",
            title=snapshot.title,
            players=tuple(seat.name for seat in snapshot.seats),
            scores=result.scores if result else {},
            winners=result.winners if result else (),
            code=str(mesh.room.code) if mesh else "",
            port=mesh.port if mesh else 0,
            addresses=tuple(sorted(mesh.peer_addresses)) if mesh else (),
        )

    def _advertise(self, snapshot: Snapshot) -> None:
        people = [seat.name for seat in snapshot.seats if not seat.bot]
        details: dict[str, str] | None = {
            "name": listed(people or [self._party.name]),
            "game": snapshot.title,
            "seats": str(len(snapshot.seats)),
            "phase": "lobby" if snapshot.phase == "lobby" else "playing",
        }
        if snapshot.phase in ("over", "stopped"):
            details = None
        if self.mesh and details != self._advertised:
            self._advertised = details
            self.mesh.advertise(details)
