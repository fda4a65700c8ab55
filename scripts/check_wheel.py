"""Installs from this repository's git URL with only git on the PATH, and asks for the page.

    python scripts/check_wheel.py

It is the same build that fills the kit. It sees what is committed, and stays on loopback.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import check_python  # noqa: F401
from environment import ROOT, Environment, for_checkout

SERVED = (
    *("/", "/page.js", "/page.css", "/licences.txt"),
    *(f"/runtime/{name}" for name in ("worker.js", "pyodide.asm.wasm", "p2pblank.zip")),
)


def build(tools: Environment, scratch: Path) -> Path:
    (scratch / "git").symlink_to(shutil.which("git") or sys.exit("This needs git."))
    pip = [tools.python, "-m", "pip", "wheel", "--quiet", "--disable-pip-version-check"]
    command = [*pip, "--no-deps", "--wheel-dir", scratch, f"git+{ROOT.as_uri()}"]
    if subprocess.call(command, env=os.environ | {"PATH": str(scratch)}):
        sys.exit("The wheel could not be built; pip's reason is above.")
    [path] = scratch.glob("*.whl")
    with zipfile.ZipFile(path) as wheel:
        if any("node_modules" in name for name in wheel.namelist()):
            sys.exit("The wheel holds the page's build tools.")
    return path


def install(tools: Environment, wheel: Path) -> Environment:
    uv, installed = tools.programs / "uv", Environment(wheel.with_name("installed"))
    subprocess.run([uv, "venv", "-q", "--python", sys.executable, installed.folder], check=True)
    subprocess.run([uv, "pip", "install", "-q", "--python", installed.python, wheel], check=True)
    return installed


def status(address: str, path: str) -> int:
    connection = HTTPConnection(address, timeout=120)
    connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
    with connection.getresponse() as response:
        response.read()
        return response.status


def not_served(installed: Environment, scratch: Path) -> list[str]:
    where = ["--home", scratch / "home", "--interface", "127.0.0.1", "--browser-port", "0"]
    host = [installed.programs / "p2pblank", "host", "cards", "--headless", *where]
    with subprocess.Popen(host, cwd=scratch, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as app:
        try:
            address = urlsplit(json.loads(app.stdout.readline())["seat_url"]).netloc
            return [path for path in SERVED if not address or status(address, path) != 200]
        finally:
            app.kill()


def main() -> None:
    tools = for_checkout(dev=True)
    with tempfile.TemporaryDirectory() as scratch:
        installed = install(tools, build(tools, Path(scratch)))
        if missing := not_served(installed, Path(scratch)):
            sys.exit(f"The installed copy does not serve {', '.join(missing)}.")
    print("Installed from the git URL, p2pblank serves its page.")


if __name__ == "__main__":
    main()
