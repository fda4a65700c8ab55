"""An event loop on a thread of its own, so that browsers and the terminal never hold each other."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")

_LOOK_SECONDS = 0.02


class Background:
    def __init__(self, on_fault: Callable[[BaseException], object]) -> None:
        # On Windows' usual loop, one caller who resets early closes a server for good.
        self._loop = asyncio.SelectorEventLoop()
        self._loop.set_exception_handler(self._report)
        self._on_fault = on_fault
        self._is_over = asyncio.Event()
        self._is_stopping = False
        self._thread = threading.Thread(target=self._run, name="browsers", daemon=True)
        self._thread.start()

    def call(self, callback: Callable[..., object], *arguments: object) -> None:
        with suppress(RuntimeError):  # it has stopped
            self._loop.call_soon_threadsafe(callback, *arguments)

    def start(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def stop(self, last: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Waits for that to be done, and for the thread to end."""
        if not self._is_stopping:
            self._is_stopping = True
            self.start(last()).add_done_callback(lambda _: self.call(self._is_over.set))
        self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._is_over.wait())

    def _report(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        error = context.get("exception")
        if error and not isinstance(error, OSError):
            self._on_fault(error)


async def until(is_met: Callable[[], bool], seconds: float) -> None:
    """Or until the time is up."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not is_met():
                await asyncio.sleep(_LOOK_SECONDS)
