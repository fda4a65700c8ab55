"""What cards are worth now, and so the scores (C13)."""

import re

from p2pblank.errors import Refused
from p2pblank.games.cards import places
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.operations import MAX_POINTS
from p2pblank.games.cards.records import Modifier, NewValue
from p2pblank.games.cards.state import CardsState
from p2pblank.games.contract.needs import Slot


def scores(state: CardsState, worth: dict[Slot, int | None] | None = None) -> dict[str, int]:
    totals = {player: state.adjustments.get(player, 0) for player in state.players}
    for slot, value in (worth or values(state)).items():
        if (player := places.owner(state.spots[slot].place)) is not None:
            totals[player] += value or 0
    return totals


def values(state: CardsState, *, strict: bool = False) -> dict[Slot, int | None]:
    """Of each card that is out: its own changes in order, and then the standing modifiers.

    `strict` refuses a value that is huge or depends on itself. Otherwise it is capped or cut off,
    because a card that is played later must not be refused for what it lands under.
    """
    own = [effect for _, effect in state.each(NewValue)]
    modifiers = [effect for _, effect in state.each(Modifier)]
    out = {
        slot: spot.place
        for slot in sorted(state.faces)
        if (spot := state.spots.get(slot)) and places.is_out(spot.place)
    }
    if not (own or modifiers):
        return {slot: state.card(slot).points for slot in out}
    known: dict[Slot, int | None] = {}

    def value_of(slot: Slot, through: frozenset[Slot]) -> int | None:
        card = state.card(slot)
        if slot in through and strict:
            raise Refused("That is circular: the card's value would depend on itself.")
        if slot in known or slot in through:
            return known.get(slot, card.points)
        value = card.points
        for change in own:
            if change.card == slot and change.how != "copy":
                value = _apply(value or 0, change.how, change.by, strict)
            elif change.card == slot and change.by in out:
                value = value_of(change.by, through | {slot})
        for modifier in modifiers:
            if value is not None and _covers(modifier.covers, card, out[slot]):
                value = _apply(value, modifier.how, modifier.by, strict)
        known[slot] = value
        return value

    return {slot: value_of(slot, frozenset()) for slot in out}


def _apply(value: int, how: str, by: int, strict: bool) -> int:
    match how:
        case "add":
            value += by
        case "multiply":
            value *= by
        case "divide":
            value = int(value / by)
        case _:
            value = by
    if strict and abs(value) > MAX_POINTS:
        raise Refused(f"That would make a card worth more than {MAX_POINTS:,}.", "Use less.")
    return max(-MAX_POINTS, min(MAX_POINTS, value))


def _covers(covers: str, card: Card, place: str) -> bool:
    if not covers.startswith("tag:"):
        return covers in ("all", place)
    wanted = _words(covers.removeprefix("tag:"))
    return any(wanted in _words(label) for label in (card.title, *card.tags))


def _words(text: str) -> str:
    """Spaced at both ends for matching whole words, and without a plural s."""
    words = re.findall(r"\w+|[^\w\s]", text.casefold())
    return f" {' '.join(word.removesuffix('s') for word in words)} "
