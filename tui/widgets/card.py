"""A card, as it looks on the table or in a hand."""

from rich.text import Text
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from p2pblank.games.cards.card import Card
from p2pblank.games.contract.image import Image
from p2pblank.games.contract.page.common import Face
from tui.plain import plain, plain_line
from tui.widgets.card_drawing import BACK, FAINT, INK, ON_PAPER, PAPER, drawn
from tui.widgets.image_view import ImageView

_GAIN, _LOSS = "#1c6e3c", "#b82426"


class CardFace(ScrollView, can_focus=False):
    """Large, it is 36 by 14 and shows every word. Given 68 by 22, it doubles its picture.

    A card of None lies face down. `value` is what it is worth now, and `label` is a key hint.
    """

    DEFAULT_CSS = f"""
    CardFace {{
        width: 36;
        height: 14;
        background: {PAPER};
        color: {INK};
        border: round {FAINT};
        border-title-color: {INK};
        border-title-style: bold;
        overflow: hidden auto;
        scrollbar-size-vertical: 1;
        scrollbar-background: {PAPER};
        scrollbar-color: {FAINT};
        ImageView {{ position: absolute; }}
        &.-small {{ width: 19; height: 8; }}
        &:focus {{ border: heavy {BACK}; }}
    }}
    """

    SCROLL_HINT = ""
    """Shown on the lower edge of a card that has more words than room."""

    def __init__(
        self,
        card: Card | Face | None,
        *,
        small: bool = False,
        value: int | None = None,
        label: str = "",
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.small = small
        self.set_class(small, "-small")
        self._lines: tuple[Strip, ...] = ()
        self._image: ImageView | None = None
        self.show(card, value=value, label=label)

    def show(self, card: Card | Face | None, *, value: int | None = None, label: str = "") -> None:
        self.card = card
        self._worth = card.points if card and value is None else value
        self.border_title = plain_line(label) if label else None
        self.tooltip = plain(f"{card.title}\n{card.text}".strip()) if card and self.small else None
        self._lay_out()

    def allow_focus(self) -> bool:
        return self.can_focus or self._overflows  # to scroll by keyboard

    def on_resize(self) -> None:
        if self.size != self._laid_for:  # it is also sent to a card that comes back into sight
            self._lay_out()

    def get_line_filters(self) -> list[LineFilter]:
        """A card has no ANSI colour to translate, and looking for one is a tenth of a repaint."""
        return [f for f in super().get_line_filters() if not isinstance(f, ANSIToTruecolor)]

    def render_line(self, y: int) -> Strip:
        y += round(self.scroll_y)
        return self._lines[y] if y < len(self._lines) else Strip.blank(self.size.width, ON_PAPER)

    @property
    def _overflows(self) -> bool:
        return len(self._lines) > self.size.height

    @property
    def is_container(self) -> bool:
        return bool(self._image and self._image.display)

    @property
    def _browser_key(self) -> str:
        bindings = (active.binding for active in self.screen.active_bindings.values())
        return next((b.key for b in bindings if b.action == "browser"), "")

    def _show_image(self, image: Image | None, room: Region) -> None:
        """Most cards have none, and are spared the widget."""
        if image and self._image is None:
            self._image = ImageView()
            self.mount(self._image)
        if view := self._image:
            view.display = image is not None
            view.styles.offset = room.offset
            view.styles.width, view.styles.height = room.size
            view.show(image)

    def _lay_out(self) -> None:
        size = self._laid_for = self.size if self.is_mounted else Size()
        if size.width < 4 or not size.height:
            return
        key = self._browser_key if self.card and self.card.image else ""
        self._lines, room = drawn(self.card, self._worth, size, small=self.small, key=key)
        self._show_image(self.card.image if self.card and room else None, room)
        self.virtual_size = Size(size.width - 1, len(self._lines))
        self.show_vertical_scrollbar = self._overflows  # or one lingers after a resize
        hint = Text(self.SCROLL_HINT if self._overflows else "", FAINT)
        worth = _in_words(self.card, self._worth) if self.card else Text()
        self.border_subtitle = Text("  ").join(filter(None, (hint, worth))) or None
        self.refresh()


def _in_words(card: Card | Face, worth: int | None) -> Text:
    if worth is None:
        return Text("keep" if card.is_kept else "", INK)
    words = f"{worth:+,}" if worth else "0"
    if card.points is not None and worth != card.points:
        words += f" (was {card.points:,})"
    return Text(words, f"bold {_LOSS if worth < 0 else _GAIN}")
