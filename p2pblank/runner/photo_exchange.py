"""Gets a table's photos to every device. No thread, file or clock: messages in, messages out.

Asking for a card's photo when it is drawn would give the hand away. So every device fetches them
all, and nothing here ever learns of a hand: it is told the table's `Pictures`, and no more.
"""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Annotated, Protocol

import msgspec
from msgspec import Meta, Struct

from p2pblank.errors import Problem
from p2pblank.games.contract.image import MAX_SEALED_BYTES
from p2pblank.key import sealed_photo
from sync.identity import DeviceId

MARK = b"\xc1"
"""Begins each message. MessagePack never uses this byte, so a link can carry gossip as well."""
MAX_NAMES = 30_000
MAX_FETCHED_BYTES = 512 << 20
MAX_SEALED_BYTES_PER_PEER = 128 << 20
PATIENCE_SECONDS = 10.0

_IN_FLIGHT = 2  # from each peer, so that a move never queues behind more
_CHECKS_AT_A_TIME = 16
_ANNOUNCE_SECONDS = 0.2
_SEALED = "sealed-"

_Name = Annotated[str, Meta(pattern=rf"\A({_SEALED})?[0-9a-f]{{64}}\Z")]


@dataclass(frozen=True, repr=False)
class Pictures:
    """The hashes of a table's photos, in the order of fetching."""

    small: tuple[str, ...] = ()
    full: tuple[str, ...] = ()
    secret: tuple[str, ...] = ()
    """Of this device's surprises and questions. They leave it only sealed."""


class PhotoStore(Protocol):
    """Either way of putting may raise a Problem."""

    def has(self, hash: str) -> bool: ...

    def get(self, hash: str) -> bytes | None:
        """Also one that is here only sealed."""

    def put(self, data: bytes, hash: str) -> str:
        """Keeps it and returns the hash, if it is that hash's and a sound JPEG."""

    def get_sealed(self, name: str) -> bytes | None: ...

    def put_sealed(self, name: str, sealed: bytes) -> None: ...


class _Have(Struct, array_like=True, tag=0):
    names: Annotated[list[_Name], Meta(max_length=MAX_NAMES)]


class _Want(Struct, array_like=True, tag=1):
    name: _Name


class _Give(Struct, array_like=True, tag=2):
    name: _Name
    data: Annotated[bytes, Meta(max_length=MAX_SEALED_BYTES)]
    """Empty if it is not to be had."""


_Message = _Have | _Want | _Give
_decoder = msgspec.msgpack.Decoder(_Message)


@dataclass
class _Link:
    untold: list[str]
    has: set[str] = field(default_factory=set)
    asked_at: dict[str, float] = field(default_factory=dict)
    served: set[str] = field(default_factory=set)
    sealed_bytes: int = 0


