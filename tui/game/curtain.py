"""What hides one player's secrets while a shared laptop is passed to the next."""

from rich.text import Text
from textual.geometry import Size

from p2pblank.text import MAX_NAME
from tui.fitting import cut, middle, spread
from tui.game.bars import Key, key_label
from tui.game.pane import Pane, clickable
from tui.plain import plain_line


class CurtainPane(Pane[tuple[str, Key]]):
    """Given the next player, and the key that lifts it. So does a click anywhere on it."""

    def __init__(self) -> None:
        super().__init__(_draw, id="curtain")

    def in_sight(self, size: Size) -> list[Text]:
        if not (lines := list(self.lines(size.width))):
            return []
        spare = max(0, size.height - len(lines))
        return lines[:1] * (spare // 2) + lines + lines[:1] * (spare - spare // 2)


def _draw(data: tuple[str, Key], width: int) -> list[Text]:
    name, key = cut(data[0], MAX_NAME), data[1]
    order = plain_line(f"Pass the laptop to {name}", "bold")
    answer = key_label(key._replace(label=f"I am {name}, and nobody else is looking"))
    lines = [Text(), middle(order, width), middle(answer, width), Text()]
    return [clickable(spread(line, Text(), width), "press", key.key) for line in lines]
