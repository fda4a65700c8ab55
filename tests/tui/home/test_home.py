from pathlib import Path

import pytest

from p2pblank.network import Found
from p2pblank.runner import saved
from tests.support.app import hosting, laptop
from tests.support.captures import matches_capture
from tui.home import table_rows, tables

CAPTURES = Path(__file__).with_name("captures")


async def test_with_nobody_found_it_says_what_to_try(home, monkeypatch):
    monkeypatch.setattr(tables, "ADVICE_SECONDS", 0)
    async with laptop(home) as ana:
        await ana.sees("No table found yet")
        await matches_capture(ana, CAPTURES / "home.txt")
        for key, screen in ("d", "DecksScreen"), ("q", "MyQuestionsScreen"), ("p", "PastGames"):
            await ana.press(key)
            await ana.at(screen)
            await ana.press("escape")
            await ana.at("HomeScreen")


async def test_a_found_table_takes_its_two_words_and_wrong_ones_can_be_mended(tmp_path):
    async with hosting(tmp_path / "a") as ana, laptop(tmp_path / "b", "Ben", (80, 50)) as ben:
        number, *words = ana.status.code.split("-")
        await ben.click(f"no. {number} ")
        await ben.sees(f"begins with {number}")
        await ben.type("otter lamp" if words != ["otter", "lamp"] else "lamp otter")
        await ben.press("enter")
        await ben.until(lambda: ben.app.at_table)
        dialog = await ben.at("JoinDialog")
        assert "code" in str(dialog.query_one("#problem").content)
        assert ben.app.problem is None
        dialog.query_one("#code").value = " ".join(words).upper()
        await ben.press("enter")
        await ana.sees("Players: 2", "Ben")


async def test_an_unfinished_game_comes_first_and_can_be_resumed_or_closed(home, profile):
    async with laptop(home) as ana:
        await ana.host(key="b")
        await ana.until(lambda: ana.app.at_table and ana.snapshot.phase == "playing")
        game = ana.status.id
    async with laptop(home) as ana:
        await ana.sees("1 Resume 1,000 Blank Cards")
        await ana.press("enter")
        await ana.at("GameScreen")
        assert ana.status.id == game
        ana.app.at_table.leave()
        await ana.at("HomeScreen")
        await ana.press("p")
        await ana.sees("unfinished", "Resume")
        await ana.press("c")
        await ana.click("Close it")
        await ana.sees("given up")
        assert saved.unfinished(profile) == []


@pytest.mark.parametrize("change", [("100", "500", "900"), ("900",), ("100", "900")])
async def test_a_row_keeps_its_table_while_others_come_and_go(home, monkeypatch, change):
    def found(*numbers):
        return [Found(number.encode(), number, {}, ("127.0.0.1:1",)) for number in numbers]

    monkeypatch.setattr(tables.Tables, "look", lambda self: None)
    monkeypatch.setattr(table_rows, "HELD_SECONDS", 3600)
    async with laptop(home) as ana:
        listing = (await ana.at("HomeScreen")).tables
        listing._show_found(found("500", "900"))
        await ana.sees("no. 500")
        y, line = next((y, x) for y, x in enumerate(ana.text.split("\n")) if "no. 500" in x)
        listing._show_found(found(*change))
        await ana.pilot.pause()
        await ana.pilot.click(offset=(line.index("no. 500"), y))
        await ana.sees("begins with 500")


def test_a_row_is_given_up_only_when_its_table_has_been_gone_a_while():
    rows = []

    def listed(names, now):
        rows[:] = table_rows.updated(rows, [Found(name, "1", {}, ()) for name in names], now)
        return "".join(row.table.room_id if row.gone_at is None else "-" for row in rows)

    assert listed("bc", 0) == "bc"
    assert listed("ac", 1) == "-ca"
    assert listed("abc", 2) == "bca"
    assert listed("c", 3) == "-c-"
    assert listed("cd", 3 + table_rows.HELD_SECONDS) == "dc"
