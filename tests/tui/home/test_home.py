from pathlib import Path

from p2pblank.runner import saved
from tests.support.app import hosting, laptop
from tests.support.captures import matches_capture
from tui.home import tables

CAPTURES = Path(__file__).with_name("captures")


async def test_with_nobody_found_it_says_what_to_try(home, monkeypatch):
    monkeypatch.setattr(tables, "ADVICE_SECONDS", 0)
    # Other tests' tables are on this network too.
    monkeypatch.setattr(tables.Tables, "_show_found", lambda self, found: None)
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
        await ben.until(lambda: ben.app.sitting)
        dialog = await ben.at("JoinDialog")
        assert "code" in str(dialog.query_one("#problem").content)
        assert ben.app.problem is None
        dialog.query_one("#code").value = " ".join(words).upper()
        await ben.press("enter")
        await ana.sees("Players: 2", "Ben")


async def test_an_unfinished_game_comes_first_and_can_be_resumed_or_closed(home, profile):
    async with laptop(home) as ana:
        await ana.host(key="b")
        await ana.until(lambda: ana.app.sitting and ana.snapshot.phase == "playing")
        game = ana.status.id
    async with laptop(home) as ana:
        await ana.sees("1 Resume 1,000 Blank Cards")
        await ana.press("enter")
        screen = await ana.at("GameScreen")
        assert ana.status.id == game
        screen.post_message(screen.Leave(for_good=False))
        await ana.at("HomeScreen")
        await ana.press("p")
        await ana.sees("unfinished", "Resume")
        await ana.press("c")
        await ana.click("Close it")
        await ana.sees("given up")
        assert saved.unfinished(profile) == []
