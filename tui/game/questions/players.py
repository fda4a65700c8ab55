"""The list of players: pawn, name, points, and how many questions each has left."""

from typing import NamedTuple

from rich.text import Text

from p2pblank.games.questions.view import PlayerView, QuestionsView
from tui.fitting import cut, middle, told_apart, widest
from tui.widgets.board_drawing import pawn

_MARKS, _POINTS, _STOCK = 6, 6, 8
"""The widths of the columns round the names."""
_FEW = 2


class Roster(NamedTuple):
    view: QuestionsView
    you: str | None
    offline: frozenset[str]


def draw_players(roster: Roster, width: int) -> list[Text]:
    view = roster.view
    room = min(widest(list(view.scores)) + 2, width - _MARKS - _POINTS - _STOCK)
    names = told_apart(list(view.scores), room)
    lines = [Text(f"{'points':>{_MARKS + room + _POINTS}}{'to ask':>{_STOCK}}", "faint")]
    for player in view.players:
        homeward = "↩" if player.homeward else ""
        line = Text.assemble(
            "▶ " if player.name == view.turn else "  ",
            pawn(player.shape),
            " ",
            (
                cut(names[player.name], room, pad=True),
                "key" if player.name == roster.you else "bold",
            ),
            f"{homeward:>2}",
            (f"{view.scores[player.name]:>{_POINTS - 2}}", "bold"),
            _stock(player, roster.offline),
        )
        lines.append(line)
    return [middle(line, width) for line in lines]


def _stock(player: PlayerView, offline: frozenset[str]) -> Text:
    if player.away or player.name in offline:
        return Text(f"{'away' if player.away else 'offline':>{_STOCK}}", "warn")
    return Text(f"{player.stock:>{_STOCK},}", "faint" if player.stock > _FEW else "warn")
