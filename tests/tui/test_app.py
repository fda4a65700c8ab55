import asyncio
import importlib
import pkgutil
import subprocess
import sys
from collections import Counter
from textwrap import dedent

import pytest
from textual import widgets
from textual.command import Hit, Provider
from textual.dom import DOMNode

import tui
from p2pblank.errors import Problem
from p2pblank.runner.news import Party, Resume
from tests.support.app import hosting, laptop
from tui import app as shell

HEAVY = (
    "automerge nacl cryptography zeroconf PIL p2pblank.table p2pblank.games tui.editors tui.game"
)


def python(code, *arguments):
    command = [sys.executable, "-c", dedent(code), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)


@pytest.mark.parametrize("name", ["", "Ana"])
def test_nothing_heavy_is_imported_before_the_first_screen(profile, name):
    profile.prefer("name", name)
    done = python(
        """
        import os, sys
        import tui.cli
        from p2pblank.profile import Profile
        from tui.app import BlankApp

        class Watched(BlankApp):
            def _display(self, screen, update):
                if update is not None and not self._batch_count:
                    print(*sys.modules, file=sys.__stdout__, flush=True)
                    os._exit(0)

        Watched(Profile(__import__("pathlib").Path(sys.argv[1])), "127.0.0.1").run(headless=True)
        """,
        profile.home,
    )
    imported = set(done.stdout.split())
    assert "tui.home.home" in imported
    assert not imported & set(HEAVY.split())


def test_a_crash_tells_where_and_shows_no_values(profile, monkeypatch, capfd):
    def crash(self):
        hand = "the " + "ace of secrets"
        raise KeyError(hand)

    monkeypatch.setattr(shell.BlankApp, "_load", crash)
    headless(monkeypatch)
    with pytest.raises(Problem, match=r"fault of its own \(KeyError") as raised:
        shell.run(profile, "127.0.0.1")
    report = profile.crash_path.read_text()
    assert "in crash" in report
    assert "the ace" not in "".join((*capfd.readouterr(), report, str(raised.value)))


def test_a_place_asked_for_on_the_command_line_ends_the_app_with_its_problem(profile, monkeypatch):
    headless(monkeypatch)
    with pytest.raises(Problem, match="no unfinished game"):
        shell.run(profile, "127.0.0.1", party=Party(name="Ana"), way=Resume())


def headless(monkeypatch):
    run = shell.BlankApp.run
    monkeypatch.setattr(shell.BlankApp, "run", lambda app: run(app, headless=True))


async def test_the_first_start_asks_a_name_and_the_theme_is_remembered(home, profile):
    async with laptop(home, name="") as ana:
        await ana.sees("What do your friends call you?")
        await ana.press("enter")
        await ana.sees("A name needs at least one letter")
        await ana.type(" Ana ")
        await ana.press("enter")
        await ana.sees("Hello, Ana")
        ana.app.theme = "p2pblank-light"
        await ana.until(lambda: profile.preference("theme") and profile.name)
    async with laptop(home, name="") as ana:
        await ana.sees("Hello, Ana")
        assert ana.app.theme == "p2pblank-light"


async def test_remapped_keys_work_and_are_the_ones_shown(home, profile):
    profile.keys_path.write_text('home.one_laptop = "z"\n[lobby]\nadd_bot = "F5"\nstrat = "x"')
    async with laptop(home) as ana:
        await ana.sees('"lobby.strat"', "lobby.start?")
        ana.app.clear_notifications()
        await ana.sees("z  Everybody on this laptop")
        await ana.host(key="z")
        await ana.sees("f5 Add bot")
        await ana.press("b", "f5")
        await ana.sees("Players: 2")
        await ana.press("f1")
        await ana.sees("What you bring", "The lobby")
        await ana.press("end")
        await ana.sees("lobby.leave")


async def test_a_newer_action_whose_key_is_taken_shows_another(home, profile):
    profile.keys_path.write_text('lobby.add_bot = "q"')
    async with hosting(home, "cards") as ana:
        await ana.sees("q Add bot")
        assert ana.app.screen.active_bindings["f2"].binding.id == "lobby.phones"
        await ana.press("q")
        await ana.sees("Players: 2")


