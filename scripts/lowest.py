"""Installs the lowest version that pyproject.toml allows of each dependency, and plays with them.

    python scripts/lowest.py [PYTEST ARGS]

Arguments take the place of the usual tests: `tests` runs them all.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import check_python  # noqa: F401
from environment import ROOT, Environment, for_checkout

# A whole game between processes, and what uses the libraries: keys, files, screens and the server.
TESTS = (
    "tests/games/test_whole_games.py::test_three_processes_find_each_other_by_mdns_and_agree",
    "tests/p2pblank/key",
    "tests/p2pblank/library",
    "tests/released",
    "tests/tui/cli",
    "tests/tui/home",
    "tests/tui/widgets/test_image_view.py",
    "tests/web/test_site.py",
    "tests/web/test_visit.py",
)
IMPORT_EVERYTHING = """
import importlib, pkgutil
for package in ("sync", "p2pblank", "tui"):
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, package + "."):
        if not module.name.endswith("__main__") and ".web.worker" not in module.name:
            importlib.import_module(module.name)
"""


def call(*command: str | Path) -> None:
    if subprocess.call(command, cwd=ROOT):
        sys.exit(
            "That failed with the lowest versions.\nIf it passes with the latest, raise a bound."
        )


def main() -> None:
    uv = for_checkout(dev=True).programs / "uv"
    with tempfile.TemporaryDirectory() as scratch:
        lowest = Environment(Path(scratch, "lowest"))
        call(uv, "venv", "--quiet", "--python", sys.executable, lowest.folder)
        install = [uv, "pip", "install", "--python", lowest.python]
        bounds = ["--resolution", "lowest-direct", "--only-binary", ":all:"]
        call(*install, *bounds, "--requirements", "pyproject.toml", "--extra", "dev")
        call(*install, "--quiet", "--no-deps", "--editable", ROOT)
        call(lowest.python, "-c", IMPORT_EVERYTHING)
        call(lowest.python, "-m", "pytest", "-q", *(sys.argv[1:] or ("-n", "2", *TESTS)))


if __name__ == "__main__":
    main()
