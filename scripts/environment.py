"""Sets up a virtual environment once, and runs commands in it. Needs only the standard library."""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[1]
WINDOWS = os.name == "nt"


class Environment:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.programs = folder / ("Scripts" if WINDOWS else "bin")
        self.python = self.programs / ("python.exe" if WINDOWS else "python")
        self._receipts = folder / "installed.txt"

    def has(self, receipt: str) -> bool:
        # The Python that it was made from may since have been removed.
        return receipt in self._installed() and self.python.exists()

    def install(self, receipts: list[str], *arguments: str | Path, pip: Path | None = None) -> bool:
        """Runs `pip install`, from the wheel `pip` if given, and keeps the receipts if it works."""
        print("Setting up p2pblank. This happens once, and takes a minute.", file=sys.stderr)
        if not self.runs("-c", "pass" if pip else "import pip"):
            self._create(with_pip=pip is None)
        command = [self.python, *([pip / "pip"] if pip else ["-m", "pip"]), "install", "--quiet"]
        options = ["--disable-pip-version-check", "--prefer-binary", "--retries=1"]
        # Standard output belongs to the app, which may be printing JSON.
        if subprocess.call([*command, *options, *arguments], stdout=sys.stderr):
            return False
        self._receipts.write_text("\n".join(receipts))
        return True

    def runs(self, *arguments: str) -> bool:
        try:
            return not subprocess.run([self.python, *arguments], capture_output=True).returncode
        except OSError:
            return False

    def open_app(self, arguments: list[str]) -> NoReturn:
        # -P keeps a folder called tui or sync in the current one from hiding ours.
        command = [str(self.python), "-P", "-m", "tui", *arguments]
        if WINDOWS:  # where exec would hand the console back to the shell
            signal.signal(signal.SIGINT, lambda *_: None)
            sys.exit(subprocess.call(command))
        os.execv(self.python, command)

    def _installed(self) -> list[str]:
        return self._receipts.read_text().split() if self._receipts.exists() else []

    def _create(self, with_pip: bool) -> None:
        try:
            venv.create(self.folder, clear=True, symlinks=not WINDOWS, with_pip=with_pip)
        except (OSError, subprocess.CalledProcessError, SystemExit) as error:
            sys.exit(
                f"Could not make a Python environment in {self.folder}: {error}\n"
                "Check that the folder can be written to. "
                "On Debian or Ubuntu, first run: sudo apt install python3-venv"
            )


def _recipe() -> bytes:
    """All that installing reads: what to fetch, and what the browser page is built from."""
    client = ROOT / "p2pblank" / "web" / "client"
    page = {*client.glob("*.js*"), *client.glob("src/**/*.*"), *ROOT.glob("scripts/build_*.py")}
    page = {*page, *client.glob("*.txt")} - {client / "src" / "records.ts"}
    return b"".join(path.read_bytes() for path in [ROOT / "pyproject.toml", *sorted(page)])


def for_checkout(*, dev: bool) -> Environment:
    """The checkout's .venv, installed again if its recipe changed or the checkout moved."""
    environment = Environment(ROOT / ".venv")
    state = hashlib.sha256(_recipe() + bytes(ROOT)).hexdigest()
    receipts = [state, f"{state}+dev"] if dev else [state]
    if environment.has(receipts[-1]):
        return environment
    if environment.install(receipts, "--editable", f"{ROOT}[dev]" if dev else ROOT):
        return environment
    if dev or not environment.runs("-P", "-c", "import tui.cli"):
        sys.exit(
            "Could not install what p2pblank needs; pip's reason is above.\n"
            "The first start needs the internet, or a friend's offline kit (docs/install.md)."
        )
    print("Could not update, so starting with what is installed.", file=sys.stderr)
    return environment


def for_kit() -> Environment:
    """Kept in the home folder: a USB stick may be read-only, and goes on to the next laptop."""
    environment = Environment(Path.home() / ".p2pblank-kit")
    wheels = Path(__file__).resolve().with_name("wheels")
    app, pip = (next(wheels.glob(f"{name}-*.whl"), None) for name in ("p2pblank", "pip"))
    if not app or not pip:
        sys.exit(f"Some of {wheels} is missing.\nCopy the whole kit again.")
    receipt = hashlib.sha256(app.read_bytes()).hexdigest()
    offline = ["--no-index", "--find-links", wheels.as_uri(), "--force-reinstall"]
    if environment.has(receipt) or environment.install([receipt], *offline, app, pip=pip):
        return environment
    sys.exit(
        "Could not install p2pblank from this kit; pip's reason is above.\n"
        "README.txt lists the systems and Pythons that it is for."
    )
