"""A quiz as people type it: each question, and below it its options or its answer, if any."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from p2pblank.library.formats import headings
from p2pblank.library.formats.headings import NUMBER
from p2pblank.library.formats.names import field_named
from p2pblank.library.formats.reading import Record, is_asked, share
from p2pblank.library.formats.text.lines import blocks_of
from p2pblank.library.formats.text.quiz_lines import with_essence

_COMMENT = re.compile(r"#+(?:\s+|$)|//")
_COUNTER = re.compile(r"[#* ]*([^\W\d]+) ?#?(\d{1,5})[.*]*")
_LABEL = re.compile(r"[*_]*([^\W\d][\w ]{0,24}?)(?: ?(\d{1,5}))?[*_]*\s?[:：][*_]*\s*(.*)")
_SHORT_LABEL = re.compile(r"([QA]|Ans)(\d{0,5})[.)]\s+(.*)")
_OPTION = re.compile(r"[*✓]?\s?\(?[A-Ha-h][).:]\s+\S.*")
_NEXT_OPTION = re.compile(r"(?<=\S)\s+(?=[*✓]?\(?[B-Hb-h][).]\s)")
_NEXT_NUMBER = re.compile(r"(?<=\S)[,;]?\s+(?=\d{1,3}[.)]\s)")
_BARE_NUMBER = re.compile(r"(\d{1,3})(?:\s+|[.)])(?=[^\s-])")
_ROUND_AND_NUMBER = re.compile(r"\d\d?\.(\d\d?)[.)]?\s+(?=\S)")
_BOLD_OPTION = re.compile(r"\A(\*\*|__)(\(?[A-Ha-h][).:]\s+)(?=[^?？]+\1\Z)")
_BOLD_START = re.compile(r"\A(\d+[.)] )?\*\*([^*]+)\*\*")
_BULLET = re.compile(r"(?:[-•+*◦–]\s+(?:\[ \] )?|(?:>!?|→|[-=]>)\s*)(?=\S)")
_ASIDE = re.compile(r"\A\(([^()]*)\)\Z|\A[*_]([^*_]+)[*_]\Z")
_SPOILER = re.compile(r"</?details>|<summary>[^<>]*</summary>|\|\||!<$")
_UNREAD = "author level score tip tipcycle regexp hint difficulty source points tags"
_LONGEST = 60
"""Lines that are searched for a question's parts."""


class _Line(NamedTuple):
    number: int
    text: str
    """Without its bullet or label."""
    field: str
    """That which its label names; or "option", "item" of a list, "heading", or nothing."""
    is_apart: bool = True
    """Whether it stands below an empty line."""
    margin: str = ""
    """Its indent and first character, which the items of one list share."""

    @property
    def ordinal(self) -> int:
        return int(match[1]) if (match := NUMBER.match(self.text)) else 0

    @property
    def asks(self) -> bool:
        return self.field == "question" or (is_asked(self.text) and self.field in ("", "item"))


def has_answer_lines(start: str) -> bool:
    """Whether answers have a label, or a heading of their own."""
    lines = list(_lines(start))
    above = (headings.answers_for(line.text) for line in lines[2:] if line.field == "heading")
    if any(name == "" or headings.is_round(name or "") for name in above):
        return share(lines, lambda line: re.search(r"\S[,;|\t](?! )", line.text)) < 0.6
    if not any(line.asks or (line.ordinal and not line.field) for line in lines):
        return len(re.findall(r"(?im)^answer:", start)) > 0.08 * len(lines)  # "a:" may be YAML's
    return share(lines, lambda line: line.field.endswith("answer")) > 0.08


def has_question_blocks(start: str) -> bool:
    """Whether most questions have something below them, and no answer on their own line."""
    blocks = [block for block in _blocks(start) if block[0].field != "heading"]
    return share(blocks, lambda b: b[1:] and (b[0].text.endswith("?") or b[0].ordinal)) > 0.5


def block_records(text: str) -> Iterator[Record]:
    """Also reads MoxQuizz and Moodle's Aiken."""
    return map(_record, _blocks(text))


