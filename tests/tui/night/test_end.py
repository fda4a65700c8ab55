from pathlib import Path
from unittest.mock import Mock

from msgspec.structs import replace

from p2pblank.games.all import GAMES
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.present.context import Context, User
from p2pblank.present.presenter import Presenter
from p2pblank.runner.news import Host, Join, Party, Status
from p2pblank.table import Result
from tests.support.app import laptop
from tests.support.captures import matches_capture
from tests.support.staged import crowded_game, snapshot_of, staged
from tui.game import screen
from tui.night.end import EndScreen

KEPT = Path(__file__).parent / "captures"
NAME = "[/]Ana"


async def test_how_it_looks_small_and_large():
    library = Mock()
    presenter = Presenter(GAMES, Context(User("owner", "Ana"), Mock(), print, library))
    presenter.take(Status(id="4fe81cc4", code="", address=""))
    game = crowded_game(on_each=lambda game: presenter.take(snapshot_of(game)))
    result = Result(game.scores, (max(game.scores, key=game.scores.get),), "0123456789abcdef" * 4)
    presenter.take(replace(snapshot_of(game), phase="over", result=result))
    presenter.act("results")
    async with staged(game) as ana:
        await ana.app.push_screen(EndScreen().showing(presenter.page(), print))
        await matches_capture(ana, KEPT / "end.txt")
        await ana.pilot.resize_terminal(140, 44)
        await matches_capture(ana, KEPT / "end_large.txt")
        for rows in (32, 36):
            await ana.pilot.resize_terminal(100, rows)
            await ana.until(lambda rows=rows: ana.text.count("\n") == rows)
            await ana.sees("7 Dee")


async def test_from_the_end_through_new_cards_and_a_rematch_to_the_replay(home, monkeypatch):
    monkeypatch.setattr(screen, "LAST_LOOK_SECONDS", 3600)
    party = Party(name=NAME, bots=1, ready=True, auto=True, pace=0)
    async with laptop(home, party=party, way=Host(CardsSettings(target=6), 2, offline=True)) as ana:
        await ana.sees("See the results")
        await ana.until(lambda: not ana.app.screen.is_deaf)  # a menu may just have closed
        await ana.press("enter")
        result, table = ana.snapshot.result, ana.status.id
        await ana.sees("Play again", NAME, f"★ {result.winners[0]}", result.digest[:32])
        for key, title in ("w", "Encore"), ("s", "Hush"):
            await ana.press(key)
            await ana.at("DeckCardEditor")
            await ana.type(title)
            await ana.press("escape")
            await ana.sees("Play again")
        await ana.press("a")
        await ana.at("LobbyScreen")
        await ana.sees("Encore", "First to 6", "2 Bolt")
        assert ana.status.id != table
        assert "Hush" not in [card.title for card in ana.snapshot.deck.cards]
        library = await ana.app.library()
        assert [card.title for card in library.surprises.all()] == ["Hush"]

        await ana.press("escape")
        await ana.click("Leave (y)")
        await ana.at("HomeScreen")
        assert "Encore" in [card.title for card in library.deck("starter").cards()]
        await ana.press("p")
        await ana.sees("won by", NAME)
        await ana.press("v")
        await ana.sees("It verifies")
        await ana.press("escape")
        await ana.at("PastGames")
        await ana.press("enter")
        await ana.sees("Replay: 1 of")
        await ana.press("left", "right")
        await ana.sees("Replay: 2 of")
        await ana.press("end")
        await ana.until(lambda: ana.app.screen.tabletop.is_over)
        await ana.press("escape")
        await ana.at("PastGames")


async def test_two_laptops_meet_again_in_the_lobby_of_a_rematch(tmp_path, monkeypatch):
    monkeypatch.setattr(screen, "LAST_LOOK_SECONDS", 0.01)

    def party(name):
        return Party(name=name, ready=True, auto=True, pace=0, interface="127.0.0.1")

    hosting = Host(CardsSettings(target=4), 2)
    async with laptop(tmp_path / "ana", party=party("Ana"), way=hosting) as ana:
        await ana.until(lambda: ana.app.at_table and ana.status)
        joining = Join(ana.status.code, ana.status.address)
        async with laptop(tmp_path / "ben", "Ben", party=party("Ben"), way=joining) as ben:
            for player in ana, ben:
                await player.sees("Play again")
                await player.press("a")
            for player in ana, ben:
                await player.sees("Players: 2", "1 Ana", "2 Ben", "Brought:")
