"""Makes questions for a game that has no options out of quizzes that have them."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from p2pblank.errors import Problem
from p2pblank.games.questions.question import MAX_ALSO, MAX_NOTES, MAX_QUESTION, MAX_SET, Question
from p2pblank.library.formats.checking import check_for_errors, checked
from p2pblank.library.formats.cleaning import decoder_for, tidy, unwrapped
from p2pblank.library.formats.headings import set_name
from p2pblank.library.formats.mapper.rounds import put_together
from p2pblank.library.formats.names import is_yes
from p2pblank.library.formats.reading import (
    Reading,
    Record,
    UnclearColumns,
    is_asked,
    quoted,
    share,
)
from p2pblank.text import counted, one_line

MAX_OPTIONS = 26

_TEXTS = ("question", "answer", "round", "category", "notes")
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
    r"\*\*(.+)\*\*|__(.+)__|(?:[*✓✔✅]|\[[xX]\])\s*(.+)"
    r"|(.+?)\s?(?:[*✓✔✅]|[(\[](?i:correct|right|x)[)\]])",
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


def add_questions(records: list[Record], reading: Reading[Question]) -> None:
    """An "answer" is its text, or the letter or number of an option. With none, one is marked."""
    records = put_together(records, reading.warnings)
    if not any(record["answer"] or record.options or record.flaw for record in records):
        raise Problem(
            "No questions with answers were found in the file.",
            "If each line holds both, say what stands between them with --separator.",
        )
    decode = decoder_for([record["question"] for record in records])
    for record in records:
        try:
            _clean(record, str if record["plain"] else decode(record["question"]))
        except Problem as problem:
            record.flaw = record.flaw or problem.cause
    if not reading.mapping and share(records, _is_turned) > 0.7:
        reading.warnings.append("Each answer was taken to stand before its question.")
        for record in records:
            record.update(question=record["answer"], answer=record["question"])
    answer_of, reworded = _key_reader(records, reading), 0
    for record in records:
        with reading.record(record):
            if record.flaw:
                raise Problem(record.flaw)
            answer = answer_of(record)
            check_for_errors(record["question"], answer)
            asked = _standing_alone(record, answer)
            also = [other for other in dict.fromkeys(record.also) if other and other != answer]
            fields = {"question": asked, "answer": answer, "also": also[:MAX_ALSO]}
            exact = {"exact": is_yes(record["exact"])}
            reading.items.append(checked(Question, fields | exact | _filing(record)))
            reworded += asked != record["question"]
    if reworded:
        reading.warnings.append(
            f'Options, or "True or false?", were added to {counted(reworded, "question")}'
            " that would make no sense alone."
        )


def _is_turned(record: Record) -> bool:
    question, answer = record["question"], record["answer"]
    return is_asked(answer) and not is_asked(question) and len(answer) > len(question)


def _filing(record: Record) -> dict[str, str]:
    """The round is the set. A category beside it is kept as a note."""
    name, category = set_name(record["round"]) or record["category"], record["category"]
    notes = f"Category: {category}\n" * (category not in ("", name)) + record["notes"]
    return {"set": one_line(name)[:MAX_SET], "notes": notes.strip()[:MAX_NOTES]}


def key_of(answer: str) -> str:
    """The letter or digit in "B", "(b)" or "Option 2". Empty for any other answer."""
    plain = unicodedata.normalize("NFKC", answer[:30]).lower().translate(_OTHER_LETTERS)
    return match[1] if (match := _KEY.fullmatch(plain.strip())) else ""


def marked(options: Sequence[str]) -> list[int]:
    return [n for n, option in enumerate(options) if _MARKED.fullmatch(option.strip())]


def _clean(record: Record, decode: Callable[[str], str]) -> None:
    record.update({name: unwrapped(tidy(decode(record[name]))) for name in _TEXTS if record[name]})
    record.also = [tidy(decode(other)) for other in record.also]
    options = [tidy(decode(option)) for option in record.options[:MAX_OPTIONS]]
    while options and not options[-1]:
        options.pop()
    plain = _unlabelled(options)
    if len(right := marked(plain)) == 1 and not record["answer"]:
        plain[right[0]] = "".join(filter(None, _MARKED.findall(plain[right[0]])[0]))
        plain = _unlabelled(plain)
        record.update(answer=plain[right[0]], spelt="yes")
    elif record["answer"] in options:
        record["answer"] = plain[options.index(record["answer"])]
    record.options = [unwrapped(option) for option in plain]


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


def _is_option(record: Record) -> bool:
    return record["answer"].casefold() in map(str.casefold, record.options)


def _key_reader(records: list[Record], reading: Reading[Question]) -> Callable[[Record], str]:
    """Whether "2" or "C" is an answer or names one is a habit of the whole file."""
    choices = [r for r in records if len(r.options) > 1 and r["answer"] and not r["spelt"]]
    keyed = [(key, r) for r in choices if (key := key_of(r["answer"]))]
    spelt_out = sum(map(_is_option, choices))
    numbers = [(int(key), len(r.options)) for key, r in keyed if key.isdigit()]
    numbers = [(number, count) for number, count in numbers if number <= count]
    several = sum(bool(_NUMBER_KEYS.fullmatch(r["answer"])) for r in choices)
    by_number = len(numbers) > max(0.7 * (len(choices) - several), spelt_out)
    by_letter = sum(key.isalpha() for key, _ in keyed) > max(0.5 * len(choices), spelt_out - 1)
    stated = next((int(r["first"]) for r in choices if r["first"]), None)
    by_number = by_number or (stated is not None)
    first = (
        (_first_number(numbers, choices, reading) if by_number else 1) if stated is None else stated
    )

    def answer_of(record: Record) -> str:
        if not record["answer"] and record.options:
            raise Problem("It does not say which option is right.")
        if len(record.options) < 2 or record["spelt"]:
            if by_letter and not record.options and key_of(record["answer"]).isalpha():
                raise Problem(f"Its answer is option {record['answer']}, but it has no options.")
            return record["answer"]
        key = key_of(record["answer"])
        if key.isdigit() and (by_number or (record["numbered"] and not _is_option(record))):
            return _option(record, int(key) - first)
        stray = not _is_option(record) and spelt_out > len(choices) / 5
        if key.isalpha() and (by_letter or stray):
            return _option(record, _LETTERS.index(key))
        if (
            (by_letter or stray)
            and not _is_option(record)
            and _LETTER_KEYS.fullmatch(record["answer"])
        ):
            letters = re.findall("[a-h]", record["answer"].replace("and", "").lower())
            return ", ".join(_option(record, _LETTERS.index(letter)) for letter in letters)
        if by_number and _NUMBER_KEYS.fullmatch(record["answer"]):
            digits = re.findall(r"\d", record["answer"])
            return ", ".join(_option(record, int(digit) - first) for digit in digits)
        if (match := _LABELLED.fullmatch(record["answer"])) and match[2] in record.options:
            return match[2]
        if (by_letter or by_number) and not _is_option(record):
            raise Problem(f"Its answer, {quoted(record['answer'])}, names none of its options.")
        return record["answer"]

    return answer_of


def _first_number(
    numbers: list[tuple[int, int]], choices: list[Record], reading: Reading[Question]
) -> int:
    if any(record["numbered"] for record in choices):
        return 1
    zeros = sum(number == 0 for number, _ in numbers)
    lasts = sum(number == count for number, count in numbers)
    if max(zeros, lasts) > 10 * min(zeros, lasts):
        return int(lasts > zeros)
    if choices[0]["index"]:
        return 0
    raise UnclearColumns(
        "The answers are numbers of options, but do not show if the first option is 0 or 1.",
        "Name the answers' column with --column from0=COLUMN or --column from1=COLUMN.",
        reading,
    )


def _option(record: Record, index: int) -> str:
    if not 0 <= index < len(record.options) or not record.options[index]:
        raise Problem(f"Its answer is option {record['answer']}, which it does not have.")
    return record.options[index]


def _standing_alone(record: Record, answer: str) -> str:
    question = record["question"]
    options = {option.casefold(): option for option in [*record.options, answer] if option}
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
