import io
import zipfile

import pytest
import xlwt

from p2pblank.errors import Problem
from tests.support.files import (
    card_reading,
    cards_in,
    pairs,
    question_reading,
    questions_in,
    skipped_lines,
    workbook,
)

QUESTIONS = [("In May, who sings?", "Lark"), ("Who's hooting?", "Owl")]
ONE, TWO = (question for question, _ in QUESTIONS)
TABLE = [["Question", "Answer"], *map(list, QUESTIONS)]


def ods(*tables):
    space = "urn:oasis:names:tc:opendocument:xmlns"
    names = " ".join(f'xmlns:{name}="{space}:{name}:1.0"' for name in ("office", "table", "text"))
    sheets = "".join(
        f'<table:table table:name="S{n}">{t}</table:table>' for n, t in enumerate(tables)
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {names}><office:body><office:spreadsheet>{sheets}"
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def ods_rows(rows, down=1, across=1):
    start = (
        f'<table:table-cell table:number-columns-repeated="{across}" office:value-type="string">'
    )
    return "".join(
        f'<table:table-row table:number-rows-repeated="{down}">'
        + "".join(f"{start}<text:p>{cell}</text:p></table:table-cell>" for cell in row)
        + "</table:table-row>"
        for row in rows
    )


def xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Quiz")
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            sheet.write(down, across, cell)
    book.save(file := io.BytesIO())
    return file.getvalue()


FILES = {
    "anki, with a field before": f'#separator:comma\nx,a,"{ONE}",Lark,seen\ny,b,{TWO},Owl,',
    "bold option": f"{ONE}\n* Cow\n* __Lark__\n\n{TWO}\n* **Owl**\n* Hen",
    "bold lettered option": f"1) {ONE}\n   a) Cow\n   b) **Lark**\n2) {TWO}\n   **a) Owl**\n"
    "   b) Hen",
    "ticked option": f"### {ONE}\n- [ ] Cow\n- [x] Lark\n\n### {TWO}\n- [x] Owl\n- [ ] Hen",
    "bullet answer": f"• {ONE}\n  ◦ Lark\n• {TWO}\n  ◦ Owl",
    "quoted answer": f"{ONE}\n>Lark\n{TWO}\n> **Answer:** Owl",
    "spoiler": f"1. {ONE}\n<details><summary>Answer</summary>Lark</details>\n\n2. {TWO}\n||Owl||",
    "numbered options": f"1. {ONE}\n1) Cow\n2) Lark\n3) Ox\nCorrect: 2\n2. {TWO}\n1) Hen\n"
    "2) Owl\n3) Ox\nAnswer: 2",
    "options with colons": f"Q: {ONE}\nA: Cow\nB: Lark\nAnswer: B\n\nQ: {TWO}\nA: Owl\n"
    "B: Hen\nAnswer: A",
    "gift": f"// Ours\n::a::[html]{ONE} {{\n~Cow#No\n=Lark#Yes\n}}\n\n{TWO}{{=Owl}}",
    "gift, packed": f"::a:: {ONE} {{=Lark}}\n::b:: {TWO} {{~%100%Owl ~%-50%Hen}}",
    "links": f"q;a\nIn <A HREF='x'>May</A>, who sings?;[Lark](https://example.org)\n"
    f"{TWO};<font color=red>Owl</font>",
    "instructions": f"Answer;Question\nRequired;Enter your question in this column\n"
    f"Lark;{ONE}\nOwl;{TWO}",
    "instructions in brackets": workbook(Quiz=[TABLE[0], ["[the clue]", "<text>"], *TABLE[1:]]),
    "a column of pictures": f"QuestionPic;Text;Solution\na.png;{ONE};Lark\nb.png;{TWO};Owl",
    "a question's number": f"Question;Text;Answer\n1;{ONE};Lark\n2;{TWO};Owl",
    "single quotes": f"'question';'answer'\n'{ONE}';'Lark'\n'Who''s hooting?';'Owl'",
    "some single quotes": f"question,answer\n'{ONE}',Lark\n{TWO},Owl",
    "statistics": workbook(
        Quiz=TABLE, Results=[["Question", "Right", "Wrong"], [ONE, 4, 1], [TWO, 3, 2]]
    ),
    "statistics by name": workbook(
        Tally=[["Question", "Answers"], ["Q1", 4], ["Q3", 3]], Quiz=TABLE
    ),
    "loose json": f"[{{question: '{ONE}', answer: 'Lark'}},"
    f''' {{question: "{TWO}", answer: "Owl",}},]''',
    "ods": ods(ods_rows([["Read me"]]), ods_rows(TABLE)),
    "xls": xls(TABLE),
}


@pytest.mark.parametrize("how", FILES)
def test_questions_come_out_right(how):
    assert questions_in(FILES[how]) == QUESTIONS


def test_the_other_kinds_of_gift_question():
    reading = question_reading(
        "Owls fly.{T}\n\nThe {=owl =owlet} hoots.\n\n1\\=1 in {#1969:2}\n\nDiscuss.{}\n\n"
        "Match. {=a -> b =c -> d}"
    )
    assert pairs(reading) == [
        ("Owls fly. True or false?", "True"),
        ("The _____ hoots.", "owl", "owlet"),
        ("1=1 in", "1969"),
    ]
    assert skipped_lines(reading) == [7, 9]


def test_an_apostrophe_opens_no_cell():
    found = questions_in("question,answer\n'Tis whose song?,The birds'\nWho sang it?,'Ana'")
    assert found == [("'Tis whose song?", "The birds'"), ("Who sang it?", "'Ana'")]


def test_an_old_workbook_says_that_it_shows_no_formats():
    reading = question_reading(xls([TABLE[0], ["How much?", 0.28], ["When?", 1969]]))
    assert pairs(reading) == [("How much?", "0.28"), ("When?", "1969")]
    assert "28%" in reading.warnings[0]


@pytest.mark.parametrize(
    "data", [ods(ods_rows([["x"]], 1_000_000, 16_000)), xls(TABLE)[:700]], ids=["vast", "cut"]
)
def test_an_old_workbook_that_is_vast_or_damaged_is_refused(data):
    with pytest.raises(Problem, match="The workbook"):
        question_reading(data)


@pytest.mark.parametrize(
    "text",
    [
        "2x Cat (+2)\n1x Dog (-1)",
        "2xCat (+2)\nDog (-1)",
        "- 2 × Cat +2\n- 1 × Dog -1",
        "Cat (+2) x2\nDog (-1) x1",
        "2x Cat\n+2\n\n1x Dog\n-1",
        "name;value\nCat (x2);2\nDog (x1);-1",
    ],
)
def test_copies_beside_the_title(text):
    assert cards_in(text) == [("Cat", 2, ""), ("Cat", 2, ""), ("Dog", -1, "")]


def test_a_multiplier_stays_a_title_with_a_word_of_warning():
    reading = card_reading("title,points\n2x Points,0\nCat,1\nDog,1")
    assert [card.title for card in reading.items] == ["2x Points", "Cat", "Dog"]
    assert "2x Points" in reading.warnings[0]


@pytest.mark.parametrize(
    "codes",
    [
        ("draw(2)", "skip()"),
        ("DRAW_TWO", "SKIP"),
        ("me.score += 2", "a(1) or b(2)"),
        ("draw:2", "{a: 1}"),
    ],
)
def test_code_gives_way_to_words(codes):
    reading = card_reading(
        "Details;Rule;Card\nDraw two.;{};Cat\nMiss a turn.;{};Dog".format(*codes)
    )
    assert [card.text for card in reading.items] == ["Draw two.", "Miss a turn."]
    assert '"Rule"' in reading.warnings[0]


def test_a_value_among_the_words_becomes_the_points():
    assert cards_in("name;effect\nCat;Worth minus 50\nDog;Bark. +3 points.\nOwl;Lose 5 points") == [
        ("Cat", -50, ""),
        ("Dog", 3, "Bark."),
        ("Owl", None, "Lose 5 points"),
    ]


@pytest.mark.parametrize("cells", [("200", "-50"), ("+200 Punkte", "-50 Punkte")])
def test_a_column_of_values_may_be_called_text(cells):
    assert cards_in("Titel;Text\nA;{}\nB;{}".format(*cells)) == [("A", 200, ""), ("B", -50, "")]


def test_every_sheet_of_cards_comes_in_whatever_its_header():
    reading = card_reading(
        workbook(
            Pets=[["Title", "Points"], ["Cat", 2]],
            More=[["Dog", 1, "Bark"], ["Hen", 3, "Peck"]],
            Titles=[["Title", "Cost"], ["Owl", 2]],
            Bare=[["Ox", "Moo at somebody"], ["Pig", "Grunt twice"]],
            Summary=[["Kind", "How many"], ["Cards", 6], ["Average", 2]],
            Notes=[["Print on card"]],
        )
    )
    assert [card.title for card in reading.items] == ["Cat", "Dog", "Hen", "Owl", "Ox", "Pig"]
    assert 'Sheets that were left out: "Summary" and "Notes".' in reading.warnings


@pytest.mark.parametrize("read", [card_reading, question_reading])
@pytest.mark.parametrize("mark", ",;\t")
def test_a_table_may_have_500_columns_and_no_more(read, mark):
    def table(width):
        rows = [["title", "points", "question", "answer"], ["Cat", "2", "Who?", "Owl"]]
        return [row + [f"x{n}" for n in range(width - 4)] for row in rows]

    assert len(read("\n".join(map(mark.join, table(500)))).items) == 1
    for content in ("\n".join(map(mark.join, table(501))), workbook(Wide=table(501))):
        with pytest.raises(Problem, match="more than 500 columns"):
            read(content)


@pytest.mark.parametrize(
    ("start", "each"), [("[", "{},"), ("cards:\n", "- {}\n"), ("", "{}\n"), ("a: [", "{},")]
)
def test_millions_of_empty_records_are_refused_before_they_are_parsed(start, each):
    with pytest.raises(Problem, match="more than 200,000 records"):
        card_reading(start + each * 2_000_000)
