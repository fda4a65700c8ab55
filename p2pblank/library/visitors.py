"""What guests in browsers write. It is kept apart from the library, and for their night alone."""

import time

from p2pblank.library.questions import Questions
from p2pblank.library.shelf import Shelf
from p2pblank.library.surprises import Surprises
from sync.store import Store

_KEPT_SECONDS = 30 * 24 * 3600


class Visitor:
    """One hosted seat's shelves. A name would open another guest's, so they go by its number."""

    def __init__(self, store: Store, night: str, seat: int) -> None:
        prefix = f"visitor/{night}/{seat}/"
        self.surprises, self.questions = Surprises(store, prefix), Questions(store, prefix)


class Visitors:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._tables = Shelf(store, "visited table", tuple[str, str, float])

    def at(self, night: str, seat: int) -> Visitor:
        return Visitor(self._store, night, seat)

    def night_of(self, table: str) -> str:
        """The first of the tables that led, rematch by rematch, to this one."""
        known = self._tables.get(table)
        return known[1] if known else table

    def note(self, table: str, night: str) -> None:
        """Also forgets the guests of nights long past."""
        with self._store.transaction():
            self._tables.put(table, (table, night, time.time()))
            tables = self._tables.all()
            recent = {night for _, night, at in tables if time.time() - at < _KEPT_SECONDS}
            for old, its_night, _ in tables:
                if its_night not in recent:
                    self._tables.delete(old)
                    for key in self._store.items(f"visitor/{its_night}/"):
                        self._store.delete(key)