def _lines(text: str) -> Iterator[_Line]:
    last, raw = 0, text.split("\n")
    for block in blocks_of(text):
        items = [line.text for line in block[:10] if not headings.is_heading(line.text)]
        is_list = len(items) > 1 and share(items, _BARE_NUMBER.match) > 0.6
        is_by_round = len(items) > 1 and share(items, _ROUND_AND_NUMBER.match) > 0.6
        for at, (number, whole) in enumerate(block):
            margin = raw[number - 1].partition(whole[0])[0] + whole[0]
            whole = _BOLD_OPTION.sub(r"\2\1", _SPOILER.sub("", whole).strip())
            bare = (_ROUND_AND_NUMBER if is_by_round else _BARE_NUMBER).match(whole)
            if bare and int(bare[1]) in (1, last + 1) and (is_list or is_asked(whole)):
                whole = f"{bare[1]}. {whole[bare.end() :]}"
            elif whole.startswith("A:") and "".join(raw[number : number + 1]).lstrip()[:2] == "B:":
                whole = f"A){whole[2:]}"
            for part in _parts(whole):
                line = _Line(number, *_read(part), not at and whole.startswith(part), margin)
                last = line.ordinal or last
                if line.text or line.field:
                    yield line


def _parts(line: str) -> list[str]:
    """Several lines in one: "a) Owl b) Cow", or "Answers: 1. Owl 2. Cow"."""
    options = _NEXT_OPTION.split(line) if _OPTION.fullmatch(line) else []
    letters = "".join(option.lstrip("*✓(")[:1] for option in options).lower()
    if len(options) > 1 and "abcdefgh".startswith(letters):
        return options
    parts = _NEXT_NUMBER.split(line)
    numbers = [int(match[1]) for part in parts if (match := NUMBER.match(part))]
    is_run = len(numbers) > 1 and all(b == a + 1 for a, b in pairwise(numbers))
    return parts if is_run and not is_asked(line) else [line]


def _read(line: str) -> tuple[str, str]:
    """Its text and field."""
    if (counter := _COUNTER.fullmatch(line)) and field_named(counter[1], False) == "question":
        return f"{counter[2]}. ", "question"
    if hashes := _COMMENT.match(line):
        line = line[hashes.end() :]
        if hashes[0] == "//" or not (is_asked(line) or NUMBER.match(line)):
            is_title = headings.could_be_heading(line) or headings.is_heading(line)
            return (line, "heading") if is_title and hashes[0] != "//" else ("", "")
    bullet = _BULLET.match(line)
    line = line[bullet.end() :] if bullet else line
    plain = _BOLD_START.sub(r"\1\2", _ASIDE.sub(r"\1\2", line) if ":" in line else line)
    match = _LABEL.fullmatch(plain) or _SHORT_LABEL.fullmatch(plain)
    label, ordinal, rest = match.groups() if match else ("", "", "")
    field = "answer" if label in ("A", "a", "R") else field_named(label, of_cards=False)
    is_labelled = field in ("question", "category") or (field == "answer" and rest)
    if headings.is_heading(plain) and not bullet and (not is_labelled or headings.is_round(rest)):
        return plain, "heading"
    if _OPTION.fullmatch(line) and not line.startswith("A:"):
        return line, "option"
    if label.lower() in _UNREAD.split():
        return rest, "unread"
    if ordinal and field in ("question", "answer"):
        return f"{ordinal}. {rest}", "question" if field == "question" else "numbered answer"
    if field in ("question", "answer", "also", "notes", "category"):
        return rest, field
    is_question = is_asked(plain) or NUMBER.match(plain)  # a bold option is the right one
    return plain if is_question else line, "item" if bullet else ""


def _with_options(lines: list[_Line]) -> list[_Line]:
    """Lines that count from 1 down to an "Answer:" are no questions."""
    for end, line in enumerate(lines):
        count = lines[end - 1].ordinal if line.field == "answer" else 0
        run = lines[max(0, end - count) : end] if 1 < count < 9 else []
        if run and [one.ordinal for one in run if not one.asks] == [*range(1, count + 1)]:
            lines[end - count : end] = [one._replace(field="option") for one in run]
    return lines


def _blocks(text: str) -> Iterator[list[_Line]]:
    """A block for each question, heading, or answer in a list of answers."""
    block: list[_Line] = []
    is_answered, in_list = True, False
    for read, after in pairwise([*_with_options(list(_lines(text))), _Line(0, "", "heading")]):
        line = _in_context(read, after, block, is_answered and not in_list)
        if line.field == "numbered answer":
            if not in_list:
                yield from filter(None, (block, [_Line(line.number, "Answers", "heading")]))
            block, in_list, line = block if in_list else [], True, line._replace(field="")
        if line.field == "heading":
            in_list = in_list or headings.answers_for(line.text) is not None
        in_list = in_list and not (line.asks or (line.field == "option" and not line.is_apart))
        is_wrapped = not (line.field or line.ordinal or line.is_apart or after.ordinal == 1)
        if in_list and is_wrapped and block and block[0].ordinal and len(block[0].text) < 2000:
            block[0] = block[0]._replace(text=f"{block[0].text} {line.text}")
            continue
        if block and (in_list or _starts_another(line, after, block[-_LONGEST:], is_answered)):
            yield block
            is_question = block[0].asks or block[0].ordinal
            is_answered, block = len(block) > 1 or (is_answered and not is_question), []
        block.append(line)
    if block:
        yield block


