"""The form in which a card is written, whatever is then done with it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.cards.card import MAX_TAGS, MAX_TEXT, MAX_TITLE, Card, Picture
from p2pblank.games.cards.describing import describe
from p2pblank.games.cards.operations import Nothing
from p2pblank.games.cards.page.advice import advice_for
from p2pblank.games.cards.page.faces import face
from p2pblank.games.cards.page.steps_form import StepsForm
from p2pblank.games.cards.points import parse_points
from p2pblank.games.cards.stated_value import with_stated_value
from p2pblank.games.contract.drawing import Drawing
from p2pblank.games.contract.fields import Words, within
from p2pblank.games.contract.flow import Editor, Offer, taking
from p2pblank.games.contract.page.form import Field, Form, TickField, Typing
from p2pblank.games.contract.workshop import Writer
from p2pblank.text import one_line

_MAX_TAG = 40
_JOKE = (Nothing(),)


class CardForm(Editor):
    submit = "done"

    def __init__(self, writer: Writer, card: Card) -> None:
        self.writer, self.workshop = writer, writer.workshop
        self.written = 0
        self._words = {
            "title": Words("title", "Title", "Cat in a Box"),
            "points": Words("points", "Points", "+2, -1 or none"),
            "text": Words("text", "Text", "Anything at all, or nothing.", is_long=True),
            "tags": Words("tags", "Tags", "themes: cat, snack"),
        }
        self._refusals = 0
        self.start(card)

    def heading(self) -> str:
        raise NotImplementedError

    def changed(self, was: Card) -> None:
        """This player has changed the card."""

    def start(self, card: Card) -> None:
        self.card, self._id = card, self.workshop.new_id()
        self._focus, self._refused, self._is_reworded = "title", "", False
        for name, words in self._words.items():
            words.start(_written(card, name))

    def show(self, card: Card) -> None:
        """The same card, as others have changed it."""
        was, self.card = self.card, card
        for name, words in self._words.items():
            if getattr(card, name) != getattr(was, name):
                words.start(_written(card, name))

    def amend(self, **fields: Any) -> None:
        was, self.card = self.card, replace(self.card, **fields)
        if self.card != was:
            self.changed(was)

    def is_sound(self) -> bool:
        """If it is not, the player is taken to the field at fault."""
        if fault := self._fault():
            self._focus, self._refused = fault[0], self._words[fault[0]].value
            self._refusals += 1
        return fault is None

    def finish_writing(self) -> None:
        finished, was = self._as_finished(), self.card
        self.show(finished)
        if finished != was:
            self.changed(was)

    def fields(self) -> Iterator[Field]:
        yield from (words.field() for words in self._words.values())
        yield TickField(id="keep", label="Keep", is_on=self.card.keep)
        yield TickField(id="joke", label="Only a joke", is_on=self.card.routine == _JOKE)

    def form(self) -> Form:
        fault = self._fault()
        if fault and fault[0] == "points" and self._words["points"].value != self._refused:
            fault = None  # "+" is on its way to being a value
        trouble = str(fault[1]) if fault else self.workshop.trouble
        steps = "; ".join(map(describe, self.card.routine))
        return Form(
            id=self._id,
            kind="card",
            title=self.heading(),
            fields=tuple(self.fields()),
            preview=face(self._as_finished()),
            caption=steps and f"Steps: {steps}",
            advice=trouble or advice_for(self._as_finished(), self.written),
            tone="bad" if trouble else "",
            focus=self._focus,
            refusals=self._refusals,
            submit=self.submit,
        )

    def offers(self) -> Iterator[Offer]:
        yield Offer("picture", "Picture", self._drawing)
        yield Offer("steps", "Steps", self._steps)
        yield Offer("check", "", self._check, listed=False)
        yield taking("title", self._take_title, Typing)
        for name in ("points", "text", "tags"):
            yield self._words[name].offer(partial(self._read, name))
        yield taking("keep", partial(self._set, "keep"), bool)
        yield taking("joke", self._mark_as_joke, bool)

    def _mark_as_joke(self, is_joke: bool) -> None:
        if self.card.routine not in ((), _JOKE):
            raise Problem("This card has steps, so it does something.", "Remove them first.")
        self.amend(routine=_JOKE if is_joke else ())

    def _as_finished(self) -> Card:
        return with_stated_value(self.card) if self._is_reworded else self.card

    def _check(self) -> None:
        self.is_sound()

    def _set(self, name: str, value: object) -> None:
        self.amend(**{name: value})

    def _take_title(self, typing: Typing) -> None:
        """Of several lines that are pasted here, all but the first go to the text."""
        title, *more = typing.now.strip("\r\n").splitlines() or [""]
        self._words["title"].take(replace(typing, now=title))
        self._read("title")
        if more:
            text = self._words["text"]
            text.start("\n".join([text.value, *more]).strip())
            self._read("text")

    def _read(self, name: str) -> None:
        self._is_reworded |= name in ("title", "text")
        with suppress(Problem):  # the form tells of it
            self._set(name, _READERS[name](self._words[name].value))

    def _fault(self) -> tuple[str, Problem] | None:
        for name, words in self._words.items():
            try:
                _READERS[name](words.value)
            except Problem as problem:
                return name, problem
        return None

    def _drawing(self) -> Drawing:
        paint = taking("paint", partial(self._set, "picture"), Picture)
        return Drawing(self.writer, lambda: face(self.card), partial(self._set, "image"), paint)

    def _steps(self) -> StepsForm:
        return StepsForm(lambda: self.card, partial(self._set, "routine"))


def _written(card: Card, name: str) -> str:
    if name == "points":
        return f"{card.points:+}" if card.points else "" if card.points is None else "0"
    return ", ".join(card.tags) if name == "tags" else getattr(card, name)


def _tags(words: str) -> tuple[str, ...]:
    tags = dict.fromkeys(filter(None, map(one_line, re.split("[,#]", words.lower()))))
    if len(tags) > MAX_TAGS:
        raise Problem(f"A card can have at most {MAX_TAGS} tags.", "Take some off.")
    return tuple(within("A tag", _MAX_TAG, tag) for tag in tags)


_READERS: dict[str, Callable[[str], object]] = {
    "title": partial(within, "A title", MAX_TITLE),
    "points": parse_points,
    "text": partial(within, "The text", MAX_TEXT),
    "tags": _tags,
}
