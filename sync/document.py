"""All use of Automerge, made safe to feed with changes from anywhere."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from automerge import core
from automerge.core import ROOT, ObjType, ScalarType

from sync.changes import DamagedChange, Outline, outline
from sync.hashing import digest

MAX_CHANGE_BYTES = 2_000_000
MAX_OPERATIONS = 20_000
"""In one change."""
MAX_ALL_OPERATIONS = 1_000_000
"""In all the changes that a document takes from elsewhere."""
_OPERATIONS_PER_BYTE = 50
"""Deleting a long text is the densest change that is honest."""


class Document:
    """Flat root keys that hold bytes or shared text. Each one opened is a fresh actor."""

    def __init__(self) -> None:
        self._automerge = core.Document()
        self._applied: dict[bytes, bytes] = {}
        self._held_back: dict[bytes, tuple[bytes, Outline]] = {}
        self._operations = 0

    def changes(self) -> list[bytes]:
        """Dependencies first. Those still waiting for a dependency come last."""
        return [*self._applied.values(), *self.held_back()]

    def held_back(self) -> list[bytes]:
        return [raw for raw, _ in self._held_back.values()]

    def fork(self) -> "Document":
        other = Document()
        other._automerge = self._automerge.fork()
        other._applied, other._held_back = dict(self._applied), dict(self._held_back)
        other._operations = self._operations
        return other

    def apply(self, changes: Iterable[bytes]) -> list[Outline]:
        """Returns those that took effect now. If one is damaged, none does."""
        known, waiting = set(self._applied.values()), dict(self._held_back)
        operations = self._operations
        for raw in changes:
            if raw not in known:
                if len(raw) > MAX_CHANGE_BYTES:
                    raise DamagedChange(f"is larger than {MAX_CHANGE_BYTES:,} bytes")
                found = outline(raw, min(MAX_OPERATIONS, _OPERATIONS_PER_BYTE * len(raw)))
                operations += 0 if found.hash in waiting else found.operations
                if operations > MAX_ALL_OPERATIONS:
                    raise DamagedChange(f"goes past {MAX_ALL_OPERATIONS:,} operations in all")
                waiting[found.hash] = raw, found
        ready = [waiting.pop(name) for name in self._in_order(waiting)]
        if ready:
            with _catching_panics():
                self._automerge = self._tried(ready)
            self._applied.update((found.hash, raw) for raw, found in ready)
        self._held_back, self._operations = waiting, operations
        return [found for _, found in ready]

    def _in_order(self, waiting: Mapping[bytes, tuple[bytes, Outline]]) -> list[bytes]:
        lacks = {
            name: {needed for needed in found.dependencies if needed not in self._applied}
            for name, (_, found) in waiting.items()
        }
        followers = defaultdict(list)
        for name, missing in lacks.items():
            for needed in missing:
                followers[needed].append(name)
        ready = [name for name, missing in lacks.items() if not missing]
        for name in ready:
            for follower in followers[name]:
                lacks[follower].remove(name)
                if not lacks[follower]:
                    ready.append(follower)
        return ready

    def _tried(self, ready: list[tuple[bytes, Outline]]) -> core.Document:
        """A fork with the changes in it, since a bad one can poison the document that it meets."""
        if self._applied:
            trial = self._automerge.fork()
            trial.receive_sync_message(core.SyncState(), _message([raw for raw, _ in ready]))
            trial.set_actor(self._automerge.get_actor())
        else:
            trial = core.Document.load(b"".join(raw for raw, _ in ready))
        # Automerge takes some damage in silence, and panics later. It rebuilds changes from what
        # it holds, so one that it has not understood comes back different or not at all.
        rebuilt = trial.get_changes(self._automerge.get_heads())
        if {change.hash for change in rebuilt} != {found.hash for _, found in ready}:
            raise DamagedChange
        return trial

    def text(self, key: str) -> str | None:
        """None unless there is a text under the key."""
        try:
            with _catching_panics():
                found = self._automerge.get(ROOT, key)
                if found and found[0] == ObjType.Text:
                    return self._automerge.text(found[1])
        except DamagedChange:
            pass
        return None

    def write(self, values: Mapping[str, bytes], texts: Mapping[str, str] | None = None) -> bytes:
        """Makes one change, and returns it. A text is changed only where it differs."""
        with _catching_panics():
            with self._automerge.transaction() as transaction:
                for key, text in (texts or {}).items():
                    _retype(transaction, key, text)
                for key, value in values.items():
                    transaction.put(ROOT, key, ScalarType.Bytes, value)
            change = self._automerge.get_last_local_change()
        assert change is not None
        self._applied[change.hash] = change.raw_bytes
        return change.raw_bytes


def common_change(values: Mapping[str, bytes], texts: Mapping[str, str] | None = None) -> bytes:
    """A change that depends on nothing, and is the same bytes whoever makes it.

    Texts that two devices create under one key do not merge, unless they are created so.
    """
    parts = [part for key, value in values.items() for part in (key.encode(), value)]
    words = [part.encode() for item in (texts or {}).items() for part in item]
    document = Document()
    document._automerge.set_actor(digest("actor", digest("texts", *words), *parts, size=16))
    return document.write(values, texts)


def lone_change(actor: bytes, key: str, value: bytes) -> bytes:
    """A change that depends on nothing, and puts one value at the root."""
    document = core.Document(actor)
    with document.transaction() as transaction:
        transaction.put(ROOT, key, ScalarType.Bytes, value)
    change = document.get_last_local_change()
    assert change is not None
    return change.raw_bytes


def root_of(lone_changes: Iterable[bytes]) -> dict[str, bytes]:
    """Loads them as one document. They must have been checked: no limit is applied here."""
    with _catching_panics():
        document = core.Document.load(b"".join(lone_changes))
        found: dict[str, Any] = {key: document.get(ROOT, key) for key in document.keys(ROOT)}
        return {key: value for key, ((_, value), _) in found.items()}


def _retype(transaction: Any, key: str, text: str) -> None:
    from rapidfuzz.distance import Indel

    found = transaction.get(ROOT, key)
    if found and found[0] == ObjType.Text:
        target = found[1]
    else:
        target = transaction.put_object(ROOT, key, ObjType.Text)
    for step in reversed(Indel.opcodes(transaction.text(target), text).as_list()):
        kind, start, end, new_start, new_end = step
        if kind != "equal":
            for _ in range(start, end):
                transaction.delete(target, start)
            for at, character in enumerate(text[new_start:new_end], start):
                transaction.insert(target, at, ScalarType.Str, character)


def _message(changes: list[bytes]) -> core.Message:
    """A sync message with no heads, needs or haves: the bindings take raw changes no other way."""
    sized = (part for raw in changes for part in (_number(len(raw)), raw))
    return core.Message.decode(b"".join((b"\x42\0\0\0", _number(len(changes)), *sized)))


def _number(value: int) -> bytes:
    """LEB128."""
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + _number(value >> 7)


@contextmanager
def _catching_panics() -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a Rust panic is no Exception
        raise DamagedChange from error
