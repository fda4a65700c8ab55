"""A list that can be searched and sorted, and has a box for what was removed."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from textual import on
from textual.binding import Binding
from textual.widgets import Input

from p2pblank.library.deck.likeness import folded
from tui.library.screen import LibraryScreen, errand, key
from tui.widgets.dialogs import Choose
from tui.widgets.rows import Rows

T = TypeVar("T")


class Browser(LibraryScreen[None], Generic[T]):
    DEFAULT_CSS = "Browser #search { margin: 0 1; }"
    AUTO_FOCUS = "Rows"
    BINDINGS = [
        key("slash", "library.search", "Search", "Search", show=True),
        key("o", "library.sort", "Sort", "Sort"),
        Binding("down", "to_list", show=False, id="library.to_list"),
    ]

    def __init__(
        self,
        rows: Rows[T],
        words: Callable[[T], str],
        orders: Mapping[str, Callable[[T], Any]],
    ) -> None:
        super().__init__()
        self.rows = rows
        self.search = Input(placeholder="Search  /", id="search", compact=True)
        self._words, self._orders = words, orders
        self.in_box = False
        self._order = ""
        self._items: Sequence[T] = ()
        self._searched: list[str] = []
        self._if_empty = ""

    async def relist(self) -> None:
        """Looks up what there is now, in the box or out of it, and hands that to `browse`."""
        raise NotImplementedError

    def browse(self, items: Sequence[T], if_empty: str) -> None:
        self._items, self._if_empty, self._searched = items, if_empty, []
        self._list()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        has_item = self.rows.current is not None
        if action in ("edit", "remove", "copy", "reveal", "delete"):
            return has_item and not self.in_box
        offered = {"restore": has_item and self.in_box, "history": has_item, "new": not self.in_box}
        return offered.get(action, True)

    @on(Rows.Moved)
    def _offer_what_fits(self) -> None:
        self.refresh_bindings()

    @on(Rows.Picked)
    async def _picked(self) -> None:
        await self.run_action("edit")

    @errand
    async def action_box(self) -> None:
        self.in_box = not self.in_box
        self.tell("")
        await self.relist()

    def action_search(self) -> None:
        self.search.focus()

    @on(Input.Submitted)
    def action_to_list(self) -> None:
        self.rows.focus()

    def action_back(self) -> None:
        if self.search.value or self.search.has_focus:
            self.search.clear()
            self.rows.focus()
        elif self.in_box:
            self.action_box()
        else:
            self.close(None)

    @errand
    async def action_sort(self) -> None:
        options = [("Order of writing", ""), *((name, name) for name in self._orders)]
        if (order := await self.ask(Choose("Sort by what?", options))) is not None:
            self._order = order
            self._list(cursor=0)

    @on(Input.Changed)
    def _search_again(self) -> None:
        self._list(cursor=0)

    def _list(self, cursor: int | None = None) -> None:
        found = self._items
        if wanted := folded(self.search.value).split():
            self._searched = self._searched or [folded(self._words(item)) for item in found]
            pairs = zip(found, self._searched, strict=True)
            found = [item for item, words in pairs if all(word in words for word in wanted)]
        if self._order:
            found = sorted(found, key=self._orders[self._order])
        self.rows.show(found, "Nothing matches." if self._items else self._if_empty, cursor)


def newest_first(made: str) -> list[int]:
    """A sort key for dates. What has none comes last."""
    return [-ord(character) for character in made] or [0]
