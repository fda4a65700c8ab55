"""Builds a wheel from this repository's git URL with no Node on the PATH, and looks for the page.

    python scripts/check_wheel.py

It is the same build that fills the kit. It sees what is committed.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import check_python  # noqa: F401
from environment import ROOT, for_checkout

PAGE = {"index.html", "page.js", "page.css", "licences.txt"}
PAGE |= {f"runtime/{name}" for name in ("worker.js.gz", "pyodide.asm.wasm.gz", "bytecode.zip")}
TOOLS = ("git", "sh")


def main() -> None:
    python = for_checkout(dev=True).python
    with tempfile.TemporaryDirectory() as scratch:
        for tool in filter(None, map(shutil.which, TOOLS)):
            Path(scratch, Path(tool).name).symlink_to(tool)
        pip = [python, "-m", "pip", "wheel", "--quiet", "--disable-pip-version-check", "--no-deps"]
        command = [*pip, "--no-cache-dir", "--wheel-dir", scratch, f"git+{ROOT.as_uri()}"]
        if subprocess.call(command, env=os.environ | {"PATH": scratch}):
            sys.exit("The wheel could not be built; pip's reason is above.")
        with zipfile.ZipFile(next(Path(scratch).glob("*.whl"))) as wheel:
            names = wheel.namelist()
    if missing := PAGE - {name.removeprefix("p2pblank/web/static/") for name in names}:
        sys.exit(f"The wheel lacks the page's {', '.join(sorted(missing))}.")
    if any("node_modules" in name for name in names):
        sys.exit("The wheel holds the page's build tools.")
    print("A wheel from the git URL holds the built page.")


if __name__ == "__main__":
    main()
