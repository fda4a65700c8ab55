"""Playing a card, from the hand to Done (C4 to C7, C19, C20)."""

from dataclasses import replace

import msgspec

from p2pblank.errors import Refused
from p2pblank.games.cards import places, routines
from p2pblank.games.cards.moves import Write
from p2pblank.games.cards.moving_cards import checked_choice
from p2pblank.games.cards.records import Owed, Played, Spot
from p2pblank.games.cards.state import CardsState
from p2pblank.games.contract.needs import Action, Slot
from p2pblank.text import one_line

MAX_OPEN_PLAYS = 16


def play(state: CardsState, player: str, card: Slot, on: str | None, how: str = "") -> Action:
    checked_choice(state, player, places.hand(player), (card,))
    if on is not None:
        state.seated(on)
    if len(state.open_plays) >= MAX_OPEN_PLAYS:
        raise Refused("Too many cards are being carried out at once.", "Finish one first.")
    answers = state.answerable and replace(state.answerable, answers=None)
    state.open_plays += (Played(state.next_serial(), player, card, on, answers),)
    state.idle_turns = 0
    state.new_scene()
    yield from state.move([card], places.IN_PLAY)
    points = state.card(card).points
    worth = "" if points is None else f" ({points:+,})"
    state.tell(f"{player} plays {state.title(card)}{worth}{f' on {on}' if on else ''}{how}.")
    if state.card(card).is_blank:
        state.update_play(unwritten=True)
    else:
        _lay_down(state)


def write(state: CardsState, player: str, move: Write) -> None:
    played = state.playing
    if played is None or played.player != player or not played.unwritten:
        raise Refused("You have no blank card to write.")
    written = msgspec.structs.asdict(move)
    card = msgspec.structs.replace(state.card(played.card), author=player, **written)
    if not one_line(card.title + card.text):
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
    if remember and played.operations:
        card = msgspec.structs.replace(state.card(played.card), routine=routines.learnt(played))
        state.amended[state.faces[played.card]] = card
        state.tell(f"{state.title(played.card)} will remember what to do.")
    state.looks = tuple(look for look in state.looks if look.viewer != player or not look.is_search)
    close(state)


def close(state: CardsState) -> None:
    """The card stays if something hangs on it, and is otherwise discarded (C5)."""
    played = state.open_plays[-1]
    if state.place_of(played.card) == places.IN_PLAY:
        held = any(
            not isinstance(effect, Owed) and effect.card == played.card
            for effect in state.effects.values()
        )
        place = places.table(played.on or played.player) if held else places.DISCARDS
        state.put(played.card, Spot(place, state.next_serial()))
    state.latest = replace(state.open_plays[-1], answers=None, turn=(state.turn, state.turn_number))
    state.open_plays = state.open_plays[:-1]
    state.new_scene()


def _lay_down(state: CardsState) -> None:
    played = state.open_plays[-1]
    card = state.card(played.card)
    if card.stays:
        state.put(played.card, Spot(places.table(played.on or played.player), state.next_serial()))
    if card.needs_carrying_out:
        others = state.leftwards(played.player)
        state.update_play(
            steps_left=routines.steps_for(card.routine, played.player, others, played.on)
        )
    else:
        close(state)
