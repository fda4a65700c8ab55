"""The records in a table of questions."""

import re
from itertools import pairwise

from p2pblank.games.cards.points import is_points
from p2pblank.library.formats import headings
from p2pblank.library.formats.exporting import parted
from p2pblank.library.formats.mapper.questions import key_of, marked
from p2pblank.library.formats.names import (
    field_named,
    folded,
    is_yes,
    is_yes_or_no,
    names_questions,
)
from p2pblank.library.formats.reading import (
    OPTION_FIELDS,
    ReadOptions,
    Record,
    WrongKind,
    is_asked,
    is_label,
    share,
)
from p2pblank.library.formats.tables.delimited import Row
from p2pblank.library.formats.tables.table import FileTable

COUNTER = re.compile(r"(?:Q|Question |#)?(\d{1,6})[.)]?")
_QUOTED_ITEM = re.compile(r"""'((?:[^'\\]|\\.)*+)'|"((?:[^"\\]|\\.)*+)\"""")
_ROWS_TO_COMPARE = 200
_VERDICTS = ("correct", "iscorrect", "right", "richtig", "correcta", "correta", "corretta")


def without_headings(rows: list[Row]) -> tuple[list[Row], list[Record]]:
    """A row such as "Round 2: Food" may stand anywhere, and may be a header too."""
    kept, found = list[Row](), list[Record]()
    for row in rows:
        if heading := _heading([cell.strip() for cell in row.cells if cell.strip()], bool(kept)):
            found.append(Record(row.line, heading=heading))
        if not heading or names_questions(row.cells):
            kept.append(row)
    return kept, found


def _heading(cells: list[str], is_below: bool) -> str:
    if not cells or any(map(is_asked, cells)):
        return ""
    fields = [field_named(cell, of_cards=False) for cell in cells]
    if is_below and fields == ["number", "answer"]:
        return "Answers"
    if is_below and len(cells) == 1 and headings.is_heading(cells[0]):
        return cells[0]
    if len(cells) == 2 and headings.answers_for(cells[1]) == "" and not fields[0]:
        return cells[0] if headings.could_be_heading(cells[0]) and cells[0][0].isalpha() else ""
    name = next(filter(headings.is_round, cells), "")
    if name and (sum(map(bool, fields)) >= len(cells) - 1 or "answer" in fields):
        return name
    return ": ".join(cells) if len(cells) == 2 and name == cells[0] and name[-1].isdigit() else ""


def question_records(table: FileTable, options: ReadOptions, keyed: bool) -> list[Record]:
    """`keyed`: the answers stand in a list of their own, which this table may be."""
    mapping = table.mapping
    first = next((n for n in "01" if f"from{n}" in mapping), "")
    if first:
        mapping["answer"] = mapping.pop(f"from{first}")
    spare = [n for n in range(len(table.columns)) if table.values(n) and n not in mapping.values()]
    if keyed and table.share(mapping.get("question"), COUNTER.fullmatch) == 1:
        mapping["number"] = mapping.pop("question")
    elif (
        keyed and spare and table.share(spare[0], COUNTER.fullmatch) == 1 and (mapping or spare[1:])
    ):
        mapping.setdefault("number", spare[0])
    if "question" not in mapping and not (keyed and "answer" in mapping):
        _guess_question(table, options)
    elif "question" in mapping and "question" not in options.columns:
        _check_that_it_asks(table)
    verdicts = None if options.columns else _set_verdicts_aside(table)
    if verdicts is not None and (grouped := _a_row_for_each_option(table, verdicts)):
        return grouped
    if "answer" not in mapping and not keyed:
        _guess_answer(table)
    elif "answer" in mapping and "answer" not in options.columns:
        _check_for_unnamed_options(table)
    last = Row(0, table.header).width - 1
    run_on = next((name for name in ("wrong", "options", "also") if mapping.get(name) == last), "")
    index = "index" if "index" in folded(Row(0, table.header).cell(mapping.get("answer"))) else ""
    records = list(table.records())
    for row, record in zip(table.rows, records, strict=True):
        record.update(first=first, index=index, spelt="yes" * ("wrong" in mapping))
        _complete(record, row, {run_on: row.cells[last:]} if row.width > last + 1 else {})
    if "set" in mapping and len(set(sets := table.values(mapping["set"]))) == len(sets):
        for above, record in pairwise(records):  # merged cells
            record["set"] = record["set"].strip() or above["set"]
    if "also" not in mapping and any(record.also for record in records):
        table.warnings.append("Where a question lists several answers, all were taken for right.")
    table.warn_of([n for n in table.spare_columns() if not run_on or n < last])
    if first:
        mapping[f"from{first}"] = mapping.pop("answer")
    return records


