from typing import get_args

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.operations import Released
from tests.support.playing import cards, copies, table

CAT = Card(title="Cat", points=2, tags=("pet",), text="It looks at you.")

# The keys, and what the story then says. Bolt is a bot, and consents.
WORKED = [
    (["o", "d"], "Ana draws 1 card"),
    (["o", "2", "=3"], "Ana draws 3 cards"),
    (["s", ">Bolt's hand"], "moves 1 card from Bolt's hand to Ana's hand"),
    (["g", "1", ">Bolt"], "moves 1 card from Ana's hand to Bolt's hand"),
    (["m", ">Ana's hand", "s", "1", "2", "enter", ">Bolt's table"], "“Cat” and “Cat” from Ana's"),
    (["s", ">Bolt's table", "1"], "from Bolt's table to Ana's table"),
    (["m", ">The pile", "f", "=2", ">centre"], "from the pile to the centre"),
    (["m", ">centre", "a", ">shuffled in"], "to the pile, shuffled in"),
    (["w", ">Ana's table", ">Bolt's table"], "swaps Ana's table with Bolt's table"),
    (["m", "t", ">centre"], "moves “Cat” from Bolt's table to the centre"),
    (["a", ">Bolt", "=-4 for sulking"], "gives Bolt -4 (for sulking)"),
    (["v", "1", ">Double"], "worth ×2"),
    (["v", "1", ">Add", "=7"], "worth +7"),
    (["v", "2", ">same as", "1"], "worth the same as “Cat”"),
    (["e", ">“pet”", ">Half", "enter"], "all “pet” cards worth ÷2"),
    (["e", "w", "=#Dog", ">Set", "=1", "1"], "all “dog” cards worth exactly 1"),
    (["j", ">Bolt"], "makes Bolt miss a turn"),
    (["o", "t", "r"], "reverses"),
    (["o", "t", "t", ">Bolt"], "gives Bolt an extra turn"),
    (["o", "t", "p", ">Bolt"], "gives Bolt an extra play"),
    (["o", "b", "h"], "shuffles the pile"),
    (["o", "b", "b"], "Ana rolls"),
    (["o", "b", ">Other", "=2d20"], "in all (d20)"),
    (["o", "b", "f"], "Ana flips"),
    (["c", "f", "=3", "1"], "leaves 3 counters"),
    (["o", "c", "i", "1", "=Feed me"], "pins “Feed me”"),
    (["l", "f", "=2", ">Ana"], "Ana looks at 2 cards of the pile"),
    (["s", "1"], "from the pile to Ana's hand"),
    (["space", "l", ">The pile", ">Ana"], "Ana looks at the pile"),
    (["space"], "shuffled after the search"),
    (["k", ">Ana", ">A card", ">discards", "enter", "1"], "Ana gives up “Cat”"),
    (["k", ">Everyone", "w", "=Who sang?", ">A player", "enter", ">Bolt"], "Ana picks Bolt"),
    (["k", ">Everyone", ">A word", "enter", "=rock"], "Ana picks rock"),
    (["d", "o", "x"], "cancels “Cat”"),
    (["o", "q", "q", "s", "1", "2", "enter"], "asks to end the game with a win for Ana and Bolt"),
]


async def test_the_usual_operations_can_be_worked_from_the_screen(tmp_path, monkeypatch):
    async with table(tmp_path, cards(), copies(CAT), bots=1) as ana:
        sent, send = set(), ana.app.at_table.runner.send
        record = lambda command: (sent.add(type(command.move)), send(command))  # noqa: E731
        monkeypatch.setattr(ana.app.at_table.runner, "send", record)
        await ana.do("o", "t", "p", ">Ana", "1", "enter")
        for keys, told in WORKED:
            before = len(ana.story)
            await ana.do(*keys)
            await ana.until(lambda b=before, t=told: any(t in line for line in ana.story[b:]))
            await ana.rest()
        assert sent >= set(get_args(Released))


async def test_what_cannot_be_done_is_explained(tmp_path):
    async with table(tmp_path, cards(), copies(CAT), bots=1) as ana:
        await ana.do("v")
        await ana.sees("There is nothing to choose from")
        await ana.do("escape", "a", "1", "=lots")
        await ana.sees("That needs a number")
        await ana.do("escape", "a", "1", "=" + "9" * 30)
        assert ana.game.menu.prompt
        await ana.do("escape", "o", "b", ">Other", "=99d1")
        await ana.sees("Roll up to 10 dice")
        await ana.do("escape", "1", "enter", "v", "1", ">Divide", "=0")
        await ana.sees("Nothing can be divided by zero")
        await ana.do("d")
        await ana.until(lambda: "divided" not in ana.text)
