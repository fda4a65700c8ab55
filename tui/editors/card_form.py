"""The fields in which a card is written."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Vertical

from p2pblank.errors import Problem
from p2pblank.games.cards.card import MAX_TAGS, MAX_TEXT, MAX_TITLE, Card
from p2pblank.games.cards.points import parse_points
from p2pblank.text import one_line, printable
from tui.editors.fields import Line, Paragraph, Row, Tick

_MAX_TAG = 40


class CardForm(Vertical):
    DEFAULT_CSS = """
    CardForm #text-row { height: 1fr; min-height: 2; max-height: 12; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.fields: dict[str, Line | Paragraph] = {
            "title": Line("title", "Cat in a Box"),
            "points": Line("points", "+2, -1 or none"),
            "text": Paragraph("text", "Anything at all, or nothing."),
            "tags": Line("tags", "themes: cat, snack"),
        }
        self._keep = Tick("Keep", id="keep")
        self._read: dict[str, str] = {}

    def compose(self) -> ComposeResult:
        yield Row("Title", self.fields["title"])
        yield Row("Points", self.fields["points"], self._keep)
        yield Row("Text", self.fields["text"], id="text-row")
        yield Row("Tags", self.fields["tags"])

    def show(self, card: Card, was: Card | None = None) -> None:
        """Given what it `was`, touches only the fields that differ, and keeps their cursors."""
        for name, field in self.fields.items():
            if was is None:
                field.start(_written(card, name))
            elif getattr(card, name) != getattr(was, name):
                field.merge(_written(card, name))
            self._read[name] = field.words
        self._keep.value = card.keep

    def typed_on(self, card: Card) -> Card:
        """The card with all that was typed since the last call, as far as it can be read."""
        changes: dict[str, Any] = {"keep": self._keep.value}
        for name, field in self.fields.items():
            if field.words != self._read[name]:
                self._read[name] = field.words
                with suppress(Problem):
                    changes[name] = _READERS[name](field.words)
        return replace(card, **changes)

    def fault(self) -> tuple[Line | Paragraph, Problem] | None:
        """The first field that cannot be read, and why."""
        for name, field in self.fields.items():
            try:
                _READERS[name](field.words)
            except Problem as problem:
                return field, problem
        return None


def _written(card: Card, name: str) -> str:
    if name == "points":
        return f"{card.points:+}" if card.points else "" if card.points is None else "0"
    return ", ".join(card.tags) if name == "tags" else getattr(card, name)


def _within(what: str, limit: int, words: str) -> str:
    if len(words) > limit:
        raise Problem(
            f"{what} can have at most {limit:,} characters, and this has {len(words):,}.",
            "Shorten it.",
        )
    return printable(words)


def _tags(words: str) -> tuple[str, ...]:
    tags = dict.fromkeys(filter(None, map(one_line, re.split("[,#]", words.lower()))))
    if len(tags) > MAX_TAGS:
        raise Problem(f"A card can have at most {MAX_TAGS} tags.", "Take some off.")
    return tuple(_within("A tag", _MAX_TAG, tag) for tag in tags)


_READERS: dict[str, Callable[[str], object]] = {
    "title": partial(_within, "A title", MAX_TITLE),
    "points": parse_points,
    "text": partial(_within, "The text", MAX_TEXT),
    "tags": _tags,
}
