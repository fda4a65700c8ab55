"""How the screens look: kept captures, and other people's text."""

from pathlib import Path

from msgspec.structs import replace
from rich.cells import cell_len

from p2pblank.games.cards import picture
from p2pblank.games.cards.card import Card
from p2pblank.games.questions.question import Question
from p2pblank.games.questions.state import Throw
from tests.support.captures import matches_capture
from tests.support.playing import cards, copies, questions, table

KEPT = Path(__file__).parent / "captures"
NASTY = "[/][@click=app.quit]\x1b[2J\u202e🐈‍⬛字"
SHOWN = "[/][@click=app.quit]"
NAME = "[/]🐈[@click=app.quit]"
STRIPES = "".join(f"{picture.BLACK * (x // 4 % 2):x}" for x in range(512))


async def test_the_cards_screen(tmp_path):
    card = Card(title="Zebra", points=3, text="Draw a card.", picture=STRIPES, author="Zoe")
    async with table(tmp_path, cards(target=20), copies(card), guests=["Ben", "Cy"]) as ana:
        await ana.do("h", "2", "enter")
        await matches_capture(ana, KEPT / "cards_carrying_out.txt")
        await ana.do("o")
        await matches_capture(ana, KEPT / "cards_operations.txt")
        await ana.do("escape", "d")
        await matches_capture(ana, KEPT / "cards_curtain.txt")
        await ana.do("h", "3")
        await ana.pilot.resize_terminal(150, 44)
        await matches_capture(ana, KEPT / "cards_large.txt")


async def test_the_questions_screen(tmp_path):
    def written(name):
        return [Question(question="Which bird is the fastest on foot?", answer="The ostrich")]

    async with table(tmp_path, questions(), guests=["Ben"], written=written) as ana:
        await matches_capture(ana, KEPT / "questions_start.txt")
        await ana.roll()
        await ana.do("enter", "=an emu", "h")
        now = ana.snapshot

        def after_a_two(view):
            players = (replace(view.players[0], space=2), view.players[1])
            return replace(view, players=players, roll=Throw(99, "Ana", 2, 0, (1, 2)))

        sights = {name: replace(s, view=after_a_two(s.view)) for name, s in now.sights.items()}
        ana.show(replace(now, sights=sights, lines=now.lines[-2:]))
        await matches_capture(ana, KEPT / "questions_judging.txt")


async def is_unharmed(player, edge_rows, edge):
    await player.pilot.pause()
    strips = player.app.screen._compositor.render_strips()
    assert all(cell_len(strip.text) == 80 for strip in strips)
    assert all(strips[row].text[-1] in edge for row in edge_rows), player.text
    assert not set(player.text) & {"\x1b", "\u202e"}
    assert not any("@click" in s.style.meta for strip in strips for s in strip if s.style)
    assert SHOWN in player.text


async def test_hostile_text_in_cards_stays_text(tmp_path):
    card = Card(title=NASTY, text=NASTY * 3, points=1, tags=(NASTY,), author=NAME)
    async with table(tmp_path, cards(), copies(card), names=[NAME], guests=["[b]"]) as ana:
        await ana.do("h")
        steps = (
            ["1", "enter"],
            ["o", "c", "i", "1", f"={NASTY}"],
            ["t", f"={NASTY}"],
            ["e"],
            ["escape", "z", "1"],
            ["escape", "k", ">Everyone", "w", f"={NASTY}", ">A word", "enter"],
            [f"={NASTY}", "h", "enter", "tab"],
            ["escape", "escape"],
        )
        for keys in steps:
            await ana.do(*keys)
            await is_unharmed(ana, range(2, 12), "▌")


async def test_hostile_text_in_questions_stays_text(tmp_path):
    def written(name):
        return [Question(question=NASTY * 2, answer=NASTY, also=(NASTY,))] * 2

    async with table(tmp_path, questions(), names=[NAME], guests=["[b]"], written=written) as ana:
        await ana.roll()
        for keys in (["enter"], [f"=no {NASTY}"], ["h"], ["n"]):
            await ana.do(*keys)
            await is_unharmed(ana, range(2, 9), "│")