def _in_context(line: _Line, after: _Line, block: list[_Line], is_answered: bool) -> _Line:
    """What some lines are depends on those around them."""
    is_above_list = after.ordinal == 1 and not after.is_apart
    is_due = is_answered and len(block) == 1 and block[0].asks and not line.is_apart
    match line.field:
        case "category" if (line.is_apart or is_above_list) and after.field in ("", "item"):
            return line._replace(text=f"Category: {line.text}", field="heading")
        case "answer" if not line.text and after.ordinal == 1 and not is_answered:
            return line._replace(text="Answers", field="heading")
        case "" if after.ordinal == 1 and not is_answered and _announces_answers(line, after):
            return line._replace(text="Answers", field="heading")
        case "numbered answer" if is_answered and block and block[0].ordinal in (0, line.ordinal):
            return line._replace(text=line.text.partition(" ")[2], field="answer")
        case "heading" if is_due and after.ordinal != 1 and after.field != "heading":
            return line._replace(field="")  # "The first round" may be an answer
    return line


def _announces_answers(line: _Line, after: _Line) -> bool:
    return not (line.ordinal or after.asks) and headings.speaks_of_answers(line.text)


def _starts_another(line: _Line, after: _Line, block: list[_Line], is_answered: bool) -> bool:
    """`is_answered`: whether the question before had its answer below it."""
    first, fields = block[0], {earlier.field for earlier in block} - {"category", "unread"}
    is_open = len(block) == 1 and bool(first.asks or first.ordinal)
    is_title = not (first.asks or first.ordinal) and headings.could_be_heading(first.text)
    if "heading" in (line.field, first.field):
        return True
    if not fields or (block[-1].field and not NUMBER.sub("", block[-1].text) and not line.field):
        return False
    if line.field in ("category", "unread"):
        return line.is_apart or (after.field == "question" and not after.is_apart)
    if line.field not in ("", "item"):
        return line.field == "question"
    if line.ordinal:
        is_option = line.ordinal == 1 + sum(bool(earlier.ordinal) for earlier in block[1:])
        is_apart = line.is_apart and bool(first.ordinal)
        return not is_option or line.asks or is_title or is_apart or "answer" in fields
    if line.field == "item":
        return line.margin == first.margin and (line.asks or block[-1].margin != line.margin)
    if line.asks:  # or it ends a question of several lines
        is_begun = "question" in fields or (
            len(block) == 1 and not first.asks and (not is_title or first.text[-1] == ":")
        )
        return line.is_apart or not is_begun
    is_heading = headings.could_be_heading(line.text) and after.ordinal == 1
    if is_open:
        return (is_heading and not is_answered) or (
            line.is_apart and not after.is_apart and not after.asks
        )
    is_next = after.field in ("answer", "option") and "question" not in fields
    return line.is_apart or ("answer" in fields and (is_heading or is_next))


def _record(block: list[_Line]) -> Record:
    first = block[0]
    if first.field == "heading":
        return Record(first.number, heading=first.text)
    parts, current = defaultdict[str, list[str]](list), "question"
    is_lettered = sum(line.field == "option" for line in block) > 1
    for line in block:
        field, text = line.field, line.text
        if field == "option" and not is_lettered:  # a lone "A." is the answer
            field, text = ("answer", text[2:]) if text[0] in "Aa" and line != first else ("", text)
        elif field == "item" or (line.ordinal and not field):
            field = "option" if parts["question"] and current in ("question", "option") else ""
        parts[current := field or current].append(text)
    asked, answers, options = parts["question"], parts["answer"], parts["option"]
    is_question = (
        first.field
        or first.ordinal
        or any(t.endswith((".", "?")) for t in asked[:1])
        or any(map(is_asked, asked))
    )
    if is_question and not answers and not options:
        end = next(
            (at + 1 for at, text in enumerate(asked) if is_asked(text)),
            1 + first.text.endswith(" "),
        )
        asked, options = asked[:end], asked[end:]
    if not answers and len(options) == 1:
        answers, options = (
            [_ASIDE.sub(r"\1\2", options[0]).removeprefix("1. " * bool(first.ordinal))],
            [],
        )
    answer, also = with_essence("\n".join(answers).strip())
    texts = {name: "\n".join(parts[name]) for name in ("notes", "category")}
    record = Record(first.number, question="\n".join(asked), answer=answer, **texts)
    record.options, record.also = options, also + parts["also"]
    if options and NUMBER.match(options[0]):
        record["numbered"] = "yes"
    return record
