"""Questions from the rows of a table."""

import re
from statistics import mean

from p2pblank.errors import Problem
from p2pblank.games.cards.points import is_points
from p2pblank.games.questions.question import Question
from p2pblank.library.formats.checking import checked_question, is_yes, is_yes_or_no
from p2pblank.library.formats.exporting import QUESTION_HEADER, parted, unguarded
from p2pblank.library.formats.quiz_entries import (
    Entry,
    UnclearNumbers,
    add_questions,
    key_of,
    marked,
)
from p2pblank.library.formats.reading import (
    OPTION_FIELDS,
    QUESTION_FIELDS,
    Reading,
    ReadOptions,
    UnclearColumns,
    WrongKind,
    quoted,
)
from p2pblank.library.formats.tables.delimited import Row
from p2pblank.library.formats.tables.headers import (
    field_named,
    folded,
    question_columns,
)
from p2pblank.library.formats.tables.layout import Kind, Table, is_asked, is_label, share

_QUOTED_ITEM = re.compile(r"""'((?:[^'\\]|\\.)*+)'|"((?:[^"\\]|\\.)*+)\"""")
_ROWS_TO_COMPARE = 200
_VERDICTS = ("correct", "iscorrect", "right", "richtig", "correcta", "correta", "corretta")


def _is_odd_one_out(first: Row, rest: Table) -> bool:
    if any(is_asked(cell) or len(cell.split()) > 2 or cell.isdigit() for cell in first.cells):
        return False
    return any(share(rest.values(n), is_asked) >= 0.7 for n in range(first.width))


QUESTIONS = Kind(
    False, QUESTION_FIELDS, frozenset({"question", "answer"}), question_columns, _is_odd_one_out
)


def read_question_table(table: Table, options: ReadOptions, reading: Reading[Question]) -> None:
    mapping = table.mapping
    if tuple(table.header) in (QUESTION_HEADER, QUESTION_HEADER[:4]) and not options.columns:
        _read_ours(table, reading)
        return
    counts_from = next((n for n in (0, 1) if f"from{n}" in mapping), None)
    if counts_from is not None:
        mapping["answer"] = mapping.pop(f"from{counts_from}")
    if "question" not in mapping:
        _guess_question(table, options)
    if len(table.columns) < 2 and not options.columns:
        raise _no_answers()
    if not options.columns and (verdicts := _set_verdicts_aside(table)) is not None:
        if grouped := _a_row_for_each_option(table, verdicts):
            add_questions(grouped, reading)
            return
        table.warnings.append(f"The column {quoted(table.columns[verdicts])} was left out.")
    if "answer" not in mapping:
        _guess_answer(table)
    elif "answer" not in options.columns:
        _check_for_unnamed_options(table)
    listed = _listed_column(table)
    entries = [_entry(row, table, listed) for row in table.rows]
    if "also" not in mapping and any(entry.also for entry in entries):
        table.warnings.append("Where a question lists several answers, all were taken for right.")
    try:
        add_questions(entries, reading, keys="wrong" not in mapping, counts_from=counts_from)
    except UnclearNumbers as problem:
        is_index = "index" in folded(table.columns[mapping["answer"]])
        if not is_index:
            raise UnclearColumns(
                problem.cause, problem.next_step, table.columns, table.sample, mapping
            ) from None
        add_questions([_entry(row, table, listed) for row in table.rows], reading, counts_from=0)
    if counts_from is not None:
        mapping[f"from{counts_from}"] = mapping.pop("answer")


def _read_ours(table: Table, reading: Reading[Question]) -> None:
    """An export, letter for letter."""
    for row in table.rows:
        with reading.record(row.line):
            if row.flaw:
                raise Problem(row.flaw)
            question, answer, also, exact, name, notes = (unguarded(row.cell(n)) for n in range(6))
            fields = {"question": question, "answer": answer, "set": name, "notes": notes}
            reading.items.append(
                checked_question(fields | {"also": parted(also), "exact": is_yes(exact)})
            )


