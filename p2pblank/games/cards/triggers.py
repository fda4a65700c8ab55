"""Effects that wait or last (C21, C22). Their steps are carried out as a play's are."""

from collections.abc import Iterator

from p2pblank.errors import Refused
from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places, routines, values
from p2pblank.games.cards.matching import Lying, matches
from p2pblank.games.cards.moves import Catch
from p2pblank.games.cards.records import Countdown, Due, Played, Spot, Trigger
from p2pblank.games.cards.state import CardsState
from p2pblank.games.contract.needs import Slot
from p2pblank.text import shortened

MAX_DUE = 200


def rules_out(state: CardsState) -> list[Slot]:
    """The cards that somebody could be caught by."""
    return list(dict.fromkeys(t.card for _, t in state.each(Trigger) if t.when.event == "caught"))


def catch(state: CardsState, player: str, move: Catch) -> None:
    rules = rules_out(state)
    card = rules[0] if move.card is None and len(rules) == 1 else move.card
    if card is None or card not in rules:
        raise Refused("That is not a standing rule.", 'Name the card of one that is "standing".')
    if len(state.due) >= MAX_DUE:
        raise Refused("Too much is waiting to happen.", "Answer what the table is asking first.")
    caught = state.seated(move.player)
    story = "owns up to" if caught == player else f"catches {caught}"
    state.tell(f"{player} {story} breaking {state.title(card)}.")
    state.set_off("caught", card, caught)


def happen(state: CardsState, event: op.Event, who: str | None, card: Slot | None = None) -> None:
    """Sets off all that waits for this. With no `who`, each is about whoever has its card."""
    for _, trigger in state.each(Trigger):
        when, holder = trigger.when, state.holder_of(trigger)
        counts = {"any": True, "own": who == holder, "others": who != holder}[when.whose]
        if when.event == event and (counts or not who) and _is_after(state, trigger, card):
            state.due += (Due(trigger, holder, who or holder),)


def _is_after(state: CardsState, trigger: Trigger, played: Slot | None) -> bool:
    if played is None or played == trigger.card:
        return played is None
    card = state.card(played)
    lying = Lying(played, card, places.IN_PLAY, values.values(state).get(played, card.points))
    return matches(trigger.when.matching or op.Matching(), lying, trigger.card)


def can_begin(state: CardsState) -> bool:
    is_busy = state.request or state.picking or (state.playing and state.playing.is_sequel)
    return bool(state.due) and not is_busy


def begin_next(state: CardsState) -> None:
    due, state.due = state.due[0], state.due[1:]
    card, when = due.trigger.card, due.trigger.when
    others = state.leftwards(due.holder)
    steps = routines.steps_for(when.then or (), due.holder, others, who=due.who)
    if not steps and when.event != "caught" and not when.once:
        state.tell(f"{due.who}, mind {state.title(card)}: {wording(state, due.trigger)}")
    if when.once:
        _end(state, card)
        state.due = tuple(other for other in state.due if other.trigger != due.trigger)
    open_sequel(state, due.trigger.player, card, steps)
    state.update_play(is_set_off=True)


def open_sequel(
    state: CardsState, player: str, card: Slot, steps: tuple[op.Operation, ...]
) -> None:
    sequel = Played(
        *(state.next_serial(), player, card, None, None),
        steps_left=steps,
        running=True,
        is_sequel=True,
        closes_itself=True,
    )
    state.open_plays += (sequel,)


def wording(state: CardsState, trigger: Trigger) -> str:
    card = state.card(trigger.card)
    return shortened(trigger.when.says or card.text or card.title, 200)


def count_turn(state: CardsState) -> None:
    for key, countdown in list(_countdowns(state, None)):
        state.effects[key] = Countdown(countdown.card, countdown.left - 1, None)


def count_round(state: CardsState, seat: str) -> None:
    """Play has come round to this seat, whether or not its player takes the turn."""
    for key, countdown in list(_countdowns(state, seat)):
        state.effects[key] = Countdown(countdown.card, countdown.left - 1, seat)
    expire(state, seat)


def expire(state: CardsState, seat: str | None = None) -> None:
    for card in [each.card for _, each in _countdowns(state, seat) if each.left <= 0]:
        _end(state, card)


def _countdowns(state: CardsState, seat: str | None) -> Iterator[tuple[int, Countdown]]:
    return ((key, each) for key, each in state.each(Countdown) if each.at_seat == seat)


def _end(state: CardsState, card: Slot) -> None:
    """A card that lay there only for its effects goes with them (C5)."""
    if not places.is_out(state.place_of(card) or ""):
        return
    state.tell(f"{state.title(card)} has run its course.")
    state.set_off("time_up", card)
    if not state.card(card).stays:
        state.put(card, Spot(places.DISCARDS, state.next_serial()))
    state.strip(card)
