"""The card editor at work on a deck: alone in the library, or with others in the lobby."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from typing import ClassVar

from msgspec.structs import replace
from textual import on
from textual.binding import Binding, BindingType
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Checkbox

from p2pblank.games.cards.card import Card
from p2pblank.library.deck import Deck
from tui.editors.card import CardEditor
from tui.editors.fields import Row, Tick, caught_up
from tui.plain import toast
from tui.widgets.dialogs import Confirm

PAUSE_SECONDS = 0.4
"""A deck keeps every edit for good, so letters go in together when the typing pauses."""

_OPEN_IT = "Put this card in the deck for all to see? It cannot be a surprise again."


class DeckCardEditor(CardEditor):
    """Writes card after card, each saved as it is typed. It does no I/O, and leaves `deck` alone.

    Edits go to `on_changes`, and `receive` takes those of others; `live` names their table.
    A surprise card goes to `on_surprise` alone, always under one id. When it is made open or
    emptied, `on_surprise_gone` gets that id. Without these two, there is no such choice.
    `surprise` says that `card` is one, or that new cards begin so. `written` counts to `goal`.
    """

    HELP = CardEditor.HELP.replace(
        "## Advice",
        """\
Everything is saved as you type. **Ctrl+N** starts the next card.

A **surprise** stays secret until it is played. Choose it before the first letter, since an open
card is shared as it is typed. A surprise can be made open later.

## Advice""",
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "finish", "Done", priority=True, id="deck_card_editor.finish"),
        Binding("ctrl+n", "next", "Next card", priority=True, id="deck_card_editor.next"),
        Binding("ctrl+t", "surprise", "Surprise", priority=True, id="deck_card_editor.surprise"),
    ]

    def __init__(
        self,
        deck: Deck,
        card: Card | None = None,
        *,
        author: str,
        on_changes: Callable[[list[bytes]], object],
        on_surprise: Callable[[Card], object] | None = None,
        on_surprise_gone: Callable[[str], object] | None = None,
        surprise: bool = False,
        live: bool | str = False,
        written: int = 0,
        goal: int = 0,
    ) -> None:
        self._author = author
        super().__init__(card or self._fresh())
        self._deck = deck.fork()
        self._deck.editor = author
        self._on_changes = on_changes
        self._on_surprise = on_surprise
        self._on_surprise_gone = on_surprise_gone
        self._surprise = surprise
        self._live = live
        self._written, self._goal = written, goal
        self._is_new = card is None
        self._own_changes: set[bytes] = set()
        self._in_deck: Card | None = None
        """The card as the deck has it, while there is typing that it has not."""
        self._pause: Timer | None = None
        self._switch = Tick("Surprise (kept secret)", id="surprise")

    def receive(self, changes: Iterable[bytes]) -> None:
        """Takes anybody's changes, its own included. Raises Problem for damaged ones."""
        if not (changes := [change for change in changes if change not in self._own_changes]):
            return
        is_showing = self.is_mounted and self.is_attached
        if is_showing:
            self._take_typing()  # letters that are in a field but not yet in the deck
        self._save_in_deck()
        self._deck.apply(changes)
        merged = None if self._surprise else self._deck.card(self.card.id)
        if merged is not None and merged != self.card:
            was, self.card = self.card, merged
            if is_showing:
                self._form.show(merged, was)
                self._refresh()

    def on_mount(self) -> None:
        self._switch.value = self._surprise

    def on_unmount(self) -> None:
        self._save_in_deck()

    def _is_sound(self) -> bool:
        is_sound = super()._is_sound()
        self._save_in_deck()  # the card is about to be left
        return is_sound

    async def action_next(self) -> None:
        await caught_up(self.focused)
        if not self._is_sound():
            return
        if not self.card.is_blank:
            self._written += self._is_new
            self.card, self._is_new = self._fresh(), True
            self._form.show(self.card)
            self._refresh()
        self.set_focus(self._form.fields["title"])

    async def action_surprise(self) -> None:
        await caught_up(self.focused)
        self._choose_surprise(not self._surprise)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "surprise":
            return self._on_surprise is not None
        return super().check_action(action, parameters)

    @on(Checkbox.Changed, "#surprise")
    def _switched(self) -> None:
        if self._switch.value != self._surprise:
            self._choose_surprise(self._switch.value)

    def _choose_surprise(self, surprise: bool) -> None:
        self._take_typing()
        self._save_in_deck()
        self._switch.value = self._surprise
        if self.card.is_blank:
            self.card = replace(self.card, id="")  # a blank that was shared stays behind
            self._switch.value = self._surprise = surprise
        elif surprise:
            toast(self.app, "This card is in the deck already. Choose Surprise before you type.")
        elif self._on_surprise_gone is None:
            toast(self.app, "This card stays a surprise until it is played.")
        else:
            self.app.push_screen(Confirm(_OPEN_IT, "Make it open"), self._make_open)

    def _make_open(self, sure: bool | None) -> None:
        if sure and self._on_surprise_gone:
            secret_id, self.card = self.card.id, replace(self.card, id="")
            self._switch.value = self._surprise = False
            self._save(Card())
            self._save_in_deck()
            self._on_surprise_gone(secret_id)
            self._refresh()

    def _save(self, was: Card) -> None:
        if self._surprise:
            self._save_surprise()
        elif self.card.id or not self.card.is_blank:
            self._in_deck = self._in_deck or was
            if self._pause:
                self._pause.stop()
            self._pause = self.set_timer(PAUSE_SECONDS, self._save_in_deck)

    def _save_surprise(self) -> None:
        if self.card.is_blank and self._on_surprise_gone:
            if self.card.id:
                self._on_surprise_gone(self.card.id)
        elif self._on_surprise:
            self.card = replace(self.card, id=self.card.id or secrets.token_hex(10))
            self._on_surprise(self.card)

    def _save_in_deck(self) -> None:
        was, self._in_deck = self._in_deck, None
        if was is None:
            return
        if not self._deck.story(self.card.id):
            [was] = self._deck.add([Card(author=self.card.author, made=self.card.made)])
            self.card = replace(self.card, id=was.id)
        self._deck.edit(self.card, live=self._live, was=was)
        if changes := self._deck.take_new():
            self._own_changes.update(changes)
            self._on_changes(changes)

    def _fresh(self) -> Card:
        return Card(author=self._author, made=date.today().isoformat())

    def _fields(self) -> Iterator[Widget]:
        if self._on_surprise:
            yield Row("", self._switch)
        yield self._form

    def _buttons(self) -> dict[str, str]:
        return {"next": "Next card", "picture": "Picture", "steps": "Steps", "finish": "Done"}

    def _heading(self) -> str:
        heading = "Edit a card"
        if self._is_new:
            heading = f"Card {self._written + 1}"
            if self._goal:
                heading += (
                    f" of {self._goal}" if self._written < self._goal else " · you have enough"
                )
        return f"{heading} · {'a surprise, ' if self._surprise else ''}saved as you type"
