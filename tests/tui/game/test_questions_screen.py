from p2pblank.games.questions.question import Question
from tests.support.playing import questions, quiz, table
from tui.widgets import board


async def test_a_spoken_question_takes_three_keys_and_only_its_author_sees_the_answer(tmp_path):
    async with table(tmp_path, questions(), names=["Ana", "Ben"]) as (ana, ben):
        await ana.roll()
        await ana.sees("Ben asks", "Say your answer to Ben")
        await ben.sees("For your eyes only: secret-Ben", "y Right")
        assert "secret" not in ana.text
        await ben.do("h")
        await ben.until(lambda: "secret" not in ben.text)
        await ben.do("h", "y")
        await ana.offered("three")
        await ana.do("3")
        await ben.sees("The answer: secret-Ben", "Ana +3", "Your roll")
        assert ben.public.scores == {"Ana": 8, "Ben": 5}
        await ben.roll()
        await ben.sees("Ana asks", "Last answer: secret-Ben")


async def test_a_round_of_guesses_and_a_challenge_on_one_laptop(tmp_path):
    async with table(tmp_path, questions(), guests=["Ben", "Cy"]) as laptop:
        await laptop.roll()
        author = laptop.public.asker
        [third] = {"Ben", "Cy"} - {author}
        await laptop.do("enter", "enter")
        await laptop.sees("The guess is empty")
        await laptop.do("=a haddock")
        await laptop.sees(f"Pass the laptop to {author}", "Ana: a haddock")
        await laptop.do("y")  # nobody judges from behind the curtain
        assert "secret" not in laptop.text and laptop.public.guesser == "Ana"
        await laptop.do("h")
        await laptop.sees(f"secret-{author}")
        await laptop.do("n")
        await laptop.sees(f"{third}, your move: answer")
        assert "secret" not in laptop.text
        await laptop.do("exclamation_mark", "h", "n")
        await laptop.sees(f"{author} -2", "✗ Ana")
        await laptop.do("tab", f">{author}", "c", ">Ana is wrong")
        await laptop.sees(f"{third}, your move: vote")
        await laptop.do("y", "1")
        assert laptop.public.scores == {"Ana": 6, "Ben": 5, "Cy": 5}


async def test_a_guess_that_is_just_typed_opens_its_line_and_forfeits_nothing(tmp_path):
    async with table(tmp_path, questions(), names=["Ana", "Ben"]) as (ana, ben):
        await ana.roll()
        await ana.do("=pepper spray")
        await ben.sees("Ana: pepper spray")


async def test_the_question_waits_for_the_pawn_and_a_bot_has_you_type(tmp_path, monkeypatch):
    monkeypatch.setattr(board, "FRAME_SECONDS", 3600)
    async with table(tmp_path, questions(), bots=1) as ana:
        ana.app.animation_level = "full"
        while not ana.game.menu.prompt:
            told = ana.story
            ana.hit("space", "space")
            await ana.sees("Ana rolls…")
            await ana.until(lambda: not ana.snapshot.sights["Ana"].busy)
            assert ana.story == told and "Bolt asks" not in ana.text
            while ana.game.board.is_moving:
                ana.game.board._next_frame()
            await ana.until(lambda told=told: ana.story != told)
            await ana.until(lambda: ana.game.menu.prompt or "roll" in ana.game.offers)
            await ana.rest()
        await ana.sees("Bolt is a bot, and cannot hear")
        ana.app.animation_level = "none"
        await ana.do("tab")
        await ana.reads("Ana does not know")


async def test_a_writer_steps_aside_and_keeps_the_draft(tmp_path):
    async with table(tmp_path, questions(), names=["Ana", "Ben"]) as (ana, ben):
        await ben.do("w")
        await ben.at("QuestionEditor")
        await ben.type("Which owl?")
        await ben.do("enter")
        await ben.type("Ba")
        await ana.roll()
        await ben.sees("y Right")
        await ben.do("y")
        await ben.offered("write")
        await ben.do("w")
        await ben.sees("Which owl?", "Ba")
        await ben.do("enter")
        await ben.type("rn")
        await ben.do("enter")
        await ana.reads("Ben adds 1 question")
        assert ana.public.players[1].stock == 12
        assert ben.app.library.questions.all()[-1].question.answer == "Barn"


async def test_an_author_who_has_run_out_writes_on_the_spot(tmp_path):
    def written(name):
        return quiz(name, 1)

    async with table(tmp_path, questions(), guests=["Ben"], written=written) as laptop:
        await laptop.roll()
        await laptop.do("enter", "=secret-ben", "1")
        await laptop.roll(until="pass")
        await laptop.sees("You have no question left for Ana")
        await laptop.do("w")
        await laptop.at("QuestionEditor")
        await laptop.type("Which owl?")
        await laptop.do("enter")
        await laptop.type("Barn")
        await laptop.do("enter")
        await laptop.sees("Ben asks", "Which owl?", "Ana, your move: answer")
        assert "Barn" not in laptop.text
        kept = laptop.app.library.questions.all("Ben")[-1]
        assert kept.question == Question(question="Which owl?", answer="Barn")
