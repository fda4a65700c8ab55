import asyncio

import pytest
from rich.style import Style
from textual import events
from textual.command import CommandList
from textual.containers import Vertical
from textual.css.query import NoMatches
from textual.screen import Screen
from textual.widgets import OptionList, Static

from tests.support.app import hosting, laptop


class Greeting(Screen):
    has_left = False

    def compose(self):
        yield Vertical(Vertical(Static(id="words")))

    def on_mount(self):
        self.query_one("#words").update("Hello")

    def on_unmount(self):
        self.has_left = True


async def after_turns(turns):
    for _ in range(turns):
        await asyncio.sleep(0)


async def test_a_screen_can_be_closed_at_any_moment_of_its_opening(home):
    async with laptop(home) as ana:
        await ana.at("HomeScreen")
        for turns in range(12):
            ana.app.push_screen(screen := Greeting())
            await after_turns(turns)
            await ana.app.pop_screen()
            assert screen.has_left and ana.app.problem is None


@pytest.mark.parametrize("turns", [0, 1])
async def test_the_app_can_be_left_while_a_screen_opens(home, turns):
    async with laptop(home) as ana:
        await ana.at("HomeScreen")
        ana.app.push_screen(Greeting())
        await after_turns(turns)
        ana.app.exit()
    assert ana.app.problem is None


async def test_a_command_that_is_chosen_twice_at_once_runs_once(home):
    async with laptop(home) as ana:
        await ana.at("HomeScreen")
        await ana.press("ctrl+p")
        palette = await ana.at("Palette")
        await ana.type("Change your name")
        commands = palette.query_one(CommandList)
        await ana.until(lambda: commands.option_count == 1 and commands.highlighted == 0)
        for _ in range(2):
            commands.action_select()
        await ana.sees("call you?")
        await ana.pilot.pause()
        assert len(ana.app.screen_stack) == 2


@pytest.mark.parametrize(
    ("key", "name", "action"),
    [("ctrl+p", "Palette", "escape"), ("ctrl+l", "PhonesScreen", "back")],
)
async def test_going_back_twice_at_once_closes_one_screen(home, key, name, action):
    async with hosting(home) as ana:
        lobby = ana.app.screen
        await ana.press(key)
        screen = await ana.at(name)
        for _ in range(2):
            await screen.run_action(action)
        assert ana.app.screen is lobby


@pytest.mark.parametrize(("key", "name"), [("ctrl+p", "Palette"), ("h", "Choose")])
async def test_a_click_on_a_row_that_has_gone_does_nothing(home, key, name):
    async with laptop(home) as ana:
        await ana.at("HomeScreen")
        await ana.press(key)
        screen = await ana.at(name)
        rows, gone = screen.query_one(OptionList), Style(meta={"option": 99})
        rows.post_message(
            events.Click(rows, 1, 1, 0, 0, 1, False, False, False, 40, 4, gone).stop()
        )
        await ana.pilot.pause()
        assert ana.app.screen is screen and ana.app.problem is None


async def test_a_click_on_a_widget_that_has_gone_does_nothing(home):
    async with laptop(home) as ana:
        await ana.app.push_screen(screen := Greeting())
        await ana.sees("Hello")
        with ana.app.batch_update():  # holds the next layout back
            await screen.query_one("#words").remove()
            await ana.app.on_event(events.MouseDown(None, 1, 0, 0, 0, 1, False, False, False))
        assert ana.app.screen is screen and ana.app.problem is None


async def test_a_widget_that_an_open_screen_lacks_is_still_a_fault(home):
    with pytest.raises(NoMatches):
        async with laptop(home) as ana:
            screen = await ana.at("HomeScreen")
            screen.call_later(screen.query_one, "#nowhere")
            await ana.until(lambda: ana.app.problem)
    assert "NoMatches" in str(ana.app.problem)
