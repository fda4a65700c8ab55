"""A device at one table, joined to the mesh, the disk and the clock."""

import asyncio
import time
from collections.abc import Callable, Collection
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace

from p2pblank.errors import Problem
from p2pblank.library.library import Library
from p2pblank.runner import relay
from p2pblank.runner.device import Device
from p2pblank.runner.news import News, Party, Status
from p2pblank.runner.photo_courier import PhotoCourier
from p2pblank.runner.photo_exchange import MARK
from p2pblank.runner.saved import SavedGame
from p2pblank.runner.table_pictures import TablePictures
from p2pblank.table import Catalogue, Jobs, Snapshot, Table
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


class TableSession:
    """Everything here runs on the table's own event loop."""

    def __init__(
        self,
        saved: SavedGame,
        identity: Identity,
        catalogue: Catalogue,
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
        self.relay = relay.Relay(self, mesh.send if mesh else lambda peer, message: None)
        send = self.relay.send
        self.table = Table(
            saved.summary.table,
            identity,
            catalogue,
            saved.store,
            send,
            Jobs(executor, self._wake_from_any_thread),
            joining=joining,
        )
        self.device = Device(self.table, library, party, is_networked=mesh is not None)
        pictures = TablePictures(self.table, self.device.supplier)
        self.photos = PhotoCourier(library.photos, pictures, send)
        self.snapshot = Snapshot()
        self._party = party
        self._joins_afresh = joining and not self.table.written
        self._status: Status | None = None
        self._advertised: object = ()
        self._over_at: float | None = None
        self._ticked_at = 0.0
        self._disk_trouble = ""

    def wake(self) -> None:
        self._due.set()

    def _wake_from_any_thread(self) -> None:
        with suppress(RuntimeError):  # a job may outlast the loop
            self._loop.call_soon_threadsafe(self.wake)

    def bars(self, peer: DeviceId) -> Problem | None:
        """A laptop that cannot save cannot send. Hanging up lets the others play on without it."""
        return _CANNOT_SAVE if self._disk_trouble else self.table.bars(peer)

    def linked(self, peer: DeviceId) -> None:
        self.table.gossip.linked(peer)
        self.photos.linked(peer)
        self.wake()

    def unlinked(self, peer: DeviceId) -> None:
        self.table.gossip.unlinked(peer)
        self.photos.unlinked(peer)
        self.wake()

    def received(self, peer: DeviceId, message: bytes) -> None:
        if message.startswith(MARK):
            self.photos.received(peer, message)
        elif message.startswith(relay.MARK):
            self.relay.hear(peer, message)
        elif self.table.received(peer, message, time.monotonic()):
            self.wake()

    async def catch_up(self) -> None:
        if not await self.run_until(lambda: self.table.is_caught_up, _CATCH_UP_SECONDS):
            raise Problem("The table let you in, but then went silent.", "Try joining again.")
        if self._joins_afresh and (own := self.table.lobby.members.get(self.table.me)):
            self._tell(
                Problem(
                    f"This profile was at the table already, so you have {own.name}'s seat.",
                    "If it is a copy and that is not you, quit and join again with --home.",
                )
            )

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
        table, is_idle = self.table, not self.table.is_needed
        if self._over_at is not None:
            self.photos.tick(is_dealing=False)  # the last card may have brought one
            left = self._over_at + LINGER_SECONDS - time.monotonic()
            await self.run_until(
                lambda: self.snapshot.others_have_it_all and self.photos.is_settled,
                max(left, 0.001),
            )
        elif for_good or is_idle:
            table.leave()
            await self.run_until(lambda: table.is_settled, _FAREWELL_SECONDS)
        if self.device.has_arrived:
            self.device.supplier.take_home()
            table.gossip.flush(time.monotonic())
            if self._status and self._status.deck_kept_as != self.device.supplier.kept_as:
                self._tell(replace(self._status, deck_kept_as=self.device.supplier.kept_as))
        if is_idle or (for_good and not table.has_begun):
            self.saved.delete()
        elif for_good and self.saved.summary.is_unfinished:
            self.saved.note(status="closed")

    def clear_up(self) -> None:
        """A laptop that never got in keeps nothing of the table."""
        self.relay.close()
        self.photos.close()
        if not (
            self.device.has_arrived or self.table.knows(self.table.me) or self.saved.summary.started
        ):
            self.saved.delete()

    def _pump(self, now: float) -> None:
        if self.mesh and self.mesh.twins.found:
            raise self.mesh.twins.found
        # Addresses and troubles are looked at by the clock, and not for each of a move's entries.
        is_tick = now - self._ticked_at >= TICK_SECONDS / 2
        self._ticked_at = now if is_tick else self._ticked_at
        phase = self.snapshot.phase
        try:
            self._work(now, is_tick or bool(self._disk_trouble))
            self._disk_trouble = ""
        except StorageFailed as failure:
            if not self.device.has_arrived:
                raise
            self._disk_trouble = f"Nothing can be sent until it is saved. {failure}"
            self._hang_up_on(self.table.gossip.reach)
        if self.device.has_arrived and (
            is_tick or self._status is None or phase != self.snapshot.phase
        ):
            status = Status(
                id=self.saved.summary.id,
                code=str(self.mesh.room.code) if self.mesh else "",
                address=self.mesh.address if self.mesh else "",
                trouble=self._disk_trouble or (self.mesh.trouble if self.mesh else ""),
                deck_kept_as=self.device.supplier.kept_as,
                night=self.device.supplier.night,
                sets=self.device.supplier.sets,
            )
            if status != self._status:
                self._status = status
                self._tell(status)
                self.wake()

    def _work(self, now: float, is_tick: bool) -> None:
        if self.device.step(now):
            self.wake()
        self._hang_up_on(self.table.unwelcome)
        if removal := self.table.removal:
            self.saved.note(status="closed")
            self.device.supplier.take_home()
            raise removal
        if self._status is None:
            return  # where the table is comes before what is on it
        snapshot = self.device.look(now)
        if is_tick or snapshot is not self.snapshot:
            self._keep(snapshot, now)
            self.relay.follow()
        self.device.tell_refusals(self._tell)
        if snapshot is not self.snapshot:
            self.snapshot = snapshot
            self._tell(snapshot)
        if is_tick and self.mesh:
            self.photos.tick(is_dealing=snapshot.phase == "dealing" or bool(snapshot.lobby.awaited))
        if self._party.unattended:
            self._give_up_on_a_wrong_deck(snapshot)
        if self.device.let_bots_act(now):
            self.wake()

    def _hang_up_on(self, peers: Collection[DeviceId]) -> None:
        self.relay.hang_up_on(peers)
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

    def _keep(self, snapshot: Snapshot, now: float) -> None:
        """What outlasts the session is stored before anybody is shown it."""
        mesh, result = self.mesh, snapshot.result
        if snapshot is not self.snapshot:
            self._advertise(snapshot)
        self._over_at = (self._over_at or now) if result else None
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
