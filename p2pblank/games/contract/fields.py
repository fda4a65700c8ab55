"""What a form's fields hold while they are being filled in."""

from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Generic, TypeVar

from p2pblank.errors import Problem
from p2pblank.games.contract.flow import Deed, Offer, taking
from p2pblank.games.contract.page.form import MAX_TYPED, ListField, Row, TextField, Typing
from p2pblank.text import printable

_MOST_COMPARED = 5_000

T = TypeVar("T")


class Words:
    """A text field that somebody else can write in while this player types."""

    def __init__(self, id: str, label: str, hint: str = "", *, is_long: bool = False) -> None:
        self.id, self.label, self.hint, self.is_long = id, label, hint, is_long
        self.value = ""
        self._typings = 0

    def start(self, words: str) -> None:
        words = printable(words.replace("\r\n", "\n").replace("\r", "\n"))[:MAX_TYPED]
        self.value = words if self.is_long else words.replace("\n", " ")

    def take(self, typing: Typing) -> None:
        self._typings = max(self._typings, typing.count)
        self.start(merged(typing.was, typing.now, self.value))

    def offer(self, typed: Callable[[], Deed] = lambda: None) -> Offer:
        def take(typing: Typing) -> Deed:
            self.take(typing)
            return typed()

        return taking(self.id, take, Typing)

    def field(self) -> TextField:
        return TextField(
            id=self.id,
            label=self.label,
            value=self.value,
            hint=self.hint,
            is_long=self.is_long,
            typings=self._typings,
        )


class Pointer(Generic[T]):
    """A list with one of its items pointed at, which stays so as others come and go."""

    def __init__(self, id: str, row: Callable[[T], Row]) -> None:
        self._id, self._row = id, row
        self.items: Sequence[T] = ()
        self._rows: tuple[Row, ...] = ()
        self.at = 0

    @property
    def current(self) -> T | None:
        return self.items[self.at] if self.items else None

    def show(self, items: Sequence[T]) -> None:
        was = self._rows[self.at].id if self._rows else ""
        self.items, self._rows = items, tuple(map(self._row, items))
        self.at = max(min(self.at, len(items) - 1), 0)
        self.point_at(was)

    def point_at(self, id: str) -> None:
        self.at = next((at for at, row in enumerate(self._rows) if row.id == id), self.at)

    def offers(self) -> Iterator[Offer]:
        yield taking(self._id, self.point_at, str)

    def field(self, *headings: str, pick: str = "", if_empty: str = "") -> ListField:
        at = self._rows[self.at].id if self._rows else ""
        return ListField(
            id=self._id, headings=headings, rows=self._rows, if_empty=if_empty, at=at, pick=pick
        )


def within(what: str, limit: int, words: str) -> str:
    if len(words) > limit:
        raise Problem(
            f"{what} can have at most {limit:,} characters, and this has {len(words):,}.",
            "Shorten it.",
        )
    return words


def merged(was: str, now: str, theirs: str) -> str:
    """Makes in `theirs` the change that led from `was` to `now`."""
    if was == theirs or max(len(was), len(theirs)) > _MOST_COMPARED:
        return now
    start = _shared_start(was, now)
    tail = _shared_start(was[start:][::-1], now[start:][::-1])
    begin, end = carried(start, was, theirs), carried(len(was) - tail, was, theirs)
    return theirs[:begin] + now[start : len(now) - tail] + theirs[end:]


def carried(position: int, old: str, new: str) -> int:
    """Where a position in `old` is in `new`. What arrives right at it goes after it."""
    for kind, start, end, new_start, _ in SequenceMatcher(None, old, new).get_opcodes():
        if start < position <= end:
            return new_start + (position - start if kind == "equal" else 0)
    return 0


def _shared_start(one: str, other: str) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
