"""The targets that read files of cards, questions and pictures."""

import io
import tempfile
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import openpyxl
from PIL import Image, ImageDraw

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.operations import ME, Adjust
from p2pblank.games.questions.question import Question
from p2pblank.library.formats import read_cards, read_questions, write_cards, write_questions
from p2pblank.library.pixelating import picture_from_file

CARDS = [
    Card(
        id="a1", title="Cat", points=2, text="=Purr,\nthen nap", picture="1f" * 256, tags=("pet",)
    ),
    Card(id="b2", title="Tax", keep=True, routine=(Adjust(player=ME, by=-1),), made="2031-04-05"),
]
_QUESTIONS = [Question(question="Who hoots?", answer="Owl", also=("Owlet",), exact=True)]
_CARD_TEXTS = (
    'Our deck\n\nname;points;text;qty;tags\nCafé;+2;"Purr; ""nap""";2;pet\nTax;-1.000;;1;\n',
    "Cat,+2,Purr\nDog,1 pt,Bark, then sit\nImp,2 per round,Shoo\n",
    "1 Cat\nPurr\nValue: 2\n\n2 Dog (+1)\nBark\n---\n## Imp\nText: Shoo\nCopies: 2\n",
    '{"cards": [{"name": "Cat", "value": 2, "text": {"en": "Purr"}, "tags": ["pet"]}]}',
    "Cat\n+2\n\nPurr\n\n---\n\nDog - 1 - Bark\n\nSit\n\n\nTitle: Imp\n\nPoints: 3\n",
    "title,points,title,points\n**Cat**,2,Dog<br>,1\n,,,\nPets,,Imp,3\nOwl,1,,\n",
    "2x Cat (+2)\nDog x3: Worth minus 5.\n",
    "- title: Cat\n  points: +2\n- title: Dog\n  text: |\n    Bark\n",
)
_QUESTION_TEXTS = (
    'question,a,b,c,correct\n"In "Mud", who?",Owl,Cow,Hen,A\nWhich of these?,1,2,3,C\n',
    "question,options,answer\nWho?,Owl|Cow,0\nWhat&#039;s up?,\"['a', 'b']\",1\n",
    "Who hoots?,*Owl,Cow\nWho moos?,Owl,Cow*\n",
    "Birds,multiple,Who hoots?,Owl,Cow,Hen\nBirds,boolean,Owls fly.,True,False,\n",
    '{"results": [{"question": "Who%20hoots%3F", "correct_answer": "Owl",'
    ' "incorrect_answers": ["Cow"]}]}',
    '[{"question": {"text": "V2hvIGhvb3RzPw=="}, "answers": [{"text": "T3ds", "correct": true},'
    ' {"text": "Q293"}]}]',
    "AUTHOR: Ana\nCONFIG: {a: b}\nWho hoots?: &a\n- Owl\n- a: b\nWho else?: *a\n",
    "#Q Who\nhoots?\n^ Owl\nA Owl\nB Cow\n\n#Q Owls fly.\n^ True\nA True\nB False\n",
    '#separator:tab\n#html:true\n#deck column:1\nOurs\t"<b>Who</b>?"\tOwl<br>&nbsp;\n'
    "Ours\t{{c1::Owls::birds}} hoot\t\n",
    "Birds: Who hoots*#owl#*owlet\nWhat is 2*3?*6\nNo answer\n",
    "question,option,correct\n1. Who hoots?,Owl,1\n,Cow,0\n2. Who moos?,Owl,no\n,Cow,yes\n",
    '{"question": {"0": "Who?", "1": "Why?"}, "answers": [{"Owl": true, "Cow": false}, ["So"]]}',
    "1. **Who hoots?**\na) Owl b) Cow\n- Answer: a\n",
    "Round 1: Birds\n1. Who hoots?\n2. Name it.\n\nFarm\n1 Who moos?\n\nAnswers: 1. Owl 2. Hen\n"
    "Farm\nA1. Cow\n",
    "Round 1,Answers\n(type it here),(optional)\n'In May, who?',Owl\nNo,Answer\n1,Cow\n",
    "$CATEGORY: a/b\n\n::a:: Who\\: {=Owl#yes ~%50%Cow} hoots?\n\nOwls fly.{T}\n\nWhen?{#1:2}\n",
    "## Birds\n- Who hoots?\n  - **Owl**\n  - Cow\n\nQuestion 2\nWho?\n1. Owl\n2. Cow\nAnswer: 2\n",
    "[{question: 'Who?', answer: 'Owl', /* ours */ round: 1,},]",
    "cat - chat;dog - chien;",
    "Question: Who hoots?\nAnswer: Owl\nTip: o\n\n1. Who moos?\nA. Owl\nB. Cow\nANSWER: B\n",
)
_SHEET = "xl/worksheets/sheet1.xml"


def card_files() -> list[bytes]:
    exports = [write_cards("Ours", CARDS, suffix).data for suffix in (".csv", ".json")]
    encodings = [_CARD_TEXTS[0].encode(encoding) for encoding in ("cp1252", "utf-16")]
    return [*map(str.encode, _CARD_TEXTS), *exports, *encodings, _workbook()]


def question_files() -> list[bytes]:
    exports = [write_questions(_QUESTIONS, suffix).data for suffix in (".csv", ".json")]
    return [*map(str.encode, _QUESTION_TEXTS), *exports]


def import_cards(data: bytes) -> None:
    with suppress(Problem):
        read_questions(data)
    write_cards("Ours", read_cards(data).items[:100], ".csv")


def import_questions(data: bytes) -> None:
    with suppress(Problem):
        read_cards(data)
    write_questions(read_questions(data).items[:100], ".csv")


@cache
def _workbook() -> bytes:
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["title", "points", "text"], ["Cat", 2.0, True], ["Sum", "=B2+1"]):
        book.worksheets[0].append(row)
    book.save(file)
    return file.getvalue()


def sheets() -> list[bytes]:
    return [zipfile.ZipFile(io.BytesIO(_workbook())).read(_SHEET)]


def import_sheet(sheet: bytes) -> None:
    """Zipped anew, or its checksum would stop every input."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(_workbook())) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(name, sheet if name == _SHEET else old.read(name))
    read_cards(file.getvalue())


def pictures() -> list[bytes]:
    image, files = Image.new("RGB", (48, 24), "white"), []
    ImageDraw.Draw(image).ellipse((4, 4, 40, 20), outline="red", width=3)
    for mode, kind in (("RGBA", "PNG"), ("P", "PNG"), ("RGB", "JPEG"), ("L", "JPEG")):
        image.convert(mode).save(file := io.BytesIO(), kind)
        files.append(file.getvalue())
    return files


def import_picture(data: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "picture")).write_bytes(data)
        picture_from_file(path)
