"""Everybody's score and table, in as much detail as there are rows for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.text import Text

from p2pblank.games.cards import places
from p2pblank.games.cards.view import CardsView, Seen
from p2pblank.text import counted, one_line
from tui.fitting import cut, flowed, spread, told_apart, widest
from tui.game.pane import clickable, signed

_OWED = {"skip": "misses a turn", "turn": "extra turn", "play": "extra play"}
_OWED_IN_SHORT = {"skip": "skip", "turn": "+turn", "play": "+play"}
_TITLE_WIDTHS = (28, 14, 8, 0)
_BAR = 10


class Tables(NamedTuple):
    view: CardsView
    you: str | None
    offline: frozenset[str]
    rows: int
    """To spread into."""
    most_rows: int


def draw_tables(data: Tables, width: int) -> list[Text]:
    """With room, a player's cards lie under their name. Without, they lie beside it."""
    view = data.view
    heaps = [view.tables[player] for player in view.players]
    if view.centre:
        heaps.append(view.centre)
    spare = data.rows - 2 - len(heaps)
    is_roomy = spare >= len(heaps)
    heads = _heads(data, width, is_roomy)
    lines = [_piles(view, width)]
    shares = _shares(heaps, spare, width - 2)
    for index, (head, cards) in enumerate(zip(heads, heaps, strict=True)):
        if is_roomy:
            rows = _chips(cards, width - 2, shares[index], index)
            lines += [clickable(head, "heap", index), *(Text.assemble("  ", r) for r in rows)]
        else:
            rows = _chips(cards, width - head.cell_len, 1, index)
            lines.append(Text.assemble(clickable(head, "heap", index), *rows))
    legend = "" if is_roomy else "─ score (cards in hand) table "
    return [*lines, Text(legend.ljust(width, "─"), "faint")][: data.most_rows]


def heap_places(view: CardsView) -> list[str]:
    """The places that a click names by number. The last is the discards."""
    return [*map(places.table, view.players), places.CENTRE, places.DISCARDS]


def _piles(view: CardsView, width: int) -> Text:
    pile = Text(f"Pile {view.pile:,}", "warn" if view.pile <= len(view.players) else "faint")
    discards = clickable(Text(f"Discards {len(view.discards):,}", "faint"), "heap", -1)
    order = Text(" · ↺ reversed" if view.reversed else "", "warn")
    target = Text(f" Goal {view.target:,}" if view.target else "", "faint")
    return spread(Text.assemble(pile, (" · ", "faint"), discards, order), target, width)


def _heads(data: Tables, width: int, is_roomy: bool) -> list[Text]:
    view = data.view
    room = min(widest(view.players), width // 3 if is_roomy else width // 4)
    digits = widest([f"{score:,}" for score in view.scores.values()])
    heads = []
    for player, name in told_apart(view.players, room).items():
        head = Text.assemble(
            "▶ " if player == view.turn else "  ",
            _name(name, room, is_yours=player == data.you),
            (f" {view.scores[player]:>{digits},} ", "bold"),
        )
        held = view.hand_sizes[player]
        if is_roomy:
            head += Text(", ".join(_notes(data, player, _OWED)), "warn") or _bar(view, player)
            heads.append(spread(head, Text(f" {held} in hand", "faint"), width))
        else:
            notes = "".join(f"{note} " for note in _notes(data, player, _OWED_IN_SHORT))
            heads.append(Text.assemble(head, (f"({held}) ", "faint"), (notes, "warn")))
    return [*heads, Text("  The centre ", "bold")] if view.centre else heads


def _name(name: str, room: int, *, is_yours: bool) -> Text:
    """One's own is underlined too, for a screen without colour."""
    text = Text(cut(name, room, pad=True), "key" if is_yours else "bold")
    if is_yours:
        text.stylize("underline", 0, len(name))
    return text


def _notes(data: Tables, player: str, words: dict[str, str]) -> Iterator[str]:
    for kind, times in Counter(data.view.owed[player]).items():
        yield f"{words[kind]} ×{times}" if times > 1 else words[kind]
    if player in data.view.away:
        yield "away"
    elif player in data.offline:
        yield "offline"


def _bar(view: CardsView, player: str) -> Text:
    if not view.target:
        return Text()
    done = max(0, min(_BAR, _BAR * view.scores[player] // view.target))
    return Text.assemble(("━" * done, "good"), ("┄" * (_BAR - done), "faint"))


def _shares(heaps: Sequence[Sequence[Seen]], spare: int, width: int) -> list[int]:
    """Rows go one at a time to whoever has the fewest and could use another."""
    needs = [len(flowed([_chip(card, _TITLE_WIDTHS[0]) for card in h], width)) for h in heaps]
    shares = [0] * len(heaps)
    for _ in range(spare):
        if wanting := [at for at, need in enumerate(needs) if shares[at] < need]:
            shares[min(wanting, key=shares.__getitem__)] += 1
    return shares


def _chips(cards: Sequence[Seen], width: int, rows: int, heap: int) -> list[Text]:
    """Titles shrink until all fit. Then the oldest cards give way to a count."""

    def fitted(chips: list[Text]) -> list[Text] | None:
        lines = flowed(chips, width)
        return lines if len(lines) <= rows and all(x.cell_len <= width for x in lines) else None

    def count(words: str) -> Text:
        return clickable(Text(words, "faint"), "heap", heap)

    for room in _TITLE_WIDTHS:
        chips = [_chip(card, room) for card in cards]
        if (lines := fitted(chips)) is not None:
            return lines
    for hidden in range(1, len(cards)):
        if lines := fitted([count(f"{hidden} more"), *chips[hidden:]]):
            return lines
    return [count(counted(len(cards), "card"))]


@lru_cache(maxsize=1024)
def _chip(card: Seen, room: int) -> Text:
    """With no room for a title it is the bare value."""
    parts = [Text(cut(one_line(card.title or card.text) or "Blank", room))] if room else []
    if card.value is not None:
        parts.append(signed(card.value))
    if card.marks and room == _TITLE_WIDTHS[0]:
        parts.append(Text(cut("; ".join(card.marks), room), "warn"))
    chip = Text(" ").join(parts or [Text("·")])
    if card.marks and room < _TITLE_WIDTHS[0]:
        chip.append("*", "warn")
    if room:
        chip = Text.assemble(("[", "faint"), chip, ("]", "faint"))
    return clickable(Text.assemble(chip, style="chip"), "read", card.slot)
