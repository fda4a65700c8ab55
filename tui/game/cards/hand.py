"""The player's own cards, as many as fit, round the one that is chosen."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.color import Color
from textual.containers import HorizontalGroup

from p2pblank.games.contract.page.common import Face
from tui.game.cards.face import TableCard
from tui.game.pane import Pane, clickable

DIGITS = "1234567890"
_SMALL, _LARGE = (19, 8), (36, 14)
_CHOSEN = ("thick", Color.parse("#e89a2c"))
_EDGES = 4
_ROWS_FOR_LARGE = 39


class _Held(TableCard):
    def __init__(self) -> None:
        super().__init__(None, small=True)
        self.place = 0
        self._is_chosen = False
        self.display = False

    def hold(self, place: int, card: Face | None, *, chosen: bool, small: bool) -> None:
        self.place = place
        if small != self.small:
            self.small = small
            self.set_class(small, "-small")
        if chosen != self._is_chosen:
            self._is_chosen = chosen
            # A class would do, but has Textual work out all the card's styles again.
            for side in ("top", "right", "bottom", "left"):
                self.styles.set_rule(f"border_{side}", _CHOSEN if chosen else None)
            self.refresh()
        digit = DIGITS[place : place + 1] if card else ""
        self.lay(card, f"▶ {digit}" if chosen else digit)

    async def on_click(self, event: events.Click) -> None:
        await self.screen.run_action(f"touch({self.place}, {event.chain > 1})")


class Hand(HorizontalGroup):
    DEFAULT_CSS = """
    Hand { align-horizontal: center; }
    Hand > Pane { width: 2; height: 8; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._faces = [_Held() for _ in DIGITS]
        self._before, self._after = Pane(_edge, id="before"), Pane(_edge, id="after")
        self._first = 0

    def compose(self) -> ComposeResult:
        yield from (self._before, *self._faces, self._after)

    def show(self, cards: Sequence[Face], chosen: int | None) -> int:
        """Returns how many rows it takes."""
        width, height = self.app.size
        small = height < _ROWS_FOR_LARGE or (width - _EDGES) // _LARGE[0] < max(4, len(cards))
        across, rows = _SMALL if small else _LARGE
        self.styles.height = rows
        room = max(1, min(len(self._faces), (width - _EDGES) // across))
        if chosen is not None:
            self._first = max(chosen - room + 1, min(self._first, chosen))
        first = self._first = max(0, min(self._first, len(cards) - room))
        end = min(len(cards), first + room)
        for place, face in enumerate(self._faces, first):
            face.display = place < end
            card = cards[place] if place < end and not cards[place].is_face_down else None
            face.hold(place, card, chosen=place == chosen and place < end, small=small)
        self._before.show(("◀", first, first - 1))
        self._after.show(("▶", len(cards) - end, end))
        return rows


def _edge(data: tuple[str, int, int], width: int) -> list[Text]:
    arrow, count, nearest = data
    rows = ["", "", "", arrow, str(min(count, 99)), "", "", ""] if count else []
    return [clickable(Text(row.ljust(width), "key"), "touch", nearest, False) for row in rows]
