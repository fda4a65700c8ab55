"""A quiz as people type it: each question, and below it its options or its answer, if any."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from p2pblank.library.formats import headings
from p2pblank.library.formats.headings import NUMBER
from p2pblank.library.formats.names import field_named
from p2pblank.library.formats.reading import Record, is_asked, share
from p2pblank.library.formats.text.lines import Line, blocks_of
from p2pblank.library.formats.text.quiz_lines import with_essence

_LABEL = re.compile(
    r"[*_]*([^\W\d][\w ]{0,24}?)(?: ?(\d{1,5}))?[*_]*\s?[:：][*_]*\s*(.*)"
    r"|([QA]|Ans)(\d{0,5})[.)]\s+(.*)"
)
_OPTION = re.compile(r"[*✓]?\s?\(?[A-Ha-h][).:]\s+\S.*")
_NEXT_OPTION = re.compile(r"(?<=\S)\s+(?=[*✓]?\(?[B-Hb-h][).]\s)")
_NEXT_NUMBER = re.compile(r"(?<=\S)[,;]?\s+(?=\d{1,3}[.)]\s)")
_BARE_NUMBER = re.compile(r"(\d{1,3})(?:\s+|[.)](?=[^\W\d]))(?=[^\s\d-])")
_BOLD_START = re.compile(r"\A(\d+[.)] )?\*\*([^*]+)\*\*")
_BULLET = re.compile(r"(?:[-•+*◦–]\s+(?:\[ \] )?|(?:>!?|→|[-=]>)\s*)(?=\S)")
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
    is_apart: bool
    """Whether it stands below an empty line."""

    @property
    def ordinal(self) -> int:
        return int(match[1]) if (match := NUMBER.match(self.text)) else 0

    @property
    def asks(self) -> bool:
        return self.field == "question" or (is_asked(self.text) and self.field in ("", "item"))


def has_answer_lines(start: str) -> bool:
    """Whether answers have a label, or a heading of their own."""
    lines = list(_lines(start))
    if any(line.field == "heading" and headings.answers_for(line.text) == "" for line in lines[2:]):
        return share(lines, lambda line: re.search(r"\S[,;|\t](?! )", line.text)) < 0.6
    if not any(line.field == "question" or line.asks or line.ordinal for line in lines):
        return len(re.findall(r"(?im)^answer:", start)) > 0.08 * len(lines)  # "a:" may be YAML's
    return share(lines, lambda line: line.field == "answer") > 0.08


def has_question_blocks(start: str) -> bool:
    """Whether most questions have something below them, and no answer on their own line."""
    blocks = [block for block in _blocks(start) if block[0].field != "heading"]
    return share(blocks, lambda b: b[1:] and (b[0].text.endswith("?") or b[0].ordinal)) > 0.5


def block_records(text: str) -> Iterator[Record]:
    """Also reads MoxQuizz and Moodle's Aiken."""
    return map(_record, _blocks(text))


def _lines(text: str) -> Iterator[_Line]:
    last = 0
    for block in blocks_of(text):
        for at, (number, whole) in enumerate(block):
            whole = _SPOILER.sub("", whole).strip()
            bare = _BARE_NUMBER.match(whole)
            if bare and int(bare[1]) in (1, last + 1) and (is_asked(whole) or _is_list(block)):
                whole = f"{bare[1]}. {whole[bare.end() :]}"
            for part in _parts(whole):
                line = _Line(number, *_read(part), is_apart=not at and whole.startswith(part))
                last = line.ordinal or last
                if line.text or line.field:
                    yield line


def _is_list(block: list[Line]) -> bool:
    return len(block) > 1 and share(block[:10], lambda line: _BARE_NUMBER.match(line[1])) > 0.6


def _parts(line: str) -> list[str]:
    """ "a) Owl b) Cow" and "Answers: 1. Owl 2. Cow" are several lines in one."""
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
    if hashes := re.match(r"#+(?:\s+|$)|//", line):
        line = line[hashes.end() :]
        if not (is_asked(line) or NUMBER.match(line)) or hashes[0] == "//":
            return (
                (line, "heading")
                if headings.could_be_heading(line) or headings.is_heading(line)
                else ("", "")
            )
    bullet = _BULLET.match(line)
    line = line[bullet.end() :] if bullet else line
    plain = _BOLD_START.sub(r"\1\2", line)
    match = _LABEL.fullmatch(plain)
    label, count, rest = (
        (match.group(1, 2, 3) if match[1] else match.group(4, 5, 6)) if match else ("", "", "")
    )
    field = "answer" if label in ("A", "a", "R") else field_named(label, of_cards=False)
    if (
        headings.is_heading(plain)
        and not bullet
        and field not in ("category", "question")
        and not (field == "answer" and rest and not headings.is_round(rest))
    ):
        return plain, "heading"
    if _OPTION.fullmatch(line) and not (label == "A" and line[1] == ":"):
        return line, "option"
    if label.lower() in _UNREAD.split():
        return rest, "unread"
    if field in ("question", "answer", "also", "notes", "category"):
        return f"{count}. {rest}" if count and field == "question" else rest, field
    return plain if is_asked(plain) or NUMBER.match(
        plain
    ) else line, "item" if bullet else ""  # a bold option is the right one


