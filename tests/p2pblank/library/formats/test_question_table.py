import pytest

from p2pblank.library.formats import UnclearColumns
from tests.support.files import pairs, question_reading, questions_in, skipped_lines

ASKED = ["Who hoots?", "How many legs has a bee?", "Which vitamin is in limes?"]
QUESTIONS = list(zip(ASKED, ["Owl", "6", "C"], strict=True))


def table(header, *endings, separator=","):
    rows = [f"{question},{ending}" for question, ending in zip(ASKED, endings, strict=True)]
    return "\n".join([header, *rows]).strip().replace(",", separator)


OPTIONS = ["Owl,Cow,Hen", "2,4,6", "D,C,B"]


def keyed(header, *keys):
    return table(header, *(f"{row},{key}" for row, key in zip(OPTIONS, keys, strict=True)))


SAVED = {
    "plain": table("question,answer", "Owl", "6", "C"),
    "Q and A": table("Q,A", "Owl", "6", "C", separator="|"),
    "russian": table("Вопрос,Ответ", "Owl", "6", "C", separator=";"),
    "no header": table("", "Owl", "6", "C", separator="\t"),
    "unknown header": table("Cwestiwn,Ateb", "Owl", "6", "C"),
    "answer first": "\n".join(f"{answer},{question}" for question, answer in QUESTIONS),
    "with a category": "\n".join(f"Nature,{question},{answer}" for question, answer in QUESTIONS),
    "by letter": keyed("Question,Option A,Option B,Option C,Correct", "A", "c", "B"),
    "by letter, with brackets": keyed("question,a,b,c,answer", "a)", "(C)", "B."),
    "by the option's header": keyed("question,opt1,opt2,opt3,answer", "opt1", "opt3", "opt2"),
    "by number from 1": keyed("Question,Answer 1,Answer 2,Answer 3,Correct", "1", "3", "2"),
    "by number from 0": keyed("Question,Answer 1,Answer 2,Answer 3,Correct", "0", "2", "1"),
    "by text": keyed("Question,1,2,3,Correct Answer", "Owl", "6", "C"),
    "by letter and text": keyed("question,A,B,C,answer", "A) Owl", "C) 6", "B) C"),
    "finnish options": keyed("kysymys,vaihtoehto 1,vaihtoehto 2,vaihtoehto 3,oikea", "A", "C", "B"),
    "a quiz site's template": "Fill this in\n"
    + keyed("Question - max 95 letters,Answer 1 - up to 60,Answer 2,Answer 3,Correct", *"132"),
    "by text and by letter": keyed("question,a,b,c,answer", "Option A", "6", "Option B"),
    "no header, by letter": keyed("", "A", "C", "B"),
    "no header, by text": keyed("", "Owl", "6", "C"),
    "marked": table("question,a,b,c", "*Owl,Cow,Hen", "2,4,6*", "D,C (correct),B"),
    "no header, marked": table("", "*Owl,Cow,Hen", "2,4,*6", "D,*C,B"),
    "labelled options": table(
        "question,A,B,answer", "A. Owl,B. Cow,A", "A. 2,B. 6,B", "A. D,B. C,B"
    ),
    "options in one cell": table(
        "question,options,answer", "Owl|Cow,A", "2|4|6,C", "\"['D', 'C']\",B"
    ),
    "right one first": table("Question,Answer,Answer2,Answer3", "Owl,Cow,Hen", "6,2,4", "C,A,B"),
    "wrong ones run on": table(
        "question,correct_answer,incorrect_answers", "Owl,Cow", "6,2,4", "C,A"
    ),
    "open trivia db's order": "\n".join(
        f"Nature,multiple,easy,{q},{a},No,Nor" for q, a in QUESTIONS
    ),
    "options in reverse": "answer,c,b,a,question\nA,Hen,Cow,Owl,Who hoots?\n"
    "C,6,4,2,How many legs has a bee?\nB,B,C,D,Which vitamin is in limes?",
}


@pytest.mark.parametrize("how", SAVED)
def test_the_right_answer_is_found_however_it_is_given(how):
    assert questions_in(SAVED[how]) == QUESTIONS


def test_quotes_that_were_never_escaped_shift_nothing():
    rows = [
        '"In "Moth Wars", who wins?",The lamp',
        '"Zzz" is said by whom?,"Bees, mostly"',
        'Who wrote "Mud"?,A worm',
        '"Is \\"up\\", or down, higher?",Up',
        "In May, who sings?,The lark",
    ]
    assert questions_in("\n".join(["question,answer", *rows])) == [
        ('In "Moth Wars", who wins?', "The lamp"),
        ('"Zzz" is said by whom?', "Bees, mostly"),
        ('Who wrote "Mud"?', "A worm"),
        ('Is "up", or down, higher?', "Up"),
        ("In May, who sings?", "The lark"),
    ]


@pytest.mark.parametrize(
    "content",
    [
        'id, question, answer, wrong\n1, When?, "May 1, 1900", "May 2, 1900", Never',
        "id,question,answer,wrong\n1,When?,May 1, 1900,Now,Never\n2,A?,b,c,d\n3,E?,f,g,h",
    ],
)
def test_wrong_answers_that_run_on_shift_nothing(content):
    assert questions_in(content)[0] == ("When?", "May 1, 1900")


def test_entities_are_decoded_unless_they_are_the_subject():
    assert questions_in("question,answer\nWho&#039;s R&D&copy?,Zo&euml;") == [
        ("Who's R&D&copy?", "Zoë")
    ]
    about = ("What is &amp; in HTML?", "&amp;")
    assert questions_in("question,answer\n" + ",".join(about)) == [about]


