"""Makes what a browser needs to be a device: Pyodide, a few wheels, and bytecode for all of it.

Compiling is most of what Python's start costs, and only Pyodide's own Python can do it for Pyodide.
"""

import gzip
import hashlib
import re
import subprocess
import sys
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from p2pblank.web import runtime

Files = dict[str, bytes]

PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
AT_THE_START = """
    __future__ _collections_abc _colorize _opcode_metadata _py_warnings _pyodide _sitebuiltins _ssl
    _weakrefset abc annotationlib ast asyncio base64 bisect bz2 codecs codeop collections
    compression concurrent contextlib contextvars copy copyreg csv dataclasses datetime decimal
    difflib dis encodings enum fnmatch functools genericpath glob hashlib heapq hmac importlib
    inspect io json keyword linecache locale logging lzma msgspec ntpath numbers opcode operator os
    pathlib posixpath pyodide random re reprlib secrets selectors shutil signal site socket sqlite3
    ssl stat string struct subprocess tempfile textwrap threading token tokenize tomllib traceback
    types typing uuid warnings weakref zipfile zipimport
"""
"""A phone fetches the other modules only if it reads or writes a file."""
_SELDOM_PARTS = re.compile(
    r"encodings/(?!(__init__|aliases|ascii|cp437|latin_1|utf_8|utf_8_sig|utf_16_le)\.)"
    r"|asyncio/(windows|proactor|tools|__main__)|concurrent/(interpreters|futures/(proc|interp))"
    r"|importlib/metadata|logging/(config|handlers)|pyodide/(console|http)|sqlite3/(dump|__main__)"
)


def build(client: Path, node: Callable[..., None]) -> None:
    modules = client / "node_modules"
    cache = modules / ".cache"
    runtime.FOLDER.mkdir(parents=True, exist_ok=True)
    wheels = _wheels(client / "wheels.txt", cache)
    library = _unzipped(modules / "pyodide" / "python_stdlib.zip") | wheels
    first = {name: data for name, data in library.items() if _is_needed_at_once(name)}
    seldom = {name: data for name, data in library.items() if name not in first}
    (compiled,) = (name for name in first if name.endswith(".so"))
    first["msgspec/_core.so"] = first.pop(compiled)
    first["seldom.txt"] = " ".join(sorted({*map(_top, seldom)})).encode()
    # Source is a quarter of the size, and most guests never read a file.
    ours = {name: data for name, data in runtime.sources() if "/formats/" not in name}
    wanted = {name: data for name, data in (first | ours).items() if name.endswith(".py")}
    bytecode = _compiled(wanted, cache / "bytecode", node)
    for name in wanted.keys() & first.keys():
        del first[name]
        first[f"{name}c"] = bytecode[name]
    by_hash = {runtime.bytecode_name(n, ours[n]): bytecode[n] for n in wanted.keys() & ours.keys()}
    runtime.BYTECODE.write_bytes(_zipped(by_hash, ZIP_DEFLATED))
    _pack("python.zip", _zipped(first), cache)
    _pack("seldom.zip", _zipped(seldom), cache)
    for file in (
        modules / "pyodide" / "pyodide.asm.mjs",
        modules / "pyodide" / "pyodide.asm.wasm",
        modules / "@automerge" / "automerge" / "dist" / "automerge.wasm",
        cache / "worker.js",
    ):
        _pack(file.name, file.read_bytes(), cache)
    with (runtime.FOLDER.parent / "licences.txt").open("ab") as licences:
        for name, text in wheels.items():
            if ".dist-info/" in name and "LICEN" in Path(name).name.upper():
                licences.write(b"\n\n" + name.partition(".dist-info")[0].encode() + b"\n\n" + text)


def _wheels(requirements: Path, cache: Path) -> Files:
    folder = cache / hashlib.sha256(requirements.read_bytes()).hexdigest()
    if not folder.exists():
        options = ("--quiet", "--no-deps", "--only-binary=:all:", "--require-hashes", *PLATFORM)
        unfinished = cache / "wheels"
        pip = [sys.executable, "-m", "pip", "download", *options, "-d", unfinished]
        if subprocess.run([*pip, "-r", requirements]).returncode:
            sys.exit(f"The wheels in {requirements} could not be fetched; the reason is above.")
        unfinished.rename(folder)
    return {name: data for wheel in folder.iterdir() for name, data in _unzipped(wheel).items()}


def _is_needed_at_once(name: str) -> bool:
    return _top(name) in AT_THE_START.split() and not _SELDOM_PARTS.match(name)


def _compiled(sources: Files, folder: Path, node: Callable[..., None]) -> Files:
    """Each is compiled once."""
    folder.mkdir(exist_ok=True)
    paths = {name: folder / runtime.bytecode_name(name, data) for name, data in sources.items()}
    if missing := [name for name, path in paths.items() if not path.exists()]:
        jobs = {f"{paths[name].name}/{name}": sources[name] for name in missing}
        (folder / "jobs.zip").write_bytes(_zipped(jobs))
        node("compile.js", str(folder))
    return {name: path.read_bytes() for name, path in paths.items()}


def _pack(name: str, data: bytes, cache: Path) -> None:
    kept = cache / f"{hashlib.sha256(data).hexdigest()}.gz"
    if not kept.exists():
        kept.write_bytes(gzip.compress(data, mtime=0))
    (runtime.FOLDER / f"{name}.gz").write_bytes(kept.read_bytes())


def _top(name: str) -> str:
    return name.partition("/")[0].removesuffix(".py")


def _unzipped(path: Path) -> Files:
    with ZipFile(path) as archive:
        names = (name for name in archive.namelist() if not name.endswith(("/", ".pyi")))
        return {name: archive.read(name) for name in names}


def _zipped(files: Files, method: int = ZIP_STORED) -> bytes:
    """Stored files pack better as a whole, and a phone need not unpack them one by one."""
    with ZipFile(whole := BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], method)
    return whole.getvalue()
