import datetime
import io
import zipfile

import openpyxl
import pytest

from p2pblank.errors import Problem
from tests.support.files import (
    card_reading,
    cards_in,
    faces,
    questions_in,
    saved,
    skipped_lines,
    workbook,
)

CARDS = [["name", "points", "text"], ["Cat", 2.0, "Purr"], [1984, "+3", None]]
FACES = [("Cat", 2, "Purr"), ("1984", 3, "")]
SHEET = "xl/worksheets/sheet1.xml"


def with_sheet(change):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(Cards=CARDS))) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == SHEET else old.read(name))
    return file.getvalue()


def test_the_table_is_found_below_a_title_and_behind_a_sheet_of_notes():
    moved = [["Our deck"], [], *([None, *row] for row in CARDS)]
    assert cards_in(workbook(Notes=[["Read me"], ["first"]], Cards=moved, Empty=[])) == FACES


def test_every_sheet_of_cards_comes_in_but_a_hidden_one():
    book = openpyxl.load_workbook(io.BytesIO(workbook(One=CARDS, Two=CARDS, Old=CARDS)))
    book["Old"].sheet_state = "hidden"
    assert cards_in(saved(book)) == FACES * 2


def test_a_csv_that_landed_in_one_column():
    assert cards_in(workbook(Cards=[["title,points"], ["Cat,2"]])) == [("Cat", 2, "")]


def test_answers_read_as_the_sheet_shows_them():
    values = [datetime.datetime(1969, 7, 20), 0.1 + 0.2, True, 0.28, 7]
    book = openpyxl.load_workbook(
        io.BytesIO(workbook(Quiz=[["Question", "Answer"], *(["What?", value] for value in values)]))
    )
    book.active["B5"].number_format, book.active["B6"].number_format = "0%", "000"
    answers = [answer for _, answer in questions_in(saved(book))]
    assert answers == ["1969-07-20", "0.3", "True", "28%", "007"]


def test_a_formula_with_no_result_is_not_an_empty_cell():
    reading = card_reading(workbook(Cards=[*CARDS, ["Sum", "=B2+1"]]))
    assert (faces(reading), skipped_lines(reading)) == (FACES, [4])


def test_a_wrong_declared_range_hides_nothing():
    assert cards_in(with_sheet(lambda xml: xml.replace(b'"A1:C3"', b'"A1:A1"'))) == FACES


WIDE_ROW = b'<row><c r="XFD1"/></row>'
DAMAGED = {
    "cut short": (workbook(Cards=CARDS)[:-300], "damaged"),
    "bad xml": (with_sheet(lambda xml: xml[:-60]), "damaged"),
    "entities": (with_sheet(lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml), "damaged"),
    "zip bomb": (with_sheet(lambda xml: xml + b" " * 20_000_000), "unpacks to"),
    "vast range": (
        with_sheet(lambda xml: xml.replace(b"</sheetData>", WIDE_ROW * 400 + b"</sheetData>")),
        "unpacks to",
    ),
    "another zip": (b"PK\x05\x06" + bytes(18), "no workbook"),
}


@pytest.mark.parametrize("name", DAMAGED)
def test_damage_and_bombs_are_refused(name):
    data, message = DAMAGED[name]
    with pytest.raises(Problem, match=message):
        card_reading(data)


@pytest.mark.parametrize(
    ("stored", "number_format", "typed"),
    [
        (datetime.date(2031, 7, 14), "d-mmm", "14 July"),
        (datetime.date(1969, 7, 1), "mmm-yy", "July 1969"),
        (datetime.time(9, 30), "h:mm", "9:30"),
        (0.75, "# ?/?", "3/4"),
    ],
)
def test_an_answer_gains_nothing_that_the_spreadsheet_made_up(stored, number_format, typed):
    book = openpyxl.Workbook()
    for row in (["question", "answer"], ["When?", stored]):
        book.active.append(row)
    book.active["B2"].number_format = number_format
    assert questions_in(saved(book)) == [("When?", typed)]
