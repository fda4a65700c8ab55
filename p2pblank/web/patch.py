"""What changed between two pages, so that a move does not send every drawing again.

    {"to": value}               replaces a value
    {"fields": {name: patch}}   changes some fields of a record
    {"items": [...]}            a list, of indices into the old one and patches of the same place

client/src/patch.ts applies these.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

_NEARBY = 50
"""How far a moved item is looked for, so that a long list takes no more than linear time."""


def patch(old: Any, new: Any) -> dict[str, Any]:
    if type(old) is type(new):
        if isinstance(new, Struct) and not new.__struct_config__.array_like:
            names = zip(new.__struct_fields__, new.__struct_encode_fields__, strict=True)
            pairs = ((sent, getattr(old, name), getattr(new, name)) for name, sent in names)
            return {"fields": {name: patch(was, now) for name, was, now in pairs if was != now}}
        if isinstance(new, tuple) and old and new and isinstance(new[0], Struct):
            return {"items": list(_items(old, new))}
    return {"to": new}


def _items(old: tuple[Any, ...], new: tuple[Any, ...]) -> Iterator[int | dict[str, Any]]:
    following = 0
    for place, item in enumerate(new):
        start = max(following - _NEARBY, 0)
        if following < len(old) and old[following] == item:
            index = following
        elif item in (nearby := old[start : following + _NEARBY]):
            index = start + nearby.index(item)
        else:
            yield patch(old[place] if place < len(old) else None, item)
            continue
        following = index + 1
        yield index
