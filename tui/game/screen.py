"""All that the two games' screens do alike: snapshots in, and moves out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from textual.app import ComposeResult
from textual.message import Message
from textual.screen import Screen

from p2pblank.errors import Problem
from p2pblank.games.contract.moves import Move
from p2pblank.library.library import Library
from p2pblank.runner import commands
from p2pblank.runner.news import Status
from p2pblank.runner.runner import Runner
from p2pblank.table.snapshot import GameView, Sight, Snapshot
from tui.game import bars, bindings
from tui.game.chair import Chair
from tui.game.company import Company
from tui.game.keyboard import KeyboardScreen
from tui.game.offers import Call, Offer, offers_in
from tui.plain import toast

LAST_LOOK_SECONDS = 4.0


class _Turn(NamedTuple):
    """What the player at the keyboard may do in the game, and the snapshot that says so."""

    chair: tuple[str | None, bool] = (None, False)
    seen: int = 0
    items: tuple[Call | Offer, ...] = ()


class GameScreen(KeyboardScreen):
    # A menu or the curtain takes rows from the table. Lying over it, their wide characters
    # would be lost wherever the edge of a widget runs underneath.
    DEFAULT_CSS = """
    GameScreen {
        overflow: hidden hidden;
        #top { height: 1; background: $panel; }
        #keys { dock: bottom; height: 1; padding: 0 1; background: $panel; }
        #curtain { dock: bottom; margin-bottom: 1; background: $panel; }
    }
    """

    @dataclass
    class Leave(Message):
        for_good: bool

    class Finished(Message):
        """The final move has been seen, and the end screen is due."""

    @dataclass
    class Turned(Message):
        """A key that moves through a replay."""

        key: str

    def __init__(self, snapshot: Snapshot, runner: Runner | None, library: Library | None):
        super().__init__()
        self.snapshot, self.runner, self.library = snapshot, runner, library
        self.chair = Chair()
        self.pending: Move | None = None
        self._status: Status | None = None
        self._position = self._refusal = ""
        self._turn = self._turn_taken = _Turn()
        self._sent = ("", 0)
        self._warned: set[str] = set()
        self._is_laid = self._is_ending = self._has_finished = False

    # What each game fills in.

    def table(self) -> ComposeResult:
        """All between the top and bottom lines, the frame's `story` included."""
        raise NotImplementedError

    def paint(self) -> None:
        raise NotImplementedError

    def moves(self, sight: Sight) -> Iterable[Call | Offer]:
        raise NotImplementedError

    def has_secret(self) -> bool:
        """Whether the player at the keyboard has something to look at alone."""
        raise NotImplementedError

    def settled(self) -> None:
        """Called when the table is at rest and no menu is open, for what opens by itself."""

    def browsing(self) -> Iterable[Offer]:
        """What anybody may do at any time, since it is only looking."""
        return ()

    def wanted(self) -> Sequence[str]:
        """Who should be at a keyboard now."""
        return self.snapshot.waiting.players

    def doing(self) -> str:
        """The top line while something is under way."""
        return "Sending your move…" if self.pending else ""

    # From the app.

    def show(self, snapshot: Snapshot) -> None:
        was_paused, self.snapshot = self.snapshot.paused, snapshot
        if not self._is_laid:
            return
        player, handed_in = self._sent
        sight = snapshot.sights.get(player)
        if sight is None or (sight.handed_in > handed_in and not sight.pending):
            self.pending = None
        before = self.chair.player
        if self.chair.follow(snapshot.seats, self.wanted()) and self.runner:
            self.app.bell()
        if self.chair.is_shared and not self.has_secret():
            self.chair.covered = True  # by the next secret, others may be looking again
        if self.chair.player != before or snapshot.paused or was_paused:
            self.held.clear()
        for warning in set(snapshot.warnings) - self._warned:
            self._warned.add(warning)
            toast(self.app, warning, "warning")
        if snapshot.result and self.runner and not self._is_ending:
            self._is_ending = True
            self.set_timer(LAST_LOOK_SECONDS, self._finish)
        self.update(steady=self.is_busy)
        if self.runner and not (self.is_busy or self.menu.ask):
            self.settled()
        while self.held and not self.is_busy:
            self.press_held_key()

    def show_status(self, status: Status) -> None:
        self._status = status
        self.update(steady=self.is_busy)

    def show_position(self, index: int, total: int) -> None:
        self._position = f"Replay: {index + 1:,} of {total:,}"
        self.update()

    def refused(self, problem: Problem) -> None:
        self._refusal, self.pending = str(problem), None
        self.held.clear()
        self.update()

    # The table as the player at the keyboard has it.

    @property
    def sight(self) -> Sight | None:
        return self.snapshot.sights.get(self.chair.player or "")

    @property
    def view(self) -> GameView | None:
        """With secrets in it only while they may be shown."""
        return self.sight.view if self.sight and not self.chair.covered else self.snapshot.public

    @property
    def offline(self) -> frozenset[str]:
        return frozenset(s.name for s in self.snapshot.seats if self.runner and not s.online)

    @property
    def is_busy(self) -> bool:
        return self.pending is not None or bool(self.sight and self.sight.busy)

    def compose(self) -> ComposeResult:
        yield self.frame.top
        yield from self.table()
        yield from (self.frame.bottom, self.frame.curtain, self.menu)

    def on_mount(self) -> None:
        self._is_laid = True
        self.show(self.snapshot)

    def on_unmount(self) -> None:
        self._is_laid = False

    def on_resize(self) -> None:
        self.update(steady=self.is_busy)

    def action_story(self, lines: int) -> None:
        self.frame.story.turn(lines)

    def update(self, *, steady: bool = False) -> None:
        """While `steady` the offers stay as they were, so the keys do not flicker."""
        if not self._is_laid:
            return
        snapshot, chair = self.snapshot, (self.chair.player, self.chair.covered)
        if chair != self._turn.chair or not (steady or self.pending):
            moves = self.moves(self.sight) if self.sight and self.runner else ()
            self._turn = _Turn(chair, snapshot.seen, tuple(moves))
        items = list(self._items())
        self.offers = {offer.name: offer for offer in offers_in(items)}
        self._close_pointless_menu()
        self.frame.top.show(self._top_line())
        calls = [item for item in items if isinstance(item, Call)]
        if self.menu.ask:
            self.frame.under_menu(self.menu.keys(), calls, snapshot.lines)
        else:
            self.frame.offer(self.offers, calls, snapshot.lines, self.chair)
        self.paint()

    def took(self, offer: Offer) -> None:
        super().took(offer)
        self._refusal, self._turn_taken = "", self._turn

    def must_wait(self, offer: Offer) -> bool:
        """Behind held keys, any key may be meant for a menu that they will open."""
        is_queued = bool(self.held) and offer.name not in ("cover", "menu")
        is_move = any(offer is other for other in offers_in(self._turn.items))
        return self.pending is not None and not self.snapshot.paused and (is_move or is_queued)

    def decided(self, move: Move) -> None:
        self.send(move, self._turn_taken.seen)

    def send(self, move: Move, seen: int) -> None:
        # Behind a curtain that has just come down, it is still the last player who undoes.
        is_undoing = self.taken is not None and self.taken.name == "undo"
        player = (is_undoing and self.chair.before) or self.chair.player
        if self.runner and player:
            self.pending, self._sent = move, (player, self.snapshot.sights[player].handed_in)
            self.runner.send(commands.MakeMove(player, move, seen))

    def step_aside(self, screen: Screen[Any]) -> None:
        """Closes a screen that was opened from this one, and that the game has overtaken."""
        if screen in self.app.screen_stack:
            self.cut_off()
            self.pop_until_active()

    def _items(self) -> Iterator[Call | Offer]:
        """In order of need."""
        snapshot, chair = self.snapshot, self.chair
        company = self.runner and Company(
            snapshot, self._status, chair, self.runner, partial(self._post, self.Leave)
        )
        if self._refusal:
            yield Call(self._refusal, tone="bad")
        if company:
            yield from company.calls()
        else:
            for key, label in bindings.REPLAY_KEYS.items():
                turn = partial(self._post, self.Turned, key)
                yield Offer(f"turn_{key}", label, turn, listed="page" not in key)
        if company and snapshot.result:
            yield Call("The game is over.", (Offer("results", "See the results", self._finish),))
        if chair.covered and self.has_secret():
            yield Offer("cover", "Show", chair.toggle_cover)
        yield from () if snapshot.paused else self._turn.items
        yield from self.browsing()
        if not chair.covered and self.has_secret():
            yield Offer("cover", "Hide", chair.toggle_cover)
        if chair.is_shared:
            yield Offer("hand_over", "Somebody else", chair.hand_over)
        if company:
            yield from company.offers()
            yield Offer("menu", "Menu", lambda: company.menu([*self.as_options()]), listed=False)

    def _top_line(self) -> bars.TopLine:
        snapshot, player = self.snapshot, self.chair.player if self.runner else None
        doing = "" if snapshot.paused else self.doing()
        code = f"Code {self._status.code}" if self._status and self._status.code else ""
        return bars.TopLine(
            doing or bars.headline(snapshot, player, by_name=self.chair.is_shared),
            self._position or bars.progress_of(snapshot) or code,
            is_lit=player in self.wanted() or bool(snapshot.result),
        )

    def _close_pointless_menu(self) -> None:
        if self.menu.ask and (offer := self.taken):
            now = self.offers.get(offer.name)
            has_changed_hands = self._turn_taken.chair != self._turn.chair and offer.name != "talk"
            if now is None or now.about != offer.about or has_changed_hands:
                self.menu.close()
                self.cut_off()

    def _post(self, kind: type[Message], *arguments: object) -> None:
        self.post_message(kind(*arguments))

    def _finish(self) -> None:
        if not self._has_finished:
            self._has_finished = True
            self.post_message(self.Finished())
