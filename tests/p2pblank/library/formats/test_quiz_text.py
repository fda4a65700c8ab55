import pytest

from tests.support.files import pairs, question_reading, questions_in, skipped_lines

QUESTIONS = [("In May, who sings?", "The lark"), ("Who hoots?", "Owl")]
TYPED = [
    ("irc", "# Birds\nIn May, who sings?*The lark\nWho hoots?*Owl\n"),
    ("irc", "In May, who sings?`The lark\r\nWho hoots? ` Owl`\r\n"),
    ("tsv", "In May, who sings?\tThe lark\n\nWho hoots?\tOwl"),
    ("csv", "In May, who sings?,The lark\nWho hoots?,Owl"),
    ("quizlet", "In May, who sings? - The lark\nWho hoots? - Owl"),
    ("quizlet", "In May, who sings?\tThe lark;Who hoots?\tOwl;"),
    ("quizlet", "In May, who sings?,The lark;Who hoots?,Owl;"),
    ("anki", "In May, who <b>sings</b>?\tThe&nbsp;lark<br>\nWho hoots?\tOwl[sound:owl.mp3]"),
    (
        "anki",
        "#separator:Semicolon\n#columns:Back;Front\nThe lark;In May, who sings?\nOwl;Who hoots?",
    ),
    ("irc", "The lark*In May, who sings?\nOwl*Who hoots?"),
    ("quizlet", "1. In May, who sings? Answer: The lark\n2. Who hoots? Answer: Owl"),
    ("quizlet", "Q: In May, who sings? A: The lark\nQ: Who hoots? A: Owl"),
    ("quizlet", "In May, who sings? (The lark)\nWho hoots? (Owl)"),
    ("blocks", "# Quiz\n\n**1. In May, who sings?**\nThe lark\n\n**2. Who hoots?**\nOwl"),
    ("blocks", "1. **In May, who sings?**\n- Answer: The lark\n2. Who hoots?\n**Answer: Owl**"),
    (
        "blocks",
        "In May, who sings?\na) Cow b) The lark\nAns: b\n\nWho hoots?\na) Owl b) Ox\nAns: a",
    ),
    ("quizlet", "In May, who sings? The lark\nWho hoots? Owl"),
    ("blocks", "In May, who sings?\nThe lark\nWho hoots?\nOwl"),
    ("blocks", "Q1. In May, who sings?\nAns. The lark\n\nQ2. Who hoots?\nAns: Owl"),
    ("blocks", "Q: In May, who sings?\nA: The lark\nQ: Who hoots?\n\nA: Owl"),
    ("blocks", "1. In May, who sings?\nThe lark\n\n2. Who hoots?\nOwl"),
    ("blocks", "1. In May, who sings?\nAnswer: The lark\n2. Who hoots?\nAnswer: Owl"),
    ("blocks", "In May, who sings?\nCow\n*The lark\n\nWho hoots?\n*Owl\nHen\nPig"),
    (
        "blocks",
        "In May, who sings?\nA. Cow\nB. The lark\nANSWER: B\nWho hoots?\nA) Owl\nB) Hen\nANSWER: A",
    ),
    (
        "opentriviaqa",
        "\n#Q In May, who sings?\n^ The lark\nA Cow\nB The lark\n\n#Q Who hoots?\n^ Owl",
    ),
]


@pytest.mark.parametrize(("format", "text"), TYPED)
def test_the_format_is_told_by_content(format, text):
    reading = question_reading(text)
    assert (reading.format, pairs(reading), reading.skipped) == (format, QUESTIONS, [])
    assert questions_in(text, format=format) == QUESTIONS


def test_opentriviaqa_questions_run_over_lines_and_a_letter_is_an_answer():
    reading = question_reading(
        "#Q Finish it:\r\n\r\nA stitch in time, \nsaves ...\n^ nine\nA ten\nB nine\n\n"
        "#Q Lost?\nA Yes\n\n#Q Vitamin in carrots?\n^ A\nA C\nB A\n"
    )
    assert pairs(reading) == [
        ("Finish it:\n\nA stitch in time,\nsaves ...", "nine"),
        ("Vitamin in carrots?", "A"),
    ]
    assert skipped_lines(reading) == [9]