def _complete(record: Record, row: Row, run_on: dict[str, list[str]]) -> None:
    """Takes the lists out of their cells. One in the last column may run on beyond it."""
    options = [record[name] for name in OPTION_FIELDS if name in record]
    options += (run_on.get("options") or _items(record["options"])) + (
        run_on.get("wrong") or _items(record["wrong"], whole=bool(options))
    )
    answer, *also = answers = _items(record["answer"], whole=True) or [""]
    if also and options:  # several are right, and all are asked for
        answer, also = ", ".join(answers), []
    elif also and len(marked(answers)) == 1:
        answer, also, options = "", [], answers
    record.options = options if any(options) else []
    record.also = also + (run_on.get("also") or _items(record["also"]))
    number = record["number"].strip()[:20]
    record.update(
        answer=answer, number=match[1] if (match := COUNTER.fullmatch(number)) else number
    )
    filled = [cell for cell in row.cells if cell.strip()]
    if not record["question"] and not answer and len(filled) == 1 and not match:
        record.update(question=filled[0], set="", category="", number="")  # a heading, perhaps
    elif not record["question"]:
        record.pop("question", None)


def _set_verdicts_aside(table: FileTable) -> int | None:
    """Beside the answers, "Correct" may say yes or no of each. Returns that column."""
    names = [folded(name) for name in table.header]
    verdicts = next((n for n, name in enumerate(names) if name in _VERDICTS), None)
    answers = [
        n
        for n, name in enumerate(names)
        if n != verdicts and (name in ("option", "choice") or field_named(name, False) == "answer")
    ]
    if verdicts is None or len(answers) != 1 or not all(map(is_yes_or_no, table.values(verdicts))):
        return None
    has_list = any(cell.startswith("[") for cell in table.values(answers[0]))
    if has_list or table.mapping.keys() & {"options", "option2"}:
        return None  # a 0 or 1 is then the number of an option
    table.mapping["answer"] = answers[0]
    return verdicts


def _a_row_for_each_option(table: FileTable, verdicts: int) -> list[Record]:
    """Empty unless most questions have several rows."""
    found: list[Record] = []
    for row, record in zip(table.rows, table.records(), strict=True):
        if not found or record["question"] not in ("", found[-1]["question"]):
            found.append(record)
        found[-1].options.append("[x] " * is_yes(row.cell(verdicts)) + record.pop("answer"))
        found[-1].flaw = found[-1].flaw or row.flaw
    return found if len(table.rows) > 1.5 * len(found) else []


def _items(cell: str, whole: bool = False) -> list[str]:
    """A list in one cell, as JSON, Python or people write it. `whole` rules out the last."""
    if not (cell := cell.strip()):
        return []
    if cell.startswith('["') and (parts := parted(cell)) != [cell]:
        return parts
    if cell.startswith(("['", '["')) and cell.endswith("]") and len(cell) < 10_000:
        return [(one or two).replace("\\'", "'") for one, two in _QUOTED_ITEM.findall(cell)]
    separator = None if whole else next((mark for mark in "\n|;," if mark in cell), None)
    return cell.split(separator) if separator else [cell]


