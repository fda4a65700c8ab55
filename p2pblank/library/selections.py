"""The sets that each seat chose to bring to a table. A game that is resumed must keep to them."""

import time

from p2pblank.games.contract.game import Selection
from p2pblank.library.shelf import Shelf
from sync.store import Store


class Selections:
    def __init__(self, store: Store) -> None:
        self._shelf = Shelf(store, "selection", dict[int, Selection])

    def at(self, table: str) -> dict[int, Selection]:
        """By a seat's number."""
        return self._shelf.get(table) or {}

    def choose(self, table: str, seat: int, sets: tuple[str, ...]) -> None:
        self._shelf.put(table, self.at(table) | {seat: Selection(sets, time.time_ns())})

    def hand_on(self, table: str, rematch: str) -> None:
        if by_seat := self.at(table):
            self._shelf.put(rematch, by_seat)
