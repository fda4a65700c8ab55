"""Anki's "Notes in Plain Text": a table under `#key:value` lines, with HTML and cloze deletions."""

import re
from collections.abc import Iterator
from typing import Any

from p2pblank.games.questions.question import MAX_QUESTION
from p2pblank.library.formats.cleaning import without_html
from p2pblank.library.formats.names import names_questions, question_columns
from p2pblank.library.formats.reading import (
    QUESTION_FIELDS,
    Reading,
    ReadOptions,
    Record,
    check_count,
    is_asked,
    is_label,
)
from p2pblank.library.formats.tables.delimited import read_rows, separator_named
from p2pblank.library.formats.tables.table import FileTable, is_running_number

_SETTING = re.compile(
    r'^"?#\s?(separator|html|columns|tags|deck|notetype|[a-z]+ column)\s?:(.*)', re.I | re.M
)
_CLOZE = re.compile(r"\{\{c(\d{1,3})::((?:(?!\{\{c\d|\}\}).)*+)\}\}", re.DOTALL)
_HTML = re.compile(r"<(?:br|div|/b|/i|/u|/span|img)\b|&nbsp;|\[sound:")
_SEPARATORS = {"colon": ":"}
_TOP_LINES = 15
_GAP = "_____"


def has_settings(start: str) -> bool:
    return bool(_SETTING.search(start[: _end_of_top(start)]))


def is_anki(start: str) -> bool:
    """Older versions write no settings, but tabs and HTML."""
    if has_settings(start):
        return True
    first = start.lstrip().partition("\n")[0].split("\t")
    if _CLOZE.search(start):
        return True
    return len(first) > 1 and not names_questions(first) and bool(_HTML.search(start))


def anki_records(text: str, options: ReadOptions, reading: Reading[Any]) -> list[Record]:
    found = list(_SETTING.finditer(text[: _end_of_top(text)]))
    settings = {match[1].lower(): _value(match[2]) for match in found}
    end = found[-1].end() if found else 0
    body = "\n" * text.count("\n", 0, end) + text[end:]
    named = settings.get("separator", "").lower()
    declared = separator_named(_SEPARATORS.get(named, named)) if named else ""
    # A spreadsheet may have saved it with another separator since.
    rows, separator = read_rows(body, options.separator or (declared if declared in body else None))
    rows = [row for row in rows if not (row.width == 1 and row.cells[0].startswith("#"))]
    table = FileTable(settings["columns"].split(separator) if "columns" in settings else [], rows)
    if rows and (options.header or (options.header is None and names_questions(rows[0].cells))):
        table = FileTable(rows[0].cells, rows[1:])
    _map_fields(table, settings, options)
    is_html = settings.get("html", "").lower() == "true" or (
        "html" not in settings and bool(_HTML.search(text))
    )
    records: list[Record] = []
    for note in table.records():
        records += _of_note(note, is_html)
        check_count(len(records))
    table.show_in(reading)
    return records


def _end_of_top(text: str) -> int:
    return sum(len(line) + 1 for line in text.split("\n", _TOP_LINES)[:_TOP_LINES])


def _value(setting: str) -> str:
    """Without the empty cells that a spreadsheet pads a line with."""
    return setting.strip(' \t",;') or setting[:1]


def _map_fields(table: FileTable, settings: dict[str, str], options: ReadOptions) -> None:
    about = {value: key for key, value in settings.items() if key.endswith(" column")}
    fields = [n for n in range(len(table.columns)) if str(n + 1) not in about]
    if len(fields) > 2:  # note types may begin with a number, a picture, a sound or a deck
        fields = [n for n in fields if any(map(without_html, table.values(n)))]
        fields = [n for n in fields if not is_running_number(table.values(n))]
    fronts = [n for n in fields[:-1] if table.share(n, lambda c: is_asked(c) or "{{c" in c) > 0.5]
    fronts += [n for n in fields[:-1] if not is_label(table.values(n))]
    sides = fields[fields.index(fronts[0]) :] if fronts else fields
    if len(fields) > 2 and [n for n in fields if table.share(n, is_asked) > 0.5] == fields[-1:]:
        sides = [fields[-1], *sides]
    table.mapping = dict(zip(("question", "answer"), sides, strict=False))
    if names_questions(table.header):
        table.mapping |= question_columns(table.header)
    deck = _column_of("deck", table, settings)
    if deck is not None and not _have_moved(table, settings, fields):
        table.mapping["set"] = deck
    table.choose(options.columns, QUESTION_FIELDS)
    if _have_moved(table, settings, fields) and not {"question", "answer"} <= {*options.columns}:
        field = "answer" if "question" in options.columns else "question"
        raise table.unclear("The columns are not where the file's first lines say.", field)
    table.warn_of([n for n in fields if n not in table.mapping.values()])


def _column_of(what: str, table: FileTable, settings: dict[str, str]) -> int | None:
    numbers = {str(n + 1): n for n in range(len(table.columns))}
    return numbers.get(settings.get(f"{what} column", ""))


def _have_moved(table: FileTable, settings: dict[str, str], fields: list[int]) -> bool:
    """Note types repeat themselves and fields do not. Here it is the other way round."""
    if (column := _column_of("notetype", table, settings)) is None:
        return False
    types = table.values(column)
    return len(set(types)) == len(types) and any(
        len(values) > 2 and len(set(values)) == 1 for values in map(table.values, fields)
    )


def _of_note(note: Record, is_html: bool) -> Iterator[Record]:
    front, back, flaw = note["question"], note["answer"], note.flaw
    if max(len(front), len(back)) > 50 * MAX_QUESTION:
        front, back, flaw = "", "", "It is far too long."
    elif is_html and "<img" in front:
        flaw = "Its question shows a picture."
    if is_html:
        front, back = without_html(front), without_html(back)
    numbers = sorted({int(match[1]) for match in _CLOZE.finditer(front)})
    # An export of cards, as against notes, repeats the front above the answer.
    sides = [_cloze(front, n) for n in numbers[:50]] or [(front, back.removeprefix(f"{front}\n"))]
    for question, answer in sides:
        nested = "Its cloze deletions are nested or not closed." * ("{{c" in question)
        fields = note | {"question": question, "answer": answer, "plain": "yes"}
        yield Record(note.line, flaw or nested, **fields)


def _cloze(text: str, number: int) -> tuple[str, str]:
    """One question for each number, as Anki makes one card for each."""
    hidden = []

    def shown(match: re.Match[str]) -> str:
        words, _, hint = match[2].partition("::")
        if int(match[1]) != number:
            return words
        hidden.append(words)
        return f"{_GAP} ({hint})" if hint else _GAP

    return _CLOZE.sub(shown, text), ", ".join(dict.fromkeys(hidden))
