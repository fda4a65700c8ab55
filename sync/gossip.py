"""Keeps replicas equal over any connected mesh. No I/O and no clock: messages in, messages out.

A new change is pushed at once, and relayed to those whom its sender cannot reach. A little later
its key is announced to everybody, and whoever lacks it asks. This is the eager and lazy push of
Leitão, Pereira and Rodrigues, "Epidemic Broadcast Trees", 2007. A new link announces every key.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from sync.errors import Problem
from sync.identity import DeviceId
from sync.replica import Replica, key_of, record_in

MAX_DEVICES = 64
MAX_HOPS = 8
ANNOUNCE_SECONDS = 1.0
_KEYS_PER_MESSAGE = 50_000
_BYTES_PER_MESSAGE = 1 << 20

Keys = Annotated[list[DeviceId], Meta(max_length=_KEYS_PER_MESSAGE)]


class _Message(Struct, array_like=True, forbid_unknown_fields=True):
    pass


class Changes(_Message, tag=0):
    changes: Annotated[list[bytes], Meta(max_length=_KEYS_PER_MESSAGE)]


class Have(_Message, tag=1):
    keys: Keys
    is_all: bool = False
    """With those announced before, it is all that the sender had when the link was made."""


class Want(_Message, tag=2):
    keys: Keys


class Near(_Message, tag=3):
    hops: Annotated[
        dict[DeviceId, Annotated[int, Meta(ge=1, le=MAX_HOPS)]], Meta(max_length=MAX_DEVICES)
    ]


_decoder = msgspec.msgpack.Decoder(Changes | Have | Want | Near)


@dataclass
class _Link:
    near: dict[DeviceId, int] = field(default_factory=dict)
    told_near: dict[DeviceId, int] | None = None
    outbox: list[_Message] = field(default_factory=list)
    pushes: list[bytes] = field(default_factory=list)
    served: set[bytes] = field(default_factory=set)
    wanted: set[bytes] = field(default_factory=set)
    announced_all: bool = False


class Gossip:
    def __init__(
        self,
        me: DeviceId,
        replica: Replica,
        send: Callable[[DeviceId, bytes], None],
        offer: Callable[[DeviceId, bytes, bytes, bool], None],
    ) -> None:
        """`offer(peer, record, change, is_pushed)` may add a new record to the replica."""
        self._me = me
        self._replica = replica
        self._send = send
        self._offer = offer
        self._links: dict[DeviceId, _Link] = {}
        self._senders: dict[bytes, DeviceId] = {}
        self._addressees: dict[bytes, DeviceId] = {}
        self._unannounced: list[bytes] = []
        self._announced_at = 0.0
        self._hops: dict[DeviceId, int] = {}
        self.reach = frozenset({me})
        """The devices that an entry would get to now, this one included."""
        self.heard_out: set[DeviceId] = set()
        """The peers of which this device has, at some time, had all that they had."""

    def linked(self, peer: DeviceId) -> None:
        outbox: list[_Message] = [*map(Have, _batches(list(self._replica))), Have([], is_all=True)]
        self._links[peer] = _Link(outbox=outbox)
        self._measure_hops()

    def unlinked(self, peer: DeviceId) -> None:
        self._links.pop(peer, None)
        self._measure_hops()

    def received(self, peer: DeviceId, data: bytes) -> None:
        """Raises a Problem if the peer sent what no honest one would."""
        if (link := self._links.get(peer)) is None:
            return
        try:
            message = _decoder.decode(data)
        except (msgspec.DecodeError, RecursionError):
            raise Problem("A message could not be read.") from None
        match message:
            case Changes(changes):
                for change in changes:
                    self._take(peer, link, change)
            case Have(keys, is_all):
                link.announced_all |= is_all
                missing = [k for k in keys if k not in self._replica and k not in link.wanted]
                if len(link.wanted) > 20 * _KEYS_PER_MESSAGE:
                    raise Problem("More entries were announced than a table can hold.")
                link.wanted.update(missing)
                if missing:
                    link.outbox.append(Want(missing))
            case Want(keys):
                # Once only, or a few bytes could ask for the whole document again and again.
                keys = [k for k in dict.fromkeys(keys) if k not in link.served]
                keys = [key for key in keys if key in self._replica]
                link.served.update(keys)
                link.pushes += keys
            case Near(hops):
                link.near = hops
                self._measure_hops()
        if link.announced_all and not link.wanted:
            self.heard_out.add(peer)

    def address(self, key: bytes, peer: DeviceId) -> None:
        """Only this peer waits for the new record, so the others can ask once it is announced."""
        self._addressees[key] = peer

    def is_due(self, now: float) -> bool:
        """Whether a peer is waiting for a flush, or it is time to announce."""
        senders = set(self._senders.values())
        return now - self._announced_at >= ANNOUNCE_SECONDS or any(
            link.outbox
            or link.pushes
            or link.told_near != self._hops
            or any(self._should_push(peer, sender) for sender in senders)
            for peer, link in self._links.items()
        )

    def flush(self, now: float) -> None:
        """Saves what is new, and only then sends anything."""
        saved = self._replica.save()
        senders, self._senders = self._senders, {}
        addressees = {key: to for key, to in self._addressees.items() if to in self._links}
        self._addressees = {}
        self._unannounced += saved
        announcements: list[Have] = []
        if now - self._announced_at >= ANNOUNCE_SECONDS:
            announcements = [Have(keys) for keys in _batches(self._unannounced)]
            self._unannounced, self._announced_at = [], now
        hops = self._hops
        for peer, link in list(self._links.items()):
            awaited = (key for key in saved if addressees.get(key, peer) == peer)
            keys = link.pushes + [k for k in awaited if self._should_push(peer, senders.get(k))]
            messages = [*self._packed(keys), *link.outbox, *announcements]
            if link.told_near != hops:
                messages.insert(0, Near(hops))
            link.pushes, link.outbox, link.told_near = [], [], hops
            for message in messages:
                self._send(peer, msgspec.msgpack.encode(message))

    def _take(self, peer: DeviceId, link: _Link, change: bytes) -> None:
        record = record_in(change)
        key = key_of(record)
        asked = key in link.wanted
        link.wanted.discard(key)
        if key not in self._replica:
            self._senders[key] = peer
            self._offer(peer, record, change, not asked)

    def _should_push(self, peer: DeviceId, sender: DeviceId | None) -> bool:
        if sender is None or sender not in self._links:
            return True
        return peer != sender and self._links[sender].near.get(peer) != 1

    def _measure_hops(self) -> None:
        """A distance vector. After a loss the distances count up to MAX_HOPS, and then drop out."""
        hops = dict.fromkeys(self._links, 1)
        for link in self._links.values():
            for device, distance in link.near.items():
                if device != self._me and distance + 1 < hops.get(device, MAX_HOPS):
                    hops[device] = distance + 1
        self._hops = dict(sorted(hops.items(), key=lambda item: item[::-1])[:MAX_DEVICES])
        self.reach = frozenset({self._me, *self._hops})

    def _packed(self, keys: list[bytes]) -> Iterator[Changes]:
        changes: list[bytes] = []
        size = 0
        for key in keys:
            changes.append(self._replica.change(key))
            size += len(changes[-1])
            if size >= _BYTES_PER_MESSAGE:
                yield Changes(changes)
                changes, size = [], 0
        if changes:
            yield Changes(changes)


def _batches(keys: list[bytes]) -> Iterator[list[bytes]]:
    return (keys[at : at + _KEYS_PER_MESSAGE] for at in range(0, len(keys), _KEYS_PER_MESSAGE))
