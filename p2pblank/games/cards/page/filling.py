"""Filling in a table operation. The usual answer takes one key, and the unusual one is there."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places, suggestions
from p2pblank.games.cards.blanks import MENU, Blank, filled, next_blank, players_in
from p2pblank.games.cards.choices import TYPED_NUMBERS, card_label, cards_out, choices
from p2pblank.games.cards.describing import describe, occasion
from p2pblank.games.cards.operations import Operation
from p2pblank.games.cards.page import filters
from p2pblank.games.cards.page.faces import face
from p2pblank.games.cards.points import is_points, parse_points, parse_whole_number
from p2pblank.games.cards.view import CardsView, Seen
from p2pblank.games.contract.flow import Ask, Asking, Option
from p2pblank.games.contract.page.common import Face
from p2pblank.games.contract.playing import player_option
from p2pblank.text import checked, one_line, remark

_USUAL_CHANGES = {
    "Double": ("multiply", 2),
    "Half": ("divide", 2),
    "Nothing": ("set", 0),
    "Negate": ("multiply", -1),
}
_GROUPS = {
    "Everyone": (op.EACH, "e"),
    "Everyone else": (op.OTHERS, "o"),
    "The leader": (op.LEADER, "l"),
    "Whoever is last": (op.LAST, "z"),
}
_TURN_EVENTS: tuple[op.Event, ...] = ("turn_start", "turn_end")
_USUAL_POINTS = (1, 2, 3, 5, 10, -1, -2, -3, -5, -10)
_AMOUNT_KEYS = "abcd"
"""No amount begins with one of these, even in words."""
_DICE = re.compile(r"(?:(\d{1,4})? ?d ?)?(\d{1,6})")


def completed(
    view: CardsView, operation: Operation, *, is_for_later: bool = False
) -> Asking[Operation | None]:
    """None where some blank has nothing to fill it with. A step for later may keep its blanks."""
    while blank := next_blank(operation):
        if blank.kind in ("points", "text"):
            operation = yield _typed(view, operation, blank)
            continue
        if blank.kind in TYPED_NUMBERS:
            read = partial(parse_whole_number, least=1, most=TYPED_NUMBERS[blank.kind])
            usual = [Option(*choice) for choice in choices(view, operation, blank)]
            value = yield Ask(_question(operation, blank), usual, read)
            operation = filled(operation, blank, value)
            continue
        options = list(_options(view, operation, blank))
        options = [*_for_later(operation, blank), *options] if is_for_later else options
        if not options:
            hint = "There is nothing to choose from just now."
            yield Ask(_question(operation, blank), [Option("Never mind", None)], hint=hint)
            return None
        answer = yield Ask(_question(operation, blank), options)
        if answer is None:
            return operation
        if (operation := (yield from answer()) if callable(answer) else answer) is None:
            return None
    return operation if is_for_later else (yield from filters.reviewed(view, operation))


def _for_later(operation: Operation, blank: Blank) -> Iterator[Option]:
    if blank.kind in ("player", "audience"):
        yield Option("That player", filled(operation, blank, op.WHO), "t")
    elif blank.kind in ("source", "destination", "hidden place", "passing"):
        for place in (places.hand, places.table):
            label = places.as_label(place("That player"))
            yield Option(label, filled(operation, blank, place(op.WHO)))
    elif blank.kind == "cards" and op.WHO in players_in(operation):
        yield Option("One, blind", filled(operation, blank, "blind"), "b")
        yield Option("All of them", filled(operation, blank, "all"), "a")
    yield Option("Decide when it happens", None, "d")


def card_options(cards: Sequence[Seen]) -> list[Option]:
    return [Option(card_label(card), card.slot, shows=face(card)) for card in cards]


def player_options(view: CardsView, names: Sequence[str] | None = None) -> list[Option]:
    return [player_option(view.players, p, p) for p in (view.players if names is None else names)]


def seat_number(view: CardsView, blank: Blank, value: object) -> str:
    """The key of a choice that stands for one player."""
    named = value[0] if isinstance(value, tuple) and len(value) == 1 else value
    if isinstance(named, str) and "place" in blank.kind:
        named = named.removeprefix(places.hand(""))
    return str(view.players.index(named) + 1) if named in view.players else ""


def number(question: str, least: int, most: int) -> Asking[int]:
    usual = [Option(str(n), n) for n in (2, 3, 4, 5, -1) if least <= n <= most]
    answer: int = yield Ask(question, usual, partial(parse_whole_number, least=least, most=most))
    return answer


def other_dice() -> Asking[Operation]:
    def read(words: str) -> Operation:
        if not (dice := _DICE.fullmatch(one_line(words).lower())):
            raise Problem("Those are no dice.", "Type the sides, such as 20, or 2d6 for two.")
        sides, count = int(dice[2]), int(dice[1] or 1)
        if not (2 <= sides <= 1000 and 1 <= count <= 10):
            raise Problem("Roll up to 10 dice, of 2 to 1,000 sides.")
        return op.RollDice(sides, count)

    usual = [Option(dice, read(dice)) for dice in ("d4", "d8", "d10", "d12", "d20", "2d6", "3d6")]
    answer: Operation = yield Ask("Which dice?", usual, read, "Such as 20, or 2d6")
    return answer


def _options(view: CardsView, operation: Operation, blank: Blank) -> Iterator[Option]:
    """Each one's value is the operation with more filled in, or further questions that give it."""
    if blank.kind == "steps":
        yield from _outcomes(view, operation, blank)
    if blank.kind == "how" and not isinstance(operation, op.Limit):
        for label, (how, by) in _USUAL_CHANGES.items():
            yield Option(label, replace(operation, how=how, by=by))
    known = cards_out(view) if blank.kind == "card" else []
    if isinstance(operation, op.MoveCards) and blank.kind == "cards":
        known = list(view.cards_at(operation.source or ""))
    faces: dict[object, Face] = {key: face(c) for c in known for key in (c.slot, (c.slot,))}
    found = choices(view, operation, blank)
    for label, value in found:
        key = {"blind": "b", "all": "a"}.get(str(value), "") if blank.kind == "cards" else ""
        key = key or seat_number(view, blank, value)
        yield Option(label, filled(operation, blank, value), key, faces.get(value))
    if found:
        yield from _unusual(view, operation, blank)
        yield from _groups(operation, blank)
        yield from _in_general(view, operation, blank)


