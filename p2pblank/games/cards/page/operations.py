"""The menu of table operations, and the steps that a card remembers or suggests."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from msgspec.structs import replace

from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places
from p2pblank.games.cards.blanks import MENU
from p2pblank.games.cards.choices import card_label
from p2pblank.games.cards.moves import Run
from p2pblank.games.cards.operations import Operation
from p2pblank.games.cards.page.faces import face
from p2pblank.games.cards.page.filling import completed, number, other_dice, player_options
from p2pblank.games.cards.points import parse_whole_number
from p2pblank.games.cards.view import CardsView
from p2pblank.games.contract.flow import Ask, Asking, Option
from p2pblank.games.contract.moves import Move
from p2pblank.games.contract.playing import player_option

SHORTCUTS = {
    "m": "move",
    "s": "steal",
    "g": "give",
    "w": "swap",
    "k": "ask",
    "a": "adjust",
    "v": "value",
    "e": "modifier",
    "j": "skip",
    "l": "look",
    "c": "counter",
}
"""These work without the menu. Each asks something first, so a stray key does nothing."""


_TOP = "d2sgmwkla1x"
_GROUPS = {
    ("Values and scores…", "v"): ("v", "e", "z", "scores"),
    ("Rules and time…", "u"): ("rule", "3", "u", "9"),
    ("Turns…", "t"): ("j", "r", "t", "p", "seats"),
    ("Chance…", "b"): ("b", "6", "f", "h"),
    ("On a card…", "c"): ("c", "i", "5", "7"),
    ("The game…", "q"): ("target", "hand_size", "team", "split", "q"),
}
"""Entries are named by their keys, or by a word where they take the next free one."""
_PRESETS: dict[str, tuple[str, Operation]] = {
    "rule": ("A standing rule", op.When(event="caught")),
    "scores": ("Swap scores", op.Pair("scores")),
    "seats": ("Change seats", op.Pair("seats")),
    "team": ("Make a team", op.Pair("team")),
    "split": ("Split a team", op.Pair("split")),
    "target": ("Change the target", op.Limit("target")),
    "hand_size": ("Change the hand size", op.Limit("hand_size")),
}


class MenuEntry(NamedTuple):
    label: str
    name: str
    begin: Callable[[], Asking[Move | None]]

    @property
    def option(self) -> Option:
        return Option(
            self.label, self, self.name if self.name.isalpha() and len(self.name) == 1 else ""
        )


def entries(view: CardsView, moves: Sequence[Move]) -> Iterator[MenuEntry]:
    hand = places.hand(view.you or "")
    if op.MoveCards() not in moves:
        return
    yield MenuEntry(
        "Draw a card", "d", partial(completed, view, op.MoveCards("pile", hand, "blind"))
    )
    yield MenuEntry("Draw several", "2", partial(_draw_several, hand))
    yield MenuEntry("Steal", "s", partial(_steal, view))
    yield MenuEntry("Give", "g", partial(_give, view))
    yield MenuEntry("Other dice", "6", other_dice)
    kinds = set(map(type, moves))
    named = {item.key: (item.label, item.operation) for item in MENU} | _PRESETS
    for name, (label, operation) in named.items():
        if type(operation) not in kinds:
            continue
        if (
            isinstance(operation, op.Modify | op.When | op.Duration)
            and view.play
            and view.play.open
        ):
            operation = replace(operation, card=op.THIS)
        yield MenuEntry(label, name, partial(completed, view, operation))


def from_menu(found: Sequence[MenuEntry]) -> Asking[Move | None]:
    """The commonest are at hand, and the rest one step further."""
    named = {entry.name: entry for entry in found}
    options = [Option(named[key].label, named[key], key) for key in _TOP if key in named]
    for (label, key), names in _GROUPS.items():
        within = [named[name].option for name in names if name in named]
        options += [Option(label, Ask(label.removesuffix("…"), within), key)] if within else []
    answer = yield Ask("Work the table", options)
    entry: MenuEntry = (yield answer) if isinstance(answer, Ask) else answer
    return (yield from entry.begin())


def remembered(view: CardsView, runs: Sequence[Run]) -> Asking[Move | None]:
    run = runs[0]
    if run.player is not None:
        assert view.play is not None
        who = [player_option(view.players, r.player or "", r) for r in runs]
        run = yield Ask(f"Who? · {view.play.steps[0]}", who)
    step = yield from completed(view, run.step)
    return step and Run(step, run.player)


def _draw_several(hand: str) -> Asking[Operation]:
    read = partial(parse_whole_number, least=1, most=op.MAX_CARDS)
    usual = [*(Option(str(n), n) for n in (2, 3, 4, 5)), Option("From the bottom…", None, "b")]
    if count := (yield Ask("How many?", usual, read)):
        return op.MoveCards(places.PILE, hand, "blind", count)
    count = yield from number("How many from the bottom?", 1, op.MAX_CARDS)
    return op.MoveCards(places.PILE_BOTTOM, hand, "blind", count)


def _steal(view: CardsView) -> Asking[Operation | None]:
    """From a hand into one's hand, or from a table onto one's table."""
    options = []
    for player in (player for player in view.players if player != view.you):
        for place in (places.hand, places.table):
            if view.count_at(source := place(player)):
                cards: Literal["blind"] | None = None if view.cards_at(source) else "blind"
                move = op.MoveCards(source, place(view.you or ""), cards)
                option = player_option(view.players, player, move, places.in_words(source))
                options.append(option if place is places.hand else option._replace(key=""))
    question = "Steal from where? · a hidden card is taken blind"
    hint = "" if options else "Nobody has a card."
    return (yield from completed(view, (yield Ask(question, options, hint=hint))))


def _give(view: CardsView) -> Asking[Operation | None]:
    options = [
        Option(f"{card_label(card)}{note}", (place, card.slot), shows=face(card))
        for place, note in ((places.hand, ""), (places.table, ", on the table"))
        for card in view.cards_at(place(view.you or ""))
    ]
    place, slot = yield Ask("Give which card?", options, hint="" if options else "You have none.")
    player = yield Ask("To whom?", player_options(view, [p for p in view.players if p != view.you]))
    return op.MoveCards(place(view.you), place(player), (slot,))
