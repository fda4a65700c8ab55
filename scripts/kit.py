"""Builds a folder for a USB stick, from which a laptop with only Python installs p2pblank.

    python scripts/kit.py [FOLDER]
    python scripts/kit.py --check      only sees that every system has its wheels, in seconds

uv picks each system's versions. pip could not: whatever platform it downloads for, it reads
environment markers as those of the machine that it runs on, and so misses what only Windows needs.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

import check_python  # noqa: F401
from environment import ROOT, Environment, for_checkout
from kit_notice import notice

PYTHONS = ("3.11", "3.12", "3.13", "3.14")
MACOS, GLIBC = 13, 28  # OpenCV has no wheel for an older macOS


def _linux(machine: str) -> tuple[str, list[str]]:
    tags = [f"manylinux_2_{minor}_{machine}" for minor in range(GLIBC, 16, -1)]
    return f"{machine}-manylinux_2_{GLIBC}", [*tags, f"manylinux2014_{machine}"]


# Each system as uv names it, and its wheel tags for pip.
SYSTEMS = {
    f"Linux on x86-64, glibc 2.{GLIBC} or newer": _linux("x86_64"),
    f"Linux on Arm, glibc 2.{GLIBC} or newer": _linux("aarch64"),
    f"macOS {MACOS} or newer on Arm": ("aarch64-apple-darwin", [f"macosx_{MACOS}_0_arm64"]),
    f"macOS {MACOS} or newer on Intel": ("x86_64-apple-darwin", [f"macosx_{MACOS}_0_x86_64"]),
    "Windows on x86-64": ("x86_64-pc-windows-msvc", ["win_amd64"]),
}

README = """p2pblank, for a laptop with no internet

Windows:          double-click start.bat
macOS and Linux:  in a terminal, type "python3 ", drag start.py onto it, and press Enter

The first start installs p2pblank in .p2pblank-kit in your home folder.
It needs Python {oldest} to {newest}, on:

{systems}

NOTICE.txt lists other people's software in this kit, and its licences.
"""
START_BAT = """@echo off
setlocal
set python=python
py -3 --version >nul 2>nul
if not errorlevel 1 set python=py -3
%python% "%~dp0start.py" %*
if errorlevel 1 pause
"""


def call(*command: str | Path) -> str:
    settings = os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{MACOS}.0"}
    done = subprocess.run(command, env=settings, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stderr}\nThe kit was not built; the reason is above.")
    return done.stdout


def resolve(tools: Environment, platform: str, python: str, *sources: str | Path) -> list[str]:
    """Exact versions of all that p2pblank needs there, each of which has a wheel."""
    target = ["--python-platform", platform, "--python-version", python, "--python", tools.python]
    options = ["--only-binary", ":all:", "--no-header", "--no-annotate", "--no-config", "--quiet"]
    uv = [tools.programs / "uv", "pip", "compile", ROOT / "pyproject.toml"]
    return call(*uv, *target, *options, *sources).split()


def resolve_all(tools: Environment) -> dict[tuple[str, str], list[str]]:
    return {
        (system, python): resolve(tools, SYSTEMS[system][0], python)
        for system, python in product(SYSTEMS, PYTHONS)
    }


def _has_pure(wheels: Path, version: str) -> bool:
    """A wheel that serves every system is fetched once."""
    name, _, number = version.partition("==")
    start = f"{name.replace('-', '_')}-{number}-"
    return any(path.name.lower().startswith(start) for path in wheels.glob("*-none-any.whl"))


def fetch_wheels(tools: Environment, wheels: Path) -> None:
    versions = resolve_all(tools)
    pip = [tools.python, "-m", "pip"]
    download = [*pip, "download", "--no-deps", "--only-binary=:all:", "--dest", wheels]
    call(*pip, "wheel", "--no-deps", "--wheel-dir", wheels, ROOT)
    call(*download, "--python-version", PYTHONS[0], "pip")  # Debian's Python comes without it
    for (system, python), needed in versions.items():
        platform, tags = SYSTEMS[system]
        target = ["--python-version", python, *(f"--platform={tag}" for tag in tags)]
        call(*download, *target, *(each for each in needed if not _has_pure(wheels, each)))
        offline = resolve(tools, platform, python, "--no-index", "--find-links", wheels)
        print(f"Python {python}, {system}: {len(offline)} wheels resolve offline", flush=True)


def write_launcher(kit: Path) -> None:
    scripts = ROOT / "scripts"
    shutil.copy(scripts / "kit_start.py", kit / "start.py")
    for name in ("check_python.py", "environment.py"):
        shutil.copy(scripts / name, kit)
    systems = "\n".join(f"- {system}" for system in SYSTEMS)
    readme = README.format(oldest=PYTHONS[0], newest=PYTHONS[-1], systems=systems)
    (kit / "README.txt").write_text(readme, newline="\r\n")
    (kit / "NOTICE.txt").write_text(notice(kit / "wheels"), encoding="utf-8", newline="\r\n")
    (kit / "start.bat").write_text(START_BAT, newline="\r\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the offline kit.")
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist" / "p2pblank-kit")
    parser.add_argument("--check", action="store_true", help="resolve, and fetch nothing")
    arguments = parser.parse_args()
    if arguments.check:
        print(f"The kit resolves for {len(resolve_all(for_checkout(dev=True)))} combinations.")
        return
    folder = arguments.folder
    if folder.exists():
        sys.exit(f"{folder} already exists.\nRemove it, or name a new folder.")
    with tempfile.TemporaryDirectory() as scratch:
        tools, kit = Environment(Path(scratch, "tools")), Path(scratch, "kit")
        if not tools.install([], "uv"):
            sys.exit("Could not install uv.\nBuilding the kit needs the internet.")
        fetch_wheels(tools, kit / "wheels")
        write_launcher(kit)
        try:
            shutil.copytree(kit, folder, copy_function=shutil.copyfile)
        except OSError as error:
            sys.exit(f"Could not write {folder}: {error}\nFree some space, or name another folder.")
    megabytes = sum(path.stat().st_size for path in folder.rglob("*")) / 1e6
    print(f"The kit is in {folder} ({megabytes:.0f} MB).")


if __name__ == "__main__":
    main()
