"""Runs a laptop's exchange of photos on a thread of its own, so that no move waits for one."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from p2pblank.games.contract.image import MAX_SEALED_BYTES
from p2pblank.library.photos import Photos
from p2pblank.runner.photo_exchange import PhotoExchange
from p2pblank.runner.table_pictures import TablePictures
from sync.identity import DeviceId

_MAX_MESSAGE = 2 * MAX_SEALED_BYTES
_MAX_WAITING = 64
"""Messages from one peer. An honest one has a handful on their way."""


class PhotoCourier:
    """Its methods are for the table's event loop, and none waits."""

    def __init__(
        self, photos: Photos, pictures: TablePictures, send: Callable[[DeviceId, bytes], None]
    ) -> None:
        self._loop, self._pictures, self._send = asyncio.get_running_loop(), pictures, send
        self._exchange = PhotoExchange(photos, self._send_from_thread)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="photos")
        self._waiting: Counter[DeviceId | None] = Counter()
        self._is_resting = self._is_closed = False
        self.is_settled = True
        self._do(photos.clear_out_sealed)

    def linked(self, peer: DeviceId) -> None:
        self._do(partial(self._exchange.linked, peer))

    def unlinked(self, peer: DeviceId) -> None:
        self._do(partial(self._exchange.unlinked, peer))

    def received(self, peer: DeviceId, message: bytes) -> None:
        if len(message) <= _MAX_MESSAGE and self._waiting[peer] < _MAX_WAITING:
            self._do(partial(self._exchange.received, peer, message), peer)

    def tick(self, *, is_dealing: bool) -> None:
        """The deal has the processor and the links to itself."""
        self._is_resting = is_dealing
        if is_dealing:
            return
        if pictures := self._pictures.news():
            self.is_settled = False
            self._do(partial(self._exchange.follow, pictures))
        elif not (self.is_settled or self._waiting[None]):
            self._do(lambda: None)

    def close(self) -> None:
        self._is_closed = True
        self._thread.shutdown(cancel_futures=True)

    def _do(self, work: Callable[[], None], peer: DeviceId | None = None) -> None:
        if not self._is_closed:
            self._waiting[peer] += 1
            job = self._loop.run_in_executor(self._thread, self._work, work)
            job.add_done_callback(partial(self._done, peer))

    def _work(self, work: Callable[[], None]) -> tuple[bool, bool]:
        work()
        is_more_due = not self._is_resting and self._exchange.step(time.monotonic())
        return is_more_due, self._exchange.is_settled

    def _done(self, peer: DeviceId | None, job: asyncio.Future[tuple[bool, bool]]) -> None:
        self._waiting[peer] -= 1
        if job.cancelled():
            return
        is_more_due, is_settled = job.result()
        if not self._waiting[None]:
            self.is_settled = is_settled
            if is_more_due:
                self._do(lambda: None)

    def _send_from_thread(self, peer: DeviceId, message: bytes) -> None:
        self._loop.call_soon_threadsafe(self._send, peer, message)