class PhotoExchange:
    def __init__(self, store: PhotoStore, send: Callable[[DeviceId, bytes], None]) -> None:
        self._store, self._send = store, send
        self._links: dict[DeviceId, _Link] = {}
        self._known: set[str] = set()
        self._unchecked: deque[tuple[str, dict[str, None]]] = deque()
        self._small: dict[str, None] = {}
        self._sealed: dict[str, None] = {}
        self._full: dict[str, None] = {}
        """These three are what is missing."""
        self._held: dict[str, str] = {}
        """All that is served. One that this device seals comes with its photo's hash."""
        self._secret: set[str] = set()
        self._to_seal: deque[str] = deque()
        self._fetched_bytes = 0
        self._announced_at = float("-inf")

    def follow(self, pictures: Pictures) -> None:
        self._expect(pictures.small, self._small)
        self._expect(pictures.full, self._full)
        self._to_seal += sorted({*pictures.secret} - self._secret)
        self._secret.update(pictures.secret)

    def linked(self, peer: DeviceId) -> None:
        self._links[peer] = _Link(untold=list(self._held))

    def unlinked(self, peer: DeviceId) -> None:
        self._links.pop(peer, None)

    def received(self, peer: DeviceId, message: bytes) -> None:
        """What no honest peer would send is passed over, and costs a blank frame at most."""
        try:
            link, body = self._links[peer], _decoder.decode(message[len(MARK) :])
        except (KeyError, ValueError, RecursionError):
            return
        match body:
            case _Have(names) if len(link.has) < MAX_NAMES:
                link.has.update(names)
                self._expect((name for name in names if name.startswith(_SEALED)), self._sealed)
            case _Want(name):
                self._tell(peer, _Give(name, self._serve(link, name) or b""))
            case _Give(name, data) if name in link.asked_at:
                del link.asked_at[name]
                if not self._keep(link, name, data):
                    link.has.discard(name)

    def step(self, now: float) -> bool:
        """Returns whether more is due at once."""
        for _ in range(_CHECKS_AT_A_TIME):
            if self._unchecked:
                self._check(*self._unchecked.popleft())
            elif self._to_seal and (jpeg := self._store.get(hash := self._to_seal.popleft())):
                self._hold(_SEALED + sealed_photo.name_of(sealed_photo.seal(jpeg)), hash)
        if now - self._announced_at >= _ANNOUNCE_SECONDS:
            self._announce(now)
        if not self._unchecked and self._fetched_bytes < MAX_FETCHED_BYTES:
            self._ask(now)
        return bool(self._unchecked or self._to_seal)

    @property
    def is_settled(self) -> bool:
        """This device and those that it is linked to have all the photos, and were told so."""
        is_missing_any = self._small or self._sealed or self._full
        return not (self._unchecked or self._to_seal) and all(
            not (is_missing_any or link.untold) and link.has >= self._held.keys()
            for link in self._links.values()
        )

    def _expect(self, names: Iterable[str], missing: dict[str, None]) -> None:
        for name in names:
            if name not in self._known:
                self._known.add(name)
                self._unchecked.append((name, missing))

    def _check(self, name: str, missing: dict[str, None]) -> None:
        if name.startswith(_SEALED):
            sealed = self._store.get_sealed(name.removeprefix(_SEALED))
            is_here = sealed is not None and _SEALED + sealed_photo.name_of(sealed) == name
        else:
            # A surprise that has been played is no secret, and its photo can be opened for good.
            is_here = self._store.has(name) or self._put(name, self._store.get(name) or b"")
        if is_here:
            self._hold(name)
        elif name not in self._held:
            missing[name] = None

    def _missing(self) -> Iterable[str]:
        return chain(self._small, self._sealed, self._full)

    def _ask(self, now: float) -> None:
        awaited = {
            name
            for link in self._links.values()
            for name, asked_at in link.asked_at.items()
            if now - asked_at < PATIENCE_SECONDS
        }
        for peer, link in self._links.items():
            taken = awaited | link.asked_at.keys()
            offered = (name for name in self._missing() if name in link.has and name not in taken)
            for name in list(islice(offered, _IN_FLIGHT - len(link.asked_at))):
                awaited.add(name)
                link.asked_at[name] = now
                self._tell(peer, _Want(name))

    def _announce(self, now: float) -> None:
        for peer, link in self._links.items():
            if link.untold:
                self._tell(peer, _Have(link.untold[:MAX_NAMES]))
                link.untold, self._announced_at = [], now

    def _serve(self, link: _Link, name: str) -> bytes | None:
        """Once on each link, or a few bytes could ask for megabytes again and again."""
        if name not in self._held or name in link.served:
            return None
        link.served.add(name)
        if own := self._held[name]:
            jpeg = self._store.get(own)
            return jpeg and sealed_photo.seal(jpeg)
        if name.startswith(_SEALED):
            return self._store.get_sealed(name.removeprefix(_SEALED))
        return self._store.get(name)

    def _keep(self, link: _Link, name: str, data: bytes) -> bool:
        if name.startswith(_SEALED):
            link.sealed_bytes += len(data)
            if link.sealed_bytes > MAX_SEALED_BYTES_PER_PEER:
                return False
        if is_kept := self._put(name, data):
            self._fetched_bytes += len(data)
            self._hold(name)
        return is_kept

    def _put(self, name: str, data: bytes) -> bool:
        try:
            if not name.startswith(_SEALED):
                return bool(self._store.put(data, name))
            if is_true := name == _SEALED + sealed_photo.name_of(data):
                self._store.put_sealed(name.removeprefix(_SEALED), data)
            return is_true
        except Problem:
            return False  # the disk is full, which the table itself tells

    def _hold(self, name: str, own: str = "") -> None:
        if name not in self._held:
            self._held[name] = own
            self._known.add(name)
            for missing in (self._small, self._sealed, self._full):
                missing.pop(name, None)
            for link in self._links.values():
                link.untold.append(name)

    def _tell(self, peer: DeviceId, message: _Message) -> None:
        self._send(peer, MARK + msgspec.msgpack.encode(message))
