import subprocess
import sys

import pytest

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.questions.question import Question
from p2pblank.library.disk import MAX_FILE, read_file
from p2pblank.library.formats import write_cards, write_questions
from p2pblank.library.formats.reading import MAX_ROWS
from tests.support.files import card_reading, faces, question_reading, skipped_lines


def test_a_file_that_cannot_be_opened_says_why(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_FILE + 1)
    for name, message in {"gone": "no file", "": "folder", "huge": "larger than"}.items():
        with pytest.raises(Problem, match=message):
            read_file(tmp_path / name)


@pytest.mark.parametrize(
    "content",
    [
        "Frage;Antwort\nWer?;Ich",
        "Who hoots?,Owl\nHow many?,6",
        "Who hoots?*Owl",
        "#Q Who hoots?\n^ Owl",
        "Who hoots?:\n- Owl",
        "Q: Who hoots?\nA: Owl",
        "Who hoots? - Owl\nWho moos? - Cow",
        "#separator:tab\nowl\thibou",
        '[{"question": "Who?", "answer": "Owl"}]',
        write_questions([Question(question="Who?", answer="Owl")], ".json").data,
    ],
)
def test_questions_are_not_taken_for_cards(content):
    with pytest.raises(Problem, match="holds questions"):
        card_reading(content)


@pytest.mark.parametrize(
    "content",
    [
        "title,points,text\nCat,2,Purr",
        "Cat,+2,Purr\nDog,-1,Bark",
        "Cat\n+2\nPurr\n\nDog\n-1",
        '[{"title": "Cat", "points": 2}]',
        write_cards("Ours", [Card(title="Cat")], ".json").data,
    ],
)
def test_cards_are_not_taken_for_questions(content):
    with pytest.raises(Problem, match="holds cards"):
        question_reading(content)


@pytest.mark.parametrize("read", [card_reading, question_reading])
@pytest.mark.parametrize("content", ["", " \n", "[]", "<!DOCTYPE html><p>Sign in"])
def test_a_file_with_nothing_in_it_is_refused(read, content):
    with pytest.raises(Problem):
        read(content)


def test_a_huge_row_is_skipped():
    reading = card_reading(f"title,text\nLong,{'x' * 2_000_000}\nWide{',x' * 500_000}\nCat,Purr")
    assert (faces(reading), skipped_lines(reading)) == ([("Cat", None, "Purr")], [2, 3])


def test_a_million_empty_rows_do_not_count():
    reading = card_reading("title,points\n" + ",\r\n" * 1_000_000 + "Cat,lots")
    assert skipped_lines(reading) == [1_000_002]


def test_copies_cannot_multiply_past_the_limit():
    with pytest.raises(Problem, match="more than"):
        card_reading("title,copies\n" + "Cat,1000\n" * (MAX_ROWS // 1000 + 1))


def test_a_reading_shows_no_question_in_a_crash_report():
    assert "Owl" not in repr(question_reading("question,answer\nWho?,Owl"))


def test_text_csv_and_json_are_read_with_what_a_browser_has():
    program = """
import sys
missing = "yaml openpyxl python_calamine PIL numpy sqlite3 automerge socket"
sys.modules.update(dict.fromkeys(missing.split()))
from p2pblank.library.formats import NeedsLaptop, read_questions
for text in ("Who?\\nZo\\xeb", "q,a\\nWho?,Owl", "[{q: 'Who?', a: 'Hen'}]", "Who?:\\n- Cow"):
    try:
        print(ascii(read_questions(text.encode(), name="pasted").items[0].answer))
    except NeedsLaptop:
        print("laptop")
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.split() == ["'Zo\\xeb'", "'Owl'", "'Hen'", "laptop"], done.stderr
