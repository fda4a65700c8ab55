"""A phone at one table: what runner/session.py is to a laptop."""

import secrets
from collections.abc import Callable, Sequence
from pathlib import Path

from browser import rows

from p2pblank.games.contract.game import Game
from p2pblank.library.deck import Deck
from p2pblank.library.library import Library
from p2pblank.runner.device import Device
from p2pblank.runner.news import Party
from p2pblank.runner.photo_exchange import MARK, PhotoExchange
from p2pblank.runner.table_pictures import TablePictures
from p2pblank.table import Catalogue, Jobs, Table
from sync.identity import DeviceId, Identity
from sync.store import Store

_GAMES_KEPT = 3
"""An older one's entries are fetched again if it is resumed. Its seed is kept."""
_LOOK_FOR_PHOTOS_SECONDS = 0.2


class PhoneSession:
    def __init__(
        self,
        id: bytes,
        games: Sequence[Game],
        library: Library,
        party: Party,
        send: Callable[[DeviceId, bytes], None],
    ) -> None:
        identity, store = _identity_at(id.hex()), Store(Path(f"game {id.hex()}"))
        catalogue = Catalogue(games, Deck)
        self.table = Table(id, identity, catalogue, store, send, Jobs(), joining=True, browser=True)
        self._library, self._party = library, party
        self._photos = PhotoExchange(library.photos, send)
        self._pictures: TablePictures | None = None
        self._looked_at = 0.0
        self._laptop: DeviceId | None = None
        self.device: Device | None = None
        """Once it has caught up."""

    def link(self, laptop: DeviceId | None) -> None:
        for part in (self.table.gossip, self._photos):
            if self._laptop:
                part.unlinked(self._laptop)
            if laptop:
                part.linked(laptop)
        self._laptop = laptop

    def received(self, message: bytes, now: float) -> None:
        if self._laptop and message.startswith(MARK):
            self._photos.received(self._laptop, message)
        elif self._laptop:
            self.table.received(self._laptop, message, now)

    def arrive(self, last: Device | None) -> Device:
        """`last` is at the table that the laptop has left for this one, its rematch."""
        table, party = self.table, self._party
        table.play_through()
        if table.has_left:
            party = Party(name=party.name, watch=True)
        device = Device(table, self._library, party, is_networked=True)
        if last and not table.has_begun and not table.knows(table.me):
            device.follow(last)
        else:
            device.arrive(())
        if not table.has_begun and device.attendance.name != party.name:
            device.attendance.rename(0, party.name)  # they left, and came back under another
        self.device, self._pictures = device, TablePictures(table, device.supplier)
        return device

    def step(self, now: float) -> bool:
        """Returns whether more is due at once."""
        if self.device is None or self._pictures is None:
            return self.table.step(now)
        is_more_due, snapshot = self.device.step(now), self.device.look(now)
        if snapshot.phase == "dealing" or snapshot.lobby.awaited:
            return is_more_due
        if now - self._looked_at >= _LOOK_FOR_PHOTOS_SECONDS:
            self._looked_at = now
            if pictures := self._pictures.news():
                self._photos.follow(pictures)
        return self._photos.step(now) or is_more_due


def _identity_at(table: str) -> Identity:
    """A seat that moves here brings its seed. A game that was begun under another keeps that."""
    store = Store(Path("profile"))
    if (seed := store.get(f"seed/{table}")) is None:
        seed = store.get("seed") or secrets.token_bytes(32)
        store.put(f"seed/{table}", seed)
    store.put("seed", seed)
    others = [each for each in (store.get("games") or b"").decode().split() if each != table]
    for old in others[_GAMES_KEPT - 1 :]:
        rows.clear(f"game {old}/")
    store.put("games", " ".join([table, *others][:_GAMES_KEPT]).encode())
    return Identity(seed)
