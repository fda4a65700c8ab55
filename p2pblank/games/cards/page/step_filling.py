"""Filling in one step of a routine, where players are roles and any blank may stay open."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places
from p2pblank.games.cards.blanks import MENU, Blank, filled, next_blank
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.choices import BY_SCORE, FIXED, NEIGHBOURS, TYPED_NUMBERS, ways_to_change
from p2pblank.games.cards.describing import ROLE_WORDS, describe, in_a_row
from p2pblank.games.cards.operations import Operation
from p2pblank.games.cards.page.filters import worded
from p2pblank.games.cards.points import parse_points, parse_whole_number
from p2pblank.games.cards.suggestions import suggest
from p2pblank.games.contract.flow import Ask, Asking, Option
from p2pblank.text import checked, one_line

Options = list[tuple[str, object]]

_ROLES = {role: words.capitalize() for role, words in ROLE_WORDS.items()}
_OPEN = ""
"""The answer that leaves a blank for whoever plays the card."""
_MATCHING = "matching"
"""The answer that leads on to a filter."""
_EVENTS_OF_PLAYERS = ("turn_start", "turn_end", "played")


class _Number(NamedTuple):
    field: str
    question: str
    least: int
    most: int


def new_step(card: Card) -> Asking[Operation]:
    likely = [step for step in suggest(card) if step not in card.routine]
    options = [
        Option(f"From its text: {describe(step)}", step, key)
        for key, step in zip("12345", likely, strict=False)
    ]
    keys = (item.key if item.key.isalpha() else "" for item in MENU)
    options += [
        Option(item.label, item.operation, key) for item, key in zip(MENU, keys, strict=True)
    ]
    step: Operation = yield Ask("Do what?", options)
    return step if step in likely else (yield from completed(step))


def completed(step: Operation) -> Asking[Operation]:
    asked = step  # with open blanks filled too, so that each is asked about once
    while blank := next_blank(asked):
        value = yield from _answer(step, blank)
        if (value == op.THIS or isinstance(value, op.Matching)) and blank.kind == "source":
            blank = blank._replace(field="cards")
        asked = filled(asked, blank, value)
        step = filled(step, blank, None if value == _OPEN else value)
    step = yield from _refined(step)
    if number := _number_in(step):
        read = partial(parse_whole_number, least=number.least, most=number.most)
        count = yield Ask(number.question, typed=read, text=str(getattr(step, number.field)))
        return replace(step, **{number.field: count})
    return step


def _answer(step: Operation, blank: Blank) -> Asking[object]:
    question = f"So far: {describe(step)}\n{blank.question}"
    typed = partial(_typed, step, blank)
    if blank.kind in ("points", "text"):
        return (yield Ask(question, typed=typed, hint="Leave it empty to decide when it is played"))
    if blank.kind == "steps":
        return (yield from _inner_steps(step, question))
    if most := TYPED_NUMBERS.get(blank.kind):
        return (yield Ask(question, typed=partial(parse_whole_number, least=1, most=most)))
    options = [*_options(step, blank), ("Decide when it is played", _OPEN)]
    if len(options) == 1:
        return _OPEN
    value = yield Ask(question, [Option(*option) for option in options])
    return (yield from _filter()) if value == _MATCHING else value


def _inner_steps(outer: Operation, question: str) -> Asking[tuple[Operation, ...]]:
    kinds = op.Simple | op.SetDare if isinstance(outer, op.When) else op.Simple
    menu = [
        Option(item.label, item.operation) for item in MENU if isinstance(item.operation, kinds)
    ]
    steps: tuple[Operation, ...] = ()
    while len(steps) < op.MAX_INNER_STEPS:
        enough = Option("That is all" if steps else "Nothing", None)
        so_far = f" {in_a_row(steps)}, and then…" if steps else ""
        if (step := (yield Ask(question + so_far, [enough, *menu]))) is None:
            break
        steps += ((yield from completed(step)),)
    return steps


def _filter(*, is_for_counting: bool = False, place: str = "") -> Asking[op.Matching]:
    where = [("On any table", places.OUT), *_each("table"), ("The discards", places.DISCARDS)]
    where += _each("hand") if is_for_counting else [("What this is attached to", places.HOST)]
    every = op.Matching(place or (yield Ask("Where?", [Option(*option) for option in where])))
    if places.is_hidden(every.place) or every.place == places.HOST:
        return every
    options = [
        Option("Those with a tag, or a word in the title…", "tag"),
        Option("Those with a word anywhere…", "word"),
        Option("Those by an author…", "author"),
        Option("Positive ones", replace(every, sign="+")),
        Option("Negative ones", replace(every, sign="-")),
        Option("All of them", every),
    ]
    wanted: op.Matching | str = yield Ask("Which cards?", options)
    if isinstance(wanted, str):
        wanted = yield Ask(f"Which {wanted}?", typed=partial(worded, every, wanted))
    assert isinstance(wanted, op.Matching)
    return wanted


def _refined(step: Operation) -> Asking[Operation]:
    """What is no blank, because it has a usual answer."""

    def among(question: str, **answers: object) -> Ask:
        labels = (words.replace("_", " ").capitalize() for words in answers)
        return Ask(question, list(map(Option, labels, answers.values())))

    match step:
        case op.Score(how="add" | "set"):
            per = yield among("How often?", once=None, for_each_card=_MATCHING, for_each_pip="roll")
            per = (yield from _filter(is_for_counting=True)) if per == _MATCHING else per
            return replace(step, per=per)
        case op.Limit(which="hand_size"):
            whose = yield among("Whose?", all=op.EVERYONE, its_player=op.ME, a_chosen_one=op.THEM)
            return replace(step, player=whose)
        case op.When(event=event):
            if event in _EVENTS_OF_PLAYERS:
                whose = yield among("Whose?", anybody="any", its_holder="own", the_others="others")
                step = replace(step, whose=whose)
            if event == "played":
                step = replace(step, matching=(yield from _filter(place=places.OUT)))
            if event in (*_EVENTS_OF_PLAYERS, "caught"):
                return replace(step, once=(yield among("How often?", each_time=False, once=True)))
    return step


def _typed(step: Operation, blank: Blank, words: str) -> object:
    words = one_line(words)
    if not words:
        return _OPEN
    value: object = words
    if blank.kind == "points":
        value = parse_points(words)
        if value == 0 and getattr(step, "how", None) == "divide":
            raise Problem("Nothing can be divided by 0.", "Choose another number.")
    checked(filled(step, blank, value), "That")
    return _OPEN if value is None else value


def _options(step: Operation, blank: Blank) -> Options:
    players: Options = [(label, role) for role, label in _ROLES.items()]
    match blank.kind:
        case "player":
            return players
        case "audience":
            return [*players, ("Everyone at once", op.EVERYONE)]
        case "winners":
            named = [(_ROLES[role], (role,)) for role in (op.ME, op.THEM)]
            return [*named, *BY_SCORE]
        case "cards":
            return [("Blind, or off the top", "blind"), ("All of them", "all")]
        case "card":
            several = [("All that match…", _MATCHING)] if isinstance(step, op.Revalue) else []
            return [("This card", op.THIS), *several] if blank.field == "card" else []
        case "covers":
            return [("Those that match…", _MATCHING), ("All cards", "all"), *_each("table")]
        case kind if kind in FIXED:
            return [*FIXED[kind]]
        case "how":
            return [*ways_to_change(step)]
    return _places(blank)


def _places(blank: Blank) -> Options:
    found: Options = []
    if blank.kind == "passing":
        found += NEIGHBOURS
    if blank.field == "source":
        found += [("Move this card itself", op.THIS), ("All that match…", _MATCHING)]
    shared: list[str] = [places.PILE]
    if blank.kind != "hidden place":
        shared += [places.DISCARDS, places.CENTRE]
    if blank.kind in ("destination", "passing"):
        shared += [places.PILE_BOTTOM, places.PILE_SHUFFLED]
    elif blank.field == "source":
        shared += [places.PILE_BOTTOM]
    found += [(places.in_words(place).capitalize(), place) for place in shared]
    return found + _each("hand") + ([] if blank.kind == "hidden place" else _each("table"))


def _each(kind: str) -> Options:
    return [(f"{label}'s {kind}", f"{kind}:{role}") for role, label in _ROLES.items()]


def _number_in(step: Operation) -> _Number | None:
    match step:
        case op.MoveCards(cards="blind"):
            return _Number("count", "How many cards?", 1, op.MAX_CARDS)
        case op.Show(place=places.PILE):
            return _Number("top", "How many from the top? 0 searches it all.", 0, op.MAX_CARDS)
        case op.RollDice():
            return _Number("sides", "How many sides?", 2, 1000)
    return None
