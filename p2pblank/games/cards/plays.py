"""Playing a card, from the hand to Done (C4 to C7, C19, C20)."""

from dataclasses import replace

import msgspec

from p2pblank.errors import Refused
from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places, routines, triggers
from p2pblank.games.cards.blanks import next_blank
from p2pblank.games.cards.moves import Write
from p2pblank.games.cards.moving_cards import checked_choice
from p2pblank.games.cards.records import Played, Spot
from p2pblank.games.cards.state import CardsState
from p2pblank.games.contract.needs import Action, Slot
from p2pblank.text import one_line

MAX_OPEN_PLAYS = 16


def play(
    state: CardsState, player: str, card: Slot, on: str | None, how: str = "", source: str = ""
) -> Action:
    checked_choice(state, player, source or places.hand(player), (card,))
    if on is not None:
        state.seated(on)
    if len(state.open_plays) >= MAX_OPEN_PLAYS:
        raise Refused("Too many cards are being carried out at once.", "Finish one first.")
    answers = state.answerable and replace(state.answerable, answers=None)
    state.open_plays += (Played(state.next_serial(), player, card, on, answers),)
    state.idle_turns = 0
    state.new_scene()
    yield from state.move([card], places.IN_PLAY)
    state.played += (state.card(card).id,)
    points = state.card(card).points
    worth = "" if points is None else f" ({points:+,})"
    state.tell(f"{player} plays {state.title(card)}{worth}{f' on {on}' if on else ''}{how}.")
    if state.card(card).is_blank:
        state.update_play(unwritten=True)
    else:
        _lay_down(state)


def lay_face_down(state: CardsState, player: str, card: Slot) -> Action:
    checked_choice(state, player, places.hand(player), (card,))
    yield from state.move([card], places.down(player))
    state.idle_turns = 0
    state.tell(f"{player} plays a card face down.")


def is_unread(state: CardsState, player: str) -> bool:
    """Whether the card that they are carrying out is open to a suggestion."""
    play = state.playing
    if play is None or play.player != player or state.version == 1:
        return False
    has_begun = play.is_suggested or play.is_sequel or play.by_hand or play.steps_left
    return not (has_begun or play.unwritten or state.card(play.card).routine)


def take_suggestion(state: CardsState, player: str, steps: op.Routine) -> None:
    if not is_unread(state, player):
        raise Refused("Your card is not waiting for a suggestion.")
    state.update_play(is_suggested=True)
    _line_up(state, steps)


def begins_unasked(state: CardsState) -> bool:
    """A standing rule changes nothing by itself, so it is put in sight at once."""
    steps = state.open_plays[-1].steps_left
    is_rule = any(isinstance(step, op.When) and step.event == "caught" for step in steps)
    return is_rule and all(
        isinstance(step, op.When | op.Duration) and not next_blank(step) for step in steps
    )


def write(state: CardsState, player: str, move: Write) -> None:
    played = state.playing
    if played is None or played.player != player or not played.unwritten:
        raise Refused("You have no blank card to write.")
    written = {k: v for k, v in msgspec.structs.asdict(move).items() if v is not msgspec.UNSET}
    card = msgspec.structs.replace(state.card(played.card), author=player, **written)
    if not (one_line(card.title + card.text) or card.image):
        raise Refused("The card is still blank.", "Give it a title or some text.")
    state.amended[state.faces[played.card]] = card
    state.update_play(unwritten=False)
    state.new_scene()
    state.tell(f"{player} writes {state.title(played.card)}.")
    _lay_down(state)


def done(state: CardsState, player: str, remember: bool) -> None:
    played = state.playing
    if played is None or played.player != player:
        raise Refused("You are not carrying out a card.")
    state.tell(f"{player} is done with {state.title(played.card)}.")
    if remember and can_remember(state, played):
        card = msgspec.structs.replace(state.card(played.card), routine=routines.learnt(played))
        state.amended[state.faces[played.card]] = card
        state.tell(f"{state.title(played.card)} will remember what to do.")
    state.looks = tuple(look for look in state.looks if look.viewer != player or not look.is_search)
    if played.is_sequel:
        state.new_scene()
    close(state)


def can_remember(state: CardsState, played: Played) -> bool:
    """A card for which nothing was done can learn that it is a joke."""
    is_joke = state.version > 1 and not (played.unwritten or state.card(played.card).routine)
    return not played.is_sequel and bool(played.operations or is_joke)


def close(state: CardsState) -> None:
    """The card stays if something hangs on it, and is otherwise discarded (C5)."""
    played = state.open_plays[-1]
    if played.is_sequel:
        state.open_plays = state.open_plays[:-1]
        if state.playing and state.playing.card == played.card:  # so that a cancel reaches them
            state.update_play(changes=state.playing.changes + played.changes)
        return
    if state.place_of(played.card) == places.IN_PLAY:
        held = any(effect.card == played.card for effect in state.effects.values())
        place = places.table(played.on or played.player) if held else places.DISCARDS
        state.put(played.card, Spot(place, state.next_serial()))
    state.latest = replace(state.open_plays[-1], answers=None, turn=(state.turn, state.turn_number))
    state.open_plays = state.open_plays[:-1]
    state.new_scene()
    triggers.happen(state, "played", played.player, played.card)


def _lay_down(state: CardsState) -> None:
    played = state.open_plays[-1]
    card = state.card(played.card)
    if card.stays:
        state.put(played.card, Spot(places.table(played.on or played.player), state.next_serial()))
    if card.needs_carrying_out:
        _line_up(state, card.routine)
        state.update_play(running=begins_unasked(state))
    else:
        close(state)


def _line_up(state: CardsState, routine: op.Routine) -> None:
    played = state.open_plays[-1]
    others = state.leftwards(played.player)
    state.update_play(steps_left=routines.steps_for(routine, played.player, others, played.on))
