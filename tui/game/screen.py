"""All that the games' screens do alike: pages in, and acts out."""

from msgspec.structs import replace
from textual.app import ComposeResult

from p2pblank.games.contract.page import Page
from p2pblank.games.contract.page.tabletop import Tabletop
from tui.game.bars import TopLine
from tui.game.keyboard import KeyboardScreen

LAST_LOOK_SECONDS = 4.0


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

    _is_laid = _is_ending = _is_catching_up = False

    def table(self) -> ComposeResult:
        """All between the top and bottom lines, the frame's `story` included."""
        raise NotImplementedError

    def paint(self, tabletop: Tabletop) -> None:
        raise NotImplementedError

    @property
    def tabletop(self) -> Tabletop:
        return self.page.tabletop or Tabletop()

    def headline(self) -> str:
        return self.page.headline

    def show(self, page: Page) -> None:
        if page.stage != "game" or page.form:
            self.page = replace(self.page, is_busy=page.is_busy)
            self.held.clear()
            return  # another screen draws it
        before, was_paused, self.page = self.page, self.tabletop.is_paused, page
        if not self._is_laid:
            return
        if page.interruptions != before.interruptions:
            self.cut_off()
        is_refused = any(c.tone == "bad" and c not in before.callouts for c in page.callouts)
        if page.you != before.you or was_paused or is_refused:
            self.held.clear()
        self.update()
        if "results" in self.offers and not self._is_ending:
            self._is_ending = True
            self.set_timer(LAST_LOOK_SECONDS, lambda: self.act("results"))
        if not self._is_catching_up:  # each held key comes back here with its page
            self._is_catching_up = True
            while self.held and not self.is_busy:
                self.press_held_key()
            self._is_catching_up = False

    def compose(self) -> ComposeResult:
        yield self.frame.top
        yield from self.table()
        yield from (self.frame.bottom, self.frame.curtain, self.menu)

    def on_mount(self) -> None:
        self._is_laid = True
        self.set_interval(1, self._count_down)
        self.show(self.page)

    def on_unmount(self) -> None:
        self._is_laid = False

    def on_resize(self) -> None:
        self.update()
        self.call_after_refresh(self.update)  # the rows that callouts take follow from the layout

    def action_story(self, lines: int) -> None:
        self.frame.story.turn(lines)

    def update(self) -> None:
        if not self._is_laid:
            return
        page, tabletop = self.page, self.tabletop
        self.offers = {action.id: action for action in page.actions}
        self.menu.show(page.prompt, self.frame.keys)
        is_lit = page.is_your_move or tabletop.is_over
        self.frame.top.show(TopLine(self.headline(), page.aside, is_lit))
        if page.prompt:
            self.frame.under_menu(page, self.menu.keys())
        else:
            self.frame.offer(page)
        self.paint(tabletop)

    def _count_down(self) -> None:
        if any(callout.seconds for callout in self.page.callouts):
            self.update()
