"""The offers, the open question and the open editors of one seat, and how an act meets them."""

from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from p2pblank.errors import Problem
from p2pblank.games.contract.flow import Ask, Asking, Call, Deed, Editor, Offer, offers_in
from p2pblank.games.contract.moves import Move
from p2pblank.games.contract.page.common import CLOSE, Action, Callout, Choice, Prompt


class Dialogue:
    def __init__(self, make_move: Callable[[Move], None]) -> None:
        self._make_move = make_move
        self._items: list[Call | Offer] = []
        self.offers: dict[str, Offer] = {}
        self.taken: Offer | None = None
        """The latest that was taken up."""
        self._editors: list[Editor] = []
        self._asking: Asking[Deed] | None = None
        self._ask: Ask | None = None
        self._asked = 0
        self._fault = ""

    @property
    def editor(self) -> Editor | None:
        self._editors = [editor for editor in self._editors if editor.is_open]
        return self._editors[-1] if self._editors else None

    @property
    def is_asking(self) -> bool:
        return self._ask is not None

    def offer(self, items: Iterable[Call | Offer]) -> bool:
        """An open editor's offers stand in for these. Returns whether a question was cut off."""
        self._items = list(items)  # first, since the stage may close an editor meanwhile
        if editor := self.editor:
            self._items = list(editor.offers())
        self.offers = {offer.name: offer for offer in offers_in(self._items)}
        if self._ask and self.taken:
            now = self.offers.get(self.taken.name)
            if now is None or now.about != self.taken.about:
                self.stop_asking()
                return True
        return False

    def act(self, id: str, value: object) -> None:
        """An id that means nothing now came from an older page, and is ignored."""
        if id == CLOSE and self._ask:
            self.stop_asking()
        elif self._ask and id == self._prompt_id:
            self._answer(self._ask, value)
        elif offer := self.offers.get(id):
            self.stop_asking()
            self.taken = offer
            if isinstance(offer.does, Move):
                self.do(offer.does)
            else:
                self.do(offer.does(_typed(value, offer.takes)) if offer.takes else offer.does())

    def do(self, deed: Deed) -> None:
        match deed:
            case None:
                pass
            case Move():
                self._make_move(deed)
            case str():
                self.act(deed, None)
            case Editor():
                self._editors.append(deed)
            case _:
                self._asking = deed
                self._go_on(None)

    def follow(self) -> None:
        for editor in self._editors:
            if editor.is_open:
                editor.follow()

    def put_aside(self) -> bool:
        """Closes the question and every editor. Returns whether any editor was open."""
        self.stop_asking()
        had_one = self.editor is not None
        while editor := self.editor:
            editor.close()
        return had_one

    def stop_asking(self) -> None:
        self._asking = self._ask = None

    def callouts(self) -> tuple[Callout, ...]:
        return tuple(
            Callout(call.words, call.tone, tuple(o.name for o in call.offers), call.seconds)
            for call in self._items
            if isinstance(call, Call)
        )

    def actions(self, is_move: Callable[[Offer], bool]) -> tuple[Action, ...]:
        return tuple(
            Action(o.name, o.label, o.detail, o.listed, is_move(o), o.is_typed)
            for o in self.offers.values()
        )

    def prompt(self) -> Prompt | None:
        if (ask := self._ask) is None:
            return None
        return Prompt(
            id=self._prompt_id,
            question=ask.question,
            choices=tuple(Choice(o.label, o.key, o.shows, o.action) for o in ask.options),
            takes_text=ask.typed is not None,
            text=ask.text,
            hint=ask.hint,
            fault=self._fault,
            ticked=None if ask.ticked is None else tuple(sorted(ask.ticked)),
            start=ask.start,
        )

    @property
    def _prompt_id(self) -> str:
        return f"prompt {self._asked}"

    def _answer(self, ask: Ask, value: object) -> None:
        try:
            if ask.typed and isinstance(value, str):
                answer = ask.typed(value)
            elif ask.ticked is None:
                answer = _option(ask, _typed(value, int))
            elif indices := sorted(_typed(value, frozenset[int])):
                answer = tuple(_option(ask, index) for index in indices)
            else:
                raise Problem("Nothing is ticked.", "Tick at least one.")
        except Problem as problem:
            self._fault = str(problem)
        else:
            self._go_on(answer)

    def _go_on(self, answer: object) -> None:
        asking = self._asking
        assert asking is not None
        self.stop_asking()  # for good, should it end or raise
        try:
            self._ask, self._asking = asking.send(answer), asking
        except StopIteration as end:
            self.do(end.value)
        else:
            self._asked, self._fault = self._asked + 1, ""


def _typed(value: object, kind: Any) -> Any:
    """A browser may send anything."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        raise Problem("That is too long, or not what was asked for.", "Try again.") from None


def _option(ask: Ask, index: int) -> object:
    if not 0 <= index < len(ask.options):
        raise Problem("That is not one of the choices.", "Pick another.")
    return ask.options[index].value
