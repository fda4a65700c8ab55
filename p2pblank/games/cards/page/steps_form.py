"""The list of steps that carry a card out, and its editing."""

from collections.abc import Callable, Iterator

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.describing import describe
from p2pblank.games.cards.operations import MAX_ROUTINE, Routine
from p2pblank.games.cards.page.step_filling import new_step
from p2pblank.games.contract.fields import Pointer
from p2pblank.games.contract.flow import Asking, Editor, Offer
from p2pblank.games.contract.page.form import Form, Row


class StepsForm(Editor):
    def __init__(self, card: Callable[[], Card], change: Callable[[Routine], None]) -> None:
        self._card, self._change = card, change
        self._list = Pointer[tuple[int, str]]("step", lambda step: Row(str(step[0]), step[1]))
        self.follow()

    def follow(self) -> None:
        steps = [f"{n}. {describe(step)}" for n, step in enumerate(self._card().routine, 1)]
        self._list.show(list(enumerate([*steps, "+ Add a step"])))

    def form(self) -> Form:
        title = "Steps that carry this card out. It can do without any."
        return Form(id="steps", kind="steps", title=title, fields=(self._list.field(pick="pick"),))

    def offers(self) -> Iterator[Offer]:
        yield from self._list.offers()
        yield Offer("pick", "", self._pick, listed=False)
        yield Offer("add", "Add", self._add)
        yield Offer("raise", "Up", self._raise)
        yield Offer("remove", "Remove", self._remove)
        yield Offer("done", "Done", self.close)

    def _pick(self) -> str | None:
        return "add" if self._list.at == len(self._card().routine) else None

    def _add(self) -> Asking[None]:
        if len(self._card().routine) >= MAX_ROUTINE:
            raise Problem(f"A card can have at most {MAX_ROUTINE} steps.")
        step = yield from new_step(self._card())
        steps = self._card().routine
        self._set((*steps, step)[:MAX_ROUTINE], len(steps))

    def _remove(self) -> None:
        steps, at = self._card().routine, self._list.at
        self._set(steps[:at] + steps[at + 1 :], at)

    def _raise(self) -> None:
        steps, at = self._card().routine, self._list.at
        if 0 < at < len(steps):
            self._set((*steps[: at - 1], steps[at], steps[at - 1], *steps[at + 1 :]), at - 1)

    def _set(self, routine: Routine, at: int) -> None:
        self._change(routine)
        self.follow()
        self._list.point_at(str(at))
