"""Cancelling a play (C19)."""

from p2pblank.errors import Refused
from p2pblank.games.cards import places
from p2pblank.games.cards.records import (
    CardMoved,
    EffectChanged,
    Owed,
    Played,
    ScoreAdjusted,
    SeatsSwapped,
    Spot,
)
from p2pblank.games.cards.state import CardsState
from p2pblank.games.contract.needs import Needing


def cancellable(state: CardsState, player: str) -> Played | None:
    return state.open_plays[-1].answers if _is_by_card(state, player) else state.answerable


def _is_by_card(state: CardsState, player: str) -> bool:
    """Whether the latest play is this player's own card, which is the one that cancels."""
    play = state.playing
    return play is not None and play is state.answerable and play.player == player


def cancel(state: CardsState, player: str) -> Needing[str]:
    """Puts back whatever the play changed and nobody has changed since, and discards its card."""
    play = cancellable(state, player)
    if play is None:
        raise Refused("There is no play to cancel.", "To take your own back, undo it.")
    by_card = _is_by_card(state, player)
    was_open = any(other.number == play.number for other in state.open_plays)
    still_open = [other for other in state.open_plays if other.number != play.number]
    if play.cut_short:
        # It resumes once the card that is cancelling has been carried out.
        still_open.insert(-1 if by_card else len(still_open), play.cut_short)
    state.open_plays, state.latest = tuple(still_open), None
    if by_card:
        state.update_play(answers=None, cut_short=play if was_open else None)
    pile = state.at(places.PILE)
    _put_back(state, play)
    state.drop_dangling_effects()
    if play.card in state.spots:
        state.put(play.card, Spot(places.DISCARDS, state.next_serial()))
    yield from state.shuffle_in_if_new(pile)
    state.new_scene()
    return f"cancels {state.title(play.card)}"


def _put_back(state: CardsState, play: Played) -> None:
    turns_changed = False
    for change in reversed(play.changes):
        match change:
            case CardMoved(card, old, new) if state.spots.get(card) == new:
                state.put(card, old)
            case ScoreAdjusted(player, by):
                state.adjust(player, -by)
            case SeatsSwapped(one, other):
                state.swap_seats(one, other)
            case EffectChanged(key, old_effect, new_effect):
                is_owed = isinstance(old_effect or new_effect, Owed)
                turns_changed |= is_owed
                if is_owed and new_effect:
                    # It may be spent already. A cancel of this cancel must still bring it back.
                    state.effects[key] = new_effect
                if state.effects.get(key) == new_effect:
                    state.set_effect(key, old_effect)
    # The turn that followed was the wrong one, and nobody has used it yet.
    if turns_changed and play.turn and state.may_play and state.turn_number == play.turn[1] + 1:
        state.turn, state.may_play, state.is_turn_wound_up = play.turn[0], False, True
