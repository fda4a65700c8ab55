"""The large card: the latest play, or whichever card the player is reading."""

from collections import deque

from textual.timer import Timer

from p2pblank.games.contract.page.common import Face
from p2pblank.games.contract.page.tabletop import Reading, Spotlight
from tui.fitting import cut
from tui.game.cards.face import TableCard

SHOWN_SECONDS = 2.5
_MOST_WAITING = 3
_LEAST_WIDTH, _CAPTION_MARGINS = 34, 4


class LargeCard(TableCard):
    """A play that comes too soon after the last one waits its turn."""

    SCROLL_HINT = "↓ more (pgdn)"

    def __init__(self) -> None:
        super().__init__(None, id="stage")
        self._plays: deque[Spotlight] = deque()
        """The first is on show."""
        self._timer: Timer | None = None
        self._reading: Reading | None = None

    def follow(self, play: Spotlight | None) -> None:
        is_new = play is not None and not (self._plays and self._plays[-1].number == play.number)
        if play is None:
            self._plays.clear()
        elif is_new and (play.is_urgent or self._timer is None or not self._plays):
            self._plays = deque([play])
            self._hold()
        elif is_new:
            self._plays.append(play)
            if len(self._plays) > 1 + _MOST_WAITING:
                del self._plays[1]
        elif play.is_urgent:
            self._plays = deque([play])
        else:
            self._plays[-1] = play

    def read(self, reading: Reading | None) -> None:
        """None goes back to the play."""
        self._reading = reading
        self.lay(*((reading.card, reading.caption) if reading else self._played()))

    def _played(self) -> tuple[Face | None, str]:
        if not self._plays:
            return None, "The pile"
        play = self._plays[0]
        room = max(self.size.width, _LEAST_WIDTH) - _CAPTION_MARGINS
        if play.on:
            each = (room - len(" plays on ")) // 2
            return play.card, f"{cut(play.player, each)} plays on {cut(play.on, each)}"
        return play.card, f"{cut(play.player, room - len(' plays'))} plays"

    def _hold(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(SHOWN_SECONDS, self._next)

    def _next(self) -> None:
        self._timer = None
        if len(self._plays) > 1:
            self._plays.popleft()
            self._hold()
            self.read(self._reading)
