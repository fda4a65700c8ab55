from p2pblank.games.cards.card import Card
from tests.support.playing import cards, copies, table
from tui.game import game_screen


async def test_a_replay_turns_pages_and_makes_no_move(tmp_path):
    async with table(tmp_path, cards(), copies(Card(title="Cat", points=2)), guests=["Ben"]) as ana:
        before = ana.snapshot
        await ana.do("h", "1", "enter")
        after = ana.snapshot
        ana.game = game_screen(before, None, None)
        await ana.app.push_screen(ana.game)
        ana.game.show_position(0, 2)
        await ana.sees("Replay: 1 of 2", "Waiting for Ana to play")
        keys = ["left", "right", "home", "end", "pageup", "pagedown", "escape"]
        await ana.do("p", "o", "t", *keys)
        await ana.until(lambda: ana.app.turned == keys)
        assert ana.game.menu.prompt is None and ana.game.pending is None
        ana.show(after)
        await ana.sees("Ana plays", "[Cat +2]")
