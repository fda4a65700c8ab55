"""Keeps every test, and every process that it starts, on loopback and out of the real profile."""

import os
import secrets
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from p2pblank.profile import Profile
from tests.support.loopback import sitecustomize
from tests.support.vlan import lan

__all__ = ["lan"]

CORE_FOLDERS = ("p2pblank", "released", "sync")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")

os.environ["P2PBLANK_INTERFACE"] = "127.0.0.1"
os.environ["P2PBLANK_BROWSER_PORT"] = "0"  # or a page might find another test's table
os.environ["P2PBLANK_SCOPE"] = secrets.token_hex()  # for fixtures that outlast a test
os.environ["PYTHONPATH"] = str(Path(sitecustomize.__file__).parent)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("P2PBLANK_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def own_mdns_scope(monkeypatch):
    """Tests that run side by side share loopback, and must not find each other's tables."""
    monkeypatch.setenv("P2PBLANK_SCOPE", secrets.token_hex())


@pytest.fixture
def profile(home):
    return Profile(home)


def pytest_collection_modifyitems(items):
    for item in items:
        folder = item.path.relative_to(Path(__file__).parent).parts[0]
        if folder not in CORE_FOLDERS or {"lan", "room"} & set(item.fixturenames):
            item.add_marker(pytest.mark.end_to_end)
