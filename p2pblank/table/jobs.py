"""Slow work, kept off the path that answers peers."""

from collections.abc import Callable, Hashable
from concurrent.futures import Executor, Future
from typing import Any, TypeVar

T = TypeVar("T")


class Jobs:
    """With no executor, work is done on the spot. `wake` is called from any thread."""

    def __init__(
        self, executor: Executor | None = None, wake: Callable[[], None] = lambda: None
    ) -> None:
        self._executor = executor
        self._futures: dict[Hashable, Future[Any]] = {}
        self._wake = wake
        self.waits = 0
        """How often a result was asked for that was not there yet."""

    def result(self, key: Hashable, work: Callable[[], T]) -> T | None:
        """Starts the work the first time that this key is seen. None until it is finished."""
        if (future := self._futures.get(key)) is None:
            if self._executor:
                future = self._executor.submit(work)
                future.add_done_callback(lambda _: self._wake())
            else:
                future = Future()
                future.set_result(work())
            self._futures[key] = future
        is_done = future.done()
        self.waits += not is_done
        return future.result() if is_done else None

    def peek(self, key: Hashable) -> Any:
        future = self._futures.get(key)
        return future.result() if future and future.done() else None
