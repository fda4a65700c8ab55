"""The files that a browser needs to be a device. scripts/build_runtime.py makes all but one."""

import gzip
import hashlib
import re
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from p2pblank.manual import page_of

FOLDER = Path(__file__).with_name("static") / "runtime"
BYTECODE = FOLDER / "bytecode.zip"

_ROOT = Path(__file__).parents[2]
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
_PACKAGES = ("games", "key", "library", "present", "runner", "table", "web/worker")
_FOR_LAPTOPS = re.compile(
    r"sync/(?!__init__|changes|document|errors|gossip|hashing|identity|replica|store)"
    r"|/printing/|/scan/(?!__init__|model)|/runner/(backup|past|runner|session)"
)
_OWN = "p2pblank.zip"


def sources() -> Iterator[tuple[str, bytes]]:
    """The very files that this laptop runs."""
    ours = _ROOT / "p2pblank"
    found = [
        *(file for folder in ("sync", "p2pblank") for file in (_ROOT / folder).glob("*.py")),
        *(ours / "web" / f"{name}.py" for name in ("__init__", "limits", "messages", "patch")),
        *(file for package in _PACKAGES for file in (ours / package).rglob("*.*")),
    ]
    for file in sorted(found):
        name = file.relative_to(_ROOT).as_posix()
        if file.suffix in (".py", ".toml", ".txt") and not _FOR_LAPTOPS.search(name):
            yield name, file.read_bytes()
    for game in sorted((ours / "games").iterdir()):
        if (page := page_of(game.name)).is_file():
            yield f"p2pblank/pages/{game.name}.md", page.read_bytes()


def bytecode_name(name: str, source: bytes) -> str:
    return hashlib.sha256(name.encode() + b"\0" + source).hexdigest()


def packed(name: str) -> tuple[bytes, str] | None:
    """Gzipped, with its type."""
    kind = _TYPES.get(Path(name).suffix, "application/zip")
    if name == _OWN:
        return _own_code(), kind
    files = {file.stem: file for file in FOLDER.glob("*.gz")}
    return (files[name].read_bytes(), kind) if name in files else None


@cache
def _own_code() -> bytes:
    """What was not compiled at the build, or has changed since, goes as source."""
    with ZipFile(BYTECODE) as compiled, ZipFile(whole := BytesIO(), "w") as archive:
        known = set(compiled.namelist())
        for name, data in sources():
            if (key := bytecode_name(name, data)) in known:
                name, data = f"{name}c", compiled.read(key)
            archive.writestr(ZipInfo(name), data)
    return gzip.compress(whole.getvalue(), 6, mtime=0)