def _no_answers() -> Problem:
    return Problem(
        "No questions with answers were found in the file.",
        "If each line holds both, say what stands between them with --separator.",
    )


def _set_verdicts_aside(table: Table) -> int | None:
    """Beside the answers, "Correct" may say yes or no of each. Returns that column."""
    names = [folded(name) for name in table.header]
    verdicts = next((n for n, name in enumerate(names) if name in _VERDICTS), None)
    answers = [
        n
        for n, name in enumerate(names)
        if n != verdicts
        and (name in ("option", "choice") or field_named(name, of_cards=False) == "answer")
    ]
    if verdicts is None or len(answers) != 1 or not all(map(is_yes_or_no, table.values(verdicts))):
        return None
    has_list = any(cell.startswith("[") for cell in table.values(answers[0]))
    if has_list or table.mapping.keys() & {"options", "option2"}:
        return None  # a 0 or 1 is then the number of an option
    table.mapping["answer"] = answers[0]
    return verdicts


def _a_row_for_each_option(table: Table, verdicts: int) -> list[Entry]:
    """Empty unless most questions have several rows."""
    entries: list[Entry] = []
    for row in table.rows:
        question, option = (row.cell(table.mapping[name]) for name in ("question", "answer"))
        if not entries or question not in ("", entries[-1].question):
            entries.append(Entry(row.line, question))
        entries[-1].options.append(f"[x] {option}" if is_yes(row.cell(verdicts)) else option)
        entries[-1].flaw = entries[-1].flaw or row.flaw
    return entries if len(table.rows) > 1.5 * len(entries) else []


def _listed_column(table: Table) -> int | None:
    """The last named column, if a list in it may run on into the cells beyond."""
    return Row(0, table.header).width - 1 if table.header else None


def _entry(row: Row, table: Table, listed: int | None) -> Entry:
    mapping = table.mapping

    def cell(name: str) -> str:
        return unguarded(row.cell(mapping.get(name)))

    def items(name: str, whole: bool = False) -> list[str]:
        if name in mapping and mapping[name] == listed and row.width > mapping[name] + 1:
            return row.cells[mapping[name] :]
        return _items(cell(name), whole)

    options = [cell(name) for name in OPTION_FIELDS if name in mapping]
    options += items("options") + items("wrong", whole=bool(options))
    answer, *also = _items(cell("answer"), whole=True) or [""]
    if also and options:  # several are right, and all are asked for
        answer, also = ", ".join([answer, *also]), []
    elif len(marked(also_or_options := [answer, *also])) == 1 and also:
        answer, also, options = "", [], also_or_options
    also += items("also")
    return Entry(row.line, cell("question"), answer, options, also, is_yes(cell("exact")), row.flaw)


def _items(cell: str, whole: bool) -> list[str]:
    """A list in one cell, as JSON, Python or people write it. `whole` rules out the last."""
    cell = cell.strip()
    if cell.startswith('["') and (parts := parted(cell)) != [cell]:
        return parts
    if cell.startswith(("['", '["')) and cell.endswith("]") and len(cell) < 10_000:
        return [(one or two).replace("\\'", "'") for one, two in _QUOTED_ITEM.findall(cell)]
    separator = None if whole else next((mark for mark in "\n|;," if mark in cell), None)
    if separator:
        return cell.split(separator)
    return [cell] if cell else []


def _guess_question(table: Table, options: ReadOptions) -> None:
    spare = table.spare_columns()
    if len(spare) > 2:
        spare = [n for n in spare if not is_label(table.values(n))] or spare
    asked = {n: share(table.values(n), is_asked) for n in spare}
    lengths = sorted((mean(map(len, table.values(n))), n) for n in spare)
    if asked and max(asked.values()) >= 0.3:
        table.mapping["question"] = max(asked, key=asked.__getitem__)
    elif not (options.format or options.columns) and _has_signed_points(table):
        raise WrongKind(holds_cards=True)
    elif len(spare) == 2 - ("answer" in table.mapping):
        table.mapping["question"] = spare[0]
    elif len(spare) > 2 and lengths[-1][0] > max(20, 2 * lengths[-2][0]):
        table.mapping["question"] = lengths[-1][1]
    elif len(table.columns) < 2:
        raise _no_answers()
    else:
        raise table.unclear("It is not clear which column holds the question.", "question")


