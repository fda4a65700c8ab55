"""Versions side by side, for somebody to pick: conflicts, and near-twins."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, ClassVar, Literal

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, HorizontalGroup, HorizontalScroll, Vertical
from textual.widgets import Button, Static

from p2pblank.games.cards.card import Card
from p2pblank.library.deck import Deck
from p2pblank.library.library import Library
from p2pblank.library.merging.conflicts import conflicts, keep_all, resolve
from p2pblank.library.merging.near_twins import near_twins
from p2pblank.library.wording import credit
from tui.library.screen import LibraryScreen
from tui.plain import plain_line
from tui.widgets.card import CardFace

Verdict = int | Literal["all", "later"] | None
Change = Callable[[Callable[[Deck], object]], Awaitable[None]]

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
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding(str(n + 1), f"keep({n})", show=False, id=f"review.keep_{n + 1}")
            for n in range(_SIDES_SHOWN)
        ),
        Binding("a", "all", "Keep all", show=False, id="review.all"),
        Binding("l", "later", "Later", show=False, id="review.later"),
    ]

    def __init__(
        self, heading: str, question: str, sides: Sequence[tuple[Card | None, str, str]]
    ) -> None:
        """A side is a card, or None for its removal, with what sets it apart and whose it is."""
        super().__init__()
        self._question, self._sides = question, sides[:_SIDES_SHOWN]
        self._may_keep_all = all(card for card, _, _ in sides)
        self._title = heading

    def on_mount(self) -> None:
        self.head(self._title)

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


async def decide_conflicts(
    screen: LibraryScreen[Any], deck: Callable[[], Deck], change: Change
) -> None:
    put_off = 0
    while (found := await to_thread(conflicts, deck()))[put_off:]:
        conflict = found[put_off]
        sides = [
            (side.card, words, credit(side.by, side.day))
            for side, words in zip(conflict.sides, conflict.differences(), strict=True)
        ]
        heading = f"Conflicts · {len(found) - put_off:,} to go"
        match await screen.ask(SideBySide(heading, conflict.question(), sides)):
            case None:
                return
            case "later":
                put_off += 1
            case "all":
                await change(partial(keep_all, conflict=conflict))
            case int(number):
                await change(partial(resolve, conflict=conflict, side=conflict.sides[number]))
    screen.tell("" if put_off else "All is decided.")


async def review_near_twins(
    screen: LibraryScreen[Any], library: Library, deck: Callable[[], Deck], change: Change
) -> None:
    screen.tell("Looking for near-twins…")
    pairs = await to_thread(lambda: near_twins(deck().cards(), library.told_apart.all()))
    screen.tell("" if pairs else "This deck has no near-twins.")
    for done, pair in enumerate(pairs):
        cards = pair.one, pair.other
        if not all(deck().card(card.id) for card in cards):
            continue
        sides = [
            (card, words, credit(card.author, card.made))
            for card, words in zip(cards, pair.differences(), strict=True)
        ]
        question = "These read almost the same. If you keep one, the other goes to the box."
        match await screen.ask(
            SideBySide(f"Near-twins · {len(pairs) - done:,} to go", question, sides)
        ):
            case None:
                return
            case "all":
                await to_thread(library.told_apart.add, [pair.name])
            case int(number):
                await change(partial(Deck.remove, ids=[cards[1 - number].id]))
