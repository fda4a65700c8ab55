"""Everybody's score and table, in as much detail as there are rows for."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.text import Text

from p2pblank.games.contract.page.common import Face
from p2pblank.games.contract.page.tabletop import CardTable, Player, Tabletop
from p2pblank.text import counted, one_line
from tui.fitting import cut, flowed, spread, told_apart, widest, wrapped
from tui.game.pane import clickable, signed
from tui.plain import plain

_WHOLE_TITLE, _LEAST_TITLE = 28, 6
_BAR = 10


class Spread(NamedTuple):
    tabletop: Tabletop
    cards: CardTable
    you: str | None
    rows: int
    """To spread into."""
    most_rows: int


def draw_tables(data: Spread, width: int) -> list[Text]:
    """With room, a player's cards lie under their name. Without, they lie beside it."""
    centre = data.cards.centre
    heaps = [player.cards for player in data.tabletop.players]
    if centre and centre.cards:
        heaps.append(centre.cards)
    standing = _standing(data.cards.standing, width, data.rows - 2 - len(heaps))
    spare = data.rows - 2 - len(heaps) - len(standing)
    is_roomy = spare >= len(heaps)
    heads = [*_heads(data, width, is_roomy), Text("  The centre ", "bold")]
    lines = [_piles(data, width)]
    indents = [2 if is_roomy else head.cell_len for head in heads]
    rooms = [width - indent for indent in indents]
    shares = _shares(heaps, rooms, spare, 0 if is_roomy else 1)
    for index, cards in enumerate(heaps):
        head, indent = clickable(heads[index], "heap", index), " " * indents[index]
        rows = _chips(cards, rooms[index], shares[index], index)
        lines.append(head if is_roomy else Text.assemble(head, *rows[:1]))
        lines += [Text.assemble(indent, row) for row in rows[0 if is_roomy else 1 :]]
    legend = "" if is_roomy else "─ score (cards in hand) table "
    below = [*standing, Text(legend.ljust(width, "─"), "faint")]
    return [*lines[: max(1, data.most_rows - len(standing))], *below][: data.most_rows]


def _standing(rules: Sequence[str], width: int, spare: int) -> list[Text]:
    """Whole where there is room. Otherwise a line for each, and the oldest give way to a count."""
    whole = [line for rule in rules for line in wrapped(plain(f"! {rule}", "warn"), width)]
    if len(whole) <= spare:
        return whole
    shown = [f"! {rule}" for rule in rules[-max(1, spare) :]]
    if len(shown) < len(rules):
        shown[0] = f"! (+{len(rules) - len(shown)}){shown[0][1:]}"
    return [Text(cut(line, width), "warn") for line in shown]


def heap_places(tabletop: Tabletop, cards: CardTable) -> list[str]:
    """The places that a click names by number. The last is the discards."""
    heaps = (heap.place for heap in (cards.centre, cards.discards) if heap)
    return [*(player.place for player in tabletop.players), *heaps]


def _piles(data: Spread, width: int) -> Text:
    cards, goal = data.cards, data.tabletop.goal
    is_low = cards.pile.count <= len(data.tabletop.players)
    left = Text.assemble((f"Pile {cards.pile.count:,}", "warn" if is_low else "faint"))
    if cards.discards:
        discards = Text(f"Discards {cards.discards.count:,}", "faint")
        left = Text.assemble(left, (" · ", "faint"), clickable(discards, "heap", -1))
    left.append(" · ↺ reversed" if cards.is_reversed else "", "warn")
    return spread(left, Text(f" Goal {goal:,}" if goal else "", "faint"), width)


def _heads(data: Spread, width: int, is_roomy: bool) -> list[Text]:
    players = data.tabletop.players
    names = [player.name for player in players]
    room = min(widest(names), width // 3 if is_roomy else width // 4)
    digits, short = widest([f"{player.score:,}" for player in players]), told_apart(names, room)
    heads = []
    for player in players:
        head = Text.assemble(
            "▶ " if player.has_turn else "  ",
            _name(short[player.name], room, is_yours=player.name == data.you),
            (f" {player.score:>{digits},} ", "bold"),
        )
        notes = [note.words if is_roomy else note.short or note.words for note in player.notes]
        notes = [one_line(note) for note in (*notes, player.absence) if note]
        if is_roomy:
            head += Text(", ".join(notes), "warn") or _bar(player, data.tabletop.goal)
            heads.append(spread(head, Text(f" {player.holds} in hand", "faint"), width))
        else:
            after = "".join(f"{note} " for note in notes)
            heads.append(Text.assemble(head, (f"({player.holds}) ", "faint"), (after, "warn")))
    return heads


def _name(name: str, room: int, *, is_yours: bool) -> Text:
    """One's own is underlined too, for a screen without colour."""
    text = Text(cut(name, room, pad=True), "key" if is_yours else "bold")
    if is_yours:
        text.stylize("underline", 0, len(name))
    return text


def _bar(player: Player, goal: int | None) -> Text:
    if not goal:
        return Text()
    done = max(0, min(_BAR, _BAR * player.score // goal))
    return Text.assemble(("━" * done, "good"), ("┄" * (_BAR - done), "faint"))


def _shares(
    heaps: Sequence[Sequence[Face]], widths: Sequence[int], spare: int, least: int
) -> list[int]:
    """Rows go one at a time to the heap that is the most cramped."""
    needs = [
        len(flowed([_chip(card, _WHOLE_TITLE) for card in heap], width))
        for heap, width in zip(heaps, widths, strict=False)
    ]
    shares = [least] * len(heaps)
    for _ in range(spare):
        if wanting := [at for at, need in enumerate(needs) if shares[at] < need]:
            shares[min(wanting, key=lambda at: shares[at] / needs[at])] += 1
    return shares


def _chips(cards: Sequence[Face], width: int, rows: int, heap: int) -> list[Text]:
    """Titles shrink until all fit. Then the oldest cards give way to a count."""

    def fitted(chips: list[Text]) -> list[Text] | None:
        lines = flowed(chips, width)
        return lines if len(lines) <= rows and all(x.cell_len <= width for x in lines) else None

    def count(words: str) -> Text:
        return clickable(Text(words, "faint"), "heap", heap)

    for room in (*range(_WHOLE_TITLE, _LEAST_TITLE - 1, -2), 0):
        chips = [_chip(card, room) for card in cards]
        if (lines := fitted(chips)) is not None:
            return lines
    for hidden in range(1, len(cards)):
        if lines := fitted([count(f"{hidden} more"), *chips[hidden:]]):
            return lines
    return [count(counted(len(cards), "card"))]


@lru_cache(maxsize=1024)
def _chip(card: Face, room: int) -> Text:
    """With no room for a title it is the bare value, if it has one."""
    title = one_line(card.title or card.text) or ("Face down" if card.is_face_down else card.label)
    room = room or (_LEAST_TITLE if card.value is None else 0)
    parts = [Text(cut(title, room))] if room else []
    if card.value is not None:
        parts.append(signed(card.value))
    if card.marks and room == _WHOLE_TITLE:
        parts.append(Text(cut("; ".join(card.marks), room), "warn"))
    chip = Text(" ").join(parts)
    if card.marks and room < _WHOLE_TITLE:
        chip.append("*", "warn")
    if room:
        chip = Text.assemble(("[", "faint"), chip, ("]", "faint"))
    return clickable(Text.assemble(chip, style="chip"), "peek", card.id)