def _outcomes(view: CardsView, operation: Operation, blank: Blank) -> Iterator[Option]:
    """What a dare or a trigger leads to: first of all, the points that the card names."""
    sizes = suggestions.amounts(view.play.card)[:2] if view.play else []
    is_first = isinstance(operation, op.SetDare) and blank.field == "won"
    for size in sizes:
        loss, gain = (op.Adjust(op.WHO, -size),), (op.Adjust(op.WHO, size),)
        if is_first:
            yield Option(f"Nothing; if not, {-size:+,}", replace(operation, won=(), lost=loss))
            yield Option(f"{size:+,}; if not, nothing", replace(operation, won=gain, lost=()))
        else:
            yield Option(f"They lose {size:,}", filled(operation, blank, loss))
            yield Option(f"They gain {size:,}", filled(operation, blank, gain))

    def by_way_of(step: Operation | None = None) -> Asking[Operation | None]:
        simple = (item for item in MENU if isinstance(item.operation, op.Simple))
        step = step or (
            yield Ask(blank.question, [Option(i.label, i.operation, i.key) for i in simple])
        )
        step = yield from completed(view, step, is_for_later=True)
        return step and filled(operation, blank, (step,))

    yield Option("Some points…", partial(by_way_of, op.Adjust(op.WHO)), "p")
    yield Option("Something else…", by_way_of, "s")


def _groups(operation: Operation, blank: Blank) -> Iterator[Option]:
    is_dare = isinstance(operation, op.SetDare) and blank.kind == "audience"
    if is_dare or (blank.kind == "player" and not isinstance(operation, op.Pair)):
        for label, (role, key) in _GROUPS.items():
            words = "Each in turn" if is_dare and role == op.EACH else label
            yield Option(words, filled(operation, blank, role), key)


def _in_general(view: CardsView, operation: Operation, blank: Blank) -> Iterator[Option]:
    """Cards by their kind, and the rarer forms of what waits or counts."""

    def matching(field: str, choosing: Asking[op.Matching], **more: object) -> Asking[Operation]:
        return replace(operation, **{field: (yield from choosing)}, **more)

    def those(label: str, field: str, place: str = places.OUT, **more: object) -> Option:
        return Option(label, partial(matching, field, filters.chosen(view, place), **more), "k")

    match operation, blank.kind:
        case op.MoveCards(), "source":
            yield those("All that match…", "cards")
        case op.MoveCards(source=str(source)), "cards" if not places.is_hidden(source):
            yield those("Those that match…", "cards", source)
        case op.MoveCards(), "destination":
            down = places.down(view.you or "")
            yield Option("Face down, in front of you", filled(operation, blank, down), "z")
        case op.Revalue(card=None), "card":
            yield those("All that match…", "card")
        case op.Modify(), "covers":
            yield those("By sign or author…", "covers")
            if any(view.play and card == view.play.card.slot for card, _ in view.attached):
                host = op.Matching(places.HOST)
                yield Option("The card it is attached to", filled(operation, blank, host), "h")
        case op.Score(), "how":
            counting = partial(matching, "per", filters.anywhere(view), how="add")
            yield Option("Points for each card…", counting, "k")
            yield Option(
                "Points for each pip rolled", replace(operation, how="add", per="roll"), "r"
            )
        case op.When(), "event":
            yield those("After a matching play…", "matching", event="played")
            for event in _TURN_EVENTS:
                own = replace(operation, event=event, whose="own")
                yield Option(occasion(event, "own").capitalize(), own)
        case op.When(once=False), "steps":
            yield Option("Only once…", replace(operation, once=True), "o")


