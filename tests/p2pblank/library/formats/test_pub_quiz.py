import json

import pytest

from p2pblank.errors import Problem
from tests.support.files import pairs, question_reading, questions_in, skipped_lines, workbook

QUIZ = [
    ("Birds", "Who hoots?", "The owl"),
    ("Birds", "Name the bird of peace.", "Dove"),
    ("Farm life", "In May, who moos?", "Cow"),
    ("Farm life", "How many legs has a pig?", "4"),
]
ONE, TWO, THREE, FOUR = (question for _, question, _ in QUIZ)
ASKED = f"Round 1: Birds\n1. {ONE}\n2. {TWO}\n\nRound 2: Farm life\n1. {THREE}\n2. {FOUR}\n\n"
BARE = ASKED.replace("Round 1: ", "").replace("Round 2: ", "")
THROUGH = ASKED.replace(f"1. {THREE}\n2.", f"3. {THREE}\n4.")
KEY = "1. The owl\n2. Dove\n", "1. Cow\n2. 4\n"


def typed(heading, line):
    return "".join(
        heading.format(n=at // 2 + 1, name=name) * (at % 2 == 0)
        + line.format(n=at % 2 + 1, q=question, a=answer, name=name)
        for at, (name, question, answer) in enumerate(QUIZ)
    )


def rows(*fields):
    cells = [
        {"No": at % 2 + 1, "Round": name, "Question": question, "Answer": answer}
        for at, (name, question, answer) in enumerate(QUIZ)
    ]
    return [list(fields), *([row[field] for field in fields] for row in cells)]


LAID_OUT = {
    "answers by round": f"{ASKED}ANSWERS\n\nRound 1\n{KEY[0]}\nRound 2\n{KEY[1]}",
    "rounds in another order": f"{ASKED}Answer key:\nFarm life\n{KEY[1]}Birds\n{KEY[0]}",
    "the last round first": f"{ASKED}Answers\nRound 2: Farm life\n{KEY[1]}Round 1: Birds\n{KEY[0]}",
    "answers first": f"Answers\n{KEY[0]}{KEY[1]}\nQuestions\n\n{ASKED}",
    "announced": f"{ASKED}The answers are below, so no peeking!\n\n{KEY[0]}{KEY[1]}",
    "numbered by round": typed("Round {n}: {name}\n", "1.{n} {q}\n")
    + "\nAnswers\n"
    + typed("", "1.{n} {a}\n"),
    "a heading for each list, and no dots": (
        f"{ASKED}Round 1 answers\n{KEY[0]}Round 2 answers\n{KEY[1]}".replace(". ", " ")
    ),
    "answers with no rounds": f"{ASKED}Solutions\n{KEY[0]}{KEY[1]}",
    "a heading for each list": f"{ASKED}Round One Answers\n{KEY[0]}\nAnswers to round 2\n{KEY[1]}",
    "the rounds again": f"{ASKED}---\nRound 1: Birds\n{KEY[0]}\nRound 2: Farm life\n{KEY[1]}",
    "after each round": ASKED.replace("\nRound 2", f"Answers\n{KEY[0]}\nRound 2")
    + f"Answers:\n{KEY[1]}",
    "on a line each": ASKED.replace("\nRound 2", "Answers: 1. The owl 2. Dove\nRound 2")
    + "Answers: 1) Cow, 2) 4",
    "numbered through": f"{THROUGH}** Lösungen **\n2) Dove\n1) The owl\n3) Cow\n4) 4",
    "numbers with no dot": f"{THROUGH}Answers\n1. The owl\n2. Dove\n3. Cow\n4. 4".replace(
        ". ", " "
    ),
    "only numbers that begin again": f"{THROUGH}-----\n1. The owl\n2. Dove\n3. Cow\n4. 4",
    "unnumbered answers": f"{ASKED}Answers\nThe owl\nDove\nCow\n4",
    "plain headings": f"{BARE}Answers\n\nBirds\n{KEY[0]}\nFarm life\n{KEY[1]}",
    "under a title": f"The Crown, Tuesday night\n\n{ASKED}The answers\n{KEY[0]}\n{KEY[1]}",
    "markdown": f"# Quiz\n\n{ASKED}## Answers\n### Round 1\n{KEY[0]}### Round 2\n{KEY[1]}".replace(
        "\nRound", "\n## Round"
    ),
    "asked again": ASKED + "Answers\n" + typed("Round {n}\n", "{n}. {q} - {a}\n"),
    "Q1 and A1": typed("ROUND {n} - {name}\n", "Q{n}. {q}\n")
    + "\nAnswers\n"
    + typed("", "A{n}. {a}\n"),
    "labelled": typed("\n{n}. Runde – {name}\n", "Frage {n}: {q}\nAntwort: {a}\n"),
    "below": typed("{name}\n\n", "{n}) {q}\n{a}\n\n"),
    "below, packed": typed("\n=== Round {n} ({name}) ===\n", "{n}. {q}\n{a}\n"),
    "below, after a gap": typed("## {name}\n\n", "**{n}. {q}**\n\n> {a}\n\n"),
    "bullets": typed("## {name}\n", "- {q}\n  * {a}\n"),
    "arrows": typed("Category: {name}\n", "{n}. {q}\n   -> {a}\n"),
    "behind a dash": typed("Round {n}: {name}\n", "{n}. {q} - {a}\n"),
    "behind a label": typed("Round {n}: {name}\n", "{n}. {q} Answer: {a}\n"),
    "rows": typed("Round {n} - {name};\n", "{q};{a}\n"),
    "rows with a header": "No;Question;Answer\n" + typed("{name};;\n", "{n};{q};{a}\n"),
    "rows that are headers": typed("Round {n}: {name}\tQuestion\tAnswer\n", "{n}\t{q}\t{a}\n"),
    "rows in two cells": "Question|Answer\n" + typed("Round {n}|{name}\n", "{q}|{a}\n"),
    "rows, answers below": typed("Round {n}: {name};\n", "{n};{q}\n")
    + "Answers;\n"
    + typed("", "{n};{a}\n"),
    "rows, answers first": typed("Answers;Round {n}: {name}\n", "{a};{q}\n"),
    "from a web page": typed("Round\xa0{n}: {name}\r\n", "{n}.\xa0{q} – {a}\r\n").replace(
        "–", "-", 1
    ),
    "after some words": f"Quiz night\nNo phones, please\n\n{ASKED}Key\n{KEY[0]}{KEY[1]}",
    "labelled at the end": f"{THROUGH}Answer 1: The owl\nAnswer 2: Dove\nAnswer 3: Cow\nA4. 4",
    "wrapped and packed": f"{THROUGH}Answer:\n1. The\nowl\n2. Dove\n3. Cow\n4. 4",
    "counted on a line": typed("Round {n}: {name}\n", "Question {n}\n{q}\n*Answer: {a}*\n\n"),
    "rows under plain names": typed("{name};Answers\n", "{q};{a}\n"),
    "sheets joined by id": workbook(
        Questions=[["Id", "Round", "Question"], *([f"x{n}", *QUIZ[n][:2]] for n in range(4))],
        Sheet2=[["Id", "Answer"], *([f"x{n}", QUIZ[n][2]] for n in (3, 1, 0, 2))],
    ),
    "merged cells": "Round;Question;Answer\n" + typed("{name}", ";{q};{a}\n"),
    "a category": "Answer;Topic;Question\n" + typed("", "{a};{name};{q}\n"),
    "another sheet": workbook(
        Key=rows("Round", "No", "Answer"), Quiz=rows("Round", "No", "Question")
    ),
    "a sheet with no header": workbook(
        Fragen=rows("Question", "Round"), Antworten=rows("Answer")[1:]
    ),
    "a sheet that asks again": workbook(
        Questions=rows("No", "Question"), Answers=rows("Round", "Question", "Answer")
    ),
    "a sheet for each round": workbook(
        **{"Birds": rows("No", "Question")[:3], "Farm life": rows("No", "Question")[3:]},
        Teams=[["Team", "Score"], ["Ours", 3]],
        Answers=rows("No", "Answer"),
    ),
    "answers in a column for each round": workbook(
        Quiz=rows("Round", "No", "Question"),
        Answers=[["No", "Round 1", "Round 2"], [1, "The owl", "Cow"], [2, "Dove", 4]],
    ),
    "json": json.dumps(
        {"rounds": [{"name": name, "questions": [{"q": q, "a": a}]} for name, q, a in QUIZ]}
    ),
    "gift": typed("$CATEGORY: top/{name}\n\n", "::Q{n}:: {q} {{~No #Wrong ={a} ~Nor}}\n\n"),
}


@pytest.mark.parametrize("how", LAID_OUT)
def test_a_quiz_in_rounds_reads_the_same_however_it_is_laid_out(how):
    reading = question_reading(LAID_OUT[how])
    assert [(item.set, item.question, item.answer) for item in reading.items] == QUIZ
    assert reading.skipped == []


def test_a_missing_answer_shifts_no_other():
    reading = question_reading(f"{THROUGH}Answers\n1. The owl\n3. Cow\n4. 4\n5. Spare")
    assert [answer for _, answer in pairs(reading)] == ["The owl", "Cow", "4"]
    assert skipped_lines(reading) == [3, 13]


@pytest.mark.parametrize("key", ["The owl\nCow\n4", "1. Cow\n2. 4"])
def test_answers_that_cannot_be_counted_off_are_not_guessed_at(key):
    assert question_reading(f"{ASKED}Answers\n{key}").items == []


def test_questions_with_no_answers_are_refused():
    with pytest.raises(Problem, match="with answers"):
        question_reading(ASKED)


def test_an_answer_may_look_like_a_heading():
    found = questions_in("1. When did he fall?\nThe first round\n2. Who won?\nAna")
    assert found == [("When did he fall?", "The first round"), ("Who won?", "Ana")]


def test_an_answer_in_the_list_may_end_in_a_question_mark():
    found = questions_in("11. Which song?\n12. Which film?\n\nAnswers\n11. Help\n12. Why Me?")
    assert found == [("Which song?", "Help"), ("Which film?", "Why Me?")]


def test_numbered_options_below_a_question_that_asks_nothing():
    assert questions_in("Bird of peace\n1. Owl\n2. Dove\nAnswer: 2") == [("Bird of peace", "Dove")]


def test_letters_at_the_end_name_options():
    text = "1. Who hoots?\na) Cow\nb) Owl\n\n2. Who moos?\na) Cow\nb) Owl\n\nAnswers\n1. b\n2. a"
    assert questions_in(text) == [("Who hoots?", "Owl"), ("Who moos?", "Cow")]


def test_a_round_a_category_and_notes_are_all_kept():
    reading = question_reading(
        "Round,Category,Question,Answer,Comment,Level\n2,Birds,Who?,Owl,Loud,3"
    )
    (item,) = reading.items
    assert (item.set, item.notes) == ("Round 2", "Category: Birds\nLoud")
    assert reading.warnings == ['Columns that were left out: "Level".']


def test_a_closing_line_is_no_answer_and_shifts_none():
    reading = question_reading(f"{ASKED}Answers\n{KEY[0]}{KEY[1]}\nThanks for playing!\n")
    assert [(q.set, q.question, q.answer) for q in reading.items] == QUIZ
    assert len(reading.skipped) == 1


def test_a_sheet_of_answers_may_have_a_column_for_each_named_round():
    key = [["No", "Farm life", "Birds"], [1, "Cow", "The owl"], [2, "4", "Dove"]]
    reading = question_reading(workbook(Quiz=rows("Round", "No", "Question"), Answers=key))
    assert [(q.set, q.question, q.answer) for q in reading.items] == QUIZ


@pytest.mark.parametrize("bold", ["**", "__"])
def test_a_bold_option_may_have_its_letter_in_bold_too(bold):
    text = "1. Who hoots?\nA. Cow\n@B. Owl@\n\n2. Who moos?\n@A. Cow@\nB. Owl\n".replace("@", bold)
    assert [q.answer for q in question_reading(text).items] == ["Owl", "Cow"]


def test_a_note_of_several_fields_may_ask_in_its_last():
    text = "#separator:pipe\nOwl|Zoo|Who hoots?\nCow|Zoo|Who moos?\nCat|Zoo|Who purrs?\n"
    first = question_reading(text).items[0]
    assert (first.question, first.answer) == ("Who hoots?", "Owl")
