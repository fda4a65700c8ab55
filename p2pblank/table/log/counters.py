"""Entries that carry a counter, which a cheat could set so high that nobody could ever top it."""

import heapq
from collections.abc import Iterator
from typing import Generic, TypeVar

from p2pblank.table.log.entries import LogEntry

B = TypeVar("B")


class CounterCheck(Generic[B]):
    """An honest counter never exceeds the number of such entries, so a higher one is held back."""

    def __init__(self) -> None:
        self._count = 0
        self._held: list[tuple[int, bytes, LogEntry[B]]] = []

    def released_by(self, entry: LogEntry[B], counter: int) -> Iterator[LogEntry[B]]:
        self._count += 1
        heapq.heappush(self._held, (counter, entry.id, entry))
        while self._held and self._held[0][0] <= self._count:
            yield heapq.heappop(self._held)[2]
