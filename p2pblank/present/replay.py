"""Steps through a past game, on the pages that its players had."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from p2pblank.games.contract.game import Game
from p2pblank.games.contract.page import Page
from p2pblank.games.contract.page.common import Action
from p2pblank.present.context import Context, User
from p2pblank.present.presenter import Presenter
from p2pblank.table import Replay

_FAR = 10
_CLOSE = Action("turn_escape", "Close")


class ReplayPresenter:
    def __init__(self, games: Sequence[Game], moments: Replay, close: Callable[[], object]) -> None:
        self._moments, self._close, self._at = moments, close, 0
        self._presenter = Presenter(games, Context(User("owner"), None, lambda _: close()))
        self._presenter.take(moments[0])

    def act(self, id: str, value: object = None, seen: int | None = None) -> None:
        if id == _CLOSE.id:
            self._close()
        elif turn := self._turns().get(id):
            self._at = min(max(turn[1], 0), len(self._moments) - 1)
            self._presenter.take(self._moments[self._at])
        else:
            self._presenter.act(id, value, seen)

    def page(self) -> Page:
        page = self._presenter.page()
        turns = (Action(id, label) for id, (label, _) in self._turns().items())
        return replace(
            page,
            aside=f"Replay: {self._at + 1:,} of {len(self._moments):,}",
            actions=(_CLOSE, *turns, *page.actions),
            is_busy=False,
        )

    def _turns(self) -> dict[str, tuple[str, int]]:
        return {
            "turn_left": ("Back", self._at - 1),
            "turn_right": ("Forward", self._at + 1),
            "turn_home": ("Start", 0),
            "turn_end": ("End", len(self._moments)),
            "turn_pageup": ("Far back", self._at - _FAR),
            "turn_pagedown": ("Far forward", self._at + _FAR),
        }