def _blocks(text: str) -> Iterator[list[_Line]]:
    """A block for each question, heading, or answer in a list of answers."""
    block: list[_Line] = []
    is_answered, in_list = True, False
    for line, after in pairwise([*_lines(text), _Line(0, "", "heading", True)]):
        if line.field == "heading":
            in_list = in_list or headings.answers_for(line.text) is not None
        in_list = in_list and not line.asks
        if block and (in_list or _starts_another(line, after, block[-_LONGEST:], is_answered)):
            yield block
            is_answered = len(block) > 1 or (
                is_answered and not (block[0].asks or block[0].ordinal)
            )
            block = []
        block.append(line)
    if block:
        yield block


def _starts_another(line: _Line, after: _Line, block: list[_Line], is_answered: bool) -> bool:
    """`is_answered`: whether the question before had its answer below it."""
    first, fields = block[0], {earlier.field for earlier in block}
    if "heading" in (line.field, first.field):
        return True
    if line.field in ("question", "category"):
        is_later = line.field == "category" and not line.is_apart and after.field != "question"
        return not is_later and fields - {"category", "unread"} != set()
    if line.field not in ("", "item") or fields <= {"category", "unread"}:
        return line.field == "unread" and line.is_apart and "answer" in fields
    if line.ordinal:
        is_option = line.ordinal == 1 + sum(bool(earlier.ordinal) for earlier in block[1:])
        is_title = not (first.asks or first.ordinal) and headings.could_be_heading(first.text)
        is_apart = line.is_apart and first.ordinal
        return not is_option or line.asks or is_title or bool(is_apart) or "answer" in fields
    if line.asks and not (line.field == "item" and first.field != "item"):
        is_rest = len(block) == 1 and not (
            first.asks or line.is_apart or headings.could_be_heading(first.text)
        )
        return not is_rest and (line.is_apart or "question" not in fields)
    if line.field == "item":
        return first.field == "item" and line.asks
    if len(block) == 1 and (first.asks or first.ordinal):
        is_title = headings.could_be_heading(line.text) and (
            after.ordinal == 1 or (line.is_apart and after.asks)
        )
        return (is_title and not is_answered) or (
            line.is_apart and not (after.is_apart or after.asks)
        )
    if block[-1].field == "answer" and not block[-1].text:
        return False
    return (
        line.is_apart
        or (after.ordinal == 1 and after.asks and "answer" in fields)
        or (
            block[-1].field == "answer"
            and "question" not in fields
            and after.field in ("answer", "option")
        )
    )


def _record(block: list[_Line]) -> Record:
    first = block[0]
    if first.field == "heading":
        return Record(first.number, heading=first.text)
    parts: dict[str, list[str]] = {"question": [], "answer": [], "also": [], "option": []}
    current = "question"
    is_lettered = sum(line.field == "option" for line in block) > 1
    for line in block:
        field, text = line.field, line.text
        if field == "option" and not is_lettered:  # a lone "A." is the answer
            field, text = ("answer", text[2:]) if text[0] in "Aa" and line != first else ("", text)
        elif field == "answer" and is_lettered and not parts["option"] and line != block[-1]:
            field, text = "option", f"A: {text}"
        elif (
            line != first
            and current in ("question", "option")
            and (field == "item" or (line.ordinal and field != "question"))
        ):
            field = "option"
        current = current if field in ("", "item") else field
        parts.setdefault(current, []).append(text)
    asked, answers, options = parts["question"], parts["answer"], parts["option"]
    if not answers and not options:
        end = next((at + 1 for at, text in enumerate(asked) if is_asked(text)), 1)
        asked, options = asked[:end], asked[end:]
    if not answers and len(options) == 1:
        answers, options = [re.sub(r"\A\(([^()]*)\)\Z|\A\*([^*]+)\*\Z", r"\1\2", options[0])], []
    answer, also = with_essence("\n".join(answers).strip())
    texts = {name: "\n".join(parts.get(name, ())) for name in ("notes", "category")}
    record = Record(first.number, question="\n".join(asked), answer=answer, **texts)
    record["first"] = (
        "1" if options and options[0].startswith(("1.", "1)", "(1)")) and answer.isdigit() else ""
    )
    record.options, record.also = options, also + parts["also"]
    return record
