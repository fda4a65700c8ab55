from unittest.mock import Mock

from p2pblank.games.all import GAMES
from p2pblank.games.cards.card import Card
from p2pblank.present.replay import ReplayPresenter
from tests.support.playing import cards, copies, table
from tui.game import game_screen


async def test_a_replay_turns_pages_and_makes_no_move(tmp_path):
    async with table(tmp_path, cards(), copies(Card(title="Cat", points=2)), guests=["Ben"]) as ana:
        before = ana.snapshot
        await ana.do("h", "1", "enter")
        replay = ReplayPresenter(GAMES, [before, ana.snapshot], close := Mock())
        ana.game = game_screen(replay.page(), lambda *act: replay.act(*act) or replay.page())
        await ana.app.push_screen(ana.game)
        await ana.sees("Replay: 1 of 2", "Waiting for Ana to play")
        await ana.do("p", "o", "t")
        assert ana.game.menu.prompt is None and not ana.game.page.is_sending
        for forward, back in (("right", "left"), ("end", "home"), ("pagedown", "pageup")):
            await ana.do(forward, forward)
            await ana.sees("Replay: 2 of 2", "Ana plays", "[Cat +2]")
            await ana.do(back, back)
            await ana.sees("Replay: 1 of 2")
        close.assert_not_called()
        await ana.do("escape")
        close.assert_called_once()
