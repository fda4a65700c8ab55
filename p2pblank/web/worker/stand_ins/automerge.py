"""Stands in for as much of `automerge.core` as sync/document.py uses, on Automerge's own wasm."""

import hashlib
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from typing import Any

from browser import automerge
from pyodide.ffi import to_js

core = sys.modules[__name__]
ROOT = "_root"
ObjType = Enum("ObjType", {"Text": "text"})
ScalarType = Enum("ScalarType", {"Bytes": "bytes", "Str": "str"})
SyncState = automerge.initSyncState


class Message:
    decode = staticmethod(to_js)


class Change:
    def __init__(self, raw: Any) -> None:
        self.raw_bytes: bytes = raw.to_bytes()

    @property
    def hash(self) -> bytes:
        return hashlib.sha256(self.raw_bytes[8:]).digest()


class Document:
    def __init__(self, actor: bytes | None = None, inner: Any = None) -> None:
        self._actor = actor or secrets.token_bytes(16)
        self._inner = automerge.create(actor=self._actor.hex()) if inner is None else inner

    def __del__(self) -> None:
        self._inner.free()

    @staticmethod
    def load(data: bytes) -> "Document":
        return Document(inner=automerge.load(to_js(data)))

    def fork(self) -> "Document":
        return Document(inner=self._inner.fork())

    def get_actor(self) -> bytes:
        return self._actor

    def set_actor(self, actor: bytes) -> None:
        self._actor = actor

    def get_heads(self) -> Any:
        return self._inner.getHeads()

    def get_changes(self, heads: Any) -> list[Change]:
        return [*map(Change, self._inner.getChanges(heads))]

    def get_last_local_change(self) -> Change | None:
        raw = self._inner.getLastLocalChange()
        return Change(raw) if raw else None

    def receive_sync_message(self, state: Any, message: Any) -> None:
        try:
            self._inner.receiveSyncMessage(state, message)
        finally:
            state.free()

    def keys(self, object: str) -> list[str]:
        return list(self._inner.keys(object))

    def get(self, object: str, key: str) -> tuple[object, object] | None:
        if not (found := self._inner.getWithType(object, key)):
            return None
        kind, value = found
        if kind == ObjType.Text.value:
            return ObjType.Text, value
        return (kind, value.to_bytes() if kind == ScalarType.Bytes.value else value), None

    def text(self, object: str) -> str:
        return str(self._inner.text(object))

    @contextmanager
    def transaction(self) -> Iterator["_Transaction"]:
        if self._inner.getActorId() != self._actor.hex():  # which only a copy can be given
            old, self._inner = self._inner, self._inner.fork(self._actor.hex())
            old.free()
        try:
            yield _Transaction(self, self._inner)
        except BaseException:
            self._inner.rollback()
            raise
        self._inner.commit()


class _Transaction:
    """Python counts a text's places in code points, and JavaScript in UTF-16's units."""

    def __init__(self, document: Document, inner: Any) -> None:
        self.get, self._inner = document.get, inner
        self._texts: dict[str, str] = {}

    def text(self, object: str) -> str:
        if object not in self._texts:
            self._texts[object] = self._inner.text(object)
        return self._texts[object]

    def put(self, object: str, key: str, kind: ScalarType, value: bytes) -> None:
        self._inner.put(object, key, to_js(value), kind.value)

    def put_object(self, object: str, key: str, kind: ObjType) -> str:
        return str(self._inner.putObject(object, key, ""))

    def insert(self, object: str, at: int, kind: ScalarType, character: str) -> None:
        self._splice(object, at, at, character)

    def delete(self, object: str, at: int) -> None:
        self._splice(object, at, at + 1, "")

    def _splice(self, object: str, start: int, end: int, new: str) -> None:
        text = self.text(object)
        self._inner.splice(object, _units(text[:start]), _units(text[start:end]), new)
        self._texts[object] = text[:start] + new + text[end:]


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
