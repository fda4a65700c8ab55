"""The operations that leave something on a card, or on the order of turns."""

from p2pblank.errors import Refused
from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places
from p2pblank.games.cards.describing import arithmetic, coverage
from p2pblank.games.cards.moving_cards import this_card
from p2pblank.games.cards.records import Counters, Effect, Modifier, NewValue, Owed, Reminder
from p2pblank.games.cards.state import CardsState
from p2pblank.games.cards.values import values
from p2pblank.games.contract.needs import Slot
from p2pblank.text import counted, one_line

MAX_EFFECTS = 200


def revalue(state: CardsState, move: op.Revalue) -> str:
    assert move.how is not None and move.by is not None
    card = _card_out(state, move.card)
    worth = arithmetic(move.how, move.by)
    if move.how == "copy":
        worth = f"the same as {state.title(_card_out(state, move.by))}"
    _change_values(state, NewValue(card, move.how, move.by))
    return f"makes {state.title(card)} worth {worth}"


def modify(state: CardsState, move: op.Modify) -> str:
    assert move.covers is not None and move.how is not None and move.by is not None
    card = _card_out(state, move.card)
    is_tag = move.covers.startswith("tag:") and move.covers.removeprefix("tag:").strip()
    if not is_tag and move.covers not in ("all", *map(places.table, state.players)):
        raise Refused(f"A modifier cannot cover {move.covers}.", "Use all, table:NAME or tag:WORD.")
    _change_values(state, Modifier(card, move.covers, move.how, move.by))
    worth = arithmetic(move.how, move.by)
    return f"makes {coverage(move.covers)} worth {worth} while {state.title(card)} is out"


def count(state: CardsState, move: op.Counter) -> str:
    card = _card_out(state, move.card)
    key, old = next(((k, e) for k, e in state.each(Counters) if e.card == card), (None, None))
    number = max(0, min(op.MAX_POINTS, (old.number if old else 0) + move.by))
    _replace(state, key, Counters(card, number) if number else None)
    return f"leaves {counted(number, 'counter')} on {state.title(card)}"


def pin(state: CardsState, move: op.Pin) -> str:
    card = _card_out(state, move.card)
    key = next((key for key, old in state.each(Reminder) if old.card == card), None)
    text = one_line(move.reminder or "")
    _replace(state, key, Reminder(card, text) if text else None)
    return f"pins “{text}” to {state.title(card)}" if text else f"unpins {state.title(card)}"


def owe(state: CardsState, owed: Owed) -> None:
    state.seated(owed.player)
    _replace(state, None, owed)


def reverse(state: CardsState) -> None:
    key = next((key for key, owed in state.each(Owed) if owed.kind == "reverse"), None)
    _replace(state, key, None if key else Owed("reverse"))


def _card_out(state: CardsState, card: op.CardRef | None) -> Slot:
    slot = card if isinstance(card, int) else this_card(state)
    if not places.is_out(state.place_of(slot) or ""):
        raise Refused("That card is not on the table.", "It may have just moved.")
    return slot


def _change_values(state: CardsState, effect: NewValue | Modifier) -> None:
    if effect.how == "divide" and effect.by == 0:
        raise Refused("Nothing can be divided by zero.")
    trial = state.draft()
    _replace(trial, None, effect)
    values(trial, strict=True)
    _replace(state, None, effect)


def _replace(state: CardsState, key: int | None, effect: Effect | None) -> None:
    if key is None and len(state.effects) >= MAX_EFFECTS:
        raise Refused(f"The table holds at most {MAX_EFFECTS} effects.", "Discard some first.")
    state.set_effect(key or state.next_serial(), effect)
