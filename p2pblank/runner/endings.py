"""Laptops that meet hand each other the ends of games that one has finished and the other lacks.

An end is only more of a game's signed entries, and is judged as any are.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, suppress
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from p2pblank.errors import Problem
from p2pblank.library.library import Library
from p2pblank.profile import Profile
from p2pblank.runner import saved
from p2pblank.runner.saved import SavedGame
from p2pblank.runner.supplier import Supplier
from p2pblank.table import Catalogue, Jobs, Table, Viewer
from sync.identity import DeviceId
from sync.replica import DOCUMENT

MARK = b"\xc2"
"""Begins these messages on a link between laptops. No gossip begins so."""
MAX_ASKED = 32
MAX_BYTES = 48 << 20
"""From one laptop at one meeting. A link would not hold much more."""
_BYTES_PER_MESSAGE = 1 << 20

TableId = Annotated[bytes, Meta(min_length=16, max_length=16)]


class Lacking(Struct, array_like=True, tag=0):
    tables: Annotated[list[TableId], Meta(max_length=MAX_ASKED)]


class Ending(Struct, array_like=True, tag=1):
    table: TableId
    changes: list[bytes]
    is_last: bool


_decoder = msgspec.msgpack.Decoder(Lacking | Ending)


def packed(message: Lacking | Ending) -> bytes:
    return MARK + msgspec.msgpack.encode(message)


def unpacked(message: bytes) -> Lacking | Ending | None:
    with suppress(msgspec.DecodeError, RecursionError):
        decoded: Lacking | Ending = _decoder.decode(message[len(MARK) :])
        return decoded
    return None


class Endings:
    """Those of every table but the one that this laptop sits at.

    `run` must do its work in turn, off the table's thread. `send` is called from that work.
    """

    def __init__(
        self,
        profile: Profile,
        catalogue: Catalogue,
        sitting_at: bytes,
        send: Callable[[DeviceId, bytes], None],
        run: Callable[[Callable[[], None]], object],
    ) -> None:
        self._profile, self._catalogue, self._sitting_at = profile, catalogue, sitting_at
        self._send, self._run = send, run
        self._asked: dict[DeviceId, set[bytes]] = {}
        self._answered: set[DeviceId] = set()
        self._bytes_from = Counter[DeviceId]()

    def linked(self, peer: DeviceId) -> None:
        self._answered.discard(peer)
        self._run(lambda: self._ask(peer))

    def received(self, peer: DeviceId, message: bytes) -> None:
        match unpacked(message):
            case Lacking(tables) if peer not in self._answered:
                self._answered.add(peer)  # once a link, or a few bytes could ask for ever
                self._run(lambda: self._hand_over(peer, tables))
            case Ending(table) as ending if table in self._asked.get(peer, ()):
                self._bytes_from[peer] += max(len(message), _BYTES_PER_MESSAGE // 2)
                if self._bytes_from[peer] <= 2 * MAX_BYTES:
                    self._run(lambda: self._take(peer, ending))

    def _games(self, *statuses: str) -> list[bytes]:
        games = (each for each in saved.summaries(self._profile) if each.status in statuses)
        return [game.table for game in games if game.code and game.table != self._sitting_at]

    def _ask(self, peer: DeviceId) -> None:
        if lacking := self._games("playing", "closed")[:MAX_ASKED]:
            self._asked[peer] = set(lacking)
            self._send(peer, packed(Lacking(lacking)))

    def _hand_over(self, peer: DeviceId, tables: Collection[bytes]) -> None:
        room = MAX_BYTES
        for id in filter(tables.__contains__, self._games("over")):
            with suppress(Problem), closing(SavedGame(self._profile, id)) as game:
                table, changes = self._table(game), game.store.changes(DOCUMENT)
                size = sum(map(len, changes))
                if table.knows(peer) and not table.bars(peer) and size <= room:
                    room -= size
                    for part in _parts(id, changes):
                        self._send(peer, packed(part))

    def _take(self, peer: DeviceId, ending: Ending) -> None:
        asked = self._asked[peer]
        if ending.table not in asked:
            return
        try:
            with closing(SavedGame(self._profile, ending.table)) as game:
                if game.summary.status != "over" and (table := self._table(game)).knows(peer):
                    game.upgrade()
                    table.take_in(peer, ending.changes)
                    if ending.is_last:
                        self._finish(game, table)
        except Problem:
            ending.is_last = True
        if ending.is_last:
            asked.discard(ending.table)

    def _finish(self, game: SavedGame, table: Table) -> None:
        """Where the others carried on, their end is taken unless it drops what was played here."""
        table.go_to_the_end()
        if (snapshot := Viewer(table).snapshot(0)).result is None:
            return
        with closing(Library(self._profile)) as library:
            Supplier(table, library, is_networked=True).take_home()
        players, result = tuple(seat.name for seat in snapshot.seats), snapshot.result
        game.note(status="over", players=players, scores=result.scores, winners=result.winners)

    def _table(self, game: SavedGame) -> Table:
        identity, nowhere = self._profile.identity, lambda peer, message: None
        return Table(game.summary.table, identity, self._catalogue, game.store, nowhere, Jobs())


def _parts(table: bytes, changes: Sequence[bytes]) -> Iterator[Ending]:
    part: list[bytes] = []
    size = 0
    for change in changes:
        if size + len(change) > _BYTES_PER_MESSAGE and part:
            yield Ending(table, part, False)
            part, size = [], 0
        part.append(change)
        size += len(change)
    yield Ending(table, part, True)
