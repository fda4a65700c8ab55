"""Filling in one step of a routine, where players are roles and any blank may stay open."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places
from p2pblank.games.cards.blanks import MENU, Blank, filled, next_blank
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.choices import BY_SCORE, FIXED, NEIGHBOURS, ways_to_change
from p2pblank.games.cards.describing import ROLE_WORDS, describe
from p2pblank.games.cards.operations import Operation
from p2pblank.games.cards.points import parse_points, parse_whole_number
from p2pblank.games.cards.suggestions import suggest
from p2pblank.games.contract.flow import Ask, Asking, Option
from p2pblank.text import checked, one_line

Options = list[tuple[str, object]]

_ROLES = {role: words.capitalize() for role, words in ROLE_WORDS.items()}
_OPEN = ""
"""The answer that leaves a blank for whoever plays the card."""
_TAG = "tag:"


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
    options += [Option(item.label, item.operation, item.key) for item in MENU]
    step: Operation = yield Ask("Do what?", options)
    return step if step in likely else (yield from completed(step))


def completed(step: Operation) -> Asking[Operation]:
    asked = step  # with open blanks filled too, so that each is asked about once
    while blank := next_blank(asked):
        value = yield from _answer(step, blank)
        if value == op.THIS and blank.kind == "source":
            blank = blank._replace(field="cards")
        asked = filled(asked, blank, value)
        step = filled(step, blank, None if value == _OPEN else value)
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
    options = [*_options(step, blank), ("Decide when it is played", _OPEN)]
    if len(options) == 1:
        return _OPEN
    value = yield Ask(question, [Option(*option) for option in options])
    if value == _TAG:
        return (yield Ask("Which tag, or word of a title?", typed=typed, hint="cat"))
    return value


def _typed(step: Operation, blank: Blank, words: str) -> object:
    words = one_line(words)
    if not words:
        return _OPEN
    value: object = _TAG + words.lower().lstrip("#") if blank.kind == "covers" else words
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
            return [("This card", op.THIS)] if blank.field == "card" else []
        case "covers":
            return [("Those with a tag…", _TAG), ("All cards", "all"), *_each("table")]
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
        found.append(("Move this card itself", op.THIS))
    shared: list[str] = [places.PILE]
    if blank.kind != "hidden place":
        shared += [places.DISCARDS, places.CENTRE]
    if blank.kind in ("destination", "passing"):
        shared += [places.PILE_BOTTOM, places.PILE_SHUFFLED]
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
