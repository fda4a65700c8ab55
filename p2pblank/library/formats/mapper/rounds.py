"""Puts a quiz together: each question gets its round, and its answer from wherever that stands."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from p2pblank.library.formats import headings
from p2pblank.library.formats.headings import NUMBER, is_same_round
from p2pblank.library.formats.reading import Record, is_asked, quoted, share
from p2pblank.text import counted, listed

_MOST_ROUNDS = 100
"""That wait for their answers at one time."""
_SAYS_NOTHING = re.compile(r"\W{0,3}\b(?:the )?(?:questions|fragen)$", re.IGNORECASE)
_BEHIND_QUESTION = re.compile(
    r"(.+?[?？][\"'”]?|.+?(?=[\s\-–—]+(?:A|Ans|Answer):))[\s\-–—=>.…]+(?:(?:A|Ans|Answer):\s*)?"
    r"(?:[(\[]([^()\[\]]+)[)\]]|([^?]+))"
)


def put_together(records: list[Record], warnings: list[str]) -> list[Record]:
    """Without the records that were headings, or answers to others."""
    _take_numbers(records)
    questions: list[Record] = []
    waiting: list[Record] = []
    answers: list[Record] = []
    first_lines = []
    for record in _answers_last([*_under_headings(records, warnings)]):
        if record["listed"]:
            first_lines += [str(record.line)] if waiting and not answers else []
            answers.append(record)
            continue
        if answers and waiting and not record["answer"]:
            questions += _hand_out(answers, waiting)
            waiting, answers = [], []
        questions.append(record)
        waiting += [] if record["answer"] else [record]
    questions += _hand_out(answers, waiting)
    if first_lines:
        lines = listed(first_lines[:12])
        warnings.append(f"Answers were taken from a list of their own (from line {lines}).")
    else:
        _split_off_answers([record for record in waiting if not record.options])
    # A sheet of answers may ask each question again.
    answered = {record["question"] for record in questions if record["answer"]} - {""}
    again = {id(r) for r in waiting if not r["answer"] and r["question"] in answered}
    if share(questions, lambda record: record["number"]) > 0.5 and (
        prose := [*filter(_is_prose, questions)]
    ):
        lines = listed(str(record.line) for record in prose[:12])
        warnings.append(f"Text that is no question was left out (line {lines}).")
        again.update(map(id, prose))
    return [record for record in questions if id(record) not in again]


def _answers_last(records: list[Record]) -> list[Record]:
    """For a file whose only list of answers stands above its questions."""
    above = [*takewhile(lambda record: record["listed"], records)]
    rest = records[len(above) :]
    is_key = not any(record["listed"] or record["answer"] for record in rest)
    return rest + above if is_key else records


def _is_prose(record: Record) -> bool:
    return not (
        record["number"]
        or record["answer"]
        or record.options
        or record.flaw
        or is_asked(record["question"])
    )


def _take_numbers(records: list[Record]) -> None:
    """Only where they count up: "1984: who wrote it?" has no number."""
    found = [(r, match) for r in records if (match := NUMBER.match(r["question"]))]
    numbers = [int(match[1]) for _, match in found]
    if (
        share(
            [*pairwise([0] * (len(numbers) == 1) + numbers)], lambda two: two[1] in (1, two[0] + 1)
        )
        >= 0.6
    ):
        for record, match in found:
            record.update(number=match[1], question=record["question"][match.end() :])


def _under_headings(records: list[Record], warnings: list[str]) -> Iterator[Record]:
    """Gives each its "round", and marks those that are "listed" answers."""
    name, in_list, seen, guessed = "", False, list[str](), []
    before = last_asked = Record(0)
    for record, after in pairwise([*records, Record(0)]):
        text, is_open = record["question"], bool(before["question"] and not before["answer"])
        stands_alone = not (record["answer"] or record["number"] or record.options)
        heading = headings.bare(record["heading"] or (text if stands_alone else ""))
        may_begin = bool(name or in_list or not before) and not record.flaw
        is_known = bool(heading) and any(is_same_round(heading, old) for old in seen)
        if record.flaw and not text:
            yield record
        elif heading and (named := headings.answers_for(heading)) is not None:
            name, in_list = named, True
        elif "heading" in record or headings.is_round(heading) or is_known:
            name, in_list = heading, (in_list and not seen) or (is_known and (in_list or is_open))
        elif heading and may_begin and _is_above_questions(text, after):
            name, in_list = heading, in_list and not seen
            guessed.append(quoted(heading))
        else:
            # With no heading, a list of answers is told by its numbers, which begin again.
            is_anew = (
                is_open and not in_list and record["number"] == "1" and before["round"] == name
            )
            if (
                is_anew
                and is_asked(before["question"])
                and not (record["answer"] or is_asked(text))
            ):
                name, in_list = "", True
            # An answer may be a film that ends in a question mark.
            is_due = (
                _number(before) * bool(before["listed"]) + 1
                == _number(record)
                <= _number(last_asked)
            )
            in_list = in_list and (is_due or not text.rstrip("*").endswith(("?", "？")))
            record["round"] = record["set"] or _SAYS_NOTHING.sub("", name)
            if in_list or (record["number"] and "question" not in record):
                _as_listed(record)
            else:
                last_asked = record
                seen = seen if not name or name in seen else [*seen[-_MOST_ROUNDS:], name]
            before = record
            yield record
    if guessed:
        warnings.append(f"These were taken for the names of sets: {listed(guessed[:12])}.")


def _number(record: Record) -> int:
    return int(record["number"]) if record["number"].isdecimal() else 0


def _is_above_questions(text: str, after: Record) -> bool:
    starts = after["number"] or is_asked(after["question"]) or headings.is_round(after["question"])
    return headings.could_be_heading(text) and bool(starts or "heading" in after)


def _as_listed(record: Record) -> None:
    text = record["question"].strip()
    if record["answer"] and text.strip(".)").isdecimal():
        record["number"] = text.strip(".)")
    record.update(listed="yes", answer=record["answer"] or text)


def _hand_out(answers: list[Record], questions: list[Record]) -> list[Record]:
    """Returns the answers that fit no question. No answer is placed by a count that is off."""
    if not questions:  # they may stand beside their questions after all
        return [r if r["answer"] != r["question"].strip() else _stray(r) for r in answers]
    if share(questions, lambda record: record["number"]) > 0.5:
        questions = [record for record in questions if record["number"]]
    numbered = [record for record in answers if record["number"]]  # not "Thanks for playing!"
    key = numbered if len(numbered) == len(questions) else answers
    used = set()
    for asked, given in _matched(_runs(questions), _runs(key)):
        by_number = {record["number"]: record for record in given}
        if "" not in by_number and all(record["number"] for record in asked):
            pairs = [(r, by_number[r["number"]]) for r in asked if r["number"] in by_number]
        elif len(asked) == len(given):
            pairs = list(zip(asked, given, strict=True))
        else:
            pairs = []
            for record in asked:
                record.flaw = f"Its list has {counted(len(given), 'answer')} for {len(asked)}."
        for record, answer in pairs:
            rest = answer["answer"].removeprefix(record["question"])
            record["answer"] = rest if rest == answer["answer"] else _answer_in(f"x?{rest}", rest)
            record["notes"], record.also = record["notes"] or answer["notes"], answer.also
            used.add(id(answer))
    return [_stray(record) for record in answers if id(record) not in used]


def _stray(answer: Record) -> Record:
    flaw = "It is an answer, and it is not clear to which question."
    return Record(answer.line, flaw, sheet=answer["sheet"])


def _runs(records: list[Record]) -> list[list[Record]]:
    """A new one begins with a new round, or where the numbers start again."""
    runs: list[list[Record]] = []
    for before, record in pairwise([Record(0), *records]):
        if not runs or 0 < _number(record) <= _number(before) or before["round"] != record["round"]:
            runs.append([])
        runs[-1].append(record)
    return runs


def _matched(
    asked: list[list[Record]], given: list[list[Record]]
) -> list[tuple[list[Record], list[Record]]]:
    """By numbers that run through the quiz, or by the rounds' names, or in order."""
    whole = [record for run in asked for record in run], [record for run in given for record in run]
    if all(len({record["number"] for record in side} - {""}) == len(side) for side in whole):
        return [whole]
    if max(len(asked), len(given)) <= _MOST_ROUNDS:
        named = [
            (a, g) for a in asked for g in given if is_same_round(a[0]["round"], g[0]["round"])
        ]
        if len({id(a) for a, _ in named}) == len(named) == len(given):
            return named
    if len(asked) == len(given):
        return list(zip(asked, given, strict=True))
    return [whole] if not any(record["number"] for record in whole[1]) else []


def _split_off_answers(records: list[Record]) -> None:
    """For "Who hoots? The owl", where most are like it."""
    found = [(r, _BEHIND_QUESTION.fullmatch(r["question"][:3000])) for r in records]
    if share(found, lambda pair: pair[1]) > 0.6:
        for record, match in found:
            if match:
                record.update(question=match[1], answer=match[2] or match[3])


def _answer_in(text: str, otherwise: str) -> str:
    return (match[2] or match[3]) if (match := _BEHIND_QUESTION.fullmatch(text)) else otherwise
