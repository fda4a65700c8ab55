"""Scanned cards, looked over one after another."""

from asyncio import to_thread
from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, Vertical
from textual.widgets import Button, Input, Label, Static

from p2pblank.errors import Problem
from p2pblank.library.scan_review import ScanReview
from p2pblank.library.wording import points_of
from p2pblank.profile import Profile
from p2pblank.text import counted
from tui.library.corners import CornersScreen, MissedScreen
from tui.library.screen import LibraryScreen, errand
from tui.plain import plain
from tui.shell.shell import Shell
from tui.widgets import graphics
from tui.widgets.dialogs import Confirm
from tui.widgets.image_view import ImageView


class _Line(Input):
    """Enter is dealt with before the next key, which belongs to the next card."""

    def __init__(self, placeholder: str, submit: Callable[[], None]) -> None:
        super().__init__(placeholder=placeholder, compact=True)
        self._submit = submit

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter":
            event.stop()
            self._submit()


class ScanScreen(LibraryScreen[bool | None]):
    HELP = """\
# Looking over a scan
Type each card's **points** and press **Enter** for the next. **Tab** goes to its title, which it
can do without. **Turn** a card that lies on its side, **drop** what is no card, and move the
**corners** of one that is badly cut. If fewer were found than you laid out, add the **missed** one.

Enter on the last card, or **Finish**, puts them all in the deck. That can be undone.
"""
    DEFAULT_CSS = """
    ScanScreen {
        ImageView { width: 1fr; height: 1fr; margin: 1; }
        #fields { width: 22; padding: 1 1 0 0; }
        #fields Input { margin-bottom: 1; background: $panel; }
        #fields Button { min-width: 9; margin: 0 1 1 0; }
        #note { color: $text-warning; text-style: bold; }
    }
    """
    AUTO_FOCUS = "Input"
    BINDINGS = [
        Binding("ctrl+r", "turn", "Turn", priority=True, id="scan.turn"),
        Binding("ctrl+x", "drop", "Drop", priority=True, id="scan.drop"),
        Binding("ctrl+t", "corners", "Corners", priority=True, id="scan.corners"),
        Binding("ctrl+n", "missed", "Missed one", priority=True, id="scan.missed"),
        Binding("pageup,up", "step(-1)", "Previous card", show=False, id="scan.previous"),
        Binding("pagedown,down", "step(1)", "Next card", show=False, id="scan.next"),
        Binding("ctrl+s", "finish", "Finish", priority=True, id="scan.finish"),
        Binding("ctrl+o", "browser", "Open in the browser", show=False, id="scan.browser"),
    ]

    def __init__(self, review: ScanReview) -> None:
        super().__init__()
        self._review, self._view, self._note = review, ImageView(), Static(id="note")
        self._points = _Line("such as +2", self.action_next)
        self._title = _Line("optional", self.action_next)

    def body(self) -> ComposeResult:
        with Horizontal():
            yield self._view
            with Vertical(id="fields"):
                yield from (Label("Points"), self._points, Label("Title"), self._title)
                with HorizontalGroup():
                    yield Button("↑ Last", action="screen.step(-1)", compact=True)
                    yield Button("⏎ Next", action="screen.next", compact=True)
                yield self._note

    def on_mount(self) -> None:
        self._turn_to_card()

    def action_next(self) -> None:
        if self._review.at + 1 < len(self._review.found):
            self.action_step(1)
        else:
            self.action_finish()

    def action_step(self, step: int) -> None:
        if self._take_typing() and self._review.go(step):
            self._turn_to_card()

    def action_finish(self) -> None:
        if self._take_typing():
            self.run_errand(self._close_when_cut)

    async def _close_when_cut(self) -> None:
        self.close(True)

    def action_drop(self) -> None:
        self._review.drop()
        self._show()

    def action_turn(self) -> None:
        scanned = self._review.current
        self.run_errand(lambda: self._cut(lambda: self._review.turn(scanned)))

    @errand
    async def action_missed(self) -> None:
        review = self._review
        if not self._take_typing():
            return
        outline = await to_thread(review.overview)
        if await self.ask(MissedScreen(outline)):
            await to_thread(review.add_missed, outline.corners)
            self._turn_to_card()
            await self._move_corners()

    @errand
    async def action_corners(self) -> None:
        await self._move_corners()

    async def _move_corners(self) -> None:
        scanned = self._review.current
        outline = await to_thread(self._review.close_up, scanned)
        if await self.ask(CornersScreen(outline)):
            await self._cut(lambda: self._review.move_corners(outline.corners, scanned))

    @errand
    async def action_browser(self) -> None:
        await self.open_picture(self._review.current.card)

    @errand
    async def action_back(self) -> None:
        cards = counted(len(self._review.found), "card")
        if await self.ask(Confirm(f"Leave, and keep none of the {cards}?", "Leave")):
            self.close(False)

    async def _cut(self, work: Callable[[], None]) -> None:
        await to_thread(work)
        self._show()

    def _take_typing(self) -> bool:
        try:
            self._review.describe(self._points.value, self._title.value)
        except Problem as problem:
            self._note.update(plain(str(problem)))
            return False
        return True

    def _turn_to_card(self) -> None:
        card = self._review.current.card
        self._points.value, self._title.value = points_of(card), card.title
        self.set_focus(self._points)
        self._points.select_all()
        self._show()

    def _show(self) -> None:
        review, scanned = self._review, self._review.current
        source = f"{len(review.from_this_photo())} found in {scanned.source.name}"
        self.head(f"Card {review.at + 1:,} of {len(review.found):,} · {source}")
        self._view.show(scanned.card.image)
        doubt = scanned.doubt and f"{scanned.doubt} Check its corners."
        self._note.update(plain("Dropped. Drop takes that back." if scanned.is_dropped else doubt))


def review_alone(review: ScanReview, profile: Profile) -> bool:
    """For the command line. Returns whether the cards are to be kept."""
    app, answers = Shell(profile), list[bool | None]()

    def finish(answer: bool | None) -> None:
        answers.append(answer)
        app.exit()

    graphics.prepare()
    app.call_later(app.push_screen, ScanScreen(review), finish)
    app.run()
    if app.problem:
        raise app.problem
    return any(answers)
