"""Putting things back: a cancel (C19), and an undo (C18)."""

from dataclasses import fields, replace

from p2pblank.errors import Refused
from p2pblank.games.cards import places
from p2pblank.games.cards.records import CardMoved, EffectChanged, Owed, Played, ScoreAdjusted, Spot
from p2pblank.games.cards.state import CardsState, Undoable

UNDO_DEPTH = 20
_NEVER_UNDONE = frozenset(
    {"away", "scene", "votes_to_end", "told", "faces", "amended", "pile_searched", "serial"}
)


def cancellable(state: CardsState, player: str) -> Played | None:
    return state.open_plays[-1].answers if _is_by_card(state, player) else state.answerable


def _is_by_card(state: CardsState, player: str) -> bool:
    """Whether the latest play is this player's own card, which is the one that cancels."""
    play = state.playing
    return play is not None and play is state.answerable and play.player == player


def cancel(state: CardsState, player: str) -> str:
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
    _put_back(state, play)
    if play.card in state.spots:
        state.put(play.card, Spot(places.DISCARDS, state.next_serial()))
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
        state.turn, state.may_play = play.turn[0], False


def remember_for_undo(state: CardsState, before: CardsState) -> None:
    story = state.told[0] if state.told else ""
    undoable = Undoable(state.next_serial(), story, replace(before, history=()))
    state.history = (*before.history[-UNDO_DEPTH + 1 :], undoable)


def undo(state: CardsState, player: str, number: int | None) -> None:
    """Restores the table as it was. It rolls and draws nothing, and what was seen stays seen."""
    if not state.history:
        raise Refused("There is nothing to take back.")
    *earlier, last = state.history
    if number not in (None, last.number):
        raise Refused("Something else has happened since.", "Look, and undo again if you mean to.")
    before = last.before.draft()
    for field in fields(state):
        if field.name not in _NEVER_UNDONE:
            setattr(state, field.name, getattr(before, field.name))
    state.history, state.pause = tuple(earlier), None
    if state.playing:
        state.update_play(running=False)
    state.new_scene()
    state.tell(f"{player} takes back: {last.story}")
