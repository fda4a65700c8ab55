"""The list of players: pawn, name, points, and how many questions each has left."""

from rich.text import Text

from p2pblank.games.contract.page.tabletop import Player
from tui.fitting import cut, middle, told_apart, widest
from tui.widgets.board_drawing import pawn

_MARKS, _POINTS, _STOCK = 6, 6, 8
"""The widths of the columns round the names."""
_FEW = 2


def draw_players(data: tuple[tuple[Player, ...], str | None], width: int) -> list[Text]:
    players, you = data
    room = min(widest([p.name for p in players]) + 2, width - _MARKS - _POINTS - _STOCK)
    names = told_apart([player.name for player in players], room)
    lines = [Text(f"{'points':>{_MARKS + room + _POINTS}}{'to ask':>{_STOCK}}", "faint")]
    for player in players:
        line = Text.assemble(
            "▶ " if player.has_turn else "  ",
            pawn(player.pawn) if player.pawn else "   ",
            " ",
            (cut(names[player.name], room, pad=True), "key" if player.name == you else "bold"),
            f"{'↩' if player.is_homeward else '':>2}",
            (f"{player.score:>{_POINTS - 2}}", "bold"),
            _stock(player),
        )
        lines.append(line)
    return [middle(line, width) for line in lines]


def _stock(player: Player) -> Text:
    if player.absence:
        return Text(f"{player.absence:>{_STOCK}}", "warn")
    return Text(f"{player.holds:>{_STOCK},}", "faint" if player.holds > _FEW else "warn")
