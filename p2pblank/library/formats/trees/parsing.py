"""Parses JSON and YAML into lists, dicts and text. No value becomes a number, date or truth."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from p2pblank.errors import Problem
from p2pblank.library.formats.reading import MAX_DEPTH, MAX_ROWS, check_count

MAX_VALUES = 20 * MAX_ROWS
_MAX_COLLECTIONS = 5 * MAX_ROWS
_MAX_ALIASED = 100_000
_MAX_LOOSE = 250_000
"""Characters. json5 takes a second for each 80,000."""

_JSON_START = re.compile(
    r"""\s*+(?://[^\n]*\n\s*+|/\*.*?\*/\s*+){0,20}+(?:\{\s*+(?:["'}]|\w+:|//|\Z)|\[\s*+(?:[{"\]]|\[\s*["\[]|//|\Z))""",
    re.DOTALL,
)
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_YAML_LIST = re.compile(
    r"^[^\n]*:[ \t]*+(?:&\w+)?\n(?:[ \t]*\n)*+[ \t]*- |^- [\w\"']+: |\A---[ \t]*\n[^\n]*:"
    r"|\A\w+: \[\s*\{",
    re.M,
)
_YAML_PAIR = re.compile(r"[^\t]+?[\"'?]?: +\S")


class Lined(dict[str, Any]):
    """A YAML mapping that knows the line of each key."""

    def __init__(self) -> None:
        self.lines: dict[str, int] = {}


def is_json(start: str) -> bool:
    return bool(_JSON_START.match(start))


def is_yaml(start: str) -> bool:
    return bool(_YAML_LIST.search(start))


def is_flat_yaml(lines: list[str]) -> bool:
    """With "question: answer" on each line."""
    lines = [line for line in lines if not line.startswith("#")]
    pairs = sum(bool(_YAML_PAIR.match(line[:2000])) for line in lines)
    tabled = sum(bool(re.search(r"\?\"?[,;|\t]|\w[,;|\t][^\W\d]", line)) for line in lines)
    return pairs > max(0.8 * len(lines), 2 * tabled)


def parse_json(text: str, as_text: bool = True) -> list[Any]:
    """Its values: more than one where replies were saved end to end, or one to a line."""
    _check_size(text)
    number = str if as_text else None
    settings: dict[str, Any] = {"parse_float": number, "parse_constant": str, "strict": False}
    try:
        try:
            return list(_values(text, json.JSONDecoder(parse_int=number, **settings)))
        except json.JSONDecodeError as error:
            if len(text) <= _MAX_LOOSE:  # comments, last commas and bare keys, as people leave them
                import json5

                with suppress(ValueError):
                    return [json5.loads(text, **settings)]
            raise Problem(
                f"The JSON is damaged or cut short at line {error.lineno}, column {error.colno}.",
                "Mend it there, or save it again. If it is no JSON, say what it is with --format.",
            ) from None
    except (RecursionError, ValueError):
        raise too_deep() from None


def _check_size(text: str) -> None:
    """Before parsing, since each "{}" takes twenty times its size in memory."""
    collections = text.count("{") + text.count("[") + text.count("- ") // 2
    if collections > _MAX_COLLECTIONS or text.count(",") + text.count("\n") // 2 > MAX_VALUES:
        check_count(MAX_ROWS + 1)


def _values(text: str, decoder: json.JSONDecoder) -> Iterator[Any]:
    position = count = 0
    while (gap := _BETWEEN_VALUES.match(text, position)) and gap.end() < len(text):
        check_count(count := count + 1)
        value, position = decoder.raw_decode(text, gap.end())
        yield value


def too_deep() -> Problem:
    return Problem(
        "The file is nested too deeply, or repeats itself too often, to be a list of records.",
        "Check that it is the right one.",
    )


def parse_yaml(text: str) -> list[Any]:
    """Its documents. They are built from the parser's events, which run no code."""
    import yaml

    _check_size(text)
    text = re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "", text)
    text = text.replace("\xa0", " ")  # as copied from a web page
    try:
        return _built(yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        raise Problem(
            f"The YAML is damaged{f' at line {mark.line + 1}' if mark else ''}.",
            "Put text that holds a colon in quotation marks, or name another --format.",
        ) from None


def _built(events: Iterator[Any]) -> list[Any]:
    import yaml

    documents: list[tuple[Any, int]] = []
    # For each open collection: how it began, its values with their lines, and the count so far.
    open_ones: list[tuple[Any, list[tuple[Any, int]], int]] = [(None, documents, 0)]
    anchors: dict[str, tuple[Any, int]] = {}
    count = aliased = 0
    value: Any
    for event in events:
        before, count = count, count + 1
        if isinstance(event, yaml.CollectionStartEvent):
            open_ones.append((event, [], before))
            if len(open_ones) > MAX_DEPTH:
                raise too_deep()
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            event, items, before = open_ones.pop()
            is_list = isinstance(event, yaml.SequenceStartEvent)
            value = [item for item, _ in items] if is_list else _mapping(items)
        elif isinstance(event, yaml.ScalarEvent):
            value, count = event.value, count + len(event.value) // 100
        elif isinstance(event, yaml.AliasEvent):
            value, size = anchors.get(event.anchor or "", (f"*{event.anchor}", 1))
            count, aliased = count + size, aliased + size
        else:
            continue
        if count > MAX_VALUES or aliased > _MAX_ALIASED:
            raise too_deep()
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            anchors[event.anchor] = value, count - before
        open_ones[-1][1].append((value, event.start_mark.line + 1))
    return [document for document, _ in documents]


def _mapping(items: list[tuple[Any, int]]) -> Lined:
    mapping = Lined()
    for (key, line), (value, _) in zip(items[::2], items[1::2], strict=True):
        name = key if isinstance(key, str) else ""
        while name in mapping and len(name) - len(name.rstrip()) < 20:
            name += " "  # a question that is there twice is read twice
        mapping[name], mapping.lines[name] = value, line
    return mapping
