"""Questions with their answers: cards to cut out, or a sheet for a quizmaster to read from."""

from collections.abc import Sequence

from p2pblank.errors import Problem
from p2pblank.games.questions.question import Question
from p2pblank.library.formats.printing.cards import picture_and_text
from p2pblank.library.formats.printing.pictures import PhotoOf, draw_image
from p2pblank.library.formats.printing.sheets import GAP, Sheets
from p2pblank.library.formats.printing.typesetting import Box
from p2pblank.text import one_line, printable

_MARGIN, _NUMBER = 50, 34
_PICTURE_HEIGHT, _TALLEST_PART = 110, 170
_ANSWER_HEIGHT, _FOOTING = 34, 10


def print_questions(
    questions: Sequence[Question], paper: str, photo_of: PhotoOf, *, as_cards: bool
) -> tuple[bytes, list[str]]:
    if not questions:
        raise Problem("There are no questions to print.", "Write or import some first.")
    texts = [(q.question, f"{q.question} {_answer(q)} {q.set} {q.notes}") for q in questions]
    sheets = Sheets("Questions", paper, (text for _, text in texts))
    fits = (_cards if as_cards else _sheet)(sheets, _by_set(questions), photo_of)
    cut_off = [question.question for question, does_fit in fits if not does_fit]
    return bytes(sheets.pdf.output()), sheets.warnings("question", texts, cut_off)


def _by_set(questions: Sequence[Question]) -> list[tuple[int, Question]]:
    """Each with its number in its set."""
    sets: dict[str, list[Question]] = {}
    for question in questions:
        sets.setdefault(question.set, []).append(question)
    return [pair for members in sets.values() for pair in enumerate(members, 1)]


def _answer(question: Question) -> str:
    also = f" (or {'; '.join(question.also)})" if question.also else ""
    return one_line(question.answer + also)


def _cards(
    sheets: Sheets, numbered: list[tuple[int, Question]], photo_of: PhotoOf
) -> list[tuple[Question, bool]]:
    fits = []
    for (number, question), place in zip(numbered, sheets.places(), strict=False):
        inside, text = place.inset(11, 9), printable(question.question).strip()
        body, rest = inside.split(inside.height - _ANSWER_HEIGHT - _FOOTING - GAP, GAP)
        answer, footing = rest.split(_ANSWER_HEIGHT, 0)
        if question.image:
            room, body = picture_and_text(sheets, text, body)
            draw_image(sheets.pdf, question.image, photo_of(question.image), room)
        sheets.rule(answer.x, answer.y - GAP / 2, answer.width)
        sheets.pdf.set_text_color(0)
        does_fit = sheets.put(text, body, 14, align="centre")
        does_fit &= sheets.put(_answer(question), answer, 11, True, "centre")
        sheets.pdf.set_text_color(100)
        sheets.put(one_line(f"{question.set} · {number}").lstrip("· "), footing, 7, align="end")
        fits.append((question, does_fit))
    return fits


def _sheet(
    sheets: Sheets, numbered: list[tuple[int, Question]], photo_of: PhotoOf
) -> list[tuple[Question, bool]]:
    """No question is parted from its answer, nor a set's name from its first question."""
    pdf, fits = sheets.pdf, []
    page = Box(0, 0, pdf.w, pdf.h).inset(_MARGIN, _MARGIN)
    rest, width = page._replace(height=0), page.width - _NUMBER
    for number, question in numbered:
        parts = [
            (printable(question.question).strip(), 12, False, 0),
            (_answer(question), 12, True, 0),
            (printable(question.notes).strip(), 10, False, 90),
        ]
        heights = [
            min(sheets.setter.height(text, width, size, bold), _TALLEST_PART) if text else 0
            for text, size, bold, _ in parts
        ]
        heading = 36 * (number == 1)
        if heading + sum(heights) + _PICTURE_HEIGHT * bool(question.image) + 3 * GAP > rest.height:
            pdf.add_page()
            rest = page
        pdf.set_text_color(0)
        if heading:
            box, rest = rest.split(heading, 0)
            sheets.put(one_line(question.set) or "Questions", box, 17, True)
        sheets.put(f"{number}.", rest._replace(width=_NUMBER - GAP, height=15), 12)
        does_fit, column = True, rest._replace(x=rest.x + _NUMBER, width=width)
        for (text, size, bold, grey), height in zip(parts, heights, strict=True):
            box, column = column.split(height, 0)
            pdf.set_text_color(grey)
            does_fit &= not text or sheets.put(text, box, size, bold)
        if image := question.image:
            box, column = column._replace(y=column.y + GAP).split(_PICTURE_HEIGHT, 0)
            room = box._replace(width=min(width, box.height * image.width / image.height))
            draw_image(pdf, image, photo_of(image), room)
        sheets.rule(rest.x, column.y + GAP, rest.width)
        _, rest = rest.split(column.y - rest.y, 2 * GAP)
        fits.append((question, does_fit))
    return fits
