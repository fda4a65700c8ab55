import pytest

from p2pblank.games.questions.question import Question
from p2pblank.library.kept_question import Kept
from tests.support.alone import AS_SHOWN, HOSTILE
from tui.editors.library import LibraryWriting


@pytest.fixture
def questions(library):
    return library.questions


def stored(questions, owner=""):
    return [kept.question for kept in questions.all(owner)]


async def test_q1_twenty_questions_go_in_one_burst_of_typing(writing, questions):
    async with writing(LibraryWriting.questions, owner="Ben") as player:
        await player.sees("Ben: 0 questions")
        await player.type("".join(f"{n}+1?\n{n + 1}\n" for n in range(20)))
        await player.sees("20 questions")
        await player.press("escape")
        await player.result()
    expected = [Question(question=f"{n}+1?", answer=f"{n + 1}") for n in range(20)]
    assert stored(questions, "Ben") == expected
    assert stored(questions) == []


async def test_a_draft_outlives_the_app_and_opens_next_time(writing, questions):
    async with writing(LibraryWriting.questions) as player:
        await player.type("Cobalt?")
    async with writing(LibraryWriting.questions) as player:
        await player.sees("Question Cobalt?")
        await player.type("\nCo")
        await player.click("#exact")
        await player.click("#also")
        await player.type("27; ;Kobold")
        await player.click("#next")
        await player.sees("1 question ")
    cobalt = Question(question="Cobalt?", answer="Co", also=("27", "Kobold"), exact=True)
    assert stored(questions) == [cobalt]


async def test_empty_and_overlong_text_gets_a_clear_message(writing, questions):
    async with writing(LibraryWriting.questions) as player:
        await player.type("\n\n")
        await player.sees("The question is empty.")
        await player.type("Is it?\n")
        await player.sees("yes/no")
        await player.type("\n")
        await player.sees("The question has no answer.")
        await player.paste("x" * 1001)
        await player.type("\n")
        await player.sees("at most 1,000 characters")
        await player.press("escape")
        await player.sees("unsaved?")
        await player.press("y")
        await player.result()
    assert stored(questions) == [Question(question="Is it?", answer="")]


async def test_an_earlier_question_is_listed_as_text_and_edited_in_place(writing, questions):
    question = Question(question=HOSTILE, answer="a", also=("b; c",))
    kept = questions.save(Kept(question=question, heard_by=("Cy",)))
    async with writing(LibraryWriting.questions) as player:
        await player.sees(AS_SHOWN)
        await player.click("OptionList", offset=(2, 0))
        await player.type("\nz\n")
    [edited] = questions.all()
    assert (edited.id, edited.heard_by) == (kept.id, ("Cy",))
    assert edited.question == Question(question=HOSTILE, answer="az", also=("b; c",))


async def test_a_draft_that_is_rubbed_out_is_not_kept(writing, questions):
    async with writing(LibraryWriting.questions) as player:
        await player.type("W")
        await player.press("backspace")
    assert stored(questions) == []


async def test_a_click_on_a_field_s_name_goes_to_that_field(writing, questions):
    async with writing(LibraryWriting.questions) as player:
        (label,) = (
            each for each in player.app.screen.query("FieldRow > Label") if each.content == "Answer"
        )
        await player.click(label)
        await player.until(lambda: player.app.focused.id == "answer")
