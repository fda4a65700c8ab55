import threading
from contextlib import contextmanager

import pytest

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.moves import Done, Interrupt
from p2pblank.profile import Profile
from p2pblank.runner import commands
from tests.support.playing import cards, copies, table
from tui.game import keyboard
from tui.game.cards.screen import CardsScreen
from tui.game.questions.screen import QuestionsScreen

DARE = Card(title="Dare", text="Hum something.")


@contextmanager
def stalled(player):
    """The table's thread does nothing meanwhile."""
    go_on = threading.Event()
    player.app.at_table.runner.do(lambda stay: go_on.wait(60))
    try:
        yield
    finally:
        go_on.set()


async def test_a_move_is_pending_at_once_and_keys_behind_it_are_kept(tmp_path):
    async with table(tmp_path, cards(), copies(DARE), bots=1, pace=3600) as ana:
        await ana.do("1")
        await ana.sees("enter Play")
        keys = ana.text.splitlines()[-1]
        with stalled(ana):
            ana.hit("enter", "enter", "a", "2", "1", "1", "enter", "d")
            await ana.sees("Playing “Dare”…")
            assert ana.text.splitlines()[-1] == keys
        await ana.reads("is done")
        assert ana.story[1:] == [
            "Ana plays “Dare”.",
            "Ana gives Bolt +11, for “Dare”.",
            "Ana is done with “Dare”.",
        ]


async def test_a_key_that_bounces_moves_once(tmp_path, monkeypatch):
    monkeypatch.setattr(keyboard, "BOUNCE_SECONDS", 3600)
    async with table(tmp_path, cards(), copies(DARE), bots=1, pace=3600) as ana:
        await ana.do("o", "d", "o", "d", "u", "u")
        assert ana.public.hand_sizes["Ana"] == 5


async def test_a_request_takes_no_key_that_was_meant_for_something_else(tmp_path, monkeypatch):
    async with table(tmp_path, cards(), copies(DARE), names=["Ana", "Ben"]) as (ana, ben):
        await ben.do("t")
        await ana.do("s", "2")
        await ben.sees("Ana asks to take 1 card blind from your")
        await ben.do("=any you like")
        await ana.sees("Ben: any you like", "Waiting for Ben to answer")
        await ben.do("n", "a", "1")
        await ana.reads("Ben says no")
        await ana.rest()

        monkeypatch.setattr(keyboard, "QUIET_SECONDS", 3600)
        await ana.do("s", "2")
        await ben.until(lambda: ben.game.menu.prompt is None)  # no score can be adjusted now
        ben.hit(*"yay")
        await ben.rest()
        assert ben.public.request
        await ben.click("y Allow it")
        await ana.until(lambda: ana.public.hand_sizes == {"Ana": 5, "Ben": 3})


async def test_a_move_carries_what_its_player_was_looking_at(tmp_path):
    async with table(tmp_path, cards(), copies(DARE), guests=["Ben"]) as ana:
        await ana.do("h", "x", "1")
        seen, runner = ana.snapshot.seen, ana.app.at_table.runner
        with stalled(ana):
            runner.send(
                commands.MakeMove(
                    "Ben", Interrupt(ana.snapshot.sights["Ben"].view.hand[0].slot), seen
                )
            )
            ana.hit("enter")
            await ana.sees("Discarding 1 card…")
        await ana.reads("out of turn")
        await ana.rest()
        assert not ana.public.discards and Done() in ana.snapshot.sights["Ben"].moves


async def test_keys_can_be_remapped(tmp_path):
    Profile(tmp_path / "0").keys_path.write_text('cards.pass = "f5"')
    async with table(tmp_path, cards(), copies(DARE), bots=1, pace=3600, whole_app=True) as ana:
        await ana.sees("f5 Pass")
        await ana.do("p")
        assert ana.public.turn == "Ana"
        await ana.do("f5")
        assert ana.public.turn == "Bolt"


@pytest.mark.parametrize("screen", [CardsScreen, QuestionsScreen])
def test_no_two_bindings_take_up_the_same_offer(screen):
    actions = [binding.action for binding in screen.BINDINGS]
    assert len(set(actions)) == len(actions)