async def test_a_bad_file_of_keys_and_a_small_window_each_get_a_message(home, profile):
    profile.keys_path.write_text("lobby.start = [/]")
    async with laptop(home, size=(60, 20)) as ana:
        await ana.until(lambda: len(ana.app._notifications) == 2)
        told = " ".join(each.message for each in ana.app._notifications)
        assert "keys.toml" in told
        assert "at least 80 by 24" in told


async def test_the_palette_offers_what_fits_the_moment(home):
    async with hosting(home, "questions", offline=True) as ana:
        titles = [command.title for command in ana.app.get_system_commands(ana.app.screen)]
        assert {"Start", "Add or drop starter questions", "Rules", "Theme"} <= set(titles)
        assert not {"Bring a deck", "Host a table"} & set(titles)
        await ana.click("^p")
        await ana.click("Add a bot")
        await ana.sees("Players: 2")


async def test_the_palette_s_key_does_no_harm_while_the_help_covers_it(home):
    async with laptop(home) as ana:
        await ana.press("ctrl+p", "f1")
        await ana.at("HelpScreen")
        await ana.press("ctrl+p", "f1", "escape")
        await ana.at("HomeScreen")


@pytest.mark.parametrize("keys", [(), ("t",), ("h",), ("ctrl+p",)])
async def test_paging_a_list_that_has_no_room_yet_does_no_harm(home, keys):
    async with laptop(home) as ana:
        await ana.at("HomeScreen")
        await ana.press(*keys)
        await ana.until(lambda: any(o.option_count for o in ana.app.screen.query("OptionList")))
        for options in ana.app.screen.query("OptionList"):
            options.styles.max_height = 0
        await ana.press("pageup", "pagedown")
        assert ana.app.problem is None


async def test_a_search_that_outlasts_its_palette_does_no_harm(home, monkeypatch):
    is_searching, is_closing = asyncio.Event(), asyncio.Event()

    class Slow(Provider):
        async def search(self, query):
            is_searching.set()
            await is_closing.wait()
            yield Hit(1, "Found", print)

        async def shutdown(self):
            searches = [each.wait() for each in self.app.workers if each.node is palette]
            is_closing.set()
            await asyncio.gather(*searches, return_exceptions=True)

    monkeypatch.setattr(shell.BlankApp, "COMMANDS", {Slow})
    async with laptop(home) as ana:
        await ana.press("ctrl+p")
        palette = ana.app.screen
        palette.query_one("Input").value = "f"
        await is_searching.wait()
        await ana.app.pop_screen()  # as when a game starts
        assert ana.app.problem is None


def test_keys_are_checked_against_the_actions_of_every_screen(profile):
    done = python(
        """
        import importlib, pathlib, pkgutil, sys
        import tui
        from p2pblank.profile import Profile
        from tui.app import BlankApp
        from tui.shell.actions import bindings_by_screen

        def ids():
            return {binding.id for screen in bindings_by_screen(BlankApp) for binding in screen}

        BlankApp(Profile(pathlib.Path(sys.argv[1])), "127.0.0.1")._load()
        known = ids()
        for found in pkgutil.walk_packages(tui.__path__, "tui."):
            if found.name != "tui.__main__":
                importlib.import_module(found.name)
        print("unknown:", *ids() - known)
        """,
        profile.home,
    )
    assert done.stdout.split() == ["unknown:"]


def test_no_two_widgets_share_a_name():
    """Textual's CSS goes by a class's bare name, so one's styles would reach the other."""
    modules = [found.name for found in pkgutil.walk_packages(tui.__path__, "tui.")]
    kinds = {
        kind
        for name in (*modules, "textual.containers")
        if name != "tui.__main__"
        for kind in vars(importlib.import_module(name)).values()
        if isinstance(kind, type) and issubclass(kind, DOMNode)
    } | {getattr(widgets, name) for name in widgets.__all__}
    names = Counter(kind.__name__ for kind in kinds)
    assert [name for name, count in names.items() if count > 1] == []
