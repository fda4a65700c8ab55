"""Questions at its limits: six seats, the longest names, and the longest texts."""

from pathlib import Path

from msgspec.structs import replace

from p2pblank.games.questions.moves import Answer, Bring, Roll, Score
from p2pblank.games.questions.question import MAX_ANSWER, MAX_QUESTION, Question
from tests.support.captures import matches_capture
from tests.support.questions import Game
from tests.support.staged import LONG_NAMES, snapshot_of, staged

KEPT = Path(__file__).parent / "captures"
SIX = (*LONG_NAMES[:3], "山田太郎左衛門尉景元", *LONG_NAMES[4:6])


def asked(question, answer, seats=3):
    """Ben is asking Ana."""
    game = Game(seats, stock=0)
    game.move("Ben", Bring((Question(question=question, answer=answer),)))
    game.roll(2)
    return game


async def test_six_long_names_on_the_standard_board_small_and_large():
    game = Game(6, names=SIX, board="standard", variant="there-and-back")
    game.state.spaces |= dict(zip(SIX[2:], (9, 9, 30, 41), strict=True))
    game.state.homeward |= {SIX[5]}
    game.roll(2)
    game.judge(True)
    game.move("Ana", Score(3))
    game.roll(1)
    game.judge(False, False)
    game.move(SIX[3], Answer("a haddock"))
    async with staged(game) as ana:
        await matches_capture(ana, KEPT / "questions_crowded.txt")
        await ana.pilot.resize_terminal(160, 48)
        await matches_capture(ana, KEPT / "questions_large.txt")


async def test_the_longest_texts_can_be_read_through_with_answer_and_guess_in_sight():
    question = f"{'Why, oh why? ' * 200:.{MAX_QUESTION - 10}} Finally?"
    game = asked(question, f"{'Because so. ' * 100:.{MAX_ANSWER - 10}} Indeed")
    game.move("Ana", Answer("a haddock"))
    async with staged(game, here=("Ben",)) as ben:
        await ben.sees("Why, oh why?", "Because so.", "▶ Ana: a haddock", "y Right")
        await ben.click("more (pgdn)")
        pages = [ben.text]
        while "more (pgdn)" in pages[-1]:
            await ben.pilot.press("pagedown")
            pages.append(ben.text)
            assert len(pages) < 20
        assert all("▶ Ana: a haddock" in page for page in pages)
        assert all(any(last in page for page in pages) for last in ("Finally?", "Indeed"))


async def test_earlier_guesses_give_way_before_anything_needs_scrolling():
    game = asked("What did the ferryman say to my aunt? " * 8, "Not today", seats=6)
    game.judge(False, False, False, False)
    async with staged(game, here=("Ben",)) as ben:
        await ben.sees("For your eyes only: Not today", "▶ Flo to answer")
        assert "pgdn" not in ben.text


async def test_an_author_is_not_asked_to_listen_to_a_bot():
    game = asked("Which owl?", "Barn")

    def with_ana_as_a_bot():
        snapshot = snapshot_of(game, ("Ben", "Cy"))
        return replace(snapshot, seats=(replace(snapshot.seats[0], bot=True), *snapshot.seats[1:]))

    async with staged(game, here=("Ben",)) as ben:
        await ben.sees("Listen to Ana")
        ben.show(with_ana_as_a_bot())
        assert "yes" not in ben.game.offers and not ben.game.page.is_your_move
        game.move("Ana", Answer("Tawny"))
        ben.show(with_ana_as_a_bot())
        await ben.sees("Ben, your move: judge")


async def test_a_click_on_the_die_rolls_it_and_one_on_the_board_does_not():
    async with staged(Game()) as ana:
        await ana.click("START")
        send = ana.app.at_table.runner.send
        send.assert_not_called()
        await ana.click("?   │")
        await ana.until(lambda: send.called)
        assert send.call_args.args[0].move == Roll()


async def test_the_pause_between_the_centres_questions_reads_as_sentences():
    game = Game()
    game.roll(1, start=23)
    game.judge(True)
    async with staged(game) as ana:
        await ana.sees("Centre, 1 of 2: Ben asks", "The second question comes next. It")


async def test_no_wide_character_is_lost_where_a_menu_covers_the_edge_of_a_pane():
    async with staged(Game()) as ana:
        await ana.do("t")
        for words in ("山" * 30, "a" + "山" * 30):
            ana.game.menu.query_one("Input").value = words
            await ana.sees(words)