def _guess_question(table: FileTable, options: ReadOptions) -> None:
    spare = table.spare_columns()
    signed = [table.share(n, lambda cell: is_points(cell) and not cell.isdigit()) for n in spare]
    if len(spare) > 2:
        spare = [n for n in spare if not is_label(table.values(n))] or spare
    longest = sorted(spare, key=table.length, reverse=True)
    if any(table.share(n, is_asked) >= 0.3 for n in spare):
        table.mapping["question"] = max(spare, key=lambda n: table.share(n, is_asked))
    elif (
        not (options.format or options.columns)
        and len(table.columns) == 3
        and max(signed, default=0) > 0.5
    ):
        raise WrongKind(holds_cards=True)
    elif 0 < len(spare) <= 2 - ("answer" in table.mapping):
        table.mapping["question"] = spare[0]
    elif len(spare) > 2 and table.length(longest[0]) > max(20, 2 * table.length(longest[1])):
        table.mapping["question"] = longest[0]
    else:
        raise table.unclear("It is not clear which column holds the question.", "question")


def _check_that_it_asks(table: FileTable) -> None:
    """Cells may have been moved from under their header. Jeopardy's answers ask, and may."""
    question, answer = table.mapping["question"], table.mapping.get("answer")
    others = [n for n in range(len(table.columns)) if n not in (question, answer)]
    if table.share(question, is_asked) < 0.1 and any(
        table.share(n, is_asked) > 0.7
        and len(table.values(n)) > max(2, 0.7 * len(table.values(question)))
        and table.length(n) > 2 * table.length(question)
        and not is_label(table.values(n))
        for n in others
    ):
        raise table.unclear("The questions seem not to stand under their header.", "question")


def _guess_answer(table: FileTable) -> None:
    mapping, rows, spare = table.mapping, table.rows[:_ROWS_TO_COMPARE], table.spare_columns()
    after = [n for n in spare if n > mapping["question"]]
    named = [mapping[name] for name in ("options", *OPTION_FIELDS) if name in mapping]
    choices = named or after
    if not (rows and (spare or named)) or any(
        marked(_items(r.cell(mapping.get("options")))) for r in rows
    ):
        return
    varied = [n for n in spare if not is_label(table.values(n))]
    # Columns that repeat themselves are categories, unless they say yes or no.
    has_verdicts = any(table.share(n, is_yes_or_no) > 0.5 for n in spare if n not in varied)
    if len(choices) > 1 and share(rows, lambda r: len(marked([*map(r.cell, choices)])) == 1) >= 0.8:
        pass
    elif (key := _key_column(rows, spare, choices)) is not None:
        mapping["answer"], choices = key, [n for n in choices if n != key]
        choices = [n for n in choices if n in varied] or choices
    elif after and any(set(table.values(n)) <= {"multiple", "boolean"} for n in spare):
        mapping.update(zip(("answer", "wrong"), after, strict=False))  # as Open Trivia DB has it
        choices = after[2:]
    elif not named and (len(spare) == 1 or (len(varied) == 1 and not has_verdicts)):
        mapping["answer"], choices = (varied or spare)[0], []
    else:
        raise table.unclear("It is not clear which column holds the right answer.", "answer")
    if not named:
        mapping.update(zip(OPTION_FIELDS, choices, strict=False))


def _key_column(rows: list[Row], spare: list[int], choices: list[int]) -> int | None:
    """The column that repeats one of the options in each row, or names it."""
    for column in reversed(spare[:20]):
        if len(others := [n for n in choices if n != column]) < 2:
            continue
        cells = [(row.cell(column).strip(), [row.cell(n).strip() for n in others]) for row in rows]
        keys = [key_of(cell) for cell, _ in cells]
        possible = {*"abcdefgh"[: len(others)], *map(str, range(len(others) + 1))}
        is_evident = len(set(keys)) > 1 and (len(others) > 2 or keys[0].isalpha())
        if share(cells, lambda pair: pair[0] and pair[0] in pair[1]) >= 0.8 or (
            is_evident and share(keys, possible.__contains__) >= 0.8
        ):
            return column
    return None


def _check_for_unnamed_options(table: FileTable) -> None:
    """Letters would otherwise come in as the answers themselves."""
    mapping = table.mapping
    if (
        mapping.keys() & {"options", "wrong", "option1"}
        or table.share(mapping["answer"], key_of) < 0.9
    ):
        return
    if sum(not is_label(table.values(n)) for n in table.spare_columns()) > 2:
        raise table.unclear("The answers name options, but it is not clear which.", "option1")