def _unusual(view: CardsView, operation: Operation, blank: Blank) -> Iterator[Option]:
    def counted(field: str, question: str, least: int, **more: object) -> Asking[Operation]:
        count = yield from number(question, least, op.MAX_CARDS)
        return replace(operation, **{field: count}, **more)

    def several(options: Sequence[Option]) -> Asking[Operation]:
        return filled(operation, blank, (yield Ask(blank.question, options, ticked=frozenset())))

    def worded(question: str, field: str, prefix: str = "") -> Asking[Operation]:
        def read(words: str) -> Operation:
            words = remark(words).lower().lstrip("#") if prefix else remark(words)
            return checked(replace(operation, **{field: prefix + words}), "That")

        answer: Operation = yield Ask(question, typed=read)
        return answer

    match operation, blank.kind:
        case op.MoveCards(source=str(source)), "cards":
            if len(cards := view.cards_at(source)) > 1:
                yield Option("Several…", partial(several, card_options(cards)), "s")
            if view.count_at(source) > 1:
                label = "Several, blind…" if places.owner(source) else "The top few…"
                yield Option(label, partial(counted, "count", "How many?", 1, cards="blind"), "f")
        case op.MoveCards(), "source" if view.play and view.play.open:
            yield Option("This card itself", replace(operation, cards=op.THIS), "t")
        case op.Show(), "hidden place" if view.pile:
            top = partial(counted, "top", "How many from the top?", 1, place=places.PILE)
            yield Option("The top few of the pile…", top, "f")
        case op.Modify(), "covers":
            tag = partial(worded, "Which tag, or word of a title?", "covers", "tag:")
            yield Option("Those with a word…", tag, "w")
        case op.AskToPick(prompt=""), "pick":
            yield Option("First say what about…", partial(worded, "What about?", "prompt"), "w")
        case op.Counter(by=1), "card":
            more = partial(counted, "by", "How many? Minus takes some off.", -op.MAX_CARDS)
            yield Option("More, or fewer…", more, "f")
        case op.EndGame(), "winners":
            yield Option("Several…", partial(several, player_options(view)), "s")


def _question(operation: Operation, blank: Blank) -> str:
    """With the operation so far, or with its name while it is nothing but gaps."""
    names = (item.label for item in MENU if item.operation == operation)
    return f"{blank.question} · {next(names, None) or describe(operation)}"


def _typed(view: CardsView, operation: Operation, blank: Blank) -> Ask:
    question = _question(operation, blank)
    if blank.kind == "text":
        off = [Option("Take the reminder off", filled(operation, blank, ""))]
        return Ask(question, off, lambda words: filled(operation, blank, remark(words)))
    has_reason = isinstance(operation, op.Adjust)

    def read(words: str) -> Operation:
        amount, _, reason = one_line(words).partition(" ") if has_reason else (words, "", "")
        if not is_points(amount) or (points := parse_points(amount)) is None:
            raise Problem("That needs a number.", "Type one such as 3 or -2.")
        with_points = filled(operation, blank, points)
        return replace(with_points, reason=remark(reason)) if reason else with_points

    hint = "A number, and a reason if you like" if has_reason else "A number"
    usual = [Option(f"{n:+,}", filled(operation, blank, n), key) for n, key in _amounts(view)]
    return Ask(question, usual, read, hint)


def _amounts(view: CardsView) -> Iterator[tuple[int, str]]:
    """Those that the latest card names, each with a key, and then the usual ones."""
    named = suggestions.amounts(view.play.card) if view.play else []
    keyed = dict(zip((n for size in named for n in (size, -size)), _AMOUNT_KEYS, strict=False))
    yield from keyed.items()
    yield from ((amount, "") for amount in _USUAL_POINTS if amount not in keyed)
