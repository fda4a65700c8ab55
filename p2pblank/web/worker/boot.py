"""Puts the stand-ins in place. It must run before anything else of ours is imported."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from typing import Any
from zipimport import zipimporter

import browser

_STAND_INS = {
    "p2pblank.key.sodium": "sodium",
    "sync.signing": "signing",
    "automerge": "automerge",
    "automerge.core": "automerge",
    "rapidfuzz": "rapidfuzz",
    "rapidfuzz.distance": "rapidfuzz",
}
_FIRST, _SELDOM = "/lib/python314.zip", "/lib/seldom.zip"
_COMPILED = "msgspec/_core.so"


class _Latecomers:
    """Finds the one compiled module, and fetches the readers of files when one is first wanted."""

    def __init__(self) -> None:
        self._seldom = zipimporter(_FIRST).get_data("seldom.txt").decode().split()

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any) -> ModuleSpec | None:
        if name == "msgspec._core":
            browser.writeFile("/lib/_core.so", zipimporter(_FIRST).get_data(_COMPILED))
            return spec_from_file_location(name, "/lib/_core.so")
        *packages, _ = parts = name.split(".")
        if parts[0] in self._seldom and browser.fetchSeldom(_SELDOM):
            return zipimporter("/".join([_SELDOM, *packages])).find_spec(name)
        return None


def boot() -> None:
    sys.meta_path.append(_Latecomers())  # type: ignore[arg-type]
    for name, stand_in in _STAND_INS.items():
        sys.modules[name] = _stand_in(stand_in)
    for module, name in (("sync.store", "Store"), ("p2pblank.library.photos", "Photos")):
        setattr(import_module(module), name, getattr(_stand_in(name.lower()), name))


def _stand_in(name: str) -> Any:
    return import_module(f"p2pblank.web.worker.stand_ins.{name}")
