"""A keys.toml that was written for the first release goes on working."""

import importlib
import pkgutil

import pytest

import tui
from tui.app import BlankApp
from tui.shell.actions import FIRST_ACTIONS, bindings_by_screen, fitted

RELEASED = set(FIRST_ACTIONS.read_text().split())


@pytest.fixture(scope="module")
def screens():
    for found in pkgutil.walk_packages(tui.__path__, "tui."):
        if found.name != "tui.__main__":
            importlib.import_module(found.name)
    return [list(each) for each in dict.fromkeys(map(tuple, bindings_by_screen(BlankApp)))]


def test_every_released_id_is_still_an_action(screens):
    assert {binding.id for screen in screens for binding in screen} >= RELEASED


def test_the_manuals_example_stands_whole(screens):
    own = {"lobby.start": "f5", "lobby.write": "e,ctrl+e", "app.quit": "ctrl+x"}
    keymap, problem = fitted(own, screens)
    assert problem is None and keymap.items() >= own.items()
    assert (keymap["lobby.sets"], keymap["scan.drop"]) == ("f2", "f2")


def test_every_newer_action_makes_way_for_a_players_key(screens):
    quit = next(binding for binding in screens[0] if binding.id == "app.quit")
    for newer in {binding for screen in screens for binding in screen} - {quit}:
        if newer.id not in RELEASED:
            keymap, problem = fitted({"app.quit": newer.key}, [[quit, newer]])
            assert problem is None and keymap["app.quit"] == newer.key != keymap[newer.id]
