"""Taking back what was done. What was seen stays seen, and what was rolled stays rolled (C18)."""

from dataclasses import fields, replace

from p2pblank.errors import Refused
from p2pblank.games.cards import places, witnesses
from p2pblank.games.cards.state import CardsState, Undoable
from p2pblank.games.contract.needs import Action

UNDO_DEPTH = 20
_NEVER_UNDONE = frozenset(
    {"away", "scene", "votes_to_end", "told"}
    | {"faces", "amended", "pile_searched", "drawn", "rolled", "serial"}
    | {"also_seen", "written_in"}
)


def remember(state: CardsState, before: CardsState) -> None:
    story = state.told[0] if state.told else ""
    undoable = Undoable(state.next_serial(), story, replace(before, history=()))
    state.history = (*before.history[-UNDO_DEPTH + 1 :], undoable)


def undo(state: CardsState, player: str, number: int | None) -> Action:
    if not state.history:
        raise Refused("There is nothing to take back.")
    *earlier, last = state.history
    if number not in (None, last.number):
        raise Refused("Something else has happened since.", "Look, and undo again if you mean to.")
    before, pile = last.before.draft(), state.at(places.PILE)
    if state.version > 1:
        _count_undone_draws(state, before, player)
    for field in fields(state):
        if field.name not in _NEVER_UNDONE:
            setattr(state, field.name, getattr(before, field.name))
    state.history, state.pause = tuple(earlier), None
    if state.playing:
        state.update_play(running=False)
    state.new_scene()
    state.tell(f"{player} takes back: {last.story}")
    yield from state.shuffle_in_if_new(pile)


def _count_undone_draws(state: CardsState, before: CardsState, player: str) -> None:
    """A refill is free, but to refill and undo again and again would read the pile."""
    side = witnesses.side(state, player)
    counted = sum(len(state.drawn.get(seat, ())) for seat in side)
    for seat in state.players:
        held = state.at(places.hand(seat))
        put_back = (slot for slot in held if before.place_of(slot) in (places.PILE, None))
        witnesses.count_draws(state, seat, put_back)
    now = sum(len(state.drawn[seat]) for seat in side)
    if (
        counted
        and now > max(counted, witnesses.FREE_DRAWS)
        and not witnesses.is_alone(state, player)
    ):
        raise Refused(
            f"You would have drawn more than {witnesses.FREE_DRAWS} cards this turn.",
            "Ask somebody else to undo it.",
        )
