from msgspec.structs import replace

from p2pblank.games.cards.card import Card
from p2pblank.runner.news import Join, Status
from p2pblank.table import Progress
from tests.support.playing import cards, copies, player, table

DECK = [Card(title=f"Secret{n:02}", points=1) for n in range(30)]


async def test_a_latecomer_watches_and_sits_and_the_absent_are_marked_away(tmp_path, monkeypatch):
    async with table(tmp_path, cards(), DECK, names=["Ana", "Ben", "Cy"], whole_app=True) as (
        ana,
        ben,
        cy,
    ):
        await ana.do("escape")
        await ana.sees(f"code {ana.status.code}", ana.status.address)
        way = Join(ana.status.code, ana.status.address)
        async with player(tmp_path / "late", "Dee", way, watch=True) as dee:
            await dee.seated()
            await dee.sees("Waiting for Ana to play", "s Take a seat")
            assert "Secret" not in dee.text
            watched = dee.snapshot
            dee.show(replace(watched, seats=(watched.seats * 3)[:8]))
            await dee.until(lambda: "Take a seat" not in dee.text)
            dee.show(watched)
            await dee.do("s")
            await dee.sees("Secret")

            bells = []
            monkeypatch.setattr(ben.app, "bell", lambda: bells.append("ring"))
            await ana.do(">Mark somebody away", ">this laptop")
            await ana.sees("You are marked away")
            await ben.sees("Your move")
            assert bells == ["ring"]
            await ana.do("b")
            await ben.reads("Ana is back")

            await ben.do("escape", ">Leave", ">for now")
            await ben.at("HomeScreen")
            await cy.sees("Ben cannot be reached", "offline")
            await cy.do("f")
            await cy.sees("Your move")

            await cy.do("escape", ">Leave", ">for now")
            await ana.sees("The game is paused", "Paused until")
            await ana.do("q", ">Close the game as unfinished")
            await ana.at("HomeScreen")


async def test_hiding_dealing_trouble_and_a_stopped_game(tmp_path):
    async with table(tmp_path, cards(), copies(DECK[0]), bots=1) as ana:
        await ana.do("1")
        await ana.sees("Secret00")
        await ana.do("h")
        await ana.until(lambda: "Secret" not in ana.text)
        await ana.do("h")
        await ana.sees("Secret00")

        playing, progress = ana.snapshot, Progress("Ben shuffles", 1, 2)
        dealing = replace(playing, phase="dealing", public=None, sights={}, progress=progress)
        ana.show(dealing)
        await ana.sees("Setting the table", "Ben shuffles █████░░░░░")
        ana.show(playing)

        ana.show(Status(id="", code="", address="", trouble="The disk is full."))
        ana.show(replace(ana.snapshot, warnings=("Eve forged [/] a move.",)))
        await ana.sees("The disk is full.")
        assert ana.game.page.toasts[-1].words == "Eve forged [/] a move."
        ana.show(replace(ana.snapshot, phase="stopped", paused="Eve signed twice."))
        await ana.sees("The game is stopped", "Eve signed twice.")
        assert "pass" not in ana.game.offers
