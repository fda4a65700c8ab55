import random

from p2pblank.errors import Problem
from p2pblank.games.cards import operations as op
from p2pblank.games.cards.blanks import MENU, next_blank
from p2pblank.games.cards.card import Card
from p2pblank.text import checked
from tests.support.alone import alone
from tui.editors.card import CardEditor
from tui.editors.routine import RoutineEditor
from tui.editors.steps import completed
from tui.widgets.dialogs import Choose

KEYS = {type(item.operation): item.key for item in MENU}


async def answer(player, *exchanges):
    for question, keys in exchanges:
        await player.sees(question)
        await player.type(keys)


async def test_the_step_that_the_text_suggests_is_one_key_away():
    async with alone(CardEditor(Card(text="Lose a turn."))) as player:
        await player.press("ctrl+r", "a")
        await answer(player, ("From its text", "1"))
        await player.sees("1. skip")
        await player.press("escape", "ctrl+s")
        assert (await player.result()).routine == (op.Skip(op.ME),)


async def test_steps_are_added_moved_and_removed():
    routines = []
    async with alone(RoutineEditor(Card(routine=(op.Reverse(),)), routines.append)) as player:
        await player.click("#add")
        await answer(
            player,
            ("Do what?", KEYS[op.Modify]),
            ("While which card", "1"),
            ("Which cards does", "1"),
            ("Which tag", "Cat\n"),
            ("Change it how?", "3"),
            ("By how much?", "0\n"),
        )
        await player.sees("divided by 0")
        await player.press("backspace", "2", "enter")
        await player.sees("2. make all “cat” cards")
        await player.press("u", "down", "x")
    halving = op.Modify(op.THIS, "tag:cat", "divide", 2)
    assert routines == [(op.Reverse(), halving), (halving, op.Reverse()), (halving,)]


async def test_a_blank_can_stay_open_and_backing_out_adds_nothing():
    routines = []
    async with alone(RoutineEditor(Card(), routines.append)) as player:
        await player.press("a")
        await answer(player, ("Do what?", "a"), ("Whose score?", "2"), ("By how much?", "\n"))
        await player.sees("1. adjust")
        await player.press("a")
        await answer(player, ("Do what?", KEYS[op.Skip]))
        await player.sees("Who?")
        await player.press("escape")
    assert routines == [(op.Adjust(op.THEM, None),)]


class RandomAuthor:
    """Answers each dialog at once, so that many paths through them can be tried."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    async def push_screen_wait(self, dialog):
        if isinstance(dialog, Choose):
            return self.random.choice(dialog._options)[1]
        while True:
            try:
                return dialog._check(self.random.choice(["", "0", "3", "-2", "x" * 400]))
            except Problem:
                continue


async def test_every_operation_can_be_attached_and_stays_within_limits():
    async with alone(RoutineEditor(Card(), print)):
        for item in MENU:
            steps = [await completed(RandomAuthor(seed), item.operation) for seed in range(20)]
            card = Card(routine=tuple(steps))
            assert checked(card, "It") == card
            assert any(next_blank(step) is None for step in steps), item.label
