"""Finds the records in parsed JSON or YAML, and lays them out as a table."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from p2pblank.errors import Problem
from p2pblank.library.formats.names import (
    card_columns,
    field_named,
    folded,
    is_yes,
    question_columns,
)
from p2pblank.library.formats.reading import MAX_COLUMNS, MAX_DEPTH, Record, check_count, is_asked
from p2pblank.library.formats.tables.delimited import Row
from p2pblank.library.formats.trees.parsing import Lined, too_deep

_MOST_KEYS = 60
_METADATA = frozenset({"AUTHOR", "CONFIG", "DESCRIPTION", "$schema"})
_LIKELY_METADATA = {
    "author", "authors", "config", "description", "schema", "title", "name", "version", "category",
    "language", "license", "licence", "source", "tags", "date", "created", "difficulty", "metadata",
    "meta", "settings",
}  # fmt: skip
_TEXT_KEYS = ("text", "answer", "value", "label", "option", "content", "title", "answertext", "en")
_GROUP_KEYS = ("name", "title", "category", "round")
_RIGHT_KEYS = ("correct", "iscorrect", "right", "isright", "isanswer")


def rows_in(documents: list[Any], columns: frozenset[str]) -> list[Row]:
    """A header and a row for each record. `columns` are keys that the user named."""
    records = list(_records([_by_record(one, columns) for one in documents], columns, 0))
    check_count(len(records))
    if not records:
        return _plain_rows(documents)
    header = list(dict.fromkeys(key for record in records for key in _keys(record)))[:MAX_COLUMNS]
    rows = [Row(0, header)]
    for number, record in enumerate(records, 1):
        if isinstance(record, dict):
            line = min(record.lines.values(), default=1) if isinstance(record, Lined) else number
            rows.append(Row(line, [_cell(record.get(key)) for key in header]))
        else:
            rows.append(Row(number, [""], "It is not a record."))
    return rows


def _by_record(document: Any, columns: frozenset[str]) -> Any:
    """Data frames are saved column by column: {"question": {"0": ...}, "answer": {"0": ...}}."""
    if not isinstance(document, dict) or not 1 < len(document) <= _MOST_KEYS:
        return document
    lists = [
        list(value.values()) if isinstance(value, dict) and "".join(value).isdigit() else value
        for value in document.values()
    ]
    is_even = all(isinstance(cells, list) and len(cells) == len(lists[0]) for cells in lists)
    if not is_even or any(map(_holds_records, lists)) or not _kind_of(tuple(document), columns):
        return document
    return [dict(zip(document, cells, strict=True)) for cells in zip(*lists, strict=True)]


def _keys(record: Any) -> list[str]:
    return list(record) if isinstance(record, dict) else []


def _records(value: Any, columns: frozenset[str], depth: int) -> Iterator[Any]:
    """At any depth, since files group them by category, page or round."""
    if depth > MAX_DEPTH:
        raise too_deep()
    children = list(value.values()) if isinstance(value, dict) else value
    if not isinstance(children, list):
        return
    found = [_is_record(child, columns) for child in children]
    keys = list(value) if isinstance(value, dict) else [""] * len(value)
    for key, child, is_record in zip(keys, children, found, strict=True):
        if is_record:
            yield _titled(child, key)
        elif inner := list(_records(child, columns, depth + 1)):
            name = _group_name(child, key)
            yield from (_filed(record, name) for record in inner)
        elif depth and isinstance(value, list) and found[0] | found[-1] | found[len(found) // 2]:
            yield child  # to be reported


def _group_name(group: Any, key: str) -> str:
    """That of a round, which holds its questions or is the key above them."""
    own = [group.get(name) for name in _GROUP_KEYS] if isinstance(group, dict) else []
    is_name = key[:1].isupper() and not field_named(key, of_cards=False)
    return next((name for name in own if isinstance(name, str)), key if is_name else "")


def _filed(record: Any, name: str) -> Any:
    if name and isinstance(record, dict) and _kind_of(tuple(record), frozenset()) == "question":
        record.setdefault("round", name)
    return record


def _titled(record: dict[str, Any], key: str) -> dict[str, Any]:
    """A card may be filed under its title."""
    if not key or key.isdigit() or "title" in card_columns(list(record)):
        return record
    return {"title": key, **record} if _kind_of(tuple(record), frozenset()) == "card" else record


def _is_record(value: Any, columns: frozenset[str]) -> bool:
    if not isinstance(value, dict) or not 0 < len(value) <= _MOST_KEYS:
        return False
    kind = _kind_of(tuple(value), columns)
    if kind == "question":
        return not any(_holds_records(v) for k, v in value.items() if "question" in k.lower())
    # A quiz or a deck has a title and a description too.
    return (
        kind == "card"
        and not any(
            _holds_records(inner)
            or (isinstance(inner, list) and folded(key) in ("cards", "questions"))
            for key, inner in value.items()
        )
        and sum(map(len, map(str.split, value))) < 3 * len(value)
    )


def _holds_records(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and _kind_of(tuple(first)[:_MOST_KEYS], frozenset()) is not None


@lru_cache(maxsize=256)
def _kind_of(keys: tuple[str, ...], columns: frozenset[str]) -> str | None:
    if columns and columns <= set(map(folded, keys)):
        return "question"
    if any("?" in key for key in keys):
        return None
    if len(question_columns(keys).keys() - {"set", "category", "notes", "number"}) > 1:
        return "question"
    fields = card_columns(keys).keys()
    return "card" if len(fields & {"title", "points", "text"}) > 1 or "title" in fields else None


def _plain_rows(documents: list[Any]) -> list[Row]:
    """A list of lists, or of records whose keys are all unknown."""
    top = documents[0] if len(documents) == 1 else documents
    if isinstance(top, dict):
        lists = [value for value in top.values() if isinstance(value, list)]
        top = lists[0] if len(lists) == 1 else None
    if not isinstance(top, list) or not top:
        return []
    check_count(len(top))
    if all(isinstance(item, list) for item in top):
        return [Row(n, list(map(_cell, item[:MAX_COLUMNS]))) for n, item in enumerate(top, 1)]
    if all(isinstance(item, dict) and item.keys() == top[0].keys() for item in top) and top[0]:
        keys = list(top[0])[:MAX_COLUMNS]
        rows = [Row(n, [_cell(item[key]) for key in keys]) for n, item in enumerate(top, 1)]
        return [Row(0, keys), *rows] if len(keys) > 1 else []
    return []


def _cell(value: Any) -> str:
    if isinstance(value, dict):
        if (text := _text(value)) or not value:
            return text
        if all(str(inner).lower() in ("true", "false") for inner in value.values()) and any(
            len(key) > 1 for key in value
        ):
            value = [{"text": option, "correct": verdict} for option, verdict in value.items()]
        else:
            value = [value[key] for key in sorted(value)]  # options under "A", "B", ...
    if isinstance(value, list):
        return json.dumps([_text(item) for item in value], ensure_ascii=False) if value else ""
    return _text(value)


def _text(value: Any) -> str:
    """Of a plain value, or of one such as {"text": "Paris", "correct": true}."""
    if isinstance(value, dict):
        named = {
            folded(key): inner for key, inner in value.items() if isinstance(inner, str | bool)
        }
        text = next((str(named[key]) for key in _TEXT_KEYS if key in named), "")
        return f"[x] {text}" if any(is_yes(str(named.get(key))) for key in _RIGHT_KEYS) else text
    return "" if value is None or isinstance(value, list) else str(value)


def is_answer_list(documents: list[Any]) -> bool:
    """Whether its keys are questions, as in the trivia lists of Red-DiscordBot."""
    pairs = [pair for document in documents for pair in _pairs(document, 0)]
    answered = [question for *_, question, value in pairs if _answers(value)]
    sentences = sum(" " in question or is_asked(question) for question in answered)
    return len(answered) > len(pairs) / 2 and (sentences > 0 or len(answered) == len(pairs))


def answer_list_records(documents: list[Any]) -> Iterator[Record]:
    for document in documents:
        for number, (line, name, question, value) in enumerate(_pairs(document, 0), 1):
            answers = _answers(value)
            flaw = "Its answers are not a list of texts." if answers is None else ""
            answer, *also = answers or [""]
            record = Record(line or number, flaw, question=question, answer=answer, set=name)
            record.also = also
            yield record


def _pairs(value: Any, depth: int, name: str = "") -> Iterator[tuple[int, str, str, Any]]:
    if isinstance(value, list) and not depth:
        for item in value:
            if isinstance(item, dict) and len(item) == 1:
                yield from _pairs(item, 1)
    if not isinstance(value, dict):
        return
    for key, inner in value.items():
        if key in _METADATA or (
            key.strip("$_").lower() in _LIKELY_METADATA
            and not depth
            and (not isinstance(inner, list) or key.lower() in ("tags", "authors"))
        ):
            continue
        if isinstance(inner, dict) and depth < 2 and any(" " in asked for asked in inner):
            yield from _pairs(inner, depth + 1, key)  # a category
        else:
            yield value.lines[key] if isinstance(value, Lined) else 0, name, key, inner


def _answers(value: Any) -> list[str] | None:
    answers = []
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, Lined) and len(item) == 1 and isinstance(value, list):
            ((before, after),) = item.items()  # "- Alien: Covenant" is a mapping to YAML
            if not isinstance(after, str):
                return None
            item = f"{before}: {after}"
        if isinstance(item, list | dict):
            return None
        answers.append(_text(item))
    return answers


def no_records(documents: list[Any], wanted: str) -> Problem:
    reply = documents[0] if documents and isinstance(documents[0], dict) else {}
    if reply.get("response_code") not in (None, "0"):
        return Problem("This reply from Open Trivia DB is an error.", "Download it again.")
    return Problem(f"No {wanted} were found in the file.", "Check that it is the right one.")
