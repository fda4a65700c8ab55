"""What a merge will do, shown before it is made."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widgets import Button, Static

from p2pblank.library.merging.plan import Merge
from tui.library.screen import LibraryScreen
from tui.plain import plain

_LINES_OF_A_KIND = 100
_LEGEND = {"!": "conflict", "-": "removed", "~": "changed", "?": "near-twins", "+": "added"}


class MergePreview(LibraryScreen[bool | None]):
    HELP = """\
# Before a merge
Nothing has changed yet, and a merge can be undone afterwards.

Where two decks disagree about a card, both versions are kept. Open the deck afterwards to decide,
and to review near-twins.
"""
    DEFAULT_CSS = """
    MergePreview {
        #summary { padding: 1 1 0 1; text-style: bold; }
        #legend { padding: 0 1 1 1; color: $text-muted; }
        VerticalScroll { padding: 0 1; margin-bottom: 1; scrollbar-size-vertical: 1; }
        #details { text-wrap: nowrap; text-overflow: ellipsis; }
    }
    """
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS = [Binding("enter", "accept", "Go ahead", id="preview.accept")]

    def __init__(self, merge: Merge) -> None:
        deck = "The new deck" if merge.is_new else "The deck"
        super().__init__(f'{deck} "{merge.name}" after {merge.what}')
        self._merge = merge

    def body(self) -> ComposeResult:
        lines = [line[:300] for line in self._merge.details(_LINES_OF_A_KIND)]
        marks = {line[0] for line in lines}
        legend = "   ".join(f"{mark} {word}" for mark, word in _LEGEND.items() if mark in marks)
        yield Static(plain(f"{self._merge.summary(is_made=False).capitalize()}."), id="summary")
        yield Static(plain(legend), id="legend")
        yield VerticalScroll(Static(plain("\n".join(lines)), id="details"))
        with HorizontalGroup(id="buttons"):
            yield Button("Go ahead", id="accept", action="screen.accept", compact=True)
            yield Button("Cancel", id="cancel", action="screen.back", compact=True)

    def action_accept(self) -> None:
        self.close(True)
