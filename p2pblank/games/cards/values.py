"""What cards are worth now, and so the scores (C13); and the limits, as cards have left them."""

from p2pblank.errors import Refused
from p2pblank.games.cards import places
from p2pblank.games.cards.matching import Lying, matches
from p2pblank.games.cards.operations import EVERYONE, MAX_POINTS, Matching
from p2pblank.games.cards.records import Attached, Modifier, NewLimit, NewValue, Shared, Teamed
from p2pblank.games.cards.settings import MAX_HAND_SIZE, CardsSettings
from p2pblank.games.cards.state import CardsState
from p2pblank.games.contract.needs import Slot


def scores(state: CardsState, worth: dict[Slot, int | None] | None = None) -> dict[str, int]:
    worth = worth or values(state)
    owners = {(places.owner(state.spots[slot].place), slot) for slot in worth}
    owners |= {(shared.player, shared.card) for _, shared in state.each(Shared)}
    totals: dict[str, int] = {}
    for team in teams(state):
        cards = {slot for player, slot in owners if player in team}
        total = sum(worth[slot] or 0 for slot in cards)
        totals |= dict.fromkeys(team, total + sum(state.adjustments.get(p, 0) for p in team))
    return {player: totals[player] for player in state.players}


def teams(state: CardsState) -> list[frozenset[str]]:
    """Most have one player."""
    found = [frozenset({player}) for player in state.players]
    for _, teamed in state.each(Teamed):
        joined = teamed.players.union(*(team for team in found if team & teamed.players))
        found = [*(team for team in found if not team & joined), joined]
    return found


def target(state: CardsState, settings: CardsSettings) -> int | None:
    goal = settings.target
    for _, limit in state.each(NewLimit):
        if limit.change.which == "target" and (goal or limit.change.how == "set"):
            goal = max(1, applied(goal or 0, limit.change.how, limit.change.by or 0))
    return goal


def hand_size(state: CardsState, settings: CardsSettings, player: str) -> int:
    size = settings.hand_size
    for _, limit in state.each(NewLimit):
        if limit.change.which == "hand_size" and limit.change.player in (player, EVERYONE):
            size = max(1, min(MAX_HAND_SIZE, applied(size, limit.change.how, limit.change.by or 0)))
    return size


def matched(state: CardsState, wanted: Matching, this: Slot | None) -> list[Slot]:
    """Of the cards that are face up, in the order in which they came to lie there."""
    worth, host = values(state), host_of(state, this)
    in_sight = sorted((spot, slot) for slot, spot in state.spots.items() if slot in state.faces)
    lying = (
        Lying(slot, state.card(slot), spot.place, worth.get(slot, state.card(slot).points))
        for spot, slot in in_sight
        if not places.is_hidden(spot.place)
    )
    return [each.slot for each in lying if matches(wanted, each, this, host)]


def host_of(state: CardsState, card: Slot | None) -> Slot | None:
    return next((each.host for _, each in state.each(Attached) if each.card == card), None)


def values(state: CardsState, *, strict: bool = False) -> dict[Slot, int | None]:
    """Of each card that is out: its own changes in order, and then the standing modifiers.

    `strict` refuses a value that is huge or depends on itself. Otherwise it is capped or cut off,
    because a card that is played later must not be refused for what it lands under.
    """
    own = [effect for _, effect in state.each(NewValue)]
    modifiers = [(effect, host_of(state, effect.card)) for _, effect in state.each(Modifier)]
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
                value = applied(value or 0, change.how, change.by, strict)
            elif change.card == slot and change.by in out:
                value = value_of(change.by, through | {slot})
        lying = Lying(slot, card, out[slot], value)
        for modifier, host in modifiers:
            if value is not None and matches(modifier.covers, lying, modifier.card, host):
                value = applied(value, modifier.how, modifier.by, strict)
        known[slot] = value
        return value

    return {slot: value_of(slot, frozenset()) for slot in out}


def applied(value: int, how: str | None, by: int, strict: bool = False) -> int:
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
