"""Versions side by side, for somebody to pick: conflicts, and near-twins."""

from asyncio import to_thread
from collections.abc import Iterator
from typing import Any, Literal

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, HorizontalGroup, HorizontalScroll, Vertical
from textual.widgets import Button, Static

from p2pblank.library.open_deck import Comparison
from tui.library.browser import Browser
from tui.library.screen import LibraryScreen
from tui.plain import plain_line
from tui.widgets.card import CardFace

Verdict = int | Literal["all", "later"] | None

_SIDES_SHOWN = 9


class SideBySide(LibraryScreen[Verdict]):
    HELP = """\
# Side by side
Press the number of the version to keep. Nothing is lost whichever you pick: the other stays in
the card's history, or in the box. **A** keeps them all, as separate cards.
"""
    DEFAULT_CSS = """
    SideBySide {
        #question { padding: 0 1; height: 2; }
        HorizontalScroll { max-height: 19; align-horizontal: center; scrollbar-size-horizontal: 1; }
        .side { width: 38; padding: 0 1; }
        .side Static { text-align: center; text-wrap: nowrap; text-overflow: ellipsis; }
        .side .credit { color: $text-muted; }
        .gone { height: 14; border: dashed $foreground 50%; content-align: center middle; }
        #buttons { align-horizontal: center; }
        #buttons Button { margin: 0 1; }
    }
    """
    AUTO_FOCUS = "#later"
    BINDINGS = [
        *(
            Binding(str(n + 1), f"keep({n})", show=False, id=f"review.keep_{n + 1}")
            for n in range(_SIDES_SHOWN)
        ),
        Binding("a", "all", "Keep all", show=False, id="review.all"),
        Binding("l", "later", "Later", show=False, id="review.later"),
    ]

    def __init__(self, comparison: Comparison) -> None:
        super().__init__(comparison.heading)
        self._question, self._sides = comparison.question, comparison.rivals[:_SIDES_SHOWN]
        self._may_keep_all = all(rival.card for rival in comparison.rivals)

    def body(self) -> ComposeResult:
        yield Static(plain_line(self._question), id="question")
        with HorizontalScroll(can_focus=False):
            for number, (card, words, whose) in enumerate(self._sides):
                with Vertical(classes="side"):
                    yield CardFace(card) if card else Static("Removed", classes="gone")
                    yield Static(plain_line(words))
                    yield Static(plain_line(whose), classes="credit")
                    with Center():
                        label = f"{'Keep this' if card else 'Remove it'} ({number + 1})"
                        yield Button(label, action=f"screen.keep({number})", compact=True)
        with HorizontalGroup(id="buttons"):
            if self._may_keep_all:
                label = "Keep both (a)" if len(self._sides) == 2 else "Keep all (a)"
                yield Button(label, id="all", action="screen.all", compact=True)
            yield Button("Later (l)", id="later", action="screen.later", compact=True)

    def action_keep(self, number: int) -> None:
        if number < len(self._sides):
            self.close(number)

    def action_all(self) -> None:
        if self._may_keep_all:
            self.close("all")

    def action_later(self) -> None:
        self.close("later")


async def review(browser: Browser[Any], comparisons: Iterator[Comparison]) -> bool:
    """Shows one after another, until the player backs out. Returns whether there were any."""
    were_any = False
    while comparison := await to_thread(next, comparisons, None):
        were_any, verdict = True, await browser.ask(SideBySide(comparison))
        if verdict is None:
            break
        if verdict != "later":
            await to_thread(comparison.keep, None if verdict == "all" else verdict)
            await browser.relist()
    return were_any
