"""How a deck's values are spread, as a small chart in plain text."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from p2pblank.games.cards.card import Card
from p2pblank.text import counted

_MOST_BARS = 12
_LONGEST_BAR = 28
_BANDS = ((-10, "-10 or less"), (-4, "-9 to -4"), (-1, "-3 to -1"), (0, "0"), (3, "+1 to +3"),
          (6, "+4 to +6"), (9, "+7 to +9"), (99, "+10 to +99"), (999, "+100 to +999"))  # fmt: skip


def spread(cards: Sequence[Card]) -> str:
    values = sorted(card.points for card in cards if card.points is not None)
    if not values:
        return "No card in this deck has points yet."
    is_varied = len(set(values)) > _MOST_BARS
    bars = Counter(
        _band(value) if is_varied else f"{value:+,}" if value else "0" for value in values
    )
    if without := len(cards) - len(values):
        bars["no points"] = without
    width, tallest = max(map(len, bars)), max(bars.values())
    lines = [
        f"{label:>{width}} {'█' * max(round(_LONGEST_BAR * size / tallest), 1)} {size:,}"
        for label, size in bars.items()
    ]
    total = f"{counted(len(cards), 'card')}, worth {sum(values):,} in all"
    return "\n".join([f"{total}. The median is {median(values):,g}.", "", *lines])


def _band(value: int) -> str:
    return next((label for highest, label in _BANDS if value <= highest), "+1,000 or more")
