"""The operations that leave something on a card, or on the order of turns."""

from p2pblank.errors import Refused
from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places
from p2pblank.games.cards.describing import arithmetic, coverage, describe, lasting
from p2pblank.games.cards.matching import in_full
from p2pblank.games.cards.moving_cards import checked_filter, checked_matches, named, this_card
from p2pblank.games.cards.records import (
    Attached,
    Countdown,
    Counters,
    Effect,
    Modifier,
    NewLimit,
    NewValue,
    Owed,
    Reminder,
    Shared,
    Spot,
    Trigger,
)
from p2pblank.games.cards.state import CardsState
from p2pblank.games.cards.values import host_of, matched, values
from p2pblank.games.contract.needs import Slot
from p2pblank.text import counted, one_line

MAX_EFFECTS = 200


def hang(state: CardsState, player: str, operation: op.Operation) -> str:
    match operation:
        case op.Revalue():
            return _revalue(state, operation)
        case op.Modify():
            return _modify(state, operation)
        case op.Counter():
            return _count(state, operation)
        case op.Pin():
            return _pin(state, operation)
        case op.Attach():
            return _attach(state, operation)
        case op.Share():
            return _share(state, operation)
        case op.Limit():
            return _limit(state, player, operation)
        case op.Duration():
            return _count_down(state, operation)
        case op.When():
            return _set_trigger(state, player, operation)
    raise AssertionError(f"{type(operation).__name__} has no rule")


def _revalue(state: CardsState, move: op.Revalue) -> str:
    assert move.how is not None and move.by is not None
    found = checked_matches(state, move.card) if isinstance(move.card, op.Matching) else [move.card]
    cards = [_card_out(state, card) for card in found]
    worth = arithmetic(move.how, move.by)
    if move.how == "copy":
        worth = f"the same as {state.title(_card_out(state, move.by))}"
    _change_values(state, *(NewValue(card, move.how, move.by) for card in cards))
    return f"makes {named(state, cards, places.CENTRE, places.CENTRE)} worth {worth}"


def _modify(state: CardsState, move: op.Modify) -> str:
    assert move.covers is not None and move.how is not None and move.by is not None
    card, covers = _card_out(state, move.card), move.covers
    if isinstance(covers, str):
        is_tag = covers.startswith("tag:") and covers.removeprefix("tag:").strip()
        if not is_tag and covers not in ("all", *map(places.table, state.players)):
            raise Refused(f"A modifier cannot cover {covers}.", "Use all, table:NAME or tag:WORD.")
    wanted = checked_filter(state, in_full(covers))
    _change_values(state, Modifier(card, wanted, move.how, move.by))
    worth = f"{coverage(wanted)} worth {arithmetic(move.how, move.by)}"
    reach = counted(reached(state, card, wanted), "card") if reached(state, card, wanted) else ""
    return f"makes {worth} while {state.title(card)} is out ({reach or 'no card matches yet'})"


def reached(state: CardsState, card: Slot, covers: op.Matching) -> int:
    """How many cards a modifier changes now."""
    worth = values(state)
    return sum(worth.get(slot) is not None for slot in matched(state, covers, card))


def _attach(state: CardsState, move: op.Attach) -> str:
    card, host = _card_out(state, move.card), _card_out(state, move.to)
    under: Slot | None = host
    while under not in (None, card):
        under = host_of(state, under)
    if under == card or state.place_of(host) == places.IN_PLAY:
        raise Refused("It cannot be attached to that card.", "Choose another one on the table.")
    key = next((key for key, old in state.each(Attached) if old.card == card), None)
    put_on(state, key, Attached(card, host))
    state.put(card, Spot(state.spots[host].place, state.next_serial()))
    return f"attaches {state.title(card)} to {state.title(host)}"


def _share(state: CardsState, move: op.Share) -> str:
    card = _card_out(state, move.card)
    put_on(state, None, Shared(card, state.seated(move.player)))
    return f"lets {state.title(card)} count for {move.player} too"


def _limit(state: CardsState, player: str, move: op.Limit) -> str:
    if move.player != op.EVERYONE:
        state.seated(move.player)
    check_divisor(move.how, move.by)
    put_on(state, None, NewLimit(cause_of(state, player), move))
    return describe(move).replace("make", "makes", 1)


def _count_down(state: CardsState, move: op.Duration) -> str:
    assert move.count is not None
    card = _card_out(state, move.card)
    key = next((key for key, old in state.each(Countdown) if old.card == card), None)
    put_on(state, key, Countdown(card, move.count, state.turn if move.unit == "rounds" else None))
    return f"lets {state.title(card)} last {lasting(move)}"


def _set_trigger(state: CardsState, player: str, move: op.When) -> str:
    card = _card_out(state, move.card)
    put_on(state, None, Trigger(card, player, move))
    return f"sets a rule on {state.title(card)}: {describe(move)}"


def cause_of(state: CardsState, player: str) -> Slot | None:
    """The card that this player is carrying out, on which a change to the game then hangs."""
    play = state.playing
    is_own = play and play.player == player and places.is_out(state.place_of(play.card) or "")
    return play.card if play and is_own else None


def check_divisor(how: str | None, by: int | None) -> None:
    if how == "divide" and by == 0:
        raise Refused("Nothing can be divided by zero.")


def _count(state: CardsState, move: op.Counter) -> str:
    card = _card_out(state, move.card)
    key, old = next(((k, e) for k, e in state.each(Counters) if e.card == card), (None, None))
    number = max(0, min(op.MAX_POINTS, (old.number if old else 0) + move.by))
    put_on(state, key, Counters(card, number) if number else None)
    return f"leaves {counted(number, 'counter')} on {state.title(card)}"


def _pin(state: CardsState, move: op.Pin) -> str:
    card = _card_out(state, move.card)
    key = next((key for key, old in state.each(Reminder) if old.card == card), None)
    text = one_line(move.reminder or "")
    put_on(state, key, Reminder(card, text) if text else None)
    return f"pins “{text}” to {state.title(card)}" if text else f"unpins {state.title(card)}"


def owe(state: CardsState, owed: Owed) -> None:
    state.seated(owed.player)
    put_on(state, None, owed)


def reverse(state: CardsState) -> None:
    key = next((key for key, owed in state.each(Owed) if owed.kind == "reverse"), None)
    put_on(state, key, None if key else Owed("reverse"))


def _card_out(state: CardsState, card: op.CardRef | None) -> Slot:
    slot = card if isinstance(card, int) else this_card(state)
    if not places.is_out(state.place_of(slot) or ""):
        raise Refused("That card is not on the table.", "It may have just moved.")
    return slot


def _change_values(state: CardsState, *effects: NewValue | Modifier) -> None:
    trial = state.draft()
    for effect in effects:
        check_divisor(effect.how, effect.by)
        put_on(trial, None, effect)
    values(trial, strict=True)
    for effect in effects:
        put_on(state, None, effect)


def put_on(state: CardsState, key: int | None, effect: Effect | None) -> None:
    if key is None and len(state.effects) >= MAX_EFFECTS:
        raise Refused(f"The table holds at most {MAX_EFFECTS} effects.", "Discard some first.")
    state.set_effect(key or state.next_serial(), effect)
