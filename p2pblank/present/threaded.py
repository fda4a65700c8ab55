"""Runs presenters' errands on one thread, for whoever has threads and an event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from p2pblank.games.contract.workshop import Errand


class ThreadedErrands:
    def __init__(self, loop: asyncio.AbstractEventLoop, done: Callable[[Errand], object]) -> None:
        self._loop, self._done = loop, done
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="errand")
        self._is_closed = False

    def run(self, errand: Errand) -> None:
        if errand.delay:
            self._loop.call_later(errand.delay, self._done, errand)
        elif not self._is_closed:
            self._thread.submit(self._run, errand)

    def close(self, *, wait: bool = True) -> None:
        """Those under way are finished. No more are taken."""
        self._is_closed = True
        self._thread.shutdown(wait)

    def _run(self, errand: Errand) -> None:
        errand.run()
        with suppress(RuntimeError):  # the last saves outlast the loop
            self._loop.call_soon_threadsafe(self._done, errand)
