"""Anki's "Notes in Plain Text": a table under `#key:value` lines, with HTML and cloze deletions."""

import re
from collections.abc import Iterator

from p2pblank.games.questions.question import MAX_QUESTION, Question
from p2pblank.library.formats.escapes import without_html
from p2pblank.library.formats.quiz_entries import Entry, add_questions
from p2pblank.library.formats.reading import Reading, ReadOptions, check_count
from p2pblank.library.formats.tables.delimited import Row, read_rows, separator_named
from p2pblank.library.formats.tables.headers import names_questions, question_columns
from p2pblank.library.formats.tables.layout import Table, apply_choices, is_running_number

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


def read_anki(text: str, options: ReadOptions, reading: Reading[Question]) -> Table:
    found = list(_SETTING.finditer(text[: _end_of_top(text)]))
    settings = {match[1].lower(): _value(match[2]) for match in found}
    end = found[-1].end() if found else 0
    body = "\n" * text.count("\n", 0, end) + text[end:]
    named = settings.get("separator", "").lower()
    declared = separator_named(_SEPARATORS.get(named, named)) if named else ""
    # A spreadsheet may have saved it with another separator since.
    rows, separator = read_rows(body, options.separator or (declared if declared in body else None))
    rows = [row for row in rows if not (row.width == 1 and row.cells[0].startswith("#"))]
    table = Table(settings["columns"].split(separator) if "columns" in settings else [], rows)
    if rows and (options.header or (options.header is None and names_questions(rows[0].cells))):
        table = Table(rows[0].cells, rows[1:])
    _map_fields(table, settings)
    apply_choices(table, options, ("question", "answer"))
    is_html = settings.get("html", "").lower() == "true" or (
        "html" not in settings and bool(_HTML.search(text))
    )
    entries: list[Entry] = []
    for row in table.rows:
        entries += _entries(row, table.mapping, is_html)
        check_count(len(entries))
    add_questions(entries, reading, escaped=False)
    return table


def _end_of_top(text: str) -> int:
    return sum(len(line) + 1 for line in text.split("\n", _TOP_LINES)[:_TOP_LINES])


def _value(setting: str) -> str:
    """Without the empty cells that a spreadsheet pads a line with."""
    return setting.strip(' \t",;') or setting[:1]


def _map_fields(table: Table, settings: dict[str, str]) -> None:
    about = {
        value
        for key, value in settings.items()
        if key in ("guid column", "notetype column", "deck column", "tags column")
    }
    fields = [n for n in range(len(table.columns)) if str(n + 1) not in about]
    if len(fields) > 2:  # note types may begin with a number, a picture or a sound
        fields = [
            n
            for n in fields
            if any(map(without_html, table.values(n))) and not is_running_number(table.values(n))
        ]
    table.mapping = dict(zip(("question", "answer"), fields, strict=False))
    if names_questions(table.header):
        named = question_columns(table.header)
        table.mapping |= {name: named[name] for name in table.mapping if name in named}


def _entries(row: Row, mapping: dict[str, int], is_html: bool) -> Iterator[Entry]:
    front, back = row.cell(mapping.get("question")), row.cell(mapping.get("answer"))
    flaw = row.flaw
    if max(len(front), len(back)) > 50 * MAX_QUESTION:
        front, back, flaw = "", "", "It is far too long."
    elif is_html and "<img" in front:
        flaw = "Its question shows a picture."
    if is_html:
        front, back = without_html(front), without_html(back)
    numbers = sorted({int(match[1]) for match in _CLOZE.finditer(front)})
    if not numbers:
        # An export of cards, as against notes, repeats the front above the answer.
        yield Entry(row.line, front, back.removeprefix(f"{front}\n"), flaw=flaw)
    for number in numbers[:50]:
        question, answer = _cloze(front, number)
        nested = "Its cloze deletions are nested or not closed." if "{{c" in question else ""
        yield Entry(row.line, question, answer, flaw=flaw or nested)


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
