"""The screens in which a card is written."""

from collections.abc import Iterator

from textual.binding import Binding
from textual.widget import Widget
from textual.widgets import Button, Input, TextArea

from p2pblank.games.cards.page.advice import ADVICE
from tui.editors.fields import FieldRow, Tick
from tui.editors.form import FieldsScreen
from tui.shell.page_screen import offered


class CardEditor(FieldsScreen):
    """For one card that goes straight into the game."""

    HELP = """\
# Writing a card
A card can say anything. **Enter** moves on a field, and **Ctrl+J** starts a new line of text.

- **Points** can be written `3`, `+2`, `2 pts` or `-1,000`, or left out. A sentence that is only a
  value, such as "Worth 50", becomes the points.
- A card with points stays on the table. **Keep** makes one without points stay too.
- **Only a joke** says that its text needs no carrying out.
- **Tags** name its themes, for cards like "all cats are worth double".
- **Steps** are table operations that carry it out. They are optional, and the text rules.

## Advice
""" + "".join(f"- {line}\n" for line in ADVICE)

    DEFAULT_CSS = """
    CardEditor.-wide.-tall CardFace { width: 68; height: 23; }
    CardEditor.-wide.-tall #caption { width: 68; }
    """
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (116, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (31, "-tall")]
    AUTO_FOCUS = "#title"
    BINDINGS = [
        offered("escape", "back", "Back", "card_editor.leave", priority=True),
        Binding("enter", "advance", show=False, priority=True, id="card_editor.advance"),
        offered("ctrl+s", "done", "Done", "card_editor.finish", priority=True),
        offered("ctrl+g", "picture", "Picture", "card_editor.picture"),
        offered("ctrl+r", "steps", "Steps", "card_editor.steps"),
    ]

    def rows(self) -> Iterator[Widget]:
        surprise = self.ticks.setdefault("surprise", Tick("Surprise (kept secret)", "surprise"))
        yield FieldRow("", surprise)
        yield FieldRow("Title", self.widget("title"))
        yield FieldRow("Points", self.widget("points"), self.widget("keep"))
        yield FieldRow("Text", self.widget("text")).add_class("long")
        yield FieldRow("Tags", self.widget("tags"))
        yield FieldRow("", self.widget("joke"))

    def paint(self) -> None:
        super().paint()
        self.query_one(FieldRow).display = "surprise" in self.offers

    async def action_advance(self) -> None:
        field, refusals = self.focused, self.form.refusals
        if isinstance(field, Button):  # at once, or quick letters would arrive before the next card
            await self.action_offer(field.id or "")
            return
        await self.action_offer("check")
        if self.form.refusals == refusals:
            following = {"title": "points", "points": "text"}.get((field and field.id) or "")
            self.set_focus(self.query_one(f"#{following or self.form.submit}"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "advance":
            return isinstance(self.focused, Button | Input | TextArea)
        return super().check_action(action, parameters)


class DeckCardEditor(CardEditor):
    HELP = CardEditor.HELP.replace(
        "## Advice",
        """\
Everything is saved as you type. A new card is private until **Next card** or **Done** puts it in
the deck. **Share now** does so at once, so that others can write and draw on it with you.

A **surprise** stays secret until it is played. A card of yours can be made one at any time.

## Advice""",
    )
    BINDINGS = [
        offered("escape", "done", "Done", "deck_card_editor.finish", priority=True),
        offered("ctrl+n", "next", "Next card", "deck_card_editor.next", priority=True),
        Binding(
            "ctrl+t", "tick('surprise')", "Surprise", priority=True, id="deck_card_editor.surprise"
        ),
        offered("f2", "share", "Share now", "deck_card_editor.share", show=False),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "tick":
            return "surprise" in self.offers
        return super().check_action(action, parameters)