def _has_signed_points(table: Table) -> bool:
    return len(table.columns) == 3 and any(
        share(table.values(n), lambda cell: is_points(cell) and not cell.isdigit()) > 0.5
        for n in table.spare_columns()
    )


def _guess_answer(table: Table) -> None:
    mapping, question = table.mapping, table.mapping["question"]
    rows = table.rows[:_ROWS_TO_COMPARE]
    spare = table.spare_columns()
    after = [n for n in spare if n > question]
    named = [mapping[name] for name in ("options", *OPTION_FIELDS) if name in mapping]
    choices = named or after
    if not rows or (
        "options" in mapping and any(marked(_items(r.cell(named[0]), False)) for r in rows)
    ):
        return
    varied = [n for n in spare if not is_label(table.values(n))]
    if len(choices) > 1 and _mostly([len(marked([r.cell(n) for n in choices])) == 1 for r in rows]):
        answer = None
    elif (answer := _key_column(table, spare, choices)) is not None:
        choices = [n for n in choices if n != answer]
        choices = named or [n for n in choices if n in varied] or choices
    elif any(set(table.values(n)) <= {"multiple", "boolean"} for n in spare) and after:
        answer, *choices = after  # the order of Open Trivia DB
        mapping["wrong"], choices = (choices[0], choices[1:]) if choices else (answer, [])
    elif not named and (len(spare) == 1 or (len(varied) == 1 and _is_plain(table, spare, varied))):
        answer, choices = (spare if len(spare) == 1 else varied)[0], []
    else:
        raise table.unclear("It is not clear which column holds the right answer.", "answer")
    if answer is not None:
        mapping["answer"] = answer
    if not named:
        mapping.update(zip(OPTION_FIELDS, choices, strict=False))


def _is_plain(table: Table, spare: list[int], varied: list[int]) -> bool:
    """Whether the columns that repeat themselves are categories, and not yes-or-no answers."""
    return not any(
        share(table.values(n), lambda cell: folded(cell) in ("yes", "no", "true", "false")) > 0.5
        for n in spare
        if n not in varied
    )


def _key_column(table: Table, spare: list[int], choices: list[int]) -> int | None:
    """The column that repeats one of the options in each row, or names it."""
    rows = table.rows[:_ROWS_TO_COMPARE]
    for column in reversed(spare[:20]):
        others = [n for n in choices if n != column]
        if len(others) < 2:
            continue
        cells = [(row.cell(column).strip(), [row.cell(n).strip() for n in others]) for row in rows]
        if _mostly([bool(cell) and cell in options for cell, options in cells]):
            return column
        keys = [key_of(cell) for cell, _ in cells]
        possible = {*"abcdefgh"[: len(others)], *map(str, range(len(others) + 1))}
        is_evident = len(set(keys)) > 1 and (len(others) > 2 or keys[0].isalpha())
        if is_evident and _mostly([key in possible for key in keys]):
            return column
    return None


def _check_for_unnamed_options(table: Table) -> None:
    """Letters would otherwise come in as the answers themselves."""
    mapping, answers = table.mapping, table.values(table.mapping["answer"])
    if mapping.keys() & {"options", "wrong", "option1"} or share(answers, key_of) < 0.9:
        return
    spare = [n for n in table.spare_columns() if not is_label(table.values(n))]
    if len(spare) > 2:
        raise table.unclear(
            "The answers name options, but it is not clear which is first.", "option1"
        )


def _mostly(facts: list[bool]) -> bool:
    return sum(facts) >= 0.8 * len(facts)