def test_irc_lines():
    reading = question_reading(
        "Birds: It hoots… at night*owl*barn owl\nNo answer here\nWhat is 2*3?*6*six\n"
        "Spell it with stars?*S*T*A*R\nWho led B*A*N*D in May*Ana\nA sharp language*C# or F#\n"
        "Who sings*the #lark#\n".encode("cp1252")
    )
    assert pairs(reading) == [
        ("Birds: It hoots… at night", "owl", "barn owl"),
        ("What is 2*3?", "6", "six"),
        ("Spell it with stars?", "S*T*A*R"),
        ("A sharp language", "C# or F#"),
        ("Who sings", "the lark", "lark"),
    ]
    assert skipped_lines(reading) == [2, 5]


def test_irc_categories_and_sums_stay_in_the_question():
    assert questions_in("Birds`Who hoots?`Owl") == [("Birds: Who hoots?", "Owl")]
    assert questions_in("It hoots*owl\nTwice 2 * 3*12")[1] == ("Twice 2 * 3", "12")


def test_sums_in_a_table_are_no_irc_lines():
    assert questions_in("What is 2*3?,6\nWhat is 4*4?,16")[1] == ("What is 4*4?", "16")


def test_moxquizz():
    assert questions_in(
        "# Ours\n\nCategory: Birds\nQuestion: Who hoots?\nAnswer: The #owl#\nRegexp: owls?\n"
        "Tip: o..\n\nFrage: Wer kräht?\nAntwort: Hahn\nAuthor: Ana\n"
    ) == [("Who hoots?", "The owl", "owl"), ("Wer kräht?", "Hahn")]


def test_a_flashcard_that_looks_like_a_header_is_not_dropped_unsaid():
    assert len(questions_in("cat\tchat\nanswer\tréponse\nword\tmot")) == 3
    assert "--no-header" in question_reading("word\tmot\ncat\tchat").warnings[0]


def test_anki_settings_html_and_cloze():
    reading = question_reading(
        "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n"
        "#tags column:6\n"
        'g1\tBasic\tOurs\t"<div id=""a"">Is 1 &lt; 2?</div><div>Say</div>"\tH<sub>2</sub>O\tt\n'
        "g2\tCloze\tOurs\t{{c1::Owls}} eat {{c2::mice::food}}\tExtra\t\n"
        'g3\tBasic\tOurs\t"Who is <img src=""a.png"">?"\tAna\t\n'
        '"g#4"\tBasic\tOurs\tA sign\t△\t\n'
    )
    assert pairs(reading) == [
        ("Is 1 < 2?\nSay", "H₂O"),
        ("_____ eat mice", "Owls"),
        ("Owls eat _____ (food)", "mice"),
        ("A sign", "△"),
    ]
    assert (skipped_lines(reading), reading.mapping) == (
        [9],
        {"question": 3, "answer": 4, "set": 2},
    )


def test_anki_notes_that_went_through_a_spreadsheet():
    text = "Ours,,\n#separator:tab,,\n#deck column:1,,\nBirds,Who hoots?,Owl\nBirds,Who moos?,Cow"
    assert questions_in(text) == [("Who hoots?", "Owl"), ("Who moos?", "Cow")]


def test_anki_without_html_keeps_angle_brackets():
    assert questions_in("#separator:tab\n#html:false\nBold tag?\t<b>") == [("Bold tag?", "<b>")]


def test_a_quizlet_definition_may_hold_the_mark_that_parts_cards():
    found = questions_in("cat,small; furry;dog,loyal;owl,wise;")
    assert found == [("cat", "small; furry"), ("dog", "loyal"), ("owl", "wise")]


def test_a_star_that_may_be_a_times_sign_is_not_guessed_at():
    reading = question_reading("Work out 5*5*25\nWhat is 2*3?*6\nYear of Apollo 11*1969")
    assert pairs(reading) == [("What is 2*3?", "6"), ("Year of Apollo 11", "1969")]
    assert skipped_lines(reading) == [1]
