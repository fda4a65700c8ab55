"""Makes questions for a game that has no options out of quizzes that have them."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from p2pblank.errors import Problem
from p2pblank.games.questions.question import MAX_ALSO, MAX_QUESTION, Question
from p2pblank.library.formats.checking import check_for_errors, new_question, tidy
from p2pblank.library.formats.escapes import decoder_for, unbolded
from p2pblank.library.formats.reading import Reading, quoted
from p2pblank.library.formats.text.lines import without_numbering
from p2pblank.text import counted

MAX_OPTIONS = 26

_NUMBERED = re.compile(r"Q?(\d{1,5})[.):]\s+(?=\S)")
_LETTERS = "abcdefgh"
_OTHER_LETTERS = str.maketrans("абвгアイウエ", "abcdabcd")
_KEY = re.compile(
    r"(?:(?:option|choice|answer|opt|ans|opcion|opción|antwort)[ _]?)?"
    r"[(\[]?([a-h]|\d)(?:\.0)?[).\]:]?"
)
_LETTER_KEYS = re.compile(r"[A-Ha-h](?: ?(?:[,;|&/]|and) ?[A-Ha-h]){1,7}|[A-H]{2,8}")
_NUMBER_KEYS = re.compile(r"\d(?:[,;] ?\d){1,7}")
_LABELLED = re.compile(r"\(?([A-Ha-h1-8])[).:]\s+(.+)", re.DOTALL)
_MARKED = re.compile(
    r"(?:\*\*(.+)\*\*|(?:[*✓✔✅]|\[[xX]\])\s*(.+)|(.+?)\s?(?:[*✓✔✅]|[(\[](?i:correct|right|x)[)\]]))",
    re.DOTALL,
)
_NEEDS_OPTIONS = re.compile(
    r"\b(?:of|among|from) (?:these|those|the (?:following|below|above|listed|options|choices))\b"
    r"|\b(?:which|what) (?:one|is not|isn't|statement|following|does not|doesn't)\b"
    r"|\bthe following\b[^:\n]*$|\bodd one\b|\bexcept\W*$|(?-i:\b(?:NOT|EXCEPT)\b)"
    r"|\bwelche[rs]? d(?:ies)?er\b|\b(?:cuál|qual) d(?:e (?:est|l)[oa]s|[oa]s seguintes)\b"
    r"|\b(?:le|la)quel(?:le)? de ces\b|\bparmi\b|以下|下列|次のうち",
    re.IGNORECASE,
)
_ABOUT_OPTIONS = re.compile(r"\b(?:all|none|both|neither) of (?:the above|these|them)\b", re.I)


class UnclearNumbers(Problem):
    def __init__(self) -> None:
        super().__init__(
            "The answers are numbers of options, but do not show if the first option is 0 or 1.",
            "Name the answers' column with --column from0=COLUMN or --column from1=COLUMN.",
        )


@dataclass
class Entry:
    """One question as a file has it."""

    line: int
    question: str
    answer: str = ""
    """Its text, or the letter or number of an option. Empty where an option is marked."""
    options: list[str] = field(default_factory=list)
    """With or without the right one."""
    also: list[str] = field(default_factory=list)
    exact: bool = False
    flaw: str = ""
    by_mark: bool = False
    """Whether the answer came from a marked option, and so cannot be a letter or number."""


def add_questions(
    entries: list[Entry],
    reading: Reading[Question],
    keys: bool = True,
    escaped: bool = True,
    counts_from: int | None = None,
) -> None:
    """`keys`: an answer may name an option, by letter or by a number that `counts_from` 0 or 1.

    `escaped`: the text may hold entities, percent signs or base64 in place of its characters.
    """
    decode = decoder_for([entry.question for entry in entries]) if escaped else None
    for entry in entries:
        try:
            _clean(entry, decode(entry.question) if decode else str)
        except Problem as problem:
            entry.flaw = entry.flaw or problem.cause
    asked_alone = without_numbering([entry.question for entry in entries], _NUMBERED)
    for entry, question in zip(entries, asked_alone, strict=True):
        entry.question = question
    answer_of = _key_reader(entries, counts_from) if keys else _as_written
    reworded = 0
    for entry in entries:
        with reading.record(entry.line):
            if entry.flaw:
                raise Problem(entry.flaw)
            answer = answer_of(entry)
            check_for_errors(entry.question, answer)
            asked = _standing_alone(entry, answer)
            also = [other for other in dict.fromkeys(entry.also) if other and other != answer]
            reading.items.append(new_question(asked, answer, also[:MAX_ALSO], entry.exact))
            reworded += asked != entry.question
    if reworded:
        reading.warnings.append(
            f'Options, or "True or false?", were added to {counted(reworded, "question")}'
            " that would make no sense alone."
        )


def key_of(answer: str) -> str:
    """The letter or digit in "B", "(b)" or "Option 2". Empty for any other answer."""
    plain = unicodedata.normalize("NFKC", answer[:30]).lower().translate(_OTHER_LETTERS)
    return match[1] if (match := _KEY.fullmatch(plain.strip())) else ""


def marked(options: Sequence[str]) -> list[int]:
    return [n for n, option in enumerate(options) if _MARKED.fullmatch(option.strip())]


def _clean(entry: Entry, decode: Callable[[str], str]) -> None:
    entry.question, entry.answer = tidy(decode(entry.question)), tidy(decode(entry.answer))
    entry.question, entry.answer = unbolded(entry.question), unbolded(entry.answer)
    entry.also = [tidy(decode(other)) for other in entry.also]
    options = [tidy(decode(option)) for option in entry.options[:MAX_OPTIONS]]
    while options and not options[-1]:
        options.pop()
    if not entry.answer and len(right := marked(options)) == 1:
        match = _MARKED.fullmatch(options[right[0]])
        assert match
        options[right[0]] = next(filter(None, match.groups()))
        entry.options = _unlabelled(options)
        entry.answer, entry.by_mark = entry.options[right[0]], True
        return
    entry.options = _unlabelled(options)
    if entry.options != options and entry.answer in options:
        entry.answer = entry.options[options.index(entry.answer)]


def _unlabelled(options: list[str]) -> list[str]:
    """Without the "A)", "B)" that they all begin with."""
    matches = [match for option in options if (match := _LABELLED.fullmatch(option))]
    labels = "".join(match[1].lower() for match in matches)
    if len(matches) == len(options) > 1 and labels in (
        _LETTERS[: len(labels)],
        "12345678"[: len(labels)],
    ):
        return [match[2] for match in matches]
    return options


def _as_written(entry: Entry) -> str:
    return entry.answer


def _is_option(entry: Entry) -> bool:
    return entry.answer.casefold() in map(str.casefold, entry.options)


def _key_reader(entries: list[Entry], counts_from: int | None) -> Callable[[Entry], str]:
    """Whether "2" or "C" is an answer or names one is a habit of the whole file."""
    choices = [e for e in entries if len(e.options) > 1 and e.answer and not e.by_mark]
    keyed = [(key, e) for e in choices if (key := key_of(e.answer))]
    spelt_out = sum(map(_is_option, choices))
    numbers = [(int(key), len(e.options)) for key, e in keyed if key.isdigit()]
    numbers = [(number, count) for number, count in numbers if number <= count]
    several = sum(bool(_NUMBER_KEYS.fullmatch(e.answer)) for e in choices)
    by_number = len(numbers) > max(0.7 * (len(choices) - several), spelt_out)
    by_letter = sum(key.isalpha() for key, _ in keyed) > max(0.5 * len(choices), spelt_out - 1)
    if counts_from is not None:
        by_number, first = True, counts_from
    else:
        first = _first_number(numbers) if by_number else 1

    def answer_of(entry: Entry) -> str:
        if not entry.answer and entry.options:
            raise Problem("It does not say which option is right.")
        if len(entry.options) < 2 or entry.by_mark:
            if by_letter and not entry.options and key_of(entry.answer).isalpha():
                raise Problem(f"Its answer is option {entry.answer}, but it has no options.")
            return entry.answer
        key = key_of(entry.answer)
        if key.isdigit() and by_number:
            return _option(entry, int(key) - first)
        stray = not _is_option(entry) and spelt_out > len(choices) / 5
        if key.isalpha() and (by_letter or stray):
            return _option(entry, _LETTERS.index(key))
        if (by_letter or stray) and not _is_option(entry) and _LETTER_KEYS.fullmatch(entry.answer):
            letters = re.findall("[a-h]", entry.answer.replace("and", "").lower())
            return ", ".join(_option(entry, _LETTERS.index(letter)) for letter in letters)
        if by_number and _NUMBER_KEYS.fullmatch(entry.answer):
            digits = re.findall(r"\d", entry.answer)
            return ", ".join(_option(entry, int(digit) - first) for digit in digits)
        if (match := _LABELLED.fullmatch(entry.answer)) and match[2] in entry.options:
            return match[2]
        if (by_letter or by_number) and not _is_option(entry):
            raise Problem(f"Its answer, {quoted(entry.answer)}, names none of its options.")
        return entry.answer

    return answer_of


def _first_number(numbers: list[tuple[int, int]]) -> int:
    zeros = sum(number == 0 for number, _ in numbers)
    lasts = sum(number == count for number, count in numbers)
    if max(zeros, lasts) <= 10 * min(zeros, lasts):
        raise UnclearNumbers
    return int(lasts > zeros)


def _option(entry: Entry, index: int) -> str:
    if not 0 <= index < len(entry.options) or not entry.options[index]:
        raise Problem(f"Its answer is option {entry.answer}, which it does not have.")
    return entry.options[index]


def _standing_alone(entry: Entry, answer: str) -> str:
    question = entry.question
    options = {option.casefold(): option for option in [*entry.options, answer] if option}
    if len(options) < 2 or not question:
        return question
    if options.keys() == {"true", "false"}:
        is_said = "true" in question.lower() and "false" in question.lower()
        ending = (
            "" if is_said else " True or false?" if question[-1] in '.?!"' else ". True or false?"
        )
    elif _NEEDS_OPTIONS.search(question[:MAX_QUESTION]) or _ABOUT_OPTIONS.search(answer):
        # Sorted, because many files put the right one first.
        ordered = sorted(options, key=lambda key: (bool(_ABOUT_OPTIONS.search(key)), key))
        ending = f" ({' / '.join(options[key] for key in ordered)})"
    else:
        ending = ""
    return question + ending
