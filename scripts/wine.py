"""A Windows laptop on the virtual LAN: Python's Windows build and Windows wheels, under Wine."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scripts.environment import ROOT
from scripts.vlan import Laptop, why_unavailable

PYTHON = "3.11"
_TOOLS = ("wine", "wineserver", "ld", "micromamba")
# Rust's standard library takes its randomness from this DLL, which Wine 8 lacks.
_FORWARDER = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def windows_path(path: Path) -> str:
    return "Z:" + str(path.resolve()).replace("/", "\\")


def _call(*command: str | Path) -> None:
    if subprocess.call(command, cwd=ROOT):
        sys.exit("Could not set Wine up; the reason is above.")


class Wine:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._python = folder / "python"
        self._prefix = folder / "prefix"
        self.python = ["wine", windows_path(self._python / "python.exe")]
        self.environment = {
            "WINEPREFIX": str(self._prefix),
            "WINEDEBUG": "-all",
            # No offer to download Mono and Gecko, and no debugger. NumPy needs more of the C
            # library than Wine's has, and conda-forge puts Microsoft's beside Python.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b",
            "WINEPATH": windows_path(self._python),
            "P2PBLANK_VIRTUAL_LAN": "",  # Windows has no namespace for the tests' guard to look at
        }

    def install(self) -> None:
        """The one step that needs the internet. It runs nothing under Wine."""
        if missing := [tool for tool in _TOOLS if not shutil.which(tool)]:
            sys.exit(
                f"This needs {', '.join(missing)}.\n"
                "On Debian: apt install wine wine64 binutils. micromamba is on conda-forge."
            )
        if reason := why_unavailable():
            sys.exit(f"Wine is run on a virtual LAN, and {reason}.")
        if not (self._python / "python.exe").exists():
            source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
            create = ["micromamba", "create", "--yes", "--quiet", "--prefix", self._python]
            _call(*create, *source, f"python={PYTHON}")
        packages = self._python / "Lib" / "site-packages"
        install = [sys.executable, "-m", "uv", "pip", "install", "--quiet"]
        target = ["--target", packages, "--python-platform", "windows", "--python-version", PYTHON]
        _call(*install, *target, "--requirements", "pyproject.toml", "--extra", "dev")
        # The checkout itself is installed as an editable one is: by its metadata and its path.
        [metadata] = Path(sys.prefix).glob("lib/*/site-packages/p2pblank-*.dist-info")
        shutil.copytree(metadata, packages / metadata.name, dirs_exist_ok=True)
        (packages / "checkout.pth").write_text(windows_path(ROOT), encoding="utf-8")

    @contextmanager
    def booted_on(self, laptop: Laptop) -> Iterator[None]:
        """Wine's server makes every socket, so it must itself run on the laptop."""
        self._prefix.mkdir(parents=True, exist_ok=True)
        server = laptop.start(["wineserver", "--foreground", "--persistent"], self.environment)
        try:
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            laptop.start(["wineboot", "--init"], self.environment, **quiet).wait()
            if server.poll() is not None:
                sys.exit(f"Wine is already running in {self._prefix}.\nWait for it to end.")
            self._add_forwarder()
            yield
        finally:
            server.terminate()  # it ends its programs first
            server.wait()

    def _add_forwarder(self) -> None:
        library = self._prefix / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
        if not library.exists():
            exports = self._folder / "bcryptprimitives.def"
            exports.write_text(_FORWARDER)
            _call("ld", "-m", "i386pep", "--shared", "--entry", "0", exports, "--output", library)