def test_numbers_that_could_count_from_either_end_are_not_guessed_at():
    content = keyed("question,a,b,c,correct", "1", "2", "1")
    with pytest.raises(UnclearColumns, match="from0=COLUMN"):
        question_reading(content)
    assert questions_in(content, columns={"from0": "correct"})[0][1] == "Cow"
    assert questions_in(content, columns={"from1": "correct"})[0][1] == "Owl"


def test_small_numbers_among_the_options_are_answers():
    content = "question,a,b,c,answer\n1+1?,2,3,1,2\n2+1?,3,1,2,3"
    assert questions_in(content) == [("1+1?", "2"), ("2+1?", "3")]


@pytest.mark.parametrize("header", ["", "question,a,b,c"])
def test_options_with_no_sign_of_the_right_one_are_not_guessed_at(header):
    content = table(header, *OPTIONS)
    with pytest.raises(UnclearColumns, match="--column answer="):
        question_reading(content)
    assert questions_in(content, columns={"answer": "2"})[0] == ("Who hoots?", "Owl")


def test_rows_that_cannot_be_read_are_reported():
    rows = [
        "Hoots?,Owl,Cow,A",
        "Moos?,Owl,Cow,F",
        "Baas?,Owl,Cow,",
        ",Owl,Cow,B",
        "Is 1,000 big?,Y,N,A",
    ]
    reading = question_reading("\n".join(["question,a,b,answer", *rows]))
    assert (pairs(reading), skipped_lines(reading)) == ([("Hoots?", "Owl")], [3, 4, 5, 6])


def test_a_question_that_needs_its_options_gets_them_in_an_order_that_tells_nothing():
    reading = question_reading(
        "question,correct,wrong 1,wrong 2\nWhich of these flies?,Owl,Cow,Pig\n"
        "Bees sleep.,TRUE,FALSE,\nTrue or false: cows fly,False,True,\nWho moos?,Cow,Owl,Pig"
    )
    assert [item.question for item in reading.items] == [
        "Which of these flies? (Cow / Owl / Pig)",
        "Bees sleep. True or false?",
        "True or false: cows fly",
        "Who moos?",
    ]
    assert "2 questions" in reading.warnings[0]


def test_several_right_options_are_all_asked_for():
    content = (
        "question,a,b,c,answer\nMoos?,Owl,Cow,Hen,B\nHoots?,Owl,Cow,Hen,A\nBirds?,Owl,Cow,Hen,AC"
    )
    assert questions_in(content)[2] == ("Birds?", "Owl, Hen")


def test_styling_is_dropped_unless_it_is_the_subject():
    content = "question,answer\nWho <b>hoots</b>?,Owl\nBold in HTML?,<b>x</b>\nNew line?,<br>"
    assert [answer for _, answer in questions_in(content)] == ["Owl", "<b>x</b>", "<br>"]
    assert questions_in(content)[0][0] == "Who hoots?"


def test_a_list_of_clues_calls_the_clue_its_answer():
    assert questions_in("clue_value,answer,question\n100,It hoots,an owl") == [
        ("It hoots", "an owl")
    ]


def test_further_answers_and_exact():
    reading = question_reading("Question,Answer,Also accept,Exact\nCobalt?,Co,Co.|27,yes")
    assert (pairs(reading), reading.items[0].exact) == ([("Cobalt?", "Co", "Co.", "27")], True)


LAID_OUT = {
    "a score sheet": "Question,Answer,Correct?\nWho hoots?,Owl,Y\nWho moos?,Cow,",
    "a row for each option": "question,option,correct\nWho hoots?,Cow,0\nWho hoots?,Owl,1\n"
    "Who moos?,Cow,1\n,Owl,0",
    "side by side": "Question,Answer,,Question,Answer\nWho hoots?,Owl,,Who moos?,Cow",
    "a header for each round": "Round 1,Question,Answer\n1,Who hoots?,Owl\n"
    "Round 2,Question,Answer\n1,Who moos?,Cow",
    "numbered, and kept as text": 'Question,Answer\n1. Who hoots?,="Owl"\n2. Who moos?,Cow',
}


@pytest.mark.parametrize("how", LAID_OUT)
def test_sheets_as_people_lay_them_out(how):
    assert questions_in(LAID_OUT[how]) == [("Who hoots?", "Owl"), ("Who moos?", "Cow")]


def test_a_row_that_a_spreadsheet_once_cut_at_a_stray_quotation_mark_is_left_out():
    rows = [
        "question\tanswer\twrong",
        'In Mud"\t who?"\tOwl\tCow\tHen',
        *["Who?\tOwl\tCow\tHen"] * 2,
    ]
    assert skipped_lines(question_reading("\n".join(rows))) == [2]


MOVED = {
    "from under the header": (
        table("level,topic,question,answer", "Owl,x,1", "6,y,2", "C,z,3"),
        {"question": "1", "answer": "2"},
    ),
    "from where Anki put them": (
        "#separator:comma\n#notetype column:1\n"
        + "\n".join(f"{answer},{question},Basic" for question, answer in QUESTIONS),
        {"question": "2", "answer": "1"},
    ),
}


@pytest.mark.parametrize("how", MOVED)
def test_columns_that_were_moved_are_asked_about(how):
    content, columns = MOVED[how]
    with pytest.raises(UnclearColumns, match="--column question="):
        question_reading(content)
    assert questions_in(content, columns=columns) == QUESTIONS


def test_a_cell_in_single_quotes_that_a_spreadsheet_cut_up_is_mended():
    content = """"question","answer"
"'At sea"," what's the left?'","Port"
"'Help'"," 'Girl' and which?","Rain"
"'Hamlet' is by?","'Will'"
"""
    assert questions_in(content) == [
        ("At sea, what's the left?", "Port"),
        ("'Help', 'Girl' and which?", "Rain"),
        ("'Hamlet' is by?", "'Will'"),
    ]
