"""A card that lies on the table, and is repainted only when it changes."""

from p2pblank.games.contract.page.common import Face
from tui.plain import plain_line
from tui.widgets.card import CardFace
from tui.widgets.card_drawing import PAPER


class TableCard(CardFace):
    DEFAULT_CSS = f"""
    TableCard {{
        border-title-background: {PAPER};
        border-subtitle-background: {PAPER};
        &:dark {{ border: inner {PAPER}; }}
    }}
    """

    _label = ""

    def allow_focus(self) -> bool:
        return False  # the screen takes all keys, and scrolls it

    def lay(self, card: Face | None, label: str) -> None:
        if card != self.card:
            self.scroll_y = 0
            self.show(card, value=card.value if card else None, label=label)
            self.tooltip = None
        elif label != self._label:
            self.border_title = plain_line(label) if label else None
        self._label = label
